//! A call of an operator: a signature with an argument for each parameter.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::number::Number;
use super::roles::{Formula, Role, Roles};
use super::signature::Signature;
use crate::case::Tolerance;
use crate::dtype::{Dtype, is_strided};

#[derive(Debug, Clone)]
pub struct Call {
    pub signature: Arc<Signature>,
    /// `None` for an operator without a reference.
    pub roles: Option<&'static Roles>,
    /// One for each parameter.
    pub arguments: Vec<Argument>,
    /// Whether it is launched with no values to expect, to see that nothing but its outputs is written.
    pub is_guarded: bool,
}

#[derive(Debug, Clone)]
pub enum Argument {
    Null,
    /// Also a truth value or an enumerator.
    Integer(i64),
    Floating(f64),
    Text(String),
    Scalar(Dtype, Vec<u8>),
    Tensor(Box<Tensor>),
    /// Also an array.
    List(Vec<Argument>),
}

#[derive(Debug, Clone)]
pub struct Tensor {
    pub dtype: Dtype,
    pub layout: Layout,
    pub range: Option<[Number; 2]>,
    /// The bytes of every element of the view.
    pub values: Option<Vec<u8>>,
    /// The whole storage.
    pub bytes: Option<Vec<u8>>,
    pub expect: Option<Expect>,
}

/// What `aclCreateTensor` takes, apart from the dtype and the address.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layout {
    pub shape: Vec<i64>,
    pub strides: Vec<i64>,
    pub offset: i64,
    pub format: i32,
    pub storage: Vec<i64>,
}

/// What the case says of an output after the call.
#[derive(Debug, Clone, Default)]
pub struct Expect {
    pub shape: Option<Vec<i64>>,
    /// `None` for an element that is not compared.
    pub values: Option<Vec<Option<Number>>>,
    pub bytes: Option<Vec<u8>>,
    pub tolerance: Tolerance,
}

impl Tensor {
    /// Whether its memory is handled as bytes, because the case gives them or its elements have no addresses.
    pub fn is_raw(&self) -> bool {
        let has_bytes = self.bytes.is_some() || self.expect.as_ref().is_some_and(|expect| expect.bytes.is_some());
        has_bytes || self.dtype.size().is_none() || !is_strided(self.layout.format)
    }
}

impl Argument {
    /// Those of a list, or else the argument itself.
    pub fn members(&self) -> &[Argument] {
        if let Argument::List(members) = self { members } else { std::slice::from_ref(self) }
    }

    pub fn members_mut(&mut self) -> &mut [Argument] {
        if let Argument::List(members) = self { members } else { std::slice::from_mut(self) }
    }

    pub fn tensor(&self) -> Option<&Tensor> {
        if let Argument::Tensor(tensor) = self { Some(tensor) } else { None }
    }

    pub fn tensors(&self) -> impl Iterator<Item = &Tensor> {
        self.members().iter().filter_map(Argument::tensor)
    }

    pub fn tensors_mut(&mut self) -> impl Iterator<Item = &mut Tensor> {
        self.members_mut().iter_mut().filter_map(|member| match member {
            Argument::Tensor(tensor) => Some(&mut **tensor),
            _ => None,
        })
    }
}

impl Call {
    pub fn new(signature: Arc<Signature>, arguments: Vec<Argument>) -> Call {
        Call { roles: Roles::of(&signature.name), signature, arguments, is_guarded: false }
    }

    /// In the order of the arguments.
    pub fn tensors(&self) -> impl Iterator<Item = &Tensor> {
        self.arguments.iter().flat_map(Argument::tensors)
    }

    /// Whether the case says itself what there is to say of the results. If not, they come from the reference.
    pub fn states_results(&self) -> bool {
        self.is_guarded || self.tensors().any(|tensor| tensor.expect.is_some())
    }

    pub fn formula(&self) -> Option<Formula> {
        Some(self.roles?.formula)
    }

    pub fn tensor(&self, role: Role) -> Option<&Tensor> {
        self.arguments.get(self.roles?.position(role)?)?.tensor()
    }

    pub fn integer(&self, role: Role) -> Option<i64> {
        match self.arguments.get(self.roles?.position(role)?)? {
            Argument::Integer(value) => Some(*value),
            _ => None,
        }
    }

    /// `dim` counted from the front, with rank 0 taken as 1. It is 0 for an operator that has none.
    pub fn axis(&self) -> Option<usize> {
        let rank = self.tensor(Role::Input)?.layout.shape.len().max(1) as i64;
        let dim = self.integer(Role::Dim).unwrap_or(0);
        (-rank..rank).contains(&dim).then_some(dim.rem_euclid(rank) as usize)
    }
}
