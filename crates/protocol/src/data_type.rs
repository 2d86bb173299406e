//! Element types.

use strum::{Display, IntoStaticStr, VariantArray};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(const_into_str)]
#[allow(non_camel_case_types)]
pub enum DataType {
    ACL_DT_UNDEFINED = -1,
    ACL_FLOAT = 0,
    ACL_FLOAT16 = 1,
    ACL_INT8 = 2,
    ACL_INT32 = 3,
    ACL_UINT8 = 4,
    ACL_INT16 = 6,
    ACL_UINT16 = 7,
    ACL_UINT32 = 8,
    ACL_INT64 = 9,
    ACL_UINT64 = 10,
    ACL_DOUBLE = 11,
    ACL_BOOL = 12,
    ACL_STRING = 13,
    ACL_COMPLEX64 = 16,
    ACL_COMPLEX128 = 17,
    ACL_BF16 = 27,
    ACL_INT4 = 29,
    ACL_UINT1 = 30,
    ACL_COMPLEX32 = 33,
    ACL_HIFLOAT8 = 34,
    ACL_FLOAT8_E5M2 = 35,
    ACL_FLOAT8_E4M3FN = 36,
    ACL_FLOAT8_E8M0 = 37,
    ACL_FLOAT6_E3M2 = 38,
    ACL_FLOAT6_E2M3 = 39,
    ACL_FLOAT4_E2M1 = 40,
    ACL_FLOAT4_E1M2 = 41,
}

impl DataType {
    /// Without `ACL_` or `ACL_DT_`, as in a case file or the manual.
    pub const fn name(self) -> &'static str {
        let prefix = if matches!(self, DataType::ACL_DT_UNDEFINED) { "ACL_DT_" } else { "ACL_" };
        self.into_str().split_at(prefix.len()).1
    }

    /// Bits per element; 0 for the types that have no fixed size.
    #[inline]
    pub const fn bits(self) -> usize {
        use DataType::*;
        match self {
            ACL_DT_UNDEFINED | ACL_STRING => 0,
            ACL_UINT1 => 1,
            ACL_INT4 | ACL_FLOAT4_E2M1 | ACL_FLOAT4_E1M2 => 4,
            ACL_FLOAT6_E3M2 | ACL_FLOAT6_E2M3 => 6,
            ACL_INT8 | ACL_UINT8 | ACL_BOOL => 8,
            ACL_HIFLOAT8 | ACL_FLOAT8_E5M2 | ACL_FLOAT8_E4M3FN | ACL_FLOAT8_E8M0 => 8,
            ACL_FLOAT16 | ACL_BF16 | ACL_INT16 | ACL_UINT16 => 16,
            ACL_FLOAT | ACL_INT32 | ACL_UINT32 | ACL_COMPLEX32 => 32,
            ACL_DOUBLE | ACL_INT64 | ACL_UINT64 | ACL_COMPLEX64 => 64,
            ACL_COMPLEX128 => 128,
        }
    }

    /// Bytes per element, rounded up for the packed types.
    #[inline]
    pub fn size(self) -> usize {
        self.bits().div_ceil(8)
    }

    /// Whether several elements share a byte.
    #[inline]
    pub fn is_packed(self) -> bool {
        !self.bits().is_multiple_of(8)
    }
}
