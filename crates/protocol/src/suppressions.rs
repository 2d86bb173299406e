//! Findings that the user has asked not to see.

use std::path::Path;

use strum::VariantArray;

use super::kind::Kind;
use super::report::{Finding, Site};

/// One rule a line: `KIND` or `KIND:PATTERN`, where `*` stands for any kind or any text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suppressions(Vec<Rule>);

#[derive(Clone, Debug, PartialEq)]
struct Rule {
    kind: Option<Kind>,
    pattern: String,
}

impl Suppressions {
    pub fn read(path: &Path) -> Result<Suppressions, String> {
        let bytes = std::fs::read(path).map_err(|error| format!("a readable file ({error})"))?;
        Suppressions::parse(&String::from_utf8_lossy(&bytes))
    }

    fn parse(text: &str) -> Result<Suppressions, String> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim);
        let rules = lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let rules = rules.map(|(line, number)| {
            Rule::parse(line).ok_or_else(|| {
                let kinds: Vec<&str> = Kind::VARIANTS.iter().map(<&str>::from).collect();
                let kinds = kinds.join(", ");
                format!("UTF-8 lines of KIND[:PATTERN] with KIND * or one of {kinds}; line {number} is {line:?}")
            })
        });
        rules.collect::<Result<_, _>>().map(Suppressions)
    }

    pub fn hide(&self, finding: &Finding) -> bool {
        self.0.iter().any(|rule| {
            rule.kind.is_none_or(|kind| kind == finding.kind) && finding.sites.iter().any(|site| rule.matches(site))
        })
    }
}

impl Rule {
    fn parse(line: &str) -> Option<Rule> {
        let (kind, pattern) = line.split_once(':').unwrap_or((line, ""));
        let kind = match kind.trim() {
            "*" => None,
            kind => Some(kind.to_ascii_lowercase().parse().ok()?),
        };
        Some(Rule { kind, pattern: pattern.trim().to_owned() })
    }

    fn matches(&self, site: &Site) -> bool {
        let location = site.location();
        let texts = [Some(&location), Some(&site.function), site.caller.as_ref(), site.module.as_ref()];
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
    use super::*;

    fn leak_at(line: u32) -> Finding {
        let site = Site {
            role: "creation".into(),
            function: "aclCreateTensor".into(),
            file: Some("/src/pool/main.c".into()),
            line: Some(line),
            caller: Some("warm_up".into()),
            module: Some("/bin/app".into()),
            offset: 0,
        };
        let (kind, text) = (Kind::Leak, String::new());
        Finding { kind, severity: kind.severity(), message: text.clone(), count: 1, sites: vec![site], fix: text }
    }

    #[test]
    fn rules_match_kind_and_place() {
        let hides = |rules: &str| Suppressions::parse(rules).unwrap().hide(&leak_at(17));
        for rules in ["leak", "*:warm_up", "\u{feff}# pool\r\n\r\n Leak : pool/*.c:17 \r\n", "leak:aclCreateTensor"] {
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
