//! Reads slots and attributes from the record that running a registration leaves.

use serde_json::Value;

use super::slot::{Attribute, Slot};
use crate::cpp::ast::Symbol;
use crate::cpp::source::Site;
use crate::eval::INPUT;
use crate::model::ParamType;
use crate::platform;
use crate::symbolic::{Op, Term, as_float};

pub fn entries<'t>(record: &'t Term, prefix: &'static str) -> impl Iterator<Item = (&'t str, &'t Term)> {
    record.fields().filter_map(move |(key, entry)| Some((key.strip_prefix(prefix)?, entry)))
}

fn argument<'t>(entry: &'t Term, method: &str) -> Option<&'t Term> {
    entry.field(method)?.args().first()
}

/// The formats in a list; none unless all of them can be worked out.
fn formats(list: &Term) -> Vec<Symbol> {
    let name = |term: &Term| if let Op::Enum(name) = term.op() { Some(name.clone()) } else { None };
    list.args().iter().map(name).collect::<Option<_>>().filter(|_| list.is(&Op::List)).unwrap_or_default()
}

pub struct Reader<'r> {
    pub operator: &'r Term,
    pub sites: &'r [Site],
    pub is_aicpu: bool,
}

impl Reader<'_> {
    pub fn site(&self, entry: &Term) -> Option<Site> {
        self.sites.get(usize::try_from(entry.field("site")?.as_int()?).ok()?).cloned()
    }

    /// The slots of one side, where a SoC's own entry replaces the general one of that name.
    pub fn slots(&self, side: &'static str, config: Option<&Term>) -> Vec<Slot> {
        let mut slots = self.declared(side, config);
        let inputs = if side == INPUT { slots.clone() } else { self.slots(INPUT, config) };
        for slot in &mut slots {
            if let Some(leader) = inputs.iter().find(|input| slot.follows.as_ref() == Some(&input.name)) {
                (slot.dtypes, slot.has_columns) = (leader.dtypes.clone(), leader.has_columns);
                if slot.formats.is_empty() {
                    (slot.formats, slot.has_format_columns) = (leader.formats.clone(), leader.has_format_columns);
                }
            }
        }
        slots
    }

    fn declared(&self, side: &'static str, config: Option<&Term>) -> Vec<Slot> {
        let read =
            |record| entries(record, side).filter_map(|(name, entry)| self.slot(name, entry)).collect::<Vec<_>>();
        let mut slots = read(self.operator);
        for own in config.map(read).unwrap_or_default() {
            match slots.iter_mut().find(|general| general.name == own.name) {
                Some(general) => *general = own,
                None => slots.push(own),
            }
        }
        if config.is_some_and(Term::is_unknown) {
            slots.iter_mut().for_each(|slot| slot.dtypes.clear());
        }
        slots
    }

    fn slot(&self, name: &str, entry: &Term) -> Option<Slot> {
        let (param_type, param_type_doubt) = match argument(entry, "ParamType").map(Term::op) {
            None => (ParamType::Required, None),
            Some(Op::Enum(kind)) if &**kind == "REQUIRED" => (ParamType::Required, None),
            Some(Op::Enum(kind)) if &**kind == "OPTIONAL" => (ParamType::Optional, None),
            Some(Op::Enum(kind)) if &**kind == "DYNAMIC" => (ParamType::Dynamic, None),
            Some(Op::Enum(_)) => (ParamType::Required, Some("it is VIRTUAL, which is written as REQUIRED")),
            Some(_) => (ParamType::Required, Some("its ParamType cannot be evaluated")),
        };
        let dtype = |item: &Term| match item.op() {
            Op::Enum(name) if name.starts_with("DT_") && &**name != "DT_MAX" => Some(name.clone()),
            Op::Int(code) => platform::dtype_with_code(*code).map(Symbol::from),
            _ => None,
        };
        let listed = argument(entry, "DataType").or(argument(entry, "DataTypeList")).filter(|list| list.is(&Op::List));
        let follows_dtype = |args: &&Term| {
            args.args().len() == 1
                || !matches!(args.args()[1].op(), Op::Enum(kind) if matches!(&**kind, "FORMAT" | "SHAPE"))
        };
        Some(Slot {
            name: name.into(),
            param_type,
            param_type_doubt,
            dtypes: listed.and_then(|list| list.args().iter().map(dtype).collect()).unwrap_or_default(),
            formats: argument(entry, "Format").or(argument(entry, "FormatList")).map(formats).unwrap_or_default(),
            has_format_columns: entry.field("Format").is_some(),
            value_depend: argument(entry, "ValueDepend").and_then(|option| match option.op() {
                Op::Enum(kind) if &**kind == "OPTIONAL" => Some(ParamType::Optional),
                Op::Enum(kind) if &**kind == "REQUIRED" => Some(ParamType::Required),
                _ => None,
            }),
            has_columns: entry.field("DataType").is_some() && !self.is_aicpu,
            follows: entry
                .field("Follow")
                .filter(|args| !args.args().is_empty())
                .filter(follows_dtype)
                .and_then(|args| args.args()[0].as_str().cloned()),
            site: self.site(entry)?,
        })
    }

    pub fn attribute(&self, name: &str, entry: &Term) -> Option<Attribute> {
        let typed = entry.fields().filter_map(|(method, args)| Some((attribute_kind(method)?, args))).last();
        let default = match &typed {
            Some((kind, args)) if !args.args().is_empty() => json(&args.args()[0], kind),
            _ => Some(Value::Null),
        };
        Some(Attribute { name: name.into(), kind: typed.map(|(kind, _)| kind), default, site: self.site(entry)? })
    }
}

/// `list_int` for the method `ListInt`.
fn attribute_kind(method: &str) -> Option<String> {
    match method.strip_prefix("List") {
        Some(element) => Some(format!("list_{}", attribute_kind(element)?)),
        None => matches!(method, "Int" | "Float" | "Bool" | "String").then(|| method.to_ascii_lowercase()),
    }
}

fn json(value: &Term, kind: &str) -> Option<Value> {
    if let Some(element) = kind.strip_prefix("list_") {
        return value.is(&Op::List).then(|| value.args().iter().map(|item| json(item, element)).collect())?;
    }
    match kind {
        "string" => value.as_str().map(|text| Value::from(&**text)),
        "bool" => as_float(value).map(|number| Value::from(number != 0.0)),
        "int" => value.as_int().or(as_float(value).map(|number| number as i64)).map(Value::from),
        _ => serde_json::Number::from_f64(as_float(value)?).map(Value::Number),
    }
}
