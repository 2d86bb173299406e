//! Which headers there are, at the vendor's paths, and what goes into each.

use std::path::PathBuf;

use crate::support::files_in;

#[derive(Default)]
pub struct Header {
    /// Under `include/`.
    pub path: String,
    /// Includes, macros and the types that Rust keeps to itself.
    pub prelude: &'static str,
    /// The files whose exports, `#[repr(C)]` types and `ACL*` constants are declared here.
    pub sources: Vec<PathBuf>,
    /// The vendor makes its constants macros everywhere but in `acl_base_rt.h`, where `::ACL_SUCCESS` has to work.
    pub has_typed_constants: bool,
}

const BASE_RT: &str = r#"#include <stddef.h>
#include <stdint.h>

#define ACL_FUNC_VISIBILITY
#define ACL_DEPRECATED __attribute__((deprecated))
#define ACL_DEPRECATED_MESSAGE(message) __attribute__((deprecated(message)))

typedef int aclError;
typedef uint16_t aclFloat16;
typedef void *aclrtContext;
typedef void *aclrtEvent;
typedef void *aclrtStream;
typedef struct aclDataBuffer aclDataBuffer;"#;

const BASE: &str = r#"#include "acl_base_rt.h"
#include "error_codes/rt_error_codes.h""#;

const RT: &str = r#"#include <stdbool.h>

#include "acl_base.h"

typedef void *aclrtDrvMemHandle;"#;

// Programs that declare these types themselves do so under the same guard. `OK` would clash with too much C.
const META: &str = r#"#ifdef __cplusplus
#include <cstdint>
#include <cstdlib>
#else
#include <stdbool.h>
#endif

#include "../acl/acl_base.h"

#ifndef ACLNN_META
#define ACLNN_META
typedef struct aclBoolArray aclBoolArray;
typedef struct aclFloatArray aclFloatArray;
typedef struct aclIntArray aclIntArray;
typedef struct aclOpExecutor aclOpExecutor;
typedef struct aclScalar aclScalar;
typedef struct aclScalarList aclScalarList;
typedef struct aclTensor aclTensor;
typedef struct aclTensorList aclTensorList;
typedef int32_t aclnnStatus;
#ifdef __cplusplus
constexpr aclnnStatus OK = 0;
#endif
#endif"#;

const OPERATOR: &str = r#"#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h""#;

/// Programs include these without calling anything from them. aclsim lacks their operators, so they declare nothing.
const ONLY_INCLUDED: [&str; 1] = ["recurrent_gated_delta_rule"];

pub fn headers() -> Vec<Header> {
    let base_sources = [
        "src/base/status/acl.rs",
        "crates/protocol/src/data_type.rs",
        "crates/protocol/src/format.rs",
        "src/api/acl_base_rt.rs",
    ];
    let mut headers = vec![
        header("acl/acl.h", r#"#include "acl_rt.h""#, []),
        header("acl/acl_base.h", BASE, []),
        Header { has_typed_constants: true, ..header("acl/acl_base_rt.h", BASE_RT, base_sources) },
        header("acl/acl_op_compiler.h", r#"#include "acl_base.h""#, ["src/api/acl_op_compiler.rs"]),
        Header { sources: files_in("src/api/acl_rt"), ..header("acl/acl_rt.h", RT, []) },
        header("acl/error_codes/rt_error_codes.h", "#include <stddef.h>", ["src/base/status/runtime.rs"]),
        Header { sources: files_in("src/api/acl_meta"), ..header("aclnn/acl_meta.h", META, []) },
        header("aclnn/aclnn_base.h", r#"#include "acl_meta.h""#, ["src/api/aclnn_base.rs"]),
        header("aclnn/opdev/op_errno.h", "#include <stddef.h>", ["src/base/status/aclnn.rs"]),
        header("aclnnop/aclnn_util.h", r#"#define ACLNN_API __attribute__((visibility("default")))"#, []),
        header("aclsim/aclsim.h", r#"#include "../acl/acl_rt.h""#, ["src/api/aclsim.rs"]),
        Header { sources: files_in("src/api/hccl"), ..header("hccl/hccl.h", r#"#include "../acl/acl.h""#, []) },
    ];
    for source in files_in(concat!(env!("OUT_DIR"), "/aclnnop")) {
        let path = format!("aclnnop/{}.h", source.file_stem().unwrap().display());
        let queries = files_in("src/api/queries").into_iter().find(|queries| queries.file_name() == source.file_name());
        let sources = queries.into_iter().chain([source]).collect();
        headers.push(Header { path, prelude: OPERATOR, sources, ..Header::default() });
    }
    headers.extend(ONLY_INCLUDED.map(|name| header(&format!("aclnnop/aclnn_{name}.h"), OPERATOR, [])));
    headers
}

fn header<const N: usize>(path: &str, prelude: &'static str, sources: [&str; N]) -> Header {
    Header { path: path.to_owned(), prelude, sources: sources.map(PathBuf::from).to_vec(), ..Header::default() }
}
