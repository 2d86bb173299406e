// What each product refuses, and what gets a warning because only the vendor's manual rules it out.
//
// env: ACLSIM_SOC=Ascend910B
// env: ACLSIM_SOC=Ascend310P
// env: ACLSIM_SOC=Ascend910
// Only checks differ between the runs, and valgrind takes long to start each.
// skip: valgrind
// findings: undocumented overlap

#include <aclsim/aclsim.h>
#include <hccl/hccl.h>

#include "check.h"

#define TYPE(name) HCCL_DATA_TYPE_##name
#define SUM HCCL_REDUCE_SUM
#define ON comm, stream

static int64_t warnings(void) { return aclsimCountFindings("undocumented"); }

// The call succeeds with that many warnings.
#define WARNS(call, count) (before = warnings(), SUCCEEDS(call), EXPECT(warnings() - before, count))

int main(void) {
    bool is_310p = strcmp(getenv("ACLSIM_SOC"), "Ascend310P") == 0, is_910 = strcmp(getenv("ACLSIM_SOC"), "Ascend910") == 0;
    int64_t before;
    uint64_t one[] = {1}, zero[] = {0};
    HcclRootInfo root;
    HcclComm comm, again, pair[2];
    start();
    aclrtStream stream = new_stream();
    char zeros[64] = {0}, *in = new_device(zeros, 64), *out = new_device(zeros, 64);
    SUCCEEDS(HcclGetRootInfo(&root));
    WARNS(HcclCommInitRootInfo(1, &root, 0, &comm), 0);

    EXPECT(HcclAllReduce(in, out, 1, TYPE(INT64), SUM, ON), is_310p ? 5 : 0);
    EXPECT(HcclAllReduce(in, out, 1, TYPE(INT16), SUM, ON), is_910 ? 5 : 0);
    EXPECT(HcclAllReduce(in, out, 1, TYPE(INT16), HCCL_REDUCE_MAX, ON), is_310p || is_910 ? 5 : 0);
    if (is_310p) {
        EXPECT(HcclAllGather(in, out, 1, TYPE(BFP16), ON), 5);
    } else {
        WARNS(HcclAllGather(in, out, 1, TYPE(BFP16), ON), is_910);
    }
    WARNS(HcclAllGather(in, out, 1, TYPE(FP8E4M3), ON), 1);
    WARNS(HcclBroadcast(in, 1, TYPE(FP32), 0, ON), is_310p);
    WARNS(HcclAllGatherV(in, 1, out, one, zero, TYPE(FP32), ON), is_910);
    WARNS(HcclAllGatherV(in, 1, in, one, zero, TYPE(FP32), ON), is_910 + 1);
    WARNS(HcclReduceScatterV(in, one, zero, out, 1, TYPE(FP32), HCCL_REDUCE_PROD, ON), 1);
    WARNS(HcclAlltoAllVC(in, one, TYPE(FP32), out, TYPE(FP32), ON), is_310p || is_910);
    WARNS(HcclAllReduce(in + 2, out, 1, TYPE(FP32), SUM, ON), 1);
    SUCCEEDS(aclrtSynchronizeStream(stream));
    SUCCEEDS(HcclCommDestroy(comm));
    WARNS(HcclCommInitRootInfo(1, &root, 0, &again), 1);
    SUCCEEDS(HcclCommDestroy(again));

    SUCCEEDS(HcclCommInitAll(2, (int32_t[]){0, 1}, pair));
    comm = pair[0];
    REFUSED(HcclAlltoAllV(in, (uint64_t[]){2, 2}, (uint64_t[]){0, 2}, TYPE(FP32), out, (uint64_t[]){2, 2},
                          (uint64_t[]){0, 1}, TYPE(FP32), ON),
            1, "two parts of recvBuf");
    SUCCEEDS(HcclGroupStart());
    SUCCEEDS(HcclBatchSendRecv(&(HcclSendRecvItem){HCCL_SEND, in, 1, TYPE(FP32), 1}, 1, ON));
    SUCCEEDS(aclrtSetDevice(1));
    aclrtStream other = new_stream();
    char *theirs = new_device(NULL, 4);
    SUCCEEDS(HcclRecv(theirs, 1, TYPE(FP32), 0, pair[1], other));
    // One end is a batch, and each says so.
    WARNS(HcclGroupEnd() || aclrtSynchronizeStream(other) || aclrtSynchronizeStream(stream), 2);

    SUCCEEDS(aclrtFree(theirs) || aclrtDestroyStream(other) || aclrtSetDevice(0));
    SUCCEEDS(aclrtFree(in) || aclrtFree(out) || aclrtDestroyStream(stream));
    SUCCEEDS(HcclCommDestroy(pair[0]) || HcclCommDestroy(pair[1]));
    finish();
    return 0;
}
