// A pool is filled with zeros, gets 64 bytes in every 2 MiB, and is filled with zeros again.
#include "job.h"

const long base_size = 2048;
const char unit[] = "MiB";

static void job(long mebibytes) {
    size_t size = (size_t)mebibytes << 20;
    char *pool = new_device(size);
    CHECK(aclrtMemset(pool, size, 0, size));
    for (size_t at = 0; at < size; at += 2 << 20) {
        CHECK(aclrtMemset(pool + at, 64, 1, 64));
    }
    CHECK(aclrtMemsetAsync(pool, size, 0, size, NULL));
}
