//! Findings as JUnit XML, which CI services show as test results.

use super::kind::Severity;
use super::report::{Finding, Report, Site};

/// One `<testcase>`.
pub struct Case<'a> {
    pub name: String,
    pub site: Option<&'a Site>,
    /// The type and the one-line message of a failure; a case without them has passed.
    pub failure: Option<(String, String)>,
    pub details: String,
}

/// An error is a failed case, and a warning a passed one with output.
pub fn render(report: &Report, suite_name: &str) -> String {
    render_cases(&report.findings.iter().map(Case::from).collect::<Vec<_>>(), suite_name)
}

pub fn render_cases(cases: &[Case], suite_name: &str) -> String {
    // Several services take a suite without cases for a broken run.
    let clean = [Case { name: "no findings".to_owned(), site: None, failure: None, details: String::new() }];
    let cases = if cases.is_empty() { &clean } else { cases };

    let suite = escape(suite_name);
    let failures = cases.iter().filter(|case| case.failure.is_some()).count();
    let totals = format!(r#"tests="{}" failures="{failures}" errors="0""#, cases.len());
    let body: String = cases.iter().map(|case| case.render(&suite)).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"aclsim\" {totals}>\n  \
         <testsuite name=\"{suite}\" {totals}>\n{body}  </testsuite>\n</testsuites>\n"
    )
}

impl<'a> From<&'a Finding> for Case<'a> {
    fn from(finding: &'a Finding) -> Case<'a> {
        let site = finding.sites.first();
        Case {
            name: site.map_or_else(|| finding.kind.to_string(), |site| format!("{}: {site}", finding.kind)),
            site,
            failure: (finding.severity == Severity::Error).then(|| (finding.kind.to_string(), finding.message.clone())),
            details: finding.to_string(),
        }
    }
}

impl Case<'_> {
    fn render(&self, escaped_suite: &str) -> String {
        let place = match self.site {
            Some(Site { file: Some(file), line: Some(line), .. }) => {
                format!(r#" file="{}" line="{line}""#, escape(file))
            }
            _ => String::new(),
        };
        let start = format!(r#"    <testcase classname="{escaped_suite}" name="{}"{place}"#, escape(&self.name));
        let details = self.details.split('\n').map(escape).collect::<Vec<_>>().join("\n");
        let content = match &self.failure {
            Some((kind, message)) => {
                format!(r#"<failure type="{}" message="{}">{details}</failure>"#, escape(kind), escape(message))
            }
            None if details.is_empty() => return format!("{start}/>\n"),
            None => format!("<system-out>{details}</system-out>"),
        };
        format!("{start}>\n      {content}\n    </testcase>\n")
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // A parser would turn these into spaces in an attribute.
            '\t' | '\n' | '\r' => escaped.push_str(&format!("&#{};", u32::from(character))),
            // XML 1.0 has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use roxmltree::{Document, Node};

    use super::super::kind::Kind;
    use super::*;

    fn finding(kind: Kind, text: &str) -> Finding {
        let site = Site {
            role: "call".into(),
            function: "aclrtFree".into(),
            file: Some(text.into()),
            line: Some(7),
            caller: None,
            module: None,
            offset: 0,
        };
        let fix = kind.fix().into();
        Finding { kind, severity: kind.severity(), message: text.into(), count: 1, sites: vec![site], fix }
    }

    fn all<'a>(document: &'a Document, tag: &str) -> Vec<Node<'a, 'a>> {
        document.descendants().filter(|node| node.has_tag_name(tag)).collect()
    }

    #[test]
    fn errors_fail_and_warnings_pass() {
        let findings = vec![finding(Kind::BadFree, "a.c"), finding(Kind::Leak, "b.c")];
        let xml = render(&Report { findings, ..Report::default() }, "app");
        let document = Document::parse(&xml).unwrap();
        let suite = all(&document, "testsuite")[0];
        assert_eq!((suite.attribute("tests"), suite.attribute("failures")), (Some("2"), Some("1")));
        assert_eq!(all(&document, "testcase")[0].attribute("name"), Some("bad-free: aclrtFree at a.c:7"));
        assert_eq!(all(&document, "failure")[0].attribute("type"), Some("bad-free"));
        assert!(all(&document, "system-out")[0].text().unwrap().contains("warning: leak: b.c"));
    }

    #[test]
    fn a_clean_run_is_one_passed_case() {
        let xml = render(&Report::default(), "app");
        let document = Document::parse(&xml).unwrap();
        assert_eq!((all(&document, "testcase").len(), all(&document, "failure").len()), (1, 0));
    }

    #[test]
    fn the_programs_text_stays_text() {
        let text = "</failure>\"&amp; ]]> 'x'\t\r\n表.c";
        let report = Report { findings: vec![finding(Kind::BadFree, text)], ..Report::default() };
        let xml = render(&report, "\x01<app>");
        let document = Document::parse(&xml).unwrap();
        assert_eq!(all(&document, "testsuite")[0].attribute("name"), Some("\u{fffd}<app>"));
        assert_eq!(all(&document, "testcase")[0].attribute("file"), Some(text));
        assert_eq!(all(&document, "failure")[0].attribute("message"), Some(text));
        assert!(all(&document, "failure")[0].text().unwrap().contains(text));
    }
}
