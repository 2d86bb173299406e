// Tensors of zeros, and a gather on them.
#ifndef BENCHES_GATHERS_H
#define BENCHES_GATHERS_H

#include <stdio.h>
#include <stdlib.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_gather_v3.h"

#define CHECK(call)                                                          \
    do {                                                                     \
        if ((call) != 0) {                                                   \
            fprintf(stderr, "%s failed: %s\n", #call, aclGetRecentErrMsg()); \
            exit(1);                                                         \
        }                                                                    \
    } while (0)

enum { WORKSPACE = 4096 };

struct Tensor {
    void *memory;
    aclTensor *handle;
};

// Zeros, as INT64 indices if `width` is 0 and as FLOAT rows otherwise.
static struct Tensor zeros(int64_t rows, int64_t width) {
    struct Tensor tensor;
    int64_t dims[] = {rows, width}, strides[] = {width ? width : 1, 1};
    size_t rank = width ? 2 : 1, size = rows * (width ? width * sizeof(float) : sizeof(int64_t));
    CHECK(aclrtMalloc(&tensor.memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemset(tensor.memory, size, 0, size));
    aclDataType type = width ? ACL_FLOAT : ACL_INT64;
    tensor.handle = aclCreateTensor(dims, rank, type, strides, 0, ACL_FORMAT_ND, dims, rank, tensor.memory);
    return tensor;
}

static void release(struct Tensor tensor) {
    CHECK(aclDestroyTensor(tensor.handle));
    CHECK(aclrtFree(tensor.memory));
}

static void launch(struct Tensor table, struct Tensor index, struct Tensor out, void *workspace, aclrtStream stream) {
    uint64_t size;
    aclOpExecutor *executor;
    CHECK(aclnnGatherV3GetWorkspaceSize(table.handle, 0, index.handle, 0, 1, out.handle, &size, &executor));
    CHECK(size > WORKSPACE || aclnnGatherV3(workspace, size, executor, stream));
}

#endif
