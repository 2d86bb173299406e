//! The vendor's library names, and which functions each of them has.

use std::collections::HashMap;

use aclsim_analyzer::lexer;
use anyhow::Result;

use super::embedded::{ADAPTER_NAME, HEADERS, LIBRARY, LIBRARY_NAME};
use super::entry::{Content, Entry};
use super::filter::Filter;
use crate::{cann, elf_file};

/// What stands under the vendor's names. Never copies: the loader would give each a state of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Linking {
    /// Symbolic links, so that any name links every function.
    Lenient,
    /// Filters, each with the name and the functions of the vendor's library.
    Strict,
}

pub struct VendorLibrary {
    pub name: &'static str,
    /// What CANN's depends on, of the libraries here.
    needed: &'static [&'static str],
    owns: Owns,
}

enum Owns {
    /// What the headers whose paths start so declare, unless another library has a longer match.
    Headers(&'static str),
    /// What a header declares, although another library has it too.
    AlsoHeader(&'static str),
    AllOperators,
    /// Those of the repository that builds it.
    ItsOperators,
    /// aclsim has none of its functions, but builds name it.
    Nothing,
}

const OPERATOR_HEADERS: &str = "aclnnop/";
const BASE: &str = "libnnopbase.so";
const MATH: &str = "libopapi_math.so";

pub const VENDOR_LIBRARIES: [VendorLibrary; 14] = [
    library("libascendcl.so", &[], Owns::Headers("acl/")),
    library("libacl_rt.so", &["libruntime.so"], Owns::Headers("acl/")),
    library("libacl_op_compiler.so", &[], Owns::Headers("acl/acl_op_compiler.h")),
    library(BASE, &["libacl_rt.so"], Owns::Headers("aclnn/")),
    library("libopapi.so", &[BASE], Owns::AllOperators),
    library(MATH, &[BASE], Owns::ItsOperators),
    library("libopapi_nn.so", &[MATH], Owns::ItsOperators),
    library("libopapi_cv.so", &[MATH], Owns::ItsOperators),
    library("libopapi_transformer.so", &[BASE], Owns::ItsOperators),
    library("libhccl.so", &["libhcomm.so", "libacl_rt.so"], Owns::Headers("hccl/")),
    library("libhcomm.so", &[], Owns::AlsoHeader("hccl/hccl_comm.h")),
    library("libacl_rt_impl.so", &[], Owns::Nothing),
    library("libruntime.so", &[], Owns::Nothing),
    library("libascend_hal.so", &[], Owns::Nothing),
];

/// These lead to the adapter's library: what `torch-npu` loads, and other programs have no use for.
const ADAPTERS_LIBRARIES: [&str; 5] =
    ["libge_runner.so", "libgraph.so", "libacl_tdt_channel.so", "libaclnn_ops_infer.so", "libms_tools_ext.so"];

const fn library(name: &'static str, needed: &'static [&'static str], owns: Owns) -> VendorLibrary {
    VendorLibrary { name, needed, owns }
}

/// Whether a toolkit has a library of this name.
pub fn is_library_name(name: &str) -> bool {
    let vendors = VENDOR_LIBRARIES.iter().map(|library| library.name).chain(ADAPTERS_LIBRARIES);
    vendors.chain([LIBRARY_NAME, ADAPTER_NAME]).any(|known| known == name)
}

pub fn entries(linking: Linking) -> Result<Vec<Entry>> {
    let exports = if linking == Linking::Strict { exports_with_headers()? } else { Vec::new() };
    let entry = |soname: &str, target: &'static str, needed: &[&str], functions: &[&str]| {
        let filter = (linking == Linking::Strict).then(|| Filter { soname, target, needed, functions }.write(LIBRARY));
        let content = Content::Library { target, filter: filter.transpose()? };
        Ok(Entry { path: format!("lib64/{soname}").into(), content })
    };
    let vendors = VENDOR_LIBRARIES.iter().map(|library| {
        let own = exports.iter().filter(|(function, header)| library.has(function, header));
        entry(library.name, LIBRARY_NAME, library.needed, &own.map(|(function, _)| *function).collect::<Vec<_>>())
    });
    vendors.chain(ADAPTERS_LIBRARIES.map(|name| entry(name, ADAPTER_NAME, &[], &[]))).collect()
}

/// Each function of the library, with the path of the header that declares it.
fn exports_with_headers() -> Result<Vec<(&'static str, &'static str)>> {
    let mut headers = HashMap::new();
    for (path, text) in HEADERS {
        for pair in lexer::code_tokens(text).windows(2).filter(|pair| pair[1].text == "(") {
            headers.entry(pair[0].text).or_insert(*path);
        }
    }
    let mut exports = elf_file::exports(LIBRARY)?;
    exports.sort_unstable();
    Ok(exports.into_iter().filter_map(|function| Some((function, *headers.get(function)?))).collect())
}

impl VendorLibrary {
    fn has(&self, function: &str, header: &str) -> bool {
        match self.owns {
            Owns::Headers(_) => {
                let best = VENDOR_LIBRARIES.iter().filter_map(|library| library.claim_on(header)).max();
                best.is_some() && self.claim_on(header) == best
            }
            Owns::AlsoHeader(path) => header == path,
            Owns::AllOperators => header.starts_with(OPERATOR_HEADERS),
            Owns::ItsOperators => {
                // Where the owner is unknown, no link line that may be right is refused.
                let owners = cann::operator_libraries(function);
                let is_owner = owners.is_empty() || owners.iter().any(|owner| self.name == format!("lib{owner}.so"));
                header.starts_with(OPERATOR_HEADERS) && is_owner
            }
            Owns::Nothing => false,
        }
    }

    fn claim_on(&self, header: &str) -> Option<usize> {
        let Owns::Headers(start) = self.owns else { return None };
        header.starts_with(start).then_some(start.len())
    }
}
