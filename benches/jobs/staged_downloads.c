// Two outputs are downloaded into the same pinned buffers at each step, with a record, and waited for only at the end.
#include "job.h"

const long base_size = 1000;
const char unit[] = "steps";

static void job(long steps) {
    enum { LARGE = 256 << 10 };
    aclrtStream stream = new_stream();
    aclrtEvent event = new_event();
    char *device = new_device(LARGE), *result = new_pinned(LARGE), *loss = new_pinned(4);
    for (long step = 0; step < steps; step++) {
        CHECK(aclrtMemcpyAsync(result, LARGE, device, LARGE - step % 64, ACL_MEMCPY_DEVICE_TO_HOST, stream));
        CHECK(aclrtMemcpyAsync(loss, 4, device, 4, ACL_MEMCPY_DEVICE_TO_HOST, stream));
        CHECK(aclrtRecordEvent(event, stream));
    }
}
