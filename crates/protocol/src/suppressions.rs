//! Findings that the user has asked not to see.

use std::path::Path;

use strum::VariantArray;

use super::input;
use super::kind::Kind;
use super::report::{Finding, Frame, Site};
use super::text::excerpt;

const LARGEST_MEBIBYTES: u64 = 16;

/// One rule a line: `KIND`, `KIND:PATTERN` or `KIND@PATTERN`, where `*` stands for any kind or any text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suppressions {
    rules: Vec<Rule>,
    /// The file, for processes that cannot read it again.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
struct Rule {
    kind: Option<Kind>,
    pattern: String,
    /// Whether the calls that led to a site count too.
    searches_frames: bool,
}

impl Suppressions {
    pub fn read(path: &Path) -> Result<Suppressions, String> {
        let bytes = input::read(path, LARGEST_MEBIBYTES).map_err(|error| format!("a readable file ({error})"))?;
        Suppressions::parse(&String::from_utf8_lossy(&bytes))
    }

    fn parse(text: &str) -> Result<Suppressions, String> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim);
        let rules = lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let rules = rules.map(|(line, number)| {
            Rule::parse(line).ok_or_else(|| {
                let kinds: Vec<&str> = Kind::VARIANTS.iter().map(<&str>::from).collect();
                let (kinds, line) = (kinds.join(", "), excerpt(line));
                format!("UTF-8 lines of KIND[:PATTERN] or KIND@PATTERN with KIND * or one of {kinds}; line {number} is {line}")
            })
        });
        Ok(Suppressions { rules: rules.collect::<Result<_, _>>()?, text: text.to_owned() })
    }

    /// Whether the name of a call's function is enough to hide a finding, wherever that call was made.
    pub fn hide_calls_of(&self, kind: Kind, function: &str) -> bool {
        self.rules.iter().any(|rule| rule.kind.is_none_or(|own| own == kind) && occurs_in(&rule.pattern, function))
    }

    pub fn hide(&self, finding: &Finding) -> bool {
        self.rules.iter().any(|rule| {
            rule.kind.is_none_or(|kind| kind == finding.kind) && finding.sites.iter().any(|site| rule.matches(site))
        })
    }
}

impl Rule {
    fn parse(line: &str) -> Option<Rule> {
        let (kind, pattern) = line.split_once([':', '@']).unwrap_or((line, ""));
        let searches_frames = line[kind.len()..].starts_with('@');
        let kind = match kind.trim() {
            "*" => None,
            kind => Some(kind.to_ascii_lowercase().parse().ok()?),
        };
        Some(Rule { kind, pattern: pattern.trim().to_owned(), searches_frames })
    }

    fn matches(&self, site: &Site) -> bool {
        occurs_in(&self.pattern, &site.function)
            || self.matches_frame(&site.place)
            || self.searches_frames && site.frames.iter().any(|frame| self.matches_frame(frame))
    }

    fn matches_frame(&self, frame: &Frame) -> bool {
        let location = frame.location();
        let texts = [Some(&location), frame.caller.as_ref(), frame.module.as_ref()];
        texts.into_iter().flatten().any(|text| occurs_in(&self.pattern, text))
    }
}

fn occurs_in(pattern: &str, text: &str) -> bool {
    let rest = pattern.split('*').try_fold(text, |rest, piece| {
        let mut after_each = rest.match_indices(piece).map(|(at, _)| &rest[at + piece.len()..]);
        // `main.c:1` must not hide line 17.
        let ends_in_number = piece.ends_with(|c: char| c.is_ascii_digit()) && pattern.ends_with(piece);
        after_each.find(|after| !(ends_in_number && after.starts_with(|c: char| c.is_ascii_digit())))
    });
    rest.is_some()
}

#[cfg(test)]
mod tests {
    use super::super::report::samples::finding;
    use super::*;

    fn hides(rules: &str) -> bool {
        Suppressions::parse(rules).unwrap().hide(&finding(Kind::Leak, "/src@2/pool/main.c"))
    }

    #[test]
    fn only_the_form_with_an_at_sign_looks_at_the_callers() {
        for rules in ["leak@serve", "*@app.c:30", "leak @ /bin/app", "leak@main.c:17", "leak@aclrtFree", "leak:src@2"] {
            assert!(hides(rules), "{rules}");
        }
        for rules in ["leak:serve", "*:app.c:30", "leak:/bin/app", "leak@app.c:3", "overlap@serve", "leak:@serve"] {
            assert!(!hides(rules), "{rules}");
        }
    }

    #[test]
    fn rules_match_kind_and_place() {
        for rules in ["leak", "*:warm_up", "\u{feff}# pool\r\n\r\n Leak : pool/*.c:17 \r\n", "leak:aclrtFree"] {
            assert!(hides(rules), "{rules}");
        }
        for rules in ["", "overlap", "leak:main.c:1", "leak:other.c"] {
            assert!(!hides(rules), "{rules}");
        }
    }

    #[test]
    fn an_unknown_kind_names_its_line() {
        assert!(Suppressions::parse("leak\nleek:x").unwrap_err().contains("line 2 is \"leek:x\""));
    }
}
