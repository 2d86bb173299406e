//! Findings as JUnit XML, which CI services show as test results.

use super::kind::Severity;
use super::report::{Finding, Site};

pub(crate) const TAIL: &str = "\n  </testsuite>\n</testsuites>\n";

/// One `<testcase>`.
pub struct Case<'a> {
    pub name: String,
    pub site: Option<&'a Site>,
    /// The type and the one-line message of a failure; a case without them has passed.
    pub failure: Option<(String, String)>,
    pub details: String,
}

pub fn render(cases: &[Case], suite_name: &str) -> String {
    let entries: Vec<String> = cases.iter().map(|case| case.render(suite_name)).collect();
    assemble(&entries.iter().map(String::as_str).collect::<Vec<_>>(), suite_name, None)
}

pub(crate) fn assemble(entries: &[&str], suite_name: &str, comment: Option<&str>) -> String {
    // Several services take a suite without cases for a broken run.
    let clean = Case { name: "no findings".to_owned(), site: None, failure: None, details: String::new() };
    let body = if entries.is_empty() { clean.render(suite_name) } else { entries.join("\n") };
    let failures = entries.iter().filter(|entry| entry.contains("<failure ")).count();
    let totals = format!(r#"tests="{}" failures="{failures}" errors="0""#, entries.len().max(1));
    let (suite, comment) = (escape(suite_name), comment.map(|text| format!("<!-- {text} -->\n")).unwrap_or_default());
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{comment}<testsuites name=\"aclsim\" {totals}>\n  \
         <testsuite name=\"{suite}\" {totals}>\n{body}{TAIL}"
    )
}

/// An error is a failed case, and a warning a passed one with output.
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
    pub fn render(&self, suite_name: &str) -> String {
        let place = self
            .site
            .and_then(|site| Some(format!(r#" file="{}" line="{}""#, escape(site.file.as_ref()?), site.line?)));
        let (suite, place) = (escape(suite_name), place.unwrap_or_default());
        let start = format!(r#"    <testcase classname="{suite}" name="{}"{place}"#, escape(&self.name));
        let details = self.details.split('\n').map(escape).collect::<Vec<_>>().join("\n");
        let content = match &self.failure {
            Some((kind, message)) => {
                format!(r#"<failure type="{}" message="{}">{details}</failure>"#, escape(kind), escape(message))
            }
            None if details.is_empty() => return format!("{start}/>"),
            None => format!("<system-out>{details}</system-out>"),
        };
        format!("{start}>\n      {content}\n    </testcase>")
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
    use super::super::report::samples::finding;
    use super::*;

    fn all<'a>(document: &'a Document, tag: &str) -> Vec<Node<'a, 'a>> {
        document.descendants().filter(|node| node.has_tag_name(tag)).collect()
    }

    #[test]
    fn errors_fail_and_warnings_pass() {
        let findings = [finding(Kind::BadFree, "a.c"), finding(Kind::Leak, "b.c")];
        let xml = render(&findings.each_ref().map(Case::from), "app");
        let document = Document::parse(&xml).unwrap();
        let suite = all(&document, "testsuite")[0];
        assert_eq!((suite.attribute("tests"), suite.attribute("failures")), (Some("2"), Some("1")));
        assert_eq!(all(&document, "testcase")[0].attribute("name"), Some("bad-free: aclrtFree at a.c:17 in warm_up"));
        assert_eq!(all(&document, "failure")[0].attribute("type"), Some("bad-free"));
        assert!(all(&document, "system-out")[0].text().unwrap().contains("warning: leak: b.c"));
    }

    #[test]
    fn a_clean_run_is_one_passed_case() {
        let xml = render(&[], "app");
        let document = Document::parse(&xml).unwrap();
        assert_eq!((all(&document, "testcase").len(), all(&document, "failure").len()), (1, 0));
    }

    #[test]
    fn the_programs_text_stays_text() {
        let text = "</failure>\"&amp; ]]> 'x'\t\r\n表.c";
        let xml = render(&[Case::from(&finding(Kind::BadFree, text))], "\x01<app>");
        let document = Document::parse(&xml).unwrap();
        assert_eq!(all(&document, "testsuite")[0].attribute("name"), Some("\u{fffd}<app>"));
        assert_eq!(all(&document, "testcase")[0].attribute("file"), Some(text));
        assert_eq!(all(&document, "failure")[0].attribute("message"), Some(text));
        assert!(all(&document, "failure")[0].text().unwrap().contains(r#"</failure>"&amp; ]]> 'x'\t\r\n表.c"#));
    }
}
