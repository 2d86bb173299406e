//! A difference as a program, in the common subset of C and C++, that fails as long as the difference is there.

use super::call::{Argument, Call, Layout};
use super::data::{Data, GUARD, Operand};
use super::expected::Mismatch;
use super::number::lane_bits;
use super::operators::Role;
use crate::case::Status;
use crate::dtype::{Dtype, FORMATS, UNDEFINED};

const PRELUDE: &str = include_str!("program.c");

pub struct Difference<'d> {
    pub headline: String,
    pub call: &'d Call,
    pub soc: Option<&'d str>,
    pub status: Status,
    /// `None` if only phase one ran.
    pub data: Option<&'d Data<'d>>,
    pub mismatch: Option<Mismatch>,
    pub timeout_seconds: u64,
}

fn integer(value: i64) -> String {
    if value == i64::MIN { "INT64_MIN".to_owned() } else { value.to_string() }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    // C has no empty arrays.
    if items.is_empty() {
        "0".to_owned()
    } else {
        items.chunks(16).map(|row| row.join(", ")).collect::<Vec<_>>().join(",\n        ")
    }
}

fn bytes(bytes: &[u8]) -> String {
    list(bytes.iter().map(u8::to_string))
}

impl Difference<'_> {
    pub fn program(&self) -> String {
        let (start, helpers) = PRELUDE.split_once("// @upload@\n").expect("the prelude has this mark");
        let (upload, ordinal) = helpers.split_once("// @ordinal@\n").expect("the prelude has this mark");
        let is_rounded = self.mismatch.as_ref().is_some_and(|mismatch| mismatch.allowed[0] != mismatch.allowed[1]);
        // The headline holds text from the case and from the library, which must stay inside the comment.
        let headline = self.headline.replace(char::is_control, " ").replace("*/", "* /").replace("/*", "/ *");
        let body: String = self
            .statements()
            .iter()
            .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
            .collect();
        format!(
            "/* {headline} */\n{}{}{}\nint main(void) {{\n{body}}}\n",
            start.replace("@HEADER@", self.call.operator.header),
            if self.data.is_some() { upload } else { "" },
            if is_rounded { ordinal } else { "" },
        )
    }

    fn statements(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.soc.iter().map(|soc| format!(r#"setenv("ACLSIM_SOC", "{soc}", 1);"#)).collect();
        lines.push("aclrtStream stream = NULL;".into());
        lines.push("MUST(aclInit(NULL) == 0 && aclrtSetDevice(0) == 0 && aclrtCreateStream(&stream) == 0);".into());
        lines.push(format!("alarm({});", self.timeout_seconds));
        let (mut arguments, mut releases) = (Vec::new(), Vec::new());
        for (at, (argument, &(name, role))) in self.call.arguments.iter().zip(self.call.operator.parameters).enumerate()
        {
            arguments.push(match argument {
                Argument::Null => "NULL".to_owned(),
                Argument::Integer(code) if role == Role::DataType => {
                    Dtype::with_code(*code).unwrap_or(UNDEFINED).c_name()
                }
                Argument::Integer(value) => integer(*value),
                Argument::Scalar(dtype, value) => {
                    lines.extend([
                        String::new(),
                        format!("unsigned char {name}_bytes[] = {{{}}};", bytes(value)),
                        format!("aclScalar *{name}_scalar = aclCreateScalar({name}_bytes, {});", dtype.c_name()),
                        format!("MUST({name}_scalar);"),
                    ]);
                    releases.push(format!("aclDestroyScalar({name}_scalar)"));
                    format!("{name}_scalar")
                }
                Argument::Tensor(tensor) => {
                    let operand = self.data.and_then(|data| data.operands[at].as_ref());
                    lines.push(String::new());
                    lines.extend(operand.into_iter().flat_map(|operand| memory(name, operand)));
                    lines.extend(descriptor(name, tensor.dtype, &tensor.layout, operand.is_some()));
                    releases.push(format!("aclDestroyTensor({name}_tensor)"));
                    releases.extend(operand.map(|_| format!("aclrtFree({name}_memory)")));
                    format!("{name}_tensor")
                }
            });
        }
        lines.extend(self.phases(&arguments.join(", ")));
        lines.push(String::new());
        lines.extend(releases.iter().map(|release| format!("MUST({release} == 0);")));
        lines.push("MUST(aclrtDestroyStream(stream) == 0 && aclrtResetDevice(0) == 0 && aclFinalize() == 0);".into());
        lines.extend([r#"puts("no difference");"#.into(), "return 0;".into()]);
        lines
    }

    fn phases(&self, arguments: &str) -> Vec<String> {
        let operator = self.call.operator.name;
        let mut lines = vec![
            String::new(),
            "uint64_t size = 0;".into(),
            "aclOpExecutor *executor = NULL;".into(),
            format!("aclnnStatus status = {operator}GetWorkspaceSize({arguments}, &size, &executor);"),
            r#"printf("phase one returned %d\n", (int)status);"#.into(),
        ];
        lines.extend(match self.status {
            Status::Code(code) => Some(format!("MUST(status == {code});")),
            Status::Refused => Some("MUST(status != 0);".into()),
            Status::Unknown => None,
        });
        let mut accepted: Vec<String> = match self.data {
            None => vec!["aclDestroyAclOpExecutor(executor);".into()],
            Some(_) => vec![
                "void *workspace = NULL;".into(),
                "MUST(size == 0 || aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST) == 0);".into(),
                format!("MUST({operator}(workspace, size, executor, stream) == 0);"),
                "MUST(aclrtSynchronizeStream(stream) == 0);".into(),
                "MUST(size == 0 || aclrtFree(workspace) == 0);".into(),
            ],
        };
        if let Some(&Mismatch { argument, position, width, allowed: [low, high], .. }) = self.mismatch.as_ref() {
            let from = format!("{}_memory + {position}", self.call.operator.parameters[argument].0);
            let ordinal = |bits: &str| format!("ordinal({bits}, {width})");
            accepted.extend([
                "uint64_t bits = 0;".into(),
                format!("MUST(aclrtMemcpy(&bits, {width}, {from}, {width}, ACL_MEMCPY_DEVICE_TO_HOST) == 0);"),
                r#"printf("the bits are 0x%llx\n", (unsigned long long)bits);"#.into(),
                if low == high {
                    format!("MUST(bits == {low:#x}u);")
                } else {
                    let [low, bits, high] = [&format!("{low:#x}u"), "bits", &format!("{high:#x}u")].map(ordinal);
                    format!("MUST({low} <= {bits} && {bits} <= {high});")
                },
            ]);
        }
        lines.push("if (status == 0) {".into());
        lines.extend(accepted.iter().map(|line| format!("    {line}")));
        lines.push("}".into());
        lines
    }
}

fn memory(name: &str, operand: &Operand) -> Vec<String> {
    let Some(fill) = operand.fill else { return Vec::new() };
    let ([(first0, count0), (first1, count1)], length, size) = (fill.runs, operand.bytes.len(), operand.size);
    let runs = format!("{first0:#x}u, {count0:#x}u, {first1:#x}u, {count1:#x}u");
    let mut lines = vec![format!("char *{name}_bytes = fill({length}, {}, {:#x}u, {runs});", fill.width, fill.seed)];
    if !operand.patched.is_empty() {
        // An element is written as its lanes, each with its position.
        let positions = || operand.patched.iter().flat_map(|slot| (slot * size..(slot + 1) * size).step_by(fill.width));
        let lane = |at: usize| format!("{:#x}", lane_bits(&operand.bytes[at..][..fill.width]));
        lines.extend([
            format!("static const size_t {name}_places[] = {{{}}};", list(positions().map(|at| at.to_string()))),
            format!("static const uint64_t {name}_values[] = {{{}}};", list(positions().map(lane))),
            format!(
                "for (size_t i = 0; i < {}; i++) memcpy({name}_bytes + {name}_places[i], &{name}_values[i], {});",
                positions().count(),
                fill.width
            ),
        ]);
    }
    lines.push(format!("char *{name}_memory = upload({name}_bytes, {length});"));
    lines
}

fn descriptor(name: &str, dtype: Dtype, layout: &Layout, has_memory: bool) -> [String; 4] {
    let [shape, strides, storage] =
        [&layout.shape, &layout.strides, &layout.storage].map(|sizes| list(sizes.iter().copied().map(integer)));
    let format = match FORMATS.iter().find(|(_, code)| *code == layout.format) {
        Some(("FRACTAL_Z_3D", _)) | None => format!("(aclFormat){}", layout.format),
        Some((format, _)) => format!("ACL_FORMAT_{format}"),
    };
    let data = if has_memory { format!("{name}_memory + {GUARD}") } else { "NULL".to_owned() };
    let (rank, offset, storage_rank) = (layout.shape.len(), integer(layout.offset), layout.storage.len());
    [
        format!(
            "const int64_t {name}_shape[] = {{{shape}}}, {name}_strides[] = {{{strides}}}, {name}_storage[] = {{{storage}}};"
        ),
        format!(
            "aclTensor *{name}_tensor = aclCreateTensor({name}_shape, {rank}, {}, {name}_strides, {offset},",
            dtype.c_name()
        ),
        format!("    {format}, {name}_storage, {storage_rank}, {data});"),
        format!("MUST({name}_tensor);"),
    ]
}
