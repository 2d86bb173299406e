//! The JSON report and the JUnit file as a list of entries, so that a process can add one and keep those of others.

use super::junit::{self, Case};
use super::process::{Process, RUNNING, mark};
use super::report::{Finding, Injection, Report, VERSION};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Json,
    Junit,
}

const INJECTION_START: &str = "    {\n      \"status\"";

impl Document {
    pub fn entry(self, finding: &Finding, suite_name: &str) -> String {
        match self {
            Document::Json => json_entry(finding),
            Document::Junit => Case::from(finding).render(suite_name),
        }
    }

    pub fn entries(self, report: &Report, suite_name: &str) -> Vec<String> {
        let injected = report.injected.iter().filter(|_| self == Document::Json).map(json_entry);
        report.findings.iter().map(|finding| self.entry(finding, suite_name)).chain(injected).collect()
    }

    /// What goes between two findings, and what follows the last.
    pub fn separator_and_tail(self) -> (&'static str, &'static str) {
        match self {
            Document::Json => (",\n", "\n  ]\n}\n"),
            Document::Junit => ("\n", junit::TAIL),
        }
    }

    /// The whole entries of a file that we wrote. Its indentation tells them apart, as users' text is escaped.
    pub fn split(self, text: &str) -> Vec<&str> {
        let (start, end) = match self {
            Document::Json => ("\n    {\n", "\n    }"),
            Document::Junit => ("\n    <testcase ", "\n    </testcase>"),
        };
        let starts: Vec<usize> = text.match_indices(start).map(|(at, _)| at + 1).chain([text.len()]).collect();
        let pieces = starts.windows(2).map(|pair| &text[pair[0]..pair[1]]);
        pieces.filter_map(|piece| Some(&piece[..piece.find(end)? + end.len()])).collect()
    }

    pub fn assemble(self, entries: &[&str], suite_name: &str, running: Option<Process>) -> String {
        let running = running.map(|process| mark(RUNNING, process));
        if self == Document::Junit {
            return junit::assemble(entries, suite_name, running.as_deref());
        }
        let list = |key: &str, entries: &[&str]| match entries {
            [] => format!("\"{key}\": []"),
            _ => format!("\"{key}\": [\n{}\n  ]", entries.join(",\n")),
        };
        let (injected, findings): (Vec<&str>, Vec<&str>) =
            entries.iter().partition(|entry| entry.starts_with(INJECTION_START));
        let mut members = vec![format!("\"version\": {VERSION}")];
        members.extend(running);
        members.extend((!injected.is_empty()).then(|| list("injected", &injected)));
        // Last, so that the next one can be written over the tail.
        members.push(list("findings", &findings));
        format!("{{\n  {}\n}}\n", members.join(",\n  "))
    }
}

/// Reads a report whose process may have been killed in the middle of adding to it.
pub fn read_unfinished(text: &str) -> serde_json::Result<Report> {
    let mut report = Report::default();
    for entry in Document::Json.split(text) {
        if entry.starts_with(INJECTION_START) {
            report.injected.push(serde_json::from_str::<Injection>(entry)?);
        } else {
            report.findings.push(serde_json::from_str(entry)?);
        }
    }
    Ok(report)
}

fn json_entry(item: &impl serde::Serialize) -> String {
    // Plain structs with string keys always serialise.
    format!("    {}", serde_json::to_string_pretty(item).unwrap_or_default().replace('\n', "\n    "))
}

#[cfg(test)]
mod tests {
    use super::super::kind::Kind;
    use super::super::report::samples::finding;
    use super::*;

    fn report() -> Report {
        let findings = vec![finding(Kind::BadFree, "a\n    }\n    </testcase>.c"), finding(Kind::Leak, "b.c")];
        let injected = vec![Injection { status: 7, site: findings[1].sites[0].clone() }];
        Report { findings, injected, ..Report::default() }
    }

    fn text(document: Document, report: &Report) -> String {
        let entries = document.entries(report, "app");
        document.assemble(&entries.iter().map(String::as_str).collect::<Vec<_>>(), "app", Some(Process::current()))
    }

    #[test]
    fn entries_come_back_out_and_the_tail_is_where_it_is_said_to_be() {
        for document in [Document::Json, Document::Junit] {
            let (text, mut entries) = (text(document, &report()), document.entries(&report(), "app"));
            assert!(text.ends_with(&format!("{}{}", entries[1], document.separator_and_tail().1)), "{text}");
            let mut found = document.split(&text);
            found.sort();
            entries.sort();
            assert_eq!(found, entries);
            assert_eq!(document.split(&self::text(document, &Report::default())), [""; 0]);
        }
        assert_eq!(serde_json::from_str::<Report>(&text(Document::Json, &report())).unwrap(), report());
        roxmltree::Document::parse(&text(Document::Junit, &report())).unwrap();
    }

    #[test]
    fn a_torn_report_loses_only_its_last_finding() {
        let (text, mut expected) = (text(Document::Json, &report()), report());
        assert_eq!(read_unfinished(&text).unwrap(), expected);
        expected.findings.pop();
        assert_eq!(read_unfinished(&text[..text.len() - 30]).unwrap(), expected);
    }
}
