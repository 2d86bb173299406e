//! The builder that a registration calls.
//!
//! The operator and each `OpAICoreConfig` are records with a field for each entry, such as `input:x`. An entry is a
//! record of the arguments that its methods were last given, and `site` is an index into [`super::Outcome::sites`].

use anyhow::Result;

use super::state::{Call, Operand};
use super::{Machine, Outcome, Phase};
use crate::cpp::ast::{Symbol, Type};
use crate::symbolic::{Op, Term, int, list, text};

pub const INPUT: &str = "input:";
pub const OUTPUT: &str = "output:";
pub const ATTRIBUTE: &str = "attribute:";
pub const CONFIG: &str = "config:";

const ENTRY: &str = "an entry of a registration";

impl Machine<'_> {
    /// Constructs the registered class.
    pub fn run_registration(mut self) -> Result<(Term, Outcome)> {
        let class = self.world.op_type.clone();
        let operator = self.construct(&Type::named(&class), vec![Operand::Value(text(&class))], false);
        Ok((operator, self.finish()?))
    }

    pub(super) fn call_op_def(&mut self, object: &Operand, call: &Call) -> Option<Operand> {
        if self.phase != Phase::Registration {
            return None;
        }
        let (record, name) = (self.load(object), &call.name.name);
        let args = self.load_all(&call.args);
        if record.is(&Op::Record(ENTRY.into())) {
            // `DataType({list})` copies the list.
            let unwrap = |arg: Term| match arg.args() {
                [inner]
                    if arg.is(&Op::List)
                        && inner.is(&Op::List)
                        && (name.starts_with("DataType") || name.starts_with("Format")) =>
                {
                    inner.clone()
                }
                _ => arg,
            };
            self.store(object, record.with_field(name, list(args.into_iter().map(unwrap).collect())));
            return Some(object.clone());
        }
        let prefix = match &**name {
            "Input" => INPUT,
            "Output" => OUTPUT,
            "Attr" => ATTRIBUTE,
            "AddConfig" => CONFIG,
            "SetInferShape" | "SetInferDataType" | "SetTiling" => {
                let named = (name.clone(), call.exprs.first()?.clone(), self.site().first_line());
                self.outcome.callbacks.push(named);
                return Some(object.clone());
            }
            _ => {
                let is_builder = record.is(&Op::Record("OpAICoreConfig".into()))
                    || [
                        "AICore",
                        "AICPU",
                        "HostCPU",
                        "MC2",
                        "SetCheckSupport",
                        "SetOpSelectFormat",
                        "SetOpSupportInfo",
                        "SetOpSpecInfo",
                        "SetParamGeneralize",
                        "SetInferShapeRange",
                        "LaunchWithZeroEleOutputTensors",
                    ]
                    .contains(&&**name);
                return is_builder.then(|| object.clone());
            }
        };
        let Some(key) = args.first().and_then(Term::as_str) else {
            self.stop(&format!("the name given to {name} on line {} cannot be evaluated", self.site().first));
            return Some(object.clone());
        };
        let key: Symbol = format!("{prefix}{key}").into();
        let mut entry = record.field(&key).cloned().unwrap_or_else(|| {
            self.outcome.sites.push(self.site().first_line());
            Term::leaf(Op::Record(ENTRY.into())).with_field(&"site".into(), int(self.outcome.sites.len() as i64 - 1))
        });
        if let [_, config] = &args[..] {
            entry = entry.with_field(&"config".into(), config.clone());
        }
        self.store(object, record.with_field(&key, entry));
        Some(if prefix == CONFIG { object.clone() } else { object.field(&key) })
    }
}
