// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_PROMPT_FLASH_ATTENTION_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_PROMPT_FLASH_ATTENTION_H

#include "../aclnn_prompt_flash_attention.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_PROMPT_FLASH_ATTENTION_H */
