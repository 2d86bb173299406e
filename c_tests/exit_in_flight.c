// Forking and exiting while work is queued, running, or stuck for good.

// findings: leak

#include <sys/wait.h>
#include <unistd.h>

#include "lookup.h"

static int exit_code_of(void (*child)(void)) {
    pid_t process = fork();
    CHECK(process >= 0);
    if (process == 0) {
        child();
        exit(0);
    }
    int status;
    EXPECT(waitpid(process, &status, 0), process);
    CHECK(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void use_the_device(void) {
    start();
    Lookup lookup = new_lookup(0);
    SUCCEEDS(launch_lookup(&lookup, NULL));
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(holds_reversed_table(lookup.out));
    destroy_lookup(&lookup);
    finish();
}

static void be_refused(void) {
    REFUSED(aclrtSynchronizeDevice(), 207000, "forked");
    EXPECT(aclrtSetDevice(0), 207000);
    // Leak checkers would miss the parent's other threads, and all that only those point to.
    execl("/bin/true", "true", (char *)NULL);
    _exit(1);
}

int main(void) {
    // A child of a process that has made no call is a program like any other.
    EXPECT(exit_code_of(use_the_device), 0);

    start();
    Lookup lookup = new_lookup(0), stuck = new_lookup(0);
    aclrtStream stream = new_stream(), stalled = new_stream();
    aclrtEvent never;
    SUCCEEDS(aclrtCreateEventWithFlag(&never, ACL_EVENT_SYNC));
    SUCCEEDS(aclrtStreamWaitEvent(stalled, never));
    SUCCEEDS(launch_lookup(&stuck, stalled));
    // A small launch alone would start no worker.
    SUCCEEDS(aclrtMemsetAsync(lookup.out, 1, 0, 1, stream));
    SUCCEEDS(launch_lookup(&lookup, stream));
    EXPECT(exit_code_of(be_refused), 0);
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(holds_reversed_table(lookup.out));

    enum { LARGE = 8 << 20 };
    char *large = new_device(NULL, LARGE);
    for (int round = 0; round < 200; round++) {
        SUCCEEDS(aclrtMemsetAsync(large, LARGE, round, LARGE, stream));
        SUCCEEDS(launch_lookup(&lookup, stream));
    }
    return 0;
}
