//! One value of any type, such as that behind an `aclScalar`.

use super::DataType;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Element {
    pub dtype: DataType,
    /// One element of `dtype` in native byte order, then zeros.
    pub bytes: [u8; 16],
}

impl From<i64> for Element {
    fn from(value: i64) -> Element {
        Element { dtype: DataType::ACL_INT64, bytes: u128::from(value as u64).to_le_bytes() }
    }
}

impl From<f64> for Element {
    fn from(value: f64) -> Element {
        Element { dtype: DataType::ACL_DOUBLE, bytes: u128::from(value.to_bits()).to_le_bytes() }
    }
}
