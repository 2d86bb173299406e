// A callback may tell the host that work is done, where the library cannot see it. Then a race is only a warning.

#include <semaphore.h>

#include "misuse/case.h"

static sem_t done;

static void post(void *semaphore) { OK(sem_post(semaphore)); }

static void await(void *semaphore) {
    while (sem_wait(semaphore) != 0) {
    }
}

CASE(host_waits_for_a_flag_and_then_reads_and_frees) {
    void *memory = MALLOC(64); // related: allocation
    OK(sem_init(&done, 0, 0));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(ORDER(first, second) || aclrtLaunchHostFunc(second, post, &done));
    await(&done);
    UNLESS_WRONG(SYNC(second));
    EXPECT(1, BYTE_AT(memory)); // finding: warning missing-sync "callback"
    OK(aclrtFree(memory)); // finding: warning free-in-flight "callback"
}

CASE(verdict_is_the_same_before_the_callback_has_run) {
    void *memory = FRESH(64); // related: allocation
    OK(sem_init(&done, 0, 0));
    OK(aclrtLaunchHostFunc(first, await, &done));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(aclrtLaunchHostFunc(first, post, &done));
    UNLESS_WRONG(ORDER(first, second));
    OK(FILL(memory, 2, 64, second)); // finding: warning stream-race "callback"
    post(&done);
}

CASE(callback_before_the_work_excuses_nothing) {
    void *memory = FRESH(64); // related: allocation
    OK(sem_init(&done, 0, 0));
    OK(aclrtLaunchHostFunc(first, post, &done));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    await(&done);
    UNLESS_WRONG(SYNC(first));
    (void)BYTE_AT(memory); // finding: missing-sync
}

CASE(thread_runs_the_callback_that_it_queued) {
    void *memory = FRESH(64); // related: allocation
    OK(sem_init(&done, 0, 0) || aclrtSubscribeReport(pthread_self(), first));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(aclrtLaunchCallback(post, &done, ACL_CALLBACK_BLOCK, first));
    UNLESS_WRONG(aclrtProcessReport(-1));
    (void)BYTE_AT(memory); // finding: missing-sync
    IF_WRONG(0, aclrtProcessReport(-1));
}

static aclrtContext context;

static void read_back(void *memory) {
    await(&done);
    OK(aclrtSetCurrentContext(context));
    EXPECT(1, BYTE_AT(memory));
}

CORRECT(callback_copies_what_later_work_will_overwrite) {
    void *memory = FRESH(64);
    OK(sem_init(&done, 0, 0) || aclrtGetCurrentContext(&context));
    OK(FILL(memory, 1, 64, first));
    OK(aclrtLaunchHostFunc(first, read_back, memory));
    OK(FILL(memory, 2, 64, first));
    OK(ORDER(first, second) || FILL(memory, 3, 64, second));
    post(&done);
}
