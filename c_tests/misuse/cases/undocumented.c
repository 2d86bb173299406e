// The vendor's code accepts something that its manual leaves out.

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
