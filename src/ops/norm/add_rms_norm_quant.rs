//! Scaling a sum by the root of its mean square, followed by a quantisation with given scales.

use super::rows::{normalise, statistic_dims};
use crate::ops::prelude::*;
use crate::ops::quantization::levels::{adjust, store_quantised};
use crate::validate::{if_given, require};

const FLOATS: &[DataType] = &[ACL_FLOAT, ACL_FLOAT16, ACL_BF16];

/// Plans `xOut = x1 + x2` and `y1Out = round(rms_norm(xOut, gamma) / scales1 + zeroPoints1Optional)`; without `divMode`
/// it multiplies. `y2Out` is written only with `scales2Optional`. `axis` is not used.
pub fn aclnnAddRmsNormQuant(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    scales1: In,
    scales2Optional: Option<In>,
    zeroPoints1Optional: Option<In>,
    zeroPoints2Optional: Option<In>,
    axis: i64,
    epsilon: f64,
    divMode: bool,
    y1Out: Out,
    y2Out: Out,
    xOut: Out,
) -> Result<Plan> {
    let call = Call {
        inputs: [x1, x2, gamma],
        beta: None,
        scales: [Some(scales1), scales2Optional],
        points: [zeroPoints1Optional, zeroPoints2Optional],
        quantised: [y1Out, y2Out],
        sum: Some(xOut),
        normalised: None,
    };
    call.check_arguments(FLOATS, FLOATS, &[ACL_INT32, ACL_FLOAT, ACL_FLOAT16, ACL_BF16], Dtypes::NARROW_FLOATS)?;
    if call.is_empty() {
        return Ok(Plan::empty());
    }
    call.check_kernel(card, false).and_then(|()| call.check_shapes(true)).map_err(validate::in_planning)?;
    call.plan(card, axis, epsilon, divMode)
}

/// Plans `aclnnAddRmsNormQuant` with `betaOptional` added before the quantisation. `rmsNormOut` gets the values without
/// it.
pub fn aclnnAddRmsNormQuantV2(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    scales1: In,
    scales2Optional: Option<In>,
    zeroPoints1Optional: Option<In>,
    zeroPoints2Optional: Option<In>,
    betaOptional: Option<In>,
    axis: i64,
    epsilon: f64,
    divMode: bool,
    y1Out: Out,
    y2Out: Out,
    xOut: Option<Out>,
    rmsNormOut: Option<Out>,
) -> Result<Plan> {
    // Before the 950, one scale for all has a kernel of its own, which gives either the sum or the plain result.
    let is_single = |factors: &In| factors.dims() == [1];
    let has_own_kernel = scales2Optional.is_none()
        && zeroPoints2Optional.is_none()
        && divMode
        && is_single(&scales1)
        && zeroPoints1Optional.as_ref().is_some_and(is_single)
        && xOut.is_some() == betaOptional.is_some()
        && xOut.is_some() != rmsNormOut.is_some();
    let is_row = matches!(gamma.dims(), [1, _]) && has_own_kernel;
    let as_vector =
        |row: In| if is_row && row.rank() == 2 { row.restrided(&row.dims()[1..], &row.strides()[1..], 0) } else { row };
    let call = Call {
        inputs: [x1, x2, as_vector(gamma)],
        beta: betaOptional.filter(|beta| !beta.is_empty()).map(as_vector),
        scales: [Some(scales1), scales2Optional],
        points: [zeroPoints1Optional, zeroPoints2Optional],
        quantised: [y1Out, y2Out],
        sum: xOut,
        normalised: rmsNormOut,
    };
    if call.is_empty() {
        return Ok(Plan::empty());
    }
    if card.is(P950) {
        call.check_arguments(FLOATS, FLOATS, &[ACL_INT32, ACL_FLOAT, ACL_FLOAT16, ACL_BF16], Dtypes::NARROW_FLOATS)?;
    } else {
        if !has_own_kernel {
            validate::given(
                "xOut",
                call.sum.as_ref(),
                "unless there is one scale, one zero point and no betaOptional",
            )?;
            validate::undocumented(card, call.normalised.is_some(), || {
                "the card leaves rmsNormOut unwritten here".into()
            });
        }
        call.check_arguments(Dtypes::HALVES, FLOATS, &[ACL_INT32, ACL_INT8, ACL_BF16], &[])?;
    }
    call.check_shapes(has_own_kernel || card.is(P950))?;
    if card.is(P310P) && !has_own_kernel {
        validate::at_least("the size of gamma", call.inputs[2].element_count(), 32)?;
    }
    call.check_kernel(card, !card.is(P950)).map_err(validate::in_planning)?;
    call.plan(card, axis, epsilon, divMode)
}

struct Call {
    /// The two terms and `gamma`.
    inputs: [In; 3],
    beta: Option<In>,
    scales: [Option<In>; 2],
    points: [Option<In>; 2],
    quantised: [Out; 2],
    sum: Option<Out>,
    normalised: Option<Out>,
}

impl Call {
    fn is_empty(&self) -> bool {
        self.inputs[0].is_empty() || self.inputs[2].is_empty() || self.quantised[1].is_empty()
    }

    fn check_arguments(
        &self,
        values: &[DataType],
        scales: &[DataType],
        points: &[DataType],
        narrow: &[DataType],
    ) -> Result<()> {
        let check = |tensor: &Operand, dtypes: Dtypes| {
            validate::dtype_in(tensor, dtypes)?;
            validate::rank_within(tensor, 1..=8)?;
            validate::lengths_at_most(tensor, i32::MAX as usize)
        };
        self.inputs.iter().chain(&self.beta).try_for_each(|input| check(input, Dtypes::of(values)))?;
        if_given(&self.scales.each_ref(), |given| check(given, Dtypes::of(scales)))?;
        if_given(&self.points.each_ref(), |given| check(given, Dtypes::of(points)))?;
        self.quantised.iter().try_for_each(|out| check(out, Dtypes::of(narrow).and(&[ACL_INT8])))?;
        validate::same_dtype(&self.quantised[1], &self.quantised[0])?;
        if_given(&[&self.sum, &self.normalised], |out| check(out, Dtypes::of(values)))
    }

    /// `widens` says that a first scale of FLOAT16 and a first zero point of INT8 are converted beforehand.
    fn check_kernel(&self, card: &Card, widens: bool) -> Result<()> {
        validate::has_kernel_on(card, NEWER | P310P)?;
        let ([x1, x2, gamma], is_newest) = (&self.inputs, card.is(P950));
        validate::dtype_in(x1, Dtypes::of(&[ACL_FLOAT16]).and_bfloat16(card).and_if(is_newest, &[ACL_FLOAT]))?;
        validate::typed_like(x1, &[x2, gamma])?;
        if_given(&[&self.beta], |beta| validate::same_dtype(beta, x1))?;
        if_given(&[&self.sum, &self.normalised], |out| validate::same_dtype(out, x1))?;
        let first = self.scales[0].as_ref().map(|scales| scales.dtype());
        let is_own = first == Some(x1.dtype()) && (is_newest || x1.dtype() == ACL_BF16);
        let (scales, points) = match is_own {
            true => (Dtypes::of(&[x1.dtype()]), Dtypes::of(&[x1.dtype()])),
            false => (Dtypes::of(&[ACL_FLOAT]), Dtypes::of(&[ACL_INT32]).and_if(is_newest, &[ACL_FLOAT])),
        };
        for (at, is_widened) in [widens && !is_own, false].into_iter().enumerate() {
            if_given(&[&self.scales[at]], |given| {
                validate::dtype_in(given, scales.and_if(is_widened, &[ACL_FLOAT16]))
            })?;
            if_given(&[&self.points[at]], |given| validate::dtype_in(given, points.and_if(is_widened, &[ACL_INT8])))?;
        }
        validate::dtype_in(&self.quantised[0], Dtypes::of(&[ACL_INT8]).and_if(is_newest, Dtypes::NARROW_FLOATS))
    }

    fn check_shapes(&self, may_be_single: bool) -> Result<()> {
        let [x1, x2, gamma] = &self.inputs;
        statistic_dims(x1, gamma)?;
        validate::all_shaped(x1.dims(), &[x2, &self.quantised[0]])?;
        if self.scales[1].is_some() || !may_be_single {
            validate::shape_is(&self.quantised[1], x1.dims())?;
        }
        if_given(&[&self.sum, &self.normalised], |out| validate::shape_is(out, x1.dims()))?;
        if_given(&[&self.beta], |beta| validate::shape_is(beta, gamma.dims()))?;
        let is_single = may_be_single && self.scales[0].as_ref().is_some_and(|scales| scales.dims() == [1]);
        require(!is_single || self.scales[1].is_none() || gamma.element_count() == 1, || {
            "scales1 has one element; scales2Optional must then be null".into()
        })?;
        let factors = [&self.scales[0], &self.scales[1], &self.points[0], &self.points[1]];
        if_given(&factors, |factors| validate::shape_is(factors, if is_single { &[1] } else { gamma.dims() }))
    }

    fn plan(self, card: &Card, axis: i64, epsilon: f64, divides: bool) -> Result<Plan> {
        validate::at_least("epsilon", epsilon, 0.0).map_err(validate::in_planning)?;
        validate::undocumented(card, axis != -1, || format!("axis is {axis}"));
        validate::undocumented(card, !divides && !card.is(P950), || "divMode is false on this product".into());
        let Call { inputs, beta, scales, points, quantised: [first, second], sum, normalised } = self;
        let dtype = inputs[0].dtype();
        let steps = if dtype == ACL_FLOAT16 && !card.is(P950) { dtype } else { ACL_FLOAT };
        let outputs = (sum.map(Overwrites), normalised, [Some(first), scales[1].is_some().then_some(second)]);
        let operands = (inputs, beta, [scales, points], outputs);
        whole(card, operands, move |([x1, x2, gamma], beta, [scales, points], (sum, normalised, quantised))| {
            let mut values = x1.dense::<f32>()?.into_owned();
            adjust(&mut values, Some(&x2.dense()?), |a, b| (a + b).rounded(dtype));
            sum.map_or(Ok(()), |mut sum| sum.store(&values))?;
            normalise(&mut values, &gamma.dense()?, epsilon, steps);
            normalised.map_or(Ok(()), |mut out| out.store(&values))?;
            adjust(&mut values, dense_if_given(&beta)?.as_deref(), |y, beta| y + beta);
            for (at, out) in quantised.into_iter().enumerate() {
                let Some(mut out) = out else { continue };
                let mut values = values.clone();
                let scaled = |y: f32, scale: f32| if divides { y / scale } else { y * scale };
                adjust(&mut values, dense_if_given(&scales[at])?.as_deref(), scaled);
                adjust(&mut values, dense_if_given(&points[at])?.as_deref(), |y, point| y + point);
                store_quantised(&mut out, &mut values)?;
            }
            Ok(())
        })
    }
}
