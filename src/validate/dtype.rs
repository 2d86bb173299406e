//! Sets of element types, and checks against them.

use std::fmt;

use strum::VariantArray;

use crate::base::DataType::{self, *};
use crate::base::{Card, Error, Operand, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dtypes(u64);

impl Dtypes {
    pub const INDEX: Dtypes = Dtypes::of(&[ACL_INT32, ACL_INT64]);
    /// The real types that nearly every operator takes on every product.
    pub const BASIC: Dtypes =
        Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_DOUBLE, ACL_INT8, ACL_UINT8, ACL_INT16, ACL_BOOL]);
    /// Without BF16, which some products lack.
    pub const FLOATS: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_DOUBLE]);
    pub const ALL_FLOATS: Dtypes = Dtypes::FLOATS.and(&[ACL_BF16]);
    /// The types of the cores, for an operator that does not ask whether the product has BF16.
    pub const CORE_FLOATS: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16]);
    pub const INEXACT: Dtypes = Dtypes::FLOATS.and(Dtypes::COMPLEX);
    pub const NUMBERS: Dtypes = Dtypes::BASIC.and(Dtypes::COMPLEX);
    /// Everything that any product converts to and from everything else.
    pub const CONVERTIBLE: Dtypes = Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and(&[ACL_BF16]);

    /// Without `WIDE_UNSIGNED`, which few operators take.
    pub const INTEGERS: &[DataType] = &[ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64];
    pub const BOOL_AND_INTEGERS: &[DataType] = &[ACL_BOOL, ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64];
    pub const HALVES: &[DataType] = &[ACL_FLOAT16, ACL_BF16];
    pub const COMPLEX: &[DataType] = &[ACL_COMPLEX64, ACL_COMPLEX128];
    pub const WIDE_UNSIGNED: &[DataType] = &[ACL_UINT16, ACL_UINT32, ACL_UINT64];
    pub const FLOAT8: &[DataType] = &[ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN, ACL_FLOAT8_E8M0];
    /// The 8-bit floats that hold values. E8M0 is only for scales.
    pub const NARROW_FLOATS: &[DataType] = &[ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN];
    pub const FLOAT4: &[DataType] = &[ACL_FLOAT4_E2M1, ACL_FLOAT4_E1M2];

    pub const fn of(dtypes: &[DataType]) -> Dtypes {
        Dtypes(0).and(dtypes)
    }

    pub const fn and(self, dtypes: &[DataType]) -> Dtypes {
        match dtypes {
            [] => self,
            [first, rest @ ..] => Dtypes(self.0 | bit(*first)).and(rest),
        }
    }

    pub fn and_if(self, condition: bool, dtypes: &[DataType]) -> Dtypes {
        if condition { self.and(dtypes) } else { self }
    }

    /// The floating types of the product's own cores; DOUBLE runs on its CPU, if at all.
    pub fn core_floats(card: &Card) -> Dtypes {
        Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_bfloat16(card)
    }

    /// Adds BF16 on the products that have it.
    pub fn and_bfloat16(self, card: &Card) -> Dtypes {
        self.and_if(card.has_bfloat16(), &[ACL_BF16])
    }

    pub fn contains(self, dtype: DataType) -> bool {
        self.0 & bit(dtype) != 0
    }
}

const fn bit(dtype: DataType) -> u64 {
    1 << (dtype as i32 - ACL_DT_UNDEFINED as i32)
}

impl fmt::Display for Dtypes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let members = DataType::VARIANTS.iter().filter(|&&dtype| self.contains(dtype));
        formatter.write_str(&members.map(DataType::to_string).collect::<Vec<_>>().join(", "))
    }
}

pub fn dtype_in(operand: &Operand, allowed: Dtypes) -> Result<()> {
    type_in(operand.name, operand.dtype(), allowed)
}

pub fn of_type(operand: &Operand, allowed: &[DataType]) -> Result<()> {
    dtype_in(operand, Dtypes::of(allowed))
}

/// Checks that each is of one of the types, not necessarily the same.
pub fn dtypes_in(operands: &[&Operand], allowed: Dtypes) -> Result<()> {
    operands.iter().try_for_each(|operand| dtype_in(operand, allowed))
}

/// [`dtype_in`] for an argument that is not a tensor.
pub fn type_in(name: &str, dtype: DataType, allowed: Dtypes) -> Result<()> {
    if !allowed.contains(dtype) {
        return Err(Error::invalid(format!("{name} is of type {dtype}; on this product it must be one of {allowed}")));
    }
    Ok(())
}

pub fn same_dtype(operand: &Operand, model: &Operand) -> Result<()> {
    let (dtype, wanted) = (operand.dtype(), model.dtype());
    if dtype != wanted {
        let (name, model) = (operand.name, model.name);
        return Err(Error::invalid(format!("{name} is of type {dtype}; it must be {wanted}, like {model}")));
    }
    Ok(())
}

/// Checks that each has the type of `model`.
pub fn typed_like(model: &Operand, operands: &[&Operand]) -> Result<()> {
    operands.iter().try_for_each(|operand| same_dtype(operand, model))
}
