//! The rules that lists of tensors share.

use crate::ops::prelude::*;

/// The tiling has room for so many tensors.
const MOST_MEMBERS: usize = 256;

pub fn same_length<A, B>(list: &List<A>, model: &List<B>) -> Result<()> {
    let (length, wanted) = (list.len(), model.len());
    if length != wanted {
        let (name, model) = (list.name, model.name);
        return Err(Error::invalid(format!("{name} has {length} members; it must have {wanted}, like {model}")));
    }
    Ok(())
}

/// Most of the manuals set a lower limit than the tiling does.
pub fn at_most_fifty(card: &Card, list: &List<Out>) {
    validate::undocumented(card, list.len() > 50, || format!("{} has {} members, more than 50", list.name, list.len()));
}

/// The tiling's rules for the list that leads. Gives its first member.
pub fn check_tiling<T: std::ops::Deref<Target = Operand>>(list: &List<T>) -> Result<&Operand> {
    if !(1..=MOST_MEMBERS).contains(&list.len()) {
        let (name, length) = (list.name, list.len());
        return Err(Error::invalid(format!("{name} has {length} members; it must have 1 to {MOST_MEMBERS}")));
    }
    list.iter().try_for_each(|member| validate::same_dtype(member, &list[0]))?;
    Ok(&list[0])
}

/// The checks of a generated entry point, which looks at the first member of each list before the tiling runs.
pub fn check_generated(card: &Card, x: &List<In>, out: &List<Out>) -> Result<()> {
    validate::only_on(card, NEWER)?;
    if let Some((first, out)) = x.first().zip(out.first()) {
        validate::dtype_in(first, Dtypes::core_floats(card))?;
        validate::same_dtype(out, first)?;
    }
    let tiling = || {
        let first = check_tiling(x)?;
        same_length(out, x)?;
        x.iter().try_for_each(|member| validate::rank_at_most(member, 8))?;
        out.iter().try_for_each(|member| validate::same_dtype(member, first))
    };
    tiling().map_err(validate::in_tiling)
}

/// Lists of one length and type, whose members agree in shape.
pub struct Lists<const N: usize> {
    pub dtype: DataType,
    inputs: [List<In>; N],
    out: List<Out>,
}

impl<const N: usize> Lists<N> {
    pub fn check(card: &Card, inputs: [List<In>; N], dtypes: Dtypes, out: List<Out>) -> Result<Lists<N>> {
        validate::only_on(card, NEWER)?;
        let leader = &inputs[0];
        inputs.iter().try_for_each(|list| same_length(list, leader))?;
        same_length(&out, leader)?;
        for (position, model) in leader.iter().enumerate() {
            validate::dtype_in(model, dtypes)?;
            for member in inputs.iter().map(|list| &*list[position]).chain([&*out[position]]) {
                validate::same_dtype(member, &leader[0])?;
                validate::keeps_shape(model, member)?;
                validate::public_format(&[member])?;
            }
        }
        Ok(Lists { dtype: leader.first().map_or(ACL_FLOAT, |first| first.dtype()), inputs, out })
    }

    /// For the operators whose kernel gets `out` as it is.
    pub fn written_directly(self, card: &Card) -> Lists<N> {
        self.out.iter().for_each(|out| validate::taken_for_contiguous(card, out));
        self
    }

    pub fn count(&self) -> usize {
        self.out.len()
    }

    /// A scalar must be of the tensors' kind, and is rounded to FLOAT16 for those unless the kernel `takes_float`.
    pub fn scalar(&self, scalar: Scalar, takes_float: bool) -> Result<Element> {
        let (allowed, dtype) = match self.dtype {
            _ if self.count() == 0 => return Ok(0.into()),
            ACL_FLOAT16 if takes_float => (Dtypes::FLOATS, ACL_FLOAT),
            ACL_FLOAT16 => (Dtypes::of(&[ACL_FLOAT16, ACL_DOUBLE]), ACL_FLOAT16),
            ACL_FLOAT | ACL_BF16 => (Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]), ACL_FLOAT),
            _ => (Dtypes::INDEX, ACL_INT32),
        };
        validate::type_in(scalar.name, scalar.dtype, allowed)?;
        scalar_as(scalar, dtype)
    }

    /// Plans a formula on an element of each input, and on what `last` gives for their position in the lists.
    pub fn plan(
        self,
        card: &Card,
        last: impl Fn(usize) -> Option<Source>,
        formula: impl Formulas + Copy,
    ) -> Result<Plan> {
        if self.count() == 0 {
            return Ok(Plan::empty());
        }
        check_tiling(&self.inputs[0]).map_err(validate::in_planning)?;
        let jobs = self.out.value.into_iter().enumerate().map(|(position, out)| {
            (self.inputs.iter().map(move |list| list[position].clone().into()).chain(last(position)), out)
        });
        Ok(map_each(card, self.dtype, jobs, formula)?.with_reuse(Reuse::Direct))
    }
}
