//! An input, an output or an attribute, as it is registered.

use serde_json::Value;

use crate::cpp::ast::Symbol;
use crate::cpp::source::Site;
use crate::distinct::distinct;
use crate::model::ParamType;
use crate::platform::{dtype_name, format_name};
use crate::symbolic::Sort;

#[derive(Clone)]
pub struct Slot {
    pub name: Symbol,
    pub param_type: ParamType,
    /// Why `param_type` is only a fallback, if it is.
    pub param_type_doubt: Option<&'static str>,
    /// Enumerators such as `DT_FLOAT`; empty if they could not be worked out.
    pub dtypes: Vec<Symbol>,
    /// Whether `dtypes` has one entry for each allowed combination, and is not merely a set.
    pub has_columns: bool,
    /// Enumerators such as `FORMAT_ND`, as `dtypes`.
    pub formats: Vec<Symbol>,
    pub has_format_columns: bool,
    pub value_depend: Option<ParamType>,
    pub follows: Option<Symbol>,
    pub site: Site,
}

impl Slot {
    /// The model's names of its dtypes, without repeats.
    pub fn dtype_names(&self) -> Vec<String> {
        distinct(self.dtypes.iter().filter_map(|dtype| dtype_name(dtype)))
    }

    pub fn format_names(&self) -> Vec<String> {
        distinct(self.formats.iter().map(|format| format_name(format)))
    }

    /// Whether its dtype equals the other's in every allowed combination.
    pub fn always_has_dtype_of(&self, other: &Slot) -> bool {
        let same_single = self.dtype_names().len() == 1 && self.dtype_names() == other.dtype_names();
        let same_columns =
            self.has_columns && other.has_columns && !self.dtypes.is_empty() && self.dtypes == other.dtypes;
        same_single || same_columns || self.follows.as_ref() == Some(&other.name)
    }
}

pub struct Attribute {
    pub name: Symbol,
    /// `None` if no type is declared.
    pub kind: Option<String>,
    /// `None` if a default is declared but cannot be worked out.
    pub default: Option<Value>,
    pub site: Site,
}

impl Attribute {
    pub fn sort(&self) -> Sort {
        match self.kind.as_deref() {
            Some("float") => Sort::Float,
            Some("bool") => Sort::Bool,
            Some("string") => Sort::Text,
            Some(kind) if kind.starts_with("list") => Sort::List,
            _ => Sort::Int,
        }
    }
}
