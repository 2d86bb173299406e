// The checks of aclnnGatherV2, as something for `aclsim analyze` to read. It is never compiled.
#include "aclnn_kernels/common/op_error_check.h"

static const std::initializer_list<op::DataType> ELEMENTS = {
    op::DataType::DT_FLOAT, op::DataType::DT_FLOAT16, op::DataType::DT_BF16, op::DataType::DT_DOUBLE,
    op::DataType::DT_INT8, op::DataType::DT_UINT8, op::DataType::DT_INT16, op::DataType::DT_INT32,
    op::DataType::DT_INT64, op::DataType::DT_BOOL, op::DataType::DT_COMPLEX64, op::DataType::DT_COMPLEX128};
static const std::initializer_list<op::DataType> POSITIONS = {op::DataType::DT_INT32, op::DataType::DT_INT64};

static op::Shape Gathered(const op::Shape& table, int64_t axis, const op::Shape& picks) {
    op::Shape rows;
    if (table.GetDimNum() == 0) return rows;
    for (int64_t i = 0; i < axis; i++) rows.AppendDim(table.GetDim(i));
    if (picks.GetDimNum() == 0) rows.AppendDim(1);
    for (size_t i = 0; i < picks.GetDimNum(); i++) rows.AppendDim(picks.GetDim(i));
    for (size_t i = axis + 1; i < table.GetDimNum(); i++) rows.AppendDim(table.GetDim(i));
    return rows;
}

aclnnStatus aclnnGatherV2GetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
    OP_CHECK_NULL(self, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_NULL(index, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_NULL(out, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_DTYPE_NOT_SAME(self, out, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_DTYPE_NOT_SUPPORT(self, ELEMENTS, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_DTYPE_NOT_SUPPORT(index, POSITIONS, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_MAX_DIM(self, 8, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_MAX_DIM(index, 8, return ACLNN_ERR_PARAM_INVALID);
    int64_t rank = self->GetViewShape().GetDimNum();
    if (rank == 0) rank = 1;
    CHECK_RET(dim >= -rank && dim < rank, ACLNN_ERR_PARAM_INVALID);
    op::Shape rows = Gathered(self->GetViewShape(), dim < 0 ? dim + rank : dim, index->GetViewShape());
    CHECK_RET(out->GetViewShape() == rows, ACLNN_ERR_PARAM_INVALID);
    return ACLNN_SUCCESS;
}
