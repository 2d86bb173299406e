// Two streams touch the same bytes, one writes, and nothing orders them.

#include "misuse/case.h"

CASE(read_after_write) {
    aclTensor *shared = FLOATS(DEVICE(64), 16); // related: allocation
    OK(COPY(shared, FLOATS(DEVICE(64), 16), first)); // related: other-access
    UNLESS_WRONG(ORDER(first, second));
    OK(COPY(FLOATS(FRESH(64), 16), shared, second)); // finding: stream-race "reads src" "selfRef"
}

CASE(write_after_read) {
    void *shared = DEVICE(64); // related: allocation
    OK(DOWNLOAD(PINNED(64), shared, 64, first)); // related: other-access
    UNLESS_WRONG(ORDER(first, second));
    OK(FILL(shared, 1, 64, second)); // finding: stream-race "writes devPtr"
}

CASE(default_stream_orders_nothing) {
    void *shared = FRESH(64); // related: allocation
    OK(FILL(shared, 1, 64, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(FILL(shared, 2, 64, NULL)); // finding: stream-race
}

CASE(one_workspace_on_two_streams) {
    Plan a = SOME_PLAN(), b = SOME_PLAN();
    void *workspace = FRESH(a.size); // related: allocation
    OK(aclnnInplaceCopy(workspace, a.size, a.executor, first)); // related: other-access
    OK(aclnnInplaceCopy(workspace, b.size, b.executor, wrong ? second : first)); // finding: stream-race "workspace"
}

CASE(two_downloads_into_one_pinned_buffer) {
    char *pinned = PINNED(128); // related: allocation
    OK(DOWNLOAD(pinned, DEVICE(64), 64, first)); // related: other-access
    OK(DOWNLOAD(pinned + (wrong ? 63 : 64), DEVICE(64), 64, second)); // finding: stream-race
}

CASE(interleaved_views_share_a_column) {
    void *matrix = FRESH(256); // related: allocation
    aclTensor *source = FLOATS(DEVICE(128), 8, 4);
    OK(COPY(VIEW(matrix, 0, 8, 4, 8), source, first)); // related: other-access
    OK(COPY(VIEW(matrix, wrong ? 3 : 4, 8, 4, 8), source, second)); // finding: stream-race
}

CASE(wait_goes_the_wrong_way) {
    void *shared = FRESH(64); // related: allocation
    OK(FILL(shared, 1, 64, first)); // related: other-access
    OK(wrong ? ORDER(second, first) : ORDER(first, second));
    OK(FILL(shared, 2, 64, second)); // finding: stream-race
}

CASE(wait_before_record_does_nothing_on_an_ex_event) {
    void *shared = FRESH(64); // related: allocation
    aclrtEvent event = wrong ? EX_EVENT() : FLAG_EVENT();
    OK(aclrtStreamWaitEvent(second, event));
    OK(FILL(shared, 1, 64, first)); // related: other-access
    OK(aclrtRecordEvent(event, first));
    OK(FILL(shared, 2, 64, second)); // finding: stream-race
}

CASE(event_is_not_reset_between_rounds) {
    void *shared = FRESH(64); // related: allocation
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtRecordEvent(event, first));
    UNLESS_WRONG(aclrtResetEvent(event, first));
    OK(aclrtStreamWaitEvent(second, event));
    OK(FILL(shared, 1, 64, first)); // related: other-access
    OK(aclrtRecordEvent(event, first));
    OK(FILL(shared, 2, 64, second)); // finding: stream-race
}

CASE(held_work_is_released_too_early) {
    void *shared = FRESH(64); // related: allocation
    aclrtEvent gate = FLAG_EVENT();
    OK(aclrtStreamWaitEvent(second, gate));
    OK(FILL(shared, 2, 64, second)); // finding: stream-race
    OK(FILL(shared, 1, 64, first)); // related: other-access
    OK(aclrtRecordEvent(gate, wrong ? NULL : first));
}

CASE(two_of_many_streams_share_a_column) {
    enum { STREAMS = 40, HEIGHT = 4, PITCH = 4 * STREAMS };
    aclrtStream streams[STREAMS];
    char *matrix = FRESH(HEIGHT * PITCH), *source = DEVICE(4 * HEIGHT); // related: allocation
    const aclrtMemcpyKind kind = ACL_MEMCPY_DEVICE_TO_DEVICE;
    for (int step = 0; step < 50 * STREAMS; step++) {
        aclrtStream *stream = &streams[step % STREAMS];
        char *column = matrix + step % STREAMS * 4;
        OK(step < STREAMS ? aclrtCreateStream(stream) : 0);
        OK(aclrtMemcpy2dAsync(column, PITCH, source, 4, 3, HEIGHT, kind, *stream)); // related: other-access
    }
    OK(FILL(matrix + PITCH + 4 * 17 + (wrong ? 2 : 3), 1, 1, first)); // finding: stream-race
    for (int at = 0; at < STREAMS; at++) {
        OK(aclrtDestroyStream(streams[at]));
    }
}
