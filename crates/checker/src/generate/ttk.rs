//! A case of the vendor's workflow, and the CSV of such cases that its kernel test tool TTK runs.

use aclsim_analyzer::model::{ParamType, ValueDomain};
use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;

use super::render::stretches;
use crate::dtype::Dtype;

#[derive(Clone, Default, Serialize)]
pub struct MappedCase {
    pub id: String,
    pub source: &'static str,
    pub params: IndexMap<String, Json>,
    pub inputs: IndexMap<String, Descriptor>,
    pub outputs: IndexMap<String, Descriptor>,
    pub meta: IndexMap<&'static str, Json>,
}

/// A tensor or a list of them. An input that is left out has neither a shape nor members.
#[derive(Clone, Default, Serialize)]
pub struct Descriptor {
    pub kind: &'static str,
    pub dtype: String,
    pub format: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub param_type: Option<ParamType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tensor_count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_range: Option<DataRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_domain: Option<ValueDomain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub present: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tensors: Option<Vec<Descriptor>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DataRange {
    Normal,
    Zero,
    Extreme,
    Negative,
    TinyPos,
    AllOnes,
    NearZero,
    WithInf,
    WithNan,
}

impl DataRange {
    pub const UNUSUAL: [Self; 8] = [
        Self::Zero,
        Self::Extreme,
        Self::Negative,
        Self::TinyPos,
        Self::AllOnes,
        Self::NearZero,
        Self::WithInf,
        Self::WithNan,
    ];

    pub fn bounds(self, dtype: &str, domain: Option<&ValueDomain>) -> [f64; 2] {
        let greatest = if dtype == "float16" { f64::from(half::f16::MAX) } else { f64::from(half::bf16::MAX) };
        match self {
            Self::Normal => domain.map_or([-10.0, 10.0], |domain| stretches(domain)[0]),
            Self::Zero => [0.0, 0.0],
            Self::Extreme => [greatest * 0.9, greatest],
            Self::Negative => [-100.0, -0.01],
            Self::TinyPos => [1e-7, 1e-5],
            Self::AllOnes => [1.0, 1.0],
            Self::NearZero => [-0.01, 0.01],
            Self::WithInf => [1.0, f64::INFINITY],
            Self::WithNan => [f64::NAN, f64::NAN],
        }
    }
}

impl Descriptor {
    pub fn new(dtype: &str, format: &str) -> Self {
        Self { kind: "tensor", dtype: dtype.to_owned(), format: format.to_owned(), ..Self::default() }
    }

    pub fn is_given(&self) -> bool {
        self.shape.is_some() || self.tensors.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.shape.iter().any(|shape| shape.contains(&0)) || self.tensors.iter().flatten().any(Self::is_empty)
    }

    pub fn with_range(mut self, range: DataRange) -> Self {
        self.data_range = Some(range);
        self.tensors.iter_mut().flatten().for_each(|member| member.data_range = Some(range));
        self
    }

    /// What `one` says of it, or of each of its members.
    fn each(&self, one: impl Fn(&Descriptor) -> String) -> String {
        self.tensors.as_ref().map_or_else(|| one(self), |members| tuple(members.iter().map(&one)))
    }

    fn shapes(&self) -> String {
        self.each(|own| own.shape.as_ref().map_or("None".to_owned(), |shape| tuple(shape.iter().map(i64::to_string))))
    }

    /// One dtype stands for all members of a list.
    fn dtypes(&self) -> String {
        if self.tensors.is_some() { tuple([quoted(&self.dtype)]) } else { quoted(&self.dtype) }
    }

    fn ranges(&self) -> String {
        let mut bounds = self.data_range.unwrap_or(DataRange::Normal).bounds(&self.dtype, self.value_domain.as_ref());
        if let Some((least, most)) = Dtype::in_model(&self.dtype).filter(|dtype| dtype.is_integer()).map(Dtype::bounds)
        {
            bounds = bounds.map(|bound| if bound.is_nan() { 0.0 } else { bound.clamp(least as f64, most as f64) });
        }
        self.each(|_| {
            tuple(bounds.map(|bound| {
                if bound.is_finite() { format!("{bound:?}") } else { format!("float('{bound}')").to_lowercase() }
            }))
        })
    }

    fn tolerances(&self) -> String {
        self.each(|own| if own.dtype == "float32" { "(0.0001, 0.0001)" } else { "(0.001, 0.001)" }.to_owned())
    }
}

fn tuple(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
}

/// JSON's strings are also Python's.
fn quoted(text: &str) -> String {
    Json::from(text).to_string()
}

fn python(value: &Json) -> String {
    match value {
        Json::Null => "None".to_owned(),
        Json::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Json::Array(items) => format!("[{}]", items.iter().map(python).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

/// Each column's name and content, in the order that TTK wants.
fn row(op_name: &str, number: usize, case: &MappedCase) -> [(&'static str, String); 26] {
    let inputs = |one: fn(&Descriptor) -> String| tuple(case.inputs.values().map(one));
    let outputs =
        |one: fn(&Descriptor) -> String| tuple(case.outputs.values().filter(|own| own.present != Some(false)).map(one));
    let params: Vec<String> =
        case.params.iter().map(|(name, value)| format!("{}: {}", quoted(name), python(value))).collect();
    [
        ("testcase_name", format!("case{number:05}")),
        ("network_name", String::new()),
        ("op_name", op_name.to_owned()),
        ("input_shapes", inputs(Descriptor::shapes)),
        ("input_dtypes", inputs(Descriptor::dtypes)),
        ("input_formats", inputs(|own| quoted(&own.format))),
        ("output_shapes", outputs(Descriptor::shapes)),
        ("output_dtypes", outputs(Descriptor::dtypes)),
        ("output_formats", outputs(|own| quoted(&own.format))),
        ("input_ori_shapes", String::new()),
        ("input_ori_formats", String::new()),
        ("output_ori_shapes", String::new()),
        ("output_ori_formats", String::new()),
        ("attributes", format!("{{{}}}", params.join(", "))),
        ("input_data_ranges", inputs(Descriptor::ranges)),
        ("precision_tolerances", outputs(Descriptor::tolerances)),
        ("absolute_precision", "1e-8".to_owned()),
        ("output_inplace_indexes", "()".to_owned()),
        ("output_shape_unknown_indexes", "()".to_owned()),
        ("is_enabled", "True".to_owned()),
        ("remark", format!("original_id={}; source={}", case.id, case.source)),
        ("soc_series", String::new()),
        ("priority", "0".to_owned()),
        ("dump_file_prefix", String::new()),
        ("manual_input_binaries", "()".to_owned()),
        ("manual_golden_binaries", "()".to_owned()),
    ]
}

pub fn csv(op_name: &str, cases: &[MappedCase]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(row(op_name, 0, &MappedCase::default()).map(|(name, _)| name))?;
    for (number, case) in cases.iter().enumerate() {
        writer.write_record(row(op_name, number, case).map(|(_, content)| content))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
