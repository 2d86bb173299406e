//! What the code is run for.

use std::path::Path;

use crate::cpp::ast::Symbol;
use crate::model::ParamType;
use crate::repository::Repository;
use crate::symbolic::Sort;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Registration,
    Shapes,
    Dtypes,
    Tiling,
    Aclnn,
}

pub struct Slot {
    pub name: Symbol,
    pub param_type: ParamType,
    /// Enumerators such as `DT_FLOAT`; empty if they are not known.
    pub dtypes: Vec<Symbol>,
}

/// The operator that the code runs for.
pub struct World<'a> {
    pub repository: &'a Repository,
    pub folder: &'a Path,
    /// The name of its folder, or its type in snake case if it shares the folder.
    pub op_name: &'a str,
    pub op_type: Symbol,
    pub soc: String,
    pub inputs: Vec<Slot>,
    pub outputs: Vec<Slot>,
    pub attributes: Vec<(Symbol, Sort)>,
}
