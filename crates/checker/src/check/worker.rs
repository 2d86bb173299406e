//! The process that loads the library and makes the calls, so that a crash or a hang costs only one case.

use std::error::Error;
use std::ffi::{CStr, c_char, c_void};
use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::ptr::null_mut;

use anyhow::{Context, Result, anyhow, ensure};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};

use super::call::Layout;
use super::data::GUARD;
use super::wire::{self, Greeting, Reply, Request, Word};

/// Integers and pointers alike travel as one register or stack slot each, on x86-64 and on aarch64.
type Register = usize;
type Function = unsafe extern "C" fn(
    Register,
    Register,
    Register,
    Register,
    Register,
    Register,
    Register,
    Register,
    Register,
) -> Register;

const HOST_TO_DEVICE: Register = 1;
const DEVICE_TO_HOST: Register = 2;
const HUGE_PAGES_FIRST: Register = 0;
const NO_BUFFERS: &[&[u8]] = &[];

/// Serves the command at the other end of standard input, which is a socket, until it hangs up.
pub fn serve(files: &[PathBuf]) -> Result<()> {
    // SAFETY: it only sets a flag of this process, so that a hung worker does not outlive the command.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let device = Device::open(files);
    let greeting: Greeting =
        device.as_ref().map(|device| device.text("aclrtGetSocName")).map_err(|error| format!("{error:#}"));
    wire::send(&socket, &greeting, NO_BUFFERS)?;
    let (device, mut requests) = (device?, BufReader::new(&socket));
    while let Ok((request, mut buffers)) = wire::receive(&mut requests) {
        let reply = device.run(&request, &mut buffers).unwrap_or_else(|error| Reply::Failed(error.to_string()));
        let returned = if matches!(reply, Reply::Planned(0, _)) { &buffers[..] } else { &[] };
        wire::send(&socket, &reply, returned)?;
    }
    device.succeed("aclrtDestroyStream", &[device.stream])?;
    device.succeed("aclrtResetDevice", &[0])?;
    device.succeed("aclFinalize", &[])
}

struct Device {
    /// Never unloaded: a library may have threads of its own.
    libraries: &'static [Library],
    stream: Register,
}

fn address<T>(pointer: *const T) -> Register {
    pointer.expose_provenance()
}

fn place<T>(value: &mut T) -> Register {
    std::ptr::from_mut(value).expose_provenance()
}

impl Device {
    fn open(files: &[PathBuf]) -> Result<Device> {
        let load = |file: &PathBuf| {
            // SAFETY: the user asked for this library's code to run, and this process is there to take the risk.
            let library = unsafe { Library::open(Some(file), RTLD_LAZY | RTLD_GLOBAL) };
            library.map_err(|error| anyhow!("{}", error.source().unwrap_or(&error)))
        };
        let mut device = Device { libraries: files.iter().map(load).collect::<Result<Vec<_>>>()?.leak(), stream: 0 };
        device.succeed("aclInit", &[0])?;
        device.succeed("aclrtSetDevice", &[0])?;
        let mut stream = 0;
        device.succeed("aclrtCreateStream", &[place(&mut stream)])?;
        device.stream = stream;
        Ok(device)
    }

    fn function(&self, name: &str) -> Option<Function> {
        // SAFETY: every function that is asked for takes at most nine integers or pointers and returns one. The
        // caller clears the stack, so the arguments that a function does not declare do no harm.
        self.libraries
            .iter()
            .find_map(|library| unsafe { library.get::<Function>(name.as_bytes()) }.ok().map(|found| *found))
    }

    fn call(&self, name: &str, arguments: &[Register]) -> Result<Register> {
        let function = self.function(name).with_context(|| format!("the library has no {name}"))?;
        let [a, b, c, d, e, f, g, h, i] = std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0));
        // SAFETY: each caller in this file passes what the vendor's prototype declares, and pointers that outlive the call.
        Ok(unsafe { function(a, b, c, d, e, f, g, h, i) })
    }

    fn text(&self, name: &str) -> Option<String> {
        let text: *const c_char =
            std::ptr::with_exposed_provenance(self.call(name, &[]).ok().filter(|&text| text != 0)?);
        // SAFETY: both functions that are asked return null or a string.
        Some(unsafe { CStr::from_ptr(text) }.to_string_lossy().trim().to_owned())
    }

    fn message(&self) -> String {
        let message = self.text("aclGetRecentErrMsg").filter(|message| !message.is_empty());
        message.map_or_else(String::new, |message| {
            // The call site that aclsim adds is this file, which tells the user nothing.
            let words: Vec<&str> = message.split(" (called at ").take(1).flat_map(str::split_whitespace).collect();
            format!(" ({})", words.join(" "))
        })
    }

    fn succeed(&self, name: &str, arguments: &[Register]) -> Result<()> {
        let status = self.call(name, arguments)? as i32;
        ensure!(status == 0, "{name} returned {status}{}", self.message());
        Ok(())
    }

    fn create(&self, name: &str, arguments: &[Register]) -> Result<Register> {
        let handle = self.call(name, arguments)?;
        ensure!(handle != 0, "{name} returned null{}", self.message());
        Ok(handle)
    }

    fn allocate(&self, length: usize) -> Result<Register> {
        let mut memory = null_mut::<c_void>();
        self.succeed("aclrtMalloc", &[place(&mut memory), length, HUGE_PAGES_FIRST])?;
        Ok(address(memory))
    }

    fn tensor(&self, dtype: i32, layout: &Layout, data: Register) -> Result<Register> {
        let Layout { shape, strides, offset, format, storage } = layout;
        let [shape_at, strides_at, storage_at] = [shape, strides, storage].map(|sizes| address(sizes.as_ptr()));
        let (dtype, offset, format) = (dtype as Register, *offset as Register, *format as Register);
        self.create(
            "aclCreateTensor",
            &[shape_at, shape.len(), dtype, strides_at, offset, format, storage_at, storage.len(), data],
        )
    }

    /// After an error nothing is released: the command starts a new worker.
    fn run(&self, request: &Request, buffers: &mut [Vec<u8>]) -> Result<Reply> {
        let phase_one = format!("{}GetWorkspaceSize", request.operator);
        if self.function(&phase_one).is_none() {
            return Ok(Reply::Missing);
        }
        let mut allocations = Vec::new();
        for buffer in buffers.iter() {
            let (memory, length) = (self.allocate(buffer.len())?, buffer.len());
            self.succeed("aclrtMemcpy", &[memory, length, address(buffer.as_ptr()), length, HOST_TO_DEVICE])?;
            allocations.push(memory);
        }
        let mut storages = allocations.iter().map(|memory| memory + GUARD);
        let argument = |word: &Word| match word {
            Word::Integer(value) => Ok(*value as Register),
            Word::Scalar(dtype, bytes) => {
                self.create("aclCreateScalar", &[address(bytes.as_ptr()), *dtype as Register])
            }
            Word::Tensor(dtype, layout) => self.tensor(*dtype, layout, storages.next().unwrap_or(0)),
        };
        let mut arguments: Vec<Register> = request.words.iter().map(argument).collect::<Result<_>>()?;
        let (mut workspace_size, mut executor): (usize, Register) = (0, 0);
        arguments.extend([place(&mut workspace_size), place(&mut executor)]);
        let status = self.call(&phase_one, &arguments)? as i32;
        let message = if status == 0 { String::new() } else { self.message() };

        if status == 0 && !buffers.is_empty() {
            let workspace = if workspace_size > 0 { self.allocate(workspace_size)? } else { 0 };
            self.succeed(&request.operator, &[workspace, workspace_size, executor, self.stream])?;
            self.succeed("aclrtSynchronizeStream", &[self.stream])?;
            for (buffer, &memory) in buffers.iter_mut().zip(&allocations) {
                let (host, length) = (buffer.as_mut_ptr().expose_provenance(), buffer.len());
                self.succeed("aclrtMemcpy", &[host, length, memory, length, DEVICE_TO_HOST])?;
            }
            allocations.extend((workspace != 0).then_some(workspace));
        } else if status == 0 && self.function("aclDestroyAclOpExecutor").is_some() {
            self.call("aclDestroyAclOpExecutor", &[executor])?;
        }
        for (word, &handle) in request.words.iter().zip(&arguments) {
            match word {
                Word::Integer(_) => {}
                Word::Scalar(..) => self.succeed("aclDestroyScalar", &[handle])?,
                Word::Tensor(..) => self.succeed("aclDestroyTensor", &[handle])?,
            }
        }
        allocations.into_iter().try_for_each(|memory| self.succeed("aclrtFree", &[memory]))?;
        Ok(Reply::Planned(status, message))
    }
}
