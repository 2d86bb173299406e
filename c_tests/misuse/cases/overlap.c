// An output shares memory with an input, with the workspace or with itself.

#include "misuse/case.h"

CASE(gather_writes_into_its_table) {
    void *memory = DEVICE(128); // related: allocation
    aclTensor *table = FLOATS(memory, 4, 4), *index = TENSOR(ACL_INT32, DEVICE(8), 2);
    aclTensor *out = VIEW(memory, wrong ? 15 : 16, 2, 4, 4);
    REFUSED(161002, LAUNCH(GatherV3, first, table, 0, index, 0, 1, out)); // finding: overlap "out" "self"
}

CASE(rows_of_the_output_overlap) {
    aclTensor *out = VIEW(FRESH(64), 0, 4, 4, wrong ? 3 : 4); // related: allocation
    REFUSED(161002, COPY(out, FLOATS(DEVICE(64), 4, 4), first)); // finding: overlap "strides [3, 1]"
}

CASE(sum_is_shifted_against_its_input_rather_than_in_place) {
    float one = 1;
    aclScalar *alpha = aclCreateScalar(&one, ACL_FLOAT);
    void *memory = DEVICE(128); // related: allocation
    aclTensor *input = VIEW(memory, 0, 4, 4, 4), *out = VIEW(memory, wrong ? 1 : 0, 4, 4, 4);
    REFUSED(161002, LAUNCH(Add, first, input, FLOATS(DEVICE(64), 4, 4), alpha, out)); // finding: overlap
    OK(aclDestroyScalar(alpha));
}

CASE(workspace_lies_over_an_input) {
    char *pool = DEVICE(1 << 16); // related: allocation
    Plan plan = PLAN(InplaceCopy, FLOATS(FRESH(64), 16), FLOATS(pool, 16));
    char *workspace = pool + (wrong ? 0 : 512);
    REFUSED(161002, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: overlap "workspace"
}

CASE(copy_overlaps_its_source) {
    char *memory = DEVICE(128), *to = memory + (wrong ? 32 : 64);
    REFUSED(107000, aclrtMemcpy(to, 64, memory, 64, ACL_MEMCPY_DEVICE_TO_DEVICE)); // finding: overlap
}
