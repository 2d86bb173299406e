//! What a toolkit consists of.

use std::path::Path;

use aclsim_protocol::input;
use anyhow::Result;

use super::embedded::{ADAPTER, ADAPTER_NAME, HEADERS, LIBRARY, LIBRARY_NAME};
use super::entry::Entry;
use super::libraries::{self, Linking};

pub const COMMAND: &str = "bin/aclsim";
pub const NPU_SMI: &str = "npu-smi";
/// What that is a link to, by which it is told from a driver's.
pub const NPU_SMI_TARGET: &str = "aclsim";

/// The variables through which build scripts and frameworks find a toolkit's root. `set_env.sh` sets the same ones.
pub const ROOT_VARIABLES: [&str; 5] =
    ["ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "ASCEND_AICPU_PATH", "ASCEND_INSTALL_PATH", "ASCEND_CUSTOM_PATH"];

/// `torch-npu` looks whether these folders and the last file exist, and reads none of them.
const PLACEHOLDERS: [&str; 4] = ["opp/README", "runtime/README", "compiler/README", "lib64/libascend_kernel_hook.so"];

const TEMPLATES: [(&str, &str); 6] = [
    ("set_env.sh", include_str!("files/set_env.sh")),
    ("lib64/pkgconfig/aclsim.pc", include_str!("files/aclsim.pc")),
    // Not under lib64, where CMake does not look on Debian and its relatives.
    ("share/cmake/aclsim/aclsim-config.cmake", include_str!("files/aclsim-config.cmake")),
    ("share/cmake/aclsim/aclsim-config-version.cmake", include_str!("files/aclsim-config-version.cmake")),
    ("tikcpp/ascendc_kernel_cmake/ascendc.cmake", include_str!("files/ascendc.cmake")),
    ("share/aclsim/LICENSE", include_str!("../../../LICENSE")),
];

/// Everything but the command itself.
pub fn entries(linking: Linking) -> Result<Vec<Entry>> {
    let mut entries = vec![
        Entry::executable(format!("lib64/{LIBRARY_NAME}"), LIBRARY),
        Entry::executable(format!("lib64/{ADAPTER_NAME}"), ADAPTER),
        Entry::link("bin/setenv.bash", "../set_env.sh"),
        Entry::link(format!("bin/{NPU_SMI}"), NPU_SMI_TARGET),
    ];
    entries.extend(libraries::entries(linking)?);
    entries.extend(PLACEHOLDERS.map(|path| Entry::file(path, b"torch-npu checks that this is here.\n".as_slice())));
    entries.extend(HEADERS.iter().map(|(path, text)| Entry::file(format!("include/{path}"), text.as_bytes())));
    entries.extend(TEMPLATES.map(|(path, template)| Entry::file(path, fill_in(template).into_bytes())));
    Ok(entries)
}

/// Whether the toolkit at `root` has this command's own library.
pub fn is_current(root: &Path) -> bool {
    input::read(&root.join("lib64").join(LIBRARY_NAME), (LIBRARY.len() as u64 >> 20) + 1)
        .is_ok_and(|bytes| bytes == LIBRARY)
}

fn fill_in(template: &str) -> String {
    template.replace("@VERSION@", env!("CARGO_PKG_VERSION")).replace("@ROOT_VARIABLES@", &ROOT_VARIABLES.join(" "))
}
