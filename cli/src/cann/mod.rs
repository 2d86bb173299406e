//! What is known of CANN's functions, whether or not aclsim has them.

use std::collections::HashMap;
use std::sync::LazyLock;

pub const PHASE_ONE: &str = "GetWorkspaceSize";
const NO_LIBRARY: &str = "other";

/// Each name with the operator libraries that have it.
static PUBLISHED: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut names: HashMap<_, Vec<_>> = HashMap::new();
    for section in include_str!("functions.txt").split("\n[").skip(1) {
        let (library, members) = section.split_once(']').unwrap_or_default();
        for name in members.split_whitespace() {
            names.entry(name).or_default().extend((library != NO_LIBRARY).then_some(library));
        }
    }
    names
});

/// An operator goes by the name of its second phase.
pub fn without_phase(symbol: &str) -> &str {
    symbol.strip_suffix(PHASE_ONE).filter(|name| name.starts_with("acl")).unwrap_or(symbol)
}

/// Whether the vendor's public headers or manuals declare it.
pub fn is_published(symbol: &str) -> bool {
    PUBLISHED.contains_key(without_phase(symbol))
}

/// Such as `opapi_nn`. There is none for an operator whose source is not public.
pub fn operator_libraries(symbol: &str) -> &'static [&'static str] {
    PUBLISHED.get(without_phase(symbol)).map_or(&[], Vec::as_slice)
}
