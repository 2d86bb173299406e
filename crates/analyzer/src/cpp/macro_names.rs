//! The toolkit's macros that are known by their names alone: registrations and logs.

use super::lexer::is_upper_case;

pub fn is_registration(name: &str) -> bool {
    matches!(name, "OP_ADD" | "IMPL_OP" | "IMPL_OP_INFERSHAPE" | "IMPL_OP_OPTILING") || registers_tiling_class(name)
}

pub fn registers_tiling_class(name: &str) -> bool {
    name.contains("REGISTER") && name.contains("TILING_TEMPLATE")
}

/// Whether the macro does nothing but report an error.
pub fn is_error_log(name: &str) -> bool {
    let logs = ["LOGE", "LOG_E", "ERR_REPORT", "ERROR_LOG", "INNER_ERR"].iter().any(|part| name.contains(part));
    logs && is_upper_case(name) && !is_conditional(name)
}

fn is_conditional(name: &str) -> bool {
    name.split('_').any(|word| matches!(word, "IF" | "CHECK" | "RETURN"))
}

pub fn replacement_for_log(name: &str) -> Option<&'static str> {
    const CHATTER: [&str; 10] =
        ["LOGD", "LOGI", "LOGW", "LOG_D", "LOG_I", "LOG_W", "DEBUG_LOG", "L2_DFX", "L0_DFX", "ASCENDC_TPL_"];
    if is_error_log(name) {
        return Some("__error()");
    }
    let chatters = name.match_indices("LOGI").all(|(at, _)| !name[at..].starts_with("LOGIC"))
        && CHATTER.iter().any(|part| name.contains(part));
    (chatters && !is_conditional(name)).then_some(if name.starts_with("ASCENDC") { "" } else { "0" })
}
