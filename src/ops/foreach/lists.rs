//! The rules that lists of tensors share.

use crate::ops::prelude::*;

pub const FLOATS: Dtypes = Dtypes::CORE_FLOATS;
pub const WITH_INT32: Dtypes = FLOATS.and(&[ACL_INT32]);
pub const NARROW_INTEGERS: &[DataType] = &[ACL_INT16, ACL_INT8, ACL_UINT8];

/// The tiling has room for so many tensors.
const MOST_MEMBERS: usize = 256;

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
    check_generated_lists(card, std::slice::from_ref(x), FLOATS, out)
}

fn check_generated_lists(card: &Card, inputs: &[List<In>], dtypes: Dtypes, out: &List<Out>) -> Result<()> {
    validate::only_on(card, NEWER)?;
    let leader = &inputs[0];
    if let Some((first, out)) = leader.first().zip(out.first()) {
        validate::dtype_in(first, dtypes)?;
        inputs.iter().filter_map(|list| list.first()).try_for_each(|member| validate::same_dtype(member, first))?;
        validate::same_dtype(out, first)?;
    }
    let tiling = || {
        let first = check_tiling(leader)?;
        validate::same_length(out, leader)?;
        for list in inputs {
            validate::same_length(list, leader)?;
            for (member, model) in zip(&**list, &**leader) {
                validate::keeps_shape(model, member)?;
                validate::same_dtype(member, first)?;
            }
        }
        out.iter().try_for_each(|member| validate::same_dtype(member, first))
    };
    tiling().map_err(validate::in_tiling)
}

/// A list as an input and as an output, for an in-place form.
pub fn split(list: List<InOut>) -> (List<In>, List<Out>) {
    let (inputs, outputs) = list.value.into_iter().map(InOut::split).unzip();
    (List { name: list.name, value: inputs }, List { name: list.name, value: outputs })
}

/// Lists of one length and type, whose members agree in shape.
pub struct Lists<const N: usize> {
    pub dtype: DataType,
    pub inputs: [List<In>; N],
    out: List<Out>,
    pub is_generated: bool,
}

impl<const N: usize> Lists<N> {
    pub fn check(card: &Card, inputs: [List<In>; N], dtypes: Dtypes, out: List<Out>) -> Result<Lists<N>> {
        validate::only_on(card, NEWER)?;
        let leader = &inputs[0];
        inputs.iter().try_for_each(|list| validate::same_length(list, leader))?;
        validate::same_length(&out, leader)?;
        for (position, model) in leader.iter().enumerate() {
            validate::dtype_in(model, dtypes)?;
            for member in inputs.iter().map(|list| &*list[position]).chain([&*out[position]]) {
                validate::same_dtype(member, &leader[0])?;
                validate::keeps_shape(model, member)?;
                validate::public_format(&[member])?;
            }
        }
        Ok(Lists { dtype: leader.first().map_or(ACL_FLOAT, |first| first.dtype()), inputs, out, is_generated: false })
    }

    /// The same for a generated entry point. An output may have any shape with room for the result.
    pub fn generated(card: &Card, inputs: [List<In>; N], dtypes: Dtypes, out: List<Out>) -> Result<Lists<N>> {
        check_generated_lists(card, &inputs, dtypes, &out)?;
        let reshaped = |(out, model): (Out, &In)| match out.dims() == model.dims() {
            true => Ok(out),
            false => validate::filled_from_start(card, out, model.dims()).map_err(validate::in_tiling),
        };
        let out = List { name: out.name, value: zip(out.value, &*inputs[0]).map(reshaped).collect::<Result<_>>()? };
        Ok(Lists { dtype: inputs[0][0].dtype(), inputs, out, is_generated: true })
    }

    /// For the operators whose kernel gets `out` as it is.
    pub fn written_directly(self, card: &Card) -> Lists<N> {
        self.out.iter().for_each(|out| validate::taken_for_contiguous(card, out));
        self
    }

    pub fn count(&self) -> usize {
        self.out.len()
    }

    /// [`Self::generated`] and [`Self::written_directly`], which is how most of them are.
    pub fn direct(card: &Card, inputs: [List<In>; N], dtypes: Dtypes, out: List<Out>) -> Result<Lists<N>> {
        Ok(Lists::generated(card, inputs, dtypes, out)?.written_directly(card))
    }

    /// Plans a formula on an element of each input, and on what `last` gives for their position in the lists.
    pub fn plan(
        self,
        card: &Card,
        last: impl Fn(usize) -> Option<Source>,
        formula: impl Formulas + Copy,
    ) -> Result<Plan> {
        let plan = plan_members(card, &self.inputs, &last, self.out.value, &|lane| formula(lane))?;
        Ok(plan.with_reuse(if self.is_generated { Reuse::Generated } else { Reuse::Direct }))
    }
}

fn plan_members(
    card: &Card,
    inputs: &[List<In>],
    last: &dyn Fn(usize) -> Option<Source>,
    outputs: Vec<Out>,
    formula: &dyn Fn(DataType) -> Option<Formula>,
) -> Result<Plan> {
    if outputs.is_empty() {
        return Ok(Plan::empty());
    }
    // The working type keeps a scalar tensor from being rounded to 16 bits.
    let dtype = working_type(check_tiling(&inputs[0]).map_err(validate::in_planning)?.dtype());
    let jobs = outputs.into_iter().enumerate().map(|(position, out)| {
        (inputs.iter().map(move |list| list[position].clone().into()).chain(last(position)), out)
    });
    map_each(card, dtype, jobs, formula)
}
