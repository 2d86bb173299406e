//! The types in which the CPU computes, and how they convert to each other.

use bytemuck::{Pod, Zeroable};
use num_complex::{Complex, Complex64};

use crate::base::DataType::{self, *};
use crate::base::status::ACL_ERROR_RT_MEMORY_ALLOCATION;
use crate::base::{Element, Error, Result};

/// A number on its way from one type to another. Inlining removes it.
#[derive(Clone, Copy)]
pub enum Value {
    Signed(i64),
    Unsigned(u64),
    Single(f32),
    Double(f64),
    Complex(Complex64),
}

/// Integers wrap; booleans add as `or` and multiply as `and`.
pub trait Number: Pod + Send + Sync {
    const DTYPE: DataType;

    fn to_value(self) -> Value;
    fn from_value(value: Value) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

/// The value of an element whose type is `T`.
#[inline]
pub fn read_element<T: Number>(element: Element) -> T {
    bytemuck::pod_read_unaligned(&element.bytes[..size_of::<T>()])
}

/// A temporary. Unlike `vec!`, it fails the task instead of the process when a broadcast view is huge.
pub fn zeroed<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| {
        let message = format!("the host has no memory for a temporary of {count} times {} bytes", size_of::<T>());
        Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, message)
    })
}

/// The [`Number`] type that holds every value of `dtype`.
pub fn working_type(dtype: DataType) -> DataType {
    match dtype {
        ACL_FLOAT16 | ACL_BF16 | ACL_FLOAT4_E2M1 | ACL_FLOAT4_E1M2 => ACL_FLOAT,
        ACL_HIFLOAT8 | ACL_FLOAT8_E5M2 | ACL_FLOAT8_E4M3FN => ACL_FLOAT,
        ACL_COMPLEX32 => ACL_COMPLEX64,
        ACL_INT4 => ACL_INT8,
        other => other,
    }
}

/// Evaluates `$body` with `$T` as the [`Number`] that `$dtype` names.
macro_rules! with_number {
    ($dtype:expr, $T:ident => $body:expr) => {
        with_number!(@match $dtype, $T, $body,
            ACL_BOOL: $crate::kernels::number::Bool, ACL_FLOAT: f32, ACL_DOUBLE: f64,
            ACL_INT8: i8, ACL_INT16: i16, ACL_INT32: i32, ACL_INT64: i64,
            ACL_UINT8: u8, ACL_UINT16: u16, ACL_UINT32: u32, ACL_UINT64: u64,
            ACL_COMPLEX64: num_complex::Complex32, ACL_COMPLEX128: num_complex::Complex64)
    };
    (@match $dtype:expr, $T:ident, $body:expr, $($variant:ident: $number:ty),*) => {
        match $dtype {
            $($crate::base::DataType::$variant => {
                type $T = $number;
                $body
            })*
            other => unreachable!("{other} is not a working type"),
        }
    };
}
pub(super) use with_number;

/// Floats lose their fraction, saturate to `$via` and wrap from there. NaN becomes 0.
macro_rules! real_number {
    ($($number:ty: $dtype:ident, $kind:ident, $via:ty, $plus:path, $times:path;)*) => {$(
        impl Number for $number {
            const DTYPE: DataType = $dtype;

            fn to_value(self) -> Value {
                Value::$kind(self.into())
            }

            #[inline(always)]
            fn from_value(value: Value) -> Self {
                match value {
                    Value::Signed(value) => value as Self,
                    Value::Unsigned(value) => value as Self,
                    Value::Single(value) => value as $via as Self,
                    Value::Double(value) | Value::Complex(Complex { re: value, .. }) => value as $via as Self,
                }
            }

            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            fn times(self, other: Self) -> Self {
                $times(self, other)
            }
        }
    )*};
}

real_number! {
    i8: ACL_INT8, Signed, i32, i8::wrapping_add, i8::wrapping_mul;
    i16: ACL_INT16, Signed, i32, i16::wrapping_add, i16::wrapping_mul;
    i32: ACL_INT32, Signed, i32, i32::wrapping_add, i32::wrapping_mul;
    i64: ACL_INT64, Signed, i64, i64::wrapping_add, i64::wrapping_mul;
    u8: ACL_UINT8, Unsigned, i64, u8::wrapping_add, u8::wrapping_mul;
    u16: ACL_UINT16, Unsigned, i64, u16::wrapping_add, u16::wrapping_mul;
    u32: ACL_UINT32, Unsigned, i64, u32::wrapping_add, u32::wrapping_mul;
    u64: ACL_UINT64, Unsigned, i128, u64::wrapping_add, u64::wrapping_mul;
    f32: ACL_FLOAT, Single, f32, std::ops::Add::add, std::ops::Mul::mul;
    f64: ACL_DOUBLE, Double, f64, std::ops::Add::add, std::ops::Mul::mul;
}

impl<T: Number + Into<f64> + num_complex::ComplexFloat> Number for Complex<T> {
    const DTYPE: DataType = if size_of::<T>() == size_of::<f32>() { ACL_COMPLEX64 } else { ACL_COMPLEX128 };

    fn to_value(self) -> Value {
        Value::Complex(Complex::new(self.re.into(), self.im.into()))
    }

    #[inline(always)]
    fn from_value(value: Value) -> Self {
        let imaginary = if let Value::Complex(value) = value { value.im } else { 0.0 };
        Complex::new(T::from_value(value), T::from_value(Value::Double(imaginary)))
    }

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }
}

/// A boolean in memory, where any byte but 0 is true.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bool(u8);

// SAFETY: it is a `u8`.
unsafe impl Zeroable for Bool {}
// SAFETY: it is a `u8`, and every value is allowed.
unsafe impl Pod for Bool {}

impl Bool {
    pub fn is_true(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Bool {
        Bool(value.into())
    }
}

impl Number for Bool {
    const DTYPE: DataType = ACL_BOOL;

    fn to_value(self) -> Value {
        Value::Signed((self.0 != 0).into())
    }

    #[inline(always)]
    fn from_value(value: Value) -> Self {
        Bool(u8::from(match value {
            Value::Signed(value) => value != 0,
            Value::Unsigned(value) => value != 0,
            Value::Single(value) => value != 0.0,
            Value::Double(value) => value != 0.0,
            Value::Complex(value) => value != Complex::ZERO,
        }))
    }

    fn plus(self, other: Self) -> Self {
        Bool((self.0 != 0 || other.0 != 0).into())
    }

    fn times(self, other: Self) -> Self {
        Bool((self.0 != 0 && other.0 != 0).into())
    }
}
