//! Layers of gated recurrent units.

use super::backward::Backward;
use super::cell::Cell;
use super::forward::{Forward, hidden_size, records_if};
use super::stack::{Design, Order, Stack, TYPES, warn_of_dropout};
use crate::base::Format::{ACL_FORMAT_NCL, ACL_FORMAT_ND};
use crate::ops::prelude::*;

fn refuse_packing(sizes: Option<&In>) -> Result<()> {
    validate::require(sizes.is_none(), || {
        "batchSizes is given; it must be null, as the card has no GRU for packed sequences".to_owned()
    })
}

/// Plans `numLayers` layers of GRU over `input`, from the states `hx` or from zeros. With `train`, the lists get each
/// step's gates and state for the gradient. `batchSizes` must be null, and `dropout` is not used.
pub fn aclnnGRU(
    card: &Card,
    input: In,
    params: List<In>,
    hx: Option<In>,
    batchSizes: Option<In>,
    hasBias: bool,
    numLayers: i64,
    dropout: f64,
    train: bool,
    bidirection: bool,
    batchFirst: bool,
    output: Out,
    hy: Out,
    rOut: Option<List<Out>>,
    zOut: Option<List<Out>>,
    nOut: Option<List<Out>>,
    hnOut: Option<List<Out>>,
    hOut: Option<List<Out>>,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    refuse_packing(batchSizes.as_ref())?;
    let records =
        records_if(train, [("rOut", rOut), ("zOut", zOut), ("nOut", nOut), ("hnOut", hnOut), ("hOut", hOut)])?;
    let design = Design::new(Cell::Gru, numLayers, bidirection, hasBias)?;
    let (stack, order) =
        (Stack::new(design, &input, batchFirst, hidden_size(design, &params)?)?, Order::new(batchFirst));
    warn_of_dropout(card, dropout, design, train);
    let forward = Forward {
        input: stack.arrange(&input, order, stack.features)?,
        parameters: params,
        first_states: [hx, None],
        sizes: None,
        output: stack.arrange(&output, order, stack.output_width())?,
        last_states: vec![hy],
        records,
        placeholders: Vec::new(),
    };
    let plan = forward.plan(card, stack)?;
    if !input.is_empty() {
        validate::has_kernel_on(card, A2)?;
    }
    Ok(plan)
}

/// Plans the gradients of `aclnnGRU` for its input, first states and parameters, given `dy` and `dh` for its results.
/// `batchSizes` must be null.
pub fn aclnnGRUBackward(
    card: &Card,
    input: In,
    params: List<In>,
    hx: In,
    dy: In,
    dh: In,
    r: List<In>,
    z: List<In>,
    n: List<In>,
    hn: List<In>,
    h: List<In>,
    batchSizes: Option<In>,
    hasBias: bool,
    numLayers: i64,
    bidirection: bool,
    batchFirst: bool,
    dxOut: Out,
    dhPrevOut: Out,
    dparamsOut: List<Out>,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    validate::of_type(&input, TYPES)?;
    refuse_packing(batchSizes.as_ref())?;
    let design = Design::new(Cell::Gru, numLayers, bidirection, hasBias)?;
    let [_, _, hidden] = validate::lengths_of(&hx)?;
    let stack = Stack::new(design, &input, batchFirst, hidden)?;
    validate::last_axes_filled(&input, 3)?;
    validate::last_axes_filled(&hx, 1)?;
    let mut backward = Backward {
        input,
        parameters: params,
        first_states: [Some(hx), None],
        sizes: None,
        records: vec![r, z, n, hn, h],
        d_output: Some(dy),
        d_last_states: [Some(dh), None],
        d_input: dxOut,
        d_first_states: vec![dhPrevOut],
        d_parameters: dparamsOut,
    };
    for tensor in backward.operands() {
        validate::same_dtype(tensor, &backward.input)?;
        validate::format_in(tensor, &[ACL_FORMAT_ND, ACL_FORMAT_NCL])?;
    }
    backward.check_lengths(design)?;
    backward.arrange(stack, Order::new(batchFirst))?;
    validate::has_kernel_on(card, A2)?;
    backward.check_parameters(stack).map_err(validate::in_planning)?;
    backward.plan(card, stack)
}
