//! Runs cbindgen for one header.

use std::fs;

use cbindgen::ir::{IntKind, Item, ItemContainer, Literal, PrimitiveType, Type};
use cbindgen::{Builder, Config};

use super::layout::Header;
use crate::support::root;

pub struct Generated {
    pub text: String,
    pub functions: Vec<String>,
}

pub fn generate(header: &Header) -> Generated {
    let mut config = Config::from_file(root().join("cbindgen.toml")).unwrap();
    config.header = Some("// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.".to_owned());
    config.include_guard = Some(format!("ACLSIM_{}", header.path.to_uppercase().replace(['/', '.'], "_")));
    config.after_includes = Some(header.prelude.to_string());

    // Exports take enums as plain integers, so no prototype would lead cbindgen to them.
    for source in &header.sources {
        for name in c_types_in(&fs::read_to_string(root().join(source)).unwrap()) {
            if !name.starts_with("acl") && !name.starts_with("Hccl") {
                config.export.rename.entry(name.clone()).or_insert_with(|| format!("aclrt{name}"));
            }
            config.export.include.push(name);
        }
    }
    // Given `mod.rs`, cbindgen would read each of its modules a second time.
    let sources = header.sources.iter().filter(|source| !source.ends_with("mod.rs"));
    let builder = sources.fold(Builder::new(), |builder, source| builder.with_src(root().join(source)));
    let mut bindings =
        builder.with_config(config).generate().unwrap_or_else(|error| panic!("{}: {error}", header.path));
    bindings.constants.retain(|constant| constant.export_name().starts_with("ACL") || header.path.starts_with("hccl/"));
    bindings.items.retain(|item| !matches!(item, ItemContainer::OpaqueItem(_)));
    // The vendor's flags are unsigned, and its array lengths plain `int`.
    for constant in &mut bindings.constants {
        if let (Type::Primitive(PrimitiveType::Integer { signed: false, kind, .. }), Literal::Expr(value)) =
            (&constant.ty, &mut constant.value)
            && *kind != IntKind::Size
            && value.bytes().all(|byte| byte.is_ascii_digit())
        {
            value.push('U');
        }
    }

    let typed: Vec<&str> =
        bindings.constants.iter().filter(|_| header.has_typed_constants).map(Item::export_name).collect();
    let mut text = Vec::new();
    bindings.write(&mut text);
    Generated {
        text: tidy(&String::from_utf8(text).unwrap(), &typed),
        functions: bindings.dynamic_symbols_names().map(str::to_owned).collect(),
    }
}

/// The names of the public `#[repr(C)]` types.
fn c_types_in(source: &str) -> Vec<String> {
    let items = source.split("\n#[repr(C)]\n").skip(1);
    let first_lines = items.filter_map(|item| item.lines().find(|line| !line.starts_with(['#', '/'])));
    let names = first_lines.filter_map(|line| line.strip_prefix("pub ")?.split([' ', '(']).nth(1));
    names.map(str::to_owned).collect()
}

/// Does what cbindgen has no setting for: `self` and `unsafe` as names, typed constants in C, and lists without blank lines.
fn tidy(text: &str, typed_constants: &[&str]) -> String {
    let is_constant = |line: &str| {
        ["#define ACL", "#define HCCL", "static const"].iter().any(|start| line.starts_with(start))
            || line.contains("_MAX_LENGTH ") && line.starts_with("#define")
    };
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        let line = match line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
            Some((name, value)) if typed_constants.contains(&name) => {
                format!("static const {} {name} = {value};", if value.ends_with('U') { "uint32_t" } else { "int" })
            }
            _ => line.replace("self_,", "self,").replace("self_)", "self)").replace("unsafe_,", "unsafe,"),
        };
        match lines.as_slice() {
            [.., last] if last.is_empty() && line.is_empty() => continue,
            [.., before, last] if last.is_empty() && is_constant(before) && is_constant(&line) => drop(lines.pop()),
            _ => {}
        }
        lines.push(line);
    }
    lines.join("\n") + "\n"
}
