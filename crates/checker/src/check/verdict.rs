//! Makes one call and judges what came of it.

use super::call::Call;
use super::compare::compare;
use super::data::Data;
use super::expected::{Expected, Standard};
use super::program::{Difference, Flaw};
use super::session::Session;
use super::wire::{Answer, Reply, Request};
use super::{reference, stated};
use crate::case::{ForAclsim, Status};

/// What a case says of a call, apart from its outputs.
#[derive(Debug, Clone)]
pub struct Claim {
    pub status: Status,
    /// The kinds of all findings, if the library is aclsim.
    pub warns: Option<Vec<String>>,
    /// A part of the message of a refusal, if the library is aclsim.
    pub says: Option<String>,
    /// A kind of finding that may be there or not, whatever `warns` says.
    pub ignores: Option<&'static str>,
    /// For results that come from the reference.
    pub standard: Standard,
}

impl Claim {
    /// As `aclsim check` takes a case: any result that a card may give will do.
    pub fn new(status: Status, ForAclsim { warns, says }: ForAclsim) -> Claim {
        Claim { status, warns, says, ignores: None, standard: Standard::Card }
    }
}

pub enum Verdict {
    ValuesAgree,
    StatusAgrees,
    Differs { problem: String, program: String },
    Skipped(String),
}

/// The program of a difference lacks its headline.
pub fn judge(session: &mut Session, call: &Call, claim: &Claim, seed: u64) -> Verdict {
    let data = claim.status.allows(0).then(|| Data::new(call, seed)).flatten();
    let expected = data.as_ref().and_then(|data| match call.states_results() {
        true => stated::expect(data),
        false => reference::expect(data, session.product(), claim.standard).map(|expected| vec![expected]),
    });
    let data = data.as_ref().filter(|_| expected.is_some());
    let buffers: Vec<&[u8]> = data.iter().flat_map(|data| data.tensors()).map(|tensor| &tensor.bytes[..]).collect();

    let wants_findings = claim.warns.is_some() || claim.says.is_some();
    let (reply, memory) = session.exchange(&Request::of(call, wants_findings), &buffers);
    let (problem, flaw) = match reply {
        Reply::Missing => return Verdict::Skipped(format!("the library has no {}", call.signature.name)),
        Reply::Failed(problem) => (problem, None),
        Reply::Planned(answer) if !claim.status.allows(answer.status) => {
            let wanted = if claim.status == Status::Refused { "a refusal".into() } else { claim.status.to_string() };
            (format!("phase one returned {}{}, expected {wanted}", answer.status, answer.message), None)
        }
        Reply::Planned(answer) => {
            let results = data.zip(expected.as_deref()).filter(|_| answer.status == 0);
            let wrong_result = results.and_then(|(data, expected)| {
                wrong_shape(data, &answer).or_else(|| {
                    compare(data, expected, &memory).map(|found| (found.description.clone(), Flaw::Value(found)))
                })
            });
            let Some((problem, flaw)) = wrong_result.or_else(|| wrong_report(claim, &answer)) else {
                return match results {
                    Some((_, expected)) if expected.iter().any(Expected::has_values) => Verdict::ValuesAgree,
                    Some(_) if call.is_guarded => Verdict::StatusAgrees,
                    _ if claim.status != Status::Unknown => Verdict::StatusAgrees,
                    _ => Verdict::Skipped("no status is expected and there are no values".to_owned()),
                };
            };
            (problem, Some(flaw))
        }
    };
    let (soc, timeout_seconds) = (session.product().and(session.soc.as_deref()), session.timeout.as_secs());
    let program = Difference { call, soc, status: claim.status, data, flaw, timeout_seconds }.program();
    Verdict::Differs { problem, program }
}

fn wrong_shape(data: &Data, answer: &Answer) -> Option<(String, Flaw)> {
    let tensors = data.call.tensors().zip(data.tensors()).enumerate();
    let stated =
        tensors.filter_map(|(at, (tensor, operand))| Some((at, operand, tensor.expect.as_ref()?.shape.as_ref()?)));
    let ((at, operand, wanted), actual) = stated.zip(&answer.shapes).find(|((.., wanted), actual)| wanted != actual)?;
    Some((format!("{} has shape {actual:?}, expected {wanted:?}", operand.name), Flaw::Shape(at, wanted.clone())))
}

fn wrong_report(claim: &Claim, answer: &Answer) -> Option<(String, Flaw)> {
    let findings = answer.findings.as_ref()?;
    if let Some(words) = claim.says.as_ref().filter(|words| !answer.message.contains(*words)) {
        return Some((format!("the message{} lacks {words:?}", answer.message), Flaw::Message(words.clone())));
    }
    let (warns, matters) = (claim.warns.as_ref()?, |kind: &str| claim.ignores != Some(kind));
    if let Some((kind, message)) = findings.iter().find(|(kind, _)| matters(kind) && !warns.contains(kind)) {
        return Some((
            format!("`{kind}` was reported ({message}), and warns lacks it"),
            Flaw::Finding(kind.clone(), false),
        ));
    }
    let absent = warns.iter().find(|wanted| matters(wanted) && findings.iter().all(|(kind, _)| kind != *wanted))?;
    Some((format!("`{absent}` was not reported"), Flaw::Finding(absent.clone(), true)))
}
