//! What code asks about the device. The SoC is known; a figure such as the number of cores is left open.

use super::Machine;
use super::state::{Call, Operand};
use crate::platform;
use crate::symbolic::*;

impl Machine<'_> {
    /// The SoC as the platform's description spells it, such as `Ascend910B`.
    pub(super) fn soc_name(&self) -> Term {
        platform::short_name(&self.world.soc).map_or_else(platform_value, |name| text(&name))
    }

    /// The functions and methods that mean the same whatever they are called on.
    pub(super) fn call_platform(&mut self, call: &Call) -> Option<Operand> {
        let number = |known: Option<i64>| known.map_or_else(platform_value, int);
        Some(Operand::Value(match (&*call.name.name, &call.args[..]) {
            ("GetCurNpuArch", _) => number(platform::architecture(&self.world.soc)),
            ("GetSocVersion", []) => number(platform::soc_version(&self.world.soc)),
            // It fills in the description that `short_soc_version` is read from.
            ("GetPlatformInfoWithOutSocVersion", _) => int(0),
            ("GetPlatformRes" | "GetPlatformResWithLock", [_, key, answer]) => {
                let value = match self.load(key).as_str().map(|key| &**key) {
                    Some("Short_SoC_version") => self.soc_name(),
                    Some("NpuArch") => platform::architecture(&self.world.soc)
                        .map_or_else(platform_value, |number| text(&number.to_string())),
                    _ => platform_value(),
                };
                self.store(answer, value);
                boolean(true)
            }
            ("GetGroupRankSize", [group, answer]) => {
                let group = self.object_value(self.load(group));
                self.store(answer, apply("group_size", vec![group]));
                int(0)
            }
            ("PlatformAscendC" | "GetCurrentPlatformInfo", _) | ("GetDataSize", []) => platform_value(),
            _ => return None,
        }))
    }

    /// A getter of one of the platform's objects answers through its result or its last argument.
    pub(super) fn ask_platform(&mut self, call: &Call) -> Operand {
        if !call.name.name.starts_with("Get") {
            let args = call.args.iter().map(|arg| self.load(arg));
            return Operand::Value(Term::strict(Op::List, args.chain([platform_value()]).collect()));
        }
        if let [_, .., answer] = &call.args[..] {
            self.store(answer, platform_value());
        }
        Operand::Value(platform_value())
    }
}
