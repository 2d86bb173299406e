//! The same case over other views, and in place.

use std::sync::Arc;

use aclsim_checker::case::dense_strides;
use aclsim_checker::check::call::{Call, Layout, Tensor};
use aclsim_checker::check::signature::{Signature, Use};

use crate::suite::{Case, Variation};

type View = fn(&mut Layout);

const VIEWS: [(&str, View); 3] = [
    ("at an offset", |layout| (layout.offset, layout.storage) = (3, vec![layout.shape.iter().product::<i64>() + 5])),
    ("with gaps", |layout| {
        let doubled = layout.shape.iter().zip(1..).map(|(length, axis)| match axis == layout.shape.len() {
            true => 2 * length + 1,
            false => length + 1,
        });
        layout.storage = doubled.collect();
        layout.strides = dense_strides(&layout.storage);
        layout.strides.last_mut().into_iter().for_each(|stride| *stride = 2);
    }),
    ("transposed", |layout| {
        layout.storage = layout.shape.iter().rev().copied().collect();
        layout.strides = dense_strides(&layout.storage).into_iter().rev().collect();
    }),
];

/// Whether the case leaves its layout to the defaults.
pub fn is_plain(tensor: &Tensor) -> bool {
    let Layout { shape, strides, offset, storage, .. } = &tensor.layout;
    !tensor.is_raw() && *offset == 0 && storage == shape && *strides == dense_strides(shape)
}

pub fn views(case: &Case) -> Vec<Case> {
    let variant = |(name, view): (&str, View)| {
        let mut variant = case.varied(name);
        let arguments = variant.call.arguments.iter_mut().zip(&case.dense).filter(|(_, is_dense)| !**is_dense);
        for tensor in arguments.flat_map(|(argument, _)| argument.tensors_mut()) {
            // An operator that gives an output its shape also gives it its strides.
            if is_plain(tensor) && tensor.expect.as_ref().is_none_or(|expect| expect.shape.is_none()) {
                view(&mut tensor.layout);
            }
        }
        variant
    };
    VIEWS.into_iter().filter(|_| case.allows(Variation::Views)).map(variant).collect()
}

/// Drops the outputs, and expects their values in the inputs that `signature` updates. `None` if they do not fit there.
pub fn in_place(case: &Case, signature: &Arc<Signature>) -> Option<Case> {
    let parameters = &case.call.signature.parameters;
    let (outputs, kept): (Vec<_>, Vec<_>) = (0..parameters.len()).partition(|&at| parameters[at].usage == Use::Out);
    let kinds = signature.parameters.iter().map(|parameter| parameter.kind);
    (case.allows(Variation::Inplace) && kinds.eq(kept.iter().map(|&at| parameters[at].kind))).then_some(())?;

    let (mut outputs, mut arguments) = (outputs.into_iter(), Vec::new());
    for (&at, parameter) in kept.iter().zip(&signature.parameters) {
        let mut argument = case.call.arguments[at].clone();
        if case.is_legal() && parameter.usage != parameters[at].usage {
            let output = &case.call.arguments[outputs.next()?];
            (output.tensors().count() == argument.tensors().count()).then_some(())?;
            for (tensor, output) in argument.tensors_mut().zip(output.tensors()) {
                let is_broadcast = tensor.layout.strides.contains(&0) && !is_plain(tensor);
                (tensor.dtype == output.dtype && tensor.layout.shape == output.layout.shape && !is_broadcast)
                    .then_some(())?;
                tensor.expect = output.expect.clone();
            }
        }
        arguments.push(argument);
    }
    let [fixed, dense] = [&case.fixed, &case.dense].map(|flags| kept.iter().map(|&at| flags[at]).collect());
    let mut variant = case.varied("in place");
    // The message has the other form's names.
    variant.claim.says = None;
    Some(Case { call: Call::new(signature.clone(), arguments), fixed, dense, is_borrowed: true, ..variant })
}
