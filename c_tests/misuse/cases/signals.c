// Notifies, values and aborts order work, and fail to, as events do.

#include "misuse/case.h"

#define NOTIFY() ({ aclrtNotify new_; OK(aclrtCreateNotify(&new_, ACL_NOTIFY_DEFAULT)); new_; })
#define WAIT(notify, stream) aclrtWaitAndResetNotify(notify, stream, 0)

CASE(work_is_queued_behind_the_notifys_record) {
    aclrtNotify notify = NOTIFY();
    void *memory = FRESH(64); // related: allocation
    OK(WAIT(notify, second));
    IF_WRONG(0, aclrtRecordNotify(notify, first));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    UNLESS_WRONG(aclrtRecordNotify(notify, first));
    OK(FILL(memory, 2, 64, second)); // finding: stream-race
    OK(aclrtDestroyNotify(notify));
}

CASE(host_reads_what_is_written_behind_a_notify) {
    aclrtNotify notify = NOTIFY();
    char byte, *memory = FRESH(64); // related: allocation
    OK(WAIT(notify, second));
    OK(FILL(memory, 2, 64, second)); // related: other-access
    OK(aclrtRecordNotify(notify, first));
    OK(SYNC(wrong ? first : second));
    OK(READ(&byte, memory, 1)); // finding: missing-sync
    OK(aclrtDestroyNotify(notify));
}

CASE(two_waits_share_one_record_of_a_notify) {
    aclrtNotify notify = NOTIFY();
    OK(aclrtRecordNotify(notify, first) || WAIT(notify, second) || SYNC(second));
    UNLESS_WRONG(aclrtRecordNotify(notify, first));
    OK(WAIT(notify, second)); // related: wait
    REFUSED(507046, SYNC(second)); // finding: deadlock "a notify that is not recorded"
    OK(aclrtStreamAbort(second) || aclrtDestroyNotify(notify));
}

CASE(notify_may_be_recorded_again_before_its_wait) {
    aclrtNotify notify = NOTIFY();
    OK(aclrtRecordNotify(notify, first) || WAIT(notify, second));
    UNLESS_WRONG(ORDER(second, first));
    OK(aclrtRecordNotify(notify, first)); // related: launch
    OK(WAIT(notify, second)); // finding: warning deadlock "may count as one"
    OK(aclrtDestroyNotify(notify));
}

CASE(notify_is_used_after_its_destruction) {
    aclrtNotify notify = NOTIFY(); // related: creation
    IF_WRONG(0, aclrtDestroyNotify(notify)); // related: destruction
    REFUSED(107017, aclrtRecordNotify(notify, first)); // finding: bad-handle "aclrtNotify"
    UNLESS_WRONG(aclrtDestroyNotify(notify));
}

BARE_CASE(notify_outlives_its_device) {
    OK(aclrtSetDevice(0));
    aclrtNotify notify = NOTIFY(); // finding: leak "aclrtNotify"
    UNLESS_WRONG(aclrtDestroyNotify(notify));
    OK(aclrtResetDevice(0)); // related: destruction
}

BARE_CASE(another_device_waits_for_a_notify) {
    OK(aclrtSetDevice(0));
    aclrtNotify notify = NOTIFY(); // related: creation
    OK(aclrtRecordNotify(notify, NULL) || aclrtSetDevice(wrong));
    OK(WAIT(notify, NULL)); // finding: warning wrong-context "card 0" "card 1"
    OK(aclrtDestroyNotify(notify) || aclrtResetDevice(wrong) || aclrtResetDevice(0));
}

CASE(wait_for_a_counter_is_one_step_short) {
    void *counter = DEVICE(8), *memory = FRESH(64); // related: allocation
    OK(aclrtValueWrite(counter, 1, 0, first));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(aclrtValueWrite(counter, 2, 0, first));
    OK(aclrtValueWait(counter, wrong ? 1 : 2, ACL_STREAM_WAIT_VALUE_GEQ, second));
    OK(FILL(memory, 2, 64, second)); // finding: stream-race
}

CASE(value_is_never_written) {
    void *word = DEVICE(8);
    OK(aclrtValueWait(word, 2, ACL_STREAM_WAIT_VALUE_EQ, first)); // related: wait
    OK(aclrtValueWrite(word, wrong ? 1 : 2, 0, second));
    REFUSED(507046, SYNC(first)); // finding: deadlock "a value"
    OK(aclrtValueWrite(word, 2, 0, second));
}

CASE(word_is_cleared_while_it_is_signalled) {
    void *word = FRESH(8); // related: allocation
    OK(FILL(word, 0, 8, first)); // related: other-access
    UNLESS_WRONG(ORDER(first, second));
    OK(aclrtValueWrite(word, 1, 0, second)); // finding: stream-race "writes the signal"
}

CASE(word_is_freed_under_its_wait) {
    void *word = ZEROS(8); // related: allocation
    OK(aclrtValueWait(word, 1, ACL_STREAM_WAIT_VALUE_EQ, first)); // related: other-access
    UNLESS_WRONG(aclrtValueWrite(word, 1, 0, second) || SYNC(first));
    OK(aclrtFree(word)); // finding: free-in-flight
    OK(aclrtStreamAbort(first));
}

CASE(word_is_in_pinned_memory) {
    void *word = wrong ? PINNED(8) : DEVICE(8); // related: allocation
    REFUSED(107000, aclrtValueWrite(word, 1, 0, first)); // finding: host-memory-as-device
}

CORRECT(a_fill_ends_a_wait_whether_it_runs_before_or_after) {
    for (int pause = 0; pause <= 20000; pause += 20000) {
        void *word = DEVICE(8), *memory = FRESH(64);
        OK(FILL(memory, 1, 64, first) || FILL(word, 1, 1, first) || usleep(pause));
        OK(aclrtValueWait(word, 1, ACL_STREAM_WAIT_VALUE_EQ, second));
        OK(FILL(memory, 2, 64, second) || FILL(word, 0, 8, second) || SYNC(second));
    }
}

CORRECT(the_host_polls_a_word_instead_of_synchronising) {
    void *word = DEVICE(8), *memory = FRESH(64);
    OK(FILL(memory, 7, 64, first) || aclrtValueWrite(word, 1, 0, first));
    while (BYTE_AT(word) != 1) {
    }
    EXPECT(7, BYTE_AT(memory));
}

CORRECT(one_word_serves_as_an_event_again_and_again) {
    void *word = DEVICE(32), *memory = FRESH(64);
    for (int round = 0; round < 50; round++) {
        OK(aclrtValueWait(word, 1, ACL_STREAM_WAIT_VALUE_EQ, second) || aclrtValueWrite(word, 0, 0, second));
        OK(FILL(memory, 2, 64, second));
        OK(FILL(memory, 1, 64, first) || aclrtValueWrite(word, 1, 0, first) || SYNC(second));
    }
}

CASE(abort_drops_a_record_that_another_stream_waits_for) {
    OK(aclrtValueWait(DEVICE(8), 1, ACL_STREAM_WAIT_VALUE_EQ, first));
    OK(ORDER(first, second)); // related: wait
    UNLESS_WRONG(aclrtStreamAbort(second));
    OK(aclrtStreamAbort(first)); // finding: warning deadlock "aborted too"
}

CASE(reduction_races_with_a_fill) {
    void *to = DEVICE(64), *from = DEVICE(64); // related: allocation
    OK(FILL(from, 0, 64, first)); // related: other-access
    UNLESS_WRONG(ORDER(first, second));
    OK(aclrtReduceAsync(to, from, 64, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_FLOAT, second, NULL)); // finding: stream-race
}
