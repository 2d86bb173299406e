// Callbacks among pinned copies: what they edit is no mistake, and the host's changes get one verdict at any speed.

// findings: any

#include <aclsim/aclsim.h>
#include <pthread.h>
#include <unistd.h>

#include "check.h"

// More steps than a source remembers uploads, or is watched through callbacks.
enum { STEPS = 72, SLOT = 16 };
static aclrtStream stream;
static char *device, *pinned;
static sem_t done;

static void upload(int slot) {
    char *to = device + slot * SLOT;
    SUCCEEDS(aclrtMemcpyAsync(to, SLOT, pinned + slot * SLOT, SLOT, ACL_MEMCPY_HOST_TO_DEVICE, stream));
}

static void download(int slot) {
    char *to = pinned + slot * SLOT;
    SUCCEEDS(aclrtMemcpyAsync(to, SLOT, device + slot * SLOT, SLOT, ACL_MEMCPY_DEVICE_TO_HOST, stream));
}

static void increment(void *byte) { ++*(unsigned char *)byte; }
static void nothing(void *unused) { (void)unused; }
static void post(void *semaphore) { sem_post(semaphore); }

// Leaves the host's memory and the device's all zeros.
static void expect_warnings(bool any) {
    aclsimFinding finding;
    SUCCEEDS(aclrtSynchronizeStream(stream));
    EXPECT(aclsimGetFindingCount() > 0, any);
    for (size_t index = 0; index < aclsimGetFindingCount(); index++) {
        SUCCEEDS(aclsimGetFinding(index, &finding));
        CHECK(strcmp(finding.kind, "host-buffer-in-flight") == 0 && strcmp(finding.severity, "warning") == 0);
    }
    SUCCEEDS(aclsimClearFindings() || aclrtMemset(device, STEPS * SLOT, 0, STEPS * SLOT));
    memset(pinned, 0, STEPS * SLOT);
}

// With a gate all steps are queued before the first runs; without, the host and the stream take turns as they will.
static void offload(int slots, bool is_gated) {
    sem_t gate;
    hold(stream, &gate);
    if (!is_gated) {
        sem_post(&gate);
    }
    for (int step = 0; step < STEPS; step++) {
        download(step % slots);
        SUCCEEDS(aclrtLaunchHostFunc(stream, increment, pinned + step % slots * SLOT));
        upload(step % slots);
    }
    sem_post(&gate);
    SUCCEEDS(aclrtSynchronizeStream(stream));
    unsigned char expected = (unsigned char)(STEPS / slots);
    CHECK(device_holds(device + (slots - 1) * SLOT, &expected, 1));
    expect_warnings(false);
}

static void callbacks_refill_the_sources_of_uploads_long_past(void) {
    for (int step = 0; step < STEPS; step++) {
        upload(step);
        SUCCEEDS(aclrtLaunchHostFunc(stream, increment, pinned + step / 2 * SLOT));
    }
    expect_warnings(false);
}

// Correct, but it makes the very same calls as the next one.
static void host_refills_after_a_callback_has_told_it(void) {
    upload(0);
    SUCCEEDS(aclrtLaunchHostFunc(stream, post, &done) || aclrtLaunchHostFunc(stream, nothing, NULL));
    wait_at_gate(&done);
    usleep(50000);
    pinned[0] = 1;
    expect_warnings(true);
}

static void host_refills_without_waiting(useconds_t pause, bool callback_is_first) {
    for (int step = 1; step <= 20; step++) {
        SUCCEEDS(callback_is_first && aclrtLaunchHostFunc(stream, nothing, NULL));
        upload(0);
        SUCCEEDS(!callback_is_first && aclrtLaunchHostFunc(stream, nothing, NULL));
        if (pause) {
            usleep(pause);
        }
        pinned[0] = (char)step;
    }
    expect_warnings(true);
}

static void each_event_shows_its_own_download_and_no_later_one(void) {
    aclrtEvent first;
    SUCCEEDS(aclrtCreateEvent(&first) || aclrtMemset(device, 2 * SLOT, 5, 2 * SLOT));
    download(0);
    SUCCEEDS(aclrtRecordEvent(first, stream));
    download(1);
    usleep(5000);
    SUCCEEDS(aclrtSynchronizeEvent(first) || aclrtDestroyEvent(first));
    CHECK(pinned[0] == 5 && pinned[SLOT] == 0);
    expect_warnings(false);
}

static void an_upload_sends_rows_that_the_host_has_not_seen(void) {
    memcpy(pinned, "........", 8);
    SUCCEEDS(aclrtMemcpy(device + SLOT, 4, "abcd", 4, ACL_MEMCPY_HOST_TO_DEVICE));
    SUCCEEDS(aclrtMemcpy2dAsync(pinned + 1, 4, device + SLOT, 2, 2, 2, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    SUCCEEDS(aclrtMemsetAsync(pinned + 2, 2, '-', 2, stream));
    SUCCEEDS(aclrtMemcpy2dAsync(device, 3, pinned, 5, 3, 2, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(memcmp(pinned, ".a--.cd.", 8) == 0 && device_holds(device, ".a-cd.", 6));
    expect_warnings(false);
}

enum { LARGE = 4 << 20 };
static char *large;

static void *wait_and_read(void *event) {
    SUCCEEDS(aclrtSynchronizeEvent(event));
    CHECK(large[LARGE - 1] == 9);
    return NULL;
}

// One of them shows the download, without the lock, and the other may not return before that is done.
static void two_threads_wait_for_one_download(void) {
    aclrtEvent event;
    pthread_t thread;
    sem_t gate;
    large = new_pinned(LARGE);
    hold(stream, &gate);
    SUCCEEDS(aclrtMemsetAsync(large, LARGE, 9, LARGE, stream));
    SUCCEEDS(aclrtCreateEvent(&event) || aclrtRecordEvent(event, stream));
    SUCCEEDS(pthread_create(&thread, NULL, wait_and_read, event));
    sem_post(&gate);
    wait_and_read(event);
    SUCCEEDS(pthread_join(thread, NULL) || aclrtDestroyEvent(event) || aclrtFreeHost(large));
    expect_warnings(false);
}

int main(void) {
    start();
    stream = new_stream(), device = new_device(NULL, STEPS * SLOT), pinned = new_pinned(STEPS * SLOT);
    SUCCEEDS(sem_init(&done, 0, 0));
    expect_warnings(false);
    for (int variant = 0; variant < 2; variant++) {
        offload(1 + variant, variant);
        offload(getenv("C_TEST_SLOW") ? 3 : STEPS / 2, variant);
        host_refills_without_waiting(0, variant);
        host_refills_without_waiting(2000, variant);
    }
    callbacks_refill_the_sources_of_uploads_long_past();
    host_refills_after_a_callback_has_told_it();
    each_event_shows_its_own_download_and_no_later_one();
    an_upload_sends_rows_that_the_host_has_not_seen();
    two_threads_wait_for_one_download();
    SUCCEEDS(aclrtFree(device) || aclrtFreeHost(pinned) || aclrtDestroyStream(stream));
    finish();
    return 0;
}
