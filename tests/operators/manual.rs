//! The table of operators in the manual, against the headers, which another test ties to the exported symbols.

use std::collections::BTreeSet;
use std::fs;

#[test]
fn the_manual_lists_each_operator_under_its_header() {
    let mut listed = BTreeSet::new();
    for row in include_str!("../../docs/operators.md").lines().filter(|line| line.starts_with("| `aclnn_")) {
        let mut quoted = row.split('`').skip(1).step_by(2);
        let header = quoted.next().unwrap();
        listed.extend(quoted.map(|operator| format!("{header}: {operator}")));
    }
    let mut declared = BTreeSet::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/include/aclnnop")).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(entry.path()).unwrap();
        let operators = text.split_whitespace().filter_map(|word| word.split_once("GetWorkspaceSize("));
        declared.extend(operators.map(|(operator, _)| format!("{}: {operator}", entry.file_name().display())));
    }
    assert!(!declared.is_empty());
    assert_eq!(listed, declared);
}
