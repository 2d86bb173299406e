// Values, notifies, reductions, registered memory and aborts in graphs.
// findings: any

#include <aclsim/aclsim.h>

#include "graph.h"

static aclrtStream first, second;

static void expect_findings(const char *kind) {
    EXPECT(aclsimCountFindings(kind), aclsimGetFindingCount());
    CHECK(aclsimGetFindingCount() > 0);
    aclsimClearFindings();
}

static void update(aclrtTaskGrp group, int64_t addend) {
    SUCCEEDS(aclmdlRICaptureTaskUpdateBegin(second, group) || add(0, addend, second));
    SUCCEEDS(aclmdlRICaptureTaskUpdateEnd(second));
}

// This is how torch-npu makes an external event.
static void a_value_holds_a_replay_for_its_update(void) {
    void *word = number(7);
    aclrtTaskGrp group;
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    SUCCEEDS(aclrtValueWait(word, 1, ACL_STREAM_WAIT_VALUE_EQ, first) || aclrtValueWrite(word, 0, 0, first));
    SUCCEEDS(aclmdlRICaptureTaskGrpBegin(first) || add(0, 1, first) || aclmdlRICaptureTaskGrpEnd(first, &group));
    aclmdlRI graph = end_capture(first);
    for (int round = 0; round < 4; round++) {
        set(0, 0);
        SUCCEEDS(round % 2 ? aclmdlRIExecuteAsync(graph, first) : 0);
        update(group, 10 + round);
        SUCCEEDS(aclrtValueWrite(word, 1, 0, second));
        SUCCEEDS(round % 2 ? 0 : aclmdlRIExecuteAsync(graph, first));
        SUCCEEDS(aclrtSynchronizeStream(first));
        EXPECT(get(0), 10 + round);
    }

    SUCCEEDS(aclmdlRIExecuteAsync(graph, first) || aclmdlRIExecuteAsync(graph, first));
    EXPECT(aclrtSynchronizeStreamWithTimeout(first, 1), 507046);
    SUCCEEDS(aclrtStreamAbort(first) || aclrtValueWrite(word, 1, 0, second) || aclrtSynchronizeStream(second));
    EXPECT(get(0), 13);
    replay(graph, first);
    EXPECT(get(0), 26);
    EXPECT(aclsimGetFindingCount(), 0);

    SUCCEEDS(aclmdlRIExecuteAsync(graph, first));
#ifndef __SANITIZE_THREAD__ // Its own thread never rests, so the wait could still be ended.
    REFUSED(aclrtSynchronizeStream(first), 507046, "a value that has not been written");
    expect_findings("deadlock");
#endif
    SUCCEEDS(aclrtStreamAbort(first) || aclmdlRIDestroy(graph));
}

static void a_notify_orders_two_graphs(void) {
    aclrtNotify notify;
    set(0, 0), set(1, 0);
    SUCCEEDS(aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT));
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL) || add(0, 1, first) || aclrtRecordNotify(notify, first));
    aclmdlRI producer = end_capture(first);
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL) || aclrtWaitAndResetNotify(notify, first, 0));
    SUCCEEDS(aclrtReduceAsync(number(1), number(0), 4, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_FLOAT, first, NULL));
    aclmdlRI consumer = end_capture(first);
    for (int round = 1; round <= 3; round++) {
        SUCCEEDS(aclmdlRIExecuteAsync(consumer, second) || aclmdlRIExecuteAsync(producer, first));
        SUCCEEDS(aclrtSynchronizeStream(second));
        EXPECT(get(1), round * (round + 1) / 2);
    }
    EXPECT(aclsimGetFindingCount(), 0);

    SUCCEEDS(aclrtSynchronizeStream(first) || aclrtDestroyNotify(notify) || aclmdlRIExecuteAsync(producer, first));
    EXPECT(aclrtSynchronizeStream(first), 507011);
    expect_findings("bad-handle");
    SUCCEEDS(aclmdlRIDestroy(producer) || aclmdlRIDestroy(consumer));
}

static void a_replay_needs_the_registration_that_it_was_captured_with(void) {
    aclrtMallocAttribute same_addresses = {ACL_RT_MEM_ATTR_VA_FLAG, {.vaFlag = 1}};
    for (size_t is_unified = 0; is_unified < 2; is_unified++) {
        float *host = is_unified ? NULL : aligned_alloc(PITCH, PITCH);
        void *mapped;
        SUCCEEDS(host ? 0 : aclrtMallocHostWithCfg((void **)&host, PITCH, &(aclrtMallocConfig){&same_addresses, 1}));
        *host = 0;
        SUCCEEDS(aclrtHostRegister(host, PITCH, ACL_HOST_REGISTER_MAPPED, &mapped));
        EXPECT(mapped == host, is_unified);
        SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL) || add_to(mapped, ACL_FLOAT, 2, first));
        SUCCEEDS(aclrtMemcpyAsync(number(0), 4, host, 4, ACL_MEMCPY_HOST_TO_DEVICE, first));
        aclmdlRI graph = end_capture(first);
        replay(graph, first);
        replay(graph, first);
        CHECK(*host == 4 && get(0) == 4 && aclsimGetFindingCount() == 0);
        SUCCEEDS(aclrtHostUnregister(host));
        EXPECT(aclmdlRIExecuteAsync(graph, first), 107000);
        expect_findings("use-after-free");
        SUCCEEDS(aclmdlRIDestroy(graph) || (is_unified ? aclrtFreeHost(host) : (free(host), 0)));
    }
}

static void some_tasks_cannot_be_captured(void) {
    aclrtEvent shared;
    SUCCEEDS(aclrtCreateEventExWithFlag(&shared, ACL_EVENT_IPC) || aclmdlRICaptureBegin(first, GLOBAL));
    REFUSED(aclrtRecordEvent(shared, first), 207000, "ACL_EVENT_IPC");
    REFUSED(aclrtStreamWaitEvent(first, shared), 207000, "ACL_EVENT_IPC");
    EXPECT(aclrtGetOverflowStatus(number(0), 64, first), 107027);
    EXPECT(aclrtResetOverflowStatus(first), 107027);
    expect_findings("bad-capture");
    SUCCEEDS(aclmdlRIDestroy(end_capture(first)) || aclrtDestroyEvent(shared));
}

int main(void) {
    start_with_numbers();
    first = new_stream(), second = new_stream();
    a_value_holds_a_replay_for_its_update();
    a_notify_orders_two_graphs();
    a_replay_needs_the_registration_that_it_was_captured_with();
    some_tasks_cannot_be_captured();
    SUCCEEDS(aclrtDestroyStream(first) || aclrtDestroyStream(second));
    finish_with_numbers();
    return 0;
}
