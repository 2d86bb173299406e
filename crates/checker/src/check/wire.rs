//! What the command and the process that holds the library say to each other: a line of JSON, then raw buffers.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::call::{Argument, Call, Layout};
use super::signature::Kind;

/// The first message: the SoC that the library reports, if it reports one, or why it cannot be used.
pub type Greeting = Result<Option<String>, String>;

/// With buffers, one for each tensor, an accepted call is launched. Without, only phase one runs.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub operator: String,
    pub items: Vec<Item>,
    /// Reading findings also clears them, which would empty a report that the user has asked for.
    pub wants_findings: bool,
    /// A message costs far more than phase one. Those that are not read pile up in front of the next that is.
    pub wants_message: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Item {
    /// Also the null pointer.
    Integer(i64),
    /// As it lies in a register.
    Floating(u64),
    /// With its NUL.
    Text(Vec<u8>),
    Scalar(i32, Vec<u8>),
    Tensor {
        dtype: i32,
        layout: Layout,
        reads_shape: bool,
    },
    /// The name of its descriptor, the bytes that a member takes, and the members.
    List(String, usize, Vec<Item>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The library does not have the operator.
    Missing,
    /// The buffers of a call that was launched follow.
    Planned(Answer),
    /// Some other call failed.
    Failed(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    /// What phase one returned.
    pub status: i32,
    /// Empty, or in brackets after a space.
    pub message: String,
    /// After a launch, that of each tensor with `reads_shape`.
    pub shapes: Vec<Vec<i64>>,
    /// The kind and the message of each, if they were wanted and the library is aclsim.
    pub findings: Option<Vec<(String, String)>>,
}

impl Request {
    pub fn of(call: &Call, wants_findings: bool) -> Request {
        let arguments = call.signature.parameters.iter().zip(&call.arguments);
        let items = arguments.map(|(parameter, argument)| item(parameter.kind, argument)).collect();
        Request { operator: call.signature.name.clone(), items, wants_findings, wants_message: true }
    }
}

fn item(kind: Kind, argument: &Argument) -> Item {
    match argument {
        Argument::Null => Item::Integer(0),
        Argument::Integer(value) => Item::Integer(*value),
        Argument::Floating(value) if kind == Kind::Float => Item::Floating((*value as f32).to_bits().into()),
        Argument::Floating(value) => Item::Floating(value.to_bits()),
        Argument::Text(text) => Item::Text([text.as_bytes(), &[0]].concat()),
        Argument::Scalar(dtype, bytes) => Item::Scalar(dtype.code, bytes.clone()),
        Argument::Tensor(tensor) => Item::Tensor {
            dtype: tensor.dtype.code,
            layout: tensor.layout.clone(),
            reads_shape: tensor.expect.as_ref().is_some_and(|expect| expect.shape.is_some()),
        },
        Argument::List(members) => {
            let (descriptor, kind) = kind.descriptor().zip(kind.member()).expect("only a list's kind is bound to one");
            let width = match kind {
                Kind::Bool => 1,
                Kind::Float => 4,
                _ => 8,
            };
            Item::List(descriptor.to_owned(), width, members.iter().map(|member| item(kind, member)).collect())
        }
    }
}

pub fn send(mut to: impl Write, message: &impl Serialize, buffers: &[impl AsRef<[u8]>]) -> io::Result<()> {
    let lengths: Vec<usize> = buffers.iter().map(|buffer| buffer.as_ref().len()).collect();
    to.write_all((serde_json::to_string(&(message, lengths))? + "\n").as_bytes())?;
    buffers.iter().try_for_each(|buffer| to.write_all(buffer.as_ref()))
}

pub fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<(T, Vec<Vec<u8>>)> {
    let mut line = String::new();
    from.read_line(&mut line)?;
    let (message, lengths): (T, Vec<usize>) = serde_json::from_str(&line)?;
    let mut buffers: Vec<Vec<u8>> = lengths.into_iter().map(|length| vec![0; length]).collect();
    buffers.iter_mut().try_for_each(|buffer| from.read_exact(buffer))?;
    Ok((message, buffers))
}
