//! Step 2: the graph prototype, compared with the registration. It fills in missing dtypes; a difference is a warning.

use anyhow::Result;

use super::notes::Notes;
use super::registration::{Registration, Slot};
use crate::cpp::ast::Symbol;
use crate::cpp::lexer::{closing_parenthesis, code_tokens};
use crate::eval::World;
use crate::model::ParamType;
use crate::platform::dtype_code;
use crate::repository::files_in;

/// One link of the chain `REG_OP(Type).INPUT(x, ...)`, which is a macro language and no C++ expression.
struct Entry<'a> {
    keyword: &'a str,
    name: &'a str,
    line: u32,
    /// The dtypes that it lists by name.
    dtypes: Vec<Symbol>,
}

fn entries<'a>(text: &'a str, op_type: &str) -> Option<(u32, Vec<Entry<'a>>)> {
    let tokens = (text.contains(op_type) && text.contains("REG_OP")).then(|| code_tokens(text))?;
    let start = tokens.windows(3).position(|three| three[0].text == "REG_OP" && three[2].text == op_type)?;
    let (mut close, mut found) = (closing_parenthesis(&tokens, start + 1)?, Vec::new());
    while let Some([dot, keyword, _, name]) = tokens.get(close + 1..close + 5)
        && dot.text == "."
    {
        let open = close + 3;
        close = closing_parenthesis(&tokens, open)?;
        let dtypes =
            tokens[open..close].iter().filter(|token| dtype_code(token.text).is_some()).map(|token| token.text.into());
        found.push(Entry { keyword: keyword.text, name: name.text, line: keyword.line, dtypes: dtypes.collect() });
    }
    Some((tokens[start].line, found))
}

pub fn compare(world: &World, registration: &mut Registration, notes: &mut Notes) -> Result<()> {
    let mut own = Vec::new();
    for part in ["op_host/op_graph", "op_graph"] {
        own.extend(files_in(&world.folder.join(part), |name| name.ends_with("_proto.h"))?);
    }
    let elsewhere = std::iter::once_with(|| {
        let mut files = world.repository.files_registering(&world.op_type, world.folder);
        // A source file of another folder has at most a copy, for its own use.
        files.sort_by_key(|path| !path.starts_with(world.folder) && path.extension().is_some_and(|end| end != "h"));
        files
    })
    .flatten();
    for path in own.into_iter().chain(elsewhere) {
        let file = world.repository.source(&path)?;
        let Some((line, entries)) = entries(&file.text, &world.op_type) else { continue };
        let at = |line: u32| format!("{}:{line}", notes.relative(&path));
        let mut warnings: Vec<String> = entries
            .iter()
            .filter_map(|entry| Some(format!("{} ({})", difference(entry, registration)?, at(entry.line))))
            .collect();
        if warnings.is_empty() {
            warnings.push(format!("the prototype agrees with the registration ({})", at(line)));
        }
        for (side, slots) in [("INPUT", &mut registration.inputs), ("OUTPUT", &mut registration.outputs)] {
            for slot in slots.iter_mut().filter(|slot| slot.dtypes.is_empty()) {
                let listed = entries.iter().find(|entry| entry.keyword.ends_with(side) && entry.name == &*slot.name);
                if let Some(entry) = listed.filter(|entry| !entry.dtypes.is_empty()) {
                    (slot.dtypes, slot.has_columns) = (entry.dtypes.clone(), false);
                    warnings.push(format!(
                        "the registration gives no dtypes for {}, so they are the prototype's ({})",
                        slot.name,
                        at(entry.line)
                    ));
                }
            }
        }
        notes.warnings.extend(warnings);
        return Ok(());
    }
    notes.warnings.push(format!("no prototype: REG_OP({}) is nowhere in the repository", world.op_type));
    Ok(())
}

fn difference(entry: &Entry, registration: &Registration) -> Option<String> {
    let name = entry.name;
    let (kind, slots): (&str, &[Slot]) = match entry.keyword.rsplit('_').next()? {
        "INPUT" => ("input", &registration.inputs),
        "OUTPUT" => ("output", &registration.outputs),
        "ATTR" if registration.attributes.iter().all(|attribute| &*attribute.name != name) => {
            return Some(format!("the prototype has attribute {name}, which is not registered"));
        }
        _ => return None,
    };
    let Some(slot) = slots.iter().find(|slot| &*slot.name == name) else {
        return Some(format!("the prototype has {kind} {name}, which is not registered"));
    };
    let declared = match entry.keyword.split('_').next()? {
        "DYNAMIC" => ParamType::Dynamic,
        "OPTIONAL" => ParamType::Optional,
        _ => ParamType::Required,
    };
    // A prototype has no way to call an output optional.
    let differs = declared != slot.param_type && (kind, slot.param_type) != ("output", ParamType::Optional);
    differs.then(|| format!("the prototype has {kind} {name} as {declared}, the registration as {}", slot.param_type))
}
