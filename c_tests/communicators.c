// What the calls of HCCL refuse, with the vendor's statuses, and what can be asked of a communicator.
//
// env: TMPDIR=.
// env: TMPDIR=. ACLSIM_SOC=Ascend950
// findings: bad-handle host-memory-as-device wrong-context rank-lost

#include <stddef.h>
#include <sys/stat.h>
#include <unistd.h>

#include <hccl/hccl.h>

#include "check.h"

#define FP32 HCCL_DATA_TYPE_FP32
#define SUM HCCL_REDUCE_SUM

_Static_assert(sizeof(HcclRootInfo) == 4108 && sizeof(HcclSendRecvItem) == 32, "the vendor's sizes");
_Static_assert(offsetof(HcclCommConfig, hcclExecTimeOut) == 316 && sizeof(HcclCommConfig) == 2248, "and its layout");

static void root_info_and_config(void) {
    HcclRootInfo root, blank = {{0}};
    HcclCommConfig config = {0};
    HcclComm comm, other;
    REFUSED(HcclGetRootInfo(NULL), 2, "rootInfo is null");
    SUCCEEDS(HcclGetRootInfo(&root));
    REFUSED(HcclCommInitRootInfo(0, &root, 0, &comm), 1, "nRanks is 0");
    REFUSED(HcclCommInitRootInfo(65, &root, 0, &comm), 5, "at most 64");
    REFUSED(HcclCommInitRootInfo(2, &root, 2, &comm), 1, "rank is 2");
    REFUSED(HcclCommInitRootInfo(1, &root, 0, NULL), 2, "comm is null");
    REFUSED(HcclCommInitRootInfo(1, &blank, 0, &comm), 1, "not from HcclGetRootInfo");
    REFUSED(HcclCommInitRootInfoConfig(1, &root, 0, NULL, &comm), 2, "config is null");
    REFUSED(HcclCommInitRootInfoConfig(1, &root, 0, &config, &comm), 1, "HcclCommConfigInit");
    HcclCommConfigInit(&config);
    config.hcclBufferSize = 0;
    REFUSED(HcclCommInitRootInfoConfig(1, &root, 0, &config, &comm), 1, "hcclBufferSize is 0");
    config.hcclBufferSize = 1, config.hcclDeterministic = 3;
    REFUSED(HcclCommInitRootInfoConfig(1, &root, 0, &config, &comm), 1, "hcclDeterministic is 3");
    config.hcclDeterministic = 1;
    setenv("HCCL_CONNECT_TIMEOUT", "119", 1);
    REFUSED(HcclCommInitRootInfoConfig(1, &root, 0, &config, &comm), 1, "from 120 to 7200");
    unsetenv("HCCL_CONNECT_TIMEOUT");

    char name[COMM_NAME_MAX_LENGTH];
    strcpy(config.hcclCommName, "mine");
    SUCCEEDS(HcclCommInitRootInfoConfig(1, &root, 0, &config, &comm));
    SUCCEEDS(HcclGetCommName(comm, name));
    SUCCEEDS(strcmp(name, "mine"));
    SUCCEEDS(HcclCommGetHandleWithName("mine", &other));
    CHECK(other == comm);
    REFUSED(HcclCommGetHandleWithName("yours", &other), 1, "yours");
    SUCCEEDS(HcclGetRootInfo(&root));
    REFUSED(HcclCommInitRootInfoConfig(1, &root, 0, &config, &other), 1, "already has a communicator named mine");
    // The first release's struct ended before the name.
    memcpy(config.reserved, &(uint64_t){32}, sizeof(uint64_t));
    SUCCEEDS(HcclCommInitRootInfoConfig(1, &root, 0, &config, &other));
    SUCCEEDS(HcclCommDestroy(other));
    SUCCEEDS(HcclCommDestroy(comm));
    REFUSED(HcclCommDestroy(comm), 1, "was destroyed");
    REFUSED(HcclCommDestroy(NULL), 2, "comm is null");
}

static void nobody_comes(void) {
    HcclRootInfo root;
    HcclComm comm = NULL;
    char folder[64];
    SUCCEEDS(HcclGetRootInfo(&root));
    snprintf(folder, sizeof folder, "aclsim-ranks-%u", geteuid());
    SUCCEEDS(mkdir(folder, 0700) || chmod(folder, 0755));
    REFUSED(HcclCommInitRootInfo(2, &root, 0, &comm), 8, "closed to all others");
    SUCCEEDS(rmdir(folder));
    setenv("ACLSIM_JOIN_TIMEOUT", "0.01", 1);
    REFUSED(HcclCommInitRootInfo(3, &root, 1, &comm), 9, "ranks 0, 2 did not join");
    unsetenv("ACLSIM_JOIN_TIMEOUT");
    CHECK(comm == NULL && access(folder, F_OK) != 0);
}

static HcclResult from_table(const char *json, uint32_t rank, HcclComm *comm) {
    FILE *file = fopen("table.json", "w");
    for (; *json; json++) {
        fputc(*json == '\'' ? '"' : *json, file);
    }
    fclose(file);
    return HcclCommInitClusterInfo("table.json", rank, comm);
}

#define SERVER(devices) "{'status': 'completed', 'server_list': [{'device': [" devices "]}]}"
#define ENTRY(rank, device) "{'rank_id': '" #rank "', 'device_id': '" #device "'}"

static void rank_tables(void) {
    HcclComm comm, other;
    uint32_t size;
    REFUSED(HcclCommInitClusterInfo("absent.json", 0, &comm), 4, "cannot be read");
    REFUSED(from_table("{", 0, &comm), 4, "not JSON");
    REFUSED(from_table("{'status': 'initializing'}", 0, &comm), 1, "completed");
    REFUSED(from_table("{'status': 'completed', 'server_list': [{}, {}]}", 0, &comm), 5, "2 servers");
    REFUSED(from_table(SERVER(ENTRY(0, 0) "," ENTRY(2, 1)), 0, &comm), 1, "rank_id 1");
    REFUSED(from_table(SERVER(ENTRY(0, 0) "," ENTRY(1, 0)), 0, &comm), 1, "device_id 0 twice");
    REFUSED(from_table(SERVER(ENTRY(0, x)), 0, &comm), 1, "whole number");
    REFUSED(from_table(SERVER(ENTRY(0, 0)), 1, &comm), 1, "rank is 1");
    REFUSED(from_table(SERVER(ENTRY(0, 1)), 0, &comm), 7, "on device 1");
    const char *newest = "{'version': '2.0', 'rank_list': [{'rank_id': 0, 'device_id': 1}, {'rank_id': 1, 'device_id': 0}]}";
    SUCCEEDS(from_table(newest, 1, &comm));
    SUCCEEDS(HcclGetRankSize(comm, &size));
    EXPECT(size, 2);
    REFUSED(from_table(newest, 1, &other), 1, "hccl_world_group");

    HcclCommConfig config;
    HcclCommConfigInit(&config);
    char name[COMM_NAME_MAX_LENGTH];
    SUCCEEDS(HcclCreateSubCommConfig(&comm, 0, NULL, 0xFFFFFFFF, 0, NULL, &other));
    REFUSED(HcclCreateSubCommConfig(&comm, 1, NULL, 3, 0, &config, &other), 1, "rankIds is null");
    REFUSED(HcclCreateSubCommConfig(&comm, 1, (uint32_t[]){1}, 3, 1, &config, &other), 1, "subCommRankId is 1");
    REFUSED(HcclCreateSubCommConfig(&comm, 1, (uint32_t[]){0}, 3, 0, &config, &other), 1, "this rank of comm, 1");
    REFUSED(HcclCreateSubCommConfig(&comm, 2, (uint32_t[]){1, 2}, 3, 0, &config, &other), 1, "rankIds is 2");
    REFUSED(HcclCreateSubCommConfig(&comm, 2, (uint32_t[]){1, 1}, 3, 0, &config, &other), 1, "1 twice");
    SUCCEEDS(HcclCreateSubCommConfig(&comm, 1, (uint32_t[]){1}, 3, 0, &config, &other));
    SUCCEEDS(HcclGetCommName(other, name));
    SUCCEEDS(strcmp(name, "hccl_world_group_sub_3"));
    SUCCEEDS(HcclCommDestroy(comm));
    SUCCEEDS(HcclCommDestroy(other));
}

static void operations(void) {
    HcclComm comms[2];
    REFUSED(HcclCommInitAll(2, (int32_t[]){1, 1}, comms), 1, "1 twice");
    REFUSED(HcclCommInitAll(2, (int32_t[]){0, 2}, comms), 4, "from 0 to 1");
    SUCCEEDS(HcclCommInitAll(2, (int32_t[]){0, 1}, comms));
    HcclComm comm = comms[0];
    aclrtStream stream = new_stream();
    char zeros[64] = {0}, *in = new_device(zeros, 64), *out = new_device(zeros, 64);
    uint64_t counts[2] = {1, 2}, starts[2] = {0, 1};

    SUCCEEDS(HcclAllReduce(NULL, NULL, 0, FP32, SUM, NULL, NULL));
    REFUSED(HcclAllReduce(in, out, 1, FP32, SUM, comm, NULL), 2, "stream is null");
    REFUSED(HcclAllReduce(in, out, 1, FP32, SUM, stream, stream), 1, "aclrtStream");
    REFUSED(HcclAllReduce(in, out, 1, FP32, SUM, comms[1], stream), 15, "comm is of device 1");
    REFUSED(HcclAllReduce(zeros, out, 1, FP32, SUM, comm, stream), 1, "host memory");
    REFUSED(HcclAllReduce(in, out, 1ULL << 35, FP32, SUM, comm, stream), 1, "at most 34359738367");
    REFUSED(HcclAllReduce(in, out, 1, (HcclDataType)13, SUM, comm, stream), 5, "dataType is 13");
    REFUSED(HcclAllReduce(in, out, 1, HCCL_DATA_TYPE_UINT8, SUM, comm, stream), 5, "reduces only");
    REFUSED(HcclAllReduce(in, out, 1, HCCL_DATA_TYPE_BFP16, HCCL_REDUCE_PROD, comm, stream), 5, "HCCL_REDUCE_PROD");
    REFUSED(HcclAllReduce(in, out, 1, FP32, HCCL_REDUCE_RESERVED, comm, stream), 5, "op is");
    if (!getenv("ACLSIM_SOC")) {
        REFUSED(HcclAllReduce(in, out, 1, HCCL_DATA_TYPE_FP64, SUM, comm, stream), 5, "reduces only");
    } else {
        REFUSED(HcclBroadcast(in, 1, HCCL_DATA_TYPE_INT128, 0, comm, stream), 5, "INT128");
    }
    REFUSED(HcclBroadcast(in, 1, FP32, 2, comm, stream), 1, "root is 2");
    REFUSED(HcclReduce(in, NULL, 1, FP32, SUM, 1, comm, stream), 2, "recvBuf is null");
    REFUSED(HcclScatter(NULL, out, 1, FP32, 0, comm, stream), 2, "sendBuf");
    REFUSED(HcclAlltoAll(in, 1, FP32, out, 2, FP32, comm, stream), 1, "must be equal");
    REFUSED(HcclAlltoAll(in, 1, FP32, in, 1, FP32, comm, stream), 1, "must differ");
    REFUSED(HcclAlltoAllV(in, counts, NULL, FP32, out, counts, starts, FP32, comm, stream), 2, "sdispls is null");
    REFUSED(HcclAllGatherV(in, 2, out, counts, starts, FP32, comm, stream), 1, "recvCounts[0]");
    REFUSED(HcclReduceScatterV(in, counts, starts, out, 2, FP32, SUM, comm, stream), 1, "sendCounts[0]");
    REFUSED(HcclSend(in, 1, FP32, 0, comm, stream), 5, "this rank");
    REFUSED(HcclRecv(out, 1, FP32, 2, comm, stream), 1, "srcRank is 2");
    REFUSED(HcclBatchSendRecv(&(HcclSendRecvItem){HCCL_SEND, in, 1, FP32, 0}, 1, comm, stream), 1, "pair up");
    REFUSED(HcclBatchSendRecv(&(HcclSendRecvItem){2, in, 1, FP32, 1}, 1, comm, stream), 1, "[0].sendRecvType");
    REFUSED(HcclGroupEnd(), 5, "HcclGroupStart");

    // None of that has counted as an operation.
    SUCCEEDS(HcclGroupStart());
    SUCCEEDS(HcclBarrier(comm, stream));
    SUCCEEDS(aclrtSetDevice(1));
    aclrtStream other = new_stream();
    SUCCEEDS(HcclBarrier(comms[1], other));
    SUCCEEDS(HcclGroupEnd());
    SUCCEEDS(aclrtSynchronizeStream(other));
    SUCCEEDS(aclrtDestroyStream(other));
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    SUCCEEDS(aclrtDestroyStream(stream));
    SUCCEEDS(aclrtFree(in) || aclrtFree(out) || HcclCommDestroy(comms[0]) || HcclCommDestroy(comms[1]));
}

int main(void) {
    HcclRootInfo root;
    REFUSED(HcclGetRootInfo(&root), 15, "no current context");
    SUCCEEDS(strcmp(HcclGetErrorString(HCCL_E_PTR), "empty pointer"));
    CHECK(HcclGetErrorString((HcclResult)999) != NULL && HcclGetCommConfigCapability() > HCCL_COMM_CONFIG_COMM_NAME);
    start();
    root_info_and_config();
    nobody_comes();
    rank_tables();
    operations();
    finish();
    return 0;
}
