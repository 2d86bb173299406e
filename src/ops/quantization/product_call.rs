//! The checks and the kernel that all versions of the quantised product share.

use std::convert::identity;

use super::mixed::plan_mixed;
use super::sums::{Scales, as_nibbles, exact_sums};
use crate::base::Format::{ACL_FORMAT_FRACTAL_NZ, ACL_FORMAT_ND};
use crate::ops::matmul::factor::{batch_of, is_tiled, is_transposed, item, plain, same_depth, turned};
use crate::ops::matmul::packed_scale::PACKED_TYPES;
use crate::ops::matmul::weights::Weights;
use crate::ops::prelude::*;
use crate::validate::{if_given, require};

pub struct Call {
    pub factors: [In; 2],
    pub turns: [bool; 2],
    pub is_tiled: bool,
    pub scale: In,
    pub offset: Option<In>,
    pub tokens: Option<In>,
    pub bias: Option<In>,
    pub out: Out,
}

impl Call {
    /// With the arguments of the later versions.
    pub fn plan_with(
        self,
        card: &Card,
        reserved: [Option<In>; 2],
        correction: Option<In>,
        group_size: i64,
    ) -> Result<Plan> {
        let [left, right] = self.factors.each_ref().map(|factor| factor.dtype());
        let is_mixed = left == ACL_INT8 && matches!(right, ACL_INT4 | ACL_INT32);
        if !is_mixed
            && (self.scale.rank() > 1 && !(self.is_tiled && self.has_scales_in_a_row(card)) || right == ACL_FLOAT4_E2M1)
        {
            return Err(validate::left_out("scales for groups or blocks, other than for INT8 values and INT4 weights"));
        }
        let unused = if is_mixed { vec![&self.offset, &self.bias] } else { vec![&correction] };
        if let Some(given) = reserved.iter().chain(unused).flatten().find(|given| !given.is_empty()) {
            return Err(Error::invalid(format!(
                "{} is given; with factors of {left} and {right} it must be null",
                given.name
            )));
        }
        if is_mixed {
            require(!self.turns[0], || "transposeX1 is true; INT8 by INT4 needs it false".into())?;
            require(!self.turns[1] || self.scale.rank() == 1, || {
                "transposeX2 is true; INT8 by INT4 with scales for groups needs it false".into()
            })?;
            let [x1, x2] = self.factors;
            validate::rank_within(&x2, 2..=2)?;
            let x2 = as_nibbles(x2)?;
            return plan_mixed(
                card,
                [x1, if self.turns[1] { turned(&x2) } else { x2 }],
                self.is_tiled,
                [Some(self.scale), self.tokens, correction],
                group_size,
                self.out,
            );
        }
        require(group_size == 0, || format!("groupSize is {group_size}; without scales for groups it must be 0"))?;
        self.plan(card)
    }

    /// Before Ascend950, the scales for the columns of a single matrix may have the shape `[1, n]`.
    fn has_scales_in_a_row(&self, card: &Card) -> bool {
        !card.is(P950) && self.factors[1].rank() == 2 && matches!(self.scale.dims(), [1, _])
    }

    fn check_types(&self, card: &Card) -> Result<()> {
        let (Call { factors: [x1, x2], scale, tokens, out, .. }, dtype) = (self, self.factors[0].dtype());
        let narrow = Dtypes::of(&[ACL_INT8]).and_if(card.is(NEWER), &[ACL_INT4]);
        validate::dtype_in(x1, narrow.and_if(card.is(P950), Dtypes::NARROW_FLOATS))?;
        let (is_float, is_byte) = (Dtypes::NARROW_FLOATS.contains(&dtype), dtype == ACL_INT8);
        let mixing = [ACL_FLOAT8_E4M3FN, ACL_FLOAT8_E5M2];
        validate::dtype_in(x2, Dtypes::of(&[dtype]).and_if(mixing.contains(&dtype), &mixing))?;
        let takes_floats = tokens.is_some() || is_byte && card.is(NEWER);
        let scales = Dtypes::of(&[]).and_if(tokens.is_none(), PACKED_TYPES).and_if(takes_floats, &[ACL_FLOAT]);
        validate::dtype_in(scale, scales.and_if(takes_floats && !is_float && card.is(NEWER), &[ACL_BF16]))?;
        if_given(&[tokens], |tokens| validate::of_type(tokens, &[ACL_FLOAT]))?;
        let is_packed = scale.dtype().size() == 8;
        let outputs = match (is_float, is_packed) {
            (true, _) => Dtypes::core_floats(card),
            (_, true) => {
                Dtypes::of(&[ACL_FLOAT16]).and_if(is_byte, &[ACL_INT8]).and_if(is_byte && card.is(P950), &[ACL_BF16])
            }
            _ if tokens.is_none() => Dtypes::of(&[ACL_BF16, ACL_INT32]),
            _ => Dtypes::of(&[]).and_bfloat16(card).and_if(scale.dtype() == ACL_FLOAT, &[ACL_FLOAT16]),
        };
        validate::dtype_in(out, outputs)?;
        let is_late = !is_packed && out.dtype() != ACL_INT32 && card.is(NEWER);
        let biases = Dtypes::of(&[ACL_INT32]).and_if(is_late, &[ACL_FLOAT, out.dtype()]);
        if_given(&[&self.bias], |bias| {
            validate::dtype_in(bias, if is_float { Dtypes::of(&[ACL_FLOAT]) } else { biases })
        })?;
        if_given(&[&self.offset], |offset| {
            validate::of_type(offset, &[ACL_FLOAT])?;
            require(out.dtype() == ACL_INT8, || format!("{} is given; it needs an out of INT8", offset.name))
        })
    }

    /// Gives the shape of the product. The factors have been turned.
    fn check_shapes(&self, card: &Card) -> Result<Dims> {
        let Call { factors: [x1, x2], scale, tokens, out, .. } = self;
        same_depth(x1, x2)?;
        let (batch, rows, width) = (batch_of(x1, x2)?, x1.dims()[x1.rank() - 2], x2.dims()[x2.rank() - 1]);
        let has_limit = !(card.is(P950) || card.is(A2) && x1.dtype() == ACL_INT8 && tokens.is_some());
        for factor in [x1, x2].into_iter().filter(|_| has_limit) {
            let inner = factor.dims()[factor.rank() - 1 - usize::from(is_transposed(factor))];
            validate::within(&format!("the contiguous axis of {}", factor.name), inner, 0..=65535)?;
        }
        if x1.dtype() == ACL_INT4 {
            require(!is_transposed(x1), || "x1 is transposed; with 4-bit values it may not be".into())?;
            validate::rank_within(x2, 2..=2)?;
        }
        if self.has_scales_in_a_row(card) {
            validate::shape_is(scale, &[1, width])?;
        } else {
            validate::shape_among(scale, &[&[1], &[width]])?;
        }
        if_given(&[&self.offset], |offset| validate::shape_among(offset, &[&[1], &[width]]))?;
        let fewest = if Dtypes::NARROW_FLOATS.contains(&x1.dtype()) { 1 } else { rows };
        if_given(&[tokens], |tokens| validate::shape_among(tokens, &[&[rows], &[fewest]]))?;
        if_given(&[&self.bias], |bias| match batch[..] {
            [count] if x1.dtype() != ACL_INT4 => validate::shape_among(bias, &[&[width], &[count, 1, width]]),
            [] if card.is(P950) => validate::shape_among(bias, &[&[width], &[1, width]]),
            _ => validate::shape_is(bias, &[width]),
        })?;
        let dims: Dims = batch.iter().copied().chain([rows, width]).collect();
        if !(batch.is_empty() && out.dims() == [rows, 1, width]) {
            validate::shape_is(out, &dims)?;
        }
        Ok(dims)
    }

    pub fn plan(mut self, card: &Card) -> Result<Plan> {
        validate::only_on(card, NEWER | P310P)?;
        let [x1, x2] = &self.factors;
        if card.is(P310P) && is_tiled(x1) {
            return Err(validate::left_out("an x1 in FRACTAL_NZ"));
        }
        validate::format_in(x2, &[ACL_FORMAT_ND, ACL_FORMAT_FRACTAL_NZ])?;
        [x1, &self.scale].into_iter().try_for_each(|tensor| validate::format_in(tensor, &[ACL_FORMAT_ND]))?;
        if_given(&[&self.offset, &self.tokens, &self.bias], |tensor| validate::format_in(tensor, &[ACL_FORMAT_ND]))?;
        for (factor, turns) in zip(&mut self.factors, self.turns) {
            validate::rank_within(factor, 2..=6)?;
            let stored = as_nibbles(factor.clone())?;
            *factor = if turns { turned(&stored) } else { stored };
        }
        self.check_types(card)?;
        let dims = self.check_shapes(card)?;
        let Call { factors: [x1, x2], is_tiled, scale, tokens, bias, out, .. } = self;
        if card.is(P950) && out.is_empty() {
            return Ok(Plan::empty());
        }
        [&x1, &x2].into_iter().try_for_each(|factor| validate::last_axes_filled(factor, 6))?;
        require(!card.is(P310P) || if is_tiled { is_transposed(&x2) } else { tokens.is_none() }, || {
            "on this product an x2 in FRACTAL_NZ must be transposed, and scales for the rows need one".into()
        })?;
        let (x2, right) = Weights::stored(x2, is_tiled)?;
        let operands = ([plain(x1), x2, scale], [tokens, bias], out);
        whole(card, operands, move |([x1, x2, scale], [tokens, bias], mut out)| {
            let (batch, rows) = (&dims[..dims.len() - 2], dims[dims.len() - 2]);
            let with_batch = |own: &[usize], kept: usize| [batch, &own[own.len() - kept..]].concat();
            let x1 = x1.broadcast_to(&with_batch(x1.dims(), 2));
            let x2 = x2.broadcast_to(&with_batch(x2.dims(), 2 + usize::from(is_tiled)));
            for number in 0..batch.iter().product() {
                let bias = bias.as_ref().map(|bias| item(bias, bias.dims().len() - 1, number));
                let sums = exact_sums(&item(&x1, batch.len(), number), rows, right, &x2, number)?;
                let scales = Scales { columns: Some(scale.clone()), tokens: tokens.clone(), bias };
                scales.store(&sums, &mut out.part(|all| item(all, batch.len(), number)), identity)?;
            }
            Ok(())
        })
    }
}
