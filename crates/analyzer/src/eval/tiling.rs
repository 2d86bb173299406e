//! The toolkit's registry of tiling classes, and the base class that runs their stages.

use super::context::handle;
use super::intrinsics::DECLINED;
use super::state::{Call, Operand};
use super::{Frame, Machine};
use crate::cpp::ast::{Name, Type};
use crate::symbolic::{Op, Term, boolean, int, operands, unknown};

impl Machine<'_> {
    /// Tries the registered tiling classes in order of priority, as the toolkit's registry does.
    pub(super) fn run_tiling_classes(&mut self, call: &Call) -> Term {
        let mut classes = Vec::new();
        for registration in std::mem::take(&mut self.tiling_classes) {
            let [_, class, rest @ ..] = &registration.args[..] else { continue };
            let frame = || Frame::at(registration.site.clone(), Vec::new());
            let values: Vec<Term> =
                rest.iter().map(|arg| self.in_frame(frame(), |machine| machine.eval(arg))).collect();
            let Some((priority, targets)) = values.split_last() else { continue };
            let own = [crate::platform::architecture(&self.world.soc), crate::platform::soc_version(&self.world.soc)];
            let applies = |target: &Term| {
                operands(&Op::List, target).iter().any(|one| one.as_int().is_some() && own.contains(&one.as_int()))
            };
            if targets.iter().all(applies) {
                classes.push((priority.as_int(), class.simple_name().map(Type::named), frame()));
            }
        }
        // A list of priorities in the call overrides the order, and then only a single class is certain.
        if classes.len() > 1 && (call.args.len() > 1 || classes.iter().any(|(priority, ..)| priority.is_none())) {
            return unknown("the order of the tiling classes is not known");
        }
        classes.sort_by_key(|(priority, ..)| *priority);
        for (_, class, frame) in classes {
            let status = self.in_frame(frame, |machine| machine.run_tiling_class(&class.unwrap_or_default()));
            if status.as_int() != Some(DECLINED) {
                return status;
            }
        }
        unknown("no tiling class is known to apply")
    }

    fn run_tiling_class(&mut self, class: &Type) -> Term {
        let object = self.construct(class, vec![Operand::Value(handle())], false);
        let this = self.allocate(object);
        let run = |machine: &mut Self, method: &str| {
            let name = Name { scope: None, name: method.into(), template_args: Vec::new() };
            let call = Call { name: &name, exprs: &[], args: Vec::new(), must_succeed: false };
            machine.call_member(&class.name, Some(this.clone()), &call).map(|result| machine.load(&result))
        };
        if let Some(status) = run(self, "DoTiling") {
            return status;
        }
        // The base class is the toolkit's, which calls these in turn.
        for stage in ["GetShapeAttrsInfo", "GetPlatformInfo", "IsCapable", "DoOpTiling"] {
            let passed = if stage == "IsCapable" { boolean(true) } else { int(0) };
            match run(self, stage) {
                Some(status) if status == boolean(false) || status.as_int() == Some(DECLINED) => return int(DECLINED),
                Some(status) if status != passed => return unknown("a tiling class may decline"),
                _ => {}
            }
        }
        int(0)
    }
}
