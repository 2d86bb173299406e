// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACL_ACL_H
#define ACLSIM_ACL_ACL_H

#include "acl_rt.h"

#endif  /* ACLSIM_ACL_ACL_H */
