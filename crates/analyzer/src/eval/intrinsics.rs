//! Names that mean the same in every repository: statuses, enumerators, the platform, and the header's primitives.

use super::state::{Call, Operand};
use super::{Gap, Machine, Phase};
use crate::cpp::ast::{Name, Type};
use crate::platform;
use crate::symbolic::*;

/// `GRAPH_PARAM_INVALID`, by which a tiling class declines and lets the next one try.
pub const DECLINED: i64 = 0x0300_0001;

impl Machine<'_> {
    pub(super) fn status_named(&self, name: &str) -> Option<Term> {
        match name {
            "GRAPH_SUCCESS" | "ACLNN_SUCCESS" | "ACL_SUCCESS" | "ACL_ERROR_NONE" | "SUCCESS" => Some(int(0)),
            "GRAPH_PARAM_INVALID" if self.phase == Phase::Tiling => Some(int(DECLINED)),
            "GRAPH_FAILED" | "GRAPH_PARAM_INVALID" | "FAILED" | "PARAM_INVALID" => Some(Term::leaf(Op::Failure)),
            _ => (name.starts_with("ACLNN_ERR") || name.starts_with("ACL_ERROR_")).then(|| Term::leaf(Op::Failure)),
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
            || matches!(scope, Some("FollowType" | "CoreMemType"))
            || (self.phase == Phase::Registration && matches!(name, "REQUIRED" | "OPTIONAL" | "DYNAMIC" | "VIRTUAL"));
        if is_enumerator { Some(enumerator(name)) } else { self.status_named(name) }
    }

    pub(super) fn call_builtin(&mut self, call: &Call) -> Option<Operand> {
        let name = &*call.name.name;
        if !name.starts_with("__") && name != "sizeof" {
            return self.call_platform(call);
        }
        let args = self.load_all(&call.args);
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
            ("__builtin_expect" | "__builtin_expect_with_probability", [condition, ..]) => condition.clone(),
            ("__unknown_check", _) => {
                self.outcome
                    .lost_checks
                    .push(Gap::new(&self.site(), "a check's macro is not defined in the repository"));
                null()
            }
            ("__platform", []) => platform_value(),
            // The size of a structure is as little the caller's business as a figure of the device.
            ("sizeof", [_]) => self.size_of(call).unwrap_or_else(platform_value),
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
