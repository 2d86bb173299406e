/* A user's operator that fills y with zeros, and has the flaw that $FLAW names. */
#include <acl/acl.h>
#include <aclnn/acl_meta.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void *target;
static size_t bytes;

static int has(const char *flaw) {
    const char *chosen = getenv("FLAW");
    return chosen && strcmp(chosen, flaw) == 0;
}

static aclDataType dtype_of(const aclTensor *tensor) {
    aclDataType dtype = ACL_DT_UNDEFINED;
    aclGetDataType(tensor, &dtype);
    return dtype;
}

aclnnStatus aclnnScaleUpGetWorkspaceSize(const aclTensor *x, const aclTensor *by, double gain, const aclTensor *y,
                                         uint64_t *size, aclOpExecutor **executor) {
    /* The array belongs to the caller, and only C++ could delete it. */
    int64_t *dims = NULL;
    uint64_t rank = 0;
    aclGetViewShape(x, &dims, &rank);
    int is_float = dtype_of(x) == ACL_FLOAT;
    int is_registered = (is_float || dtype_of(x) == ACL_INT8) &&
                        (!by || dtype_of(by) == (is_float ? ACL_FLOAT16 : ACL_INT32));
    if (has("strict") || gain != 1.5 || (!has("lax") && (rank != 2 || !is_registered))) return 161002;
    bytes = rank == 2 ? (size_t)(dims[0] * dims[1]) * (is_float ? 4 : 1) : 0;
    aclGetRawTensorAddr(has("input") ? x : y, &target);
    *size = 0;
    *executor = NULL;
    return 0;
}

aclnnStatus aclnnScaleUp(void *workspace, uint64_t size, aclOpExecutor *executor, aclrtStream stream) {
    (void)workspace, (void)size, (void)executor, (void)stream;
    if (has("crash")) raise(SIGKILL);
    size_t count = bytes + (has("overrun") ? 32 : 0);
    return count ? aclrtMemset(target, count, 0, count) : 0;
}
