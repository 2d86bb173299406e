// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_HCCL_HCCL_COMM_H
#define ACLSIM_HCCL_HCCL_COMM_H

#include <string.h>

#if __has_include(<acl/acl.h>)
#include <acl/acl.h>
#else
#include "../acl/acl.h"
#endif
#include "hccl_types.h"

static inline void HcclCommConfigInit(HcclCommConfig *config) {
    const uint64_t size = sizeof(HcclCommConfig);
    const uint32_t marks[2] = {HCCL_COMM_CONFIG_MAGIC_WORD, HCCL_COMM_CONFIG_VERSION};
    if (!config) {
        return;
    }
    memset(config, 0, sizeof(HcclCommConfig));
    memcpy(config->reserved, &size, sizeof size);
    memcpy(config->reserved + sizeof size, marks, sizeof marks);
    config->hcclBufferSize = HCCL_COMM_BUFFSIZE_CONFIG_NOT_SET;
    config->hcclDeterministic = HCCL_COMM_DETERMINISTIC_CONFIG_NOT_SET;
    config->hcclRdmaTrafficClass = HCCL_COMM_TRAFFIC_CLASS_CONFIG_NOT_SET;
    config->hcclRdmaServiceLevel = HCCL_COMM_SERVICE_LEVEL_CONFIG_NOT_SET;
    config->hcclExecTimeOut = HCCL_COMM_EXECTIMEOUT_CONFIG_NOT_SET;
    config->hcclQos = HCCL_COMM_QOS_CONFIG_NOT_SET;
    config->hcclSymWinMaxMemSizePerRank = HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE;
    config->hcclChannelSqDepth = HCCL_COMM_SQ_DEPTH_CONFIG_NOT_SET;
}

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// For one rank to call. Its process must live until the ranks have met.
HcclResult HcclGetRootInfo(HcclRootInfo *rootInfo);

// Makes this thread's device a rank, and returns once all ranks have called it.
HcclResult HcclCommInitRootInfo(uint32_t nRanks, const HcclRootInfo *rootInfo, uint32_t rank, HcclComm *comm);

HcclResult HcclCommInitRootInfoConfig(uint32_t nRanks,
                                      const HcclRootInfo *rootInfo,
                                      uint32_t rank,
                                      const HcclCommConfig *config,
                                      HcclComm *comm);

// `clusterInfo` is the path of a rank table. It does not wait for the other ranks.
HcclResult HcclCommInitClusterInfo(const char *clusterInfo, uint32_t rank, HcclComm *comm);

HcclResult HcclCommInitClusterInfoConfig(const char *clusterInfo,
                                         uint32_t rank,
                                         HcclCommConfig *config,
                                         HcclComm *comm);

// Makes all ranks of one communicator in this process: rank `i` is on `devices[i]`.
HcclResult HcclCommInitAll(uint32_t ndev, int32_t *devices, HcclComm *comms);

// Makes a communicator of the ranks `rankIds` of `*comm`, without waiting for them. A rank that is not among them
// need not call it, or passes null and a `subCommId` of 0xFFFFFFFF.
HcclResult HcclCreateSubCommConfig(HcclComm *comm,
                                   uint32_t rankNum,
                                   uint32_t *rankIds,
                                   uint64_t subCommId,
                                   uint32_t subCommRankId,
                                   HcclCommConfig *config,
                                   HcclComm *subComm);

// It does not wait for the communicator's operations, nor for the other ranks.
HcclResult HcclCommDestroy(HcclComm comm);

HcclResult HcclGetRankSize(HcclComm comm, uint32_t *rankSize);

HcclResult HcclGetRankId(HcclComm comm, uint32_t *rank);

// The name has up to `COMM_NAME_MAX_LENGTH` bytes with its end.
HcclResult HcclGetCommName(HcclComm comm, char *commName);

// Looks among the communicators of the current device.
HcclResult HcclCommGetHandleWithName(const char *commName, HcclComm *comm);

// Gives `HCCL_E_REMOTE` once an operation of this rank has failed.
HcclResult HcclGetCommAsyncError(HcclComm comm, HcclResult *asyncError);

// The text is never null, and stays valid.
const char *HcclGetErrorString(HcclResult code);

// Each `HcclCommConfigCapability` below the result is understood.
uint32_t HcclGetCommConfigCapability(void);

// Until the matching `HcclGroupEnd`, this thread's operations are held back, and making a communicator does not wait.
HcclResult HcclGroupStart(void);

// Groups nest, and the outermost end queues the operations. Its sends and receives do not wait for each other.
HcclResult HcclGroupEnd(void);

// Stores an option. Neither changes a result here.
HcclResult HcclSetConfig(HcclConfig config, HcclConfigValue configValue);

// An option that was never set is 0.
HcclResult HcclGetConfig(HcclConfig config, HcclConfigValue *configValue);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_HCCL_HCCL_COMM_H */
