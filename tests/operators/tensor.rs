//! Tensors and scalars on the simulated device.

use std::ffi::c_void;
use std::ptr;

use aclsim::*;
use aclsim_checker::check::number::Number;
use aclsim_checker::dtype::Dtype;

/// The bytes of one element, as a little-endian number.
pub type Bits = u128;

const POLICY: aclrtMemMallocPolicy = aclrtMemMallocPolicy(0);
const UP: aclrtMemcpyKind = aclrtMemcpyKind(1);
const DOWN: aclrtMemcpyKind = aclrtMemcpyKind(2);

/// Fills the storage around the elements of a view.
const GAP: u8 = 0xa5;

fn encode(dtype: DataType, value: f64) -> Bits {
    let dtype = Dtype::new(dtype);
    let bytes = Number::complex(value, 0.0).cast(dtype).and_then(|number| number.to_bytes(dtype)).unwrap();
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | Bits::from(byte))
}

pub struct Memory(pub *mut c_void);

impl Memory {
    pub fn new(bytes: usize) -> Memory {
        let mut address = ptr::null_mut();
        // SAFETY: the out-pointer is writable.
        assert_eq!(unsafe { aclrtMalloc(&mut address, bytes.max(1), POLICY) }, 0);
        Memory(address)
    }

    pub fn upload(&self, at: usize, bytes: &[u8]) {
        let (to, count) = (self.0.wrapping_byte_add(at), bytes.len());
        // SAFETY: the source holds `count` bytes.
        assert_eq!(unsafe { aclrtMemcpy(to, count, bytes.as_ptr().cast(), count, UP) }, 0);
    }

    pub fn download(&self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        // SAFETY: the target holds `count` bytes.
        assert_eq!(unsafe { aclrtMemcpy(bytes.as_mut_ptr().cast(), count, self.0, count, DOWN) }, 0);
        bytes
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        aclrtFree(self.0);
    }
}

/// The arguments of `aclCreateTensor`.
#[derive(Clone, Debug)]
pub struct Shape {
    pub dtype: DataType,
    pub dims: Vec<usize>,
    pub strides: Vec<usize>,
    pub offset: usize,
    pub storage: usize,
    pub format: Format,
}

impl Shape {
    pub fn dense(dtype: DataType, dims: &[usize]) -> Shape {
        let strides = (1..=dims.len()).map(|next| dims[next..].iter().product()).collect();
        let (storage, format) = (dims.iter().product(), Format::ACL_FORMAT_ND);
        Shape { dtype, dims: dims.to_vec(), strides, offset: 0, storage, format }
    }

    /// A tensor whose memory holds nothing yet.
    pub fn allocate(self) -> Tensor {
        let memory = Memory::new(self.bytes());
        let signed = |numbers: &[usize]| numbers.iter().map(|&number| number as i64).collect::<Vec<_>>();
        let (dims, strides, storage) = (signed(&self.dims), signed(&self.strides), self.storage as i64);
        let (rank, dtype, offset, format) =
            (dims.len() as u64, self.dtype.into(), self.offset as i64, self.format.into());
        // SAFETY: each array has the length that is passed with it.
        let handle = unsafe {
            aclCreateTensor(dims.as_ptr(), rank, dtype, strides.as_ptr(), offset, format, &storage, 1, memory.0)
        };
        assert!(!handle.is_null());
        Tensor { shape: self, memory, handle }
    }

    pub fn holding(self, elements: &[Bits]) -> Tensor {
        let storage = self.storage_with(elements);
        let tensor = self.allocate();
        tensor.memory.upload(0, &storage);
        tensor
    }

    /// A tensor whose elements look like its gaps.
    pub fn blank(self) -> Tensor {
        self.holding(&[])
    }

    fn bytes(&self) -> usize {
        (self.storage * self.dtype.bits()).div_ceil(8).max(1)
    }

    fn byte_offsets(&self) -> Vec<usize> {
        let offsets = self.dims.iter().zip(&self.strides).fold(vec![self.offset], |outer, (&length, stride)| {
            outer.iter().flat_map(|outer| (0..length).map(move |at| outer + at * stride)).collect()
        });
        offsets.iter().map(|offset| offset * self.dtype.size()).collect()
    }

    fn storage_with(&self, elements: &[Bits]) -> Vec<u8> {
        let (mut storage, size) = (vec![GAP; self.bytes()], self.dtype.size());
        for (at, element) in self.byte_offsets().into_iter().zip(elements) {
            storage[at..at + size].copy_from_slice(&element.to_le_bytes()[..size]);
        }
        storage
    }
}

pub struct Tensor {
    pub shape: Shape,
    pub memory: Memory,
    pub handle: *mut aclTensor,
}

impl Tensor {
    pub fn of<T: Into<f64> + Copy>(dtype: DataType, dims: &[usize], values: &[T]) -> Tensor {
        let elements: Vec<_> = values.iter().map(|&value| encode(dtype, value.into())).collect();
        Shape::dense(dtype, dims).holding(&elements)
    }

    /// In row-major order. Fails if a byte outside the view has changed.
    pub fn elements(&self) -> Vec<Bits> {
        let (storage, size) = (self.memory.download(self.shape.bytes()), self.shape.dtype.size());
        let element =
            |at: usize| storage[at..at + size].iter().rev().fold(0, |bits, &byte| bits << 8 | Bits::from(byte));
        let elements: Vec<_> = self.shape.byte_offsets().into_iter().map(element).collect();
        assert!(storage == self.shape.storage_with(&elements), "a gap of {:?} was written", self.shape);
        elements
    }

    pub fn values(&self) -> Vec<f64> {
        let dtype = Dtype::new(self.shape.dtype);
        let value = |bits: &Bits| Number::read(dtype, &bits.to_le_bytes()[..dtype.bits / 8]).unwrap().parts[0];
        self.elements().iter().map(value).collect()
    }
}

impl Drop for Tensor {
    fn drop(&mut self) {
        aclDestroyTensor(self.handle);
    }
}

pub struct Scalar {
    pub handle: *mut aclScalar,
}

impl Scalar {
    pub fn of(dtype: DataType, value: f64) -> Scalar {
        let mut bytes = encode(dtype, value).to_le_bytes();
        // SAFETY: the bytes hold a value of any type.
        Scalar { handle: unsafe { aclCreateScalar(bytes.as_mut_ptr().cast(), dtype.into()) } }
    }
}

impl Drop for Scalar {
    fn drop(&mut self) {
        aclDestroyScalar(self.handle);
    }
}

/// A dense tensor that has been written, with no values that matter.
pub fn blank(dtype: DataType, dims: &[usize]) -> Tensor {
    Shape::dense(dtype, dims).blank()
}

pub fn with_list<T>(mut tensors: Vec<Tensor>, call: impl FnOnce(*const aclTensorList) -> T) -> T {
    let handles: Vec<_> = tensors.iter().map(|tensor| tensor.handle.cast_const()).collect();
    // SAFETY: the array has the length that is passed with it.
    let list = unsafe { aclCreateTensorList(handles.as_ptr(), handles.len() as u64) };
    let result = call(list);
    // That destroys its members too.
    assert_eq!(aclDestroyTensorList(list), 0);
    tensors.iter_mut().for_each(|tensor| tensor.handle = ptr::null_mut());
    result
}

pub fn with_ints<T>(values: &[i64], call: impl FnOnce(*const aclIntArray) -> T) -> T {
    // SAFETY: the array has the length that is passed with it.
    let array = unsafe { aclCreateIntArray(values.as_ptr(), values.len() as u64) };
    let result = call(array);
    assert_eq!(aclDestroyIntArray(array), 0);
    result
}
