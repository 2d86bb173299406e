// A tensor, a workspace or a fill points at host memory.

#include "misuse/case.h"

CASE(tensor_on_the_stack) {
    float host[16] = {0};
    aclTensor *input = FLOATS(wrong ? host : UPLOADED(host), 16); // related: creation
    REFUSED(161002, COPY(FLOATS(FRESH(64), 16), input, first)); // finding: host-memory-as-device "src"
}

CASE(tensor_in_pinned_memory) {
    aclTensor *out = FLOATS(wrong ? PINNED(64) : FRESH(64), 16); // related: allocation creation
    REFUSED(161002, COPY(out, FLOATS(DEVICE(64), 16), first)); // finding: host-memory-as-device "pinned"
}

CASE(tensor_never_gets_an_address) {
    aclTensor *out = FLOATS(NULL, 16); // related: creation
    Plan plan = PLAN(InplaceCopy, out, FLOATS(DEVICE(64), 16));
    void *workspace = FRESH(plan.size);
    UNLESS_WRONG(aclSetRawTensorAddr(out, FRESH(64)));
    REFUSED(161001, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: host-memory-as-device
}

CASE(workspace_from_malloc) {
    Plan plan = SOME_PLAN();
    void *heap = calloc(1, plan.size), *workspace = wrong ? heap : FRESH(plan.size);
    REFUSED(161002, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: host-memory-as-device
    free(heap);
}

CASE(fill_of_pageable_memory) {
    char host[64];
    REFUSED(107000, aclrtMemset(wrong ? host : FRESH(64), 64, 0, 64)); // finding: host-memory-as-device
}
