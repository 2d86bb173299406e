// The host's memory goes to the bytes that a program uses, and not to what it allocates or how much it queues.

// These tools keep memory of their own for every byte.
// skip: valgrind asan tsan

#include "check.h"

enum { MIB = 1 << 20, POOL = 256 * MIB, SLACK = 40 * MIB };

// The most that the process has held so far.
static long peak(void) {
    char line[256];
    long kibibytes = 0;
    FILE *file = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, file) && sscanf(line, "VmHWM: %ld", &kibibytes) != 1) {
    }
    CHECK(fclose(file) == 0 && kibibytes > 0);
    return kibibytes << 10;
}

static void pool_is_zeroed_and_sparsely_written(char *pool) {
    long before = peak();
    SUCCEEDS(aclrtMemset(pool, POOL, 0, POOL));
    for (size_t at = 0; at < POOL; at += 2 * MIB) {
        SUCCEEDS(aclrtMemcpy(pool + at + 4094, 4, "abcd", 4, ACL_MEMCPY_HOST_TO_DEVICE));
    }
    // It starts and ends inside written bytes, and inside pages.
    SUCCEEDS(aclrtMemsetAsync(pool + 4095, POOL, 0, POOL - 2 * MIB + 2, NULL) || aclrtSynchronizeDevice());
    CHECK(peak() - before < SLACK);
    CHECK(device_holds(pool + 4094, "a\0\0\0", 4) && device_holds(pool + 2 * MIB + 4094, "\0\0\0\0", 4));
    CHECK(device_holds(pool + POOL - 2 * MIB + 4094, "\0\0\0d", 4));
}

static void pools(void) {
    char *allocated = new_device(NULL, POOL);
    pool_is_zeroed_and_sparsely_written(allocated);
    SUCCEEDS(aclrtFree(allocated));

    aclrtPhysicalMemProp prop = {.memAttr = ACL_HBM_MEM_HUGE, .location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle handle;
    void *mapped;
    SUCCEEDS(aclrtReserveMemAddress(&mapped, POOL, 0, NULL, 0) || aclrtMallocPhysical(&handle, POOL, &prop, 0));
    SUCCEEDS(aclrtMapMem(mapped, POOL, 0, handle, 0));
    pool_is_zeroed_and_sparsely_written(mapped);
    SUCCEEDS(aclrtUnmapMem(mapped) || aclrtFreePhysical(handle) || aclrtReleaseMemAddress(mapped));
}

static void downloads_pile_up(void) {
    char *device = new_device(NULL, MIB), *pinned = new_pinned(MIB), *count = new_pinned(1);
    aclrtEvent event;
    SUCCEEDS(aclrtCreateEvent(&event));
    long before = peak();
    for (int step = 1; step <= 100; step++) {
        SUCCEEDS(aclrtMemsetAsync(device, MIB, step, MIB, NULL));
        SUCCEEDS(aclrtMemcpyAsync(pinned, MIB, device, MIB - step, ACL_MEMCPY_DEVICE_TO_HOST, NULL));
        SUCCEEDS(aclrtMemcpyAsync(count, 1, device, 1, ACL_MEMCPY_DEVICE_TO_HOST, NULL));
        SUCCEEDS(aclrtRecordEvent(event, NULL));
    }
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(peak() - before < SLACK);
    CHECK(*count == 100 && pinned[0] == 100 && pinned[MIB - 100] == 99 && pinned[MIB - 2] == 1);
    SUCCEEDS(aclrtFree(device) || aclrtFreeHost(pinned) || aclrtFreeHost(count) || aclrtDestroyEvent(event));
}

// Guard pages for all of them would use up the mappings that a process may have.
static void many_pinned_buffers(void) {
    enum { COUNT = 34000 };
    static char *buffers[COUNT];
    for (int at = 0; at < COUNT; at++) {
        buffers[at] = new_pinned(4096);
        CHECK((uintptr_t)buffers[at] % 4096 == 0);
    }
    for (int at = 0; at < COUNT; at++) {
        buffers[at][4095] = 1;
        SUCCEEDS(aclrtFreeHost(buffers[at]));
    }
}

int main(void) {
    start();
    pools();
    downloads_pile_up();
    many_pinned_buffers();
    finish();
    return 0;
}
