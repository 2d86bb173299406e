// A process that loads the library, makes one gather and exits.
#include "gathers.h"

int main(void) {
    aclrtStream stream;
    void *workspace;
    CHECK(aclInit(NULL) || aclrtSetDevice(0) || aclrtCreateStream(&stream));
    CHECK(aclrtMalloc(&workspace, WORKSPACE, ACL_MEM_MALLOC_HUGE_FIRST));
    struct Tensor table = zeros(1000, 64), index = zeros(16, 0), out = zeros(16, 64);
    launch(table, index, out, workspace, stream);
    CHECK(aclrtSynchronizeStream(stream));
    release(table), release(index), release(out);
    CHECK(aclrtFree(workspace) || aclrtDestroyStream(stream) || aclrtResetDevice(0) || aclFinalize());
    return 0;
}
