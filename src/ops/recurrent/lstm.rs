//! Layers of long short-term memory.

use super::backward::Backward;
use super::cell::Cell;
use super::forward::{Forward, hidden_size, records_if};
use super::stack::{Design, Order, Stack, TYPES, has_length, operands_of, warn_of_dropout};
use crate::base::Format::{ACL_FORMAT_NCL, ACL_FORMAT_ND};
use crate::ops::prelude::*;

/// Plans `numLayers` layers of LSTM over `input`, from the hidden and cell states in `hx` or from zeros. With `train`,
/// the lists get each step's gates and states for the gradient. With `batchSizes`, `input` is
/// `[steps * batch, features]`, padded, and each step has only so many sequences. `dropout` is not used.
pub fn aclnnLSTM(
    card: &Card,
    input: In,
    params: List<In>,
    hx: Option<List<In>>,
    batchSizes: Option<In>,
    hasBias: bool,
    numLayers: i64,
    dropout: f64,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
    output: Out,
    hy: Out,
    cy: Out,
    iOut: Option<List<Out>>,
    jOut: Option<List<Out>>,
    fOut: Option<List<Out>>,
    oOut: Option<List<Out>>,
    hOut: Option<List<Out>>,
    cOut: Option<List<Out>>,
    tanhCOut: Option<List<Out>>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    // For inference `torch-npu` passes only these two lists, and then copies them. That is no mistake of its user's.
    let has_placeholders = !train && iOut.as_ref().is_none_or(|list| list.is_empty());
    let given = hOut.iter().chain(&cOut).flat_map(|list| list.iter());
    let placeholders =
        given.filter(|out| has_placeholders && out.rank() == 0 && out.dtype() == input.dtype()).cloned().collect();
    let lists = [
        ("iOut", iOut),
        ("jOut", jOut),
        ("fOut", fOut),
        ("oOut", oOut),
        ("hOut", hOut),
        ("cOut", cOut),
        ("tanhCOut", tanhCOut),
    ];
    let records = records_if(train, lists)?;
    let hx = hx.filter(|hx| !hx.is_empty() || batchSizes.is_some());
    hx.iter().try_for_each(|hx| has_length(hx, 2))?;
    let design = Design::new(Cell::Lstm, numLayers, bidirectional, hasBias)?;
    if batchSizes.is_some() && input.is_empty() {
        return Ok(Plan::empty());
    }
    let hidden = hidden_size(design, &params)?;
    let (stack, [input_order, output_order]) = match &batchSizes {
        Some(sizes) => (Stack::padded(design, &input, sizes, hidden)?, [Order::Joined, Order::StepFirst]),
        None => (Stack::new(design, &input, batchFirst, hidden)?, [Order::new(batchFirst); 2]),
    };
    validate::undocumented(card, batchSizes.is_some() && hx.is_none(), || {
        "hx is null with batchSizes, and the vendor's code then follows the null pointer".to_owned()
    });
    warn_of_dropout(card, dropout, design, train);
    let forward = Forward {
        input: stack.arrange(&input, input_order, stack.features)?,
        parameters: params,
        first_states: [0, 1].map(|state| hx.as_ref().map(|hx| hx[state].clone())),
        sizes: batchSizes,
        output: stack.arrange(&output, output_order, stack.output_width())?,
        last_states: vec![hy, cy],
        records,
        placeholders,
    };
    if card.is(P950) && forward.sizes.is_none() {
        validate::public_format(&forward.operands())?;
    }
    forward.plan(card, stack)
}

/// Plans the gradients of `aclnnLSTM` for its input, first states and parameters, given `dy`, `dh` and `dc` for its
/// results; a null one stands for zeros. Tensors of three axes must have the format NCL. `dropout`, `train` and
/// `outputMask` are not used.
pub fn aclnnLstmBackward(
    card: &Card,
    input: In,
    hx: List<In>,
    params: List<In>,
    dy: Option<In>,
    dh: Option<In>,
    dc: Option<In>,
    i: List<In>,
    g: List<In>,
    f: List<In>,
    o: List<In>,
    h: List<In>,
    c: List<In>,
    tanhc: List<In>,
    batchSizesOptional: Option<In>,
    hasBias: bool,
    numLayers: i64,
    dropout: f64,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
    outputMask: Option<Bools>,
    dxOut: Out,
    dhPrevOut: Out,
    dcPrevOut: Out,
    dparamsOut: List<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let _unused = (dropout, train, outputMask);
    // The vendor counts the members of the lists among its checks for nulls.
    has_length(&hx, 2).map_err(validate::as_null_pointer)?;
    let design = Design::new(Cell::Lstm, numLayers, bidirectional, hasBias).map_err(validate::as_null_pointer)?;
    let mut backward = Backward {
        input,
        parameters: params,
        first_states: [0, 1].map(|state| Some(hx[state].clone())),
        sizes: batchSizesOptional,
        records: vec![i, g, f, o, h, c, tanhc],
        d_output: dy,
        d_last_states: [dh, dc],
        d_input: dxOut,
        d_first_states: vec![dhPrevOut, dcPrevOut],
        d_parameters: dparamsOut,
    };
    backward.check_lengths(design).map_err(validate::as_null_pointer)?;
    validate::of_type(&backward.input, TYPES)?;
    validate::typed_like(&backward.input, &backward.operands())?;
    let [_, _, hidden] = validate::lengths_of(&backward.records[0][0])?;
    let (stack, order, format) = match &backward.sizes {
        Some(sizes) => (Stack::padded(design, &backward.input, sizes, hidden)?, Order::Joined, ACL_FORMAT_ND),
        None => (Stack::new(design, &backward.input, batchFirst, hidden)?, Order::new(batchFirst), ACL_FORMAT_NCL),
    };
    let formats = [
        (backward.sequences(), format),
        (backward.states(), ACL_FORMAT_NCL),
        (backward.recorded(), ACL_FORMAT_NCL),
        (backward.weights(), ACL_FORMAT_ND),
        (operands_of(&backward.sizes), ACL_FORMAT_ND),
    ];
    for (tensors, format) in formats {
        tensors.into_iter().try_for_each(|tensor| validate::format_in(tensor, &[format]))?;
    }
    backward.arrange(stack, order)?;
    backward.check_parameters(stack)?;
    if backward.input.is_empty() || hidden == 0 {
        return Ok(Plan::empty());
    }
    validate::has_kernel_on(card, NEWER)?;
    validate::undocumented(card, backward.sizes.is_some() && backward.d_output.is_none(), || {
        "dy is null with batchSizesOptional, and the vendor's code then gives its zeros a wrong shape".to_owned()
    });
    backward.plan(card, stack)
}
