//! Calls a C function whose parameters are known only at run time.
//!
//! Every parameter of the API is an integer, a pointer or a floating-point number. On Linux, both x86-64 and AArch64
//! give these out of two sets of registers, and put what is left on the stack in order, eight bytes each. So one
//! prototype that fills all the registers and a stretch of the stack can stand for every other. libffi would do the
//! same, but building it needs `make`.

use std::ffi::c_void;

use anyhow::{Result, ensure};

#[cfg(target_arch = "x86_64")]
const INTEGER_REGISTERS: usize = 6;
#[cfg(target_arch = "aarch64")]
const INTEGER_REGISTERS: usize = 8;
const FLOAT_REGISTERS: usize = 8;
/// The integer registers and the stack. The vendor's longest prototypes have about 50 parameters.
const WORDS: usize = 80;

#[derive(Debug, Clone, Copy)]
pub enum Word {
    /// Also a pointer. A narrow integer is extended according to its sign.
    Integer(usize),
    /// The bits of a `double`, or those of a `float` in the lower half.
    Floating(u64),
}

/// Returns the integer register that holds a result.
///
/// # Safety
/// `function` must be a C function that is not variadic, and `arguments` must be valid for its prototype.
pub unsafe fn call(function: *const c_void, arguments: &[Word]) -> Result<usize> {
    let (mut words, mut floats, mut stack) = (Vec::new(), Vec::new(), Vec::new());
    for &argument in arguments {
        match argument {
            Word::Integer(value) if words.len() < INTEGER_REGISTERS => words.push(value),
            Word::Floating(bits) if floats.len() < FLOAT_REGISTERS => floats.push(f64::from_bits(bits)),
            Word::Integer(value) => stack.push(value),
            Word::Floating(bits) => stack.push(bits as usize),
        }
    }
    words.resize(INTEGER_REGISTERS, 0);
    words.extend(stack);
    ensure!(words.len() <= WORDS, "the call has {} arguments; at most {WORDS} can be passed", arguments.len());
    words.resize(WORDS, 0);
    floats.resize(FLOAT_REGISTERS, 0.0);

    macro_rules! word {
        ($at:literal) => {
            usize
        };
    }
    macro_rules! call_with_words {
        ($($at:literal)*) => {{
            type Widest = unsafe extern "C" fn(f64, f64, f64, f64, f64, f64, f64, f64, $(word!($at)),*) -> usize;
            // SAFETY: each argument is where the function's own prototype has it. The caller clears the stack, so
            // those that the function does not declare do no harm.
            unsafe {
                std::mem::transmute::<*const c_void, Widest>(function)(
                    floats[0], floats[1], floats[2], floats[3], floats[4], floats[5], floats[6], floats[7],
                    $(words[$at]),*
                )
            }
        }};
    }
    Ok(call_with_words!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39
        40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76
        77 78 79
    ))
}
