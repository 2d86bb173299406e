// Each step downloads, has a host function edit the bytes, and uploads them. Even steps share one pinned buffer, and
// odd ones have a buffer each.
#include "job.h"

const long base_size = 2000;
const char unit[] = "steps";

static void edit(void *byte) { ++*(char *)byte; }

static void job(long steps) {
    enum { SLOT = 256 };
    aclrtStream stream = new_stream();
    char *device = new_device(SLOT), *slots = new_pinned(steps * SLOT);
    for (long step = 0; step < steps; step++) {
        char *slot = slots + step % 2 * step * SLOT;
        CHECK(aclrtMemcpyAsync(slot, SLOT, device, SLOT, ACL_MEMCPY_DEVICE_TO_HOST, stream));
        CHECK(aclrtLaunchHostFunc(stream, edit, slot));
        CHECK(aclrtMemcpyAsync(device, SLOT, slot, SLOT, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    }
}
