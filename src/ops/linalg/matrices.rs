//! What the decompositions share. They compute in DOUBLE or COMPLEX128, and round once.

use num_complex::ComplexFloat;

use crate::kernels::number::Value;
use crate::ops::prelude::*;

/// The types of the AI CPU's decompositions.
pub const WIDE: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]).and(Dtypes::COMPLEX);

pub trait Field: Number + ComplexFloat<Real = f64> {
    fn real(value: f64) -> Self {
        Self::from_value(Value::Double(value))
    }

    /// Its sign, or its direction in the complex plane; 1 for zero.
    fn phase(self) -> Self {
        if self.abs() == 0.0 { Self::real(1.0) } else { self / Self::real(self.abs()) }
    }
}

impl Field for f64 {}
impl Field for Complex64 {}

pub fn widest(dtype: DataType) -> DataType {
    if Category::of(dtype) == Some(Category::Complex) { ACL_COMPLEX128 } else { ACL_DOUBLE }
}

/// The axes before the last two, and the numbers of rows and of columns.
pub fn split(matrices: &Operand) -> Result<(&[usize], [usize; 2])> {
    let (name, dims) = (matrices.name, matrices.dims());
    let split = dims.split_last_chunk().map(|(batch, lengths)| (batch, *lengths));
    split.ok_or_else(|| Error::invalid(format!("{name} has {} dimensions; it must have at least 2", dims.len())))
}

/// Gives the number of rows.
pub fn square(matrices: &Operand) -> Result<usize> {
    let (_, [rows, columns]) = split(matrices)?;
    validate::require(rows == columns, || {
        format!("{} has shape {:?}; its last two lengths must be equal", matrices.name, matrices.dims())
    })?;
    Ok(rows)
}

/// The inner product, with `a` conjugated.
pub fn inner<T: Field>(a: &[T], b: &[T]) -> T {
    zip(a, b).fold(T::real(0.0), |sum, (a, &b)| sum + a.conj() * b)
}

/// The Euclidean norm, without overflow.
pub fn length<T: Field>(vector: &[T]) -> f64 {
    vector.iter().fold(0.0, |length, value| libm::hypot(length, value.abs()))
}

pub fn subtract_multiple<T: Field>(target: &mut [T], factor: T, other: &[T]) {
    zip(target, other).for_each(|(value, &other)| *value = *value - factor * other);
}

/// A matrix as its columns.
pub type Columns<T> = Vec<Vec<T>>;

pub fn columns_of<T: Field>(matrix: &[T], count: usize) -> Columns<T> {
    (0..count).map(|column| matrix.iter().skip(column).step_by(count).copied().collect()).collect()
}

/// The first `count` columns of the identity with `size` rows.
pub fn identity<T: Field>(size: usize, count: usize) -> Columns<T> {
    (0..count).map(|column| (0..size).map(|row| T::real(f64::from(row == column))).collect()).collect()
}

/// Writes the columns in row-major order.
pub fn store<T: Field>(columns: &[Vec<T>], matrix: &mut [T]) {
    for (number, column) in columns.iter().enumerate() {
        zip(matrix.iter_mut().skip(number).step_by(columns.len()), column).for_each(|(place, &value)| *place = value);
    }
}
