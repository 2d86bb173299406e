//! `include/` is generated from the Rust source and committed. After changing an export, rewrite it with
//!
//!     UPDATE_HEADERS=1 cargo test --test suites headers

mod generate;
mod layout;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use walkdir::WalkDir;

use crate::support::{Language, exported_symbols, output_of, root, scratch};
use generate::{Generated, generate};

/// By path under `include/`. Every test starts from this, so none sees the folder while it is being rewritten.
static HEADERS: LazyLock<BTreeMap<String, Generated>> = LazyLock::new(|| {
    let mut headers: BTreeMap<_, _> = layout::headers().iter().map(|it| (it.path.clone(), generate(it))).collect();
    let text = include_str!(concat!(env!("OUT_DIR"), "/signatures.json")).to_owned();
    headers.insert("signatures.json".to_owned(), Generated { text, functions: Vec::new() });
    if env::var_os("UPDATE_HEADERS").is_some() {
        rewrite(&headers);
    }
    headers
});

fn committed() -> BTreeMap<String, String> {
    let include = root().join("include");
    let files = WalkDir::new(&include).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file());
    let name = |path: &Path| path.strip_prefix(&include).unwrap().display().to_string();
    files.map(|file| (name(file.path()), fs::read_to_string(file.path()).unwrap())).collect()
}

fn rewrite(headers: &BTreeMap<String, Generated>) {
    let (include, committed) = (root().join("include"), committed());
    for stale in committed.keys().filter(|path| !headers.contains_key(*path)) {
        fs::remove_file(include.join(stale)).unwrap();
    }
    // Touching a header that is right would make Cargo rebuild the command.
    for (path, header) in headers.iter().filter(|(path, header)| committed.get(*path) != Some(&header.text)) {
        fs::create_dir_all(include.join(path).parent().unwrap()).unwrap();
        fs::write(include.join(path), &header.text).unwrap();
    }
}

#[test]
fn headers_match_the_source() {
    let (generated, committed) = (&*HEADERS, committed());
    let differs = |path: &&String| generated.get(*path).map(|header| &header.text) != committed.get(*path);
    let drifted: BTreeSet<_> = generated.keys().chain(committed.keys()).filter(differs).collect();
    assert!(drifted.is_empty(), "{drifted:?} are out of date; run UPDATE_HEADERS=1 cargo test --test suites headers");
}

#[test]
fn headers_declare_exactly_what_the_library_exports() {
    let declared: BTreeSet<String> = HEADERS.values().flat_map(|header| header.functions.clone()).collect();
    let exported = exported_symbols();
    let undeclared: Vec<_> = exported.difference(&declared).collect();
    let missing: Vec<_> = declared.difference(&exported).collect();
    assert!(undeclared.is_empty() && missing.is_empty(), "in no header: {undeclared:?}; not exported: {missing:?}");
}

#[test]
fn each_header_compiles_alone_as_c99_and_cpp11() {
    let folder = scratch();
    let headers = HEADERS.keys().filter(|path| path.ends_with(".h"));
    let includes: Vec<String> = headers.map(|path| format!("#include <{path}>\n")).collect();
    // The last unit has them all, twice.
    // Those of operators have one form, so unless `CI` is set a sample stands for them. Those in `level2` only include another.
    let step = if std::env::var_os("CI").is_some() { 1 } else { 16 };
    let (operators, others): (Vec<_>, Vec<_>) =
        includes.iter().filter(|include| !include.contains("/level2/")).partition(|it| it.contains("aclnnop/aclnn_"));
    let alone = operators.into_iter().step_by(step).chain(others).cloned();
    let units = alone.chain([includes.concat().repeat(2)]).enumerate().map(|(number, includes)| {
        let path = folder.path().join(number.to_string());
        fs::write(&path, includes + "typedef int a_unit_may_not_be_empty;\n").unwrap();
        path
    });
    let units: Vec<_> = units.collect();
    for (language, flags) in [(Language::C, ["-xc", "-std=c99"]), (Language::Cpp, ["-xc++", "-std=c++11"])] {
        output_of(language.compiler().args(flags).args(["-pedantic", "-fsyntax-only"]).args(&units));
    }
}

#[test]
fn another_copy_of_the_runtimes_headers_may_come_first() {
    let folder = scratch();
    for (path, header) in HEADERS.iter().filter(|(path, _)| path.starts_with("acl/")) {
        let copy = folder.path().join(path);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, header.text.replace("ACLSIM_ACL_", "OTHER_GUARD_")).unwrap();
    }
    let unit = folder.path().join("unit.cpp");
    let headers = ["acl/acl.h", "aclnnop/aclnn_add.h", "hccl/hccl.h", "aclsim/aclsim.h"];
    fs::write(&unit, headers.map(|path| format!("#include <{path}>\n")).concat()).unwrap();
    let compiler = Language::Cpp.compiler().get_program().to_owned();
    output_of(
        Command::new(compiler)
            .arg("-fsyntax-only")
            .arg(unit)
            .arg("-I")
            .arg(folder.path())
            .arg("-I")
            .arg(root().join("include")),
    );
}
