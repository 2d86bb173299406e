// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SIM_THREAD_EXPONENTIAL_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SIM_THREAD_EXPONENTIAL_H

#include "../aclnn_sim_thread_exponential.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SIM_THREAD_EXPONENTIAL_H */
