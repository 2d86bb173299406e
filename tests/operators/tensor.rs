//! Tensors and scalars on the simulated device.

use std::ffi::c_void;
use std::ptr;

use aclsim::DataType::{self, *};
use aclsim::*;
use fastrand::Rng;

use crate::oracle::{self, Bits, encode};

const POLICY: aclrtMemMallocPolicy = aclrtMemMallocPolicy(0);
const UP: aclrtMemcpyKind = aclrtMemcpyKind(1);
const DOWN: aclrtMemcpyKind = aclrtMemcpyKind(2);

/// Fills the storage around the elements of a view.
const GAP: u8 = 0xa5;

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
        let strides = (1..=dims.len()).map(|next| oracle::count(&dims[next..])).collect();
        let (storage, format) = (oracle::count(dims), Format::ACL_FORMAT_ND);
        Shape { dtype, dims: dims.to_vec(), strides, offset: 0, storage, format }
    }

    /// Dense, or with an offset, axes in any order and gaps on any of them.
    pub fn random(rng: &mut Rng, dtype: DataType, dims: &[usize]) -> Shape {
        let mut shape = Shape::dense(dtype, dims);
        if rng.u8(..3) > 0 {
            let mut order: Vec<_> = (0..dims.len()).rev().collect();
            if rng.bool() {
                rng.shuffle(&mut order);
            }
            let span = order.iter().fold(1, |span, &axis| {
                shape.strides[axis] = span + rng.usize(..2) * rng.usize(..3);
                shape.strides[axis] * dims[axis]
            });
            shape.offset = rng.usize(..4);
            shape.storage = shape.offset + span;
        }
        shape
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

    /// An input with a random view that is sometimes broadcast, and the elements that `fill` gives for a shape.
    pub fn input(
        rng: &mut Rng,
        dtype: DataType,
        dims: &[usize],
        fill: impl FnOnce(&mut Rng, DataType, &[usize]) -> Vec<Bits>,
    ) -> (Tensor, Vec<Bits>) {
        let mut shape = Shape::random(rng, dtype, dims);
        if !dims.is_empty() && rng.u8(..5) == 0 {
            shape.strides[rng.usize(..dims.len())] = 0;
        }
        let tensor = shape.holding(&fill(rng, dtype, dims));
        let elements = tensor.elements();
        (tensor, elements)
    }

    /// Valid indices of either type, with negative ones if `wraps`, and the places that they mean.
    pub fn indices(rng: &mut Rng, dims: &[usize], bound: usize, wraps: bool) -> (Tensor, Vec<usize>) {
        let (dtype, bound) = (if rng.bool() { ACL_INT32 } else { ACL_INT64 }, bound as i32);
        let (tensor, elements) = Tensor::input(rng, dtype, dims, |rng, _, _| {
            let values = if wraps { -bound..bound } else { 0..bound };
            (0..oracle::count(dims)).map(|_| encode(dtype, f64::from(rng.i32(values.clone())))).collect()
        });
        (tensor, elements.iter().map(|&bits| (bits as i32).rem_euclid(bound) as usize).collect())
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
        self.elements().iter().map(|&bits| oracle::decode(self.shape.dtype, bits).re).collect()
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
    pub fn of(dtype: DataType, value: impl Into<num_complex::Complex64>) -> Scalar {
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
