// A client that links nothing and finds each symbol at run time meets one simulator under every library name.

#include <assert.h>
#include <dlfcn.h>

#include <acl/acl.h>
#include <aclnnop/aclnn_gather_v3.h>

static const char *const NAMES[] = {"libascendcl.so", "libacl_rt.so",     "libnnopbase.so",       "libopapi.so",
                                    "libopapi_nn.so", "libopapi_math.so", "libacl_op_compiler.so"};
enum { NAME_COUNT = sizeof NAMES / sizeof *NAMES };

// Each call goes through the next name, and closes the library again.
static void *find(const char *symbol) {
    static int turn;
    void *library = dlopen(NAMES[turn++ % NAME_COUNT], RTLD_LAZY | RTLD_LOCAL);
    assert(library);
    void *function = dlsym(library, symbol);
    assert(dlclose(library) == 0);
    return function;
}

#define CALL(function, ...) ((__typeof__(&function))find(#function))(__VA_ARGS__)

int main(void) {
    assert(!dlsym(dlopen(NULL, RTLD_LAZY), "aclInit"));
    assert(CALL(aclInit, NULL) == 0);
    for (int name = 0; name < NAME_COUNT; name++) {
        assert(CALL(aclInit, NULL) == 100002);
    }
    // Frameworks probe for these, and must take their other path.
    assert(!find("aclnnNoSuchOperator") && !find("PTAGetExecCache") && !find("aclrtLaunchKernel"));

    int32_t host[] = {10, 11, 1, 0, -1, -1};
    const int64_t length = 2;
    void *memory, *workspace;
    aclTensor *tensors[3];
    aclOpExecutor *executor;
    uint64_t size;
    assert(CALL(aclrtSetDevice, 0) == 0);
    assert(CALL(aclrtMalloc, &memory, sizeof host, ACL_MEM_MALLOC_HUGE_FIRST) == 0);
    assert(CALL(aclrtMemcpy, memory, sizeof host, host, sizeof host, ACL_MEMCPY_HOST_TO_DEVICE) == 0);
    for (int part = 0; part < 3; part++) {
        int32_t *data = (int32_t *)memory + part * length;
        tensors[part] = CALL(aclCreateTensor, &length, 1, ACL_INT32, NULL, 0, ACL_FORMAT_ND, &length, 1, data);
    }
    assert(CALL(aclnnGatherV3GetWorkspaceSize, tensors[0], 0, tensors[1], 0, 1, tensors[2], &size, &executor) == 0);
    assert(CALL(aclrtMalloc, &workspace, size, ACL_MEM_MALLOC_HUGE_FIRST) == 0);
    assert(CALL(aclnnGatherV3, workspace, size, executor, NULL) == 0);
    for (int part = 0; part < 3; part++) {
        assert(CALL(aclDestroyTensor, tensors[part]) == 0);
    }
    assert(CALL(aclrtSynchronizeStream, NULL) == 0);
    assert(CALL(aclrtMemcpy, host, sizeof host, memory, sizeof host, ACL_MEMCPY_DEVICE_TO_HOST) == 0);
    assert(host[4] == 11 && host[5] == 10);
    assert(CALL(aclrtFree, memory) == 0 && CALL(aclrtFree, workspace) == 0);
    assert(CALL(aclrtResetDevice, 0) == 0 && CALL(aclFinalize, ) == 0);
    return 0;
}
