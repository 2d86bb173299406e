// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_THNN_FUSED_LSTM_CELL_BACKWARD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_THNN_FUSED_LSTM_CELL_BACKWARD_H

#include "../aclnn_thnn_fused_lstm_cell_backward.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_THNN_FUSED_LSTM_CELL_BACKWARD_H */
