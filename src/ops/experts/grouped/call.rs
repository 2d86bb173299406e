//! What all the entry points come down to, and the checks of its types.

use std::ops::Deref;

use crate::ops::matmul::factor::is_tiled;
use crate::ops::matmul::packed_scale::PACKED_TYPES;
use crate::ops::prelude::*;
use crate::ops::quantization::sums::as_nibbles;
use crate::validate::require;

pub const NO_SPLIT: i64 = -1;
pub const SPLIT_ROWS: i64 = 0;
pub const SPLIT_DEPTH: i64 = 2;
/// The kind of list that has pairs of a group and its count.
pub const PAIRS: i64 = 2;

type Optional<T> = Option<List<Option<T>>>;

/// Where the list of groups is.
pub enum Division {
    Host { ends: Option<Ints>, is_first_version: bool },
    Device { list: Option<In>, kind: i64 },
}

/// A list that is not given is empty.
pub struct Call {
    pub x: Vec<In>,
    pub weights: Vec<In>,
    pub is_tiled: bool,
    pub bias: Vec<In>,
    pub scales: Vec<In>,
    pub offsets: Vec<In>,
    /// The scales and the offsets of integer weights for a floating `x`.
    pub widening: [Vec<In>; 2],
    pub tokens: Vec<In>,
    pub activation: i64,
    pub out: Vec<Out>,
    pub split: i64,
}

/// The card takes a list that starts with a null, or has just an empty vector, for none.
fn members<T: Deref<Target = Operand>>(list: Optional<T>) -> Result<Vec<T>> {
    let Some(Named { name, value }) = list else { return Ok(Vec::new()) };
    match &value[..] {
        [None, ..] => Ok(Vec::new()),
        [Some(only)] if only.dims() == [0] => Ok(Vec::new()),
        _ => value
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(|| Error::invalid(format!("{name} has a null; only its first may be"))),
    }
}

fn absent<T: Deref<Target = Operand>>(list: &[T], when: &str) -> Result<()> {
    list.first().map_or(Ok(()), |given| Err(Error::invalid(format!("{} is given; {when} it must be null", given.name))))
}

fn each_of<T: Deref<Target = Operand>>(list: &[T], allowed: &[DataType]) -> Result<()> {
    list.iter().try_for_each(|member| validate::of_type(member, allowed).and(validate::same_dtype(member, &list[0])))
}

impl Call {
    pub fn new(
        x: List<In>,
        weights: List<In>,
        others: [Optional<In>; 5],
        out: List<Out>,
        split: i64,
        joining: i64,
    ) -> Result<Call> {
        for (name, count) in [(x.name, x.len()), (weights.name, weights.len()), (out.name, out.len())] {
            validate::within(&format!("the number of tensors in {name}"), count, 1..=128)?;
        }
        require([NO_SPLIT, SPLIT_ROWS, SPLIT_DEPTH].contains(&split), || {
            format!("groupType is {split}; it must be -1, 0 or 2")
        })?;
        if split != SPLIT_DEPTH {
            validate::within("splitItem", joining, if split == SPLIT_ROWS && out.len() == 1 { 2..=3 } else { 0..=1 })?;
        }
        let (is_tiled, [bias, scales, offsets, widening, shifts]) = (is_tiled(&weights[0]), others.map(members));
        let unpack = |list: List<In>| list.value.into_iter().map(as_nibbles).collect::<Result<Vec<In>>>();
        Ok(Call {
            x: unpack(x)?,
            weights: unpack(weights)?,
            is_tiled,
            bias: bias?,
            scales: scales?,
            offsets: offsets?,
            widening: [widening?, shifts?],
            tokens: Vec::new(),
            activation: 0,
            out: out.value,
            split,
        })
    }

    /// With the arguments of the later versions, of which `inputs` and `outputs` are reserved.
    pub fn extended(
        self,
        tokens: Optional<In>,
        activation: i64,
        tuning: Option<Ints>,
        inputs: [Optional<In>; 3],
        outputs: [Optional<Out>; 2],
    ) -> Result<Call> {
        require(matches!(activation, 0..=2 | 4 | 5), || {
            format!("actType is {activation}; it must be 0, 1, 2, 4 or 5")
        })?;
        inputs.into_iter().try_for_each(|list| absent(&members(list)?, "for now"))?;
        outputs.into_iter().try_for_each(|list| absent(&members(list)?, "for now"))?;
        if let Some(&expected) = tuning.as_ref().and_then(|tuning| tuning.first()) {
            let most = self.x.iter().filter_map(|x| x.dims().first()).max().map_or(0, |&rows| rows as i64);
            validate::within("tuningConfigOptional[0]", expected, 0..=most)?;
        }
        Ok(Call { tokens: members(tokens)?, activation, ..self })
    }

    pub fn tiled(self) -> Result<Call> {
        validate::of_type(&self.out[0], &[ACL_FLOAT16, ACL_BF16, ACL_INT32])?;
        Ok(Call { is_tiled: true, ..self })
    }

    /// Whether INT8 values meet INT4 weights.
    pub fn is_mixed(&self) -> bool {
        self.x[0].dtype() == ACL_INT8 && self.weights[0].dtype() == ACL_INT4
    }

    fn check_mixed_types(&self, card: &Card) -> Result<()> {
        validate::only_on(card, NEWER)?;
        let counts = [&self.x, &self.weights, &self.bias, &self.scales, &self.tokens].map(Vec::len);
        require(counts == [1; 5] && self.out.len() == 1 && self.split == SPLIT_ROWS && self.activation == 0, || {
            format!(
                "x, weight and the lists of biases, scales and row scales have {counts:?} tensors; INT8 by INT4 needs \
                 one in each and in the output, groupType 0 and actType 0"
            )
        })?;
        self.widening.iter().try_for_each(|list| absent(list, "with an x of INT8"))?;
        [&self.bias, &self.tokens].into_iter().try_for_each(|list| each_of(list, &[ACL_FLOAT]))?;
        each_of(&self.scales, PACKED_TYPES)?;
        each_of(&self.out, Dtypes::HALVES)
    }

    pub fn check_types(&self, card: &Card) -> Result<()> {
        let (dtype, weight) = (self.x[0].dtype(), self.weights[0].dtype());
        let is_float = card.is(P950) && Dtypes::NARROW_FLOATS.contains(&weight);
        if dtype == ACL_INT4 && weight == ACL_INT4 || self.is_mixed() && !self.offsets.is_empty() || is_float {
            return Err(validate::left_out("grouped products of an INT4 x, with offsetOptional, and of 8-bit floats"));
        }
        if self.is_mixed() {
            return self.check_mixed_types(card);
        }
        each_of(&self.x, if card.is(P310P) { &[ACL_FLOAT16] } else { &[ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT8] })?;
        let is_widened = Dtypes::HALVES.contains(&dtype) && !card.is(P310P) && matches!(weight, ACL_INT8 | ACL_INT4);
        each_of(&self.weights, &[if is_widened { weight } else { dtype }])?;
        require(
            self.split != SPLIT_DEPTH || !is_widened && dtype != ACL_INT8 && self.bias.is_empty() && !self.is_tiled,
            || "groupType is 2; that rules out a bias, and weights that are integers or in FRACTAL_NZ".into(),
        )?;
        let result = self.out[0].dtype();
        require(self.activation == 0 || dtype == ACL_INT8 && Dtypes::HALVES.contains(&result), || {
            format!("actType is {}; that needs INT8 factors and an output of FLOAT16 or BF16", self.activation)
        })?;
        absent(&self.offsets, "without INT4 weights")?;
        if is_widened {
            require(self.widening.iter().all(|list| !list.is_empty()), || {
                format!("antiquantScaleOptional or antiquantOffsetOptional is null; a weight of {weight} needs both")
            })?;
            self.widening.iter().try_for_each(|list| each_of(list, &[dtype]))?;
        } else {
            self.widening.iter().try_for_each(|list| absent(list, "unless only the weight is an integer"))?;
        }
        if dtype != ACL_INT8 {
            [&self.scales, &self.tokens].into_iter().try_for_each(|list| absent(list, "unless x is INT8"))?;
            each_of(&self.bias, &[if dtype == ACL_BF16 { ACL_FLOAT } else { dtype }])?;
            return each_of(&self.out, &[dtype]);
        }
        each_of(
            &self.out,
            if self.tokens.is_empty() {
                &[ACL_INT8, ACL_INT32, ACL_FLOAT16, ACL_BF16]
            } else {
                &[ACL_INT32, ACL_FLOAT16, ACL_BF16]
            },
        )?;
        each_of(&self.bias, if result == ACL_BF16 { &[ACL_INT32, ACL_BF16] } else { &[ACL_INT32] })?;
        each_of(&self.tokens, &[ACL_FLOAT])?;
        require(result == ACL_INT32 || !self.scales.is_empty(), || {
            format!("scaleOptional is null; an output of {result} needs it")
        })?;
        match result {
            ACL_INT32 => Ok(()),
            ACL_INT8 => each_of(&self.scales, PACKED_TYPES),
            _ => each_of(&self.scales, &[if result == ACL_BF16 { ACL_BF16 } else { ACL_FLOAT }]),
        }
    }
}
