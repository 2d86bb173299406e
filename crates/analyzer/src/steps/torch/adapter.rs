//! A checkout of op-plugin: its schemas, and the aclnn calls that it generates from them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use yaml_rust2::{Yaml, YamlLoader};

use super::caller::{Argument, Caller};
use super::handwritten;
use super::schema::Schema;
use super::unwrap::{innermost, literal};
use crate::cpp::ast::Expr;
use crate::cpp::lexer::is_word_byte;
use crate::cpp::source::{SourceFile, file_name, read_text};
use crate::repository::{Repository, cpp_files};

const FUNCTIONS: &str = "op_plugin/config/op_plugin_functions.yaml";
const HANDWRITTEN: &str = "op_plugin/ops/opapi";

struct Entry {
    schema: Schema,
    source: String,
    /// The `gen_opapi` section, with the line of its `exec`.
    generated: Option<(Yaml, String)>,
}

pub struct Adapter {
    entries: Vec<Entry>,
    sources: Repository,
    /// The files that name each aclnn function.
    mentions: HashMap<String, Vec<PathBuf>>,
}

impl Adapter {
    pub fn open(root: &Path) -> Result<Self> {
        let path = root.join(FUNCTIONS);
        if !path.exists() {
            bail!("--op-plugin {} has no {FUNCTIONS}; give the top folder of an op-plugin checkout", root.display());
        }
        let text = read_text(&path)?;
        let documents = YamlLoader::load_from_str(&text)
            .with_context(|| format!("--op-plugin: {} is not valid YAML", path.display()))?;
        let sections = documents.iter().flat_map(|document| ["official", "custom"].map(|section| &document[section]));
        // The parser keeps no positions, so each entry's line is found again in the text.
        let lines: Vec<&str> = text.lines().collect();
        let (mut entries, mut line) = (Vec::new(), 0);
        for item in sections.filter_map(Yaml::as_vec).flatten() {
            let Some(schema) = item["func"].as_str().and_then(Schema::parse) else { continue };
            let head = schema.text.split_inclusive('(').next().unwrap_or_default();
            let find = |from: usize, key: &str, value: &str| {
                (from..lines.len()).chain(0..from).find(|&at| lines[at].contains(key) && lines[at].contains(value))
            };
            line = find(line, "func:", head).unwrap_or(line);
            let source = |at: usize| format!("{}:{}", file_name(&path), at + 1);
            let section = item["gen_opapi"].as_vec().and_then(|versions| versions.last()).unwrap_or(&item["gen_opapi"]);
            let generated =
                aclnn_name(section).and_then(|name| find(line, "exec:", name)).map(|at| (section.clone(), source(at)));
            entries.push(Entry { source: source(line), schema, generated });
        }
        if entries.is_empty() {
            bail!("--op-plugin: {} lists no `func:` under `official:` or `custom:`", path.display());
        }
        let folder = root.join(HANDWRITTEN);
        let mut mentions: HashMap<String, Vec<PathBuf>> = HashMap::new();
        for path in cpp_files(&folder) {
            let text = read_text(&path)?;
            for (at, _) in text.match_indices("aclnn") {
                let files = mentions
                    .entry(text[at..].bytes().take_while(|&byte| is_word_byte(byte)).map(char::from).collect())
                    .or_default();
                if files.last() != Some(&path) {
                    files.push(path.clone());
                }
            }
        }
        Ok(Self { entries, sources: Repository::new(&folder), mentions })
    }

    pub fn schema_named(&self, name: &str) -> Option<(&Schema, &str)> {
        self.entries.iter().find(|entry| entry.schema.name == name).map(|entry| (&entry.schema, entry.source.as_str()))
    }

    /// The torch functions that call an aclnn function: one named like it first, the others as they are listed.
    pub fn callers(&self, aclnn: &str) -> Result<Vec<Caller>> {
        let mut callers: Vec<Caller> = self.entries.iter().filter_map(|entry| entry.generated_call(aclnn)).collect();
        let schemas: Vec<&Schema> = self.entries.iter().map(|entry| &entry.schema).collect();
        for path in self.mentions.get(aclnn).into_iter().flatten() {
            callers.extend(handwritten::callers(&*self.sources.unit(path)?, aclnn, &schemas));
        }
        let bare = |name: &str| crate::platform::squash(name.trim_start_matches("aclnn").trim_start_matches("npu_"));
        callers.sort_by_key(|caller| {
            (
                bare(&caller.schema.name) != bare(aclnn),
                schemas.iter().position(|schema| schema.text == caller.schema.text),
            )
        });
        Ok(callers)
    }
}

fn aclnn_name(section: &Yaml) -> Option<&str> {
    section["exec"].as_str()?.split(',').next().map(str::trim)
}

impl Entry {
    fn generated_call(&self, aclnn: &str) -> Option<Caller> {
        let (section, source) = self.generated.as_ref().filter(|(section, _)| aclnn_name(section) == Some(aclnn))?;
        let is_param = |name: &str| self.schema.params.iter().any(|param| param.name == name);
        let keys = section.as_hash()?.keys().filter_map(Yaml::as_str);
        let results: Vec<&str> = keys.filter(|key| !section[*key]["size"].is_badvalue()).collect();
        let mut names: Vec<&str> = section["exec"].as_str()?.split(',').skip(1).map(str::trim).collect();
        if names.is_empty() {
            names.extend(self.schema.params.iter().map(|param| param.name.as_str()));
            names.extend(results.iter().filter(|result| !is_param(result)));
        }
        let classify = |name: &str| match &section["new_params"][name] {
            _ if results.contains(&name) => Argument::Result,
            Yaml::String(code) | Yaml::Real(code) => self.classify_code(code),
            Yaml::Integer(value) => Argument::Fixed((*value).into()),
            Yaml::Boolean(value) => Argument::Fixed(i64::from(*value).into()),
            _ => self.classify_code(name),
        };
        Some(Caller {
            schema: self.schema.clone(),
            arguments: names.into_iter().map(classify).collect(),
            source: source.clone(),
        })
    }

    fn classify_code(&self, code: &str) -> Argument {
        let parameter = |name: &str| {
            self.schema.params.iter().any(|param| param.name == name).then(|| Argument::Parameter(name.to_owned()))
        };
        let parsed = || {
            parse_expression(code)
                .and_then(|expr| literal(&expr).or_else(|| parameter(innermost(&expr).simple_name()?)))
        };
        parameter(code).or_else(parsed).unwrap_or(Argument::Derived)
    }
}

fn parse_expression(code: &str) -> Option<Expr> {
    let unit = crate::cpp::parse(&Arc::new(SourceFile::builtin(&format!("auto value = {code};"))), &[]).ok()?;
    unit.globals.get("value")?.first()?.variable.init.clone()
}
