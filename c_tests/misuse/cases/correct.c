// Correct programs that tempt a false report.

#include "misuse/case.h"

CORRECT(halves_of_one_buffer_on_two_streams) {
    char *memory = FRESH(128);
    OK(FILL(memory, 1, 64, first));
    OK(FILL(memory + 64, 2, 64, second));
    OK(SYNC(first));
    EXPECT(1, BYTE_AT(memory + 63));
}

CORRECT(even_and_odd_elements_on_two_streams) {
    enum { COUNT = 4096 };
    char *memory = FRESH(8 * COUNT), *ones = FRESH(4 * COUNT);
    OK(aclrtMemset(ones, 4 * COUNT, 1, 4 * COUNT));
    OK(COPY(VIEW(memory, 0, COUNT, 1, 2), FLOATS(ones, COUNT, 1), first));
    OK(COPY(VIEW(memory, 1, COUNT, 1, 2), FLOATS(DEVICE(4 * COUNT), COUNT, 1), second));
    OK(aclrtSynchronizeDevice());
    EXPECT(1, BYTE_AT(memory + 8 * COUNT - 5));
    EXPECT(0, BYTE_AT(memory + 8 * COUNT - 4));
}

CORRECT(two_streams_and_the_host_read_one_table) {
    void *table = DEVICE(64);
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(table, 16), first));
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(table, 16), second));
    EXPECT(0, BYTE_AT(table));
}

CORRECT(chain_of_events_through_streams_that_are_gone) {
    void *memory = FRESH(64);
    aclrtStream links[8];
    OK(FILL(memory, 1, 64, first));
    for (int at = 0; at < 8; at++) {
        OK(aclrtCreateStream(&links[at]));
        OK(ORDER(at ? links[at - 1] : first, links[at]));
    }
    OK(ORDER(links[7], second));
    OK(FILL(memory, 2, 64, second));
    for (int at = 0; at < 8; at++) {
        OK(aclrtDestroyStream(links[at]));
    }
    OK(SYNC(second));
    EXPECT(2, BYTE_AT(memory));
}

CORRECT(waiting_for_one_stream_covers_what_it_waited_for) {
    char sevens[] = {7, 7, 7, 7}, *pinned = PINNED(4);
    OK(DOWNLOAD(pinned, UPLOADED(sevens), 4, first));
    OK(ORDER(first, second));
    OK(SYNC(second));
    EXPECT(7, pinned[3]);
}

CORRECT(event_is_destroyed_while_a_stream_waits_for_it) {
    void *memory = FRESH(64);
    aclrtEvent event;
    OK(aclrtCreateEvent(&event));
    OK(FILL(memory, 1, 64, first));
    OK(aclrtRecordEvent(event, first));
    OK(aclrtStreamWaitEvent(second, event));
    OK(aclrtDestroyEvent(event));
    OK(FILL(memory, 2, 64, second));
}

CORRECT(stream_query_says_done) {
    void *memory = FRESH(64);
    OK(FILL(memory, 1, 64, first));
    for (aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY; status != ACL_STREAM_STATUS_COMPLETE; usleep(100)) {
        OK(aclrtStreamQuery(first, &status));
    }
    EXPECT(1, BYTE_AT(memory));
}

CORRECT(event_query_says_done) {
    char sevens[] = {7, 7, 7, 7}, *pinned = PINNED(4);
    aclrtEvent event = EX_EVENT();
    aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
    OK(DOWNLOAD(pinned, UPLOADED(sevens), 4, first));
    OK(aclrtRecordEvent(event, first));
    for (; status != ACL_EVENT_RECORDED_STATUS_COMPLETE; usleep(100)) {
        OK(aclrtQueryEventStatus(event, &status));
    }
    EXPECT(7, pinned[0]);
}

CORRECT(wait_before_record) {
    void *memory = FRESH(64), *out = FRESH(64);
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtStreamWaitEvent(second, event));
    OK(COPY(FLOATS(out, 16), FLOATS(memory, 16), second));
    OK(FILL(memory, 1, 64, first));
    OK(aclrtRecordEvent(event, first));
    OK(SYNC(second));
    EXPECT(1, BYTE_AT(out));
}

CORRECT(host_provides_the_inputs_of_work_that_an_unrecorded_event_holds_back) {
    char *input = FRESH(64), *pinned = PINNED(64), *out = FRESH(128);
    aclrtEvent gate = FLAG_EVENT();
    OK(aclrtStreamWaitEvent(first, gate));
    OK(COPY(FLOATS(out, 16), FLOATS(input, 16), first));
    OK(UPLOAD(out + 64, pinned, 64, first));
    OK(aclrtMemset(input, 64, 1, 64));
    memset(pinned, 2, 64);
    OK(aclrtRecordEvent(gate, second));
    OK(SYNC(first));
    EXPECT(1, BYTE_AT(out));
    EXPECT(2, BYTE_AT(out + 64));
}

static void *record_late(void *event) {
    OK(aclrtSetDevice(0));
    usleep(70000);
    OK(aclrtRecordEvent(event, second));
    OK(aclrtResetDevice(0));
    return NULL;
}

CORRECT(sleeping_thread_records_the_event) {
    pthread_t thread;
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtStreamWaitEvent(first, event));
    OK(pthread_create(&thread, NULL, record_late, event));
    OK(SYNC(first));
    OK(pthread_join(thread, NULL));
}

CORRECT(download_then_upload_of_one_pinned_buffer) {
    char sevens[] = {7, 7, 7, 7}, *pinned = PINNED(4), *out = FRESH(4);
    OK(DOWNLOAD(pinned, UPLOADED(sevens), 4, first));
    OK(ORDER(first, second));
    OK(UPLOAD(out, pinned, 4, second));
    OK(SYNC(second));
    EXPECT(7, BYTE_AT(out));
}

CORRECT(upload_then_download_of_one_pinned_buffer) {
    char sevens[] = {7, 7, 7, 7}, *pinned = PINNED(4), *out = FRESH(4);
    pinned[0] = 3;
    OK(UPLOAD(out, pinned, 4, first));
    OK(DOWNLOAD(pinned, UPLOADED(sevens), 4, first));
    OK(SYNC(first));
    EXPECT(3, BYTE_AT(out));
    EXPECT(7, pinned[0]);
}

CORRECT(two_staging_buffers_take_turns) {
    char *pinned = PINNED(128), *memory = FRESH(16 * 64);
    aclrtEvent sent[] = {EX_EVENT(), EX_EVENT()};
    for (int batch = 0; batch < 16; batch++) {
        OK(aclrtSynchronizeEvent(sent[batch % 2]));
        char *stage = memset(pinned + batch % 2 * 64, batch, 64);
        OK(UPLOAD(memory + batch * 64, stage, 64, first));
        OK(aclrtRecordEvent(sent[batch % 2], first));
    }
    OK(SYNC(first));
    EXPECT(13, BYTE_AT(memory + 13 * 64));
}

static void increment(void *byte) { ++*(char *)byte; }

CORRECT(host_function_fills_a_pinned_buffer_before_each_upload) {
    char *pinned = PINNED(1), *memory = FRESH(8);
    for (int at = 0; at < 8; at++) {
        OK(aclrtLaunchHostFunc(first, increment, pinned));
        OK(UPLOAD(memory + at, pinned, 1, first));
    }
    OK(SYNC(first));
    EXPECT(1, BYTE_AT(memory));
    EXPECT(8, BYTE_AT(memory + 7));
}

CORRECT(host_function_changes_a_download_that_another_stream_uploads) {
    char seven[] = {7}, *pinned = PINNED(1), *out = FRESH(1);
    OK(DOWNLOAD(pinned, UPLOADED(seven), 1, first));
    OK(aclrtLaunchHostFunc(first, increment, pinned));
    OK(ORDER(first, second));
    OK(UPLOAD(out, pinned, 1, second));
    OK(SYNC(second));
    EXPECT(8, BYTE_AT(out));
    EXPECT(8, pinned[0]);
}

static void free_pinned(void *pinned) { OK(aclrtFreeHost(pinned)); }

CORRECT(host_function_frees_the_source_of_an_earlier_upload) {
    void *pinned = MALLOC_HOST(64);
    OK(UPLOAD(FRESH(64), pinned, 64, first));
    OK(aclrtLaunchHostFunc(first, free_pinned, pinned));
}

CORRECT(filled_rows_of_a_partly_filled_table_are_gathered) {
    int32_t rows[] = {900, 2, 900};
    char *table = FRESH(1000 * 16), *out = FRESH(48);
    OK(FILL(table + 2 * 16, 2, 16, first));
    OK(FILL(table + 900 * 16, 9, 16, first));
    OK(LAUNCH(Embedding, first, FLOATS(table, 1000, 4), TENSOR(ACL_INT32, UPLOADED(rows), 3), FLOATS(out, 3, 4)));
    OK(SYNC(first));
    EXPECT(2, BYTE_AT(out + 16));
}

CORRECT(pool_hands_out_tensors_and_workspaces_and_reuses_them_in_stream_order) {
    enum { SLOT = 4096 };
    char *pool = FRESH(6 * SLOT);
    for (int round = 0; round < 8; round++) {
        aclrtStream stream = round % 2 ? second : first;
        char *slots = pool + round % 2 * 3 * SLOT, *input = slots + round % 3 * SLOT;
        char *out = slots + (round + 1) % 3 * SLOT, *workspace = slots + (round + 2) % 3 * SLOT;
        OK(FILL(input, round, 64, stream));
        Plan plan = PLAN(InplaceCopy, FLOATS(out, 16), FLOATS(input, 16));
        OK(aclnnInplaceCopy(workspace, plan.size, plan.executor, stream));
    }
    OK(SYNC(second));
    EXPECT(7, BYTE_AT(pool + 5 * SLOT));
}

CORRECT(descriptors_are_destroyed_straight_after_the_launch) {
    aclTensor *input = NEW_TENSOR(ACL_FLOAT, DEVICE(64), 16), *out = NEW_TENSOR(ACL_FLOAT, FRESH(64), 16);
    OK(COPY(out, input, first));
    OK(aclDestroyTensor(input));
    OK(aclDestroyTensor(out));
    OK(aclDestroyTensor(NULL));
}

CORRECT(destroying_a_stream_waits_for_it) {
    aclrtStream stream;
    void *memory = FRESH(64);
    OK(aclrtCreateStream(&stream));
    OK(FILL(memory, 1, 64, stream));
    OK(aclrtDestroyStream(stream));
    EXPECT(1, BYTE_AT(memory));
}

BARE_CASE(asking_whether_there_is_a_context) {
    aclrtContext context;
    int32_t device;
    EXPECT(107002, aclrtGetCurrentContext(&context));
    EXPECT(107002, aclrtGetDevice(&device));
}
