//! Tensor descriptors: as the program gave them, and once checked.

use smallvec::SmallVec;

use super::{DataType, Footprint, Format};

/// Lengths or strides, in elements.
pub type Dims = SmallVec<[usize; 8]>;

/// The strides of a row-major tensor without gaps.
pub fn dense_strides(dims: &[usize]) -> Dims {
    let mut strides = Dims::from_elem(1, dims.len());
    for axis in (1..dims.len()).rev() {
        strides[axis - 1] = strides[axis] * dims[axis];
    }
    strides
}

/// The shape to which both broadcast, if they do.
pub fn broadcast_dims(a: &[usize], b: &[usize]) -> Option<Dims> {
    let (longer, shorter) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut dims = Dims::from_slice(longer);
    for (length, &other) in dims.iter_mut().rev().zip(shorter.iter().rev()) {
        if *length == 1 {
            *length = other;
        } else if other != 1 && other != *length {
            return None;
        }
    }
    Some(dims)
}

/// The arguments of `aclCreateTensor` without the address. Like the vendor, creation accepts any numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Descriptor {
    pub dims: SmallVec<[i64; 8]>,
    pub strides: SmallVec<[i64; 8]>,
    pub offset: i64,
    pub storage: SmallVec<[i64; 8]>,
    pub dtype: DataType,
    pub format: Format,
}

impl Descriptor {
    pub fn fingerprint(&self) -> u64 {
        let numbers = self.dims.iter().chain(&self.strides).chain([&self.offset]);
        numbers.fold(mix(self.dtype as u64, self.storage.len() as u64), |hash, &number| mix(hash, number as u64))
    }
}

/// The format and the shape that an operator gives to the storage of a tensor, in phase one.
pub struct Storage {
    pub handle: usize,
    pub format: Format,
    pub dims: Dims,
}

/// A descriptor whose numbers make sense: none is negative, and no product of its lengths or byte offset overflows.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    dims: Dims,
    strides: Dims,
    offset: usize,
    storage_rank: usize,
    storage_count: usize,
    storage_tiles: [usize; 2],
    /// On an axis of length 1, where it is kept as 0.
    has_negative_stride: bool,
    dtype: DataType,
    format: Format,
    footprint: Footprint,
    /// These two follow from the rest, and every launch asks for them.
    is_contiguous: bool,
    fingerprint: u64,
}

impl Layout {
    /// The error continues a sentence that starts with the tensor's name.
    pub fn new(descriptor: &Descriptor) -> Result<Layout, String> {
        let Descriptor { dims, strides, offset, storage, dtype, format } = descriptor;
        let natural = |what: &str, numbers: &[i64]| -> Result<Dims, String> {
            let converted = numbers.iter().map(|&number| usize::try_from(number));
            converted.collect::<Result<_, _>>().map_err(|_| format!("has {what} {numbers:?}; none may be negative"))
        };
        let too_large = || {
            format!(
                "has shape {dims:?}, strides {strides:?} and offset {offset}; its size in bytes must stay below 2^62"
            )
        };
        let dims = natural("shape", dims)?;
        let is_empty = checked_count(&dims, dtype.size()).ok_or_else(too_large)? == 0;
        // The card looks at the storage shape only to pack a view, and programs get it wrong for empty ones.
        let lengths = storage.iter().map(|&length| usize::try_from(length).unwrap_or(0));
        let storage_tiles = tiles_of(lengths.clone());
        let (storage_rank, storage_count) = (storage.len(), lengths.fold(1, usize::saturating_mul));
        // It ignores a stride that is never taken.
        let taken = strides
            .iter()
            .zip(&dims)
            .map(|(&stride, &length)| if is_empty || length == 1 { stride.max(0) } else { stride });
        let has_negative_stride = strides.iter().any(|&stride| stride < 0);
        let strides = natural("strides", &taken.collect::<SmallVec<[i64; 8]>>())?;
        let offset = usize::try_from(if is_empty { (*offset).max(0) } else { *offset })
            .map_err(|_| format!("has offset {offset}; it may not be negative"))?;
        let footprint = if is_empty {
            Footprint::default()
        } else {
            footprint(*dtype, &dims, &strides, offset).ok_or_else(too_large)?
        };
        let (dtype, format) = (*dtype, *format);
        Ok(Layout {
            dims,
            strides,
            offset,
            storage_rank,
            storage_count,
            storage_tiles,
            has_negative_stride,
            dtype,
            format,
            footprint,
            is_contiguous: false,
            fingerprint: 0,
        }
        .completed())
    }

    /// Other elements, which start `skipped` after the first and reach no further than the last.
    pub(super) fn restrided(&self, dims: &[usize], strides: &[usize], skipped: usize) -> Layout {
        let (dims, strides, offset) = (Dims::from_slice(dims), Dims::from_slice(strides), self.offset + skipped);
        let footprint = match dims.contains(&0) {
            true => Footprint::default(),
            false => footprint(self.dtype, &dims, &strides, offset).expect("a view inside the original"),
        };
        assert!(footprint.extent().end <= self.footprint.extent().end);
        Layout { dims, strides, offset, footprint, ..*self }.completed()
    }

    /// Elements of `dtype` side by side, from its first byte on and as far as they reach. `None` if that is too far.
    pub(super) fn recast(&self, dtype: DataType, dims: &[usize]) -> Option<Layout> {
        let offset = usize::try_from(self.offset as u128 * self.dtype.bits() as u128 / dtype.bits() as u128).ok()?;
        let (count, strides) = (checked_count(dims, dtype.size())?, dense_strides(dims));
        let footprint = if count == 0 { Footprint::default() } else { footprint(dtype, dims, &strides, offset)? };
        Some(Layout { dims: dims.into(), strides, offset, dtype, footprint, ..*self }.completed())
    }

    /// The same bits as another type of their width.
    pub(super) fn retyped(&self, dtype: DataType) -> Layout {
        assert_eq!(dtype.bits(), self.dtype.bits());
        Layout { dtype, ..self.clone() }
    }

    pub fn stored_in(&self, Storage { format, dims, .. }: &Storage) -> Layout {
        let storage_count = dims.iter().copied().fold(1, usize::saturating_mul);
        let storage_tiles = tiles_of(dims.iter().copied());
        Layout { format: *format, storage_rank: dims.len(), storage_count, storage_tiles, ..self.clone() }
    }

    pub(super) fn flattened(&self) -> Layout {
        let (count, size) = (self.element_count(), self.dtype.size());
        let footprint = Footprint::contiguous(self.footprint.extent().start, count * size);
        Layout { dims: Dims::from_elem(count, 1), strides: Dims::from_elem(1, 1), footprint, ..*self }.completed()
    }

    fn completed(mut self) -> Layout {
        let numbers =
            [self.dtype as usize, self.offset].into_iter().chain(self.dims.iter().chain(&self.strides).copied());
        self.fingerprint = numbers.fold(0, |hash, number| mix(hash, number as u64));
        self.is_contiguous = is_row_major(&self.dims, &self.strides);
        self
    }

    /// A hash of the type and the view, mixed into `earlier`.
    pub fn fingerprint(&self, earlier: u64) -> u64 {
        mix(earlier, self.fingerprint)
    }

    pub fn dims(&self) -> &[usize] {
        &self.dims
    }

    pub fn strides(&self) -> &[usize] {
        &self.strides
    }

    /// In elements, from the tensor's address.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn dtype(&self) -> DataType {
        self.dtype
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn rank(&self) -> usize {
        self.dims.len()
    }

    pub fn element_count(&self) -> usize {
        self.dims.iter().product()
    }

    pub fn has_negative_stride(&self) -> bool {
        self.has_negative_stride
    }

    pub fn storage_rank(&self) -> usize {
        self.storage_rank
    }

    /// The number of elements in the storage shape.
    pub fn storage_count(&self) -> usize {
        self.storage_count
    }

    /// Where the storage shape is that of FRACTAL_NZ, the number of its bands and of the tiles in each.
    pub fn storage_tiles(&self) -> [usize; 2] {
        self.storage_tiles
    }

    pub fn is_empty(&self) -> bool {
        self.dims.contains(&0)
    }

    pub fn is_contiguous(&self) -> bool {
        self.is_contiguous
    }

    /// The bytes of the view, counted from the tensor's address.
    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    /// Whether two elements share memory.
    pub fn overlaps_itself(&self) -> bool {
        if self.is_contiguous {
            return false;
        }
        let is_broadcast = self.dims.iter().zip(&self.strides).any(|(&length, &stride)| length > 1 && stride == 0);
        !self.is_empty() && (is_broadcast || self.footprint.overlaps_itself())
    }
}

fn tiles_of(storage: impl DoubleEndedIterator<Item = usize> + Clone) -> [usize; 2] {
    [3, 2].map(|from_end| storage.clone().nth_back(from_end).unwrap_or(0))
}

fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub(super) fn is_row_major(dims: &[usize], strides: &[usize]) -> bool {
    let mut axes = dims.iter().zip(strides).rev().filter(|&(&length, _)| length != 1);
    dims.contains(&0)
        || axes.try_fold(1, |dense, (length, &stride)| (stride == dense).then(|| dense * length)).is_some()
}

/// The distance in elements from the first element of a view that is not empty to just past its last.
pub(super) fn checked_span(dims: &[usize], strides: &[usize]) -> Option<usize> {
    dims.iter()
        .zip(strides)
        .try_fold(1usize, |span, (length, stride)| span.checked_add((length - 1).checked_mul(*stride)?))
}

/// Low enough that the sum of two sizes, or of a size and an address, cannot overflow.
const SIZE_LIMIT: usize = 1 << 62;

fn checked_count(dims: &[usize], element_size: usize) -> Option<usize> {
    let bytes = dims.iter().try_fold(element_size.max(1), |bytes, &length| bytes.checked_mul(length.max(1)))?;
    (bytes < SIZE_LIMIT).then(|| dims.iter().product())
}

fn footprint(dtype: DataType, dims: &[usize], strides: &[usize], offset: usize) -> Option<Footprint> {
    let size = dtype.size();
    let end = checked_span(dims, strides)?.checked_add(offset)?;
    end.checked_mul(size.max(1)).filter(|&bytes| bytes < SIZE_LIMIT)?;
    if dtype.is_packed() {
        let start = offset.checked_mul(dtype.bits())? / 8;
        return Some(Footprint::contiguous(start, end.checked_mul(dtype.bits())?.div_ceil(8) - start));
    }
    let axes = dims.iter().zip(strides).filter(|&(&length, _)| length > 1);
    Some(Footprint::strided(offset * size, size, axes.map(|(&length, stride)| (length, stride * size))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(dims: &[i64], strides: &[i64], offset: i64) -> Result<Layout, String> {
        let (dtype, format) = (DataType::ACL_FLOAT, Format::ACL_FORMAT_ND);
        Layout::new(&Descriptor {
            dims: dims.into(),
            strides: strides.into(),
            offset,
            storage: dims.into(),
            dtype,
            format,
        })
    }

    #[test]
    fn a_padded_view_has_the_bytes_of_its_rows() {
        let padded = layout(&[2, 3], &[5, 1], 1).unwrap();
        assert_eq!(padded.footprint().runs().collect::<Vec<_>>(), [4..16, 24..36]);
        assert!(!padded.is_contiguous() && !padded.overlaps_itself());
        assert!(layout(&[2, 1, 3], &[3, i64::MAX, 1], 0).unwrap().is_contiguous());
        assert!(layout(&[2, 3], &[0, 1], 0).unwrap().overlaps_itself());
    }

    #[test]
    fn numbers_that_the_card_never_uses_may_be_negative() {
        assert!(layout(&[1, 4], &[-4, 1], 0).unwrap().is_contiguous());
        assert!(layout(&[0, 4], &[-8, -1], -3).unwrap().footprint().is_empty());
    }

    #[test]
    fn negative_and_overflowing_numbers_are_refused() {
        assert_eq!(layout(&[2, -3], &[3, 1], 0).unwrap_err(), "has shape [2, -3]; none may be negative");
        assert!(layout(&[2], &[-1], 1).is_err() && layout(&[2], &[1], -1).is_err());
        assert!(layout(&[0, 1 << 40, 1 << 40], &[0, 0, 0], 0).is_err());
        assert!(layout(&[3], &[i64::MAX], 0).is_err() && layout(&[1], &[1], i64::MAX).is_err());
    }
}
