// For ThreadSanitizer. Without an argument all is in order; an argument names a race of the program's own.

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "check.h"

enum { SIZE = 4096 };
static long shared;
static char pageable[SIZE];
static aclrtEvent event;
// Relaxed, so that it decides who goes first and orders nothing.
static atomic_int stage;

static void await_stage(int wanted) {
    while (atomic_load_explicit(&stage, memory_order_relaxed) < wanted) {
        usleep(100);
    }
}

static void next_stage(void) { atomic_fetch_add_explicit(&stage, 1, memory_order_relaxed); }

static void increment(void *unused) {
    (void)unused;
    shared++;
    next_stage();
}

static void *serve(void *unused) {
    await_stage(100);
    SUCCEEDS(aclrtProcessReport(-1));
    return unused;
}

static void callbacks_are_ordered_with_the_host_and_each_other(void) {
    aclrtStream first = new_stream(), second = new_stream(), served = new_stream();
    pthread_t server;
    SUCCEEDS(pthread_create(&server, NULL, serve, NULL) || aclrtSubscribeReport(server, served));
    atomic_store_explicit(&stage, 100, memory_order_relaxed);
    shared = 1;
    SUCCEEDS(aclrtLaunchHostFunc(first, increment, NULL) || aclrtLaunchHostFunc(second, increment, NULL));
    SUCCEEDS(aclrtRecordEvent(event, first) || aclrtStreamWaitEvent(served, event));
    SUCCEEDS(aclrtRecordEvent(event, second) || aclrtStreamWaitEvent(served, event));
    SUCCEEDS(aclrtLaunchCallback(increment, NULL, ACL_CALLBACK_BLOCK, served) || aclrtRecordEvent(event, served));
    usleep(20000);
    SUCCEEDS(aclrtSynchronizeEvent(event));
    EXPECT(shared++, 4);
    SUCCEEDS(aclrtLaunchHostFunc(first, increment, NULL) || aclrtSynchronizeDevice());
    EXPECT(shared, 6);
    SUCCEEDS(pthread_join(server, NULL));
    SUCCEEDS(aclrtDestroyStream(first) || aclrtDestroyStream(second) || aclrtDestroyStream(served));
}

// The pauses leave the work to the library's threads.
static void *copy_about(void *unused) {
    char bytes[SIZE];
    SUCCEEDS(aclrtSetDevice(0));
    aclrtStream stream = new_stream();
    for (int round = 0; round < 8; round++) {
        char *memory = new_device(NULL, SIZE), *pinned = memset(new_pinned(SIZE), round, SIZE);
        SUCCEEDS(aclrtMemcpyAsync(memory, SIZE, pinned, SIZE, ACL_MEMCPY_HOST_TO_DEVICE, stream));
        SUCCEEDS(aclrtMemsetAsync(memory, SIZE, 9, 1, stream));
        SUCCEEDS(aclrtMemcpyAsync(pinned, SIZE, memory, SIZE, ACL_MEMCPY_DEVICE_TO_HOST, stream));
        usleep(round % 2 * 5000);
        SUCCEEDS(aclrtSynchronizeStream(stream));
        SUCCEEDS(aclrtMemcpy(bytes, SIZE, memory, SIZE, ACL_MEMCPY_DEVICE_TO_HOST));
        CHECK(pinned[0] == 9 && bytes[1] == round);
        REFUSED(aclrtSetDevice(-1), 107001, "deviceId");
        SUCCEEDS(aclrtFree(memory) || aclrtFreeHost(pinned));
    }
    SUCCEEDS(aclrtDestroyStream(stream) || aclrtResetDevice(0));
    return unused;
}

static void *write_between_calls(void *unused) {
    shared++;
    copy_about(NULL);
    next_stage();
    return unused;
}

static void *write_pageable(void *unused) {
    pageable[0] = 1;
    next_stage();
    return unused;
}

int main(int count, char **arguments) {
    const char *race = count > 1 ? arguments[1] : "";
    pthread_t thread;
    start();
    SUCCEEDS(aclrtCreateEvent(&event));
    if (strcmp(race, "threads") == 0) {
        SUCCEEDS(pthread_create(&thread, NULL, write_between_calls, NULL));
        await_stage(1);
        copy_about(NULL);
        shared++;
    } else if (strcmp(race, "callback") == 0) {
        SUCCEEDS(pthread_create(&thread, NULL, copy_about, NULL) || aclrtLaunchHostFunc(NULL, increment, NULL));
        await_stage(1);
        shared++;
    } else if (strcmp(race, "copy") == 0) {
        SUCCEEDS(pthread_create(&thread, NULL, write_pageable, NULL));
        await_stage(1);
        SUCCEEDS(aclrtFree(new_device(pageable, SIZE)));
    } else {
        SUCCEEDS(pthread_create(&thread, NULL, copy_about, NULL));
        copy_about(NULL);
        callbacks_are_ordered_with_the_host_and_each_other();
    }
    SUCCEEDS(pthread_join(thread, NULL) || aclrtDestroyEvent(event));
    finish();
    return 0;
}
