//! The methods of shapes, standard containers and strings.

use super::state::{Call, Operand};
use super::{Machine, Phase};
use crate::symbolic::*;

/// `std::string::npos`, as the built-in header has it.
const NO_POSITION: i64 = -1;

fn cursor(container: &Operand, at: Term) -> Term {
    let base = match container {
        Operand::Place(place) => place.pointer(),
        Operand::Value(value) => value.clone(),
    };
    Term::raw(Op::Cursor, vec![base, at])
}

fn offset(cursor: &Term) -> Term {
    if cursor.is(&Op::Cursor) { cursor.args()[1].clone() } else { unknown("an iterator is not followed") }
}

impl Machine<'_> {
    pub(super) fn call_container(&mut self, object: &Operand, call: &Call) -> Option<Operand> {
        let value = self.load(object);
        let args = self.load_all(&call.args);
        let name = &*call.name.name;
        if let Some(changed) = self.change(&value, name, &args) {
            if matches!(object, Operand::Value(_)) && self.phase == Phase::Shapes && name.contains("Dim") {
                self.forget_outputs("a shape is written through a pointer that is not followed");
            }
            self.store(object, changed);
            return Some(object.clone());
        }
        let length = || self.state.known.refine(len(&value));
        let is_text = is_text(&value);
        Some(Operand::Value(match (name, &args[..]) {
            ("GetDimNum" | "GetSize" | "Size" | "size" | "length", []) => length(),
            ("empty", []) if is_text => eq(&value, &text("")),
            ("IsScalar" | "empty", []) => eq(&length(), &int(0)),
            ("GetShapeSize", []) => apply("prod", vec![value]),
            ("GetDim", [at]) if index(&value, at).is(&Op::Unset) => int(0),
            ("GetDim" | "at", [at]) => return Some(self.element(object.clone(), at.clone())),
            ("front", []) => return Some(object.then(int(0))),
            ("back", []) => return Some(object.then(plus(&length(), -1))),
            (
                "c_str" | "GetString" | "get" | "GetStorageShape" | "GetOriginShape" | "GetShape"
                | "MutableOriginShape",
                [],
            ) => {
                return Some(object.clone());
            }
            ("data", []) if is_text => value,
            ("compare", [other]) => apply("strcmp", vec![value, other.clone()]),
            ("begin" | "cbegin" | "data" | "GetData", []) => cursor(object, int(0)),
            ("end" | "cend", []) => cursor(object, length()),
            ("find", [part]) if is_text => {
                let found = value.as_str()?.find(&**part.as_str()?);
                int(found.map_or(NO_POSITION, |at| at as i64))
            }
            ("find", [key]) if !is_text => cursor(object, position(&value, key)),
            ("count" | "contains", [key]) => contains_key(&value, key),
            ("reserve" | "shrink_to_fit", _) => null(),
            ("ToFloat" | "ToDouble" | "ToInt64" | "ToInt32" | "ToBool", []) => value,
            _ => return None,
        }))
    }

    /// The container after a method that changes it.
    fn change(&mut self, value: &Term, name: &str, args: &[Term]) -> Option<Term> {
        let one = |item: &Term| list(vec![item.clone()]);
        let length = len(value);
        Some(match (name, args) {
            ("SetDimNum", [length]) => resize(value, length),
            // A check since `SetDimNum` may have settled the rank.
            ("SetDim", [at, size]) if value.is(&Op::Resize) => {
                splice(&resize(&value.args()[0], &self.state.known.refine(length)), at, &one(size))
            }
            ("SetDim", [at, size]) => splice(value, at, &one(size)),
            ("SetScalar" | "clear", []) => Term::leaf(if value.is(&Op::Map) { Op::Map } else { Op::List }),
            ("insert" | "emplace", _) if value.is(&Op::Map) => {
                let entry = if let [pair] = args { pair.clone() } else { list(args.to_vec()) };
                Term::strict(Op::Map, value.args().iter().cloned().chain([entry]).collect())
            }
            ("AppendDim" | "push_back" | "emplace_back", [item]) => append(value, item),
            // A set is kept as a list, so its size holds only while its members are known to differ.
            ("insert" | "emplace", [item]) => match contains_key(value, item).as_bool() {
                Some(true) => value.clone(),
                Some(false) if item.is_constant() => append(value, item),
                _ => unknown("a set of open values is not followed"),
            },
            ("pop_back", []) => slice(value, &int(0), &plus(&length, -1)),
            ("resize", [count, rest @ ..]) if length.as_int() == Some(0) => {
                repeat(rest.first().unwrap_or(&int(0)), count)
            }
            ("resize", [count, ..]) => resize(value, count),
            ("assign", [from, to]) if from.is(&Op::Cursor) => self.between(from, to),
            ("assign", [count, item]) => repeat(item, count),
            ("insert", [at, from, to]) if from.is(&Op::Cursor) => insert(value, &offset(at), 0, self.between(from, to)),
            ("insert", [at, count, item]) => insert(value, &offset(at), 0, repeat(item, count)),
            ("insert", [at, item]) => {
                insert(value, &offset(at), 0, if item.is(&Op::List) { item.clone() } else { one(item) })
            }
            ("erase", [at]) => insert(value, &offset(at), 1, list(Vec::new())),
            _ => return None,
        })
    }

    /// The standard library's free functions that take no callback.
    pub(super) fn call_library(&mut self, call: &Call) -> Option<Operand> {
        let args = self.load_all(&call.args);
        let name = &*call.name.name;
        Some(Operand::Value(match (name, &args[..]) {
            ("move" | "forward" | "ref" | "cref" | "GetPrimaryFormat", [_]) => return Some(call.args[0].clone()),
            ("min" | "max", [_, _]) => apply(if name == "min" { "min" } else { "max" }, args),
            ("min" | "max", [items]) if items.is(&Op::List) => items
                .args()
                .iter()
                .cloned()
                .reduce(|a, b| apply(if name == "min" { "min" } else { "max" }, vec![a, b]))?,
            ("max", []) => match &*self.resolve(call.name.template_args.first()?).name {
                "int64_t" | "size_t" | "uint64_t" => int(i64::MAX),
                "int32_t" | "int" => int(i32::MAX.into()),
                "uint32_t" => int(u32::MAX.into()),
                _ => return None,
            },
            ("abs" | "fabs" | "llabs", [_]) => apply("abs", args),
            ("ceil" | "ceilf", [_]) => apply("ceil", args),
            ("floor" | "floorf", [_]) => apply("floor", args),
            ("strcmp", [a, b]) => match a.as_str().zip(b.as_str()) {
                Some((a, b)) => int(a.cmp(b) as i64),
                None => apply("strcmp", args),
            },
            ("strnlen", [string, most]) => apply("min", vec![len(string), most.clone()]),
            // With the closing NUL among the characters compared, it compares the whole strings.
            ("strncmp", [a, b, count])
                if [a, b].iter().any(|side| {
                    lt(&len(side), count).as_bool() == Some(true) && !(a.is_constant() && b.is_constant())
                }) =>
            {
                apply("strcmp", vec![a.clone(), b.clone()])
            }
            ("strncmp", [a, b, count]) => {
                let start =
                    |side: &Term| Some(side.as_str()?.bytes().take(count.as_int()? as usize).collect::<Vec<_>>());
                int(start(a)?.cmp(&start(b)?) as i64)
            }
            ("strstr", [whole, part]) if whole.as_str()?.contains(&**part.as_str()?) => part.clone(),
            ("strstr", [_, _]) => null(),
            ("memset_s" | "memcpy_s", [_, ..]) => {
                self.call_unknown(None, Call { args: call.args[..1].to_vec(), ..*call });
                int(0)
            }
            ("strlen" | "size", [items]) => len(items),
            ("make_pair" | "make_tuple" | "tie", _) => list(args),
            ("make_unique" | "make_shared", _) => {
                self.construct(call.name.template_args.first()?, call.args.clone(), false)
            }
            ("get", [_]) => {
                let which = call.name.template_args.first()?;
                let at = self.eval(
                    &which.extent.as_deref().cloned().unwrap_or_else(|| crate::cpp::ast::Expr::name(&which.name)),
                );
                return Some(call.args[0].then(at));
            }
            ("begin", [_]) => cursor(&call.args[0], int(0)),
            ("end", [items]) => cursor(&call.args[0], len(items)),
            ("find", [from, to, key]) => add(from, &position(&self.between(from, to), key)),
            ("distance", [from, to]) => sub(to, from),
            ("accumulate", [from, to, start]) => add(start, &apply("sum", vec![self.between(from, to)])),
            ("accumulate", [from, to, start, _]) if call.exprs[3].called_name() == Some("multiplies") => {
                mul(start, &apply("prod", vec![self.between(from, to)]))
            }
            ("CheckType", [dtype, allowed]) => contains_key(allowed, dtype),
            ("CanCast", [_, _]) => apply("can_cast", args),
            ("PromoteType", [a, b]) if a == b => a.clone(),
            ("PromoteType", [_, _]) => apply("promote", args),
            ("GetSizeByDataType" | "TypeSize", [dtype]) => match dtype.op() {
                Op::Enum(name) => int(crate::platform::dtype_width(name)?),
                _ => apply("itemsize", args),
            },
            _ => return None,
        }))
    }
}

fn append(sequence: &Term, item: &Term) -> Term {
    match sequence.parts() {
        (Op::Ite, [condition, a, b]) if a.is(&Op::List) && b.is(&Op::List) => {
            ite(condition, &append(a, item), &append(b, item))
        }
        _ => concat(vec![sequence.clone(), list(vec![item.clone()])]),
    }
}
