// Something is still alive at exit, or when a reset or aclFinalize reclaims it.

#include "misuse/case.h"

BARE_CASE(everything_at_exit) {
    aclrtStream stream;
    aclrtEvent event;
    OK(aclrtSetDevice(0));
    void *memory = MALLOC(100); // finding: leak "device memory" "100 bytes" "exit"
    void *pinned = MALLOC_HOST(200); // finding: leak "pinned memory" "200 bytes"
    OK(aclrtCreateStream(&stream)); // finding: leak "aclrtStream"
    OK(aclrtCreateEvent(&event)); // finding: leak "aclrtEvent"
    aclIntArray *array = aclCreateIntArray(LIST(1, 2), 2); // finding: leak "aclIntArray"
    aclTensor *tensor = NEW_TENSOR(ACL_FLOAT, memory, 4); // finding: leak "aclTensor"
    if (!wrong) {
        OK(aclDestroyTensor(tensor));
        OK(aclDestroyIntArray(array));
        OK(aclrtDestroyEvent(event));
        OK(aclrtDestroyStream(stream));
        OK(aclrtFreeHost(pinned));
        OK(aclrtFree(memory));
    }
}

CASE(executor_never_launched) {
    Plan plan = SOME_PLAN(); // finding: leak "aclOpExecutor"
    UNLESS_WRONG(aclDestroyAclOpExecutor(plan.executor));
}

CASE(repeatable_executor_outlives_its_launch) {
    Plan plan = SOME_PLAN(); // finding: leak "aclOpExecutor"
    OK(aclSetAclOpExecutorRepeatable(plan.executor));
    OK(aclnnInplaceCopy(FRESH(plan.size), plan.size, plan.executor, first));
    UNLESS_WRONG(aclDestroyAclOpExecutor(plan.executor));
}

BARE_CASE(memory_reclaimed_by_a_reset) {
    OK(aclrtSetDevice(0));
    for (volatile int count = 0; count < 3; count++) {
        void *memory = MALLOC(100); // finding: leak x3 "300 bytes" "aclrtResetDevice"
        UNLESS_WRONG(aclrtFree(memory));
    }
    OK(aclrtResetDevice(0)); // related: destruction
}

BARE_CASE(memory_reclaimed_by_finalize) {
    OK(aclInit(NULL));
    OK(aclrtSetDevice(0));
    void *memory = MALLOC(100); // finding: leak "aclFinalize"
    UNLESS_WRONG(aclrtFree(memory));
    OK(aclFinalize()); // related: destruction
}

static void *freed_at_exit;

static void free_at_exit(void) { OK(aclrtFree(freed_at_exit)); }

BARE_CASE(exit_handler_may_still_free) {
    UNLESS_WRONG(atexit(free_at_exit));
    OK(aclrtSetDevice(0));
    freed_at_exit = MALLOC(100); // finding: leak
}
