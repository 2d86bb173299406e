//! Random views for the property tests of the kernels.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fastrand::Rng;

use crate::base::{DataType, ViewMut};

/// Steps `point` to the next one of the shape in row-major order.
pub fn advance(point: &mut [usize], dims: &[usize]) {
    for (coordinate, &length) in point.iter_mut().zip(dims).rev() {
        *coordinate = (*coordinate + 1) % length;
        if *coordinate != 0 {
            return;
        }
    }
}

/// A view of random bytes, with more of them before, between and after its elements.
#[derive(Clone)]
pub struct Tensor {
    pub dtype: DataType,
    pub dims: Vec<usize>,
    pub strides: Vec<usize>,
    pub bytes: Vec<u8>,
    /// The first element's place in `bytes`, and its distance from a cache line once loaded.
    pub start: usize,
}

impl Tensor {
    /// Dense, or any mix of transposed, padded, stepped and misaligned; an input may be broadcast too.
    pub fn random(rng: &mut Rng, dtype: DataType, dims: &[usize], is_input: bool) -> Tensor {
        let is_dense = rng.bool();
        let mut one_in = |chances: u8| !is_dense && rng.u8(..chances) == 0;
        let (mut order, mut strides): (Vec<_>, _) = ((0..dims.len()).rev().collect(), vec![0; dims.len()]);
        (1..order.len()).filter(|_| one_in(3)).for_each(|axis| order.swap(axis - 1, axis));
        let mut next = if one_in(6) { 2 } else { 1 };
        for axis in order {
            if dims[axis] == 1 && one_in(2) {
                strides[axis] = usize::MAX >> 1;
            } else if !(is_input && one_in(8)) {
                strides[axis] = next;
                next = next * dims[axis] + usize::from(one_in(3));
            }
        }
        let start = [64, 64, dtype.size() * rng.usize(..8), rng.usize(..64)][rng.usize(..4)];
        let mut bytes = vec![0; start + next * dtype.size() + 64];
        rng.fill(&mut bytes);
        Tensor { dtype, dims: dims.to_vec(), strides, bytes, start }
    }

    pub fn count(&self) -> usize {
        self.dims.iter().product()
    }

    /// The bytes from the first element to the one at `point`.
    pub fn offset(&self, point: &[usize]) -> usize {
        (0..self.dims.len()).map(|axis| point[axis] * self.strides[axis]).sum::<usize>() * self.dtype.size()
    }

    pub fn get(&self, point: &[usize]) -> &[u8] {
        &self.bytes[self.start + self.offset(point)..][..self.dtype.size()]
    }

    pub fn set(&mut self, point: &[usize], element: &[u8]) {
        let at = self.start + self.offset(point);
        self.bytes[at..at + self.dtype.size()].copy_from_slice(element);
    }

    /// Calls `visit` with every point in row-major order.
    pub fn for_each_point(dims: &[usize], mut visit: impl FnMut(&[usize])) {
        let mut point = vec![0; dims.len()];
        for _ in 0..dims.iter().product() {
            visit(&point);
            advance(&mut point, dims);
        }
    }

    pub fn load(&self) -> Loaded<'_> {
        let memory: Vec<_> = (0..self.bytes.len() + 64).map(|_| AtomicU8::new(0)).collect();
        let skipped = memory.as_ptr().align_offset(64);
        // SAFETY: the memory is long enough and not yet shared.
        unsafe { memory[skipped..].as_ptr().cast::<u8>().cast_mut().copy_from(self.bytes.as_ptr(), self.bytes.len()) };
        Loaded { tensor: self, memory, skipped }
    }
}

impl std::fmt::Debug for Tensor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {:?} by {:?} at {}", self.dtype, self.dims, self.strides, self.start)
    }
}

/// A copy of a [`Tensor`] in simulated memory.
pub struct Loaded<'a> {
    tensor: &'a Tensor,
    memory: Vec<AtomicU8>,
    skipped: usize,
}

impl Loaded<'_> {
    pub fn view(&self) -> ViewMut<'_> {
        let Tensor { dtype, dims, strides, start, .. } = self.tensor;
        ViewMut::new(&self.memory[self.skipped + start..], *dtype, dims, strides).unwrap()
    }

    /// Whether every byte, inside the view and around it, is that of `expected`.
    pub fn matches(&self, expected: &Tensor) -> bool {
        self.memory[self.skipped..].iter().zip(&expected.bytes).all(|(ours, &theirs)| ours.load(Relaxed) == theirs)
    }
}
