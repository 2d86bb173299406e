//! What a toolkit consists of.

use std::borrow::Cow;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::ROOT_VARIABLES;
use aclsim_protocol::input;

pub const LIBRARY_NAME: &str = "libaclsim.so";
pub const COMMAND: &str = "bin/aclsim";
pub const NPU_SMI: &str = "npu-smi";
/// What that is a link to, by which it is told from a driver's.
pub const NPU_SMI_TARGET: &str = "aclsim";

/// Links, never copies: the loader would give each copy a state of its own.
pub const VENDOR_LIBRARIES: [&str; 9] =
    ["ascendcl", "acl_rt", "nnopbase", "opapi", "opapi_nn", "opapi_math", "acl_op_compiler", "hccl", "hcomm"];

const ADAPTER_NAME: &str = "libaclsim_adapter.so";
/// Links to that one: what `torch-npu` loads, and other programs have no use for.
const ADAPTERS_LIBRARIES: [&str; 5] = ["ge_runner", "graph", "acl_tdt_channel", "aclnn_ops_infer", "ms_tools_ext"];
/// `torch-npu` looks whether these folders and the last file exist, and reads none of them.
const PLACEHOLDERS: [&str; 4] = ["opp/README", "runtime/README", "compiler/README", "lib64/libascend_kernel_hook.so"];

static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libaclsim.so"));
static ADAPTER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libaclsim_adapter.so"));
static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

const TEMPLATES: [(&str, &str); 5] = [
    ("set_env.sh", include_str!("files/set_env.sh")),
    ("lib64/pkgconfig/aclsim.pc", include_str!("files/aclsim.pc")),
    // Not under lib64, where CMake does not look on Debian and its relatives.
    ("share/cmake/aclsim/aclsim-config.cmake", include_str!("files/aclsim-config.cmake")),
    ("share/cmake/aclsim/aclsim-config-version.cmake", include_str!("files/aclsim-config-version.cmake")),
    ("share/aclsim/LICENSE", include_str!("../../../LICENSE")),
];

pub struct Entry {
    /// Relative to the toolkit's root.
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    File { bytes: Cow<'static, [u8]>, mode: u32 },
    Link(PathBuf),
}

/// Everything but the command itself.
pub fn entries() -> Vec<Entry> {
    let mut entries = vec![
        Entry::executable(format!("lib64/{LIBRARY_NAME}"), LIBRARY),
        Entry::executable(format!("lib64/{ADAPTER_NAME}"), ADAPTER),
        Entry::link("bin/setenv.bash", "../set_env.sh"),
        Entry::link(format!("bin/{NPU_SMI}"), NPU_SMI_TARGET),
    ];
    entries.extend(VENDOR_LIBRARIES.map(|name| Entry::link(format!("lib64/lib{name}.so"), LIBRARY_NAME)));
    entries.extend(ADAPTERS_LIBRARIES.map(|name| Entry::link(format!("lib64/lib{name}.so"), ADAPTER_NAME)));
    entries.extend(PLACEHOLDERS.map(|path| Entry::file(path, b"torch-npu checks that this is here.\n".as_slice())));
    entries.extend(HEADERS.iter().map(|(path, text)| Entry::file(format!("include/{path}"), text.as_bytes())));
    entries.extend(TEMPLATES.map(|(path, template)| Entry::file(path, fill_in(template).into_bytes())));
    entries
}

/// Whether the toolkit at `root` has this command's own library.
pub fn is_current(root: &Path) -> bool {
    input::read(&root.join("lib64").join(LIBRARY_NAME), (LIBRARY.len() as u64 >> 20) + 1)
        .is_ok_and(|bytes| bytes == LIBRARY)
}

fn fill_in(template: &str) -> String {
    template.replace("@VERSION@", env!("CARGO_PKG_VERSION")).replace("@ROOT_VARIABLES@", &ROOT_VARIABLES.join(" "))
}

impl Entry {
    pub fn file(path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Entry {
        Entry { path: path.into(), content: Content::File { bytes: bytes.into(), mode: 0o666 } }
    }

    pub fn executable(path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Entry {
        Entry { path: path.into(), content: Content::File { bytes: bytes.into(), mode: 0o777 } }
    }

    pub fn link(path: impl Into<PathBuf>, target: impl Into<PathBuf>) -> Entry {
        Entry { path: path.into(), content: Content::Link(target.into()) }
    }

    pub fn write(&self, root: &Path) -> Result<()> {
        let path = root.join(&self.path);
        self.content.replace(&path).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Content {
    /// Renames a draft into place, so that a program which has the old file mapped keeps running.
    fn replace(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        let draft = match self {
            Content::File { bytes, mode } => {
                let mut draft = builder.permissions(Permissions::from_mode(*mode)).tempfile_in(folder)?;
                draft.write_all(bytes)?;
                draft.into_temp_path()
            }
            Content::Link(target) => builder.make_in(folder, |draft| symlink(target, draft))?.into_temp_path(),
        };
        Ok(draft.persist(path)?)
    }
}
