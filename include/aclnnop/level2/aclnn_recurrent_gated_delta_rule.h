// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_RECURRENT_GATED_DELTA_RULE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_RECURRENT_GATED_DELTA_RULE_H

#include "../aclnn_recurrent_gated_delta_rule.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_RECURRENT_GATED_DELTA_RULE_H */
