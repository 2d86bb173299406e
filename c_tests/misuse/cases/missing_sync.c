// A synchronous copy or fill touches memory that queued work uses.

#include "misuse/case.h"

CASE(result_is_read_before_the_operator_is_waited_for) {
    float host[16];
    void *out = FRESH(64); // related: allocation
    OK(COPY(FLOATS(out, 16), FLOATS(DEVICE(64), 16), first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(READ(host, out, 64)); // finding: missing-sync "reads src" "aclnnInplaceCopy" "selfRef"
}

CASE(input_is_overwritten_while_the_operator_reads_it) {
    float host[16] = {0};
    void *input = DEVICE(64); // related: allocation
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(input, 16), first)); // related: other-access
    UNLESS_WRONG(aclrtSynchronizeDevice());
    OK(WRITE(input, host, 64)); // finding: missing-sync "writes dst"
}

CASE(fill_meets_a_queued_fill_in_one_byte) {
    char *memory = FRESH(64); // related: allocation
    OK(FILL(memory, 1, 32, first)); // related: other-access
    OK(aclrtMemset(memory + (wrong ? 31 : 32), 8, 0, 8)); // finding: missing-sync "byte"
}

CASE(default_stream_is_not_waited_for_by_a_copy) {
    void *memory = FRESH(64); // related: allocation
    OK(FILL(memory, 1, 64, NULL)); // related: other-access
    UNLESS_WRONG(SYNC(NULL));
    BYTE_AT(memory); // finding: missing-sync
}

CASE(another_stream_is_synchronised) {
    void *memory = FRESH(64); // related: allocation
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(SYNC(wrong ? second : first));
    BYTE_AT(memory); // finding: missing-sync
}

CASE(event_was_recorded_before_the_work) {
    void *memory = FRESH(64); // related: allocation
    aclrtEvent event = EVENT();
    OK(aclrtRecordEvent(event, first));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    UNLESS_WRONG(aclrtRecordEvent(event, first));
    OK(aclrtSynchronizeEvent(event));
    BYTE_AT(memory); // finding: missing-sync
}

CASE(sleeping_is_no_synchronisation) {
    void *memory = FRESH(64); // related: allocation
    OK(FILL(memory, 1, 64, first)); // related: other-access
    usleep(5000);
    UNLESS_WRONG(SYNC(first));
    BYTE_AT(memory); // finding: missing-sync
}

CASE(rows_of_a_2d_copy_meet_a_queued_fill) {
    char host[64], *memory = DEVICE(64); // related: allocation
    OK(FILL(memory + 24, 1, 8, first)); // related: other-access
    OK(aclrtMemcpy2d(host, 16, memory, 16, wrong ? 9 : 8, 4, ACL_MEMCPY_DEVICE_TO_HOST)); // finding: missing-sync
}

CASE(pageable_download_waits_only_for_its_own_stream) {
    char host[64], *memory = FRESH(64); // related: allocation
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(DOWNLOAD(host, memory, 64, wrong ? second : first)); // finding: missing-sync
}

CASE(pinned_source_is_overwritten_by_a_copy) {
    char ones[64], *pinned = PINNED(64); // related: allocation
    memset(ones, 1, 64);
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtMemcpy(pinned, 64, ones, 64, ACL_MEMCPY_HOST_TO_HOST)); // finding: missing-sync
}

CASE(repeats_are_counted_and_printed_once) {
    void *memory = FRESH(64); // related: allocation
    for (int round = 0; round < 100; round++) {
        OK(FILL(memory, round, 64, first)); // related: other-access
        UNLESS_WRONG(SYNC(first));
        BYTE_AT(memory); // finding: missing-sync x100
    }
}

CASE(work_far_back_in_a_long_queue_is_remembered) {
    char *memory = FRESH(64), *other = FRESH(3000); // related: allocation
    OK(FILL(memory, 1, 64, first)); // related: other-access
    for (int at = 0; at < 3000; at++) {
        OK(FILL(other + at, 1, 1, first));
    }
    UNLESS_WRONG(SYNC(first));
    BYTE_AT(memory); // finding: missing-sync
}
