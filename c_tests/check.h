// What the runtime's test programs share. Expected statuses are written as the vendor's numbers.

#ifndef C_TESTS_CHECK_H
#define C_TESTS_CHECK_H

#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <acl/acl.h>

#define EXPECT(actual, expected) expect_equal((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define CHECK(condition) EXPECT(!!(condition), 1)
#define SUCCEEDS(call) EXPECT(call, 0)
// The call fails with the status, and the message that it leaves has the words in it.
#define REFUSED(call, status, words) \
    (aclGetRecentErrMsg(), EXPECT(call, status), expect_message(words, __FILE__, __LINE__))

static inline void expect_equal(long long actual, long long expected, const char *what, const char *file, int line) {
    if (actual != expected) {
        const char *message = aclGetRecentErrMsg();
        fprintf(stderr, "%s:%d: %s is %lld, not %lld\n%s", file, line, what, actual, expected, message ? message : "");
        exit(1);
    }
}

static inline void expect_message(const char *words, const char *file, int line) {
    const char *message = aclGetRecentErrMsg();
    if (!message || !strstr(message, words)) {
        fprintf(stderr, "%s:%d: \"%s\" is not in the message: %s\n", file, line, words, message ? message : "(none)");
        exit(1);
    }
}

static inline void start(void) {
    SUCCEEDS(aclInit(NULL));
    SUCCEEDS(aclrtSetDevice(0));
}

static inline void finish(void) {
    SUCCEEDS(aclrtResetDevice(0));
    SUCCEEDS(aclFinalize());
}

static inline aclrtStream new_stream(void) {
    aclrtStream stream;
    SUCCEEDS(aclrtCreateStream(&stream));
    return stream;
}

static inline char *new_pinned(size_t size) {
    void *memory;
    SUCCEEDS(aclrtMallocHost(&memory, size));
    return (char *)memory;
}

// With null contents the memory is left unwritten.
static inline char *new_device(const void *contents, size_t size) {
    void *memory;
    SUCCEEDS(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    if (contents) {
        SUCCEEDS(aclrtMemcpy(memory, size, contents, size, ACL_MEMCPY_HOST_TO_DEVICE));
    }
    return (char *)memory;
}

static inline bool device_holds(const void *memory, const void *expected, size_t size) {
    void *actual = malloc(size);
    SUCCEEDS(aclrtMemcpy(actual, size, memory, size, ACL_MEMCPY_DEVICE_TO_HOST));
    bool is_equal = memcmp(actual, expected, size) == 0;
    free(actual);
    return is_equal;
}

static inline size_t free_bytes(void) {
    size_t available, total;
    SUCCEEDS(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
    return available;
}

static inline void wait_at_gate(void *gate) {
    while (sem_wait((sem_t *)gate) != 0) {
    }
}

// Holds back the stream's later work until the gate is posted, so that "not yet" can be tested without timing.
static inline void hold(aclrtStream stream, sem_t *gate) {
    SUCCEEDS(sem_init(gate, 0, 0));
    SUCCEEDS(aclrtLaunchHostFunc(stream, wait_at_gate, gate));
}

#endif
