//! The type in which two values are combined.

use super::Dtypes;
use crate::base::DataType::{self, *};
use crate::base::{Error, Operand, Result};

/// A value fits any type of its own category or a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Bool,
    Integer,
    Floating,
    Complex,
}

impl Category {
    /// `None` for the types that take no part in arithmetic.
    pub fn of(dtype: DataType) -> Option<Category> {
        match dtype {
            ACL_DT_UNDEFINED | ACL_STRING | ACL_UINT1 | ACL_INT4 => None,
            ACL_BOOL => Some(Category::Bool),
            ACL_INT8 | ACL_INT16 | ACL_INT32 | ACL_INT64 => Some(Category::Integer),
            ACL_UINT8 | ACL_UINT16 | ACL_UINT32 | ACL_UINT64 => Some(Category::Integer),
            ACL_COMPLEX32 | ACL_COMPLEX64 | ACL_COMPLEX128 => Some(Category::Complex),
            _ => Some(Category::Floating),
        }
    }
}

/// The type of a result that has fractions: FLOAT for booleans and integers.
pub fn floating(dtype: DataType) -> DataType {
    if Category::of(dtype) < Some(Category::Floating) { ACL_FLOAT } else { dtype }
}

/// For an operator that converts integers to the type of `out` rather than to FLOAT.
pub fn own_or_output_type(input: &Operand, out: &Operand) -> DataType {
    if input.dtype() == floating(input.dtype()) { input.dtype() } else { out.dtype() }
}

pub fn is_floating(dtype: DataType) -> bool {
    Category::of(dtype) == Some(Category::Floating)
}

/// The type that register-based cores take a scalar for.
pub fn default_type(scalar: DataType) -> DataType {
    match Category::of(scalar) {
        Some(Category::Floating) => ACL_FLOAT,
        Some(Category::Complex) => ACL_COMPLEX64,
        _ => scalar,
    }
}

/// `None` if the two have no common type.
pub fn promote(a: DataType, b: DataType) -> Option<DataType> {
    const PROMOTABLE: Dtypes = Dtypes::NUMBERS.and(&[ACL_BF16]);
    let is_pair = |x, y| (a, b) == (x, y) || (a, b) == (y, x);
    if a == b {
        Some(a)
    } else if !PROMOTABLE.contains(a) || !PROMOTABLE.contains(b) {
        None
    } else if is_pair(ACL_INT8, ACL_UINT8) {
        Some(ACL_INT16)
    } else if is_pair(ACL_FLOAT16, ACL_BF16) {
        Some(ACL_FLOAT)
    } else if is_pair(ACL_DOUBLE, ACL_COMPLEX64) {
        Some(ACL_COMPLEX128)
    } else {
        Some(std::cmp::max_by_key(a, b, |&dtype| (Category::of(dtype), dtype.size())))
    }
}

/// The rule of register-based cores: a scalar matters only if it is of a later category than the tensor.
pub fn promote_with_scalar_category(tensor: DataType, scalar: DataType) -> Option<DataType> {
    match Category::of(scalar) {
        category if category <= Category::of(tensor) => Some(tensor),
        Some(Category::Complex) => promote(tensor, ACL_COMPLEX64),
        Some(Category::Floating) => Some(ACL_FLOAT),
        _ => promote(tensor, scalar),
    }
}

/// The rule of the older cores: as above, but a scalar that matters counts with its own width.
pub fn promote_with_scalar_type(tensor: DataType, scalar: DataType, out: DataType) -> Option<DataType> {
    match (Category::of(tensor), Category::of(scalar)) {
        (Some(Category::Complex), _) | (_, Some(Category::Complex)) => promote(tensor, scalar),
        (Some(Category::Floating), _) => Some(tensor),
        _ if (scalar, out) == (ACL_DOUBLE, ACL_FLOAT) => Some(ACL_FLOAT),
        (Some(Category::Bool), _) | (_, Some(Category::Floating)) => promote(tensor, scalar),
        _ => Some(tensor),
    }
}

/// `weaker` matters only if it is of a later category, or if `dtype` is boolean.
pub fn promote_with_weaker(dtype: DataType, weaker: DataType) -> Option<DataType> {
    match (Category::of(dtype), Category::of(weaker)) {
        (Some(Category::Complex), _) => Some(dtype),
        (_, Some(Category::Complex)) if dtype == ACL_FLOAT16 => Some(ACL_COMPLEX32),
        (Some(Category::Floating), Some(Category::Complex)) => promote(dtype, ACL_COMPLEX64),
        (_, Some(Category::Complex)) => Some(weaker),
        (Some(Category::Floating), _) => Some(dtype),
        (Some(Category::Bool), _) | (_, Some(Category::Floating)) => promote(dtype, weaker),
        _ => Some(dtype),
    }
}

/// Turns a failed promotion of `tensor` with the argument `name`, of type `other`, into an error.
pub fn promoted(common: Option<DataType>, tensor: &Operand, name: &str, other: DataType) -> Result<DataType> {
    common.ok_or_else(|| {
        let (tensor, dtype) = (tensor.name, tensor.dtype());
        Error::invalid(format!("{name} is of type {other}; it must have a common type with {tensor}, of type {dtype}"))
    })
}

/// The type in which two tensors are combined.
pub fn common_type(a: &Operand, b: &Operand) -> Result<DataType> {
    promoted(promote(a.dtype(), b.dtype()), a, b.name, b.dtype())
}

/// The type in which one or more tensors are combined.
pub fn common_type_of(operands: &[&Operand]) -> Result<DataType> {
    let first = operands[0];
    operands
        .iter()
        .try_fold(first.dtype(), |dtype, next| promoted(promote(dtype, next.dtype()), first, next.name, next.dtype()))
}

/// Checks that storing `what`, of type `from`, in `place`, of type `to`, does not lower its category.
pub fn can_hold(place: &str, to: DataType, what: &str, from: DataType) -> Result<()> {
    let lowers = match (Category::of(from), Category::of(to)) {
        (Some(from), Some(to)) => from > to,
        (from, to) => from == Some(Category::Complex) || to == Some(Category::Bool),
    };
    if lowers {
        return Err(Error::invalid(format!(
            "{place} is of type {to} and cannot hold {what}, of type {from}; values convert only upwards from bool to \
             integer, floating and complex"
        )));
    }
    Ok(())
}
