// The vendor's code accepts something that its manual leaves out.

#include "aclnnop/aclnn_index_add.h"
#include "aclnnop/aclnn_scatter_add.h"
#include "misuse/case.h"

CASE(bfloat16_in_gather_v3) {
    aclDataType type = wrong ? ACL_BF16 : ACL_FLOAT16;
    aclTensor *table = TENSOR(type, DEVICE(32), 4, 4), *out = TENSOR(type, FRESH(16), 2, 4);
    aclTensor *index = TENSOR(ACL_INT32, DEVICE(8), 2);
    OK(LAUNCH(GatherV3, first, table, 0, index, 0, 1, out)); // finding: undocumented "ACL_BF16"
}

CASE(gather_on_ascend950) {
    OK(aclsimSetProduct(wrong ? "Ascend950" : "Ascend910B"));
    aclTensor *table = FLOATS(DEVICE(16), 4), *index = TENSOR(ACL_INT64, DEVICE(16), 2);
    OK(LAUNCH(Gather, first, table, 0, index, FLOATS(FRESH(8), 2))); // finding: undocumented "Ascend950"
}

CASE(add_on_a_product_that_its_manual_leaves_out) {
    const float x[] = {1.5f};
    aclScalar *alpha = aclCreateScalar((void *)x, ACL_FLOAT);
    OK(aclsimSetProduct(wrong ? "Ascend310P" : "Ascend910"));
    float *sum = UPLOADED(x), result;
    OK(LAUNCH(InplaceAdd, first, FLOATS(sum, 1), FLOATS(UPLOADED(x), 1), alpha)); // finding: undocumented "Ascend310P"
    OK(SYNC(first));
    OK(READ(&result, sum, sizeof result));
    EXPECT(375, 100 * result);
    OK(aclDestroyScalar(alpha));
}

CASE(negative_stride_that_is_never_taken) {
    OK(COPY(FLOATS(FRESH(16), 1, 4), VIEW(DEVICE(16), 0, 1, 4, wrong ? -4 : 4), first)); // finding: undocumented "src"
}

CASE(rebinding_under_an_ordinary_executor) {
    aclTensor *input = FLOATS(DEVICE(16), 4);
    Plan plan = PLAN(Cast, input, ACL_INT8, TENSOR(ACL_INT8, FRESH(4), 4));
    UNLESS_WRONG(aclSetAclOpExecutorRepeatable(plan.executor));
    OK(aclSetInputTensorAddr(plan.executor, 0, input, DEVICE(16))); // finding: undocumented "not repeatable"
    OK(aclDestroyAclOpExecutor(plan.executor));
}

CASE(rebinding_to_an_unaligned_address) {
    char *memory = DEVICE(64);
    aclTensor *input = FLOATS(memory, 4);
    Plan plan = PLAN(Cast, input, ACL_INT8, TENSOR(ACL_INT8, FRESH(4), 4));
    OK(aclSetAclOpExecutorRepeatable(plan.executor));
    OK(aclSetTensorAddr(plan.executor, 0, input, memory + (wrong ? 4 : 32))); // finding: undocumented "multiple of 32"
    OK(aclDestroyAclOpExecutor(plan.executor));
}

CASE(repeating_a_call_that_the_card_has_cached) {
    aclTensor *input = FLOATS(DEVICE(28), 7), *out = TENSOR(ACL_INT8, FRESH(7), 7);
    IF_WRONG(0, LAUNCH(Cast, first, input, ACL_INT8, out));
    Plan plan = PLAN(Cast, input, ACL_INT8, out);
    OK(aclSetAclOpExecutorRepeatable(plan.executor)); // finding: undocumented "cache"
    OK(aclDestroyAclOpExecutor(plan.executor));
}

CASE(index_add_into_another_tensor) {
    float one = 1;
    aclScalar *alpha = aclCreateScalar(&one, ACL_FLOAT);
    aclTensor *self = FLOATS(DEVICE(16), 4), *out = wrong ? FLOATS(FRESH(16), 4) : self;
    aclTensor *index = TENSOR(ACL_INT64, DEVICE(8), 1), *source = FLOATS(DEVICE(4), 1);
    OK(LAUNCH(IndexAdd, first, self, 0, index, source, alpha, out)); // finding: undocumented "to self as well"
    OK(aclDestroyScalar(alpha));
}

CASE(scatter_through_an_expanded_index) {
    aclTensor *index = own(A_TENSOR, aclCreateTensor(LIST(2, 2), 2, ACL_INT64, wrong ? LIST(1, 0) : NULL, 0,
                                                     ACL_FORMAT_ND, LIST(4), 1, DEVICE(32)));
    aclTensor *self = FLOATS(DEVICE(16), 2, 2), *src = FLOATS(DEVICE(16), 2, 2), *out = FLOATS(FRESH(16), 2, 2);
    OK(LAUNCH(ScatterAdd, first, self, 0, index, src, out)); // finding: undocumented "to self as well"
}
