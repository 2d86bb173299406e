//! What the twelve comparisons share.

use crate::ops::prelude::*;

pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Relation {
    /// Plans the comparison of two tensors, whose common type must be one of `dtypes`.
    pub fn of_tensors(self, card: &Card, input: In, other: In, dtypes: Dtypes, out: Out) -> Result<Plan> {
        let dtype = check_common(promote_by_rank(card, &input, &other), &input, (other.name, other.dtype()), dtypes)?;
        validate::broadcasts_to(&[&input, &other], &out)?;
        self.plan(card, dtype, [input.into(), other.into()], out)
    }

    /// Plans the comparison with a scalar. Each operator has its own rule for the type `on_older_cores`.
    pub fn with_scalar(
        self,
        card: &Card,
        (input, other): (In, Scalar),
        on_older_cores: Option<DataType>,
        dtypes: Dtypes,
        out: Out,
    ) -> Result<Plan> {
        let common = match validate::promote_with_weaker(input.dtype(), validate::default_type(other.dtype)) {
            _ if !card.is(P950) => on_older_cores,
            Some(ACL_COMPLEX32) => Some(ACL_COMPLEX64),
            common => common,
        };
        let dtype = check_common(common, &input, (other.name, other.dtype), dtypes)?;
        validate::keeps_shape(&input, &out)?;
        self.plan(card, dtype, [input.into(), other.into()], out)
    }

    fn plan(self, card: &Card, dtype: DataType, [a, b]: [Source; 2], out: Out) -> Result<Plan> {
        match self {
            Relation::Equal => map(card, dtype, [a, b], [out], formula!(numbers, |a, b| a == b)),
            Relation::NotEqual => map(card, dtype, [a, b], [out], formula!(numbers, |a, b| a != b)),
            Relation::Less => map(card, dtype, [a, b], [out], formula!(reals, |a, b| a < b)),
            Relation::LessOrEqual => map(card, dtype, [a, b], [out], formula!(reals, |a, b| a <= b)),
            Relation::Greater => Relation::Less.plan(card, dtype, [b, a], out),
            Relation::GreaterOrEqual => Relation::LessOrEqual.plan(card, dtype, [b, a], out),
        }
    }
}

/// The usual rule: both inputs are of `dtypes`, and so is `out` unless the cores are register-based.
pub fn check_types(card: &Card, input: &In, (name, other): (&str, DataType), dtypes: Dtypes, out: &Out) -> Result<()> {
    validate::dtype_in(input, dtypes)?;
    validate::type_in(name, other, dtypes)?;
    validate::dtype_in(out, if card.is(P950) { Dtypes::CONVERTIBLE } else { dtypes })
}

/// Where only the common type is checked, Ascend910 still refuses an input of BF16.
pub fn check_bfloat16(card: &Card, inputs: [&In; 2]) -> Result<()> {
    let dtypes = Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED);
    inputs.iter().filter(|_| card.is(P910)).try_for_each(|input| validate::dtype_in(input, dtypes))
}

fn check_common(common: Option<DataType>, input: &In, other: (&str, DataType), dtypes: Dtypes) -> Result<DataType> {
    let dtype = validate::promoted(common, input, other.0, other.1)?;
    if !dtypes.contains(dtype) {
        validate::type_in(&format!("the comparison of {} with {}", input.name, other.0), dtype, dtypes)?;
    }
    Ok(dtype)
}

/// On register-based cores a tensor of rank 0 counts for as little as a scalar.
pub fn promote_by_rank(card: &Card, a: &In, b: &In) -> Option<DataType> {
    match (a.rank(), b.rank()) {
        (1.., 0) if card.is(P950) => validate::promote_with_weaker(a.dtype(), b.dtype()),
        (0, 1..) if card.is(P950) => validate::promote_with_weaker(b.dtype(), a.dtype()),
        _ => validate::promote(a.dtype(), b.dtype()),
    }
}
