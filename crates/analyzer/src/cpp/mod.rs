//! From a file's bytes to declarations: decode, preprocess, parse with tree-sitter, lower to a small tree.

pub mod ast;
pub mod checks;
pub mod directives;
mod expand;
pub mod lexer;
mod lower;
pub mod macro_names;
pub mod source;
mod spelling;

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow};

use ast::Unit;
use directives::Directives;
use source::SourceFile;

/// Parses `file`, given the directives of the headers that it includes.
pub fn parse(file: &Arc<SourceFile>, headers: &[Arc<Directives>]) -> Result<Unit> {
    let text = expand::preprocess(file, &PRELUDE_MACROS, headers)?;
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).context("cannot load the C++ grammar")?;
    let tree = parser.parse(&text, None).ok_or_else(|| anyhow!("cannot parse {}", file.path.display()))?;
    lower::lower(file, &text, tree.root_node())
}

static PRELUDE_FILE: LazyLock<Arc<SourceFile>> =
    LazyLock::new(|| Arc::new(SourceFile::builtin(include_str!("toolkit.h"))));

static PRELUDE_MACROS: LazyLock<Directives> = LazyLock::new(|| Directives::read(&PRELUDE_FILE));

/// What the toolkit's own helpers do. Their source is not part of an operator repository.
pub static TOOLKIT: LazyLock<Arc<Unit>> =
    LazyLock::new(|| Arc::new(parse(&PRELUDE_FILE, &[]).expect("the built-in header is within every limit")));
