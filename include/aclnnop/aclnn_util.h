// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UTIL_H
#define ACLSIM_ACLNNOP_ACLNN_UTIL_H
#define ACLNN_API __attribute__((visibility("default")))

#endif  /* ACLSIM_ACLNNOP_ACLNN_UTIL_H */
