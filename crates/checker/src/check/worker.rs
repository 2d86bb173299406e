//! The process that loads the library and makes the calls, so that a crash or a hang costs only one case.

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use anyhow::Result;

use super::call::Layout;
use super::foreign::Word;
use super::loaded::{Loaded, address, place};
use super::operand::GUARD;
use super::wire::{self, Answer, Greeting, Item, Reply, Request};

const HOST_TO_DEVICE: usize = 1;
const DEVICE_TO_HOST: usize = 2;
const HUGE_PAGES_FIRST: usize = 0;
const NO_BUFFERS: &[&[u8]] = &[];

/// Serves the command at the other end of standard input, which is a socket, until it hangs up.
pub fn serve(files: &[PathBuf]) -> Result<()> {
    // SAFETY: it only sets a flag of this process, so that a hung worker does not outlive the command.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let device = Device::open(files);
    let greeting: Greeting = device.as_ref().map(|device| device.library.soc()).map_err(|error| format!("{error:#}"));
    wire::send(&socket, &greeting, NO_BUFFERS)?;
    let (device, mut requests) = (device?, BufReader::new(&socket));
    while let Ok((request, mut buffers)) = wire::receive(&mut requests) {
        let reply = device.run(&request, &mut buffers).unwrap_or_else(|error| Reply::Failed(error.to_string()));
        let returned = if matches!(reply, Reply::Planned(Answer { status: 0, .. })) { &buffers[..] } else { &[] };
        wire::send(&socket, &reply, returned)?;
    }
    device.library.succeed("aclrtDestroyStream", &[device.stream])?;
    device.library.succeed("aclrtResetDevice", &[0])?;
    device.library.succeed("aclFinalize", &[])
}

struct Device {
    library: Loaded,
    stream: usize,
}

impl Device {
    fn open(files: &[PathBuf]) -> Result<Device> {
        let (library, mut stream) = (Loaded::open(files)?, 0);
        library.succeed("aclInit", &[0])?;
        library.succeed("aclrtSetDevice", &[0])?;
        library.succeed("aclrtCreateStream", &[place(&mut stream)])?;
        Ok(Device { library, stream })
    }

    fn allocate(&self, length: usize) -> Result<usize> {
        let mut memory = 0;
        self.library.succeed("aclrtMalloc", &[place(&mut memory), length, HUGE_PAGES_FIRST])?;
        Ok(memory)
    }

    /// After an error nothing is released: the command starts a new worker.
    fn run(&self, request: &Request, buffers: &mut [Vec<u8>]) -> Result<Reply> {
        let (library, phase_one) = (&self.library, format!("{}GetWorkspaceSize", request.operator));
        if !library.has(&phase_one) {
            return Ok(Reply::Missing);
        }
        let reads_findings = request.wants_findings && library.has("aclsimClearFindings");
        if reads_findings {
            library.succeed("aclsimClearFindings", &[])?;
        }
        let mut allocations = Vec::new();
        for buffer in buffers.iter() {
            let (memory, length) = (self.allocate(buffer.len())?, buffer.len());
            library.succeed("aclrtMemcpy", &[memory, length, address(buffer.as_ptr()), length, HOST_TO_DEVICE])?;
            allocations.push(memory);
        }
        let mut descriptors = Descriptors { library, allocations: allocations.iter(), reshaped: Vec::new() };
        let mut arguments: Vec<Word> =
            request.items.iter().map(|item| descriptors.word(item)).collect::<Result<_>>()?;
        let (mut workspace_size, mut executor) = (0_usize, 0_usize);
        arguments.extend([place(&mut workspace_size), place(&mut executor)].map(Word::Integer));
        let status = library.call_with(&phase_one, &arguments)? as i32;
        let message = if status == 0 || !request.wants_message { String::new() } else { library.message() };

        let mut shapes = Vec::new();
        if status == 0 && !buffers.is_empty() {
            let workspace = if workspace_size > 0 { self.allocate(workspace_size)? } else { 0 };
            library.succeed(&request.operator, &[workspace, workspace_size, executor, self.stream])?;
            library.succeed("aclrtSynchronizeStream", &[self.stream])?;
            for (buffer, &memory) in buffers.iter_mut().zip(&allocations) {
                let (host, length) = (buffer.as_mut_ptr().expose_provenance(), buffer.len());
                library.succeed("aclrtMemcpy", &[host, length, memory, length, DEVICE_TO_HOST])?;
            }
            shapes = descriptors.reshaped.iter().map(|&tensor| library.view_shape(tensor)).collect::<Result<_>>()?;
            allocations.extend((workspace != 0).then_some(workspace));
        } else if status == 0 && library.has("aclDestroyAclOpExecutor") {
            library.call("aclDestroyAclOpExecutor", &[executor])?;
        }
        for (item, &handle) in request.items.iter().zip(&arguments) {
            // A list takes its members with it.
            let descriptor = match item {
                Item::Scalar(..) => "Scalar",
                Item::Tensor { .. } => "Tensor",
                Item::List(descriptor, ..) => descriptor,
                _ => continue,
            };
            library.succeed(&format!("aclDestroy{descriptor}"), &[bits(handle) as usize])?;
        }
        allocations.into_iter().try_for_each(|memory| library.succeed("aclrtFree", &[memory]))?;
        let findings = reads_findings.then(|| library.findings()).transpose()?;
        Ok(Reply::Planned(Answer { status, message, shapes, findings }))
    }
}

fn bits(word: Word) -> u64 {
    match word {
        Word::Integer(value) => value as u64,
        Word::Floating(bits) => bits,
    }
}

/// Makes the arguments of one call.
struct Descriptors<'d> {
    library: &'d Loaded,
    /// Those of the tensors still to be made.
    allocations: std::slice::Iter<'d, usize>,
    /// The tensors whose shapes are read back.
    reshaped: Vec<usize>,
}

impl Descriptors<'_> {
    fn word(&mut self, item: &Item) -> Result<Word> {
        Ok(Word::Integer(match item {
            Item::Integer(value) => *value as usize,
            Item::Floating(bits) => return Ok(Word::Floating(*bits)),
            Item::Text(bytes) => address(bytes.as_ptr()),
            Item::Scalar(dtype, bytes) => {
                self.library.create("aclCreateScalar", &[address(bytes.as_ptr()), *dtype as usize])?
            }
            Item::Tensor { dtype, layout, reads_shape } => {
                let tensor = self.tensor(*dtype, layout)?;
                self.reshaped.extend(reads_shape.then_some(tensor));
                tensor
            }
            Item::List(descriptor, width, members) => {
                // Whole words keep the array aligned. Its members never straddle two.
                let mut array = vec![0_u64; members.len() + 1];
                for (at, member) in members.iter().enumerate() {
                    array[at * width / 8] |= bits(self.word(member)?) << (at * width % 8 * 8);
                }
                self.library.create(&format!("aclCreate{descriptor}"), &[address(array.as_ptr()), members.len()])?
            }
        }))
    }

    fn tensor(&mut self, dtype: i32, layout: &Layout) -> Result<usize> {
        let Layout { shape, strides, offset, format, storage } = layout;
        let [shape_at, strides_at, storage_at] = [shape, strides, storage].map(|sizes| address(sizes.as_ptr()));
        let (dtype, offset, format) = (dtype as usize, *offset as usize, *format as usize);
        let data = self.allocations.next().map_or(0, |memory| memory + GUARD);
        self.library.create(
            "aclCreateTensor",
            &[shape_at, shape.len(), dtype, strides_at, offset, format, storage_at, storage.len(), data],
        )
    }
}
