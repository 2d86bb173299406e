//! The value behind an `aclScalar`.

use super::DataType;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scalar {
    pub dtype: DataType,
    /// One element of `dtype` in native byte order, then zeros.
    pub bytes: [u8; 16],
}
