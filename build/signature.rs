//! Reads the operators' signatures from their source: every `pub fn aclnn*` under `src/ops/`.

use std::fs;
use std::path::Path;

use heck::ToSnakeCase;
use syn::{Attribute, Expr, FnArg, GenericArgument, Item, ItemFn, Lit, LitStr, Meta, Pat, PathArguments, Visibility};

use super::c_type::CType;
use super::null_status;

pub struct Signature {
    /// The name of phase two.
    pub name: String,
    /// The modules from `ops` down to the function. The first is its family.
    pub modules: Vec<String>,
    /// The header's file name, without `.h`.
    pub header: String,
    pub docs: Vec<String>,
    /// What phase one returns if a required pointer is null.
    pub null_status: u32,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub identifier: String,
    pub c_type: CType,
}

impl Parameter {
    /// A name that Rust reserves, such as `self`, has a trailing underscore in the source.
    pub fn name(&self) -> &str {
        self.identifier.trim_end_matches('_')
    }
}

/// Sorted by name.
pub fn read_all(folder: &Path) -> Result<Vec<Signature>, String> {
    let mut signatures = Vec::new();
    read_folder(folder, &[], &mut signatures)?;
    signatures.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(signatures)
}

fn read_folder(folder: &Path, modules: &[String], signatures: &mut Vec<Signature>) -> Result<(), String> {
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry.map_err(|error| error.to_string())?.path();
        let mut modules = modules.to_vec();
        modules.extend(path.file_stem().map(|stem| stem.display().to_string()).filter(|stem| stem != "mod"));
        if path.is_dir() {
            read_folder(&path, &modules, signatures)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            read_file(&path, &modules, signatures).map_err(|problem| format!("{}: {problem}", path.display()))?;
        }
    }
    Ok(())
}

fn read_file(path: &Path, modules: &[String], signatures: &mut Vec<Signature>) -> Result<(), String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    // The compiler reports a syntax error next, and better.
    for item in syn::parse_file(&text).into_iter().flat_map(|file| file.items) {
        if let Item::Fn(function @ ItemFn { vis: Visibility::Public(_), .. }) = item
            && function.sig.ident.to_string().starts_with("aclnn")
        {
            let signature = read_function(&function, modules);
            signatures.push(signature.map_err(|problem| format!("{}: {problem}", function.sig.ident))?);
        }
    }
    Ok(())
}

fn read_function(function: &ItemFn, modules: &[String]) -> Result<Signature, String> {
    let name = function.sig.ident.to_string();
    let header = match function.attrs.iter().find_map(alias) {
        Some(file) => file.strip_suffix(".h").ok_or("its alias must be its header's file name")?.to_owned(),
        None => name.replacen("Inplace", "", 1).to_snake_case(),
    };
    // The first parameter is the card.
    let parameters = function.sig.inputs.iter().skip(1).map(read_parameter).collect::<Result<_, _>>()?;
    let docs: Vec<String> = function.attrs.iter().filter_map(doc_line).collect();
    let null_status = null_status::stated_in(&docs)?;
    Ok(Signature { name, modules: modules.to_vec(), header, docs, null_status, parameters })
}

fn read_parameter(argument: &FnArg) -> Result<Parameter, String> {
    let FnArg::Typed(argument) = argument else {
        return Err("an operator is not a method".to_owned());
    };
    let Pat::Ident(pattern) = &*argument.pat else {
        return Err("each parameter must be a plain name".to_owned());
    };
    let (identifier, names) = (pattern.ident.to_string(), nested_names(&argument.ty));
    let c_type = CType::of(&names).ok_or_else(|| format!("the type of {identifier} has no form in C"))?;
    Ok(Parameter { identifier, c_type })
}

/// `Option<List<In>>` gives `Option`, `List` and `In`.
fn nested_names(rust_type: &syn::Type) -> Vec<String> {
    let syn::Type::Path(path) = rust_type else {
        return Vec::new();
    };
    let segment = path.path.segments.last().expect("a path is not empty");
    let mut names = vec![segment.ident.to_string()];
    if let PathArguments::AngleBracketed(arguments) = &segment.arguments
        && let Some(GenericArgument::Type(inner)) = arguments.args.first()
    {
        names.extend(nested_names(inner));
    }
    names
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    }
}

/// The value of `#[doc(alias = "...")]`.
fn alias(attribute: &Attribute) -> Option<String> {
    let mut alias = None;
    let read = |meta: syn::meta::ParseNestedMeta| {
        alias = Some(meta.value()?.parse::<LitStr>()?.value()).filter(|_| meta.path.is_ident("alias"));
        Ok(())
    };
    attribute.path().is_ident("doc").then(|| attribute.parse_nested_meta(read).ok())??;
    alias
}
