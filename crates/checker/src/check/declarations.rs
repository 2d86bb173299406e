//! The arguments of a call as C declarations.

use super::call::{Argument, Layout};
use super::number::lane_bits;
use super::operand::{GUARD, Operand};
use super::signature::Kind;
use crate::dtype::{Dtype, UNDEFINED, format_with_code};

pub struct Declarations<'d> {
    /// The memory of the tensors still to be declared; empty if only phase one runs.
    operands: std::vec::IntoIter<&'d Operand>,
    pub lines: Vec<String>,
    /// What the names of each tensor's variables start with.
    pub tensors: Vec<String>,
    /// Calls that give everything back.
    pub releases: Vec<String>,
}

impl<'d> Declarations<'d> {
    pub fn new(operands: Vec<&'d Operand>) -> Self {
        Declarations { operands: operands.into_iter(), lines: Vec::new(), tensors: Vec::new(), releases: Vec::new() }
    }

    /// Declares what an argument needs, and returns its expression.
    pub fn argument(&mut self, name: &str, kind: Kind, argument: &Argument) -> String {
        let expression = self.value(name, kind, argument);
        if let Some(descriptor) = kind.descriptor().filter(|_| !matches!(argument, Argument::Null)) {
            self.releases.insert(0, format!("aclDestroy{descriptor}({expression})"));
        }
        expression
    }

    fn value(&mut self, name: &str, kind: Kind, argument: &Argument) -> String {
        match argument {
            Argument::Null => "NULL".to_owned(),
            Argument::Integer(code) if kind == Kind::DataType => Dtype::with_code(*code).unwrap_or(UNDEFINED).c_name(),
            Argument::Integer(value) if kind == Kind::Uint64 => format!("{}u", value.cast_unsigned()),
            Argument::Integer(value) => integer(*value),
            Argument::Floating(value) if kind == Kind::Float => format!("(float){}", floating((*value as f32).into())),
            Argument::Floating(value) => floating(*value),
            Argument::Text(text) => {
                self.lines.push(format!("char {name}_text[] = {};", string(text)));
                format!("{name}_text")
            }
            Argument::Scalar(dtype, value) => {
                self.lines.extend([
                    String::new(),
                    format!("unsigned char {name}_bytes[] = {{{}}};", list(value.iter().map(u8::to_string))),
                    format!("aclScalar *{name}_scalar = aclCreateScalar({name}_bytes, {});", dtype.c_name()),
                    format!("MUST({name}_scalar);"),
                ]);
                format!("{name}_scalar")
            }
            Argument::Tensor(tensor) => {
                let operand = self.operands.next();
                self.lines.push(String::new());
                self.lines.extend(operand.into_iter().flat_map(|operand| memory(name, operand)));
                self.lines.extend(descriptor(name, tensor.dtype, &tensor.layout, operand.is_some()));
                self.releases.extend(operand.map(|_| format!("aclrtFree({name}_memory)")));
                self.tensors.push(name.to_owned());
                format!("{name}_tensor")
            }
            Argument::List(members) => {
                let (descriptor, kind) =
                    kind.descriptor().zip(kind.member()).expect("only a list's kind is bound to one");
                let member_type = match kind {
                    Kind::Tensor => "aclTensor *",
                    Kind::Scalar => "aclScalar *",
                    Kind::Float => "float ",
                    Kind::Bool => "bool ",
                    _ => "int64_t ",
                };
                let items =
                    list(members.iter().zip(0..).map(|(item, at)| self.value(&format!("{name}_{at}"), kind, item)));
                let count = members.len();
                self.lines.extend([
                    String::new(),
                    format!("const {member_type}{name}_members[] = {{{items}}};"),
                    format!("acl{descriptor} *{name}_list = aclCreate{descriptor}({name}_members, {count});"),
                    format!("MUST({name}_list);"),
                ]);
                format!("{name}_list")
            }
        }
    }
}

fn floating(value: f64) -> String {
    match value {
        f64::INFINITY => "INFINITY".to_owned(),
        f64::NEG_INFINITY => "-INFINITY".to_owned(),
        _ if value.is_nan() => "NAN".to_owned(),
        _ => format!("{value:e}"),
    }
}

/// Text from a case stays text: nothing in it can end the literal or make a trigraph.
pub fn string(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b" _-,.".contains(&byte);
    let escaped =
        text.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") });
    format!("\"{}\"", escaped.collect::<String>())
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
    let format = format_with_code(layout.format).map_or(format!("(aclFormat){}", layout.format), |one| one.to_string());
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
