// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_EMBEDDING_BAG_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_EMBEDDING_BAG_H

#include "../aclnn_embedding_bag.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_EMBEDDING_BAG_H */
