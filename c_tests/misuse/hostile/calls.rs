//! Writes a random call of each function from its prototype, so that a new export is covered with no further work.

use std::fmt::Write;
use std::fs;

use super::samples::Samples;
use crate::support::{self, Language};

const HANDLES: [(&str, &str); 14] = [
    ("HcclComm", "COMM"),
    ("aclrtContext", "CONTEXT"),
    ("aclrtStream", "STREAM"),
    ("aclrtEvent", "EVENT"),
    ("aclrtDrvMemHandle", "PHYSICAL"),
    ("aclDataBuffer*", "DATA_BUFFER"),
    ("aclTensor*", "TENSOR"),
    ("aclScalar*", "SCALAR"),
    ("aclIntArray*", "INT_ARRAY"),
    ("aclFloatArray*", "FLOAT_ARRAY"),
    ("aclBoolArray*", "BOOL_ARRAY"),
    ("aclTensorList*", "TENSOR_LIST"),
    ("aclScalarList*", "SCALAR_LIST"),
    ("aclOpExecutor*", "EXECUTOR"),
];

/// `calls.h` and `sample_numbers.h` for `driver.c`, and a header that includes all of the library's.
pub fn write_into(folder: &std::path::Path) {
    let files = walkdir::WalkDir::new(support::root().join("include")).sort_by_file_name().into_iter().flatten();
    let includes: String = files
        .filter(|file| file.path().extension().is_some_and(|it| it == "h"))
        .map(|file| format!("#include {:?}\n", file.path()))
        .collect();
    fs::write(folder.join("all.h"), includes).unwrap();
    let text = support::output_of(Language::C.compiler().args(["-E", "-P", "-g0"]).arg(folder.join("all.h")));
    let (exported, mut calls) = (support::exported_symbols(), String::new());
    let Samples { numbers, starts } = Samples::read();
    let numbers: String = numbers.iter().map(|number| format!("{number:?},\n")).collect();
    fs::write(folder.join("sample_numbers.h"), numbers).unwrap();
    for declaration in text.split(';') {
        let Some((head, parameters)) = declaration.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once('('))
        else {
            continue;
        };
        let (result, name) = split_name(head.rsplit([')', '}']).next().unwrap());
        if let Some(starts) = name.strip_suffix("GetWorkspaceSize").and_then(|operator| starts.get(operator)) {
            writeln!(calls, "CALL({name}, 0, {})", phase_one(name, parameters, starts)).unwrap();
        } else if exported.contains(name) {
            let weight = if starts.contains_key(name) { 0 } else { weight(name) };
            writeln!(calls, "CALL({name}, {weight}, {})", body(name, &result, parameters)).unwrap();
        }
    }
    fs::write(folder.join("calls.h"), calls).unwrap();
}

/// The type without qualifiers and spaces, and the name.
fn split_name(declaration: &str) -> (String, &str) {
    let declaration = declaration.trim();
    let (kind, name) = declaration.split_at(declaration.rfind([' ', '*']).map_or(0, |at| at + 1));
    (kind.replace("const", "").replace("struct", "").replace("union", "").split_whitespace().collect(), name)
}

fn handle(kind: &str) -> Option<&'static str> {
    HANDLES.iter().find(|(name, _)| *name == kind).map(|&(_, sort)| sort)
}

fn mentions(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| name.contains(word))
}

/// What wipes the slate or stalls a thread is rare, so that state builds up in between.
fn weight(function: &str) -> u32 {
    match function {
        _ if mentions(function, &["Finalize", "ResetDevice", "Context", "FailureMode", "Subscribe", "aclsim"]) => 1,
        "aclrtMalloc" | "aclrtRecordEvent" => 40,
        _ if mentions(function, &["Memcpy", "Memset", "aclrtCreate"]) => 20,
        _ => 6,
    }
}

fn phase_one(function: &str, parameters: &str, samples: &[usize]) -> String {
    let arguments = parameters.split(',').enumerate().map(|(position, parameter)| {
        let (kind, name) = split_name(parameter);
        let value = match &*kind {
            _ if ["workspaceSize", "executor"].contains(&name) => return argument(function, parameter),
            _ if let Some(sort) = handle(&kind) => format!("descriptor({sort}, argument({position}))"),
            "char*" => format!("descriptor(TEXT, argument({position}))"),
            "aclDataType" => format!("data_type(number({position}))"),
            "double" | "float" => format!("real(number({position}))"),
            _ => format!("integer(number({position}))"),
        };
        format!("({}){value}", parameter.trim().strip_suffix(name).unwrap())
    });
    let starts = if samples.is_empty() { "-1".to_owned() } else { format!("{samples:?}").replace(['[', ']'], "") };
    format!("(choose_sample(ONE_OF({starts})), status({function}({})))", arguments.collect::<Vec<_>>().join(", "))
}

fn body(function: &str, result: &str, parameters: &str) -> String {
    let parameters = parameters.split(',').filter(|parameter| parameter.trim() != "void");
    let arguments: Vec<_> = parameters.map(|parameter| argument(function, parameter)).collect();
    let call = format!("{function}({})", arguments.join(", "));
    match (result, handle(result)) {
        (_, Some(sort)) => format!("keep({sort}, {call})"),
        ("aclError" | "aclnnStatus" | "HcclResult", _) => format!("status({call})"),
        _ => format!("({call}, true)"),
    }
}

fn argument(function: &str, parameter: &str) -> String {
    let (kind, name) = split_name(parameter);
    let memory = match function {
        _ if function.contains("Host") => "PINNED",
        _ if name == "virPtr" => "RANGE",
        _ => "DEVICE",
    };
    let is_destructor = mentions(function, &["Destroy", "Free", "Release"]);
    let take = |sort: &str| format!("{}({sort})", if is_destructor { "doomed" } else { "pick" });
    let value = match (kind.as_str(), name) {
        _ if let Some(sort) = handle(&kind) => take(sort),
        ("HcclComm*", "comm") if function == "HcclCreateSubCommConfig" => take("COMMS"),
        ("HcclRootInfo*", _) if parameter.contains("const") => take("ROOT_INFO"),
        ("HcclCommConfig*", _) => take("COMM_CONFIG"),
        ("HcclSendRecvItem*", _) => take("ITEMS"),
        ("HcclDataType", _) => take("COMM_TYPE"),
        ("char*", "clusterInfo") => take("RANK_TABLE"),
        (_, "devices" | "rankIds") => take("RANKS"),
        ("void*", _) if mentions(name, &["Count", "ispls"]) => take("NUMBERS"),
        ("uint64_t", "count" | "sendCount" | "recvCount") if function.starts_with("Hccl") => take("COUNT"),
        ("aclTensor**", _) => take("TENSORS"),
        ("aclScalar**", _) => take("SCALARS"),
        ("void**", _) if mentions(function, &["Malloc", "Reserve"]) => format!("out({memory})"),
        ("int64_t**", _) => "out(HEAP_ARRAY)".to_owned(),
        _ if let Some(sort) = kind.strip_suffix('*').and_then(handle) => format!("out({sort})"),
        ("void*", "dst" | "src") => take("MEMORY"),
        ("void*", "workspace") => take("WORKSPACE"),
        ("void*", "value") => take("PLAIN"),
        ("void*", "expectPtr") => "(below(8) ? 0 : pick(RANGE))".to_owned(),
        ("void*", _) => take(memory),
        ("char*", _) if parameter.contains("const") || name == "pkgName" => take("TEXT"),
        ("int64_t*", _) if parameter.contains("const") => take("NUMBERS"),
        ("aclrtPhysicalMemProp*", _) => take("PROPERTIES"),
        ("aclrtMallocConfig*", _) => take("MALLOC_CONFIG"),
        _ if kind.ends_with('*') => take("PLAIN"),
        ("aclrtHostFunc" | "aclrtCallback", _) => take("FUNCTION"),
        ("aclDataType", _) => take("DATA_TYPE"),
        ("HcclConfigValue", _) => format!("{{(int32_t){}}}", take("NUMBER")),
        // With no limit this call waits for good by right.
        (_, "timeout") if function == "aclrtProcessReport" => take("SHORT_TIMEOUT"),
        (_, "timeout") => take("TIMEOUT"),
        (_, "threadId") => take("THREAD"),
        (_, "flag") => take("FLAGS"),
        (_, "workspaceSize") => take("WORKSPACE_SIZE"),
        // A smaller card would leave the rest of the run without memory.
        ("uint64_t", "bytes") => "ONE_OF(0, 64 << 20, -1)".to_owned(),
        ("size_t", "size" | "count" | "destMax" | "maxCount" | "dpitch" | "spitch" | "width") => take("BYTES"),
        _ if mentions(name, &["Num", "num", "size", "height"]) => take("COUNT"),
        _ => take("NUMBER"),
    };
    format!("({}){value}", parameter.trim().strip_suffix(name).unwrap())
}
