/* Stands in front of the real library and spoils it in the way that the variable FLAW names. */
#define _GNU_SOURCE
#include <acl/acl.h>
#include <aclnnop/aclnn_gather_v2.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

/* The last byte of the first element of each tensor of the current call, and how many there are. */
static char *elements[8];
static int count;

static int has_flaw(const char *name) {
    const char *flaw = getenv("FLAW");
    return flaw && strcmp(flaw, name) == 0;
}

static void flip(char *device, char bits) {
    char byte = 0;
    aclrtMemcpy(&byte, 1, device, 1, ACL_MEMCPY_DEVICE_TO_HOST);
    byte ^= bits;
    aclrtMemcpy(device, 1, &byte, 1, ACL_MEMCPY_HOST_TO_DEVICE);
}

aclTensor *aclCreateTensor(const int64_t *shape, uint64_t rank, aclDataType dtype, const int64_t *strides,
                           int64_t offset, aclFormat format, const int64_t *storage, uint64_t storageRank, void *data) {
    if (data && count < 8) elements[count++] = (char *)data + (offset + 1) * aclDataTypeSize(dtype) - 1;
    return REAL(aclCreateTensor)(shape, rank, dtype, strides, offset, format, storage, storageRank, data);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    aclError status = REAL(aclrtSynchronizeStream)(stream);
    char *first = elements[0], *last = elements[count - 1];
    if (has_flaw("first")) flip(first, 0x40);
    if (has_flaw("last")) flip(last, 0x40);
    /* The lowest bit of a 4-byte element. */
    if (has_flaw("ulp")) flip(last - 3, 0x01);
    if (has_flaw("stray")) flip(last - 32, 0x01);
    count = 0;
    return has_flaw("fault") ? 507035 : status;
}

aclnnStatus aclnnGatherV2GetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, aclTensor *out,
                                          uint64_t *workspaceSize, aclOpExecutor **executor) {
    if (has_flaw("crash")) raise(SIGABRT);
    while (has_flaw("hang")) pause();
    aclnnStatus status = REAL(aclnnGatherV2GetWorkspaceSize)(self, dim, index, out, workspaceSize, executor);
    return has_flaw("lax") ? 0 : status;
}

const char *aclrtGetSocName(void) {
    return has_flaw("card") ? "Ascend910B4" : REAL(aclrtGetSocName)();
}
