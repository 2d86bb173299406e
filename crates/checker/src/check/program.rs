//! A difference as a program, in the common subset of C and C++, that fails as long as the difference is there.

use super::call::Call;
use super::compare::Mismatch;
use super::data::Data;
use super::declarations::{Declarations, string};
use super::number::{decode, encode};
use super::own;
use crate::case::Status;
use crate::dtype::Class;

const PRELUDE: &str = include_str!("program.c");

pub struct Difference<'d> {
    pub call: &'d Call,
    pub soc: Option<&'d str>,
    pub status: Status,
    /// `None` if only phase one ran.
    pub data: Option<&'d Data<'d>>,
    pub flaw: Option<Flaw>,
    pub timeout_seconds: u64,
}

/// What is wrong with a call that has the right status.
pub enum Flaw {
    Value(Mismatch),
    /// The tensor's position among those of the call, and the shape that it must have.
    Shape(usize, Vec<i64>),
    /// A kind, and whether it must be found.
    Finding(String, bool),
    Message(String),
}

/// A headline holds text from the case and from the library, which must stay inside the comment.
pub fn comment(headline: &str) -> String {
    format!("/* {} */\n", headline.replace(char::is_control, " ").replace("*/", "* /").replace("/*", "/ *"))
}

impl Difference<'_> {
    pub fn program(&self) -> String {
        let (start, helpers) = PRELUDE.split_once("// @upload@\n").expect("the prelude has this mark");
        let (upload, ordinal) = helpers.split_once("// @ordinal@\n").expect("the prelude has this mark");
        let is_own = self.call.signature.header.is_empty();
        let mut headers = if is_own { "aclnn/acl_meta.h" } else { &self.call.signature.header }.to_owned();
        let prototypes = if is_own { own::prototypes(&self.call.signature) } else { String::new() };
        let mut needs_ordinal = false;
        match &self.flaw {
            Some(Flaw::Finding(..)) => headers += ">\n#include <aclsim/aclsim.h",
            Some(Flaw::Value(mismatch)) => needs_ordinal = mismatch.is_range && mismatch.lane.class == Class::Float,
            _ => {}
        }
        let body: String = self
            .statements()
            .iter()
            .map(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
            .collect();
        format!(
            "{}{prototypes}{}{}\nint main(void) {{\n{body}}}\n",
            start.replace("@HEADER@", &headers),
            if self.data.is_some() { upload } else { "" },
            if needs_ordinal { ordinal } else { "" },
        )
    }

    fn statements(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.soc.iter().map(|soc| format!(r#"setenv("ACLSIM_SOC", "{soc}", 1);"#)).collect();
        lines.push("aclrtStream stream = NULL;".into());
        lines.push("MUST(aclInit(NULL) == 0 && aclrtSetDevice(0) == 0 && aclrtCreateStream(&stream) == 0);".into());
        lines.push(format!("alarm({});", self.timeout_seconds));
        let mut declarations = Declarations::new(self.data.iter().flat_map(|data| data.tensors()).collect());
        let arguments = self.call.signature.parameters.iter().zip(&self.call.arguments);
        let arguments: Vec<String> = arguments
            .map(|(parameter, argument)| declarations.argument(&parameter.name, parameter.kind, argument))
            .collect();
        lines.extend(declarations.lines);
        lines.extend(self.phases(&arguments.join(", ")));
        lines.extend(self.flaw.iter().flat_map(|flaw| assertions(flaw, &declarations.tensors)));
        lines.push(String::new());
        lines.extend(declarations.releases.iter().map(|release| format!("MUST({release} == 0);")));
        lines.push("MUST(aclrtDestroyStream(stream) == 0 && aclrtResetDevice(0) == 0 && aclFinalize() == 0);".into());
        lines.extend([r#"puts("no difference");"#.into(), "return 0;".into()]);
        lines
    }

    fn phases(&self, arguments: &str) -> Vec<String> {
        let operator = &self.call.signature.name;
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
        let accepted: Vec<String> = match self.data {
            None => vec!["aclDestroyAclOpExecutor(executor);".into()],
            Some(_) => vec![
                "void *workspace = NULL;".into(),
                "MUST(size == 0 || aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST) == 0);".into(),
                format!("MUST({operator}(workspace, size, executor, stream) == 0);"),
                "MUST(aclrtSynchronizeStream(stream) == 0);".into(),
                "MUST(size == 0 || aclrtFree(workspace) == 0);".into(),
            ],
        };
        lines.push("if (status == 0) {".into());
        lines.extend(accepted.iter().map(|line| format!("    {line}")));
        lines.push("}".into());
        lines
    }
}

/// The statements that fail as long as the flaw is there.
fn assertions(flaw: &Flaw, tensors: &[String]) -> Vec<String> {
    match flaw {
        Flaw::Value(mismatch) => {
            let (from, width) =
                (format!("{}_memory + {}", tensors[mismatch.tensor], mismatch.position), mismatch.lane.bits / 8);
            vec![
                "uint64_t bits = 0;".into(),
                format!("MUST(aclrtMemcpy(&bits, {width}, {from}, {width}, ACL_MEMCPY_DEVICE_TO_HOST) == 0);"),
                r#"printf("the bits are 0x%llx\n", (unsigned long long)bits);"#.into(),
                format!("MUST(status != 0 || ({}));", allowed(mismatch)),
            ]
        }
        Flaw::Shape(tensor, shape) => {
            let lengths = shape.iter().enumerate().map(|(axis, length)| format!(" && dims[{axis}] == {length}"));
            vec![
                "static int64_t *dims = NULL;".into(),
                "uint64_t rank = 0;".into(),
                format!("MUST(aclGetViewShape({}_tensor, &dims, &rank) == 0);", tensors[*tensor]),
                format!("MUST(rank == {}{});", shape.len(), lengths.collect::<String>()),
            ]
        }
        Flaw::Finding(kind, is_wanted) => {
            vec![format!("MUST(aclsimCountFindings({}) {} 0);", string(kind), if *is_wanted { ">" } else { "==" })]
        }
        Flaw::Message(words) => vec![
            "const char *message = aclGetRecentErrMsg();".into(),
            format!("MUST(message && strstr(message, {}));", string(words)),
        ],
    }
}

/// A condition on `bits`.
fn allowed(&Mismatch { lane, allowed: [low, high], is_range, .. }: &Mismatch) -> String {
    let ordinal = |bits: &str| format!("ordinal({bits}, {})", lane.bits / 8);
    let literal = |bits: u64| format!("{bits:#x}u");
    if !is_range {
        format!("bits == {}", literal(low))
    } else if lane.is_integer() {
        // Differences that wrap around serve both signs.
        let mask = u64::MAX >> (64 - lane.bits);
        format!("((bits - {}) & {}) <= {}", literal(low), literal(mask), literal(high.wrapping_sub(low) & mask))
    } else if decode(lane, low).is_some_and(f64::is_nan) {
        format!("llabs({}) > {:#x}", ordinal("bits"), encode(lane, f64::INFINITY).unwrap_or(0))
    } else {
        let [low, bits, high] = [&literal(low), "bits", &literal(high)].map(ordinal);
        format!("{low} <= {bits} && {bits} <= {high}")
    }
}
