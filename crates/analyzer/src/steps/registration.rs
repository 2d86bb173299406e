//! Step 1: the registration, which is the authority on names, count and order.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::cpp::ast::{Expr, Symbol};
use crate::cpp::source::{Site, file_name};
use crate::discovery::Operator;
use crate::eval::{self, ATTRIBUTE, CONFIG, INPUT, Machine, OUTPUT, Phase, World};
use crate::model::ParamType;
use crate::platform::{self, AICPU, dtype_name, format_name};
use crate::repository::Repository;
use crate::symbolic::{Op, Sort, Term, as_float};
use crate::target::Target;

pub struct Registration {
    pub op_type: Symbol,
    pub soc: String,
    pub inputs: Vec<Slot>,
    pub outputs: Vec<Slot>,
    pub attributes: Vec<Attribute>,
    /// Every registered SoC with the slots that it has, inputs first.
    pub socs: Vec<(String, Vec<Slot>)>,
    /// The functions that it names itself, each with the method that it hands them to, such as `SetTiling`.
    pub callbacks: Vec<(Symbol, Expr, Site)>,
    /// The `OP_ADD` line.
    pub site: Site,
}

#[derive(Clone)]
pub struct Slot {
    pub name: Symbol,
    pub param_type: ParamType,
    /// Why `param_type` is only a fallback, if it is.
    pub param_type_doubt: Option<&'static str>,
    /// Enumerators such as `DT_FLOAT`; empty if they could not be worked out.
    pub dtypes: Vec<Symbol>,
    /// Whether `dtypes` has one entry for each allowed combination, and is not merely a set.
    pub has_columns: bool,
    /// Enumerators such as `FORMAT_ND`, as `dtypes`.
    pub formats: Vec<Symbol>,
    pub has_format_columns: bool,
    pub value_depend: Option<ParamType>,
    pub follows: Option<Symbol>,
    pub site: Site,
}

pub struct Attribute {
    pub name: Symbol,
    /// `None` if no type is declared.
    pub kind: Option<String>,
    /// `None` if a default is declared but cannot be worked out.
    pub default: Option<Value>,
    pub site: Site,
}

/// The operator exists, but not on the platform asked for.
#[derive(Debug)]
pub struct NotRegistered(String);

impl fmt::Display for NotRegistered {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for NotRegistered {}

pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

impl Slot {
    /// The model's names of its dtypes, without repeats.
    pub fn dtype_names(&self) -> Vec<String> {
        distinct(self.dtypes.iter().filter_map(|dtype| dtype_name(dtype)))
    }

    pub fn format_names(&self) -> Vec<String> {
        distinct(self.formats.iter().map(|format| format_name(format)))
    }

    /// Whether its dtype equals the other's in every allowed combination.
    pub fn always_has_dtype_of(&self, other: &Slot) -> bool {
        let same_single = self.dtype_names().len() == 1 && self.dtype_names() == other.dtype_names();
        let same_columns =
            self.has_columns && other.has_columns && !self.dtypes.is_empty() && self.dtypes == other.dtypes;
        same_single || same_columns || self.follows.as_ref() == Some(&other.name)
    }
}

impl Attribute {
    pub fn sort(&self) -> Sort {
        match self.kind.as_deref() {
            Some("float") => Sort::Float,
            Some("bool") => Sort::Bool,
            Some("string") => Sort::Text,
            Some(kind) if kind.starts_with("list") => Sort::List,
            _ => Sort::Int,
        }
    }
}

impl Registration {
    pub fn world<'a>(&self, repository: &'a Repository, operator: &'a Operator) -> World<'a> {
        let slot = |slot: &Slot| {
            let mut dtypes = slot.dtypes.clone();
            dtypes.sort();
            dtypes.dedup();
            eval::Slot { name: slot.name.clone(), param_type: slot.param_type, dtypes }
        };
        World {
            soc: self.soc.clone(),
            inputs: self.inputs.iter().map(slot).collect(),
            outputs: self.outputs.iter().map(slot).collect(),
            attributes: self.attributes.iter().map(|attribute| (attribute.name.clone(), attribute.sort())).collect(),
            ..empty_world(repository, operator)
        }
    }
}

fn empty_world<'a>(repository: &'a Repository, operator: &'a Operator) -> World<'a> {
    World {
        repository,
        folder: &operator.folder,
        op_name: &operator.name,
        op_type: operator.op_type.clone(),
        soc: String::new(),
        inputs: Vec::new(),
        outputs: Vec::new(),
        attributes: Vec::new(),
    }
}

/// The files of a folder whose names `wanted` accepts, sorted. A missing folder has none.
pub fn files_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<PathBuf>>>();
    let mut files = list().with_context(|| format!("cannot list {}", folder.display()))?;
    files.retain(|path| !file_name(path).starts_with('.') && wanted(file_name(path)));
    files.sort();
    Ok(files)
}

pub fn read(repository: &Repository, found: &Operator, target: &Target) -> Result<Registration> {
    let (op_type, site, path) = (&*found.op_type, &found.site, &found.site.file.path);
    let world = empty_world(repository, found);
    let (operator, outcome) = Machine::new(&world, Phase::Registration, site).run_registration()?;
    if let Some(reason) = &outcome.stopped {
        bail!("{}: cannot evaluate the registration of {op_type}: {reason}", path.display());
    }
    if !matches!(operator.op(), Op::Record(_)) {
        bail!(
            "{}:{}: the class {op_type} is not defined, or its constructor cannot be followed",
            path.display(),
            site.first
        );
    }
    let reader = Reader { operator: &operator, sites: &outcome.sites, is_aicpu: found.is_for_ai_cpu() };
    if let Some((name, _)) = operator.fields().find(|(name, entry)| name.contains(':') && reader.site(entry).is_none())
    {
        bail!("{}: `{name}` is declared under a condition that cannot be evaluated", path.display());
    }
    let mut socs: Vec<(String, Option<&Term>)> =
        entries(&operator, CONFIG).map(|(soc, entry)| (soc.to_ascii_lowercase(), entry.field("config"))).collect();
    if socs.is_empty() {
        socs.push((
            if reader.is_aicpu || outcome.sites.is_empty() || site.file.text.contains("AICPU") {
                AICPU
            } else {
                "unspecified"
            }
            .to_owned(),
            None,
        ));
    }
    let (soc, config) = choose_soc(&socs, target, op_type)?;
    Ok(Registration {
        op_type: op_type.into(),
        soc: soc.clone(),
        inputs: reader.slots(INPUT, *config),
        outputs: reader.slots(OUTPUT, *config),
        attributes: entries(&operator, ATTRIBUTE).filter_map(|(name, entry)| reader.attribute(name, entry)).collect(),
        socs: socs
            .iter()
            .map(|(soc, config)| (soc.clone(), [reader.slots(INPUT, *config), reader.slots(OUTPUT, *config)].concat()))
            .collect(),
        callbacks: outcome.callbacks.clone(),
        site: site.clone(),
    })
}

fn choose_soc<'s, T>(
    socs: &'s [(String, T)],
    target: &Target,
    op_type: &str,
) -> Result<&'s (String, T), NotRegistered> {
    let (found, asked) = match (&target.soc, target.architecture) {
        (Some(wanted), _) => {
            let exact = socs.iter().find(|(soc, _)| soc == wanted);
            (
                exact.or_else(|| socs.iter().find(|(soc, _)| platform::same_soc(soc, wanted))),
                format!("--platform {wanted}"),
            )
        }
        (None, Some(wanted)) => {
            (socs.iter().find(|(soc, _)| platform::architecture(soc) == Some(wanted)), format!("--npu-arch {wanted}"))
        }
        (None, None) => (socs.first(), "any platform".to_owned()),
    };
    found.ok_or_else(|| {
        let names: Vec<&str> = socs.iter().map(|(soc, _)| soc.as_str()).collect();
        NotRegistered(format!("{op_type} is not registered for {asked}; it is registered for {}", names.join(", ")))
    })
}

fn entries<'t>(record: &'t Term, prefix: &'static str) -> impl Iterator<Item = (&'t str, &'t Term)> {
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

struct Reader<'r> {
    operator: &'r Term,
    sites: &'r [Site],
    is_aicpu: bool,
}

impl Reader<'_> {
    fn site(&self, entry: &Term) -> Option<Site> {
        self.sites.get(usize::try_from(entry.field("site")?.as_int()?).ok()?).cloned()
    }

    /// The slots of one side, where a SoC's own entry replaces the general one of that name.
    fn slots(&self, side: &'static str, config: Option<&Term>) -> Vec<Slot> {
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

    fn attribute(&self, name: &str, entry: &Term) -> Option<Attribute> {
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
