// Null, destroyed, forged and wrong-type handles get a status and a message, and change nothing.

// findings: bad-handle executor-reuse device-memory-on-host

#include "lookup.h"

static void refuse_everywhere(void *bad, const Lookup *lookup) {
    aclrtStreamStatus status;
    uint64_t size = 7;
    aclOpExecutor *executor = NULL;
    float time;
    REFUSED(aclrtSynchronizeStream(bad), 107017, "aclrtStream");
    EXPECT(aclrtStreamQuery(bad, &status), 107017);
    EXPECT(aclrtMemsetAsync(lookup->out, 4, 0, 4, bad), 107017);
    EXPECT(aclrtMemcpyAsync(lookup->out, 4, lookup->table, 4, ACL_MEMCPY_DEFAULT, bad), 107017);
    EXPECT(aclrtLaunchHostFunc(bad, wait_at_gate, NULL), 107017);
    EXPECT(aclrtDestroyStream(bad), 107017);
    REFUSED(aclrtRecordEvent(bad, NULL), 107017, "aclrtEvent");
    EXPECT(aclrtStreamWaitEvent(NULL, bad), 107017);
    EXPECT(aclrtEventElapsedTime(&time, bad, bad), 107017);
    EXPECT(aclrtDestroyEvent(bad), 107017);
    EXPECT(aclrtSetCurrentContext(bad), 107000);
    EXPECT(aclrtDestroyContext(bad), 107002);
    EXPECT(aclrtFreePhysical(bad), 107000);
    EXPECT(aclDestroyDataBuffer(bad), 100000);

    REFUSED(aclDestroyTensor(bad), 161002, "aclTensor");
    EXPECT(aclDestroyIntArray(bad), 161002);
    EXPECT(aclDestroyTensorList(bad), 161002);
    CHECK(!aclCreateTensorList((const aclTensor *[]){bad}, 1));
    EXPECT(aclSetAclOpExecutorRepeatable(bad), 161002);
    EXPECT(aclnnGatherV3(lookup->workspace, WORKSPACE_BYTES, bad, NULL), 161002);
    EXPECT(launch_lookup(lookup, bad), 361001);
    REFUSED(aclnnGatherV3GetWorkspaceSize(lookup->table_tensor, 0, bad, 0, 1, lookup->out_tensor, &size, &executor),
            161002, "index");
    CHECK(size == 7 && executor == NULL);
}

static void null_handles(const Lookup *lookup) {
    int64_t offset;
    REFUSED(aclrtDestroyStream(NULL), 100000, "stream is null");
    EXPECT(aclrtDestroyEvent(NULL), 100000);
    EXPECT(aclrtRecordEvent(NULL, NULL), 100000);
    EXPECT(aclrtDestroyContext(NULL), 100000);
    EXPECT(aclrtFreePhysical(NULL), 100000);
    EXPECT(aclDestroyDataBuffer(NULL), 100000);
    EXPECT(aclGetViewOffset(NULL, &offset), 161001);
    EXPECT(aclnnGatherV3(lookup->workspace, WORKSPACE_BYTES, NULL, NULL), 161001);
    EXPECT(aclSetAclOpExecutorRepeatable(NULL), 561103);
    EXPECT(aclDestroyAclOpExecutor(NULL), 561103);
    EXPECT(aclSetTensorAddr(NULL, 0, lookup->out_tensor, lookup->out), 561103);
    // Results cannot be written to the device.
    EXPECT(aclrtCreateStream((aclrtStream *)lookup->out), 100000);
}

static void an_executor_runs_once(const Lookup *lookup) {
    aclOpExecutor *executor = plan_lookup(lookup);
    EXPECT(aclSetInputTensorAddr(executor, 0, NULL, lookup->table), 561103);
    SUCCEEDS(aclDestroyAclOpExecutor(executor));
    executor = plan_lookup(lookup);
    SUCCEEDS(aclnnGatherV3(lookup->workspace, WORKSPACE_BYTES, executor, NULL));
    REFUSED(aclnnGatherV3(lookup->workspace, WORKSPACE_BYTES, executor, NULL), 161002, "runs once");
    EXPECT(aclDestroyAclOpExecutor(executor), 161002);
    SUCCEEDS(aclrtSynchronizeStream(NULL));
    CHECK(holds_reversed_table(lookup->out));
}

int main(void) {
    start();
    Lookup lookup = new_lookup(0);
    aclrtStream dead_stream = new_stream();
    aclrtEvent dead_event;
    aclTensor *dead_tensor = new_vector(lookup.table, 1);
    SUCCEEDS(aclrtCreateEvent(&dead_event));
    CHECK(aclrtDestroyStream(dead_stream) == 0 && aclrtDestroyEvent(dead_event) == 0);
    SUCCEEDS(aclDestroyTensor(dead_tensor));
    // New objects must not bring the old handles back to life.
    aclrtStream stream = new_stream();
    int value = 0;
    aclScalar *scalar = aclCreateScalar(&value, ACL_INT32);

    void *bad[] = {dead_stream, dead_event, dead_tensor, scalar, &value, lookup.out, (char *)stream + 1, (void *)1,
                   (void *)-1};
    for (size_t number = 0; number < sizeof bad / sizeof *bad; number++) {
        refuse_everywhere(bad[number], &lookup);
    }
    null_handles(&lookup);
    an_executor_runs_once(&lookup);
    SUCCEEDS(aclDestroyScalar(scalar));
    SUCCEEDS(aclrtDestroyStream(stream));
    destroy_lookup(&lookup);
    finish();
    return 0;
}
