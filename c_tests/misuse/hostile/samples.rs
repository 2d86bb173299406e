//! Legal calls of each operator, taken from its cases. Chance alone would hardly ever get past an operator's checks.

use std::collections::BTreeMap;
use std::fs;

use aclsim_protocol::data_type::DataType;
use aclsim_protocol::format::Format;
use serde_json::Value;
use strum::VariantArray;

use crate::support;

const MOST_PER_OPERATOR: usize = 6;

/// The samples as one table of numbers, in the form that `samples.h` describes.
pub struct Samples {
    pub numbers: Vec<f64>,
    /// Where the samples of each operator start, by the name of its phase two.
    pub starts: BTreeMap<String, Vec<usize>>,
}

impl Samples {
    pub fn read() -> Samples {
        let signatures = crate::misuse::read_json(&support::root().join("include/signatures.json"));
        let starts = signatures.as_object().unwrap().keys().map(|name| (name.clone(), Vec::new())).collect();
        let mut samples = Samples { numbers: Vec::new(), starts };
        let mut files = support::files_in("tests/cases");
        files.retain(|file| file.extension().is_some_and(|it| it == "jsonl"));
        for file in files {
            for line in fs::read_to_string(support::root().join(file)).unwrap().lines() {
                let case: Value = serde_json::from_str(line).unwrap();
                if case["status"].is_null() || case["status"] == 0 {
                    samples.add(&case, &signatures);
                }
            }
        }
        samples
    }

    /// The case serves the operator's in-place form too, where that has the same arguments but for the output.
    fn add(&mut self, case: &Value, signatures: &Value) {
        let name = case["op"].as_str().unwrap();
        let kinds = |name: &str| {
            let parameters = signatures[name]["parameters"].as_array().into_iter().flatten();
            parameters.map(|it| it["kind"].as_str().unwrap()).collect::<Vec<_>>()
        };
        for form in [name.to_owned(), name.replacen("aclnn", "aclnnInplace", 1)] {
            let is_wanted =
                |starts: &&mut Vec<_>| starts.len() < MOST_PER_OPERATOR && kinds(name).starts_with(&kinds(&form));
            let Some(starts) = self.starts.get_mut(&form).filter(is_wanted) else { continue };
            starts.push(self.numbers.len());
            let argument = |at: usize| &case["args"][signatures[name]["parameters"][at]["name"].as_str().unwrap()];
            let arguments = kinds(&form).into_iter().enumerate().flat_map(|(at, kind)| encode(kind, argument(at)));
            self.numbers.extend(node(encode("string", &case["soc"]).into_iter().chain(arguments)));
        }
    }
}

fn node(contents: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let contents: Vec<f64> = contents.into_iter().collect();
    [&[contents.len() as f64][..], &contents].concat()
}

fn encode(kind: &str, value: &Value) -> Vec<f64> {
    let items = || value.as_array().into_iter().flatten();
    match kind {
        _ if value.is_null() => vec![-1.0],
        "tensor" => {
            let name = value["format"].as_str().unwrap_or("ND");
            let format =
                Format::VARIANTS.iter().find(|format| format.to_string().ends_with(&format!("_{name}"))).unwrap();
            let (dims, storage) = (encode("int_array", &value["shape"]), encode("int_array", &value["storage"]));
            node([vec![dtype(&value["dtype"]), f64::from(*format as i32)], dims, storage].concat())
        }
        "scalar" => node([dtype(&value["dtype"]), number(&value["value"])]),
        "data_type" => node([dtype(value)]),
        "string" => node(value.as_str().unwrap().bytes().map(f64::from)),
        _ if let Some(member) = kind.strip_suffix("_list") => node(items().flat_map(|item| encode(member, item))),
        _ if kind.ends_with("_array") => node(items().map(number)),
        _ => node([number(value)]),
    }
}

/// The driver makes up its own infinities.
fn number(value: &Value) -> f64 {
    value.as_f64().or(value.as_bool().map(f64::from)).unwrap_or(1.0)
}

fn dtype(value: &Value) -> f64 {
    let found = DataType::VARIANTS.iter().find(|dtype| value == dtype.name());
    found.map_or_else(|| number(value), |dtype| f64::from(*dtype as i32))
}
