// Many streams with work in flight at once. Each copies from a buffer that all read into parts of one of its own.
#include "job.h"

enum { ROUNDS = 200, PARTS = 8, WIDTH = 64, ROUNDS_PER_SYNC = 50 };

const long base_size = 100;
const char unit[] = "streams";

static void job(long count) {
    aclrtStream streams[count];
    char *targets[count], *shared = new_device(WIDTH);
    CHECK(aclrtMemset(shared, WIDTH, 1, WIDTH));
    for (long stream = 0; stream < count; stream++) {
        streams[stream] = new_stream();
        targets[stream] = new_device(PARTS * WIDTH);
    }
    for (int round = 1; round <= ROUNDS; round++) {
        for (long stream = 0; stream < count; stream++) {
            char *target = targets[stream] + round % PARTS * WIDTH;
            CHECK(aclrtMemcpyAsync(target, WIDTH, shared, WIDTH, ACL_MEMCPY_DEVICE_TO_DEVICE, streams[stream]));
        }
        CHECK(round % ROUNDS_PER_SYNC == 0 && aclrtSynchronizeDevice());
    }
}
