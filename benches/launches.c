// The cost of a million small launches beside 100,000 live allocations, and the CPU time of the library at rest.
// Prints one JSON object.
#include <time.h>
#include <unistd.h>

#include "gathers.h"

enum { ALLOCATIONS = 100000, STAGE = 100000, STAGES = 10, LAUNCHES_PER_SYNC = 100 };
enum { ROWS = 1000, WIDTH = 16, PICKS = 4, MANY_PICKS = 1 << 18 };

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
