// Learning that a stream has got past one wait orders the host after that wait alone, however far the stream has run.

// findings: missing-sync

#include <aclsim/aclsim.h>

#include "check.h"

static void post(void *reached) {
    sem_post((sem_t *)reached);
}

int main(void) {
    start();
    const char ones[4] = {1, 1, 1, 1};
    aclrtStream waiter = new_stream(), writers[2];
    aclrtEvent written[2];
    char *memory[2];
    for (int i = 0; i < 2; i++) {
        writers[i] = new_stream();
        memory[i] = new_device(NULL, sizeof ones);
        SUCCEEDS(aclrtCreateEvent(&written[i]));
        SUCCEEDS(aclrtMemsetAsync(memory[i], sizeof ones, 1, sizeof ones, writers[i]));
        SUCCEEDS(aclrtRecordEvent(written[i], writers[i]));
        SUCCEEDS(aclrtStreamWaitEvent(waiter, written[i]));
    }
    // A callback shows that both waits are over without ordering the host after them.
    sem_t reached;
    SUCCEEDS(sem_init(&reached, 0, 0));
    SUCCEEDS(aclrtLaunchHostFunc(waiter, post, &reached));
    wait_at_gate(&reached);

    aclrtEventWaitStatus status;
    SUCCEEDS(aclrtQueryEventWaitStatus(written[0], &status));
    EXPECT(status, ACL_EVENT_WAIT_STATUS_COMPLETE);
    CHECK(device_holds(memory[0], ones, sizeof ones));
    EXPECT(aclsimCountFindings("missing-sync"), 0);
    CHECK(device_holds(memory[1], ones, sizeof ones));
    EXPECT(aclsimCountFindings("missing-sync"), 1);

    SUCCEEDS(aclrtQueryEventWaitStatus(written[1], &status));
    CHECK(device_holds(memory[1], ones, sizeof ones));
    EXPECT(aclsimCountFindings("missing-sync"), 1);

    SUCCEEDS(aclrtDestroyStream(waiter));
    for (int i = 0; i < 2; i++) {
        SUCCEEDS(aclrtDestroyEvent(written[i]));
        SUCCEEDS(aclrtDestroyStream(writers[i]));
        SUCCEEDS(aclrtFree(memory[i]));
    }
    finish();
    return 0;
}
