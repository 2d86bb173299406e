// With the argument "careful" only a failed release is ignored. Without it, five failures go wrong in five ways.

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "acl/acl.h"

static int careful(void) {
    void *memory;
    if (aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST)) {
        return 1;
    }
    int failed = aclrtMemsetAsync(memory, 64, 0, 64, NULL) || aclrtSynchronizeStream(NULL);
    aclrtFree(memory);
    return failed;
}

static int careless(void) {
    uint32_t devices;
    aclrtGetDeviceCount(&devices);
    void *memory;
    if (aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST)) {
        abort();
    }
    if (aclrtMemset(memory, 64, 0, 64)) {
        return 1;
    }
    if (aclrtSynchronizeDevice()) {
        aclrtFree(memory);
        aclrtFree(memory);
        return 1;
    }
    int32_t device;
    if (aclrtGetDevice(&device)) {
        pause();
    }
    return aclrtFree(memory) != ACL_SUCCESS;
}

int main(int count, char **words) {
    if (aclrtSetDevice(0)) {
        return 1;
    }
    int failed = count > 1 && !strcmp(words[1], "careful") ? careful() : careless();
    return aclrtResetDevice(0) || failed;
}
