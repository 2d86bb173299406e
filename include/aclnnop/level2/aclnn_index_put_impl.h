// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_PUT_IMPL_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_PUT_IMPL_H

#include "../aclnn_index_put_impl.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_PUT_IMPL_H */
