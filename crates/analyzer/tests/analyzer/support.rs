//! Writes small operator folders and analyzes them.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use aclsim_analyzer::AnalyzeArgs;
use aclsim_analyzer::model::{MODEL_FILE, Model};
use clap::Parser;
use serde_json::Value;
use tempfile::TempDir;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    args: AnalyzeArgs,
}

/// A repository in a temporary folder, whose operator under test is `Demo` in `math/demo`.
pub struct Tree(TempDir);

pub const DEF: &str = "math/demo/op_host/demo_def.cpp";
pub const INFER: &str = "math/demo/op_host/demo_infershape.cpp";
pub const TILING: &str = "math/demo/op_host/demo_tiling.cpp";
pub const API: &str = "math/demo/op_api/aclnn_demo.cpp";

/// A registration whose constructor begins on line 2.
pub fn definition(op_type: &str, constructor: &str) -> String {
    format!(
        "class {op_type} : public OpDef {{ public: explicit {op_type}(const char* name) : OpDef(name) {{\n{constructor}\n}} }};\nOP_ADD({op_type});\n"
    )
}

/// One entry a line, from a notation such as `x w? xs* -> y | axis:Int`. Every tensor is float32 or int8.
pub fn entries(notation: &str) -> String {
    let (tensors, attributes) = notation.split_once('|').unwrap_or((notation, ""));
    let (inputs, outputs) = tensors.split_once("->").unwrap_or((tensors, ""));
    let slot = |side: &str, word: &str| {
        let kind = if word.ends_with('?') {
            "OPTIONAL"
        } else if word.ends_with('*') {
            "DYNAMIC"
        } else {
            "REQUIRED"
        };
        let name = word.trim_end_matches(['?', '*']);
        format!("this->{side}(\"{name}\").ParamType({kind}).DataType({{ge::DT_FLOAT, ge::DT_INT8}});\n")
    };
    let attribute =
        |word: &str| word.split_once(':').map(|(name, kind)| format!("this->Attr(\"{name}\").{kind}();\n")).unwrap();
    let lines = inputs.split_whitespace().map(|word| slot("Input", word));
    let lines = lines
        .chain(outputs.split_whitespace().map(|word| slot("Output", word)))
        .chain(attributes.split_whitespace().map(attribute));
    lines.collect::<String>() + "this->AICore().AddConfig(\"ascend950\"); this->AICore().AddConfig(\"ascend910b\");"
}

impl Tree {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("version.cmake", "")
    }

    pub fn operator(notation: &str) -> Self {
        Self::new().with(DEF, definition("Demo", &entries(notation)))
    }

    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    /// Registers a shape inference whose body begins on line 2, after `helpers` on line 1.
    pub fn infers(self, helpers: &str, body: &str) -> Self {
        let function = format!(
            "static ge::graphStatus Infer(gert::InferShapeContext* c) {{\n{body}\nreturn ge::GRAPH_SUCCESS; }}"
        );
        self.with(
            INFER,
            format!("{} {function}\nIMPL_OP_INFERSHAPE(Demo).InferShape(Infer);\n", helpers.replace('\n', " ")),
        )
    }

    /// Registers a tiling whose body begins on line 2, after `helpers` on line 1.
    pub fn tiles(self, helpers: &str, body: &str) -> Self {
        let function =
            format!("static ge::graphStatus Tile(gert::TilingContext* c) {{\n{body}\nreturn ge::GRAPH_SUCCESS; }}");
        self.with(TILING, format!("{} {function}\nIMPL_OP_OPTILING(Demo).Tiling(Tile);\n", helpers.replace('\n', " ")))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Analyzes a folder. Unless the options name a Python, it is one that cannot import torch_npu.
    pub fn run(&self, folder: &str, options: &[&str]) -> Result<(ExitCode, String), String> {
        let folder = self.path(folder);
        let python = if options.contains(&"--python") { &[][..] } else { &["--python", "false"] };
        let command = Command::parse_from([&["analyze", folder.to_str().unwrap()], options, python].concat());
        let mut output = Vec::new();
        let code = aclsim_analyzer::run_to(&command.args, &mut output).map_err(|error| format!("{error:#}"))?;
        Ok((code, String::from_utf8(output).unwrap()))
    }

    pub fn written(&self, folder: &str) -> String {
        fs::read_to_string(self.path(folder).join("tests/whitebox").join(MODEL_FILE)).unwrap()
    }

    pub fn model_of(&self, folder: &str, options: &[&str]) -> Value {
        self.run(folder, options).unwrap();
        let model: Value = serde_json::from_str(&self.written(folder)).unwrap();
        let typed: Model = serde_json::from_value(model.clone()).unwrap();
        assert_eq!(serde_json::to_value(typed).unwrap(), model, "the public types read back what was written");
        model
    }

    pub fn model(&self) -> Value {
        self.model_of("math/demo", &[])
    }

    pub fn report(&self) -> String {
        self.run("math/demo", &[]).unwrap().1
    }

    pub fn error(&self) -> String {
        self.run("math/demo", &[]).unwrap_err()
    }
}

/// Why a field is unresolved, if it is.
pub fn open_reason<'m>(model: &'m Value, field: &str) -> Option<&'m str> {
    model["unresolved"].as_array().unwrap().iter().find(|entry| entry["field"] == field)?["reason"].as_str()
}

/// One key of every item of a list.
pub fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

pub const COPIES_SHAPE: &str = "*c->GetOutputShape(0) = *c->GetInputShape(0);";

/// The constraints in a list, without their citations.
pub fn uncited(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap().split("  # ").next().unwrap()).collect()
}

/// The least and the greatest rank of an input.
pub fn ranks(model: &Value, input: usize) -> [u64; 2] {
    ["min", "max"].map(|end| model["inputs"][input]["rank"][end].as_u64().unwrap())
}
