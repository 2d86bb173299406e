//! The stored cases, by operator.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use aclsim_checker::case::SUCCESS;
use aclsim_checker::check::call::Call;
use aclsim_checker::check::input;
use aclsim_checker::check::signature::{self, Signature, Signatures};
use aclsim_checker::check::verdict::Claim;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::vary;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variation {
    Views,
    Types,
    Inplace,
    Threads,
}

/// The fields of a case that only this harness reads.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Notes {
    fixed: Vec<String>,
    dense: Vec<String>,
    skip: Vec<Variation>,
}

#[derive(Clone)]
pub struct Case {
    /// Its file and line, and how it has been varied.
    pub origin: String,
    pub soc: Option<String>,
    pub call: Call,
    pub claim: Claim,
    /// For each argument, whether it keeps its dtype.
    pub fixed: Vec<bool>,
    /// For each argument, whether it keeps its layout.
    pub dense: Vec<bool>,
    pub skip: Vec<Variation>,
    /// It was written for the operator's plain form.
    pub is_borrowed: bool,
}

impl Case {
    pub fn new(origin: String, soc: Option<String>, call: Call, claim: Claim) -> Case {
        let free = vec![false; call.arguments.len()];
        Case { origin, soc, call, claim, fixed: free.clone(), dense: free, skip: Vec::new(), is_borrowed: false }
    }

    pub fn is_legal(&self) -> bool {
        self.claim.status == SUCCESS
    }

    pub fn has_elements(&self) -> bool {
        self.call.tensors().all(|tensor| !tensor.layout.shape.contains(&0))
    }

    pub fn allows(&self, variation: Variation) -> bool {
        !self.skip.contains(&variation)
    }

    /// The manual may leave out a type or a view that the code takes, so a variant may warn of that.
    pub fn varied(&self, how: &str) -> Case {
        let claim = Claim { ignores: Some("undocumented"), ..self.claim.clone() };
        Case { origin: format!("{} {how}", self.origin), claim, ..self.clone() }
    }
}

pub struct Suite {
    pub signatures: Signatures,
    /// The origin and the text of each case. Only those of the operators under test are parsed in full.
    lines: BTreeMap<String, Vec<(String, String)>>,
}

impl Suite {
    pub fn read() -> Suite {
        let signatures = signature::parse(&fs::read_to_string(root().join("include/signatures.json")).unwrap());
        let files = ["tests/cases", "examples/cases.jsonl"].map(|path| WalkDir::new(root().join(path)));
        let files = files.into_iter().flat_map(WalkDir::sort_by_file_name).map(|entry| entry.unwrap().into_path());
        let mut lines = Vec::new();
        for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "jsonl")) {
            let (name, text) = (file.strip_prefix(root()).unwrap().display(), fs::read_to_string(&file).unwrap());
            lines.extend(text.lines().zip(1..).map(|(text, number)| (format!("{name}:{number}"), text.to_owned())));
        }
        Suite::of(signatures.unwrap(), lines)
    }

    /// `cases` has the origin and the text of each.
    pub fn of(signatures: Signatures, cases: impl IntoIterator<Item = (String, String)>) -> Suite {
        #[derive(Deserialize)]
        struct Named {
            op: String,
        }
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (origin, text) in cases {
            let Named { op } = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{origin}: {error}"));
            lines.entry(op).or_default().push((origin, text));
        }
        Suite { signatures, lines }
    }

    pub fn has_no_strays(&self) -> Result<(), String> {
        let stray = self.lines.iter().find(|(operator, _)| !self.signatures.contains_key(*operator));
        stray.map_or(Ok(()), |(operator, lines)| Err(format!("{}: signatures.json has no {operator}", lines[0].0)))
    }

    /// An in-place form also gets those cases of the plain form that it can take.
    pub fn cases_of(&self, signature: &Arc<Signature>) -> Result<Vec<Case>, String> {
        let mut cases = self.written_for(&signature.name)?;
        if let Some(rest) = signature.name.strip_prefix("aclnnInplace") {
            let plain = self.written_for(&format!("aclnn{rest}"))?;
            cases.extend(plain.iter().filter_map(|case| vary::in_place(case, signature)));
        }
        Ok(cases)
    }

    fn written_for(&self, operator: &str) -> Result<Vec<Case>, String> {
        let lines = self.lines.get(operator).into_iter().flatten();
        lines.map(|(origin, text)| self.parse(origin, text).map_err(|error| format!("{origin}: {error}"))).collect()
    }

    fn parse(&self, origin: &str, text: &str) -> Result<Case, String> {
        let line = input::parse(text.as_bytes(), 0, &self.signatures).map_err(|error| format!("{error:#}"))?;
        let notes: Notes = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let call = line.call?;
        let names = || call.signature.parameters.iter().map(|parameter| &parameter.name);
        if let Some(stray) = notes.fixed.iter().chain(&notes.dense).find(|name| names().all(|own| own != *name)) {
            return Err(format!("fixed or dense has `{stray}`, which is not a parameter"));
        }
        let [fixed, dense] =
            [notes.fixed, notes.dense].map(|listed| names().map(|name| listed.contains(name)).collect());
        // A legal case lists all that it is to report.
        let mut claim = Claim::new(line.status, line.for_aclsim);
        claim.warns = claim.warns.or((line.status == SUCCESS).then(Vec::new));
        Ok(Case { fixed, dense, skip: notes.skip, ..Case::new(origin.to_owned(), line.soc, call, claim) })
    }
}
