// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACL_ACL_RT_H
#define ACLSIM_ACL_ACL_RT_H

#include <stdbool.h>

#include "acl_base.h"
#include "acl_rt_allocator.h"

typedef void *aclmdlRI;
typedef void *aclmdlRICondHandle;
typedef void *aclrtDrvMemHandle;

#define ACL_DEV_FEATURE_NOT_SUPPORT 0
#define ACL_DEV_FEATURE_SUPPORT 1
#define ACL_RT_MEM_UCE_INFO_MAX_NUM 20
#define ACL_EVENT_SYNC 1U
#define ACL_EVENT_CAPTURE_STREAM_PROGRESS 2U
#define ACL_EVENT_TIME_LINE 8U
#define ACL_EVENT_DEVICE_USE_ONLY 16U
#define ACL_EVENT_EXTERNAL 32U
#define ACL_EVENT_IPC 64U
#define ACL_EVENT_RECORD_DEFAULT 0U
#define ACL_EVENT_RECORD_EXTERNAL 1U
#define ACL_EVENT_WAIT_DEFAULT 0U
#define ACL_EVENT_WAIT_EXTERNAL 1U
#define ACL_MODEL_STREAM_FLAG_HEAD 0U
#define ACL_MODEL_STREAM_FLAG_DEFAULT 2147483647U
#define ACL_MDLRI_DEBUG_JSON_PRINT_SUMMARY 0U
#define ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE 1U
#define ACL_HOST_REG_MAPPED 2U
#define ACL_HOST_REG_IOMEMORY 4U
#define ACL_HOST_REG_READONLY 8U
#define ACL_HOST_REG_PINNED 268435456U
#define ACL_NOTIFY_DEFAULT 0U
#define ACL_NOTIFY_DEVICE_USE_ONLY 1U
#define ACL_RT_NOTIFY_EXPORT_FLAG_DEFAULT 0U
#define ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION 2U
#define ACL_RT_NOTIFY_IMPORT_FLAG_DEFAULT 0U
#define ACL_RT_NOTIFY_IMPORT_FLAG_ENABLE_PEER_ACCESS 2U
#define ACL_RT_VMM_EXPORT_FLAG_DEFAULT 0U
#define ACL_RT_VMM_EXPORT_FLAG_DISABLE_PID_VALIDATION 1U
#define ACL_IPC_EVENT_HANDLE_SIZE 64
#define ACL_RT_IPC_MEM_EXPORT_FLAG_DEFAULT 0U
#define ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION 1U
#define ACL_RT_IPC_MEM_IMPORT_FLAG_DEFAULT 0U
#define ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS 1U
#define ACL_STREAM_FAST_LAUNCH 1U
#define ACL_STREAM_FAST_SYNC 2U
#define ACL_STREAM_PERSISTENT 4U
#define ACL_STREAM_HUGE 8U
#define ACL_STREAM_CPU_SCHEDULE 16U
#define ACL_STREAM_DEVICE_USE_ONLY 32U
#define ACL_CONTINUE_ON_FAILURE 0U
#define ACL_STOP_ON_FAILURE 1U
#define ACL_STREAM_WAIT_VALUE_GEQ 0U
#define ACL_STREAM_WAIT_VALUE_EQ 1U
#define ACL_STREAM_WAIT_VALUE_AND 2U
#define ACL_STREAM_WAIT_VALUE_NOR 3U
#define ACL_MAJOR_VERSION 1
#define ACL_MINOR_VERSION 17
#define ACL_PATCH_VERSION 0
#define ACL_PKG_VERSION_MAX_SIZE 128
#define ACL_PKG_VERSION_PARTS_MAX_SIZE 64

typedef enum aclrtMemAccessFlags {
    ACL_RT_MEM_ACCESS_FLAGS_NONE = 0,
    ACL_RT_MEM_ACCESS_FLAGS_READ = 1,
    ACL_RT_MEM_ACCESS_FLAGS_READWRITE = 3,
} aclrtMemAccessFlags;

typedef enum aclrtReduceKind {
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM = 10,
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX = 11,
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN = 12,
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL = 13,
} aclrtReduceKind;

typedef enum aclrtRandomNumFuncType {
    ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK = 0,
    ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS = 1,
    ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS = 2,
    ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS = 3,
} aclrtRandomNumFuncType;

typedef enum aclrtCallbackBlockType {
    ACL_CALLBACK_NO_BLOCK = 0,
    ACL_CALLBACK_BLOCK = 1,
} aclrtCallbackBlockType;

// The attributes that the simulator has an answer for.
typedef enum aclrtDevAttr {
    ACL_DEV_ATTR_AICPU_CORE_NUM = 1,
    ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
    ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
    ACL_DEV_ATTR_VECTOR_CORE_NUM = 201,
    ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE = 301,
    ACL_DEV_ATTR_L2_CACHE_SIZE = 302,
    ACL_DEV_ATTR_IS_VIRTUAL = 501,
    ACL_DEV_ATTR_NPU_ARCH = 601,
} aclrtDevAttr;

typedef enum aclrtDevFeatureType {
    ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV = 1,
    ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV = 21,
} aclrtDevFeatureType;

typedef enum aclrtDevResLimitType {
    ACL_RT_DEV_RES_CUBE_CORE = 0,
    ACL_RT_DEV_RES_VECTOR_CORE = 1,
} aclrtDevResLimitType;

typedef enum aclrtMemcpyKind {
    ACL_MEMCPY_HOST_TO_HOST = 0,
    ACL_MEMCPY_HOST_TO_DEVICE = 1,
    ACL_MEMCPY_DEVICE_TO_HOST = 2,
    ACL_MEMCPY_DEVICE_TO_DEVICE = 3,
    ACL_MEMCPY_DEFAULT = 4,
    ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE = 5,
    ACL_MEMCPY_INNER_DEVICE_TO_DEVICE = 6,
    ACL_MEMCPY_INTER_DEVICE_TO_DEVICE = 7,
} aclrtMemcpyKind;

typedef enum aclrtRunMode {
    ACL_DEVICE = 0,
    ACL_HOST = 1,
} aclrtRunMode;

typedef enum aclrtLastErrLevel {
    ACL_RT_THREAD_LEVEL = 0,
} aclrtLastErrLevel;

typedef enum aclrtErrorType {
    ACL_RT_NO_ERROR = 0,
    ACL_RT_ERROR_MEMORY = 1,
    ACL_RT_ERROR_L2 = 2,
    ACL_RT_ERROR_AICORE = 3,
    ACL_RT_ERROR_LINK = 4,
    ACL_RT_ERROR_L3_PORT = 5,
    ACL_RT_ERROR_OTHERS = 65535,
} aclrtErrorType;

typedef enum aclrtAicoreErrorType {
    ACL_RT_AICORE_ERROR_UNKNOWN = 0,
    ACL_RT_AICORE_ERROR_SW = 1,
    ACL_RT_AICORE_ERROR_HW_LOCAL = 2,
} aclrtAicoreErrorType;

typedef enum aclrtEventStatus {
    ACL_EVENT_STATUS_COMPLETE = 0,
    ACL_EVENT_STATUS_NOT_READY = 1,
    ACL_EVENT_STATUS_RESERVED = 2,
} aclrtEventStatus;

typedef enum aclrtEventRecordedStatus {
    ACL_EVENT_RECORDED_STATUS_NOT_READY = 0,
    ACL_EVENT_RECORDED_STATUS_COMPLETE = 1,
} aclrtEventRecordedStatus;

typedef enum aclrtEventWaitStatus {
    ACL_EVENT_WAIT_STATUS_COMPLETE = 0,
    ACL_EVENT_WAIT_STATUS_NOT_READY = 1,
    ACL_EVENT_WAIT_STATUS_RESERVED = 65535,
} aclrtEventWaitStatus;

typedef enum aclmdlRICaptureMode {
    ACL_MODEL_RI_CAPTURE_MODE_GLOBAL = 0,
    ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL = 1,
    ACL_MODEL_RI_CAPTURE_MODE_RELAXED = 2,
} aclmdlRICaptureMode;

typedef enum aclmdlRICaptureStatus {
    ACL_MODEL_RI_CAPTURE_STATUS_NONE = 0,
    ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE = 1,
    ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED = 2,
} aclmdlRICaptureStatus;

typedef enum aclmdlRICondHandleFlag {
    ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT = 1,
} aclmdlRICondHandleFlag;

typedef enum aclmdlRICondTaskType {
    ACL_MODEL_RI_COND_TYPE_IF = 0,
    ACL_MODEL_RI_COND_TYPE_WHILE = 1,
    ACL_MODEL_RI_COND_TYPE_SWITCH = 2,
} aclmdlRICondTaskType;

typedef enum aclrtCondition {
    ACL_RT_EQUAL = 0,
    ACL_RT_NOT_EQUAL = 1,
    ACL_RT_GREATER = 2,
    ACL_RT_GREATER_OR_EQUAL = 3,
    ACL_RT_LESS = 4,
    ACL_RT_LESS_OR_EQUAL = 5,
} aclrtCondition;

typedef enum aclrtCompareDataType {
    ACL_RT_SWITCH_INT32 = 0,
    ACL_RT_SWITCH_INT64 = 1,
} aclrtCompareDataType;

typedef enum aclrtHostRegisterType {
    ACL_HOST_REGISTER_MAPPED = 0,
    ACL_HOST_REGISTER_IOMEMORY = 4,
    ACL_HOST_REGISTER_READONLY = 8,
} aclrtHostRegisterType;

typedef enum aclrtMallocAttrType {
    ACL_RT_MEM_ATTR_RSV = 0,
    ACL_RT_MEM_ATTR_MODULE_ID = 1,
    ACL_RT_MEM_ATTR_DEVICE_ID = 2,
    ACL_RT_MEM_ATTR_VA_FLAG = 3,
} aclrtMallocAttrType;

typedef enum aclrtMemMallocPolicy {
    ACL_MEM_MALLOC_HUGE_FIRST = 0,
    ACL_MEM_MALLOC_HUGE_ONLY = 1,
    ACL_MEM_MALLOC_NORMAL_ONLY = 2,
    ACL_MEM_MALLOC_HUGE_FIRST_P2P = 3,
    ACL_MEM_MALLOC_HUGE_ONLY_P2P = 4,
    ACL_MEM_MALLOC_NORMAL_ONLY_P2P = 5,
    ACL_MEM_MALLOC_HUGE1G_ONLY = 6,
    ACL_MEM_MALLOC_HUGE1G_ONLY_P2P = 7,
    ACL_MEM_TYPE_LOW_BAND_WIDTH = 256,
    ACL_MEM_TYPE_HIGH_BAND_WIDTH = 4096,
    ACL_MEM_ACCESS_USER_SPACE_READONLY = 1048576,
} aclrtMemMallocPolicy;

typedef enum aclrtMemAttr {
    ACL_DDR_MEM = 0,
    ACL_HBM_MEM = 1,
    ACL_DDR_MEM_HUGE = 2,
    ACL_DDR_MEM_NORMAL = 3,
    ACL_HBM_MEM_HUGE = 4,
    ACL_HBM_MEM_NORMAL = 5,
    ACL_DDR_MEM_P2P_HUGE = 6,
    ACL_DDR_MEM_P2P_NORMAL = 7,
    ACL_HBM_MEM_P2P_HUGE = 8,
    ACL_HBM_MEM_P2P_NORMAL = 9,
    ACL_HBM_MEM_HUGE1G = 10,
    ACL_HBM_MEM_P2P_HUGE1G = 11,
    ACL_MEM_NORMAL = 12,
    ACL_MEM_HUGE = 13,
    ACL_MEM_HUGE1G = 14,
    ACL_MEM_P2P_NORMAL = 15,
    ACL_MEM_P2P_HUGE = 16,
    ACL_MEM_P2P_HUGE1G = 17,
} aclrtMemAttr;

typedef enum aclrtFloatOverflowMode {
    ACL_RT_OVERFLOW_MODE_SATURATION = 0,
    ACL_RT_OVERFLOW_MODE_INFNAN = 1,
    ACL_RT_OVERFLOW_MODE_UNDEF = 2,
} aclrtFloatOverflowMode;

typedef enum aclSysParamOpt {
    ACL_OPT_DETERMINISTIC = 0,
    ACL_OPT_ENABLE_DEBUG_KERNEL = 1,
    ACL_OPT_STRONG_CONSISTENCY = 2,
    ACL_OPT_ENABLE_KERNEL_EARLY_START = 3,
} aclSysParamOpt;

typedef enum aclrtMemSharedHandleType {
    ACL_MEM_SHARE_HANDLE_TYPE_DEFAULT = 1,
    ACL_MEM_SHARE_HANDLE_TYPE_FABRIC = 2,
} aclrtMemSharedHandleType;

typedef enum aclrtStreamStatus {
    ACL_STREAM_STATUS_COMPLETE = 0,
    ACL_STREAM_STATUS_NOT_READY = 1,
    ACL_STREAM_STATUS_RESERVED = 65535,
} aclrtStreamStatus;

// The options of an `aclrtStreamConfigHandle`.
typedef enum aclrtStreamConfigAttr {
    ACL_RT_STREAM_WORK_ADDR_PTR = 0,
    ACL_RT_STREAM_WORK_SIZE = 1,
    ACL_RT_STREAM_FLAG = 2,
    ACL_RT_STREAM_PRIORITY = 3,
} aclrtStreamConfigAttr;

typedef enum aclrtStreamAttr {
    ACL_STREAM_ATTR_FAILURE_MODE = 1,
    ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK = 2,
    ACL_STREAM_ATTR_USER_CUSTOM_TAG = 3,
    ACL_STREAM_ATTR_CACHE_OP_INFO = 4,
    ACL_STREAM_ATTR_PRIORITY = 5,
} aclrtStreamAttr;

typedef enum aclCANNPackageName {
    ACL_PKG_NAME_CANN = 0,
    ACL_PKG_NAME_RUNTIME = 1,
    ACL_PKG_NAME_COMPILER = 2,
    ACL_PKG_NAME_HCCL = 3,
    ACL_PKG_NAME_TOOLKIT = 4,
    ACL_PKG_NAME_OPP = 5,
    ACL_PKG_NAME_OPP_KERNEL = 6,
    ACL_PKG_NAME_DRIVER = 7,
} aclCANNPackageName;

typedef enum aclrtMemLocationType {
    ACL_MEM_LOCATION_TYPE_HOST = 0,
    ACL_MEM_LOCATION_TYPE_DEVICE = 1,
    ACL_MEM_LOCATION_TYPE_UNREGISTERED = 2,
    ACL_MEM_LOCATION_TYPE_MANAGED = 3,
    ACL_MEM_LOCATION_TYPE_HOST_NUMA = 4,
} aclrtMemLocationType;

typedef enum aclrtMemAllocationType {
    ACL_MEM_ALLOCATION_TYPE_PINNED = 0,
} aclrtMemAllocationType;

typedef enum aclrtMemHandleType {
    ACL_MEM_HANDLE_TYPE_NONE = 0,
} aclrtMemHandleType;

typedef enum aclrtMemGranularityOptions {
    ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM = 0,
    ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED = 1,
    ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF = 65535,
} aclrtMemGranularityOptions;

typedef struct aclrtMemLocation {
    uint32_t id;
    aclrtMemLocationType type;
} aclrtMemLocation;

typedef struct aclrtMemAccessDesc {
    aclrtMemAccessFlags flags;
    struct aclrtMemLocation location;
    uint8_t rsv[12];
} aclrtMemAccessDesc;

typedef struct aclrtMemcpyBatchAttr {
    struct aclrtMemLocation dstLoc;
    struct aclrtMemLocation srcLoc;
    uint8_t rsv[16];
} aclrtMemcpyBatchAttr;

// `size` bytes of a value, or with `isAddr` of its device address.
typedef struct aclrtRandomParaInfo {
    uint8_t isAddr;
    uint8_t valueOrAddr[8];
    uint8_t size;
    uint8_t rsv[6];
} aclrtRandomParaInfo;

typedef struct aclrtDropoutBitmaskInfo {
    struct aclrtRandomParaInfo dropoutRation;
} aclrtDropoutBitmaskInfo;

typedef struct aclrtUniformDisInfo {
    struct aclrtRandomParaInfo min;
    struct aclrtRandomParaInfo max;
} aclrtUniformDisInfo;

typedef struct aclrtNormalDisInfo {
    struct aclrtRandomParaInfo mean;
    struct aclrtRandomParaInfo stddev;
} aclrtNormalDisInfo;

typedef union aclrtRandomDisInfo {
    struct aclrtDropoutBitmaskInfo dropoutBitmaskInfo;
    struct aclrtUniformDisInfo uniformDisInfo;
    struct aclrtNormalDisInfo normalDisInfo;
} aclrtRandomDisInfo;

typedef struct aclrtRandomNumFuncParaInfo {
    aclrtRandomNumFuncType funcType;
    union aclrtRandomDisInfo paramInfo;
} aclrtRandomNumFuncParaInfo;

typedef struct aclrtRandomNumTaskInfo {
    aclDataType dataType;
    struct aclrtRandomNumFuncParaInfo randomNumFuncParaInfo;
    void *randomParaAddr;
    void *randomResultAddr;
    void *randomCounterAddr;
    struct aclrtRandomParaInfo randomSeed;
    struct aclrtRandomParaInfo randomNum;
    uint8_t rsv[8];
} aclrtRandomNumTaskInfo;

typedef void (*aclrtHostFunc)(void *args);

typedef void (*aclrtCallback)(void *userData);

typedef struct aclrtMemUceInfo {
    void *addr;
    size_t len;
    size_t reserved[14];
} aclrtMemUceInfo;

typedef struct aclrtMemUceInfoArray {
    size_t arraySize;
    struct aclrtMemUceInfo memUceInfoArray[ACL_RT_MEM_UCE_INFO_MAX_NUM];
} aclrtMemUceInfoArray;

typedef union aclrtErrorInfoDetail {
    struct aclrtMemUceInfoArray uceInfo;
    aclrtAicoreErrorType aicoreErrType;
} aclrtErrorInfoDetail;

typedef struct aclrtErrorInfo {
    uint8_t tryRepair;
    uint8_t hasDetail;
    uint8_t reserved[2];
    aclrtErrorType errorType;
    union aclrtErrorInfoDetail detail;
} aclrtErrorInfo;

typedef struct aclmdlRICondTaskParams {
    aclmdlRICondHandle handle;
    aclmdlRICondTaskType type;
    // The number of branches: 1 or 2 for an if, 1 for a while, and any for a switch.
    uint32_t size;
    // Where the branches are written.
    aclmdlRI *modelRIArray;
} aclmdlRICondTaskParams;

typedef union aclrtMallocAttrValue {
    uint16_t moduleId;
    uint32_t deviceId;
    uint32_t vaFlag;
    uint8_t rsv[8];
} aclrtMallocAttrValue;

typedef struct aclrtMallocAttribute {
    aclrtMallocAttrType attr;
    union aclrtMallocAttrValue value;
} aclrtMallocAttribute;

typedef struct aclrtMallocConfig {
    struct aclrtMallocAttribute *attrs;
    size_t numAttrs;
} aclrtMallocConfig;

typedef struct aclrtPtrAttributes {
    struct aclrtMemLocation location;
    uint32_t pageSize;
    uint32_t rsv[4];
} aclrtPtrAttributes;

typedef struct aclrtIpcEventHandle {
    char reserved[ACL_IPC_EVENT_HANDLE_SIZE];
} aclrtIpcEventHandle;

typedef union aclrtStreamAttrValue {
    uint64_t failureMode;
    uint32_t overflowSwitch;
    uint32_t userCustomTag;
    uint32_t cacheOpInfoSwitch;
    uint32_t streamPriority;
    uint32_t reserve[4];
} aclrtStreamAttrValue;

typedef struct aclCANNPackageVersion {
    char version[ACL_PKG_VERSION_MAX_SIZE];
    char majorVersion[ACL_PKG_VERSION_PARTS_MAX_SIZE];
    char minorVersion[ACL_PKG_VERSION_PARTS_MAX_SIZE];
    char releaseVersion[ACL_PKG_VERSION_PARTS_MAX_SIZE];
    char patchVersion[ACL_PKG_VERSION_PARTS_MAX_SIZE];
    char reserved[ACL_PKG_VERSION_MAX_SIZE];
} aclCANNPackageVersion;

typedef struct aclrtPhysicalMemProp {
    aclrtMemHandleType handleType;
    aclrtMemAllocationType allocationType;
    aclrtMemAttr memAttr;
    struct aclrtMemLocation location;
    uint64_t reserve;
} aclrtPhysicalMemProp;

typedef struct aclrtMemFabricHandle {
    uint8_t data[128];
} aclrtMemFabricHandle;

// Only the vendor's library for embedded chips has the calls that take this. Programs look them up with `dlsym`.
typedef struct aclrtStreamConfigHandle {
    void *workptr;
    size_t workSize;
    size_t flag;
    uint32_t priority;
} aclrtStreamConfigHandle;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Lets other devices, or the host, use one whole mapping. Its own device always may.
aclError aclrtMemSetAccess(void *virPtr, size_t size, struct aclrtMemAccessDesc *desc, size_t count);

// Gives `ACL_RT_MEM_ACCESS_FLAGS_READWRITE` or `ACL_RT_MEM_ACCESS_FLAGS_NONE`.
aclError aclrtMemGetAccess(void *virPtr, struct aclrtMemLocation *location, uint64_t *flag);

// Copies at once, in no order, and waits for no stream. `attrs[k]` describes the copies from `attrsIndexes[k]` on.
// `failIndex` gets the copy that is refused, or `SIZE_MAX`.
aclError aclrtMemcpyBatch(void **dsts,
                          size_t *destMaxs,
                          void **srcs,
                          size_t *sizes,
                          size_t numBatches,
                          struct aclrtMemcpyBatchAttr *attrs,
                          size_t *attrsIndexes,
                          size_t numAttrs,
                          size_t *failIndex);

// The same without `failIndex`.
aclError aclrtMemcpyBatchV2(void **dsts,
                            size_t *destMaxs,
                            void **srcs,
                            size_t *sizes,
                            size_t numBatches,
                            struct aclrtMemcpyBatchAttr *attrs,
                            size_t *attrsIndexes,
                            size_t numAttrs);

// Each copy is an `aclrtMemcpyAsync`, so one of pageable memory synchronises the stream.
aclError aclrtMemcpyBatchAsync(void **dsts,
                               size_t *destMaxs,
                               void **srcs,
                               size_t *sizes,
                               size_t numBatches,
                               struct aclrtMemcpyBatchAttr *attrs,
                               size_t *attrsIndexes,
                               size_t numAttrs,
                               size_t *failIndex,
                               aclrtStream stream);

// The same without `failIndex`.
aclError aclrtMemcpyBatchAsyncV2(void **dsts,
                                 size_t *destMaxs,
                                 void **srcs,
                                 size_t *sizes,
                                 size_t numBatches,
                                 struct aclrtMemcpyBatchAttr *attrs,
                                 size_t *attrsIndexes,
                                 size_t numAttrs,
                                 aclrtStream stream);

// Queues `dst = dst + src`, or their maximum or minimum, for `count` bytes of device memory. `reserve` must be null.
aclError aclrtReduceAsync(void *dst,
                          const void *src,
                          uint64_t count,
                          aclrtReduceKind kind,
                          aclDataType type,
                          aclrtStream stream,
                          void *reserve);

// Queues a write of 64 bytes, of which the first is 1 if a saturated result of an operator has been noted on the
// device since the last reset. That needs the overflow switch of the operator's stream.
aclError aclrtGetOverflowStatus(void *outputAddr, size_t outputSize, aclrtStream stream);

aclError aclrtResetOverflowStatus(aclrtStream stream);

// Queues numbers that follow from the seed and the counter of 16 bytes. They are not the card's. `reserve` must be
// null.
aclError aclrtRandomNumAsync(const struct aclrtRandomNumTaskInfo *taskInfo, aclrtStream stream, void *reserve);

// Runs the function on a thread of the library when the stream reaches it; later work waits for it.
aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void *args);

// Runs the function inside `aclrtProcessReport`, on the thread that is subscribed to the stream.
aclError aclrtLaunchCallback(aclrtCallback fn, void *userData, aclrtCallbackBlockType blockType, aclrtStream stream);

// Names the thread, by its `pthread_t`, that runs the stream's callbacks.
aclError aclrtSubscribeReport(uint64_t threadId, aclrtStream stream);

aclError aclrtUnSubscribeReport(uint64_t threadId, aclrtStream stream);

// Waits for callbacks and runs them on this thread. `timeout` is in milliseconds; -1 means no limit.
aclError aclrtProcessReport(int32_t timeout);

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t *value);

// Gives `ACL_DEV_FEATURE_SUPPORT` or `ACL_DEV_FEATURE_NOT_SUPPORT`.
aclError aclrtGetDeviceCapability(int32_t deviceId, aclrtDevFeatureType devFeatureType, int32_t *value);

// 1 if kernels built for the named SoC run on this one, else 0.
aclError aclrtCheckArchCompatibility(const char *socVersion, int32_t *canCompatible);

// The cores that this thread's operators may use.
aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t *value);

// The new context has a default stream of its own and becomes this thread's current one.
aclError aclrtCreateContext(aclrtContext *context, int32_t deviceId);

// Waits for the context's work. A thread whose current context it was is left with none.
aclError aclrtDestroyContext(aclrtContext context);

aclError aclrtSetCurrentContext(aclrtContext context);

aclError aclrtGetCurrentContext(aclrtContext *context);

// The stream that null stands for in the current context.
aclError aclrtCtxGetCurrentDefaultStream(aclrtStream *stream);

// 1 if the device has a default context, else 0. `flags` must be null.
aclError aclrtGetPrimaryCtxState(int32_t deviceId, uint32_t *flags, int32_t *active);

// Copies at once, and waits for no stream. The addresses decide the direction, not `kind`.
aclError aclrtMemcpy(void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind);

// Queues a copy. With pageable host memory it synchronises the stream and copies before it returns.
aclError aclrtMemcpyAsync(void *dst,
                          size_t destMax,
                          const void *src,
                          size_t count,
                          aclrtMemcpyKind kind,
                          aclrtStream stream);

// Copies `height` rows of `width` bytes at once, to or from a device; a pitch is the distance between rows.
aclError aclrtMemcpy2d(void *dst,
                       size_t dpitch,
                       const void *src,
                       size_t spitch,
                       size_t width,
                       size_t height,
                       aclrtMemcpyKind kind);

aclError aclrtMemcpy2dAsync(void *dst,
                            size_t dpitch,
                            const void *src,
                            size_t spitch,
                            size_t width,
                            size_t height,
                            aclrtMemcpyKind kind,
                            aclrtStream stream);

// Fills device or pinned memory with the low byte of `value`, at once, and waits for no stream.
aclError aclrtMemset(void *devPtr, size_t maxCount, int32_t value, size_t count);

aclError aclrtMemsetAsync(void *devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream);

// Adds a reference to the device's default context, which all threads share, and makes it this thread's current one.
aclError aclrtSetDevice(int32_t deviceId);

// Drops one reference. The last waits for queued work and destroys the default context with all that is in it.
aclError aclrtResetDevice(int32_t deviceId);

// Drops all references at once.
aclError aclrtResetDeviceForce(int32_t deviceId);

// The device of this thread's current context.
aclError aclrtGetDevice(int32_t *deviceId);

aclError aclrtGetDeviceCount(uint32_t *count);

// Always `ACL_HOST`: the simulated machine is a host with cards.
aclError aclrtGetRunMode(aclrtRunMode *runMode);

// Waits for every stream of the current context, and returns the first fault among them.
aclError aclrtSynchronizeDevice(void);

// `timeout` is in milliseconds; -1 means no limit.
aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout);

// Any two different simulated devices can reach each other.
aclError aclrtDeviceCanAccessPeer(int32_t *canAccessPeer, int32_t deviceId, int32_t peerDeviceId);

// Lets the current device use the peer's memory. `flags` must be 0.
aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags);

aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId);

// 1 if the device has enabled access to the peer, else 0.
aclError aclrtDevicePeerAccessStatus(int32_t deviceId, int32_t peerDeviceId, int32_t *status);

aclError aclrtGetLogicDevIdByUserDevId(int32_t userDevid, int32_t *logicDevId);

aclError aclrtGetUserDevIdByLogicDevId(int32_t logicDevId, int32_t *userDevid);

aclError aclrtGetPhyDevIdByUserDevId(int32_t userDevId, int32_t *phyDevId);

aclError aclrtGetUserDevIdByPhyDevId(int32_t phyDevId, int32_t *userDevId);

// Despite its name it takes a user id, as on the card.
aclError aclrtGetPhyDevIdByLogicDevId(int32_t logicDevId, int32_t *phyDevId);

// Despite its name it gives a user id, as on the card.
aclError aclrtGetLogicDevIdByPhyDevId(int32_t phyDevId, int32_t *logicDevId);

// Reports broken memory and links, not the faults of tasks. A simulated device has `ACL_RT_NO_ERROR`.
aclError aclrtGetErrorVerbose(int32_t deviceId, struct aclrtErrorInfo *errorInfo);

// The messages of this thread's failed calls since it last asked, or null if there are none.
const char *aclGetRecentErrMsg(void);

// Returns and clears this thread's last `ACL_ERROR_RT_` status.
aclError aclrtGetLastError(aclrtLastErrLevel level);

// Returns this thread's last `ACL_ERROR_RT_` status and keeps it.
aclError aclrtPeekAtLastError(aclrtLastErrLevel level);

// An event that can be timed and waited for. It must be recorded before a wait.
aclError aclrtCreateEvent(aclrtEvent *event);

// A wait for this event before its record stalls the stream until that record.
aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flag);

// A wait for this event is for its latest record, and does nothing if there is none. It needs no reset.
aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flag);

// Does not wait; queued records and waits still take effect.
aclError aclrtDestroyEvent(aclrtEvent event);

// Marks the work queued on the stream so far.
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);

// Makes later waits wait for the next record.
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream);

// Holds back the stream's later work until the event is reached.
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);

// The same, but the stream faults once it has waited for `timeout` seconds. 0 means no limit.
aclError aclrtStreamWaitEventWithTimeout(aclrtStream stream, aclrtEvent event, int32_t timeout);

// The older query, for which an event that was never recorded is complete.
aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus *status);

// An answer of complete counts as a synchronisation with the event.
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status);

// Whether all streams have got past their waits for the event.
aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus *status);

// Waits for the event's latest record, if it has one.
aclError aclrtSynchronizeEvent(aclrtEvent event);

// `timeout` is in milliseconds; -1 means no limit.
aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout);

// When the event was reached, in microseconds since the machine started.
aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t *timestamp);

// The time between two reached events on this CPU, which says nothing about the card's.
aclError aclrtEventElapsedTime(float *ms, aclrtEvent startEvent, aclrtEvent endEvent);

// Until `aclmdlRICaptureEnd`, the stream's tasks are kept in a new graph instead of being run.
aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode);

// One of the two pointers may be null.
aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus *status, aclmdlRI *modelRI);

// Gives the graph, or null if the capture has failed. For a branch of a conditional task, `modelRI` may be null.
aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI *modelRI);

// Sets which captures forbid this thread's synchronous copies and fills, and gives back the earlier mode.
aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode *mode);

// Queues a replay, with the addresses of the capture and whatever they hold when it runs.
aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream);

// Waits for the graph's replays first.
aclError aclmdlRIDestroy(aclmdlRI modelRI);

// The operators that the captured stream is given until `aclmdlRICaptureTaskGrpEnd` can be replaced later.
aclError aclmdlRICaptureTaskGrpBegin(aclrtStream stream);

aclError aclmdlRICaptureTaskGrpEnd(aclrtStream stream, aclrtTaskGrp *handle);

// The operators that the stream is given until `aclmdlRICaptureTaskUpdateEnd` replace those of the group.
aclError aclmdlRICaptureTaskUpdateBegin(aclrtStream stream, aclrtTaskGrp handle);

aclError aclmdlRICaptureTaskUpdateEnd(aclrtStream stream);

// With `ACL_EVENT_RECORD_EXTERNAL`, each replay of the capture records the event for work outside it.
aclError aclrtRecordEventWithFlag(aclrtEvent event, aclrtStream stream, uint32_t flag);

// With `ACL_EVENT_WAIT_EXTERNAL`, each replay waits for the record that is the latest at its launch.
//
// Without it, `timeout` is that of `aclrtStreamWaitEventWithTimeout`, and `UINT32_MAX` too means no limit.
aclError aclrtStreamWaitEventWithFlag(aclrtStream stream, aclrtEvent event, uint32_t timeout, uint32_t flag);

// With `ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT` each replay first sets the condition; with 0 it keeps its value.
aclError aclmdlRICondHandleCreate(aclmdlRI modelRI,
                                  uint32_t defaultLaunchValue,
                                  aclmdlRICondHandleFlag flag,
                                  aclmdlRICondHandle *handle);

// The condition's 8 bytes of device memory, which go with the graph.
aclError aclmdlRICondHandleGetCondPtr(aclmdlRICondHandle handle, uint64_t **ptr);

// Each branch must be captured with `aclmdlRICaptureToModelRIBegin` before the stream's own capture ends.
aclError aclmdlRIAddCondTask(struct aclmdlRICondTaskParams params, aclrtStream stream, uint32_t flags);

// Captures into a branch that `aclmdlRIAddCondTask` gave.
aclError aclmdlRICaptureToModelRIBegin(aclrtStream stream, aclmdlRI modelRI, aclmdlRICaptureMode mode);

// `flag` must be 0.
aclError aclmdlRIBuildBegin(aclmdlRI *modelRI, uint32_t flag);

// From now on the persistent stream's tasks are the model's. Only a head stream starts without being activated.
aclError aclmdlRIBindStream(aclmdlRI modelRI, aclrtStream stream, uint32_t flag);

aclError aclmdlRIUnbindStream(aclmdlRI modelRI, aclrtStream stream);

// A replay is over when the stream gets here.
aclError aclmdlRIEndTask(aclmdlRI modelRI, aclrtStream stream);

// `reserve` must be null.
aclError aclmdlRIBuildEnd(aclmdlRI modelRI, void *reserve);

// Replays a built model and waits for it. `timeout` is in milliseconds; -1 means no limit.
aclError aclmdlRIExecute(aclmdlRI modelRI, int32_t timeout);

// When a replay gets here, `activeStream` starts beside `stream`.
aclError aclrtActiveStream(aclrtStream activeStream, aclrtStream stream);

// If the two numbers in device memory compare so, `trueStream` takes over from `stream`. `falseStream` must be null.
aclError aclrtSwitchStream(void *leftValue,
                           aclrtCondition cond,
                           void *rightValue,
                           aclrtCompareDataType dataType,
                           aclrtStream trueStream,
                           aclrtStream falseStream,
                           aclrtStream stream);

aclError aclrtCreateLabel(aclrtLabel *label);

// Puts the label behind the tasks that the bound stream has now.
aclError aclrtSetLabel(aclrtLabel label, aclrtStream stream);

aclError aclrtDestroyLabel(aclrtLabel label);

aclError aclrtCreateLabelList(aclrtLabel *labels, size_t num, aclrtLabelList *labelList);

aclError aclrtDestroyLabelList(aclrtLabelList labelList);

// A replay goes on at the label whose index is in the 4 bytes of device memory at `ptr`, or at the last.
aclError aclrtSwitchLabelByIndex(void *ptr, uint32_t maxValue, aclrtLabelList labelList, aclrtStream stream);

// Graphs are numbered from 0 as they are made.
aclError aclmdlRIGetId(aclmdlRI modelRI, uint32_t *modelRIId);

aclError aclmdlRISetName(aclmdlRI modelRI, const char *name);

// It is empty until one is set.
aclError aclmdlRIGetName(aclmdlRI modelRI, uint32_t maxLen, char *name);

// `aclmdlRIDestroy` calls the function.
aclError aclmdlRIDestroyRegisterCallback(aclmdlRI modelRI, aclrtCallback func, void *userData);

aclError aclmdlRIDestroyUnregisterCallback(aclmdlRI modelRI, aclrtCallback func);

// Lists the graph's tasks on standard error, where the card writes them to its log.
aclError aclmdlRIDebugPrint(aclmdlRI modelRI);

// Writes the graph's tasks in the JSON trace format; with `ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE`, their addresses too.
aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char *path, uint32_t flags);

// Makes the memory pinned, and gives it a device address. `ptr` must be a multiple of 4096.
aclError aclrtHostRegister(void *ptr, uint64_t size, aclrtHostRegisterType type, void **devPtr);

// `flag` is `ACL_HOST_REG_MAPPED`, `ACL_HOST_REG_PINNED` or both. Either makes the memory pinned.
aclError aclrtHostRegisterV2(void *ptr, uint64_t size, uint32_t flag);

// The device address of any byte that is registered as mapped. `flag` must be 0.
aclError aclrtHostGetDevicePointer(void *pHost, void **pDevice, uint32_t flag);

// Does not wait for queued copies.
aclError aclrtHostUnregister(void *ptr);

// `aclrtMallocHost` with options; `cfg` may be null. With `ACL_RT_MEM_ATTR_VA_FLAG`, registering the memory gives it
// a device address that is the host's.
aclError aclrtMallocHostWithCfg(void **ptr, uint64_t size, struct aclrtMallocConfig *cfg);

// Device memory, which the host cannot dereference. Like the card, it accepts any policy.
aclError aclrtMalloc(void **devPtr, size_t size, aclrtMemMallocPolicy policy);

// The same as `aclrtMalloc`: the simulated memory is coherent.
aclError aclrtMallocCached(void **devPtr, size_t size, aclrtMemMallocPolicy policy);

// `aclrtMalloc` without the 32 bytes of padding that count against the capacity.
aclError aclrtMallocAlign32(void **devPtr, size_t size, aclrtMemMallocPolicy policy);

// `aclrtMallocAlign32` with options, of which a device must be the current one. `cfg` may be null.
aclError aclrtMallocWithCfg(void **devPtr, size_t size, aclrtMemMallocPolicy policy, struct aclrtMallocConfig *cfg);

// Frees at once, without waiting for queued work.
aclError aclrtFree(void *devPtr);

// Synchronises the device, then frees.
aclError aclrtFreeWithDevSync(void *devPtr);

// Pinned host memory, the only kind that asynchronous copies are asynchronous with.
aclError aclrtMallocHost(void **hostPtr, size_t size);

// Frees at once, without waiting for queued copies.
aclError aclrtFreeHost(void *hostPtr);

// Synchronises the device, then frees.
aclError aclrtFreeHostWithDevSync(void *hostPtr);

// The current device has one memory, which every attribute describes.
aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t *free, size_t *total);

aclError aclrtCreateNotify(aclrtNotify *notify, uint64_t flag);

// Does not wait; queued records and waits still take effect.
aclError aclrtDestroyNotify(aclrtNotify notify);

aclError aclrtRecordNotify(aclrtNotify notify, aclrtStream stream);

// Holds back the stream's later work until a record, which may be queued later. The stream faults once it has waited
// for `timeout` seconds; 0 means no limit.
aclError aclrtWaitAndResetNotify(aclrtNotify notify, aclrtStream stream, uint32_t timeout);

// Its number on its device.
aclError aclrtGetNotifyId(aclrtNotify notify, uint32_t *notifyId);

// Forgets the records that have run and that no wait has taken.
aclError aclrtNotifyBatchReset(aclrtNotify *notifies, size_t num);

// Writes a key of 65 bytes, with which other processes of this user can import the notify.
aclError aclrtNotifyGetExportKey(aclrtNotify notify, char *key, size_t len, uint64_t flags);

// Admits more processes to a notify that this one has exported.
aclError aclrtNotifySetImportPid(aclrtNotify notify, int32_t *pid, size_t num);

// Any card can record the result, and only the exporter's card wait for it.
aclError aclrtNotifyImportByKey(aclrtNotify *notify, const char *key, uint64_t flags);

// Chooses what the streams that the current device gets from now on do with a result that is not finite.
aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode);

// The mode that was last chosen, on any device.
aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode *mode);

// Stores an option of the process. Results are always deterministic here.
aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value);

// An option that was never set is 0.
aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t *value);

// Stores an option of the current context.
aclError aclrtCtxSetSysParamOpt(aclSysParamOpt opt, int64_t value);

// An option that was never set gives `ACL_ERROR_RT_SYSPARAMOPT_NOT_SET`.
aclError aclrtCtxGetSysParamOpt(aclSysParamOpt opt, int64_t *value);

// Stores the longest time for an operator, in seconds.
aclError aclrtSetOpExecuteTimeOut(uint32_t timeout);

// The same in milliseconds, up to 1,000 seconds.
aclError aclrtSetOpExecuteTimeOutWithMs(uint32_t timeout);

// The same in microseconds. A card rounds it to its timer's steps; here it is taken as it is.
aclError aclrtSetOpExecuteTimeOutV2(uint64_t timeout, uint64_t *actualTimeout);

// The stored time in milliseconds, rounded up; `UINT32_MAX` if there is none.
aclError aclrtGetOpExecuteTimeout(uint32_t *timeoutMs);

// Stores the longest time for a stream's wait for an event, in seconds.
aclError aclrtSetOpWaitTimeout(uint32_t timeout);

// Sets whether the stream notes overflows, which `aclrtGetOverflowStatus` reads.
aclError aclrtSetStreamOverflowSwitch(aclrtStream stream, uint32_t flag);

aclError aclrtGetStreamOverflowSwitch(aclrtStream stream, uint32_t *flag);

// Tells device memory, with its device, from pinned (`_HOST`) and from pageable (`_UNREGISTERED`) memory.
aclError aclrtPointerGetAttributes(const void *ptr, struct aclrtPtrAttributes *attributes);

// The start and the size of the allocation or mapping that `ptr` is in. One of the two results may be null.
aclError aclrtMemGetAddressRange(void *ptr, void **pbase, size_t *psize);

// Reads the `ACLSIM_*` variables and, unless the path is null or empty, a JSON file, of which `defaultDevice` and
// `err_msg_mode` apply. A second call gives `ACL_ERROR_REPEAT_INITIALIZE`.
aclError aclInit(const char *configPath);

// Waits for all work and reclaims the streams, events and device memory that are left. It resets no device.
aclError aclFinalize(void);

// Undoes one `aclInit`, and finalises at the last. `refCount` may be null.
aclError aclFinalizeReference(uint64_t *refCount);

// Once for each handle. The memory lasts until every process has freed and unmapped it.
aclError aclrtMemExportToShareableHandle(aclrtDrvMemHandle handle,
                                         aclrtMemHandleType handleType,
                                         uint64_t flags,
                                         uint64_t *shareableHandle);

// Admits more processes to memory that this one has exported.
aclError aclrtMemSetPidToShareableHandle(uint64_t shareableHandle, int32_t *pid, size_t pidNum);

// The result is mapped and freed like a handle of `aclrtMallocPhysical`, and takes none of the device's capacity.
aclError aclrtMemImportFromShareableHandle(uint64_t shareableHandle, int32_t deviceId, aclrtDrvMemHandle *handle);

// `shareableHandle` points to a `uint64_t` or an `aclrtMemFabricHandle`. Either is good on this machine only.
aclError aclrtMemExportToShareableHandleV2(aclrtDrvMemHandle handle,
                                           uint64_t flags,
                                           aclrtMemSharedHandleType shareType,
                                           void *shareableHandle);

aclError aclrtMemSetPidToShareableHandleV2(void *shareableHandle,
                                           aclrtMemSharedHandleType shareType,
                                           int32_t *pid,
                                           size_t pidNum);

// Imports on the current device. `flags` must be 0.
aclError aclrtMemImportFromShareableHandleV2(void *shareableHandle,
                                             aclrtMemSharedHandleType shareType,
                                             uint64_t flags,
                                             aclrtDrvMemHandle *handle);

// For an event from `aclrtCreateEventExWithFlag` with `ACL_EVENT_IPC`. Any process of this user can open the handle.
aclError aclrtIpcGetEventHandle(aclrtEvent event, struct aclrtIpcEventHandle *handle);

// Both processes may record the event. A wait is for the latest record that any has queued.
aclError aclrtIpcOpenEventHandle(struct aclrtIpcEventHandle handle, aclrtEvent *event);

// The id by which an exporter admits this process.
aclError aclrtDeviceGetBareTgid(int32_t *pid);

// Writes a key of 65 bytes, with which other processes of this user can import the memory.
aclError aclrtIpcMemGetExportKey(void *devPtr, size_t size, char *key, size_t len, uint64_t flags);

// Admits more processes to memory that this one has exported.
aclError aclrtIpcMemSetImportPid(const char *key, int32_t *pid, size_t num);

// The address stays valid until this process or the exporter closes the key.
aclError aclrtIpcMemImportByKey(void **devPtr, const char *key, uint64_t flags);

// Each importer calls it, and then the exporter. It does not wait for queued work.
aclError aclrtIpcMemClose(const char *key);

aclError aclrtCreateStream(aclrtStream *stream);

// The priority is clamped to 0 (highest) to 7, and unknown flags are dropped.
aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flag);

// Either pointer may be null.
aclError aclrtDeviceGetStreamPriorityRange(int32_t *leastPriority, int32_t *greatestPriority);

// How many more streams can be created on the current device.
aclError aclrtGetStreamAvailableNum(uint32_t *streamCount);

// Waits for the stream's work first.
aclError aclrtDestroyStream(aclrtStream stream);

// Drops the work that has not started.
aclError aclrtDestroyStreamForce(aclrtStream stream);

// Drops the work that has not started, and leaves the stream usable. A wait for it in another thread fails.
aclError aclrtStreamAbort(aclrtStream stream);

// Waits for the stream's work, and returns the fault of a task if there was one.
aclError aclrtSynchronizeStream(aclrtStream stream);

// `timeout` is in milliseconds; -1 means no limit.
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout);

// An answer of `ACL_STREAM_STATUS_COMPLETE` counts as a synchronisation, but does not report a fault.
aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status);

// With `ACL_STOP_ON_FAILURE`, the first fault stops every stream of the context for good.
aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode);

// The number by which findings and the trace name the stream.
aclError aclrtStreamGetId(aclrtStream stream, int32_t *streamId);

aclError aclrtStreamGetPriority(aclrtStream stream, uint32_t *priority);

aclError aclrtStreamGetFlags(aclrtStream stream, uint32_t *flags);

// Only the failure mode and the overflow check change what happens here; the others are stored.
aclError aclrtSetStreamAttribute(aclrtStream stream, aclrtStreamAttr stmAttrType, union aclrtStreamAttrValue *value);

aclError aclrtGetStreamAttribute(aclrtStream stream, aclrtStreamAttr stmAttrType, union aclrtStreamAttrValue *value);

// Queues a write of 64 bits. `flag` must be 0.
aclError aclrtValueWrite(void *devAddr, uint64_t value, uint32_t flag, aclrtStream stream);

// Holds back the stream's later work until the word compares with `value` as `flag` says.
aclError aclrtValueWait(void *devAddr, uint64_t value, uint32_t flag, aclrtStream stream);

// The version of the interface, not of a CANN release.
aclError aclrtGetVersion(int32_t *majorVersion, int32_t *minorVersion, int32_t *patchVersion);

// The version of the vendor's package that the simulator follows, in up to `ACL_PKG_VERSION_MAX_SIZE` bytes.
aclError aclsysGetVersionStr(char *pkgName, char *versionStr);

// The same as a number: 9.1.0 is 90100000.
aclError aclsysGetVersionNum(char *pkgName, int32_t *versionNum);

// The same as text and in its parts.
aclError aclsysGetCANNVersion(aclCANNPackageName name, struct aclCANNPackageVersion *version);

// Physical memory comes, and is mapped, in multiples of this.
aclError aclrtMemGetAllocationGranularity(struct aclrtPhysicalMemProp *prop,
                                          aclrtMemGranularityOptions option,
                                          size_t *granularity);

// Reserves device addresses with no memory behind them. `alignment` must be 0 and `flags` 0 or 1. `expectPtr` is null,
// or the address to reserve, from 16 to 24 TiB.
aclError aclrtReserveMemAddress(void **virPtr, size_t size, size_t alignment, void *expectPtr, uint64_t flags);

// Everything in the range must be unmapped first.
aclError aclrtReleaseMemAddress(void *virPtr);

// Device memory without an address. `flags` must be 0.
aclError aclrtMallocPhysical(aclrtDrvMemHandle *handle,
                             size_t size,
                             const struct aclrtPhysicalMemProp *prop,
                             uint64_t flags);

// The memory goes once it is also unmapped everywhere.
aclError aclrtFreePhysical(aclrtDrvMemHandle handle);

// Maps all of the physical memory at reserved addresses. `offset` and `flags` must be 0.
aclError aclrtMapMem(void *virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle, uint64_t flags);

// Unmaps at once, without waiting for queued work.
aclError aclrtUnmapMem(void *virPtr);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACL_ACL_RT_H */
