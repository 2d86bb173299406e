//! What the command and the process that holds the library say to each other: a line of JSON, then raw buffers.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::call::{Argument, Call, Layout};

/// The first message: the SoC that the library reports, if it reports one, or why it cannot be used.
pub type Greeting = Result<Option<String>, String>;

/// With buffers, one for each tensor, an accepted call is launched. Without, only phase one runs.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub operator: String,
    pub words: Vec<Word>,
}

#[derive(Serialize, Deserialize)]
pub enum Word {
    /// Also the null pointer.
    Integer(i64),
    Scalar(i32, Vec<u8>),
    Tensor(i32, Layout),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The library does not have the operator.
    Missing,
    /// What phase one returned, and its message. The buffers of a call that was launched follow.
    Planned(i32, String),
    /// Some other call failed.
    Failed(String),
}

impl Request {
    pub fn of(call: &Call) -> Request {
        let word = |argument: &Argument| match argument {
            Argument::Null => Word::Integer(0),
            Argument::Integer(value) => Word::Integer(*value),
            Argument::Scalar(dtype, bytes) => Word::Scalar(dtype.code, bytes.clone()),
            Argument::Tensor(tensor) => Word::Tensor(tensor.dtype.code, tensor.layout.clone()),
        };
        Request { operator: call.operator.name.to_owned(), words: call.arguments.iter().map(word).collect() }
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
