// The card's status for each call that a capture, a task group or a model rules out.
// findings: bad-capture bad-handle wrong-context

#include <pthread.h>

#include <aclsim/aclsim.h>

#include "graph.h"

static aclrtStream first, second;
static aclmdlRI graph;

static void in_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    SUCCEEDS(pthread_create(&thread, NULL, body, argument));
    SUCCEEDS(pthread_join(thread, NULL));
}

static void capture_fails(aclError status, const char *words) {
    graph = &graph;
    REFUSED(aclmdlRICaptureEnd(first, &graph), status, words);
    CHECK(!graph && !capture_of(first) && !capture_of(second));
}

static void the_host_cannot_look_into_a_capture(void) {
    aclrtEvent event = new_link();
    aclrtStreamStatus stream_status;
    aclrtEventRecordedStatus event_status;
    float host;
    set(0, 5), set(1, 0);
    REFUSED(aclmdlRICaptureEnd(first, &graph), 107029, "not being captured");
    REFUSED(aclmdlRICaptureBegin(NULL, GLOBAL), 100000, "stream is null");
    REFUSED(aclmdlRICaptureBegin(first, 3), 107000, "mode is 3");
    REFUSED(aclmdlRICaptureGetInfo(first, NULL, NULL), 100000, "both null");
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    SUCCEEDS(copy(1, 0, first));
    SUCCEEDS(aclrtRecordEvent(event, first));
    REFUSED(aclmdlRICaptureBegin(first, GLOBAL), 107027, "captured again");
    REFUSED(aclrtSynchronizeStreamWithTimeout(first, -1), 107027, "synchronised");
    REFUSED(aclrtStreamQuery(first, &stream_status), 107027, "queried");
    REFUSED(aclrtSynchronizeDevice(), 107027, "its device");
    REFUSED(aclrtDestroyStreamForce(first), 107027, "destroyed");
    REFUSED(aclrtSynchronizeEvent(event), 107028, "has not ended");
    REFUSED(aclrtQueryEventStatus(event, &event_status), 107028, "has not ended");
    REFUSED(aclrtEventElapsedTime(&host, event, event), 107028, "startEvent");
    REFUSED(aclrtMemcpy(&host, 4, number(1), 4, ACL_MEMCPY_DEVICE_TO_HOST), 107030, "this thread");
    REFUSED(aclrtMemcpy2d(&host, 4, number(1), 4, 4, 1, ACL_MEMCPY_DEVICE_TO_HOST), 107030, "this thread");
    REFUSED(aclrtMemcpyAsync(&host, 4, number(1), 4, ACL_MEMCPY_DEVICE_TO_HOST, first), 107000, "pageable");
    REFUSED(aclrtMemcpyAsync(&host, 4, number(1), 4, ACL_MEMCPY_DEVICE_TO_HOST, second), 107041, "at once");
    REFUSED(aclmdlRIExecuteAsync(capture_of(first), second), 107026, "still being captured");
    REFUSED(aclmdlRIExecuteAsync(capture_of(first), first), 107027, "a replay");
    REFUSED(aclmdlRIDestroy(capture_of(first)), 107026, "still being captured");
    REFUSED(aclmdlRICaptureEnd(first, NULL), 107000, "modelRI is null");
    // None of that has harmed the capture.
    graph = end_capture(first);
    SUCCEEDS(aclrtSynchronizeEvent(event));
    EXPECT(get(1), 0);
    REFUSED(aclmdlRIExecute(graph, -1), 107000, "captured graph");
    replay(graph, first);
    EXPECT(get(1), 5);

    aclrtContext home, other;
    SUCCEEDS(aclrtGetCurrentContext(&home));
    SUCCEEDS(aclrtCreateContext(&other, 0));
    REFUSED(aclmdlRIExecuteAsync(graph, NULL), 107004, "another context");
    SUCCEEDS(aclrtDestroyContext(other));
    SUCCEEDS(aclrtSetCurrentContext(home));
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyEvent(event));
    REFUSED(aclmdlRIExecuteAsync(graph, first), 107017, "destroyed by aclmdlRIDestroy");
}

// `expected` has the status of a fill under each of the thread's own modes.
static void *fill_in_each_mode(void *expected) {
    SUCCEEDS(aclrtSetDevice(0));
    for (aclmdlRICaptureMode own = GLOBAL; own <= RELAXED; own++) {
        aclmdlRICaptureMode mode = own;
        SUCCEEDS(aclmdlRICaptureThreadExchangeMode(&mode));
        EXPECT(mode, GLOBAL);
        EXPECT(aclrtMemset(number(7), 4, 0, 4), ((int *)expected)[own]);
        SUCCEEDS(aclmdlRICaptureThreadExchangeMode(&mode));
        EXPECT(mode, own);
    }
    SUCCEEDS(aclrtResetDevice(0));
    return NULL;
}

static void *end_from_elsewhere(void *expected) {
    SUCCEEDS(aclrtSetDevice(0));
    EXPECT(aclmdlRICaptureEnd(first, &graph), *(int *)expected);
    SUCCEEDS(aclrtResetDevice(0));
    return NULL;
}

static void modes_decide_who_may_copy_and_end(aclmdlRICaptureMode mode, int *here, int *elsewhere, int ending) {
    SUCCEEDS(aclmdlRICaptureBegin(first, mode));
    fill_in_each_mode(here);
    in_thread(fill_in_each_mode, elsewhere);
    in_thread(end_from_elsewhere, &ending);
    CHECK(!capture_of(first));
    SUCCEEDS(ending ? 0 : aclmdlRIDestroy(graph));
}

static void events_tie_only_what_is_captured_together(void) {
    aclrtEvent plain, earlier = new_link(), link = new_link(), shared = new_link(), external = new_external_event();
    aclrtStream default_stream;
    SUCCEEDS(aclrtCreateEvent(&plain));
    SUCCEEDS(aclrtRecordEvent(earlier, second));
    SUCCEEDS(aclrtCtxGetCurrentDefaultStream(&default_stream));
    REFUSED(aclmdlRICaptureBegin(default_stream, GLOBAL), 207000, "default stream");
    REFUSED(aclrtSynchronizeEvent(external), 207000, "ACL_EVENT_EXTERNAL");
    REFUSED(aclrtRecordEventWithFlag(shared, first, ACL_EVENT_RECORD_EXTERNAL), 107029, "not being captured");
    REFUSED(aclrtRecordEvent(shared, first), 107000, "first record had the EXTERNAL flag");

    SUCCEEDS(aclmdlRICaptureBegin(first, RELAXED));
    REFUSED(aclrtRecordEvent(plain, first), 207000, "aclrtCreateEventExWithFlag");
    REFUSED(aclrtStreamWaitEvent(first, plain), 207000, "aclrtCreateEventExWithFlag");
    REFUSED(aclrtStreamWaitEvent(first, earlier), 107024, "outside the capture");
    REFUSED(aclrtRecordEventWithFlag(external, first, ACL_EVENT_RECORD_EXTERNAL), 207000, "ACL_EVENT_SYNC");
    SUCCEEDS(aclrtRecordEventWithFlag(shared, first, ACL_EVENT_RECORD_EXTERNAL));
    REFUSED(aclrtStreamWaitEventWithFlag(first, shared, 1, ACL_EVENT_WAIT_EXTERNAL), 100000, "timeout");
    REFUSED(aclrtStreamWaitEventWithFlag(first, shared, 0, ACL_EVENT_WAIT_EXTERNAL), 107000, "only one");
    SUCCEEDS(aclrtRecordEvent(link, first));
    REFUSED(aclrtStreamWaitEvent(NULL, link), 107031, "default stream");
    SUCCEEDS(aclrtStreamWaitEvent(second, link));
    REFUSED(aclmdlRICaptureEnd(second, &graph), 107036, "only the stream that began it");
    // A record is not enough without a wait for it.
    SUCCEEDS(aclrtRecordEvent(link, second));
    capture_fails(107025, "has not joined back");

    SUCCEEDS(aclmdlRICaptureBegin(first, RELAXED));
    SUCCEEDS(aclmdlRICaptureBegin(second, RELAXED));
    SUCCEEDS(aclrtRecordEvent(link, first));
    REFUSED(aclrtStreamWaitEvent(second, link), 107032, "another capture");
    REFUSED(aclmdlRICaptureEnd(second, &graph), 507903, "aclrtStreamWaitEvent was refused");
    capture_fails(507903, "aclrtStreamWaitEvent was refused");
    aclrtEvent all[] = {plain, earlier, link, shared, external};
    for (int at = 0; at < 5; at++) {
        SUCCEEDS(aclrtDestroyEvent(all[at]));
    }
}

static void groups_and_updates_take_only_matching_operators(void) {
    aclrtTaskGrp group;
    REFUSED(aclmdlRICaptureTaskGrpBegin(first), 107029, "not being captured");
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    order(first, second);
    REFUSED(aclmdlRICaptureTaskGrpEnd(first, &group), 107033, "no open task group");
    SUCCEEDS(aclmdlRICaptureTaskGrpBegin(first));
    REFUSED(aclmdlRICaptureTaskGrpBegin(first), 107033, "is open");
    REFUSED(copy(1, 0, first), 507009, "only operators");
    REFUSED(add(0, 1, second), 361001, "another stream");
    REFUSED(copy(1, 0, second), 107034, "another stream");
    REFUSED(aclmdlRICaptureTaskGrpEnd(first, &group), 107034, "the group is lost");
    SUCCEEDS(aclmdlRICaptureTaskGrpBegin(first));
    capture_fails(107033, "has not been ended");

    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    SUCCEEDS(aclmdlRICaptureTaskGrpBegin(first));
    SUCCEEDS(add(0, 1, first));
    SUCCEEDS(aclmdlRICaptureTaskGrpEnd(first, &group));
    REFUSED(aclmdlRICaptureTaskUpdateBegin(first, group), 107027, "an update");
    graph = end_capture(first);
    REFUSED(aclmdlRICaptureTaskUpdateEnd(second), 107033, "no task group");
    SUCCEEDS(aclmdlRICaptureTaskUpdateBegin(second, group));
    REFUSED(aclmdlRICaptureTaskUpdateBegin(second, group), 107033, "already updating");
    REFUSED(aclmdlRICaptureTaskUpdateBegin(first, group), 107033, "another stream");
    REFUSED(copy(1, 0, second), 507009, "only operators");
    REFUSED(aclmdlRICaptureTaskUpdateEnd(second), 507000, "replaced 0 of");
    SUCCEEDS(aclmdlRICaptureTaskUpdateBegin(second, group));
    SUCCEEDS(add(0, 2, second));
    REFUSED(add(0, 4, second), 361001, "launch 2 of an update of 1");
    SUCCEEDS(aclmdlRICaptureTaskUpdateEnd(second));
    SUCCEEDS(aclrtSynchronizeStream(second));
    set(0, 0);
    replay(graph, first);
    EXPECT(get(0), 2);
    SUCCEEDS(aclmdlRIDestroy(graph));
    REFUSED(aclmdlRICaptureTaskUpdateBegin(second, group), 107017, "destroyed by aclmdlRIDestroy");
}

static void branches_belong_to_their_graph(void) {
    aclmdlRI branches[2];
    aclmdlRICondTaskParams params = {NULL, ACL_MODEL_RI_COND_TYPE_WHILE, 2, branches};
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    SUCCEEDS(aclmdlRICondHandleCreate(capture_of(first), 0, 0, &params.handle));
    REFUSED(aclmdlRIAddCondTask(params, first, 0), 107000, "params.size is 2");
    params.type = ACL_MODEL_RI_COND_TYPE_IF;
    REFUSED(aclmdlRIAddCondTask(params, second, 0), 107029, "not being captured");
    SUCCEEDS(aclmdlRIAddCondTask(params, first, 0));
    REFUSED(aclmdlRIAddCondTask(params, first, 0), 107000, "already has a task");
    REFUSED(aclmdlRICaptureToModelRIBegin(second, capture_of(first), GLOBAL), 107000, "whole graph");
    SUCCEEDS(aclmdlRICaptureToModelRIBegin(second, branches[0], GLOBAL));
    end_capture(second);
    REFUSED(aclmdlRICaptureToModelRIBegin(second, branches[0], GLOBAL), 107026, "captured once");
    REFUSED(aclmdlRIExecuteAsync(branches[0], second), 207000, "a branch");
    REFUSED(aclmdlRIDestroy(branches[0]), 207000, "a branch");
    SUCCEEDS(aclmdlRICaptureToModelRIBegin(second, branches[1], GLOBAL));
    capture_fails(107045, "to its end");
}

static void a_model_needs_its_streams_and_its_end(void) {
    aclrtStream stream;
    aclrtLabel label;
    SUCCEEDS(aclmdlRIBuildBegin(&graph, 0));
    SUCCEEDS(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT));
    REFUSED(aclmdlRIBindStream(graph, first, 0), 107000, "ACL_STREAM_PERSISTENT");
    REFUSED(aclmdlRIBindStream(graph, stream, 1), 107000, "flag is 0x1");
    SUCCEEDS(aclmdlRIBindStream(graph, stream, 0));
    SUCCEEDS(aclrtCreateLabel(&label));
    REFUSED(aclmdlRIBindStream(graph, stream, 0), 107005, "already bound");
    REFUSED(aclmdlRICaptureBegin(stream, GLOBAL), 107005, "bound to a model");
    REFUSED(aclrtDestroyStream(stream), 107005, "aclmdlRIUnbindStream");
    REFUSED(aclrtActiveStream(first, stream), 107005, "activeStream is not bound");
    REFUSED(aclrtSetLabel(label, stream), 507000, "in no list");
    REFUSED(aclmdlRIExecuteAsync(graph, first), 507011, "aclmdlRIEndTask");
    SUCCEEDS(aclmdlRIEndTask(graph, stream));
    REFUSED(aclmdlRIEndTask(graph, stream), 507000, "only one");
    SUCCEEDS(aclmdlRIBuildEnd(graph, NULL));
    REFUSED(copy(1, 0, stream), 107005, "no more tasks");
    REFUSED(aclmdlRIExecuteAsync(graph, stream), 107000, "ACL_STREAM_PERSISTENT");
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyStream(stream));
    SUCCEEDS(aclrtDestroyLabel(label));
}

static void products_differ(const char *product, aclError capture) {
    aclmdlRICondHandle condition;
    SUCCEEDS(aclsimSetProduct(product));
    SUCCEEDS(aclrtSetDevice(0));
    first = new_stream();
    EXPECT(aclmdlRICaptureGetInfo(first, NULL, &graph), capture);
    EXPECT(aclmdlRICaptureBegin(first, GLOBAL), capture);
    if (capture == 0) {
        REFUSED(aclmdlRICondHandleCreate(capture_of(first), 0, 0, &condition), 207000, "no conditional tasks");
        SUCCEEDS(aclmdlRIDestroy(end_capture(first)));
    }
    SUCCEEDS(aclrtDestroyStream(first));
    SUCCEEDS(aclrtResetDevice(0));
}

int main(void) {
    products_differ("Ascend310P", 0);
    products_differ("Ascend310B", 207000);
    products_differ("Ascend910", 207000);
    SUCCEEDS(aclsimSetProduct("Ascend910B"));
    start_with_numbers();
    first = new_stream(), second = new_stream();
    the_host_cannot_look_into_a_capture();
    modes_decide_who_may_copy_and_end(GLOBAL, (int[]){107030, 107030, 0}, (int[]){107030, 0, 0}, 107038);
    modes_decide_who_may_copy_and_end(THREAD_LOCAL, (int[]){107030, 107030, 0}, (int[]){0, 0, 0}, 107038);
    modes_decide_who_may_copy_and_end(RELAXED, (int[]){0, 0, 0}, (int[]){0, 0, 0}, 0);
    events_tie_only_what_is_captured_together();
    groups_and_updates_take_only_matching_operators();
    branches_belong_to_their_graph();
    a_model_needs_its_streams_and_its_end();
    SUCCEEDS(aclrtDestroyStream(first));
    SUCCEEDS(aclrtDestroyStream(second));
    finish_with_numbers();
    return 0;
}
