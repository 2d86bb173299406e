/* A library whose descriptors only remember what they were given. any_signature.rs appends its one operator. */
#include <acl/acl.h>
#include <aclnn/acl_meta.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DESTROY(Name)                                     \
    aclnnStatus aclDestroy##Name(const acl##Name *made) { \
        free((void *)made);                               \
        return 0;                                         \
    }

#define LIST(Name, Member)                                            \
    struct acl##Name {                                                \
        uint64_t count;                                               \
        Member at[4];                                                 \
    };                                                                \
    acl##Name *aclCreate##Name(Member const *items, uint64_t count) { \
        acl##Name *list = calloc(1, sizeof *list);                    \
        list->count = count;                                          \
        memcpy(list->at, items, count * sizeof *items);               \
        return list;                                                  \
    }                                                                 \
    DESTROY(Name)

/* The length of the first axis. */
struct aclTensor {
    int64_t value;
};
struct aclScalar {
    int64_t value;
};
DESTROY(Tensor)
DESTROY(Scalar)
LIST(TensorList, const aclTensor *)
LIST(ScalarList, const aclScalar *)
LIST(IntArray, int64_t)
LIST(FloatArray, float)
LIST(BoolArray, bool)

#pragma GCC diagnostic ignored "-Wunused-parameter"

aclTensor *aclCreateTensor(const int64_t *shape, uint64_t rank, aclDataType dtype, const int64_t *strides,
                           int64_t offset, aclFormat format, const int64_t *storage, uint64_t storageRank, void *data) {
    return memcpy(malloc(sizeof(aclTensor)), shape, sizeof *shape);
}

aclScalar *aclCreateScalar(void *value, aclDataType dtype) {
    return memcpy(malloc(sizeof(aclScalar)), value, sizeof(int64_t));
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor) { return 0; }
aclError aclInit(const char *path) { return 0; }
aclError aclFinalize(void) { return 0; }
aclError aclrtSetDevice(int32_t device) { return 0; }
aclError aclrtResetDevice(int32_t device) { return 0; }
aclError aclrtCreateStream(aclrtStream *stream) { return 0; }
aclError aclrtDestroyStream(aclrtStream stream) { return 0; }

