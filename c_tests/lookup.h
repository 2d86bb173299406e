// One small gather, as the work that the runtime's tests queue: out[i] = table[index[i]].

#ifndef C_TESTS_LOOKUP_H
#define C_TESTS_LOOKUP_H

#include <aclnnop/aclnn_gather_v3.h>

#include "check.h"

enum { LOOKUP_LENGTH = 4, LOOKUP_BYTES = LOOKUP_LENGTH * sizeof(int32_t), WORKSPACE_BYTES = 1 << 16 };

typedef struct {
    char *table, *index, *out, *workspace;
    aclTensor *table_tensor, *index_tensor, *out_tensor;
} Lookup;

static inline aclTensor *new_vector(void *memory, int64_t length) {
    aclTensor *tensor = aclCreateTensor(&length, 1, ACL_INT32, NULL, 0, ACL_FORMAT_ND, &length, 1, memory);
    CHECK(tensor);
    return tensor;
}

// The table is {10, 11, 12, 13} and the index {3, 2, 1, last}, so a `last` above 3 makes the task fault.
static inline Lookup new_lookup(int32_t last) {
    const int32_t table[] = {10, 11, 12, 13}, index[] = {3, 2, 1, last};
    Lookup lookup;
    lookup.table = new_device(table, LOOKUP_BYTES);
    lookup.index = new_device(index, LOOKUP_BYTES);
    lookup.out = new_device(NULL, LOOKUP_BYTES);
    lookup.workspace = new_device(NULL, WORKSPACE_BYTES);
    lookup.table_tensor = new_vector(lookup.table, LOOKUP_LENGTH);
    lookup.index_tensor = new_vector(lookup.index, LOOKUP_LENGTH);
    lookup.out_tensor = new_vector(lookup.out, LOOKUP_LENGTH);
    return lookup;
}

static inline aclOpExecutor *plan_lookup(const Lookup *lookup) {
    uint64_t size;
    aclOpExecutor *executor;
    SUCCEEDS(aclnnGatherV3GetWorkspaceSize(lookup->table_tensor, 0, lookup->index_tensor, 0, 1, lookup->out_tensor,
                                           &size, &executor));
    CHECK(size > 0 && size <= WORKSPACE_BYTES);
    return executor;
}

static inline aclnnStatus launch_lookup(const Lookup *lookup, aclrtStream stream) {
    return aclnnGatherV3(lookup->workspace, WORKSPACE_BYTES, plan_lookup(lookup), stream);
}

// For a lookup whose `last` is 0.
static inline bool holds_reversed_table(const void *out) {
    const int32_t reversed[] = {13, 12, 11, 10};
    return device_holds(out, reversed, LOOKUP_BYTES);
}

static inline void destroy_lookup(const Lookup *lookup) {
    SUCCEEDS(aclDestroyTensor(lookup->table_tensor));
    SUCCEEDS(aclDestroyTensor(lookup->index_tensor));
    SUCCEEDS(aclDestroyTensor(lookup->out_tensor));
    SUCCEEDS(aclrtFree(lookup->table));
    SUCCEEDS(aclrtFree(lookup->index));
    SUCCEEDS(aclrtFree(lookup->out));
    SUCCEEDS(aclrtFree(lookup->workspace));
}

#endif
