// Pinned memory is changed or freed while a queued copy uses it.

#include "misuse/case.h"

CASE(source_changes_in_its_last_byte) {
    char *pinned = PINNED(4097); // related: allocation
    OK(UPLOAD(FRESH(4097), pinned, 4097, first)); // finding: host-buffer-in-flight "4097"
    UNLESS_WRONG(SYNC(first));
    pinned[4096] = 1;
    OK(SYNC(first)); // related: synchronization
}

CASE(source_changes_after_the_copy_has_happened_to_run) {
    char *pinned = PINNED(64); // related: allocation
    aclrtEvent done = EVENT();
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // finding: host-buffer-in-flight
    OK(aclrtRecordEvent(done, first));
    usleep(5000);
    UNLESS_WRONG(aclrtSynchronizeEvent(done));
    pinned[0] = 1;
    OK(aclrtSynchronizeEvent(done)); // related: synchronization
}

CASE(one_staging_buffer_serves_a_loop) {
    char *pinned = PINNED(64), *memory = FRESH(4 * 64); // related: allocation
    for (int batch = 0; batch < 4; batch++) {
        memset(pinned, batch, 64);
        OK(UPLOAD(memory + 64 * batch, pinned, 64, first)); // finding: host-buffer-in-flight x3
        UNLESS_WRONG(SYNC(first));
    }
    OK(aclrtSynchronizeDevice()); // related: synchronization
}

CASE(row_of_a_2d_upload_changes_rather_than_its_padding) {
    char *pinned = PINNED(64), *to = FRESH(32); // related: allocation
    OK(aclrtMemcpy2dAsync(to, 8, pinned, 16, 8, 4, ACL_MEMCPY_HOST_TO_DEVICE, first)); // finding: host-buffer-in-flight
    pinned[wrong ? 23 : 24] = 1;
    OK(SYNC(first)); // related: synchronization
}

CASE(source_is_freed) {
    void *pinned = MALLOC_HOST(64), *memory = FRESH(64); // related: allocation
    memset(pinned, 7, 64);
    OK(UPLOAD(memory, pinned, 64, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtFreeHost(pinned)); // finding: host-buffer-in-flight "aclrtMemcpyAsync"
    OK(SYNC(first));
    EXPECT(7, BYTE_AT(memory));
}

CASE(target_is_freed) {
    void *pinned = MALLOC_HOST(64); // related: allocation
    OK(DOWNLOAD(pinned, DEVICE(64), 64, first)); // related: other-access
    OK(wrong ? aclrtFreeHost(pinned) : aclrtFreeHostWithDevSync(pinned)); // finding: host-buffer-in-flight
}

static void nothing(void *unused) { (void)unused; }

CASE(source_changes_before_a_callback_is_queued) {
    char *pinned = PINNED(64); // related: allocation
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // finding: host-buffer-in-flight
    UNLESS_WRONG(SYNC(first));
    pinned[0] = 1;
    OK(aclrtLaunchHostFunc(first, nothing, NULL)); // related: launch
}

CASE(source_changes_after_a_download_into_it_is_queued) {
    char *pinned = PINNED(64); // related: allocation
    OK(DOWNLOAD(pinned, DEVICE(64), 64, first));
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // finding: host-buffer-in-flight
    UNLESS_WRONG(SYNC(first));
    pinned[0] = 1;
    OK(SYNC(first)); // related: synchronization
}

CASE(source_changes_behind_a_callback_that_has_been_waited_for) {
    char *pinned = PINNED(64); // related: allocation
    OK(aclrtLaunchHostFunc(first, nothing, NULL));
    OK(SYNC(first));
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // finding: host-buffer-in-flight
    UNLESS_WRONG(SYNC(first));
    pinned[0] = 1;
    OK(SYNC(first)); // related: synchronization
}

static void scribble(void *byte) { ++*(char *)byte; }

CASE(callback_of_an_unrelated_stream_changes_the_source) {
    char *pinned = PINNED(64); // related: allocation
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // finding: host-buffer-in-flight
    UNLESS_WRONG(ORDER(first, second));
    OK(aclrtLaunchHostFunc(second, scribble, pinned));
    OK(SYNC(second));
    OK(SYNC(first)); // related: synchronization
}
