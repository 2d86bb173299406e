// With --keep-going, a launch that overlaps or overruns is reported, and does all its work inside its allocations.

// env: ACLSIM_KEEP_GOING=1
// findings: overlap out-of-bounds workspace

#include <aclnnop/aclnn_add_rms_norm.h>
#include <aclnnop/aclnn_copy.h>
#include <aclnnop/aclnn_index_copy.h>
#include <aclnnop/aclnn_mul.h>
#include <aclsim/aclsim.h>

#include "lookup.h"

static char *workspace;
static uint64_t size;
static aclOpExecutor *executor;
static aclTensor *tensors[32];
static int tensor_count;

#define PLAN(op, ...) SUCCEEDS(aclnn##op##GetWorkspaceSize(__VA_ARGS__, &size, &executor))
#define RUN(op, ...) \
    (PLAN(op, __VA_ARGS__), SUCCEEDS(aclnn##op(workspace, size, executor, NULL)), SUCCEEDS(aclrtSynchronizeStream(NULL)))

static aclTensor *view(void *memory, aclDataType type, int64_t length, int64_t stride, int64_t offset) {
    int64_t stored = 1 << 20;
    return tensors[tensor_count++] = aclCreateTensor(&length, 1, type, &stride, offset, ACL_FORMAT_ND, &stored, 1, memory);
}

static aclTensor *ints(void *memory, int64_t length, int64_t offset) {
    return view(memory, ACL_INT32, length, 1, offset);
}

// Without the padding of aclrtMalloc.
static char *eight_ints(void) {
    const int32_t values[] = {1, 2, 3, 4, 5, 6, 7, 8};
    void *memory;
    SUCCEEDS(aclrtMallocAlign32(&memory, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST));
    SUCCEEDS(aclrtMemcpy(memory, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
    return memory;
}

#define HOLDS(memory, ...) \
    (CHECK(device_holds(memory, (const int32_t[]){__VA_ARGS__}, 32)), SUCCEEDS(aclrtFree(memory)))

static void overlaps(void) {
    char *memory = eight_ints();
    RUN(Mul, ints(memory, 4, 0), ints(memory, 4, 0), ints(memory, 4, 1));
    HOLDS(memory, 1, 1, 4, 9, 16, 6, 7, 8);

    // The sum and the norm at one address: the norm, which comes first, wins.
    const float values[] = {3, 3, 1, 1, 5, 5}, expected[] = {5, 5};
    memory = new_device(values, sizeof values);
    char *rstd = new_device(NULL, 4);
    aclTensor *x = view(memory, ACL_FLOAT, 2, 1, 0);
    RUN(AddRmsNorm, x, view(memory, ACL_FLOAT, 2, 1, 2), view(memory, ACL_FLOAT, 2, 1, 4), 0, x,
        view(rstd, ACL_FLOAT, 1, 1, 0), x);
    CHECK(device_holds(memory, expected, sizeof expected));
    SUCCEEDS(aclrtFree(memory));
    SUCCEEDS(aclrtFree(rstd));
    EXPECT(aclsimCountFindings("overlap"), 2);
}

static void overruns(void) {
    char *from = eight_ints(), *to = eight_ints();
    RUN(InplaceCopy, view(to, ACL_INT32, 6, 2, 1), ints(from, 6, 0));
    HOLDS(to, 1, 1, 3, 2, 5, 3, 7, 4);
    to = eight_ints();
    RUN(InplaceCopy, ints(to, 4, 0), ints(from, 4, 6));
    RUN(InplaceCopy, ints(to, 4, 100), ints(from, 4, 0));
    HOLDS(to, 7, 8, 0, 0, 5, 6, 7, 8);
    to = eight_ints();
    RUN(InplaceIndexCopy, ints(to, 100, 0), 0, ints(from, 2, 6), ints(from, 2, 0));
    HOLDS(to, 1, 2, 3, 4, 5, 6, 7, 1);
    EXPECT(aclsimCountFindings("out-of-bounds"), 4);

    // No card gets past an overrun of a terabyte.
    PLAN(InplaceCopy, ints(from, 1LL << 38, 0), ints(from, 1, 0));
    EXPECT(aclnnInplaceCopy(workspace, size, executor, NULL), 161002);
    SUCCEEDS(aclrtFree(from));
}

static void neglected_workspaces(void) {
    char *from = eight_ints(), *to = eight_ints();
    PLAN(InplaceCopy, ints(to, 2, 0), ints(from, 2, 6));
    SUCCEEDS(aclnnInplaceCopy(NULL, 0, executor, NULL));
    PLAN(InplaceCopy, ints(to, 2, 2), ints(from, 2, 4));
    SUCCEEDS(aclnnInplaceCopy(workspace, 1, executor, NULL));
    SUCCEEDS(aclrtSynchronizeStream(NULL));
    HOLDS(to, 7, 8, 5, 6, 5, 6, 7, 8);
    EXPECT(aclsimCountFindings("workspace"), 2);
    SUCCEEDS(aclrtFree(from));
}

int main(void) {
    start();
    workspace = new_device(NULL, WORKSPACE_BYTES);
    overlaps();
    overruns();
    neglected_workspaces();
    while (tensor_count > 0) {
        SUCCEEDS(aclDestroyTensor(tensors[--tensor_count]));
    }
    SUCCEEDS(aclrtFree(workspace));
    finish();
}
