// An allocation that can never succeed leaves freed addresses recognised.

// findings: use-after-free device-memory-on-host

#include "check.h"

int main(void) {
    void *stale, *large, *hopeless;
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(aclrtMalloc(&stale, 64, ACL_MEM_MALLOC_HUGE_FIRST));
    // Too large for the same range of addresses, so that the free below leaves that range unused.
    SUCCEEDS(aclrtMalloc(&large, 128 << 20, ACL_MEM_MALLOC_HUGE_FIRST));
    SUCCEEDS(aclrtFree(stale));
    EXPECT(aclrtMallocHost(&hopeless, (size_t)1 << 60), 207001);

    REFUSED(aclrtMemset(stale, 64, 0, 64), 107000, "freed");
    REFUSED(aclrtGetDevice(stale), 100000, "device memory");
    SUCCEEDS(aclrtFree(large));
    SUCCEEDS(aclrtResetDevice(0));
    return 0;
}
