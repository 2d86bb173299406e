//! A torch function that calls an aclnn function.

use serde_json::Value;

use super::schema::Schema;

/// What a torch function passes for one aclnn parameter.
#[derive(Clone, PartialEq)]
pub enum Argument {
    Parameter(String),
    Fixed(Value),
    Derived,
    Null,
    /// A tensor that the function makes in order to return it.
    Result,
    /// Only the schema is known, and it has no such parameter.
    Unlisted,
}

pub struct Caller {
    pub schema: Schema,
    pub arguments: Vec<Argument>,
    pub source: String,
}
