//! Writes each operator's two exports as plain Rust, which the crate compiles and cbindgen reads.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::signature::{Parameter, Signature};

/// Fills `out` with `aclnnop/<header>.rs`, `aclnnop.rs`, which includes those, and `signatures.json`.
pub fn write(signatures: &[Signature], out: &Path) -> std::io::Result<()> {
    let mut headers = BTreeMap::<&str, String>::new();
    for signature in signatures {
        headers.entry(&signature.header).or_default().push_str(&exports(signature));
    }
    let folder = out.join("aclnnop");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let mut index = String::new();
    for (header, text) in headers {
        fs::write(folder.join(header).with_extension("rs"), text)?;
        // A module each, so that they compile in parallel. The path is relative, so that the folder may move.
        let path = format!("aclnnop/{header}.rs");
        index += &format!("mod {header} {{ use super::*; include!({path:?}); }}\npub use {header}::*;\n");
    }
    fs::write(out.join("aclnnop.rs"), index)?;
    let lines: Vec<_> = signatures.iter().map(json).collect();
    fs::write(out.join("signatures.json"), format!("{{\n{}\n}}\n", lines.join(",\n")))
}

fn exports(Signature { name, modules, docs, null_status, parameters, .. }: &Signature) -> String {
    let each = |write: fn(&Parameter) -> Option<String>| parameters.iter().filter_map(write).collect::<String>();
    let declarations = each(|it| Some(format!("{}: {}, ", it.identifier, it.c_type.in_rust())));
    let names = each(|it| is_required(it).then(|| format!("{}:{}\n", it.name(), it.c_type.wanted())));
    let addresses = each(|it| is_required(it).then(|| format!("{}.addr(), ", it.identifier)));
    let strings = each(|it @ Parameter { identifier, c_type }| {
        (c_type.kind == "string").then(|| {
            format!(
                "    // SAFETY: by the C contract it is null or a string.\n    \
                 let {identifier} = &unsafe {{ boundary::Text::new({:?}, {identifier}) }};\n",
                it.name()
            )
        })
    });
    let arguments = each(|it @ Parameter { identifier, c_type }| {
        let is_handle = c_type.points_to_const.is_some() && c_type.kind != "string";
        Some(format!(", call.read({:?}, {identifier}{})?", it.name(), if is_handle { ".addr()" } else { "" }))
    });
    let docs: String = docs.iter().map(|line| format!("///{line}\n")).collect();
    let path = modules.join("::");
    format!(
        r#"{docs}#[unsafe(no_mangle)]
pub unsafe extern "C" fn {name}GetWorkspaceSize(
    {declarations}workspaceSize: *mut u64, executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {{
    let required = &boundary::Required {{ status_for_null: {null_status}, names: {names:?}, addresses: &[{addresses}] }};
{strings}    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe {{ PlanReply::new(workspaceSize, executor) }};
    boundary::plan("{name}GetWorkspaceSize", reply, required, &|card, call| ops::{path}::{name}(card{arguments}))
}}

/// Queues the work that `{name}GetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn {name}(
    workspace: *mut c_void, workspaceSize: u64, executor: *mut aclOpExecutor, stream: aclrtStream,
) -> aclnnStatus {{
    boundary::launch("{name}", workspace, workspaceSize, executor, stream)
}}

"#
    )
}

fn is_required(Parameter { c_type, .. }: &Parameter) -> bool {
    c_type.points_to_const.is_some() && !c_type.is_optional
}

/// Every string in it is an identifier or a C type, so none needs escaping.
fn json(Signature { name, modules, header, parameters, .. }: &Signature) -> String {
    let describe = |parameter: &Parameter| {
        let (name, c_type) = (parameter.name(), &parameter.c_type);
        let (in_c, kind, usage, is_optional) = (c_type.in_c(), c_type.kind, c_type.usage, c_type.is_optional);
        format!(r#"{{"name":"{name}","type":"{in_c}","kind":"{kind}","use":"{usage}","optional":{is_optional}}}"#)
    };
    let (family, parameters) = (&modules[0], parameters.iter().map(describe).collect::<Vec<_>>().join(","));
    format!(r#""{name}":{{"header":"aclnnop/{header}.h","family":"{family}","parameters":[{parameters}]}}"#)
}
