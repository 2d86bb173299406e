// A key-value cache of [heads, tokens, width]: one stream writes each token, and another reads it after an event.
// The extents of all the tokens' views overlap, and no two share a byte.
#include "job.h"

enum { HEADS = 8, WIDTH = 64 };

const long base_size = 10000;
const char unit[] = "tokens";

static void job(long tokens) {
    aclrtStream writer = new_stream(), reader = new_stream();
    aclrtEvent written = new_event();
    size_t pitch = WIDTH * tokens;
    char *cache = new_device(HEADS * pitch), *in = new_device(HEADS * WIDTH), *out = new_device(HEADS * WIDTH);
    CHECK(aclrtMemset(in, HEADS * WIDTH, 1, HEADS * WIDTH));
    for (char *token = cache; token < cache + pitch; token += WIDTH) {
        CHECK(aclrtMemcpy2dAsync(token, pitch, in, WIDTH, WIDTH, HEADS, ACL_MEMCPY_DEVICE_TO_DEVICE, writer));
        CHECK(aclrtRecordEvent(written, writer) || aclrtStreamWaitEvent(reader, written));
        CHECK(aclrtMemcpy2dAsync(out, WIDTH, token, pitch, WIDTH, HEADS, ACL_MEMCPY_DEVICE_TO_DEVICE, reader));
    }
}
