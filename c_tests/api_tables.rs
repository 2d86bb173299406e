//! The tables of the manual against the symbols that the library exports.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{exported_symbols, files_in, root};

/// The names in backticks, in table rows, that look like the API's.
fn names_in_tables(page: &str) -> BTreeSet<String> {
    let quoted = page.lines().filter(|line| line.starts_with('|')).flat_map(|row| row.split('`').skip(1).step_by(2));
    let is_name = |text: &&str| text.chars().all(|character| character.is_ascii_alphanumeric());
    quoted
        .filter(is_name)
        .filter(|name| ["acl", "Acl", "Hccl"].iter().any(|prefix| name.starts_with(prefix)))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_tables_list_exactly_the_exports() {
    let pages = ["docs/api.md", "docs/graphs.md", "docs/collectives.md", "docs/operator-table.md"]
        .map(|page| fs::read_to_string(root().join(page)).unwrap());
    let listed = names_in_tables(&pages.concat());
    let exported = exported_symbols();

    // An operator's name stands for both its phases.
    let is_listed = |name: &str| listed.contains(name) || listed.contains(name.trim_end_matches("GetWorkspaceSize"));
    let unlisted: Vec<_> = exported.iter().filter(|name| !is_listed(name)).collect();

    let headers = ["include/acl", "include/aclnn", "include/aclsim", "include/hccl"].into_iter().flat_map(files_in);
    let declarations: String = headers.map(|header| fs::read_to_string(root().join(header)).unwrap()).collect();
    let is_type = |name: &str| [' ', '*'].iter().any(|before| declarations.contains(&format!("{before}{name};")));
    let is_known = |name: &str| exported.contains(name) || is_type(name) || ["aclnn", "aclsim"].contains(&name);
    let absent: Vec<_> = listed.iter().filter(|name| !is_known(name)).collect();

    assert!(unlisted.is_empty() && absent.is_empty(), "not in a table: {unlisted:?}; not exported: {absent:?}");
}
