// Many launches, and a tenth as many streams, leave the process as large as it was after the first tenth of them.
//
// The argument is the number of launches. docs/differences.md, which is run against an optimised library, asks for a million.

// Both tools hold on to freed memory, and would be measured in place of the library.
// skip: valgrind asan

#include <malloc.h>

#include "lookup.h"

// How long the queue gets, up to its limit, depends on timing. The smallest block leaked per step exceeds the slack.
enum { SLACK_KIB = 64, BACKLOG_KIB = 6 << 10, WORKERS = 2 };

// ThreadSanitizer keeps four bytes of shadow for each of the program's.
#ifdef __SANITIZE_THREAD__
enum { RESIDENT_PER_BYTE = 5 };
#else
enum { RESIDENT_PER_BYTE = 1 };
#endif

static Lookup lookup;
static aclrtEvent event;

static long process_figure(const char *format) {
    FILE *status = fopen("/proc/self/status", "r");
    char line[256];
    long figure = -1;
    CHECK(status);
    while (fgets(line, sizeof line, status) && sscanf(line, format, &figure) != 1) {
    }
    fclose(status);
    CHECK(figure > 0);
    return figure;
}

// No synchronisation helps the library to forget.
static void launch(void) {
    SUCCEEDS(launch_lookup(&lookup, NULL));
}

static void cycle_stream(void) {
    aclrtStream stream = new_stream();
    SUCCEEDS(aclrtStreamWaitEvent(stream, event));
    SUCCEEDS(aclrtMemsetAsync(lookup.out, 1, 0, 1, stream));
    SUCCEEDS(aclrtRecordEvent(event, stream));
    SUCCEEDS(aclrtDestroyStream(stream));
}

static long heap_in_use_kib(void) {
    struct mallinfo2 heap = mallinfo2();
    return (heap.uordblks + heap.hblkhd) / 1024;
}

static void stays_flat(void (*step)(void), int count) {
    long heap = 0, resident = 0;
    for (int done = 1; done <= count; done++) {
        step();
        if (done == count / 10) {
            SUCCEEDS(aclrtSynchronizeDevice());
            heap = heap_in_use_kib();
            resident = process_figure("VmRSS: %ld");
        }
    }
    long resident_growth = process_figure("VmRSS: %ld") - resident;
    SUCCEEDS(aclrtSynchronizeDevice());
    long heap_growth = heap_in_use_kib() - heap;
    printf("%d steps: heap %+ld KiB, resident %+ld KiB\n", count, heap_growth, resident_growth);
    CHECK(heap_growth < SLACK_KIB && resident_growth < RESIDENT_PER_BYTE * BACKLOG_KIB);
    CHECK(process_figure("Threads: %ld") <= 1 + WORKERS);
}

int main(int argc, char **argv) {
    int launches = argc > 1 ? atoi(argv[1]) : 60000;
    CHECK(launches >= 60000);
    SUCCEEDS(setenv("ACLSIM_THREADS", "2", 1));
    start();
    lookup = new_lookup(0);
    stays_flat(launch, launches);
    CHECK(holds_reversed_table(lookup.out));
    SUCCEEDS(aclrtCreateEvent(&event));
    SUCCEEDS(aclrtRecordEvent(event, NULL));
    stays_flat(cycle_stream, launches / 10);
    SUCCEEDS(aclrtDestroyEvent(event));
    destroy_lookup(&lookup);
    finish();
    return 0;
}
