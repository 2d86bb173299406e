//! What a toolkit consists of.

use std::borrow::Cow;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::ROOT_VARIABLES;
use super::libraries::{self, Linking};
use aclsim_protocol::input;

pub const LIBRARY_NAME: &str = "libaclsim.so";
pub const COMMAND: &str = "bin/aclsim";
pub const NPU_SMI: &str = "npu-smi";
/// What that is a link to, by which it is told from a driver's.
pub const NPU_SMI_TARGET: &str = "aclsim";

pub const ADAPTER_NAME: &str = "libaclsim_adapter.so";
/// `torch-npu` looks whether these folders and the last file exist, and reads none of them.
const PLACEHOLDERS: [&str; 4] = ["opp/README", "runtime/README", "compiler/README", "lib64/libascend_kernel_hook.so"];

pub static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libaclsim.so"));
pub static ADAPTER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libaclsim_adapter.so"));
pub static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

const TEMPLATES: [(&str, &str); 6] = [
    ("set_env.sh", include_str!("files/set_env.sh")),
    ("lib64/pkgconfig/aclsim.pc", include_str!("files/aclsim.pc")),
    // Not under lib64, where CMake does not look on Debian and its relatives.
    ("share/cmake/aclsim/aclsim-config.cmake", include_str!("files/aclsim-config.cmake")),
    ("share/cmake/aclsim/aclsim-config-version.cmake", include_str!("files/aclsim-config-version.cmake")),
    ("tikcpp/ascendc_kernel_cmake/ascendc.cmake", include_str!("files/ascendc.cmake")),
    ("share/aclsim/LICENSE", include_str!("../../../LICENSE")),
];

pub struct Entry {
    /// Relative to the toolkit's root.
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    File {
        bytes: Cow<'static, [u8]>,
        mode: u32,
    },
    Link(PathBuf),
    /// A vendor's name for our library `target`: this filter, or else a link.
    Library {
        target: &'static str,
        filter: Option<Vec<u8>>,
    },
}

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
        let file = |bytes: &[u8], mode| {
            let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
            draft.write_all(bytes).map(|()| draft.into_temp_path())
        };
        let link = |target: &Path| {
            tempfile::Builder::new().make_in(folder, |draft| symlink(target, draft)).map(|it| it.into_temp_path())
        };
        let draft = match self {
            Content::File { bytes, mode } => file(bytes, *mode)?,
            Content::Link(target) => link(target)?,
            Content::Library { filter: Some(bytes), .. } => file(bytes, 0o777)?,
            Content::Library { target, filter: None } => link(target.as_ref())?,
        };
        Ok(draft.persist(path)?)
    }
}
