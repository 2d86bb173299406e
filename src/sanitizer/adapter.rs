//! The findings that PyTorch's adapter causes in a correct script.

use crate::base::{ADAPTER_LIBRARY, BACKWARD, Kind};
use aclsim_protocol::report;

/// What it asks of operators for a correct script. Their manuals leave it out, but their sources have a
/// kernel for it. Each is an operator and some words of the warning.
const UNLISTED_USES: [(&str, &str); 2] =
    [("aclnnInplaceCopy", "is of type ACL_COMPLEX"), ("aclnnRepeatInterleaveGrad", "this operator is used on")];

/// A wait in a hook of the user's has a caller too: `backward()`.
fn is_wait_of_autograd(finding: &report::Finding) -> bool {
    let [wait, creation] = &finding.sites[..] else { return false };
    let is_backward = creation.place.caller.as_ref().is_some_and(|caller| caller.ends_with(BACKWARD));
    wait.function == "aclrtStreamWaitEvent" && wait.frames.is_empty() && is_backward
}

/// It keeps its pools until the process ends, and relies on more of the runtime than the manual promises. Its
/// user can change neither, but mostly does choose what the operators get.
pub fn is_own_affair(finding: &report::Finding) -> bool {
    let call = &finding.sites[0];
    let is_harmless = match finding.kind {
        Kind::Leak => true,
        Kind::Undocumented => {
            let is_tolerated = |(operator, words): &(&str, &str)| {
                call.function.starts_with(operator) && finding.message.contains(words)
            };
            !call.function.starts_with("aclnn") || UNLISTED_USES.iter().any(is_tolerated)
        }
        // Its all-gather pads the outputs before it fills them.
        Kind::UninitializedRead => call.function == "aclnnConstantPadNd",
        // Autograd waits for the device that a gradient came from, though the copy has done so already.
        Kind::WrongContext => is_wait_of_autograd(finding),
        _ => false,
    };
    is_harmless && call.module.as_ref().is_some_and(|module| module.ends_with(ADAPTER_LIBRARY))
}
