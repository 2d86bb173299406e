//! Results must not depend on the number of threads.
//!
//! A stored case is too small for a kernel to share out, so its tensors are repeated along their first axis. No result
//! is known for that call, but one thread and several must leave the same bytes.

use aclsim_checker::case::dense_strides;
use aclsim_checker::check::call::{Argument, Call, Tensor};
use aclsim_checker::check::data::Data;
use aclsim_checker::check::operand::GUARD;
use aclsim_checker::check::wire::{Reply, Request};

use crate::runner::{THREADS, plan, with_session};
use crate::suite::{Case, Variation};
use crate::vary::is_plain;

/// Enough for the kernels' pool to wake every thread.
const BYTES: usize = 1 << 20;

/// Uses the first case that can be enlarged.
pub fn agree(cases: &[&Case]) -> Result<(), String> {
    for case in cases.iter().filter(|case| case.allows(Variation::Threads)) {
        let Some(data) = Data::new(&case.call, 0) else { continue };
        let fails = |problem| Err(format!("{} enlarged: {problem}", case.origin));
        for chosen in choices(&case.call) {
            let Some((call, buffers)) = enlarged(&data, &chosen) else { continue };
            if !plan(case.soc.as_deref(), &call, false).is_ok_and(|answer| answer.status == 0) {
                continue;
            }
            let (request, buffers) = (Request::of(&call, false), Vec::from_iter(buffers.iter().map(Vec::as_slice)));
            let run =
                |threads| with_session(case.soc.as_deref(), threads, |session| session.exchange(&request, &buffers));
            let (alone, shared) = match (run(1), run(THREADS)) {
                // Repeated values may be illegal ones, as in a list of offsets.
                ((Reply::Failed(problem), _), _) if problem.starts_with("aclrtSynchronizeStream") => continue,
                ((Reply::Failed(problem), _), _) | (_, (Reply::Failed(problem), _)) => return fails(problem),
                ((_, alone), (_, shared)) => (alone, shared),
            };
            let differing = data.tensors().zip(alone.iter().zip(&shared)).find(|(_, (alone, shared))| alone != shared);
            return differing.map_or(Ok(()), |(operand, _)| {
                fails(format!("{} differs between 1 thread and {THREADS}", operand.name))
            });
        }
    }
    Ok(())
}

/// Sets of tensors that may share their first axis, each as a flag for every tensor.
fn choices(call: &Call) -> Vec<Vec<bool>> {
    let tensors: Vec<&Tensor> = call.tensors().collect();
    let mut choices = Vec::new();
    for model in tensors.last().into_iter().chain(tensors.first()).map(|tensor| &tensor.layout.shape) {
        let is_alike = |tensor: &Tensor| !model.is_empty() && tensor.layout.shape.first() == model.first();
        choices.push(tensors.iter().map(|tensor| is_alike(tensor)).collect());
        choices
            .push(tensors.iter().map(|tensor| is_alike(tensor) && tensor.layout.shape.len() == model.len()).collect());
    }
    choices
}

/// The call with the chosen tensors repeated, and the memory of all its tensors.
fn enlarged(data: &Data, chosen: &[bool]) -> Option<(Call, Vec<Vec<u8>>)> {
    let sizes = data.tensors().zip(chosen).filter(|(_, is_chosen)| **is_chosen);
    let bytes: usize = sizes.map(|(operand, _)| operand.bytes.len() - 2 * GUARD).sum();
    let (times, mut call, mut buffers) = (BYTES.checked_div(bytes)? + 1, data.call.clone(), Vec::new());
    let tensors = call.arguments.iter_mut().flat_map(Argument::tensors_mut);
    for ((tensor, operand), &is_chosen) in tensors.zip(data.tensors()).zip(chosen) {
        let (guard, rest) = operand.bytes.split_at(GUARD);
        if is_chosen {
            is_plain(tensor).then_some(())?;
            let layout = &mut tensor.layout;
            layout.shape[0] *= times as i64;
            (layout.strides, layout.storage) = (dense_strides(&layout.shape), layout.shape.clone());
        }
        buffers.push([guard, &rest[..rest.len() - GUARD].repeat(if is_chosen { times } else { 1 }), guard].concat());
    }
    Some((call, buffers))
}
