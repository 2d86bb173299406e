//! A gather from Rust, with the crate as a dependency: `cargo run --example rust_gather`.

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use aclsim::*;

/// The default stream.
const STREAM: aclrtStream = null_mut();

#[track_caller]
fn check(status: aclError) {
    if status != ACL_SUCCESS {
        // SAFETY: after a failed call there is a message, and it lives until the next one is asked for.
        panic!("status {status}: {:?}", unsafe { CStr::from_ptr(aclGetRecentErrMsg()) });
    }
}

struct Memory(*mut c_void);

impl Memory {
    fn new(bytes: usize) -> Memory {
        let mut address = null_mut();
        // SAFETY: `address` is writable.
        check(unsafe { aclrtMalloc(&mut address, bytes, MemMallocPolicy::ACL_MEM_MALLOC_HUGE_FIRST.into()) });
        Memory(address)
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        check(aclrtFree(self.0));
    }
}

struct Tensor {
    descriptor: *mut aclTensor,
    memory: Memory,
}

impl Tensor {
    fn new<T>(shape: &[i64], data_type: DataType, values: &[T]) -> Tensor {
        let (bytes, dims, rank) = (size_of_val(values), shape.as_ptr(), shape.len() as u64);
        let strides: Vec<i64> = (1..=shape.len()).map(|axis| shape[axis..].iter().product()).collect();
        let (memory, format) = (Memory::new(bytes), Format::ACL_FORMAT_ND.into());
        // SAFETY: each pointer comes from a slice of the length that is passed with it.
        let descriptor = unsafe {
            let upload = MemcpyKind::ACL_MEMCPY_HOST_TO_DEVICE.into();
            check(aclrtMemcpy(memory.0, bytes, values.as_ptr().cast(), bytes, upload));
            aclCreateTensor(dims, rank, data_type.into(), strides.as_ptr(), 0, format, dims, rank, memory.0)
        };
        Tensor { descriptor, memory }
    }
}

impl Drop for Tensor {
    fn drop(&mut self) {
        check(aclDestroyTensor(self.descriptor));
    }
}

fn swap_rows(table: [f32; 4]) -> [f32; 4] {
    let mut result = [0.0; 4];
    let table = Tensor::new(&[2, 2], DataType::ACL_FLOAT, &table);
    let rows = Tensor::new(&[2], DataType::ACL_INT64, &[1_i64, 0]);
    let out = Tensor::new(&[2, 2], DataType::ACL_FLOAT, &result);

    let (mut size, mut executor) = (0, null_mut());
    // SAFETY: `size` and `executor` are writable.
    check(unsafe {
        aclnnGatherV3GetWorkspaceSize(
            table.descriptor,
            0,
            rows.descriptor,
            0,
            1,
            out.descriptor,
            &mut size,
            &mut executor,
        )
    });
    let workspace = Memory::new(size as usize);
    check(aclnnGatherV3(workspace.0, size, executor, STREAM));
    check(aclrtSynchronizeStream(STREAM));

    let (bytes, download) = (size_of_val(&result), MemcpyKind::ACL_MEMCPY_DEVICE_TO_HOST.into());
    // SAFETY: `result` has that many bytes.
    check(unsafe { aclrtMemcpy(result.as_mut_ptr().cast(), bytes, out.memory.0, bytes, download) });
    result
}

fn main() {
    // SAFETY: the path may be null.
    check(unsafe { aclInit(null()) });
    check(aclrtSetDevice(0));
    let result = swap_rows([0.0, 1.0, 2.0, 3.0]);
    check(aclrtResetDevice(0));
    check(aclFinalize());

    println!("{result:?}");
    assert_eq!(result, [2.0, 3.0, 0.0, 1.0]);
    assert_eq!(aclsimGetFindingCount(), 0);
}
