// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SWI_GLU_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SWI_GLU_H

#include "../aclnn_swi_glu.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SWI_GLU_H */
