//! Names that mean the same in every repository: statuses, enumerators, the platform, and the header's primitives.

use super::state::{Call, Operand};
use super::{Machine, Phase};
use crate::cpp::ast::{Name, Type};
use crate::platform;
use crate::symbolic::*;

/// `GRAPH_PARAM_INVALID`, by which a tiling class declines and lets the next one try.
pub const DECLINED: i64 = 0x0300_0001;

impl Machine<'_> {
    pub(super) fn status_named(&self, name: &str) -> Option<Term> {
        match name {
            "GRAPH_SUCCESS" | "ACLNN_SUCCESS" | "ACL_SUCCESS" | "SUCCESS" => Some(int(0)),
            "GRAPH_PARAM_INVALID" if self.phase == Phase::Tiling => Some(int(DECLINED)),
            "GRAPH_FAILED" | "GRAPH_PARAM_INVALID" | "FAILED" | "PARAM_INVALID" => Some(Term::leaf(Op::Failure)),
            _ => name.starts_with("ACLNN_ERR").then(|| Term::leaf(Op::Failure)),
        }
    }

    pub(super) fn toolkit_constant(&self, name: &Name) -> Option<Term> {
        let (scope, name) = (name.scope.as_deref(), &*name.name);
        if scope == Some("SocVersion") {
            return Some(platform::soc_version(name).map_or_else(|| enumerator(name), int));
        }
        if let Some(architecture) = name.strip_prefix("DAV_").and_then(|number| number.parse().ok()) {
            return Some(int(architecture));
        }
        let is_enumerator = platform::dtype_code(name).is_some()
            || ((name.starts_with("DT_") || name.starts_with("FORMAT_"))
                && matches!(scope, Some("ge" | "op" | "DataType" | "Format")))
            || scope == Some("FollowType")
            || (self.phase == Phase::Registration && matches!(name, "REQUIRED" | "OPTIONAL" | "DYNAMIC" | "VIRTUAL"));
        if is_enumerator { Some(enumerator(name)) } else { self.status_named(name) }
    }

    /// The SoC as the platform's description spells it, such as `Ascend910B`.
    pub(super) fn soc_name(&self) -> Term {
        match self.world.soc.strip_prefix("ascend") {
            Some(model) => text(&format!("Ascend{}", model.to_ascii_uppercase())),
            None => unknown("it depends on the platform"),
        }
    }

    pub(super) fn call_platform(&mut self, call: &Call) -> Option<Operand> {
        let known = match &*call.name.name {
            "GetCurNpuArch" => platform::architecture(&self.world.soc),
            "GetSocVersion" if call.args.is_empty() => platform::soc_version(&self.world.soc),
            // It fills in the description that `short_soc_version` is read from.
            "GetPlatformInfoWithOutSocVersion" => Some(0),
            "DoTilingImpl" => return Some(Operand::Value(self.run_tiling_classes(call))),
            _ => return None,
        };
        Some(Operand::Value(known.map_or_else(|| unknown("it depends on the platform"), int)))
    }

    pub(super) fn call_builtin(&mut self, call: &Call) -> Option<Operand> {
        let name = &*call.name.name;
        if !name.starts_with("__") && name != "sizeof" {
            return self.call_platform(call);
        }
        let args: Vec<Term> = call.args.iter().map(|arg| self.load(arg)).collect();
        Some(Operand::Value(match (name, &args[..]) {
            ("__error", _) => {
                self.state.errored = true;
                null()
            }
            ("__broadcast", _) => apply("broadcast", args),
            ("__broadcastable", _) => apply("broadcastable", args),
            ("__reduce", _) => apply("reduce", args),
            ("__elements", [first, count]) if first.is(&Op::Cursor) => self.between(first, &add(first, count)),
            ("__elements", [_, count]) => {
                let pointee = self.object(call.args[0].clone());
                let pointee = self.load(&pointee);
                slice(&if is_sequence(&pointee) { pointee } else { list(vec![pointee]) }, &int(0), count)
            }
            ("__scalar", [tensor]) => property(Op::ScalarOf, tensor),
            ("sizeof", [_]) => self.size_of(call)?,
            _ => return None,
        }))
    }

    fn size_of(&mut self, call: &Call) -> Option<Term> {
        let ty = self.resolve(&Type::named(call.exprs[0].simple_name()?));
        Some(int(match &*ty.name {
            "int8_t" | "uint8_t" | "char" | "bool" => 1,
            "int16_t" | "uint16_t" | "half" => 2,
            "int32_t" | "uint32_t" | "int" | "float" => 4,
            "int64_t" | "uint64_t" | "size_t" | "double" => 8,
            _ => return None,
        }))
    }
}
