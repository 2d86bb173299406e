//! The memory of one tensor or scalar, and the way from its coordinates to its bytes.

use super::call::Layout;
use super::fill::Fill;
use super::number::Number;
use crate::case::element_count;
use crate::dtype::Dtype;

/// Bytes before and after each tensor's storage, where a stray write shows. It keeps the device's alignment.
pub const GUARD: usize = 512;

/// A larger tensor gets no data, so only its status is checked.
const MAX_BYTES: usize = 1 << 30;

/// A tensor or a scalar with its memory.
#[derive(Clone)]
pub struct Operand {
    /// As in a message: `self`, or `x[3]` for the member of a list.
    pub name: String,
    pub dtype: Dtype,
    pub shape: Vec<i64>,
    strides: Vec<i64>,
    /// The slot of the first element. A slot is a place for one element in `bytes`.
    origin: i64,
    pub size: usize,
    /// The storage between its guards.
    pub bytes: Vec<u8>,
    /// What made `bytes`; `None` for a scalar.
    pub fill: Option<Fill>,
    /// The slots that were set after the fill.
    pub patched: Vec<usize>,
}

/// Calls `visit` with the coordinates of each element in row-major order, until it returns `None`.
pub fn for_each_element(shape: &[i64], mut visit: impl FnMut(&[i64]) -> Option<()>) -> Option<()> {
    let mut at = vec![0; shape.len()];
    for _ in 0..element_count(shape)? {
        visit(&at)?;
        for axis in (0..shape.len()).rev() {
            at[axis] += 1;
            if at[axis] < shape[axis] {
                break;
            }
            at[axis] = 0;
        }
    }
    Some(())
}

impl Operand {
    pub(super) fn scalar(dtype: Dtype, bytes: &[u8]) -> Operand {
        let (name, shape, strides, patched) = Default::default();
        Operand {
            name,
            dtype,
            shape,
            strides,
            origin: 0,
            size: bytes.len(),
            bytes: bytes.to_vec(),
            fill: None,
            patched,
        }
    }

    /// `None` unless the tensor is of a moderate size and its view lies in its storage as the strides say.
    pub(super) fn tensor(dtype: Dtype, layout: &Layout, fill: Fill) -> Option<Operand> {
        let size = dtype.size()?;
        let moderate = |shape| element_count(shape).filter(|&count| count as usize <= MAX_BYTES / size);
        let (count, slots) = (moderate(&layout.shape)?, moderate(&layout.storage)?);
        let mut last = layout.offset;
        for (&length, &stride) in layout.shape.iter().zip(&layout.strides).filter(|_| count > 0) {
            last = last.checked_add((length - 1).checked_mul(stride).filter(|&reach| reach >= 0)?)?;
        }
        (layout.offset >= 0 && last < slots + i64::from(count == 0)).then(|| Operand {
            name: String::new(),
            dtype,
            shape: layout.shape.clone(),
            strides: layout.strides.clone(),
            origin: (GUARD / size) as i64 + layout.offset,
            size,
            bytes: fill.bytes(slots as usize * size + 2 * GUARD),
            fill: Some(fill),
            patched: Vec::new(),
        })
    }

    pub(super) fn named(self, name: String) -> Operand {
        Operand { name, ..self }
    }

    pub(super) fn patch(&mut self, at: &[i64], element: &[u8]) -> Option<()> {
        let slot = self.slot(at)?;
        self.bytes[slot * self.size..][..self.size].copy_from_slice(element);
        self.patched.push(slot);
        Some(())
    }

    /// The same memory under another view.
    pub fn reshaped(&self, shape: &[i64], strides: &[i64]) -> Operand {
        Operand { shape: shape.to_vec(), strides: strides.to_vec(), ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.shape.contains(&0)
    }

    /// The shape, with rank 0 taken as one element in a row.
    pub fn shape_1d(&self) -> &[i64] {
        if self.shape.is_empty() { &[1] } else { &self.shape }
    }

    /// `None` outside the view. The one element of a rank-0 tensor is at `[]` and at `[0]`.
    pub fn slot(&self, at: &[i64]) -> Option<usize> {
        if at.len() != self.shape.len() && !(self.shape.is_empty() && at == [0]) {
            return None;
        }
        let mut slot = self.origin;
        for ((&part, &length), &stride) in at.iter().zip(&self.shape).zip(&self.strides) {
            slot = slot.checked_add((0..length).contains(&part).then(|| part.checked_mul(stride))??)?;
        }
        Some(slot as usize)
    }

    pub fn element(&self, at: &[i64]) -> Option<&[u8]> {
        self.bytes.get(self.slot(at)?.checked_mul(self.size)?..)?.get(..self.size)
    }

    pub fn number(&self, at: &[i64]) -> Option<Number> {
        Number::read(self.dtype, self.element(at)?)
    }

    /// An element as an index. A fraction is dropped, as the cast before the look-up drops it.
    pub fn index(&self, at: &[i64]) -> Option<i64> {
        let number = self.number(at)?;
        number.integer.unwrap_or(number.parts[0] as i128).try_into().ok()
    }
}
