//! The manual's table of operators, made by asking phase one what it accepts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::{env, fs};

use aclsim_checker::check::call::Argument;
use aclsim_checker::check::signature::{Signature, Signatures};
use aclsim_checker::dtype::{Class, DTYPES, Dtype};

use crate::retype;
use crate::runner::plan;
use crate::suite::{Case, root};

const PAGE: &str = "docs/operator-table.md";
const UPDATE: &str = "UPDATE_TABLE";
/// One product of each generation, with its column's title.
const COLUMNS: [(&str, &str); 5] = [
    ("Ascend910B", "A2, A3"),
    ("Ascend950", "950"),
    ("Ascend310B", "310B"),
    ("Ascend310P", "310P"),
    ("Ascend910", "910"),
];
const GROUPS: [(&str, &[&str]); 4] = [
    ("basic", &["FLOAT", "FLOAT16", "BF16", "DOUBLE", "INT8", "INT16", "INT32", "INT64", "UINT8", "BOOL"]),
    ("complex", &["COMPLEX64", "COMPLEX128"]),
    ("unsigned", &["UINT16", "UINT32", "UINT64"]),
    ("float8", &["FLOAT8_E5M2", "FLOAT8_E4M3FN", "FLOAT8_E8M0"]),
];
const INTRODUCTION: &str = "# Table of operators

Each operator that aclsim exports, with its header in `aclnnop/` and the types that each product takes for its main
input, which is the first that is not an index, a mask or a scale. Types in brackets run with an `undocumented` warning.
[operators.md](operators.md) has the statuses and the differences from the card.

`UPDATE_TABLE=1 cargo test -p aclsim --test cases` writes this page, by giving phase one the operator's
[legal cases](testing-operators.md) in every type on every product. A type that needs other arguments than those cases
have is missing here. A minus sign takes a type out of one of these groups:
";

pub struct Table {
    page: String,
    /// By operator.
    rows: Mutex<BTreeMap<String, String>>,
    updates: bool,
}

impl Table {
    pub fn read() -> Table {
        let page = fs::read_to_string(root().join(PAGE)).unwrap_or_default();
        let row = |line: &str| Some((line.strip_prefix("| `")?.split_once('`')?.0.to_owned(), line.to_owned()));
        Table { rows: Mutex::new(page.lines().filter_map(row).collect()), page, updates: env::var_os(UPDATE).is_some() }
    }

    pub fn check_row(&self, signature: &Signature, cases: &[Case]) -> Result<(), String> {
        let row = row(signature, cases)?;
        match self.rows.lock().unwrap().insert(signature.name.clone(), row.clone()) {
            old if self.updates || old.as_ref() == Some(&row) => Ok(()),
            old => {
                Err(format!("{PAGE} is out of date; run this with {UPDATE}=1\n- {}\n+ {row}", old.unwrap_or_default()))
            }
        }
    }

    pub fn check_page(&self, signatures: &Signatures) -> Result<(), String> {
        let is_current = self.updates || Table::read().render(signatures) == self.page;
        is_current.then_some(()).ok_or(format!("{PAGE} is out of date; run this with {UPDATE}=1"))
    }

    /// Operators that were not tested keep their rows.
    pub fn save_if_asked(&self, signatures: &Signatures) {
        if self.updates {
            fs::write(root().join(PAGE), self.render(signatures)).unwrap();
        }
    }

    fn render(&self, signatures: &Signatures) -> String {
        let mut page = format!("{INTRODUCTION}\n");
        page.extend(GROUPS.map(|(name, members)| format!("- **{name}:** {}\n", members.join(", "))));
        let mut families = BTreeMap::<&str, String>::new();
        for (operator, row) in self.rows.lock().unwrap().iter() {
            if let Some(signature) = signatures.get(operator) {
                *families.entry(&signature.family).or_default() += &format!("{row}\n");
            }
        }
        let (titles, rule) = (COLUMNS.map(|(_, title)| title).join(" | "), "---|".repeat(COLUMNS.len() + 2));
        for (family, rows) in families {
            page += &format!("\n## {family}\n\n| Operator | Header | {titles} |\n|{rule}\n{rows}");
        }
        page
    }
}

fn row(signature: &Signature, cases: &[Case]) -> Result<String, String> {
    let seeds = seeds(cases);
    let mut cells = Vec::new();
    for (product, _) in COLUMNS {
        let (mut clean, mut warned) = (Vec::new(), Vec::new());
        for &dtype in DTYPES.iter().filter(|dtype| dtype.class != Class::Other) {
            match is_clean(&seeds, product, dtype)? {
                Some(true) => clean.push(dtype.name),
                Some(false) => warned.push(dtype.name),
                None => {}
            }
        }
        let cell = match (clean.is_empty(), warned.is_empty()) {
            (true, true) => "no".to_owned(),
            (false, true) => list(clean),
            (true, false) => format!("({})", list(warned)),
            (false, false) => format!("{}, ({})", list(clean), list(warned)),
        };
        cells.push(if cell != "no" && cells.first() == Some(&cell) { "as A2".to_owned() } else { cell });
    }
    let header = signature.header.trim_start_matches("aclnnop/");
    Ok(format!("| `{}` | `{header}` | {} |", signature.name, cells.join(" | ")))
}

/// One legal case for each mix of types, without its values. Empty tensors may return before their types are checked.
fn seeds(cases: &[Case]) -> Vec<Case> {
    let mut seen = BTreeSet::new();
    let is_new = |case: &&Case| {
        let main = retype::main_type(case);
        let others = case.call.tensors().map(|tensor| (Some(tensor.dtype) != main).then_some(tensor.dtype.name));
        let scalars = case.call.arguments.iter().filter_map(|argument| match argument {
            Argument::Scalar(dtype, _) => Some(Some(dtype.name)),
            _ => None,
        });
        seen.insert((case.soc.clone(), case.claim.warns.clone(), others.chain(scalars).collect::<Vec<_>>()))
    };
    let mut seeds: Vec<Case> =
        cases.iter().filter(|case| case.is_legal() && case.has_elements()).filter(is_new).cloned().collect();
    for tensor in seeds.iter_mut().flat_map(|case| &mut case.call.arguments).flat_map(Argument::tensors_mut) {
        (tensor.values, tensor.expect) = (None, None);
    }
    seeds
}

/// Whether some call in this type gets no warning; `None` if all are refused.
fn is_clean(seeds: &[Case], product: &str, dtype: Dtype) -> Result<Option<bool>, String> {
    let mut best = None;
    for case in seeds.iter().flat_map(|seed| retype::candidates(seed, dtype)).map(|variant| variant.case) {
        let answer =
            plan(Some(product), &case.call, true).map_err(|why| format!("{} on {product}: {why}", case.origin))?;
        if answer.status == 0 && answer.findings.is_some_and(|findings| findings.is_empty()) {
            return Ok(Some(true));
        }
        best = best.or((answer.status == 0).then_some(false));
    }
    Ok(best)
}

fn list(mut names: Vec<&str>) -> String {
    let mut parts = Vec::new();
    for (group, members) in GROUPS {
        let missing: Vec<&str> = members.iter().copied().filter(|member| !names.contains(member)).collect();
        if missing.len() <= members.len() / 5 {
            names.retain(|name| !members.contains(name));
            parts.push([&[group][..], &missing].concat().join(" − "));
        }
    }
    parts.extend(names.into_iter().map(str::to_owned));
    parts.join(", ")
}
