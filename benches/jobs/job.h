// The frame of a job of the scaling benchmark. A job is one file that defines `base_size`, `unit` and `job`, and
// scaling.py runs it at that size and at ten times the size, each time in a new process.
#ifndef BENCHES_JOB_H
#define BENCHES_JOB_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "acl/acl.h"

#define CHECK(call)                                                                     \
    do {                                                                                \
        if ((call) != 0) {                                                              \
            const char *message = aclGetRecentErrMsg();                                 \
            fprintf(stdout, "%s failed: %s\n", #call, message != NULL ? message : ""); \
            exit(1);                                                                    \
        }                                                                               \
    } while (0)

extern const long base_size;
// What the size counts, in the plural.
extern const char unit[];
// Runs on device 0. It need not release what it makes.
static void job(long size);

static inline aclrtStream new_stream(void) {
    aclrtStream stream;
    CHECK(aclrtCreateStream(&stream));
    return stream;
}

static inline aclrtEvent new_event(void) {
    aclrtEvent event;
    CHECK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    return event;
}

static inline char *new_device(size_t size) {
    void *memory;
    CHECK(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    return memory;
}

static inline char *new_pinned(size_t size) {
    void *memory;
    CHECK(aclrtMallocHost(&memory, size));
    return memory;
}

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// getrusage would also count the process that started this one.
static long peak_kibibytes(void) {
    char line[256];
    long peak = -1;
    FILE *file = fopen("/proc/self/status", "r");
    CHECK(file == NULL);
    while (fgets(line, sizeof line, file) != NULL && sscanf(line, "VmHWM: %ld", &peak) != 1) {
    }
    CHECK(fclose(file) || peak < 0);
    return peak;
}

// The argument multiplies the size. Prints one JSON object.
int main(int count, char **arguments) {
    long size = base_size * (count > 1 ? atol(arguments[1]) : 1);
    CHECK(aclInit(NULL) || aclrtSetDevice(0));
    double start = cpu_seconds();
    job(size);
    CHECK(aclrtSynchronizeDevice());
    double seconds = cpu_seconds() - start;
    printf("{\"size\": %ld, \"unit\": \"%s\", \"seconds\": %g, \"peak_bytes\": %ld}\n", size, unit, seconds,
           peak_kibibytes() << 10);
    return 0;
}

#endif
