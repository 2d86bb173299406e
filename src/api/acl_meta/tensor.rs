//! Tensors and their getters.

use std::ffi::c_void;

use smallvec::SmallVec;

use super::{create, destroy};
use crate::base::{DataType, Descriptor, Error, Format, Result};
use crate::boundary::{ArrayAllocator, Call, In, Layer, Out, c_types::*};
use crate::runtime::Tensor;

/// The vendor's shapes have room for this many axes.
const HIGHEST_RANK: u64 = 25;

type Numbers = SmallVec<[i64; 8]>;

/// The arguments that `aclCreateTensor` and `aclInitTensor` share.
struct Arguments {
    dims: (In<i64>, u64),
    strides: In<i64>,
    offset: i64,
    storage: (In<i64>, u64),
    dtype: aclDataType,
    format: aclFormat,
}

impl Arguments {
    /// # Safety
    /// Each array must be null or as long as its count, and `strides` as long as `dims`.
    unsafe fn new(
        dims: (*const i64, u64),
        dtype: aclDataType,
        strides: *const i64,
        offset: i64,
        format: aclFormat,
        storage: (*const i64, u64),
    ) -> Arguments {
        // SAFETY: the caller vouches for each array.
        let array = |name, pointer| unsafe { In::new(name, pointer) }.aclnn();
        let (dims, storage) = ((array("viewDims", dims.0), dims.1), (array("storageDims", storage.0), storage.1));
        Arguments { dims, strides: array("stride", strides), offset, storage, dtype, format }
    }

    /// With `old`, a null or empty shape keeps the old one.
    fn describe(&self, call: &Call, old: Option<&Descriptor>) -> Result<Descriptor> {
        let shape = |name, &(ref array, rank): &(In<i64>, u64), old: Option<&Numbers>| match old {
            Some(old) if array.is_null() || rank == 0 => Ok(old.clone()),
            _ if rank > HIGHEST_RANK => {
                Err(Error::invalid(format!("{name} is {rank}; it must be at most {HIGHEST_RANK}")))
            }
            _ => array.read(call, rank),
        };
        let dims = shape("viewDimsNum", &self.dims, old.map(|old| &old.dims))?;
        let storage = shape("storageDimsNum", &self.storage, old.map(|old| &old.storage))?;
        let strides = match old {
            _ if self.strides.is_null() => row_major_strides(&dims),
            Some(old) if self.dims.1 != dims.len() as u64 => old.strides.clone(),
            _ => self.strides.read(call, self.dims.1)?,
        };
        let dtype = self.dtype.known().unwrap_or(DataType::ACL_DT_UNDEFINED);
        let format = self.format.known().unwrap_or(Format::ACL_FORMAT_UNDEFINED);
        Ok(Descriptor { dims, strides, offset: self.offset, storage, dtype, format })
    }
}

/// The lengths are unchecked here; an overflow is refused by the first operator.
fn row_major_strides(dims: &[i64]) -> Numbers {
    let mut strides = Numbers::from_elem(1, dims.len());
    for axis in (1..dims.len()).rev() {
        strides[axis - 1] = strides[axis].saturating_mul(dims[axis]);
    }
    strides
}

/// Describes a view of device memory. Strides and `offset` count elements, and a null `stride` means row-major.
/// The arrays are copied; the data is not, and nothing about it is checked until an operator uses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateTensor(
    viewDims: *const i64,
    viewDimsNum: u64,
    dataType: aclDataType,
    stride: *const i64,
    offset: i64,
    format: aclFormat,
    storageDims: *const i64,
    storageDimsNum: u64,
    tensorData: *mut c_void,
) -> *mut aclTensor {
    // SAFETY: by the C contract each array is null or as long as its count.
    let arguments = unsafe {
        Arguments::new((viewDims, viewDimsNum), dataType, stride, offset, format, (storageDims, storageDimsNum))
    };
    create(
        "aclCreateTensor",
        |all| &mut all.tensors,
        |call| arguments.describe(call, None).map(|it| call.descriptors.describe(it, tensorData.expose_provenance())),
    )
}

/// Describes the tensor anew. A null or empty shape and a null address keep what it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclInitTensor(
    tensor: *mut aclTensor,
    viewDims: *const i64,
    viewDimsNum: u64,
    dataType: aclDataType,
    stride: *const i64,
    offset: i64,
    format: aclFormat,
    storageDims: *const i64,
    storageDimsNum: u64,
    tensorDataAddr: *mut c_void,
) -> aclnnStatus {
    // SAFETY: by the C contract each array is null or as long as its count.
    let arguments = unsafe {
        Arguments::new((viewDims, viewDimsNum), dataType, stride, offset, format, (storageDims, storageDimsNum))
    };
    Layer::Descriptors.call("aclInitTensor", |call| {
        let old = call.descriptors.tensors.get("tensor", tensor.addr())?;
        let address = if tensorDataAddr.is_null() { old.address } else { tensorDataAddr.expose_provenance() };
        let descriptor = arguments.describe(call, Some(old.descriptor()))?;
        let new = call.descriptors.describe(descriptor, address);
        *call.descriptors.tensors.get_mut("tensor", tensor.addr())? = new;
        Ok(())
    })
}

/// May be called as soon as phase two has returned. It frees no device memory.
#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyTensor(tensor: *const aclTensor) -> aclnnStatus {
    destroy("aclDestroyTensor", |all| &mut all.tensors, "tensor", tensor.addr())
}

#[inline(always)]
fn get<T>(
    function: &'static str,
    tensor: *const aclTensor,
    out: Out<T>,
    read: impl FnOnce(&Tensor) -> T,
) -> aclnnStatus {
    Layer::Descriptors
        .produce(function, out.aclnn(), |call| call.descriptors.tensors.get("tensor", tensor.addr()).map(read))
}

#[inline(always)]
fn get_array(
    function: &'static str,
    tensor: *const aclTensor,
    (array, count): (Out<*mut i64>, Out<u64>),
    read: fn(&Descriptor) -> &[i64],
) -> aclnnStatus {
    let allocator = ArrayAllocator::find();
    Layer::Descriptors.call(function, |call| {
        let (array, count) = (array.aclnn().check(call)?, count.aclnn().check(call)?);
        let numbers = read(call.descriptors.tensors.get("tensor", tensor.addr())?.descriptor());
        array.write(allocator.copy(numbers)?);
        count.write(numbers.len() as u64);
        Ok(())
    })
}

/// Returns a new array, to be released with `delete[]`, or with `free` in a program without C++.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetViewShape(
    tensor: *const aclTensor,
    viewDims: *mut *mut i64,
    viewDimsNum: *mut u64,
) -> aclnnStatus {
    // SAFETY: by the C contract each is null or writable.
    let outs = unsafe { (Out::new("viewDims", viewDims), Out::new("viewDimsNum", viewDimsNum)) };
    get_array("aclGetViewShape", tensor, outs, |descriptor| &descriptor.dims)
}

/// Returns a new array, as `aclGetViewShape` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetStorageShape(
    tensor: *const aclTensor,
    storageDims: *mut *mut i64,
    storageDimsNum: *mut u64,
) -> aclnnStatus {
    // SAFETY: by the C contract each is null or writable.
    let outs = unsafe { (Out::new("storageDims", storageDims), Out::new("storageDimsNum", storageDimsNum)) };
    get_array("aclGetStorageShape", tensor, outs, |descriptor| &descriptor.storage)
}

/// Returns a new array, as `aclGetViewShape` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetViewStrides(
    tensor: *const aclTensor,
    stridesValue: *mut *mut i64,
    stridesNum: *mut u64,
) -> aclnnStatus {
    // SAFETY: by the C contract each is null or writable.
    let outs = unsafe { (Out::new("stridesValue", stridesValue), Out::new("stridesNum", stridesNum)) };
    get_array("aclGetViewStrides", tensor, outs, |descriptor| &descriptor.strides)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetViewOffset(tensor: *const aclTensor, offset: *mut i64) -> aclnnStatus {
    // SAFETY: by the C contract it is null or writable.
    get("aclGetViewOffset", tensor, unsafe { Out::new("offset", offset) }, |tensor| tensor.descriptor().offset)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetFormat(tensor: *const aclTensor, format: *mut aclFormat) -> aclnnStatus {
    // SAFETY: by the C contract it is null or writable.
    get("aclGetFormat", tensor, unsafe { Out::new("format", format) }, |tensor| tensor.descriptor().format.into())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetDataType(tensor: *const aclTensor, dataType: *mut aclDataType) -> aclnnStatus {
    // SAFETY: by the C contract it is null or writable.
    get("aclGetDataType", tensor, unsafe { Out::new("dataType", dataType) }, |tensor| tensor.descriptor().dtype.into())
}

/// The address of the storage, without the view's offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetRawTensorAddr(tensor: *const aclTensor, addr: *mut *mut c_void) -> aclnnStatus {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("addr", addr) };
    get("aclGetRawTensorAddr", tensor, out, |tensor| std::ptr::with_exposed_provenance_mut(tensor.address))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclSetRawTensorAddr(tensor: *mut aclTensor, addr: *mut c_void) -> aclnnStatus {
    Layer::Descriptors.call("aclSetRawTensorAddr", |call| {
        call.descriptors.tensors.get_mut("tensor", tensor.addr())?.address = addr.expose_provenance();
        Ok(())
    })
}
