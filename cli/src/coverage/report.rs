//! The result, as text and as JSON.

use std::fmt;
use std::process::ExitCode;

use aclsim_protocol::text::{Printable, counted};
use serde::Serialize;

use super::survey::{Evidence, Survey, Unread};
use crate::exit_status::TROUBLE;

const WIDTH: usize = 100;

#[derive(Default, Serialize)]
pub struct Report {
    files_read: usize,
    present: Vec<Function>,
    lacking: Vec<Function>,
    /// The files define these themselves. The place is that of the definition.
    own: Vec<Function>,
    kernel_files: Vec<String>,
    unread: Vec<Unread>,
}

#[derive(Serialize)]
struct Function {
    name: String,
    symbols: Vec<String>,
    evidence: Evidence,
    file: String,
    line: Option<u32>,
}

impl Report {
    pub fn new(survey: Survey) -> Report {
        let Survey { names, mentions, mut definitions, lookalikes, kernel_files, unread, files_read } = survey;
        let kernel_files = kernel_files.into_iter().collect();
        let mut report = Report { files_read, kernel_files, unread, ..Report::default() };
        for (name, mention) in mentions {
            if mention.evidence != Evidence::Link && lookalikes.contains(&name) {
                continue;
            }
            let (list, place) = match definitions.remove(&name) {
                Some(definition) => (&mut report.own, definition),
                None if names.aclsim_has(&name) => (&mut report.present, mention.place),
                None => (&mut report.lacking, mention.place),
            };
            let (symbols, evidence) = (mention.symbols.into_iter().collect(), mention.evidence);
            list.push(Function { name, symbols, evidence, file: place.file.to_string(), line: place.line });
        }
        report
    }

    pub fn exit_status(&self) -> ExitCode {
        match (self.lacking.is_empty(), self.unread.is_empty()) {
            (false, _) => ExitCode::FAILURE,
            (true, false) => TROUBLE.into(),
            (true, true) => ExitCode::SUCCESS,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_names(out, "aclsim has", &self.present)?;
        write_names(out, "The files define for themselves", &self.own)?;
        let (optional, needed): (Vec<_>, Vec<_>) = self.lacking.iter().partition(|it| it.evidence == Evidence::Lookup);
        write_places(out, "aclsim lacks these, which are only looked up by name and may not be needed", &optional)?;
        write_places(out, "aclsim lacks", &needed)?;
        if let Some(first) = self.kernel_files.first() {
            let files = counted(self.kernel_files.len(), "file");
            writeln!(out, "aclsim runs no device kernels. There are some in {files}, such as {}.", Printable(first))?;
        }
        for Unread { file, reason } in &self.unread {
            writeln!(out, "Could not read {}: {}.", Printable(file), Printable(reason))?;
        }
        let (files, lacking) = (counted(self.files_read, "file"), self.lacking.len());
        match self.present.len() + lacking {
            0 => writeln!(out, "No CANN function is needed by the {files} read."),
            all => writeln!(
                out,
                "{} in {files}: aclsim has {} and lacks {lacking}.",
                counted(all, "CANN function"),
                all - lacking
            ),
        }
    }
}

fn write_names(out: &mut fmt::Formatter<'_>, title: &str, functions: &[Function]) -> fmt::Result {
    if functions.is_empty() {
        return Ok(());
    }
    write!(out, "{title}:")?;
    let mut column = WIDTH;
    for Function { name, .. } in functions {
        if column + 1 + name.len() > WIDTH {
            write!(out, "\n ")?;
            column = 1;
        }
        write!(out, " {}", Printable(name))?;
        column += 1 + name.len();
    }
    writeln!(out)
}

fn write_places(out: &mut fmt::Formatter<'_>, title: &str, functions: &[&Function]) -> fmt::Result {
    let Some(width) = functions.iter().map(|function| function.name.len().min(WIDTH)).max() else { return Ok(()) };
    writeln!(out, "{title}:")?;
    functions.iter().try_for_each(|Function { name, file, line, .. }| {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        writeln!(out, "  {:width$}  {}{line}", Printable(name).to_string(), Printable(file))
    })
}
