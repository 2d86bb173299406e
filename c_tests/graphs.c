// Captures that are correct: what a replay does, in which order, and what updates and external events change.
// env: ACLSIM_SOC=Ascend910B1
// env: ACLSIM_SOC=Ascend950 ACLSIM_CHECKS=0

#include <pthread.h>
#include <unistd.h>

#include <aclsim/aclsim.h>

#include "graph.h"

static aclrtStream first, second, third;

static void count(void *counter) { ++*(int *)counter; }

static void a_replay_runs_what_was_captured_on_the_data_of_its_time(void) {
    float *input = (float *)new_pinned(4), *output = (float *)new_pinned(4);
    int calls = 0;
    *input = 1, *output = -1;
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    aclmdlRI during = capture_of(first);
    CHECK(!capture_of(second));
    SUCCEEDS(aclrtMemcpyAsync(number(0), 4, input, 4, ACL_MEMCPY_HOST_TO_DEVICE, first));
    SUCCEEDS(add(0, 10, first));
    SUCCEEDS(add(1, 1, first));
    SUCCEEDS(aclrtMemcpyAsync(output, 4, number(0), 4, ACL_MEMCPY_DEVICE_TO_HOST, first));
    SUCCEEDS(aclrtMemsetAsync(number(0), 4, 0, 4, first));
    SUCCEEDS(aclrtLaunchHostFunc(first, count, &calls));
    // Other streams go on as usual.
    SUCCEEDS(add(2, 7, second));
    SUCCEEDS(aclrtSynchronizeStream(second));
    aclmdlRI graph = end_capture(first);
    CHECK(graph == during && !capture_of(first));
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(*output == -1 && calls == 0 && get(1) == 0 && get(2) == 7);

    aclrtStream streams[] = {first, second, NULL};
    for (int round = 0; round < 3; round++) {
        *input = round;
        replay(graph, streams[round]);
        CHECK(*output == round + 10 && calls == round + 1 && get(0) == 0 && get(1) == round + 1);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtFreeHost(input));
    SUCCEEDS(aclrtFreeHost(output));
}

static void a_subscribed_thread_gets_each_replays_callback(void) {
    aclrtStream stream = new_stream();
    int calls = 0;
    SUCCEEDS(aclrtSubscribeReport(pthread_self(), stream));
    SUCCEEDS(aclmdlRICaptureBegin(stream, GLOBAL));
    SUCCEEDS(aclrtLaunchCallback(count, &calls, ACL_CALLBACK_BLOCK, stream));
    aclmdlRI graph = end_capture(stream);
    for (int round = 1; round <= 2; round++) {
        SUCCEEDS(aclmdlRIExecuteAsync(graph, second));
        SUCCEEDS(aclrtProcessReport(-1));
        EXPECT(calls, round);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyStream(stream));
}

static void streams_fork_and_join_and_replays_queue_up(void) {
    set(0, 0), set(3, 0);
    SUCCEEDS(aclmdlRICaptureBegin(first, THREAD_LOCAL));
    SUCCEEDS(add(0, 1, first));
    order(first, second);
    order(second, third);
    CHECK(capture_of(third) == capture_of(first));
    SUCCEEDS(copy(1, 0, second));
    SUCCEEDS(add(1, 100, second));
    SUCCEEDS(copy(2, 0, third));
    SUCCEEDS(add(2, 200, third));
    order(third, second);
    order(second, first);
    SUCCEEDS(copy(3, 2, first));
    aclmdlRI graph = end_capture(first);
    CHECK(!capture_of(second) && !capture_of(third));
    // More tasks than a queue holds.
    int rounds = getenv("C_TEST_SLOW") ? 20 : 700;
    for (int round = 0; round < rounds; round++) {
        SUCCEEDS(aclmdlRIExecuteAsync(graph, third));
    }
    // It waits for them.
    SUCCEEDS(aclmdlRIDestroy(graph));
    CHECK(get(0) == rounds && get(1) == rounds + 100 && get(3) == rounds + 200);
}

static void update(aclrtTaskGrp group, int which, int64_t addend) {
    SUCCEEDS(aclmdlRICaptureTaskUpdateBegin(second, group));
    SUCCEEDS(add(which, addend, second));
    SUCCEEDS(aclmdlRICaptureTaskUpdateEnd(second));
}

static void an_update_reaches_a_replay_that_waits_for_it(void) {
    aclrtEvent updated = new_external_event();
    aclrtTaskGrp group;
    set(0, 0), set(1, 0), set(2, 0);
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    SUCCEEDS(add(0, 1, first));
    SUCCEEDS(aclrtStreamWaitEvent(first, updated));
    SUCCEEDS(aclrtResetEvent(updated, first));
    SUCCEEDS(aclmdlRICaptureTaskGrpBegin(first));
    SUCCEEDS(add(1, 1, first));
    SUCCEEDS(aclmdlRICaptureTaskGrpEnd(first, &group));
    aclmdlRI graph = end_capture(first);

    SUCCEEDS(aclmdlRIExecuteAsync(graph, first));
    EXPECT(aclrtSynchronizeStreamWithTimeout(first, 1), 507046);
    update(group, 1, 20);
    SUCCEEDS(aclrtRecordEvent(updated, second));
    SUCCEEDS(aclrtSynchronizeStream(first));
    CHECK(get(0) == 1 && get(1) == 20);

    // Before the launch this time, and to another address.
    update(group, 2, 300);
    SUCCEEDS(aclrtRecordEvent(updated, second));
    replay(graph, first);
    CHECK(get(0) == 2 && get(1) == 20 && get(2) == 300);

    // Two replays wait in a row, and ordinary work waits behind them.
    SUCCEEDS(aclmdlRIExecuteAsync(graph, first));
    SUCCEEDS(aclmdlRIExecuteAsync(graph, first));
    SUCCEEDS(copy(3, 2, first));
    SUCCEEDS(aclrtRecordEvent(updated, second));
    EXPECT(aclrtSynchronizeStreamWithTimeout(first, 1), 507046);
    SUCCEEDS(aclrtRecordEvent(updated, second));
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(get(0) == 4 && get(3) == 900);

    // A stream can go while its replay is held.
    aclrtStream doomed = new_stream();
    SUCCEEDS(aclmdlRIExecuteAsync(graph, doomed));
    SUCCEEDS(aclrtDestroyStreamForce(doomed));
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyEvent(updated));
    EXPECT(get(2), 900);
}

static void external_flags_order_graphs_and_streams(void) {
    aclrtEvent fed = new_link(), produced = new_link();
    set(0, 0);
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    SUCCEEDS(aclrtStreamWaitEventWithFlag(first, fed, 0, ACL_EVENT_WAIT_EXTERNAL));
    SUCCEEDS(copy(1, 0, first));
    SUCCEEDS(aclrtRecordEventWithFlag(produced, first, ACL_EVENT_RECORD_EXTERNAL));
    aclmdlRI graph = end_capture(first);
    // With no record there is nothing to wait for.
    replay(graph, first);

    for (int round = 1; round <= 4; round++) {
        aclrtEvent gate;
        bool is_held = round % 2 == 0;
        SUCCEEDS(aclrtCreateEventWithFlag(&gate, ACL_EVENT_SYNC));
        SUCCEEDS(is_held ? aclrtStreamWaitEvent(second, gate) : 0);
        SUCCEEDS(add(0, 1, second));
        SUCCEEDS(aclrtRecordEventWithFlag(fed, second, ACL_EVENT_RECORD_DEFAULT));
        SUCCEEDS(aclmdlRIExecuteAsync(graph, first));
        SUCCEEDS(aclrtStreamWaitEventWithFlag(third, produced, 0, ACL_EVENT_WAIT_DEFAULT));
        SUCCEEDS(copy(2, 1, third));
        if (is_held) {
            EXPECT(aclrtSynchronizeEventWithTimeout(produced, 1), 507047);
            SUCCEEDS(aclrtRecordEvent(gate, NULL));
        }
        SUCCEEDS(aclrtSynchronizeEvent(produced));
        EXPECT(get(1), round);
        SUCCEEDS(aclrtSynchronizeStream(third));
        SUCCEEDS(aclrtDestroyEvent(gate));
        EXPECT(get(2), round);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyEvent(fed));
    SUCCEEDS(aclrtDestroyEvent(produced));
}

static void a_replay_follows_a_new_mapping(void) {
    enum { GRANULE = 2 << 20 };
    aclrtPhysicalMemProp wanted = {.memAttr = ACL_HBM_MEM_HUGE, .location.type = ACL_MEM_LOCATION_TYPE_DEVICE};
    void *range;
    aclmdlRI graph = NULL;
    SUCCEEDS(aclrtReserveMemAddress(&range, GRANULE, 0, NULL, 1));
    size_t before = free_bytes();
    for (float value = 1; value <= 2; value++) {
        aclrtDrvMemHandle physical;
        SUCCEEDS(aclrtMallocPhysical(&physical, GRANULE, &wanted, 0));
        SUCCEEDS(aclrtMapMem(range, GRANULE, 0, physical, 0));
        put(range, &value, 4);
        if (!graph) {
            SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
            SUCCEEDS(add_to(range, ACL_FLOAT, 40, first));
            SUCCEEDS(aclrtMemcpyAsync(number(0), 4, range, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, first));
            graph = end_capture(first);
        }
        replay(graph, first);
        EXPECT(get(0), value + 40);
        SUCCEEDS(aclrtUnmapMem(range));
        SUCCEEDS(aclrtFreePhysical(physical));
        EXPECT(free_bytes(), before);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtReleaseMemAddress(range));
}

static void never_called(void *unused) {
    (void)unused;
    abort();
}

static void a_graph_has_a_name_an_outline_and_last_words(void) {
    char text[2048], path[] = "/tmp/aclsim-graph-XXXXXX";
    uint32_t ids[2];
    aclmdlRI graphs[2];
    int calls = 0, file = mkstemp(path);
    for (int at = 0; at < 2; at++) {
        SUCCEEDS(aclmdlRICaptureBegin(first, RELAXED));
        SUCCEEDS(at == 0 ? add(0, 1, first) : 0);
        graphs[at] = end_capture(first);
        SUCCEEDS(aclmdlRIGetId(graphs[at], &ids[at]));
    }
    CHECK(ids[0] != ids[1]);
    replay(graphs[1], first);
    SUCCEEDS(aclmdlRIGetName(graphs[0], 1, text));
    EXPECT(text[0], 0);
    SUCCEEDS(aclmdlRISetName(graphs[0], "decode"));
    REFUSED(aclmdlRIGetName(graphs[0], 6, text), 507000, "needs 7 bytes");
    SUCCEEDS(aclmdlRIGetName(graphs[0], 7, text));
    EXPECT(strcmp(text, "decode"), 0);

    SUCCEEDS(aclmdlRIDebugJsonPrint(graphs[0], path, ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE));
    text[read(file, text, sizeof text - 1)] = 0;
    CHECK(strstr(text, "\"aclnnInplaceAdds\"") && strstr(text, "\"workspace: 0x"));
    SUCCEEDS(close(file));
    SUCCEEDS(unlink(path));
    REFUSED(aclmdlRIDebugJsonPrint(graphs[0], "/", 0), 107000, "writable file");

    SUCCEEDS(aclmdlRIDestroyRegisterCallback(graphs[0], count, &calls));
    REFUSED(aclmdlRIDestroyRegisterCallback(graphs[0], count, NULL), 107000, "already registered");
    SUCCEEDS(aclmdlRIDestroyRegisterCallback(graphs[0], never_called, NULL));
    SUCCEEDS(aclmdlRIDestroyUnregisterCallback(graphs[0], never_called));
    REFUSED(aclmdlRIDestroyUnregisterCallback(graphs[0], never_called), 107000, "not registered");
    SUCCEEDS(aclmdlRIDestroy(graphs[0]));
    SUCCEEDS(aclmdlRIDestroy(graphs[1]));
    EXPECT(calls, 1);
}

static void a_fault_in_a_replay_has_the_models_status(void) {
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    order(first, second);
    SUCCEEDS(aclsimInjectFault("task"));
    SUCCEEDS(add(0, 1, second));
    order(second, first);
    aclmdlRI graph = end_capture(first);
    SUCCEEDS(aclmdlRIExecuteAsync(graph, third));
    REFUSED(aclrtSynchronizeStream(third), 507011, "injected");
    SUCCEEDS(aclrtSynchronizeDevice());
    SUCCEEDS(aclmdlRIDestroy(graph));
}

static void stream_attributes_are_kept(void) {
    aclrtStream stream = new_stream();
    const uint32_t given[] = {1, 1, 77, 1, 9}, kept[] = {1, 1, 77, 1, 7};
    for (aclrtStreamAttr which = ACL_STREAM_ATTR_FAILURE_MODE; which <= ACL_STREAM_ATTR_PRIORITY; which++) {
        aclrtStreamAttrValue value;
        SUCCEEDS(aclrtGetStreamAttribute(stream, which, &value));
        EXPECT(value.reserve[0], 0);
        value.reserve[0] = given[which - 1];
        SUCCEEDS(aclrtSetStreamAttribute(stream, which, &value));
        value.reserve[0] = 99;
        SUCCEEDS(aclrtGetStreamAttribute(stream, which, &value));
        EXPECT(value.reserve[0], kept[which - 1]);
    }
    aclrtStreamAttrValue two = {.cacheOpInfoSwitch = 2};
    REFUSED(aclrtSetStreamAttribute(stream, ACL_STREAM_ATTR_CACHE_OP_INFO, &two), 107000, "0 or 1");
    SUCCEEDS(aclrtDestroyStream(stream));
}

int main(void) {
    start_with_numbers();
    first = new_stream(), second = new_stream(), third = new_stream();
    a_replay_runs_what_was_captured_on_the_data_of_its_time();
    a_subscribed_thread_gets_each_replays_callback();
    streams_fork_and_join_and_replays_queue_up();
    an_update_reaches_a_replay_that_waits_for_it();
    external_flags_order_graphs_and_streams();
    a_replay_follows_a_new_mapping();
    a_graph_has_a_name_an_outline_and_last_words();
    a_fault_in_a_replay_has_the_models_status();
    stream_attributes_are_kept();
    SUCCEEDS(aclrtDestroyStream(first));
    SUCCEEDS(aclrtDestroyStream(second));
    SUCCEEDS(aclrtDestroyStream(third));
    finish_with_numbers();
    return 0;
}
