//! Combining the ranks' data, from rank 0 upwards, rounded to the type at each step.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};
use half::{bf16, f16};

use crate::base::DataType;

#[derive(Clone, Copy, PartialEq)]
pub enum Combination {
    Sum,
    Product,
    Max,
    Min,
}

#[derive(Clone, Copy)]
pub struct Reducer {
    pub dtype: DataType,
    pub combination: Combination,
}

impl Reducer {
    pub(super) fn add_to(self, total: &mut [u8], next: &[u8]) {
        assert_eq!(total.len(), next.len());
        macro_rules! numbers {
            ($type:ty, $sum:expr, $product:expr) => {
                match self.combination {
                    Combination::Sum => combine::<$type>(total, next, $sum),
                    Combination::Product => combine::<$type>(total, next, $product),
                    Combination::Max => combine::<$type>(total, next, |a, b| if b > a || is_nan(b) { b } else { a }),
                    Combination::Min => combine::<$type>(total, next, |a, b| if b < a || is_nan(b) { b } else { a }),
                }
            };
            (integers $type:ty) => {
                numbers!($type, <$type>::wrapping_add, <$type>::wrapping_mul)
            };
            (floats $type:ty) => {
                numbers!($type, |a, b| a + b, |a, b| a * b)
            };
        }
        match self.dtype {
            DataType::ACL_INT8 => numbers!(integers i8),
            DataType::ACL_INT16 => numbers!(integers i16),
            DataType::ACL_INT32 => numbers!(integers i32),
            DataType::ACL_INT64 => numbers!(integers i64),
            DataType::ACL_UINT64 => numbers!(integers u64),
            DataType::ACL_FLOAT16 => numbers!(floats f16),
            DataType::ACL_BF16 => numbers!(floats bf16),
            DataType::ACL_FLOAT => numbers!(floats f32),
            DataType::ACL_DOUBLE => numbers!(floats f64),
            other => unreachable!("no product reduces {other}"),
        }
    }
}

fn is_nan<T: PartialOrd>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}

fn combine<T: Pod>(total: &mut [u8], next: &[u8], formula: impl Fn(T, T) -> T) {
    for (a, b) in total.chunks_exact_mut(size_of::<T>()).zip(next.chunks_exact(size_of::<T>())) {
        let value = formula(pod_read_unaligned(a), pod_read_unaligned(b));
        a.copy_from_slice(bytes_of(&value));
    }
}
