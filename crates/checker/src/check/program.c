#define _POSIX_C_SOURCE 200809L
#include <acl/acl.h>
#include <@HEADER@>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MUST(condition) if (!(condition)) { puts("failed: " #condition); exit(1); }
// @upload@

/* Draws each lane from one of two runs of bit patterns. A count of 0 stands for 2^64. */
static char *fill(size_t size, size_t width, uint64_t seed,
                  uint64_t first0, uint64_t count0, uint64_t first1, uint64_t count1) {
    char *bytes = (char *)malloc(size);
    MUST(bytes);
    for (size_t at = 0; at < size; at += width, seed++) {
        uint64_t x = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9u;
        x = (x ^ x >> 27) * 0x94d049bb133111ebu;
        x ^= x >> 31;
        uint64_t count = x >> 63 ? count1 : count0, lane = (x >> 63 ? first1 : first0) + (count ? x % count : x);
        memcpy(bytes + at, &lane, width);
    }
    return bytes;
}

static char *upload(char *bytes, size_t size) {
    void *device = NULL;
    MUST(aclrtMalloc(&device, size, ACL_MEM_MALLOC_HUGE_FIRST) == 0);
    MUST(aclrtMemcpy(device, size, bytes, size, ACL_MEMCPY_HOST_TO_DEVICE) == 0);
    free(bytes);
    return (char *)device;
}
// @ordinal@

/* A floating-point bit pattern as an integer that sorts as the number does. */
static int64_t ordinal(uint64_t bits, int width) {
    uint64_t sign = (uint64_t)1 << (8 * width - 1);
    return bits & sign ? -(int64_t)(bits ^ sign) : (int64_t)bits;
}
