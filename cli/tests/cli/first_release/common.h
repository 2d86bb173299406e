// What the C examples share: a status check, and tensors that own their device memory.

#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <stdio.h>
#include <stdlib.h>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

#define CHECK(call) check((call), #call)

static inline void check(aclError status, const char *call) {
    if (status != ACL_SUCCESS) {
        const char *message = aclGetRecentErrMsg();
        fprintf(stderr, "%s failed with %d\n%s\n", call, status, message ? message : "");
        exit(1);
    }
}

typedef struct {
    uint64_t rank;
    int64_t dims[8];
} Shape;

typedef struct {
    aclTensor *descriptor;
    void *memory;
    size_t bytes;
} Tensor;

// A dense tensor, filled from `values` unless that is null.
static inline Tensor create_tensor(Shape shape, aclDataType type, const void *values) {
    int64_t strides[8], count = 1;
    for (uint64_t axis = shape.rank; axis-- > 0;) {
        strides[axis] = count;
        count *= shape.dims[axis];
    }
    Tensor tensor = {NULL, NULL, (size_t)count * aclDataTypeSize(type)};
    CHECK(aclrtMalloc(&tensor.memory, tensor.bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    if (values) {
        CHECK(aclrtMemcpy(tensor.memory, tensor.bytes, values, tensor.bytes, ACL_MEMCPY_HOST_TO_DEVICE));
    }
    tensor.descriptor =
        aclCreateTensor(shape.dims, shape.rank, type, strides, 0, ACL_FORMAT_ND, shape.dims, shape.rank, tensor.memory);
    CHECK(tensor.descriptor ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM);
    return tensor;
}

static inline void destroy_tensor(Tensor tensor) {
    CHECK(aclDestroyTensor(tensor.descriptor));
    CHECK(aclrtFree(tensor.memory));
}

// Null when the operator needs none.
static inline void *allocate_workspace(uint64_t bytes) {
    void *workspace = NULL;
    if (bytes > 0) {
        CHECK(aclrtMalloc(&workspace, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    }
    return workspace;
}

static inline void free_workspace(void *workspace) {
    if (workspace) {
        CHECK(aclrtFree(workspace));
    }
}

static inline aclrtStream open_device(void) {
    aclrtStream stream;
    CHECK(aclInit(NULL));
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtCreateStream(&stream));
    return stream;
}

static inline void close_device(aclrtStream stream) {
    CHECK(aclrtDestroyStream(stream));
    CHECK(aclrtResetDevice(0));
    CHECK(aclFinalize());
}

#endif
