// The cost of a million small launches beside 100,000 live allocations, and the CPU time of the library at rest.
// Prints one JSON object.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_gather_v3.h"

#define CHECK(call)                                                          \
    do {                                                                     \
        if ((call) != 0) {                                                   \
            fprintf(stderr, "%s failed: %s\n", #call, aclGetRecentErrMsg()); \
            exit(1);                                                         \
        }                                                                    \
    } while (0)

enum { ALLOCATIONS = 100000, STAGE = 100000, STAGES = 10, LAUNCHES_PER_SYNC = 100 };
enum { ROWS = 1000, WIDTH = 16, PICKS = 4, MANY_PICKS = 1 << 18, WORKSPACE = 4096 };

static double seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static long resident_bytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file == NULL || fscanf(file, "%*s %ld", &pages) != 1 || fclose(file));
    return pages * sysconf(_SC_PAGESIZE);
}

struct Tensor {
    void *memory;
    aclTensor *handle;
};

// Zeros, as INT64 indices if `width` is 0 and as FLOAT rows otherwise.
static struct Tensor zeros(int64_t rows, int64_t width) {
    struct Tensor tensor;
    int64_t dims[] = {rows, width}, strides[] = {width ? width : 1, 1};
    size_t rank = width ? 2 : 1, size = rows * (width ? width * sizeof(float) : sizeof(int64_t));
    CHECK(aclrtMalloc(&tensor.memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemset(tensor.memory, size, 0, size));
    aclDataType type = width ? ACL_FLOAT : ACL_INT64;
    tensor.handle = aclCreateTensor(dims, rank, type, strides, 0, ACL_FORMAT_ND, dims, rank, tensor.memory);
    return tensor;
}

static void release(struct Tensor tensor) {
    CHECK(aclDestroyTensor(tensor.handle));
    CHECK(aclrtFree(tensor.memory));
}

static void launch(struct Tensor table, struct Tensor index, struct Tensor out, void *workspace, aclrtStream stream) {
    uint64_t size;
    aclOpExecutor *executor;
    CHECK(aclnnGatherV3GetWorkspaceSize(table.handle, 0, index.handle, 0, 1, out.handle, &size, &executor));
    CHECK(size > WORKSPACE || aclnnGatherV3(workspace, size, executor, stream));
}

int main(void) {
    aclrtStream stream;
    void *workspace;
    CHECK(aclInit(NULL) || aclrtSetDevice(0) || aclrtCreateStream(&stream));
    CHECK(aclrtMalloc(&workspace, WORKSPACE, ACL_MEM_MALLOC_HUGE_FIRST));
    struct Tensor table = zeros(ROWS, WIDTH), index = zeros(PICKS, 0);
    static struct Tensor outs[ALLOCATIONS];
    for (int out = 0; out < ALLOCATIONS; out++) {
        outs[out] = zeros(PICKS, WIDTH);
    }

    // Each stage writes to every allocation once.
    printf("{\"allocations\": %d, \"stages\": [", ALLOCATIONS);
    for (int stage = 1; stage <= STAGES; stage++) {
        double start = seconds(CLOCK_MONOTONIC);
        for (int number = 1; number <= STAGE; number++) {
            launch(table, index, outs[number % ALLOCATIONS], workspace, stream);
            CHECK(number % LAUNCHES_PER_SYNC == 0 && aclrtSynchronizeStream(stream));
        }
        double each = (seconds(CLOCK_MONOTONIC) - start) / STAGE;
        printf("{\"launches\": %d, \"seconds_each\": %g, \"resident_bytes\": %ld}%s", stage * STAGE, each,
               resident_bytes(), stage < STAGES ? ", " : "], ");
    }

    // A large launch starts the helper threads, which must then rest too.
    struct Tensor many = zeros(MANY_PICKS, 0), large = zeros(MANY_PICKS, WIDTH);
    launch(table, many, large, workspace, stream);
    CHECK(aclrtSynchronizeStream(stream));
    usleep(200000);
    double others = seconds(CLOCK_PROCESS_CPUTIME_ID) - seconds(CLOCK_THREAD_CPUTIME_ID);
    sleep(1);
    others = seconds(CLOCK_PROCESS_CPUTIME_ID) - seconds(CLOCK_THREAD_CPUTIME_ID) - others;
    printf("\"idle_cpu_share\": %g}\n", others > 0 ? others : 0);

    for (int out = 0; out < ALLOCATIONS; out++) {
        release(outs[out]);
    }
    release(table), release(index), release(many), release(large);
    CHECK(aclrtFree(workspace) || aclrtDestroyStream(stream) || aclrtResetDevice(0) || aclFinalize());
    return 0;
}
