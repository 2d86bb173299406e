//! What an index means: its type, its bounds and the axes of the table that it addresses.

use smallvec::{SmallVec, smallvec};

use super::{BadIndex, Gather, Selection};
use crate::base::{DataType, View};
use crate::kernels::offsets::{Extent, Offsets};

pub struct Lookup {
    pub is_64_bit: bool,
    pub wrap_negative: bool,
    /// The table's axis for each coordinate of an index.
    pub coordinates: SmallVec<[Extent; 2]>,
    /// Bytes from one coordinate of an index to the next.
    pub coordinate_stride: usize,
    /// Set where the one coordinate numbers the elements of a table that no single stride describes. That
    /// coordinate then has stride 1.
    ///
    /// Boxed, because the optimiser otherwise branches on the bytes of a `None`, which valgrind reports.
    pub uneven: Option<Box<Offsets>>,
}

impl Lookup {
    pub fn new(gather: &Gather, dtype: DataType, selected: &[Extent], coordinate_stride: usize) -> Lookup {
        assert!(matches!(dtype, DataType::ACL_INT32 | DataType::ACL_INT64));
        let (coordinates, uneven) = match gather.selection {
            Selection::Flat => {
                let all: Offsets = selected.iter().copied().collect();
                let numbering = Extent { length: all.count(), stride: all.even_stride().unwrap_or(1) };
                (smallvec![numbering], all.even_stride().is_none().then_some(all))
            }
            _ => (SmallVec::from_slice(selected), None),
        };
        let is_64_bit = dtype == DataType::ACL_INT64;
        let uneven = uneven.map(Box::new);
        Lookup { is_64_bit, wrap_negative: gather.wrap_negative, coordinates, coordinate_stride, uneven }
    }

    /// The largest offset that an index can pick.
    pub fn reach(&self) -> usize {
        let even = || self.coordinates.iter().map(|axis| (axis.length - 1) * axis.stride).sum();
        self.uneven.as_deref().map_or_else(even, Offsets::reach)
    }

    /// The distance between the nearest slices that indices can pick.
    pub fn pitch(&self) -> usize {
        self.coordinates.iter().map(|axis| axis.stride).min().unwrap_or(0)
    }

    /// # Safety
    /// `at` is an element of the index.
    #[inline]
    unsafe fn read(&self, at: *const u8) -> i64 {
        // SAFETY: the caller's promise.
        unsafe {
            if self.is_64_bit { at.cast::<i64>().read_unaligned() } else { at.cast::<i32>().read_unaligned().into() }
        }
    }

    #[inline]
    fn check(&self, value: i64, bound: usize) -> Option<usize> {
        let value = if self.wrap_negative && value < 0 { value + bound as i64 } else { value };
        usize::try_from(value).ok().filter(|&value| value < bound)
    }

    /// What one index picks, unless it is out of range.
    ///
    /// # Safety
    /// `at` is the first coordinate of an index.
    #[inline]
    pub unsafe fn pick(&self, at: *const u8) -> Option<usize> {
        self.coordinates.iter().enumerate().try_fold(0, |offset, (number, axis)| {
            // SAFETY: the index has this many coordinates.
            let value = self.check(unsafe { self.read(at.add(number * self.coordinate_stride)) }, axis.length)?;
            Some(offset + self.uneven.as_ref().map_or(value * axis.stride, |elements| elements.at(value)))
        })
    }

    pub fn first_bad(&self, index: &View) -> Option<BadIndex> {
        let elements: Offsets = Extent::all_of(index).collect();
        let bounds = self.coordinates.iter().map(|axis| axis.length).cycle();
        elements.iter().zip(bounds).enumerate().find_map(|(position, (offset, bound))| {
            // SAFETY: the offset is that of an element of the view.
            let value = unsafe { self.read(index.as_ptr().add(offset)) };
            self.check(value, bound).is_none().then_some(BadIndex { value, position, bound })
        })
    }
}
