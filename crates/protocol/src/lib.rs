//! What the library and the `aclsim` command agree on: data types, products, settings and the report.
#![forbid(unsafe_code)]

pub mod data_type;
pub mod document;
pub mod fault;
pub mod format;
pub mod generation;
pub mod input;
pub mod junit;
pub mod kind;
pub mod output;
pub mod process;
pub mod product;
pub mod report;
pub mod run;
pub mod settings;
pub mod suppressions;
pub mod text;
pub mod timeline;
