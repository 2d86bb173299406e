//! The implicit outputs of an operator that declares none and overwrites its inputs.

use anyhow::Result;

use super::aclnn::Api;
use super::mapping::names_match;
use super::notes::Notes;
use super::registration::{Registration, Slot};
use crate::cpp::lexer::{Kind, is_word_byte, tokens};
use crate::cpp::source::{Site, file_name, read_text};
use crate::eval::World;
use crate::model::{DerivedCount, Dtype, Output, OutputShape, ParamType};

/// How a README's table of parameters marks one that is both input and output.
const BOTH_WAYS: &str = "输入/输出";

pub fn implicit_outputs(
    world: &World,
    registration: &Registration,
    api: &Api,
    notes: &mut Notes,
) -> Result<Vec<Output>> {
    let comment = inplace_comment(registration);
    let named_by_comment = |slot: &&Slot| comment.as_ref().is_some_and(|(text, _)| comment_modifies(text, &slot.name));
    let mut modified: Vec<&Slot> = registration.inputs.iter().filter(named_by_comment).collect();
    if modified.is_empty() {
        let mut receivers = readme_receivers(world)?;
        receivers.extend(
            api.entries
                .iter()
                .flat_map(|entry| &entry.params)
                .filter(|param| param.name.ends_with("Ref"))
                .map(|param| param.name.to_string()),
        );
        let is_traced = |at: usize| {
            api.primary().and_then(|primary| primary.param_of_input(at)).is_some_and(|name| name.ends_with("Ref"))
        };
        let receives =
            |(at, slot): &(usize, &Slot)| is_traced(*at) || receivers.iter().any(|name| names_match(name, &slot.name));
        modified = registration.inputs.iter().enumerate().filter(receives).map(|(_, slot)| slot).collect();
    }
    if modified.is_empty() {
        let has_sign = comment.is_some() || world.op_name.ends_with("_inplace");
        match registration.inputs.first().filter(|_| has_sign) {
            Some(first) => {
                notes.leave_open(
                    "outputs[0].name",
                    "the operator works in place, but nothing says on which input; the first is taken",
                    &first.site,
                );
                modified.push(first);
            }
            None => notes.leave_open(
                "outputs",
                "no output is declared, and nothing says that the operator works in place",
                &registration.site,
            ),
        }
    }
    let implicit = |slot: &Slot| {
        let (name, source) = (slot.name.to_string(), notes.cite(comment.as_ref().map_or(&slot.site, |(_, site)| site)));
        let count = DerivedCount { derived_from: Some(name.clone()), kind: None, source: source.clone() };
        Output {
            name: name.clone(),
            param_type: slot.param_type,
            tensor_count: (slot.param_type == ParamType::Dynamic).then_some(count),
            dtype: Dtype::Sync { sync_with: name.clone() },
            formats: slot.format_names(),
            shape: OutputShape::SameAsInput { input: name, source: source.clone() },
            inplace: Some(true),
            source,
        }
    };
    Ok(modified.into_iter().map(implicit).collect())
}

/// The first line of a comment that speaks of working in place. A file's name in its own header does not count.
fn inplace_comment(registration: &Registration) -> Option<(&str, Site)> {
    let file = &registration.site.file;
    let speaks = |line: &str| {
        let line = line.replace(file_name(&file.path), "").to_ascii_lowercase();
        ["inplace", "in-place", "原地"].iter().any(|sign| line.contains(sign))
    };
    let comments = tokens(&file.text).into_iter().filter(|token| token.kind == Kind::Comment);
    let mut lines = comments.flat_map(|comment| comment.text.lines().zip(comment.line..));
    lines.find(|(line, _)| speaks(line)).map(|(line, number)| (line, Site::line(file, number)))
}

/// Whether the comment assigns to `name`, or calls it the output in the same clause.
fn comment_modifies(comment: &str, name: &str) -> bool {
    comment.split([',', ';', ':', '，', '；', '：']).any(|clause| {
        let is_whole_word = |at: usize| {
            let bytes = clause.as_bytes();
            !bytes[..at].last().into_iter().chain(bytes.get(at + name.len())).any(|&byte| is_word_byte(byte))
        };
        clause.match_indices(name).filter(|(at, _)| is_whole_word(*at)).any(|(at, _)| {
            let after = clause[at + name.len()..].trim_start().trim_start_matches(['+', '-', '*', '/']);
            let calls_it_output = !clause.contains('=') && (after.contains("output") || after.contains("输出"));
            (after.starts_with('=') && !after.starts_with("==")) || calls_it_output
        })
    })
}

/// The first cell of each row, HTML or Markdown, that has a cell saying "input and output".
fn readme_receivers(world: &World) -> Result<Vec<String>> {
    let path = world.folder.join("README.md");
    if !path.exists() {
        return Ok(Vec::new());
    }
    let text = read_text(&path)?;
    let html_rows = text.split("<tr").skip(1).map(|row| {
        row.split("<td").skip(1).filter_map(|cell| cell.split_once('>')?.1.split("</td").next()).collect::<Vec<_>>()
    });
    let markdown_rows =
        text.lines().filter_map(|line| Some(line.trim().strip_prefix('|')?.split('|').collect::<Vec<_>>()));
    let rows = html_rows.chain(markdown_rows).filter(|cells| cells.iter().any(|cell| cell.trim() == BOTH_WAYS));
    let first_word = |cell: &str| {
        cell.split(|c: char| !c.is_ascii() || !is_word_byte(c as u8)).find(|word| !word.is_empty()).map(str::to_owned)
    };
    Ok(rows.filter_map(|cells| first_word(cells[0])).collect())
}
