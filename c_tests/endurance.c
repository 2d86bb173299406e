// A million launches and a hundred thousand streams leave the process as large as it was after the first tenth.

// Both tools hold on to freed memory, and would be measured in place of the library.
// skip: valgrind asan
// env: ACLSIM_THREADS=2

#include <malloc.h>

#include "lookup.h"

// The slack is less than one pointer for each stream. How long the queue gets, up to its limit, depends on timing.
enum { SLACK_KIB = 512, BACKLOG_KIB = 6 << 10, WORKERS = 2 };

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
    CHECK(heap_growth < SLACK_KIB && resident_growth < BACKLOG_KIB);
    CHECK(process_figure("Threads: %ld") <= 1 + WORKERS);
}

int main(void) {
    start();
    lookup = new_lookup(0);
    stays_flat(launch, 1000000);
    CHECK(holds_reversed_table(lookup.out));
    SUCCEEDS(aclrtCreateEvent(&event));
    SUCCEEDS(aclrtRecordEvent(event, NULL));
    stays_flat(cycle_stream, 100000);
    SUCCEEDS(aclrtDestroyEvent(event));
    destroy_lookup(&lookup);
    finish();
    return 0;
}
