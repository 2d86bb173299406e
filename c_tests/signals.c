// Notifies, value writes and waits, time limits, aborts and timestamps.

#include <pthread.h>
#include <time.h>

#include <aclsim/aclsim.h>

#include "check.h"

static aclrtStream first, second;

static bool is_idle(aclrtStream stream) {
    aclrtStreamStatus status;
    SUCCEEDS(aclrtStreamQuery(stream, &status));
    return status == ACL_STREAM_STATUS_COMPLETE;
}

static aclrtNotify new_notify(void) {
    aclrtNotify notify;
    SUCCEEDS(aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT));
    return notify;
}

static void a_notify_holds_one_record(void) {
    aclrtNotify notify = new_notify();
    SUCCEEDS(aclrtRecordNotify(notify, first) || aclrtRecordNotify(notify, first) || aclrtSynchronizeStream(first));
    SUCCEEDS(aclrtWaitAndResetNotify(notify, second, 0) || aclrtSynchronizeStream(second));
    SUCCEEDS(aclrtWaitAndResetNotify(notify, second, 0));
    CHECK(!is_idle(second));
    SUCCEEDS(aclrtRecordNotify(notify, first) || aclrtSynchronizeStream(second));

    SUCCEEDS(aclrtRecordNotify(notify, first) || aclrtSynchronizeStream(first) || aclrtNotifyBatchReset(&notify, 1));
    SUCCEEDS(aclrtWaitAndResetNotify(notify, second, 0));
    CHECK(!is_idle(second));
    SUCCEEDS(aclrtRecordNotify(notify, first) || aclrtDestroyNotify(notify) || aclrtSynchronizeStream(second));
}

// All of one stream's work is queued before any of the other's.
static void streams_take_turns(void) {
    enum { ROUNDS = 20 };
    aclrtNotify full = new_notify(), empty = new_notify();
    char *slot = new_device(NULL, 1), *seen = new_pinned(ROUNDS);
    for (int round = 0; round < ROUNDS; round++) {
        SUCCEEDS(aclrtWaitAndResetNotify(full, second, 0));
        SUCCEEDS(aclrtMemcpyAsync(seen + round, 1, slot, 1, ACL_MEMCPY_DEVICE_TO_HOST, second));
        SUCCEEDS(aclrtRecordNotify(empty, second));
    }
    for (int round = 0; round < ROUNDS; round++) {
        SUCCEEDS(aclrtMemsetAsync(slot, 1, round, 1, first) || aclrtRecordNotify(full, first));
        SUCCEEDS(aclrtWaitAndResetNotify(empty, first, 0));
    }
    SUCCEEDS(aclrtSynchronizeStream(first));
    for (int round = 0; round < ROUNDS; round++) {
        EXPECT(seen[round], round);
    }
    SUCCEEDS(aclrtDestroyNotify(full) || aclrtDestroyNotify(empty) || aclrtFree(slot) || aclrtFreeHost(seen));
}

static void values_are_compared(void) {
    static const struct {
        uint32_t flag;
        uint64_t value, too_little, enough;
    } waits[] = {
        {ACL_STREAM_WAIT_VALUE_GEQ, 5, 4, 6},   {ACL_STREAM_WAIT_VALUE_GEQ, -2ull, -3ull, 1},
        {ACL_STREAM_WAIT_VALUE_EQ, 5, 6, 5},    {ACL_STREAM_WAIT_VALUE_AND, 6, 9, 12},
        {ACL_STREAM_WAIT_VALUE_NOR, 3, -4ull, -8ull},
    };
    char *word = new_device(NULL, 16);
    for (int at = 0; at < 15; at++) {
        const uint64_t *enough = &waits[at / 3].enough;
        SUCCEEDS(aclrtValueWrite(word, waits[at / 3].too_little, 0, second));
        SUCCEEDS(aclrtSynchronizeStream(second));
        SUCCEEDS(aclrtValueWait(word, waits[at / 3].value, waits[at / 3].flag, first));
        CHECK(!is_idle(first));
        SUCCEEDS(at % 3 == 0   ? aclrtValueWrite(word, *enough, 0, second)
                 : at % 3 == 1 ? aclrtMemcpy(word, 8, enough, 8, ACL_MEMCPY_HOST_TO_DEVICE)
                               : aclrtMemcpyAsync(word, 8, enough, 8, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, second));
        SUCCEEDS(aclrtSynchronizeStream(first));
        CHECK(device_holds(word, enough, 8));
    }
    EXPECT(aclrtValueWait(word, 0, 4, first), 107000);
    EXPECT(aclrtValueWrite(word, 0, 1, first), 107000);
    EXPECT(aclrtValueWrite(NULL, 0, 0, first), 100000);
    REFUSED(aclrtValueWrite(word + 4, 0, 0, first), 107008, "multiple of 8");
    SUCCEEDS(aclrtFree(word));
}

static void the_host_signals_through_mapped_memory(void) {
    uint64_t *host = (uint64_t *)new_pinned(4096), *mapped;
    char *device = new_device("abc", 4), *download = new_pinned(4);
    host[0] = host[1] = 0;
    SUCCEEDS(aclrtHostRegister(host, 4096, ACL_HOST_REGISTER_MAPPED, (void **)&mapped));
    SUCCEEDS(aclrtValueWait(mapped, 1, ACL_STREAM_WAIT_VALUE_EQ, first));
    SUCCEEDS(aclrtMemcpyAsync(download, 4, device, 4, ACL_MEMCPY_DEVICE_TO_HOST, first));
    SUCCEEDS(aclrtValueWrite(mapped + 1, 2, 0, first));
    __atomic_store_n(&host[0], 1, __ATOMIC_SEQ_CST);
    while (__atomic_load_n(&host[1], __ATOMIC_SEQ_CST) != 2) {
        sched_yield();
    }
    SUCCEEDS(strcmp(download, "abc") || aclrtFree(device) || aclrtFreeHost(download));
    SUCCEEDS(aclrtHostUnregister(host) || aclrtFreeHost(host));
}

static void a_wait_with_a_limit_faults_and_goes_on(void) {
    aclrtNotify notify = new_notify();
    aclrtEvent event;
    SUCCEEDS(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    EXPECT(aclrtStreamWaitEventWithTimeout(first, event, -1), 107000);
    SUCCEEDS(aclrtStreamWaitEventWithTimeout(first, event, 1) || aclrtWaitAndResetNotify(notify, second, 1));
    REFUSED(aclrtSynchronizeStream(first), 107020, "1 s for an event");
    REFUSED(aclrtSynchronizeStream(second), 107020, "1 s for a notify");
    SUCCEEDS(aclrtStreamWaitEventWithTimeout(first, event, 1000) || aclrtRecordEvent(event, second));
    SUCCEEDS(aclrtSynchronizeStream(first) || aclrtDestroyEvent(event) || aclrtDestroyNotify(notify));
}

static void never_called(void *unused) { CHECK(unused && false); }

static void *wait_until_aborted(void *context) {
    SUCCEEDS(aclrtSetCurrentContext(context));
    return (void *)(intptr_t)aclrtSynchronizeStreamWithTimeout(first, 100000);
}

static void an_abort_drops_what_is_queued(void) {
    aclrtNotify notify = new_notify();
    char *device = new_device("abc", 4);
    aclrtContext context;
    SUCCEEDS(aclrtGetCurrentContext(&context));
    // A waiter that comes after the abort finds the stream idle, so this goes on until one has come before it.
    void *status = NULL;
    for (long pause = 1000000; status == NULL; pause = pause < 400000000 ? 2 * pause : pause) {
        pthread_t waiter;
        SUCCEEDS(aclrtWaitAndResetNotify(notify, first, 0) || aclrtMemsetAsync(device, 4, 0, 4, first));
        SUCCEEDS(aclrtLaunchHostFunc(first, never_called, NULL));
        SUCCEEDS(pthread_create(&waiter, NULL, wait_until_aborted, context));
        nanosleep(&(struct timespec){0, pause}, NULL);
        SUCCEEDS(aclrtStreamAbort(first) || pthread_join(waiter, &status));
    }
    EXPECT((intptr_t)status, 107023);
    CHECK(is_idle(first) && device_holds(device, "abc", 4));
    SUCCEEDS(aclrtMemsetAsync(device, 4, 'z', 1, first) || aclrtSynchronizeStream(first));
    CHECK(device_holds(device, "zbc", 4));
    SUCCEEDS(aclrtFree(device) || aclrtDestroyNotify(notify));
}

static void timestamps_agree_with_elapsed_time(void) {
    aclrtEvent events[2];
    uint64_t stamps[3];
    float elapsed;
    sem_t gate;
    SUCCEEDS(aclrtCreateEvent(&events[0]) || aclrtCreateEvent(&events[1]));
    EXPECT(aclrtEventGetTimestamp(events[0], stamps), 507000);
    SUCCEEDS(aclrtRecordEvent(events[0], first));
    hold(first, &gate);
    SUCCEEDS(aclrtRecordEvent(events[1], first));
    EXPECT(aclrtEventGetTimestamp(events[1], stamps), 107006);
    SUCCEEDS(sem_post(&gate) || aclrtSynchronizeStream(first));
    for (int at = 0; at < 3; at++) {
        SUCCEEDS(aclrtEventGetTimestamp(events[at % 2], &stamps[at]));
    }
    SUCCEEDS(aclrtEventElapsedTime(&elapsed, events[0], events[1]));
    double difference = (double)(stamps[1] - stamps[0]) - elapsed * 1000.0;
    CHECK(stamps[0] > 0 && stamps[2] == stamps[0] && difference > -3 && difference < 3);
    SUCCEEDS(aclrtDestroyEvent(events[0]) || aclrtDestroyEvent(events[1]));
}

static void older_products_have_less(void) {
    enum { MOST = 1024 };
    static aclrtNotify all[MOST + 1];
    char *word = new_device(NULL, 8);
    SUCCEEDS(aclsimSetProduct("Ascend310P"));
    EXPECT(aclrtValueWrite(word, 0, 0, first), 207000);
    EXPECT(aclrtStreamAbort(first), 207000);
    EXPECT(aclrtCreateEventExWithFlag(all, ACL_EVENT_IPC), 207000);
    EXPECT(aclrtCreateNotify(all, 2), 107000);
    for (uint32_t at = 0, id; at < MOST; at++) {
        all[at] = new_notify();
        CHECK(aclrtGetNotifyId(all[at], &id) == 0 && id == at);
    }
    EXPECT(aclrtCreateNotify(&all[MOST], 0), 207009);
    for (int at = 0; at < MOST; at++) {
        SUCCEEDS(aclrtDestroyNotify(all[at]));
    }
    SUCCEEDS(aclrtFree(word));
}

int main(void) {
    start();
    first = new_stream(), second = new_stream();
    a_notify_holds_one_record();
    streams_take_turns();
    values_are_compared();
    the_host_signals_through_mapped_memory();
    a_wait_with_a_limit_faults_and_goes_on();
    an_abort_drops_what_is_queued();
    timestamps_agree_with_elapsed_time();
    older_products_have_less();
    SUCCEEDS(aclrtDestroyStream(first) || aclrtDestroyStream(second));
    finish();
    return 0;
}
