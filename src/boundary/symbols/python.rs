//! The Python frames of the calling thread, in a process that runs CPython.
//!
//! They are read as `faulthandler` reads them: without the interpreter's lock, changing nothing. Taking that lock inside a
//! framework's allocator could deadlock, and would let finalizers run there.

use std::ffi::{CStr, c_char, c_int};
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::ptr::with_exposed_provenance;

use once_cell::sync::OnceCell;
use smallvec::SmallVec;

use crate::os::find_symbol;

static INTERPRETER: OnceCell<Option<Interpreter>> = OnceCell::new();

/// Of the type in any object. Builds that put it elsewhere, such as free-threaded ones, are left alone.
const TYPE_OFFSET: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub struct PythonFrame {
    pub file: String,
    pub line: u32,
    pub function: String,
}

/// A path is long, and adds little to the other two.
impl Hash for PythonFrame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.line, self.file.len(), &self.function).hash(hasher);
    }
}

/// Offsets in CPython's structures, which stay as they are within a minor version.
struct Layout {
    /// The pointers to follow from a thread's state to its innermost frame.
    innermost: &'static [usize],
    previous: usize,
    code: usize,
    /// Of a code object's file name. The function's name follows it.
    file: usize,
    /// Of a frame's instruction pointer, and of the instructions in a code object. Before 3.11 a frame is an object.
    instructions: Option<(usize, usize)>,
}

impl Layout {
    fn of(minor: u32) -> Option<Layout> {
        let (innermost, previous, code, file, instructions): (&[usize], _, _, _, _) = match minor {
            8..=10 => (&[24], 24, 32, 104, None),
            11 => (&[56, 8], 48, 32, 112, Some((56, 184))),
            12 => (&[56, 0], 8, 0, 112, Some((56, 192))),
            13 => (&[72], 8, 0, 112, Some((56, 200))),
            14 => (&[72], 8, 0, 112, Some((56, 208))),
            _ => return None,
        };
        Some(Layout { innermost, previous, code, file, instructions })
    }
}

struct Interpreter {
    layout: Layout,
    code_type: usize,
    is_initialized: unsafe extern "C" fn() -> c_int,
    thread_state: unsafe extern "C" fn() -> usize,
    line_of_frame: unsafe extern "C" fn(usize) -> c_int,
    line_at: unsafe extern "C" fn(usize, c_int) -> c_int,
    length: unsafe extern "C" fn(usize) -> isize,
    characters: unsafe extern "C" fn(usize, *mut u32, isize, c_int) -> *mut u32,
}

/// Asks the loader, so it must not be called with a lock of ours held.
pub fn find_interpreter() {
    // SAFETY: each name is CPython's, and is given the type that its headers declare.
    INTERPRETER.get_or_init(|| unsafe {
        let version: unsafe extern "C" fn() -> *const c_char = find_symbol(c"Py_GetVersion")?;
        let minor = CStr::from_ptr(version()).to_str().ok()?.strip_prefix("3.")?.split('.').next()?.parse().ok()?;
        let code_type = find_symbol(c"PyCode_Type")?;
        (word(code_type + TYPE_OFFSET) == find_symbol::<usize>(c"PyType_Type")?).then_some(())?;
        Some(Interpreter {
            layout: Layout::of(minor)?,
            code_type,
            is_initialized: find_symbol(c"Py_IsInitialized")?,
            thread_state: find_symbol(c"PyGILState_GetThisThreadState")?,
            line_of_frame: find_symbol(c"PyFrame_GetLineNumber")?,
            line_at: find_symbol(c"PyCode_Addr2Line")?,
            length: find_symbol(c"PyUnicode_GetLength")?,
            characters: find_symbol(c"PyUnicode_AsUCS4")?,
        })
    });
}

pub fn is_present() -> bool {
    INTERPRETER.get().is_some_and(Option::is_some)
}

/// Visits this thread's frames, innermost first.
pub fn walk(mut visit: impl FnMut(LiveFrame) -> ControlFlow<()>) {
    let Some(Some(python)) = INTERPRETER.get() else {
        return;
    };
    // SAFETY: only a thread itself changes its frames, and this one is in a call of ours. They keep their code objects
    // alive, which are immutable. The interpreter says that it has ended before it takes any thread's state away.
    unsafe {
        let state = if (python.is_initialized)() == 0 { 0 } else { (python.thread_state)() };
        let follow = |object, offset: &usize| if object == 0 { 0 } else { word(object + offset) };
        let mut frame = python.layout.innermost.iter().fold(state, follow);
        while frame != 0 && python.open(frame).is_none_or(|opened| visit(opened).is_continue()) {
            frame = word(frame + python.layout.previous);
        }
    }
}

/// A frame while it is visited. Most are passed over for their file, and a line is slow to work out.
pub struct LiveFrame<'a> {
    pub file: String,
    python: &'a Interpreter,
    frame: usize,
    code: usize,
}

impl LiveFrame<'_> {
    /// `None` if it stands at no line.
    pub fn describe(self) -> Option<PythonFrame> {
        let LiveFrame { file, python, frame, code } = self;
        // SAFETY: the frame and its code outlive the visit, the offsets are this version's, and the functions only read.
        unsafe {
            let line = match python.layout.instructions {
                Some((current, first)) => {
                    (python.line_at)(code, word(frame + current).wrapping_sub(code + first) as c_int)
                }
                None => (python.line_of_frame)(frame),
            };
            let function = python.text(word(code + python.layout.file + size_of::<usize>()))?;
            Some(PythonFrame { file, line: line.try_into().ok()?, function })
        }
    }
}

impl Interpreter {
    /// `None` for the frames that the interpreter puts between C and Python.
    ///
    /// # Safety
    /// `frame` is one of this thread's, and outlives the result.
    unsafe fn open(&self, frame: usize) -> Option<LiveFrame<'_>> {
        // SAFETY: the offsets are this version's, and the object is checked to be code.
        unsafe {
            // Since 3.14 the low bits say who owns the reference.
            let code = word(frame + self.layout.code) & !3;
            (code != 0 && word(code + TYPE_OFFSET) == self.code_type).then_some(())?;
            let file = self.text(word(code + self.layout.file)).filter(|file| file != "<shim>")?;
            Some(LiveFrame { file, python: self, frame, code })
        }
    }

    /// # Safety
    /// `string` is a live `str`.
    unsafe fn text(&self, string: usize) -> Option<String> {
        // SAFETY: both only read the string; and since it fits, the copy raises no exception.
        let codes = unsafe {
            let mut codes = SmallVec::<[u32; 128]>::from_elem(0, (self.length)(string).try_into().ok()?);
            (self.characters)(string, codes.as_mut_ptr(), codes.len().cast_signed(), 0);
            codes
        };
        // Every call of a model reads several paths, and these two loops become vector code.
        if codes.iter().fold(0, |all, code| all | code) < 0x80 {
            return String::from_utf8(codes.iter().map(|&code| code as u8).collect()).ok();
        }
        Some(codes.iter().map(|&code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
    }
}

/// # Safety
/// A pointer is stored at `address`.
unsafe fn word(address: usize) -> usize {
    // SAFETY: the caller's promise.
    unsafe { with_exposed_provenance::<usize>(address).read() }
}
