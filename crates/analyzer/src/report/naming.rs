//! Gives a name to what several constraints repeat, such as the condition under which a branch is taken.

use std::collections::HashMap;

use crate::model::split_citation;

/// Shorter parts read better as they are.
const LEAST_CHARS: usize = 40;

/// The parts of a constraint that mean the same anywhere: what is in parentheses, and its leading alternatives.
fn parts(constraint: &str) -> Vec<&str> {
    let (text, _) = split_citation(constraint);
    let (mut found, mut open, mut is_quoted) = (Vec::new(), Vec::new(), false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' => open.push(at),
            b')' | b']' => {
                let start = open.pop().unwrap_or(0);
                // Those of a call belong to it.
                let is_grouping = byte == b')' && !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
                found.extend(is_grouping.then(|| &text[start..=at]));
            }
            b' ' if open.is_empty() && text[at..].starts_with(" if ") => return Vec::new(),
            b' ' if open.is_empty() && text[at..].starts_with(" or ") => found.push(&text[..at]),
            _ => {}
        }
    }
    let has_loop_variable =
        |part: &str| part.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| matches!(word, "i" | "j" | "k"));
    // A first alternative in parentheses has been found twice.
    found.dedup_by(|a, b| std::ptr::eq(*a, *b));
    found.retain(|part| part.len() >= LEAST_CHARS && !has_loop_variable(part));
    found
}

/// Replaces the repeats in `constraints`, those that save the most first, and returns each name with its meaning.
pub fn name_repeats(constraints: &mut [String]) -> Vec<(String, String)> {
    let mut named: Vec<(String, String)> = Vec::new();
    loop {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for part in constraints.iter().chain(named.iter().map(|(_, text)| text)).flat_map(|text| parts(text)) {
            *counts.entry(part).or_default() += 1;
        }
        let best = counts
            .into_iter()
            .filter(|(_, count)| *count > 1)
            .max_by_key(|&(part, count)| (part.len() * (count - 1), part));
        let Some(part) = best.map(|(part, _)| part.to_owned()) else { return named };
        let name = format!("E{}", named.len() + 1);
        for text in constraints.iter_mut().chain(named.iter_mut().map(|(_, text)| text)) {
            if !text.contains(&part) {
                continue;
            }
            let offset = |own: &str| own.as_ptr() as usize - text.as_ptr() as usize;
            let starts: Vec<usize> = parts(text).into_iter().filter(|own| *own == part).map(offset).collect();
            starts.iter().rev().for_each(|&start| text.replace_range(start..start + part.len(), &name));
        }
        named.push((name, part));
    }
}
