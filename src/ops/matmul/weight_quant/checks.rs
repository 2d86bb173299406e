//! The rules of `aclnnWeightQuantBatchMatmulV2`. It gives 161002 for those of its tiling too.

use super::super::factor::{batch_of, is_tiled, is_transposed, same_depth, tiled_storage};
use super::super::packed_scale::PACKED_TYPES;
use crate::base::Format::ACL_FORMAT_ND;
use crate::base::Operand;
use crate::base::status::ACLNN_ERR_PARAM_NULLPTR;
use crate::ops::prelude::*;
use crate::validate::require;

const LONGEST: usize = 65535;
const FLOAT_WEIGHTS: &[DataType] = &[ACL_FLOAT8_E4M3FN, ACL_HIFLOAT8, ACL_FLOAT4_E2M1];

pub struct Call<'a> {
    pub card: &'a Card,
    pub x: In,
    pub weight: In,
    pub scale: In,
    pub offset: Option<In>,
    pub quant_scale: Option<In>,
    pub quant_offset: Option<In>,
    pub bias: Option<In>,
    pub group: i32,
    pub y: Out,
    /// Of the weight.
    pub is_transposed: bool,
}

fn laid_out(tensor: &Operand, holds: bool, wanted: &str) -> Result<()> {
    require(holds, || {
        format!("{} has shape {:?} and strides {:?}; it must be {wanted}", tensor.name, tensor.dims(), tensor.strides())
    })
}

impl Call<'_> {
    fn factors(&self) -> impl Iterator<Item = &In> {
        [&self.scale].into_iter().chain(&self.offset)
    }

    fn quant_factors(&self) -> impl Iterator<Item = &In> {
        self.quant_scale.iter().chain(&self.quant_offset)
    }

    /// The rows of `x`, the depth, and the columns of the weight.
    fn lengths(&self) -> [usize; 3] {
        let (x, weight) = (self.x.dims(), self.weight.dims());
        [x[x.len() - 2], x[x.len() - 1], weight[weight.len() - 1]]
    }

    pub fn check_layouts(&self) -> Result<()> {
        let Call { card, x, weight, y, .. } = self;
        if let Some(unwanted) = self.quant_factors().next().filter(|_| !card.is(A2)) {
            let message = format!("{} is given; on {} it must be null", unwanted.name, card.product.name);
            return Err(Error::new(ACLNN_ERR_PARAM_NULLPTR, message));
        }
        if card.is(P950) {
            validate::format_in(weight, &[ACL_FORMAT_ND])?;
            laid_out(x, !is_transposed(x), "contiguous on this product")?;
        }
        for matrix in [x, weight] {
            laid_out(matrix, matrix.is_contiguous() || is_transposed(matrix), "contiguous or transposed")?;
        }
        let follows_weight = is_transposed(weight) && !(card.is(P310P) && is_tiled(weight));
        for factor in self.factors().filter(|factor| !card.is(P950) || factor.rank() == 2 && factor.dims() != [1, 1]) {
            let is_turned = factor.rank() == 2 && factor.strides() == [1, factor.dims()[0]];
            match follows_weight {
                false => laid_out(factor, factor.is_contiguous(), "contiguous, as weight is")?,
                true if card.is(P950) => laid_out(factor, is_turned, "transposed, as weight is")?,
                // The card then ignores the strides.
                true => validate::undocumented(
                    card,
                    factor.rank() == 2 && !factor.permuted(&[1, 0]).is_contiguous(),
                    || format!("the card would misread {}: weight is transposed and it is not", factor.name),
                ),
            }
        }
        let mut others = self.quant_factors().chain(&self.bias).map(|other| &**other).chain([&**y]);
        others.try_for_each(|other| laid_out(other, other.is_contiguous(), "contiguous"))
    }

    pub fn check_types(&self) -> Result<()> {
        let Call { card, x, weight, scale, y, .. } = self;
        validate::dtype_in(x, Dtypes::of(&[ACL_FLOAT16]).and_if(card.is(NEWER), &[ACL_BF16]))?;
        let weights = Dtypes::of(&[ACL_INT8]).and_if(card.is(NEWER), &[ACL_INT4]).and_if(card.is(P950), FLOAT_WEIGHTS);
        validate::dtype_in(weight, weights)?;
        validate::dtype_in(y, Dtypes::of(&[if self.quant_scale.is_some() { ACL_INT8 } else { x.dtype() }]))?;
        let may_be_packed =
            card.is(A2) && [x.dtype(), weight.dtype(), y.dtype()] == [ACL_FLOAT16, ACL_INT8, ACL_FLOAT16];
        let is_float4 = weight.dtype() == ACL_FLOAT4_E2M1;
        let scales = Dtypes::of(&[x.dtype()]).and_if(may_be_packed, PACKED_TYPES);
        let scales = scales.and_if(is_float4, &[ACL_FLOAT8_E8M0]);
        validate::dtype_in(scale, scales.and_if(is_float4 && weight.described().dtype() == ACL_FLOAT, &[ACL_UINT8]))?;
        let is_float = FLOAT_WEIGHTS.contains(&weight.dtype());
        if let Some(offset) = &self.offset {
            require(!is_float, || {
                format!("{} is given; it must be null for a weight of type {}", offset.name, weight.dtype())
            })?;
            validate::dtype_in(
                offset,
                Dtypes::of(&[if PACKED_TYPES.contains(&scale.dtype()) { ACL_INT32 } else { x.dtype() }]),
            )?;
        }
        let biases = Dtypes::of(&[]).and_if(x.dtype() == ACL_FLOAT16 || card.is(P950), &[x.dtype()]);
        let biases = biases.and_if(x.dtype() == ACL_BF16 && !is_float, &[ACL_FLOAT]);
        self.bias.iter().try_for_each(|bias| validate::dtype_in(bias, biases))?;
        self.quant_scale.iter().try_for_each(|packed| validate::of_type(packed, PACKED_TYPES))?;
        if let Some(offset) = &self.quant_offset {
            require(self.quant_scale.is_some(), || format!("{} is given; it needs quantScaleOptional", offset.name))?;
            validate::dtype_in(offset, Dtypes::of(&[ACL_FLOAT]))?;
        }
        let plain = [x].into_iter().chain(&self.bias).filter(|tensor| is_tiled(tensor));
        plain
            .chain(self.factors())
            .chain(self.quant_factors())
            .try_for_each(|tensor| validate::format_in(tensor, &[ACL_FORMAT_ND]))
    }

    pub fn check_shapes(&self) -> Result<()> {
        let Call { card, x, weight, scale, y, group, .. } = self;
        [&**x, weight, y]
            .into_iter()
            .try_for_each(|it| validate::rank_within(it, 2..=if card.is(P310P) { 6 } else { 2 }))?;
        same_depth(x, weight)?;
        let ([m, k, n], batch) = (self.lengths(), batch_of(x, weight)?);
        for matrix in [x, weight] {
            require(!matrix.is_empty(), || {
                format!("{} has shape {:?}; it may not be empty", matrix.name, matrix.dims())
            })?;
        }
        if card.is(A2) {
            validate::lengths_at_most(weight, LONGEST)?;
            validate::lengths_at_most(x, if is_transposed(x) { LONGEST } else { i32::MAX as usize })?;
        }
        let is_on_bytes = (if self.is_transposed { k } else { n } | weight.offset()).is_multiple_of(2);
        require(is_on_bytes || !weight.dtype().is_packed(), || {
            let (dims, offset) = (weight.dims(), weight.offset());
            format!(
                "weight has shape {dims:?} and offset {offset}; with 4 bits, that and its inner length must be even"
            )
        })?;
        require(!card.is(P310P) || *group <= 0 || m * k <= 512_000_000, || {
            format!("x has {m} rows of {k}; with groups, this product takes at most 512000000 elements")
        })?;
        validate::shape_is(y, &[&batch[..], &[m, n]].concat())?;
        match usize::try_from(*group).ok().filter(|&group| group.is_multiple_of(32) && group < k) {
            Some(0) => validate::shape_among(scale, &[&[1], &[n], &[1, 1], &[1, n]])?,
            Some(group) => validate::shape_is(scale, &[k.div_ceil(group), n])?,
            None => require(false, || {
                format!("antiquantGroupSize is {group}; it must be 0, or a multiple of 32 below {k}")
            })?,
        }
        self.offset.iter().try_for_each(|offset| validate::shape_is(offset, scale.dims()))?;
        if let Some(packed) = &self.quant_scale {
            validate::shape_among(packed, &[&[1], &[n], &[1, n]])?;
            self.quant_offset.iter().try_for_each(|offset| validate::shape_is(offset, packed.dims()))?;
        }
        self.bias
            .iter()
            .try_for_each(|bias| validate::shape_among(bias, &[&[0], &[n], &[1, n], &[&batch[..], &[1, n]].concat()]))
    }

    /// Not every kind of weight goes with every way of scaling it.
    pub fn check_modes(&self) -> Result<()> {
        let Call { card, x, weight, scale, group, .. } = self;
        let ([m, k, n], group, is_per_tensor) = (self.lengths(), *group as usize, scale.element_count() == 1);
        let needs = |holds: bool, what: &str, rule: &str| {
            require(holds, || {
                let (dims, dtype, scales) = (weight.dims(), weight.dtype(), scale.dims());
                let turned = if self.is_transposed { ", transposed" } else { "" };
                format!(
                    "weight is {dims:?} of {dtype}{turned}, x has {m} rows, antiquantScale has shape {scales:?} and \
                     antiquantGroupSize is {group}; {what} needs {rule}"
                )
            })
        };
        match (weight.dtype(), scale.dtype()) {
            (ACL_FLOAT4_E2M1, ACL_FLOAT8_E8M0 | ACL_UINT8) => {
                needs(group == 32, "a scale of FLOAT8_E8M0", "groups of 32")?
            }
            (ACL_FLOAT4_E2M1, _) => {
                needs(matches!(group, 32 | 64 | 128 | 256), "FLOAT4", "groups of 32, 64, 128 or 256")?
            }
            (ACL_FLOAT8_E4M3FN | ACL_HIFLOAT8, _) => {
                needs(group == 0 && scale.element_count() == n, "an 8-bit float", "one scale for each column")?;
            }
            (_, ACL_UINT64 | ACL_INT64) => needs(
                group == 0
                    && !is_per_tensor
                    && self.is_transposed
                    && !is_transposed(x)
                    && m <= 96
                    && (k | n).is_multiple_of(64),
                "a packed scale",
                "one for each column, at most 96 rows, only weight transposed, and its lengths multiples of 64",
            )?,
            _ => {}
        }
        if !(is_tiled(weight) && card.is(A2)) {
            return Ok(());
        }
        let what = "a weight in FRACTAL_NZ";
        needs(!is_per_tensor && self.quant_scale.is_none(), what, "more than one scale, and no quantScaleOptional")?;
        needs(group == 0 || !is_transposed(x), what, "an x that is not transposed, if it has groups")?;
        match (weight.dtype(), group) {
            (ACL_INT4, 0) => needs(self.is_transposed, what, "to be transposed, if it has 4 bits and no groups")?,
            (ACL_INT4, _) => needs(
                !self.is_transposed && matches!(group, 64 | 128) && k.is_multiple_of(group) && n.is_multiple_of(64),
                what,
                "whole groups of 64 or 128, a multiple of 64 columns and no transposition, if it has 4 bits and groups",
            )?,
            _ => validate::undocumented(card, group > 0, || "an INT8 weight in FRACTAL_NZ has groups".to_owned()),
        }
        tiled_storage(weight, 4, None)
    }
}
