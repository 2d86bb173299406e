// Indexed accesses touch only what their indices pick, whether the task has run, has yet to run or never does.

#include <semaphore.h>

#include "aclnnop/aclnn_index_copy.h"
#include "misuse/case.h"

enum { ROWS = 8, ROW = 16 };

#define TABLE(data) FLOATS(data, ROWS, 4)
#define INDEX(data) TENSOR(ACL_INT64, data, 1)
#define PICK(row) ({ int64_t row_[] = {row}; UPLOADED(row_); })
#define PUT_AT(table, index, on) LAUNCH(InplaceIndexCopy, on, TABLE(table), 0, INDEX(index), FLOATS(DEVICE(ROW), 1, 4))
#define PUT(table, row, on) PUT_AT(table, PICK(row), on)
#define GET(table, row, on) LAUNCH(IndexSelect, on, TABLE(table), 0, INDEX(PICK(row)), FLOATS(FRESH(ROW), 1, 4))

static sem_t gate;

static void pass_gate(void *semaphore) {
    while (sem_wait(semaphore) != 0) {
    }
}

#define HOLD(stream) (OK(sem_init(&gate, 0, 0)), OK(aclrtLaunchHostFunc(stream, pass_gate, &gate)))

CASE(two_streams_write_one_row) {
    void *table = DEVICE(ROWS * ROW); // related: allocation
    OK(PUT(table, 2, first)); // related: other-access
    OK(PUT(table, 5, first));
    OK(PUT(table, wrong ? 2 : 3, second)); // finding: stream-race "16 bytes"
    EXPECT(wrong, aclsimCountFindings("stream-race"));
}

CASE(gather_reads_the_row_that_is_written) {
    void *table = DEVICE(ROWS * ROW); // related: allocation
    OK(PUT(table, 2, first)); // related: other-access
    OK(GET(table, wrong ? 2 : 1, second)); // finding: stream-race "reads self"
}

CASE(fill_meets_the_row_that_is_gathered) {
    char *table = DEVICE(ROWS * ROW); // related: allocation
    OK(GET(table, 4, first)); // related: other-access
    OK(FILL(table, 1, 4 * ROW + wrong, second)); // finding: stream-race "1 byte"
}

CASE(host_reads_the_row_that_is_written) {
    char *table = DEVICE(ROWS * ROW), row[ROW]; // related: allocation
    HOLD(first);
    OK(PUT(table, 6, first)); // related: other-access
    OK(READ(row, table + (wrong ? 6 : 7) * ROW, ROW)); // finding: missing-sync
    OK(sem_post(&gate));
}

CASE(indices_are_overwritten_after_the_task_has_run) {
    void *table = DEVICE(ROWS * ROW), *index = PICK(1), *next = PICK(7), *spare = PICK(3); // related: allocation
    OK(PUT_AT(table, index, first)); // related: other-access
    OK(aclrtMemcpyAsync(index, 8, spare, 8, ACL_MEMCPY_DEVICE_TO_DEVICE, first));
    OK(usleep(20000));
    OK(PUT_AT(table, wrong ? PICK(1) : spare, second)); // finding: stream-race
    OK(PUT_AT(table, next, second));
}

CASE(indices_arrive_after_the_race_is_suspected) {
    void *table = DEVICE(ROWS * ROW), *index = PICK(wrong ? 0 : 4), *real = PICK(wrong ? 4 : 0); // related: allocation
    HOLD(first);
    OK(aclrtMemcpyAsync(index, 8, real, 8, ACL_MEMCPY_DEVICE_TO_DEVICE, first));
    OK(PUT_AT(table, index, first)); // related: other-access
    OK(PUT(table, 4, second)); // finding: stream-race
    OK(SYNC(second) || sem_post(&gate));
}

CASE(other_side_is_waited_for_and_repeated_before_the_held_task_runs) {
    char *table = DEVICE(ROWS * ROW); // related: allocation
    OK(FILL(table, 1, ROW, second)); // related: other-access
    HOLD(first);
    OK(PUT(table, wrong ? 0 : 1, first)); // finding: stream-race
    OK(SYNC(second) || ORDER(first, second));
    for (int round = 0; round < 100; round++) {
        OK(FILL(table, 1, ROW, second));
    }
    OK(sem_post(&gate));
}

CASE(racing_task_is_dropped_with_its_stream) {
    void *table = DEVICE(ROWS * ROW); // related: allocation
    aclrtStream stream;
    OK(aclrtCreateStream(&stream));
    HOLD(stream);
    OK(PUT(table, 2, stream)); // related: other-access
    OK(PUT(table, wrong ? 2 : 3, second)); // finding: stream-race
    OK(aclrtDestroyStreamForce(stream) || sem_post(&gate));
}

CASE(indices_of_a_dropped_task_never_arrived) {
    void *table = DEVICE(ROWS * ROW), *index = PICK(2), *real = PICK(2); // related: allocation
    aclrtStream stream;
    OK(aclrtCreateStream(&stream));
    HOLD(stream);
    IF_WRONG(0, aclrtMemcpyAsync(index, 8, real, 8, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
    OK(PUT_AT(table, index, stream)); // related: other-access
    OK(PUT(table, 3, second)); // finding: warning stream-race "can no longer be told"
    OK(aclrtDestroyStreamForce(stream) || sem_post(&gate));
}

CASE(race_with_a_launch_long_ago) {
    void *table = DEVICE(ROWS * ROW), *workspace = FRESH(1 << 16); // related: allocation
    aclTensor *target = TABLE(table), *index = INDEX(PICK(5)), *source = FLOATS(DEVICE(ROW), 1, 4);
    OK(PUT(table, 2, first)); // related: other-access
    for (int round = 0; round < 1100; round++) {
        Plan plan = PLAN(InplaceIndexCopy, target, 0, index, source);
        OK(aclnnInplaceIndexCopy(workspace, plan.size, plan.executor, first));
    }
    OK(PUT(table, wrong ? 2 : 3, second)); // finding: stream-race
}

CASE(indexed_write_leaves_the_other_rows_unwritten) {
    char *table = FRESH(ROWS * ROW); // related: allocation
    OK(PUT(table, 2, first));
    OK(GET(table, wrong ? 3 : 2, first)); // finding: uninitialized-read
}

CASE(later_fill_does_not_excuse_a_read_that_waits_for_an_indexed_write) {
    char *table = FRESH(ROWS * ROW), *moved = FRESH(2 * ROW); // related: allocation
    HOLD(first);
    OK(PUT(table, 2, first));
    OK(aclrtMemcpyAsync(moved, ROW, table + 2 * ROW, ROW, ACL_MEMCPY_DEVICE_TO_DEVICE, first));
    OK(COPY(FLOATS(FRESH(ROW), 4), FLOATS(moved, 4), first));
    OK(COPY(FLOATS(FRESH(ROW), 4), FLOATS(table + (wrong ? 3 : 2) * ROW, 4), first)); // finding: uninitialized-read
    OK(FILL(table, 0, ROWS * ROW, first));
    OK(sem_post(&gate));
}

CASE(one_row_through_two_mappings) {
    Mapping mapping = MAPPING(); // related: allocation
    OK(aclrtMapMem(mapping.start + GRANULE, GRANULE, 0, mapping.physical, 0));
    OK(PUT(mapping.start + ROW, 2, first)); // related: other-access
    OK(PUT(mapping.start + GRANULE, wrong ? 3 : 2, second)); // finding: stream-race "two mappings"
    OK(aclrtSynchronizeDevice() || aclrtUnmapMem(mapping.start) || aclrtUnmapMem(mapping.start + GRANULE));
    release_mapping(mapping);
}
