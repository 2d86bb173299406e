//! Which headers there are, at the vendor's paths, and what goes into each.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::support::files_in;

#[derive(Default)]
pub struct Header {
    /// Under `include/`.
    pub path: String,
    /// Includes, macros and the types that Rust keeps to itself.
    pub prelude: Cow<'static, str>,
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
typedef void *aclrtAllocator;
typedef void *aclrtAllocatorAddr;
typedef void *aclrtAllocatorBlock;
typedef void *aclrtAllocatorDesc;
typedef void *aclrtContext;
typedef void *aclrtEvent;
typedef void *aclrtLabel;
typedef void *aclrtLabelList;
typedef void *aclrtNotify;
typedef void *aclrtStream;
typedef void *aclrtTaskGrp;
typedef struct aclDataBuffer aclDataBuffer;"#;

const BASE: &str = r#"#include "acl_base_rt.h"
#include "error_codes/ge_error_codes.h"
#include "error_codes/rt_error_codes.h""#;

const RT: &str = r#"#include <stdbool.h>

#include "acl_base.h"
#include "acl_rt_allocator.h"

typedef void *aclmdlRI;
typedef void *aclmdlRICondHandle;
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

const HCCL_TYPES: &str = r#"#include <stdint.h>

typedef void *HcclComm;"#;

// The vendor has this function in its header too, so that a program passes the size and version that it was built with.
const HCCL_COMM: &str = r#"#include <string.h>

#include "../acl/acl.h"
#include "hccl_types.h"

static inline void HcclCommConfigInit(HcclCommConfig *config) {
    const uint64_t size = sizeof(HcclCommConfig);
    const uint32_t marks[2] = {HCCL_COMM_CONFIG_MAGIC_WORD, HCCL_COMM_CONFIG_VERSION};
    if (!config) {
        return;
    }
    memset(config, 0, sizeof(HcclCommConfig));
    memcpy(config->reserved, &size, sizeof size);
    memcpy(config->reserved + sizeof size, marks, sizeof marks);
    config->hcclBufferSize = HCCL_COMM_BUFFSIZE_CONFIG_NOT_SET;
    config->hcclDeterministic = HCCL_COMM_DETERMINISTIC_CONFIG_NOT_SET;
    config->hcclRdmaTrafficClass = HCCL_COMM_TRAFFIC_CLASS_CONFIG_NOT_SET;
    config->hcclRdmaServiceLevel = HCCL_COMM_SERVICE_LEVEL_CONFIG_NOT_SET;
    config->hcclExecTimeOut = HCCL_COMM_EXECTIMEOUT_CONFIG_NOT_SET;
    config->hcclQos = HCCL_COMM_QOS_CONFIG_NOT_SET;
    config->hcclSymWinMaxMemSizePerRank = HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE;
    config->hcclChannelSqDepth = HCCL_COMM_SQ_DEPTH_CONFIG_NOT_SET;
}"#;

/// Programs include these without calling anything from them. aclsim lacks their operators, so they declare nothing.
const ONLY_INCLUDED: [&str; 1] = ["recurrent_gated_delta_rule"];

pub fn headers() -> Vec<Header> {
    let base_sources = [
        "src/base/status/acl.rs",
        "crates/protocol/src/data_type.rs",
        "crates/protocol/src/format.rs",
        "src/api/acl_base_rt.rs",
    ];
    let operations = ["src/api/hccl/collectives.rs", "src/api/hccl/variable.rs", "src/api/hccl/messages.rs"];
    let communicators = ["src/api/hccl/creation.rs", "src/api/hccl/communicators.rs", "src/api/hccl/config.rs"];
    let mut headers = vec![
        header("acl/acl.h", r#"#include "acl_rt.h""#, []),
        header("acl/acl_base.h", BASE, []),
        Header { has_typed_constants: true, ..header("acl/acl_base_rt.h", BASE_RT, base_sources) },
        header("acl/acl_op_compiler.h", r#"#include "acl_base.h""#, ["src/api/acl_op_compiler.rs"]),
        Header { sources: files_in("src/api/acl_rt"), ..header("acl/acl_rt.h", RT, []) },
        header("acl/acl_rt_allocator.h", r#"#include "acl_base.h""#, ["src/api/acl_rt_allocator.rs"]),
        header("acl/acl_rt_api.h", include_str!("cpp/acl_rt_api.h"), []),
        Header {
            has_typed_constants: true,
            ..header("acl/error_codes/ge_error_codes.h", "#include <stdint.h>", ["src/base/status/graph_engine.rs"])
        },
        header("acl/error_codes/rt_error_codes.h", "#include <stddef.h>", ["src/base/status/runtime.rs"]),
        Header { sources: files_in("src/api/acl_meta"), ..header("aclnn/acl_meta.h", META, []) },
        header("aclnn/aclnn_base.h", r#"#include "acl_meta.h""#, ["src/api/aclnn_base.rs"]),
        header("aclnn/opdev/fp16_t.h", include_str!("cpp/fp16_t.h"), []),
        header("aclnn/opdev/op_errno.h", "#include <stddef.h>", ["src/base/status/aclnn.rs"]),
        header("aclnnop/aclnn_util.h", r#"#define ACLNN_API __attribute__((visibility("default")))"#, []),
        header("aclsim/aclsim.h", r#"#include "../acl/acl_rt.h""#, ["src/api/aclsim.rs"]),
        header("hccl/hccl.h", r#"#include "hccl_comm.h""#, operations),
        header("hccl/hccl_comm.h", HCCL_COMM, communicators),
        header("hccl/hccl_types.h", HCCL_TYPES, ["src/base/status/hccl.rs", "src/api/hccl/types.rs"]),
    ];
    let queries = files_in("src/api/queries");
    for source in files_in(concat!(env!("OUT_DIR"), "/aclnnop")) {
        let path = format!("aclnnop/{}.h", source.file_stem().unwrap().display());
        let own_queries = queries.iter().find(|file| file.file_name() == source.file_name()).cloned();
        let sources = own_queries.into_iter().chain([source]).collect();
        headers.push(Header { path, prelude: OPERATOR.into(), sources, ..Header::default() });
    }
    headers.extend(ONLY_INCLUDED.map(|name| header(&format!("aclnnop/aclnn_{name}.h"), OPERATOR, [])));
    // CANN installs each operator's header a second time, in this folder.
    let names = headers.iter().filter_map(|header| header.path.strip_prefix("aclnnop/"));
    let twins = names.map(|name| Header {
        path: format!("aclnnop/level2/{name}"),
        prelude: format!(r#"#include "../{name}""#).into(),
        ..Header::default()
    });
    headers.extend(twins.collect::<Vec<_>>());
    headers
}

fn header<const N: usize>(path: &str, prelude: &'static str, sources: [&str; N]) -> Header {
    let sources = sources.map(PathBuf::from).to_vec();
    let prelude = prelude.lines().map(prefer_include_path).collect::<Vec<_>>().join("\n");
    Header { path: path.to_owned(), prelude: prelude.into(), sources, ..Header::default() }
}

/// Some builds put a copy of the vendor's `acl/` before the toolkit's, and a second `acl/` would clash with it.
fn prefer_include_path(line: &str) -> String {
    match line.strip_prefix(r#"#include "../acl/"#).map(|name| name.trim_end_matches('"')) {
        Some(name) => format!("#if __has_include(<acl/{name}>)\n#include <acl/{name}>\n#else\n{line}\n#endif"),
        None => line.to_owned(),
    }
}
