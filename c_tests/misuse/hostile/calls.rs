//! Writes a random call of each function from its prototype, so that a new export is covered with no further work.

use std::fmt::Write;
use std::fs;

use super::samples::Samples;
use crate::support::{self, Language};

const HANDLES: &[(&str, &str)] = &[
    ("HcclComm", "COMM"),
    ("aclrtContext", "CONTEXT"),
    ("aclrtStream", "STREAM"),
    ("aclrtEvent", "EVENT"),
    ("aclrtNotify", "NOTIFY"),
    ("aclrtAllocatorDesc", "ALLOCATOR"),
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
    ("aclmdlRI", "GRAPH"),
    ("aclrtTaskGrp", "TASK_GROUP"),
    ("aclmdlRICondHandle", "CONDITION"),
    ("aclrtLabel", "LABEL"),
    ("aclrtLabelList", "LABEL_LIST"),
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
        "aclrtMalloc" | "aclrtRecordEvent" | "aclmdlRICaptureEnd" | "aclmdlRIExecuteAsync" => 40,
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

/// Those that would hardly ever be valid by chance, or that must never be the driver's own arrays.
fn special_argument(function: &str, kind: &str, name: &str, is_const: bool) -> Option<&'static str> {
    Some(match (kind, name) {
        ("void*", "ptr" | "pHost") if function.starts_with("aclrtHost") => "registrable()",
        ("uint64_t", "size") if function.contains("Host") => "pick(BYTES)",
        (_, "flag") if function == "aclrtHostRegisterV2" => "ONE_OF(2, 2, 0x10000000, 0x10000002, 8, pick(FLAGS))",
        (_, "flag") if function == "aclrtCreateEventExWithFlag" => "(below(3) ? pick(FLAGS) : ACL_EVENT_IPC)",
        ("char*", "key") if !is_const => "place_for_key()",
        ("char*", "key") => "some_key()",
        ("size_t", "len") => "ONE_OF(65, 65, 65, 64, 0)",
        ("aclrtIpcEventHandle*", _) => "place_for_key()",
        ("aclrtIpcEventHandle", _) => "some_event_handle()",
        ("uint64_t", "shareableHandle") => "(below(4) ? *(uint64_t *)keys[below(KEYS)] : (uint64_t)odd_number())",
        (_, "shareableHandle") if function.contains("Export") => "place_for_key()",
        (_, "shareableHandle") => "some_key()",
        ("aclrtMemAccessDesc*", _) => "access_descriptions()",
        ("aclrtMemLocation*", _) => "pick(NUMBERS)",
        ("aclrtNotify*", "notifies") => "array_or_wild(NOTIFY)",
        ("void**", "dsts") => "array_or_wild(DEVICE)",
        ("void**", "srcs") => "array_or_wild(PINNED)",
        ("size_t*", "destMaxs" | "sizes") => "array_or_wild(BYTES)",
        ("size_t", "numAttrs") => "(below(4) ? 1 : pick(COUNT))",
        ("aclrtMemcpyBatchAttr*", _) => "batch_attributes()",
        ("aclrtRandomNumTaskInfo*", _) => "random_task()",
        ("aclrtReduceKind", _) => "(10 + pick(NUMBER))",
        ("void*", "reserve") => "(below(8) ? 0 : pick(PLAIN))",
        ("size_t", "outputSize") => "(below(4) ? 64 : pick(BYTES))",
        (_, "func") => "pick(FUNCTION)",
        // These count seconds, and a wait that is sure to end by itself is no deadlock.
        (_, "timeout") if mentions(function, &["Notify", "WaitEvent"]) => "ONE_OF(0, 0, -1)",
        _ => return None,
    })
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
        // A wait for what has been exported may rightly last for good, so that is in no pool.
        ("aclrtNotify", _) if mentions(function, &["Export", "Import"]) => "notify_to_export()".to_owned(),
        ("aclrtNotify*", _) if function.contains("Import") => take("PLAIN"),
        ("void*", "devAddr") if function.starts_with("aclrtValue") => "private_word()".to_owned(),
        _ if let Some(sort) = handle(&kind) => take(sort),
        _ if let Some(value) = special_argument(function, &kind, name, parameter.contains("const")) => value.to_owned(),
        ("aclmdlRICondTaskParams", _) => return "conditional()".to_owned(),
        ("aclrtLabel*", "labels") => "(below(8) ? array_of(LABEL) : bad_host_pointer())".to_owned(),
        // Any other text would leave a file behind.
        ("char*", "path") => r#"(below(8) ? (intptr_t)"/dev/null" : ONE_OF(0, 8, (intptr_t)"."))"#.to_owned(),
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
