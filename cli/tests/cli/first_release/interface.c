// The C interface of the first release. Against today's headers, a changed value or prototype does not compile, and a
// lost function does not link.

#include <stddef.h>

#include <acl/acl.h>
#include <acl/acl_base.h>
#include <acl/acl_base_rt.h>
#include <acl/acl_rt.h>
#include <acl/error_codes/rt_error_codes.h>
#include <aclnn/acl_meta.h>
#include <aclnn/aclnn_base.h>
#include <aclnn/opdev/op_errno.h>
#include <aclnnop/aclnn_add.h>
#include <aclnnop/aclnn_cast.h>
#include <aclnnop/aclnn_copy.h>
#include <aclnnop/aclnn_embedding.h>
#include <aclnnop/aclnn_embedding_dense_backward.h>
#include <aclnnop/aclnn_gather.h>
#include <aclnnop/aclnn_gather_nd.h>
#include <aclnnop/aclnn_gather_v2.h>
#include <aclnnop/aclnn_gather_v3.h>
#include <aclnnop/aclnn_index_add.h>
#include <aclnnop/aclnn_index_copy.h>
#include <aclnnop/aclnn_index_select.h>
#include <aclnnop/aclnn_mul.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_scatter_add.h>
#include <aclnnop/aclnn_take.h>
#include <aclnnop/aclnn_util.h>
#include <aclsim/aclsim.h>

#define IS(what, value) _Static_assert((long long)(what) == value, #what);

IS(ACL_DEV_FEATURE_NOT_SUPPORT, 0)
IS(ACL_DEV_FEATURE_SUPPORT, 1)
IS(ACL_RT_MEM_UCE_INFO_MAX_NUM, 20)
IS(ACL_EVENT_SYNC, 1)
IS(ACL_EVENT_CAPTURE_STREAM_PROGRESS, 2)
IS(ACL_EVENT_TIME_LINE, 8)
IS(ACL_EVENT_DEVICE_USE_ONLY, 16)
IS(ACL_EVENT_EXTERNAL, 32)
IS(ACL_EVENT_IPC, 64)
IS(ACL_PKG_VERSION_MAX_SIZE, 128)
IS(ACL_STREAM_FAST_LAUNCH, 1)
IS(ACL_STREAM_FAST_SYNC, 2)
IS(ACL_STREAM_PERSISTENT, 4)
IS(ACL_STREAM_HUGE, 8)
IS(ACL_STREAM_CPU_SCHEDULE, 16)
IS(ACL_STREAM_DEVICE_USE_ONLY, 32)
IS(ACL_CONTINUE_ON_FAILURE, 0)
IS(ACL_STOP_ON_FAILURE, 1)
IS(ACL_RT_SUCCESS, 0)
IS(ACL_ERROR_RT_PARAM_INVALID, 107000)
IS(ACL_ERROR_RT_INVALID_DEVICEID, 107001)
IS(ACL_ERROR_RT_CONTEXT_NULL, 107002)
IS(ACL_ERROR_RT_STREAM_CONTEXT, 107003)
IS(ACL_ERROR_RT_MODEL_CONTEXT, 107004)
IS(ACL_ERROR_RT_STREAM_MODEL, 107005)
IS(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, 107006)
IS(ACL_ERROR_RT_EVENT_TIMESTAMP_REVERSAL, 107007)
IS(ACL_ERROR_RT_ADDR_UNALIGNED, 107008)
IS(ACL_ERROR_RT_FILE_OPEN, 107009)
IS(ACL_ERROR_RT_FILE_WRITE, 107010)
IS(ACL_ERROR_RT_STREAM_SUBSCRIBE, 107011)
IS(ACL_ERROR_RT_THREAD_SUBSCRIBE, 107012)
IS(ACL_ERROR_RT_GROUP_NOT_SET, 107013)
IS(ACL_ERROR_RT_GROUP_NOT_CREATE, 107014)
IS(ACL_ERROR_RT_STREAM_NO_CB_REG, 107015)
IS(ACL_ERROR_RT_INVALID_MEMORY_TYPE, 107016)
IS(ACL_ERROR_RT_INVALID_HANDLE, 107017)
IS(ACL_ERROR_RT_INVALID_MALLOC_TYPE, 107018)
IS(ACL_ERROR_RT_WAIT_TIMEOUT, 107019)
IS(ACL_ERROR_RT_TASK_TIMEOUT, 107020)
IS(ACL_ERROR_RT_SYSPARAMOPT_NOT_SET, 107021)
IS(ACL_ERROR_RT_DEVICE_TASK_ABORT, 107022)
IS(ACL_ERROR_RT_STREAM_ABORT, 107023)
IS(ACL_ERROR_RT_CAPTURE_DEPENDENCY, 107024)
IS(ACL_ERROR_RT_STREAM_UNJOINED, 107025)
IS(ACL_ERROR_RT_MODEL_CAPTURED, 107026)
IS(ACL_ERROR_RT_STREAM_CAPTURED, 107027)
IS(ACL_ERROR_RT_EVENT_CAPTURED, 107028)
IS(ACL_ERROR_RT_STREAM_NOT_CAPTURED, 107029)
IS(ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT, 107030)
IS(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT, 107031)
IS(ACL_ERROR_STREAM_CAPTURE_CONFLICT, 107032)
IS(ACL_ERROR_STREAM_TASK_GROUP_STATUS, 107033)
IS(ACL_ERROR_STREAM_TASK_GROUP_INTR, 107034)
IS(ACL_ERROR_RT_TASK_ABORT_STOP, 107035)
IS(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED, 107036)
IS(ACL_ERROR_RT_MODEL_RUNNING, 107037)
IS(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD, 107038)
IS(ACL_ERROR_RT_INSUFFICIENT_INPUT_ARRAY, 107039)
IS(ACL_ERROR_RT_MODEL_UPDATE_FAILED, 107040)
IS(ACL_ERROR_RT_SYMBOL_NOT_FOUND, 107042)
IS(ACL_ERROR_RT_INVALID_SYMBOL, 107043)
IS(ACL_ERROR_RT_INVALID_DEVICE_FUNCTION, 107044)
IS(ACL_ERROR_RT_SUB_ACLGRAPH_IS_CAPTURING, 107045)
IS(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, 207000)
IS(ACL_ERROR_RT_MEMORY_ALLOCATION, 207001)
IS(ACL_ERROR_RT_MEMORY_FREE, 207002)
IS(ACL_ERROR_RT_AICORE_OVER_FLOW, 207003)
IS(ACL_ERROR_RT_NO_DEVICE, 207004)
IS(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL, 207005)
IS(ACL_ERROR_RT_NO_PERMISSION, 207006)
IS(ACL_ERROR_RT_NO_EVENT_RESOURCE, 207007)
IS(ACL_ERROR_RT_NO_STREAM_RESOURCE, 207008)
IS(ACL_ERROR_RT_NO_NOTIFY_RESOURCE, 207009)
IS(ACL_ERROR_RT_NO_MODEL_RESOURCE, 207010)
IS(ACL_ERROR_RT_NO_CDQ_RESOURCE, 207011)
IS(ACL_ERROR_RT_OVER_LIMIT, 207012)
IS(ACL_ERROR_RT_QUEUE_EMPTY, 207013)
IS(ACL_ERROR_RT_QUEUE_FULL, 207014)
IS(ACL_ERROR_RT_REPEATED_INIT, 207015)
IS(ACL_ERROR_RT_AIVEC_OVER_FLOW, 207016)
IS(ACL_ERROR_RT_OVER_FLOW, 207017)
IS(ACL_ERROR_RT_DEVICE_OOM, 207018)
IS(ACL_ERROR_RT_FEATURE_NOT_SUPPORT_UPDATE_OP, 207019)
IS(ACL_ERROR_RT_TIMEOUT, 207020)
IS(ACL_ERROR_RT_LINK_TYPE_NOT_SUPPORTED, 207021)
IS(ACL_ERROR_RT_INTERNAL_ERROR, 507000)
IS(ACL_ERROR_RT_TS_ERROR, 507001)
IS(ACL_ERROR_RT_STREAM_TASK_FULL, 507002)
IS(ACL_ERROR_RT_STREAM_TASK_EMPTY, 507003)
IS(ACL_ERROR_RT_STREAM_NOT_COMPLETE, 507004)
IS(ACL_ERROR_RT_END_OF_SEQUENCE, 507005)
IS(ACL_ERROR_RT_EVENT_NOT_COMPLETE, 507006)
IS(ACL_ERROR_RT_CONTEXT_RELEASE_ERROR, 507007)
IS(ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT, 507009)
IS(ACL_ERROR_RT_LOST_HEARTBEAT, 507010)
IS(ACL_ERROR_RT_MODEL_EXECUTE, 507011)
IS(ACL_ERROR_RT_REPORT_TIMEOUT, 507012)
IS(ACL_ERROR_RT_SYS_DMA, 507013)
IS(ACL_ERROR_RT_AICORE_TIMEOUT, 507014)
IS(ACL_ERROR_RT_AICORE_EXCEPTION, 507015)
IS(ACL_ERROR_RT_AICORE_TRAP_EXCEPTION, 507016)
IS(ACL_ERROR_RT_AICPU_TIMEOUT, 507017)
IS(ACL_ERROR_RT_AICPU_EXCEPTION, 507018)
IS(ACL_ERROR_RT_AICPU_DATADUMP_RSP_ERR, 507019)
IS(ACL_ERROR_RT_AICPU_MODEL_RSP_ERR, 507020)
IS(ACL_ERROR_RT_PROFILING_ERROR, 507021)
IS(ACL_ERROR_RT_IPC_ERROR, 507022)
IS(ACL_ERROR_RT_MODEL_ABORT_NORMAL, 507023)
IS(ACL_ERROR_RT_KERNEL_UNREGISTERING, 507024)
IS(ACL_ERROR_RT_RINGBUFFER_NOT_INIT, 507025)
IS(ACL_ERROR_RT_RINGBUFFER_NO_DATA, 507026)
IS(ACL_ERROR_RT_KERNEL_LOOKUP, 507027)
IS(ACL_ERROR_RT_KERNEL_DUPLICATE, 507028)
IS(ACL_ERROR_RT_DEBUG_REGISTER_FAIL, 507029)
IS(ACL_ERROR_RT_DEBUG_UNREGISTER_FAIL, 507030)
IS(ACL_ERROR_RT_LABEL_CONTEXT, 507031)
IS(ACL_ERROR_RT_PROGRAM_USE_OUT, 507032)
IS(ACL_ERROR_RT_DEV_SETUP_ERROR, 507033)
IS(ACL_ERROR_RT_VECTOR_CORE_TIMEOUT, 507034)
IS(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, 507035)
IS(ACL_ERROR_RT_VECTOR_CORE_TRAP_EXCEPTION, 507036)
IS(ACL_ERROR_RT_CDQ_BATCH_ABNORMAL, 507037)
IS(ACL_ERROR_RT_DIE_MODE_CHANGE_ERROR, 507038)
IS(ACL_ERROR_RT_DIE_SET_ERROR, 507039)
IS(ACL_ERROR_RT_INVALID_DIEID, 507040)
IS(ACL_ERROR_RT_DIE_MODE_NOT_SET, 507041)
IS(ACL_ERROR_RT_AICORE_TRAP_READ_OVERFLOW, 507042)
IS(ACL_ERROR_RT_AICORE_TRAP_WRITE_OVERFLOW, 507043)
IS(ACL_ERROR_RT_VECTOR_CORE_TRAP_READ_OVERFLOW, 507044)
IS(ACL_ERROR_RT_VECTOR_CORE_TRAP_WRITE_OVERFLOW, 507045)
IS(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, 507046)
IS(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, 507047)
IS(ACL_ERROR_RT_FFTS_PLUS_TIMEOUT, 507048)
IS(ACL_ERROR_RT_FFTS_PLUS_EXCEPTION, 507049)
IS(ACL_ERROR_RT_FFTS_PLUS_TRAP_EXCEPTION, 507050)
IS(ACL_ERROR_RT_SEND_MSG, 507051)
IS(ACL_ERROR_RT_COPY_DATA, 507052)
IS(ACL_ERROR_RT_DEVICE_MEM_ERROR, 507053)
IS(ACL_ERROR_RT_HBM_MULTI_BIT_ECC_ERROR, 507054)
IS(ACL_ERROR_RT_SUSPECT_DEVICE_MEM_ERROR, 507055)
IS(ACL_ERROR_RT_LINK_ERROR, 507056)
IS(ACL_ERROR_RT_SUSPECT_REMOTE_ERROR, 507057)
IS(ACL_ERROR_RT_DRV_INTERNAL_ERROR, 507899)
IS(ACL_ERROR_RT_AICPU_INTERNAL_ERROR, 507900)
IS(ACL_ERROR_RT_SOCKET_CLOSE, 507901)
IS(ACL_ERROR_RT_AICPU_INFO_LOAD_RSP_ERR, 507902)
IS(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, 507903)
IS(ACL_ERROR_RT_COMM_OP_RETRY_FAIL, 507904)
IS(ACL_ERROR_SNAPSHOT_LOCK_TIMEOUT, 507905)
IS(ACL_ERROR_SNAPSHOT_LOCK_FAILED, 507906)
IS(ACL_ERROR_SNAPSHOT_UNLOCK_FAILED, 507907)
IS(ACL_ERROR_SNAPSHOT_BACKUP_FAILED, 507908)
IS(ACL_ERROR_SNAPSHOT_RESTORE_FAILED, 507909)
IS(ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED, 507910)
IS(ACL_ERROR_HOST_MEMORY_NOT_REGISTERED, 507911)
IS(ACL_ERROR_SNAPSHOT_CALLBACK_FAILED, 507912)
IS(ACL_ERROR_SNAPSHOT_REGISTER_CALLBACK_FAILED, 507913)
IS(ACL_ERROR_RT_L3_PORT_ERROR, 507914)
IS(ACL_ERROR_RT_CCU_TIMEOUT, 507915)
IS(ACL_ERROR_RT_CCU_EXCEPTION, 507916)
IS(ACLNN_SUCCESS, 0)
IS(ACLNN_ERR_PARAM_NULLPTR, 161001)
IS(ACLNN_ERR_PARAM_INVALID, 161002)
IS(ACLNN_ERR_RUNTIME_ERROR, 361001)
IS(ACLNN_ERR_INNER, 561000)
IS(ACLNN_ERR_INNER_INFERSHAPE_ERROR, 561001)
IS(ACLNN_ERR_INNER_TILING_ERROR, 561002)
IS(ACLNN_ERR_INNER_FIND_KERNEL_ERROR, 561003)
IS(ACLNN_ERR_INNER_CREATE_EXECUTOR, 561101)
IS(ACLNN_ERR_INNER_NOT_TRANS_EXECUTOR, 561102)
IS(ACLNN_ERR_INNER_NULLPTR, 561103)
IS(ACLNN_ERR_INNER_WRONG_ATTR_INFO_SIZE, 561104)
IS(ACLNN_ERR_INNER_KEY_CONFILICT, 561105)
IS(ACLNN_ERR_INNER_KEY_CONFLICT, 561105)
IS(ACLNN_ERR_INNER_INVALID_IMPL_MODE, 561106)
IS(ACLNN_ERR_INNER_OPP_PATH_NOT_FOUND, 561107)
IS(ACLNN_ERR_INNER_LOAD_JSON_FAILED, 561108)
IS(ACLNN_ERR_INNER_JSON_VALUE_NOT_FOUND, 561109)
IS(ACLNN_ERR_INNER_JSON_FORMAT_INVALID, 561110)
IS(ACLNN_ERR_INNER_JSON_DTYPE_INVALID, 561111)
IS(ACLNN_ERR_INNER_OPP_KERNEL_PKG_NOT_FOUND, 561112)
IS(ACLNN_ERR_INNER_OP_FILE_INVALID, 561113)
IS(ACLNN_ERR_INNER_ATTR_NUM_OUT_OF_BOUND, 561114)
IS(ACLNN_ERR_INNER_ATTR_LEN_NOT_ENOUGH, 561115)
IS(ACLNN_ERR_INNER_INPUT_NUM_IN_JSON_TOO_LARGE, 561116)
IS(ACLNN_ERR_INNER_INPUT_JSON_IS_NULL, 561117)
IS(ACLNN_ERR_INNER_STATIC_WORKSPACE_INVALID, 561118)
IS(ACLNN_ERR_INNER_STATIC_BLOCK_DIM_INVALID, 561119)
IS(ACL_DT_UNDEFINED, -1)
IS(ACL_FLOAT, 0)
IS(ACL_FLOAT16, 1)
IS(ACL_INT8, 2)
IS(ACL_INT32, 3)
IS(ACL_UINT8, 4)
IS(ACL_INT16, 6)
IS(ACL_UINT16, 7)
IS(ACL_UINT32, 8)
IS(ACL_INT64, 9)
IS(ACL_UINT64, 10)
IS(ACL_DOUBLE, 11)
IS(ACL_BOOL, 12)
IS(ACL_STRING, 13)
IS(ACL_COMPLEX64, 16)
IS(ACL_COMPLEX128, 17)
IS(ACL_BF16, 27)
IS(ACL_INT4, 29)
IS(ACL_UINT1, 30)
IS(ACL_COMPLEX32, 33)
IS(ACL_HIFLOAT8, 34)
IS(ACL_FLOAT8_E5M2, 35)
IS(ACL_FLOAT8_E4M3FN, 36)
IS(ACL_FLOAT8_E8M0, 37)
IS(ACL_FLOAT6_E3M2, 38)
IS(ACL_FLOAT6_E2M3, 39)
IS(ACL_FLOAT4_E2M1, 40)
IS(ACL_FLOAT4_E1M2, 41)
IS(ACL_FORMAT_UNDEFINED, -1)
IS(ACL_FORMAT_NCHW, 0)
IS(ACL_FORMAT_NHWC, 1)
IS(ACL_FORMAT_ND, 2)
IS(ACL_FORMAT_NC1HWC0, 3)
IS(ACL_FORMAT_FRACTAL_Z, 4)
IS(ACL_FORMAT_NC1HWC0_C04, 12)
IS(ACL_FORMAT_HWCN, 16)
IS(ACL_FORMAT_NDHWC, 27)
IS(ACL_FORMAT_FRACTAL_NZ, 29)
IS(ACL_FORMAT_NCDHW, 30)
IS(ACL_FORMAT_NDC1HWC0, 32)
IS(ACL_FRACTAL_Z_3D, 33)
IS(ACL_FORMAT_NC, 35)
IS(ACL_FORMAT_NCL, 47)
IS(ACL_FORMAT_FRACTAL_NZ_C0_16, 50)
IS(ACL_FORMAT_FRACTAL_NZ_C0_32, 51)
IS(ACL_FORMAT_FRACTAL_NZ_C0_2, 52)
IS(ACL_FORMAT_FRACTAL_NZ_C0_4, 53)
IS(ACL_FORMAT_FRACTAL_NZ_C0_8, 54)
IS(ACL_CANN_ATTR_UNDEFINED, -1)
IS(ACL_CANN_ATTR_INF_NAN, 0)
IS(ACL_CANN_ATTR_BF16, 1)
IS(ACL_CANN_ATTR_JIT_COMPILE, 2)
IS(ACL_DEVICE_INFO_UNDEFINED, -1)
IS(ACL_DEVICE_INFO_AI_CORE_NUM, 0)
IS(ACL_DEVICE_INFO_VECTOR_CORE_NUM, 1)
IS(ACL_DEVICE_INFO_L2_SIZE, 2)
IS(ACL_CALLBACK_NO_BLOCK, 0)
IS(ACL_CALLBACK_BLOCK, 1)
IS(ACL_DEV_ATTR_AICPU_CORE_NUM, 1)
IS(ACL_DEV_ATTR_AICORE_CORE_NUM, 101)
IS(ACL_DEV_ATTR_CUBE_CORE_NUM, 102)
IS(ACL_DEV_ATTR_VECTOR_CORE_NUM, 201)
IS(ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE, 301)
IS(ACL_DEV_ATTR_L2_CACHE_SIZE, 302)
IS(ACL_DEV_ATTR_IS_VIRTUAL, 501)
IS(ACL_DEV_ATTR_NPU_ARCH, 601)
IS(ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV, 1)
IS(ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV, 21)
IS(ACL_RT_DEV_RES_CUBE_CORE, 0)
IS(ACL_RT_DEV_RES_VECTOR_CORE, 1)
IS(ACL_MEMCPY_HOST_TO_HOST, 0)
IS(ACL_MEMCPY_HOST_TO_DEVICE, 1)
IS(ACL_MEMCPY_DEVICE_TO_HOST, 2)
IS(ACL_MEMCPY_DEVICE_TO_DEVICE, 3)
IS(ACL_MEMCPY_DEFAULT, 4)
IS(ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, 5)
IS(ACL_MEMCPY_INNER_DEVICE_TO_DEVICE, 6)
IS(ACL_MEMCPY_INTER_DEVICE_TO_DEVICE, 7)
IS(ACL_DEVICE, 0)
IS(ACL_HOST, 1)
IS(ACL_RT_THREAD_LEVEL, 0)
IS(ACL_RT_NO_ERROR, 0)
IS(ACL_RT_ERROR_MEMORY, 1)
IS(ACL_RT_ERROR_L2, 2)
IS(ACL_RT_ERROR_AICORE, 3)
IS(ACL_RT_ERROR_LINK, 4)
IS(ACL_RT_ERROR_L3_PORT, 5)
IS(ACL_RT_ERROR_OTHERS, 65535)
IS(ACL_RT_AICORE_ERROR_UNKNOWN, 0)
IS(ACL_RT_AICORE_ERROR_SW, 1)
IS(ACL_RT_AICORE_ERROR_HW_LOCAL, 2)
IS(ACL_EVENT_STATUS_COMPLETE, 0)
IS(ACL_EVENT_STATUS_NOT_READY, 1)
IS(ACL_EVENT_STATUS_RESERVED, 2)
IS(ACL_EVENT_RECORDED_STATUS_NOT_READY, 0)
IS(ACL_EVENT_RECORDED_STATUS_COMPLETE, 1)
IS(ACL_EVENT_WAIT_STATUS_COMPLETE, 0)
IS(ACL_EVENT_WAIT_STATUS_NOT_READY, 1)
IS(ACL_EVENT_WAIT_STATUS_RESERVED, 65535)
IS(ACL_MEM_MALLOC_HUGE_FIRST, 0)
IS(ACL_MEM_MALLOC_HUGE_ONLY, 1)
IS(ACL_MEM_MALLOC_NORMAL_ONLY, 2)
IS(ACL_MEM_MALLOC_HUGE_FIRST_P2P, 3)
IS(ACL_MEM_MALLOC_HUGE_ONLY_P2P, 4)
IS(ACL_MEM_MALLOC_NORMAL_ONLY_P2P, 5)
IS(ACL_MEM_MALLOC_HUGE1G_ONLY, 6)
IS(ACL_MEM_MALLOC_HUGE1G_ONLY_P2P, 7)
IS(ACL_MEM_TYPE_LOW_BAND_WIDTH, 256)
IS(ACL_MEM_TYPE_HIGH_BAND_WIDTH, 4096)
IS(ACL_MEM_ACCESS_USER_SPACE_READONLY, 1048576)
IS(ACL_DDR_MEM, 0)
IS(ACL_HBM_MEM, 1)
IS(ACL_DDR_MEM_HUGE, 2)
IS(ACL_DDR_MEM_NORMAL, 3)
IS(ACL_HBM_MEM_HUGE, 4)
IS(ACL_HBM_MEM_NORMAL, 5)
IS(ACL_DDR_MEM_P2P_HUGE, 6)
IS(ACL_DDR_MEM_P2P_NORMAL, 7)
IS(ACL_HBM_MEM_P2P_HUGE, 8)
IS(ACL_HBM_MEM_P2P_NORMAL, 9)
IS(ACL_HBM_MEM_HUGE1G, 10)
IS(ACL_HBM_MEM_P2P_HUGE1G, 11)
IS(ACL_MEM_NORMAL, 12)
IS(ACL_MEM_HUGE, 13)
IS(ACL_MEM_HUGE1G, 14)
IS(ACL_MEM_P2P_NORMAL, 15)
IS(ACL_MEM_P2P_HUGE, 16)
IS(ACL_MEM_P2P_HUGE1G, 17)
IS(ACL_RT_MEM_ATTR_RSV, 0)
IS(ACL_RT_MEM_ATTR_MODULE_ID, 1)
IS(ACL_RT_MEM_ATTR_DEVICE_ID, 2)
IS(ACL_RT_MEM_ATTR_VA_FLAG, 3)
IS(ACL_STREAM_STATUS_COMPLETE, 0)
IS(ACL_STREAM_STATUS_NOT_READY, 1)
IS(ACL_STREAM_STATUS_RESERVED, 65535)
IS(ACL_RT_STREAM_WORK_ADDR_PTR, 0)
IS(ACL_RT_STREAM_WORK_SIZE, 1)
IS(ACL_RT_STREAM_FLAG, 2)
IS(ACL_RT_STREAM_PRIORITY, 3)
IS(ACL_MEM_LOCATION_TYPE_HOST, 0)
IS(ACL_MEM_LOCATION_TYPE_DEVICE, 1)
IS(ACL_MEM_LOCATION_TYPE_UNREGISTERED, 2)
IS(ACL_MEM_LOCATION_TYPE_MANAGED, 3)
IS(ACL_MEM_LOCATION_TYPE_HOST_NUMA, 4)
IS(ACL_MEM_ALLOCATION_TYPE_PINNED, 0)
IS(ACL_MEM_HANDLE_TYPE_NONE, 0)
IS(ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, 0)
IS(ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, 1)
IS(ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF, 65535)
IS(sizeof(aclrtMemUceInfo), 128)
IS(offsetof(aclrtMemUceInfo, addr), 0)
IS(offsetof(aclrtMemUceInfo, len), 8)
IS(offsetof(aclrtMemUceInfo, reserved), 16)
IS(sizeof(aclrtMemUceInfoArray), 2568)
IS(offsetof(aclrtMemUceInfoArray, arraySize), 0)
IS(offsetof(aclrtMemUceInfoArray, memUceInfoArray), 8)
IS(sizeof(aclrtErrorInfoDetail), 2568)
IS(offsetof(aclrtErrorInfoDetail, uceInfo), 0)
IS(offsetof(aclrtErrorInfoDetail, aicoreErrType), 0)
IS(sizeof(aclrtErrorInfo), 2576)
IS(offsetof(aclrtErrorInfo, tryRepair), 0)
IS(offsetof(aclrtErrorInfo, hasDetail), 1)
IS(offsetof(aclrtErrorInfo, reserved), 2)
IS(offsetof(aclrtErrorInfo, errorType), 4)
IS(offsetof(aclrtErrorInfo, detail), 8)
IS(sizeof(aclrtMallocAttrValue), 8)
IS(offsetof(aclrtMallocAttrValue, moduleId), 0)
IS(offsetof(aclrtMallocAttrValue, deviceId), 0)
IS(offsetof(aclrtMallocAttrValue, vaFlag), 0)
IS(offsetof(aclrtMallocAttrValue, rsv), 0)
IS(sizeof(aclrtMallocAttribute), 12)
IS(offsetof(aclrtMallocAttribute, attr), 0)
IS(offsetof(aclrtMallocAttribute, value), 4)
IS(sizeof(aclrtMallocConfig), 16)
IS(offsetof(aclrtMallocConfig, attrs), 0)
IS(offsetof(aclrtMallocConfig, numAttrs), 8)
IS(sizeof(aclrtMemLocation), 8)
IS(offsetof(aclrtMemLocation, id), 0)
IS(offsetof(aclrtMemLocation, type), 4)
IS(sizeof(aclrtPtrAttributes), 28)
IS(offsetof(aclrtPtrAttributes, location), 0)
IS(offsetof(aclrtPtrAttributes, pageSize), 8)
IS(offsetof(aclrtPtrAttributes, rsv), 12)
IS(sizeof(aclrtPhysicalMemProp), 32)
IS(offsetof(aclrtPhysicalMemProp, handleType), 0)
IS(offsetof(aclrtPhysicalMemProp, allocationType), 4)
IS(offsetof(aclrtPhysicalMemProp, memAttr), 8)
IS(offsetof(aclrtPhysicalMemProp, location), 12)
IS(offsetof(aclrtPhysicalMemProp, reserve), 24)
IS(sizeof(aclrtStreamConfigHandle), 32)
IS(offsetof(aclrtStreamConfigHandle, workptr), 0)
IS(offsetof(aclrtStreamConfigHandle, workSize), 8)
IS(offsetof(aclrtStreamConfigHandle, flag), 16)
IS(offsetof(aclrtStreamConfigHandle, priority), 24)
IS(sizeof(aclsimSite), 32)
IS(offsetof(aclsimSite, role), 0)
IS(offsetof(aclsimSite, function), 8)
IS(offsetof(aclsimSite, file), 16)
IS(offsetof(aclsimSite, line), 24)
IS(sizeof(aclsimFinding), 72)
IS(offsetof(aclsimFinding, kind), 0)
IS(offsetof(aclsimFinding, severity), 8)
IS(offsetof(aclsimFinding, message), 16)
IS(offsetof(aclsimFinding, count), 24)
IS(offsetof(aclsimFinding, site), 32)
IS(offsetof(aclsimFinding, siteCount), 64)

const char *aclrtGetSocName(void);
aclError aclGetCannAttributeList(const aclCannAttr **cannAttrList, size_t *num);
aclError aclGetCannAttribute(aclCannAttr cannAttr, int32_t *value);
aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t *value);
size_t aclDataTypeSize(aclDataType dataType);
aclFloat16 aclFloatToFloat16(float value);
float aclFloat16ToFloat(aclFloat16 value);
aclDataBuffer *aclCreateDataBuffer(void *data, size_t size);
aclError aclDestroyDataBuffer(const aclDataBuffer *dataBuffer);
aclError aclUpdateDataBuffer(aclDataBuffer *dataBuffer, void *data, size_t size);
void *aclGetDataBufferAddr(const aclDataBuffer *dataBuffer);
uint32_t aclGetDataBufferSize(const aclDataBuffer *dataBuffer);
size_t aclGetDataBufferSizeV2(const aclDataBuffer *dataBuffer);
aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void *args);
aclError aclrtLaunchCallback(aclrtCallback fn, void *userData, aclrtCallbackBlockType blockType, aclrtStream stream);
aclError aclrtSubscribeReport(uint64_t threadId, aclrtStream stream);
aclError aclrtUnSubscribeReport(uint64_t threadId, aclrtStream stream);
aclError aclrtProcessReport(int32_t timeout);
aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t *value);
aclError aclrtGetDeviceCapability(int32_t deviceId, aclrtDevFeatureType devFeatureType, int32_t *value);
aclError aclrtCheckArchCompatibility(const char *socVersion, int32_t *canCompatible);
aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t *value);
aclError aclrtCreateContext(aclrtContext *context, int32_t deviceId);
aclError aclrtDestroyContext(aclrtContext context);
aclError aclrtSetCurrentContext(aclrtContext context);
aclError aclrtGetCurrentContext(aclrtContext *context);
aclError aclrtCtxGetCurrentDefaultStream(aclrtStream *stream);
aclError aclrtGetPrimaryCtxState(int32_t deviceId, uint32_t *flags, int32_t *active);
aclError aclrtMemcpy(void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind);
aclError aclrtMemcpyAsync(void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind, aclrtStream
    stream);
aclError aclrtMemcpy2d(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height,
    aclrtMemcpyKind kind);
aclError aclrtMemcpy2dAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height,
    aclrtMemcpyKind kind, aclrtStream stream);
aclError aclrtMemset(void *devPtr, size_t maxCount, int32_t value, size_t count);
aclError aclrtMemsetAsync(void *devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream);
aclError aclrtSetDevice(int32_t deviceId);
aclError aclrtResetDevice(int32_t deviceId);
aclError aclrtResetDeviceForce(int32_t deviceId);
aclError aclrtGetDevice(int32_t *deviceId);
aclError aclrtGetDeviceCount(uint32_t *count);
aclError aclrtGetRunMode(aclrtRunMode *runMode);
aclError aclrtSynchronizeDevice(void);
aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout);
aclError aclrtDeviceCanAccessPeer(int32_t *canAccessPeer, int32_t deviceId, int32_t peerDeviceId);
aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags);
aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId);
aclError aclrtDevicePeerAccessStatus(int32_t deviceId, int32_t peerDeviceId, int32_t *status);
aclError aclrtGetErrorVerbose(int32_t deviceId, struct aclrtErrorInfo *errorInfo);
const char *aclGetRecentErrMsg(void);
aclError aclrtGetLastError(aclrtLastErrLevel level);
aclError aclrtPeekAtLastError(aclrtLastErrLevel level);
aclError aclrtCreateEvent(aclrtEvent *event);
aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flag);
aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flag);
aclError aclrtDestroyEvent(aclrtEvent event);
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);
aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus *status);
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status);
aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus *status);
aclError aclrtSynchronizeEvent(aclrtEvent event);
aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout);
aclError aclrtEventElapsedTime(float *ms, aclrtEvent startEvent, aclrtEvent endEvent);
aclError aclrtMalloc(void **devPtr, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocCached(void **devPtr, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocAlign32(void **devPtr, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocWithCfg(void **devPtr, size_t size, aclrtMemMallocPolicy policy, struct aclrtMallocConfig *cfg);
aclError aclrtFree(void *devPtr);
aclError aclrtFreeWithDevSync(void *devPtr);
aclError aclrtMallocHost(void **hostPtr, size_t size);
aclError aclrtFreeHost(void *hostPtr);
aclError aclrtFreeHostWithDevSync(void *hostPtr);
aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t *free, size_t *total);
aclError aclrtPointerGetAttributes(const void *ptr, struct aclrtPtrAttributes *attributes);
aclError aclrtMemGetAddressRange(void *ptr, void **pbase, size_t *psize);
aclError aclInit(const char *configPath);
aclError aclFinalize(void);
aclError aclFinalizeReference(uint64_t *refCount);
aclError aclrtGetVersion(int32_t *majorVersion, int32_t *minorVersion, int32_t *patchVersion);
aclError aclsysGetVersionStr(char *pkgName, char *versionStr);
aclError aclsysGetVersionNum(char *pkgName, int32_t *versionNum);
aclError aclrtCreateStream(aclrtStream *stream);
aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flag);
aclError aclrtDeviceGetStreamPriorityRange(int32_t *leastPriority, int32_t *greatestPriority);
aclError aclrtGetStreamAvailableNum(uint32_t *streamCount);
aclError aclrtDestroyStream(aclrtStream stream);
aclError aclrtDestroyStreamForce(aclrtStream stream);
aclError aclrtSynchronizeStream(aclrtStream stream);
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout);
aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status);
aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode);
aclError aclrtStreamGetId(aclrtStream stream, int32_t *streamId);
aclError aclrtStreamGetPriority(aclrtStream stream, uint32_t *priority);
aclError aclrtStreamGetFlags(aclrtStream stream, uint32_t *flags);
aclError aclrtMemGetAllocationGranularity(struct aclrtPhysicalMemProp *prop, aclrtMemGranularityOptions option, size_t
    *granularity);
aclError aclrtReserveMemAddress(void **virPtr, size_t size, size_t alignment, void *expectPtr, uint64_t flags);
aclError aclrtReleaseMemAddress(void *virPtr);
aclError aclrtMallocPhysical(aclrtDrvMemHandle *handle, size_t size, const struct aclrtPhysicalMemProp *prop, uint64_t
    flags);
aclError aclrtFreePhysical(aclrtDrvMemHandle handle);
aclError aclrtMapMem(void *virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle, uint64_t flags);
aclError aclrtUnmapMem(void *virPtr);
aclScalar *aclCreateScalar(void *value, aclDataType dataType);
aclnnStatus aclDestroyScalar(const aclScalar *scalar);
aclIntArray *aclCreateIntArray(const int64_t *value, uint64_t size);
aclnnStatus aclDestroyIntArray(const aclIntArray *array);
aclnnStatus aclGetIntArraySize(const aclIntArray *array, uint64_t *size);
aclFloatArray *aclCreateFloatArray(const float *value, uint64_t size);
aclnnStatus aclDestroyFloatArray(const aclFloatArray *array);
aclnnStatus aclGetFloatArraySize(const aclFloatArray *array, uint64_t *size);
aclBoolArray *aclCreateBoolArray(const bool *value, uint64_t size);
aclnnStatus aclDestroyBoolArray(const aclBoolArray *array);
aclnnStatus aclGetBoolArraySize(const aclBoolArray *array, uint64_t *size);
aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor);
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor);
aclnnStatus aclSetTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor *executor, size_t irIndex, size_t relativeIndex, aclTensorList
    *tensors, void *addr);
aclnnStatus aclSetInputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);
aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor *executor, size_t irIndex, size_t relativeIndex, aclTensorList
    *tensors, void *addr);
aclnnStatus aclSetOutputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);
aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor *executor, size_t irIndex, size_t relativeIndex, aclTensorList
    *tensors, void *addr);
aclTensorList *aclCreateTensorList(const aclTensor *const *value, uint64_t size);
aclnnStatus aclDestroyTensorList(const aclTensorList *array);
aclnnStatus aclGetTensorListSize(const aclTensorList *tensorList, uint64_t *size);
aclScalarList *aclCreateScalarList(const aclScalar *const *value, uint64_t size);
aclnnStatus aclDestroyScalarList(const aclScalarList *array);
aclnnStatus aclGetScalarListSize(const aclScalarList *scalarList, uint64_t *size);
aclTensor *aclCreateTensor(const int64_t *viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t *stride,
    int64_t offset, aclFormat format, const int64_t *storageDims, uint64_t storageDimsNum, void *tensorData);
aclnnStatus aclInitTensor(aclTensor *tensor, const int64_t *viewDims, uint64_t viewDimsNum, aclDataType dataType, const
    int64_t *stride, int64_t offset, aclFormat format, const int64_t *storageDims, uint64_t storageDimsNum, void
    *tensorDataAddr);
aclnnStatus aclDestroyTensor(const aclTensor *tensor);
aclnnStatus aclGetViewShape(const aclTensor *tensor, int64_t **viewDims, uint64_t *viewDimsNum);
aclnnStatus aclGetStorageShape(const aclTensor *tensor, int64_t **storageDims, uint64_t *storageDimsNum);
aclnnStatus aclGetViewStrides(const aclTensor *tensor, int64_t **stridesValue, uint64_t *stridesNum);
aclnnStatus aclGetViewOffset(const aclTensor *tensor, int64_t *offset);
aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format);
aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *dataType);
aclnnStatus aclGetRawTensorAddr(const aclTensor *tensor, void **addr);
aclnnStatus aclSetRawTensorAddr(aclTensor *tensor, void *addr);
aclnnStatus aclnnInit(const char *configPath);
aclnnStatus aclnnFinalize(void);
aclnnStatus aclnnAddGetWorkspaceSize(const aclTensor *self, const aclTensor *other, const aclScalar *alpha, aclTensor
    *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnAdd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceAddGetWorkspaceSize(const aclTensor *selfRef, const aclTensor *other, const aclScalar *alpha,
    uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnInplaceAdd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnAddsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, const aclScalar *alpha, aclTensor
    *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnAdds(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceAddsGetWorkspaceSize(const aclTensor *selfRef, const aclScalar *other, const aclScalar *alpha,
    uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnInplaceAdds(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor *self, aclDataType dtype, aclTensor *out, uint64_t *workspaceSize,
    aclOpExecutor **executor);
aclnnStatus aclnnCast(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceCopyGetWorkspaceSize(aclTensor *selfRef, const aclTensor *src, uint64_t *workspaceSize,
    aclOpExecutor **executor);
aclnnStatus aclnnInplaceCopy(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnEmbeddingGetWorkspaceSize(const aclTensor *weight, const aclTensor *indices, const aclTensor *out,
    uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnEmbedding(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnEmbeddingDenseBackwardGetWorkspaceSize(const aclTensor *grad, const aclTensor *indices, uint64_t
    numWeights, uint64_t paddingIdx, bool scaleGradByFreq, const aclTensor *out, uint64_t *workspaceSize, aclOpExecutor
    **executor);
aclnnStatus aclnnEmbeddingDenseBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream
    stream);
aclnnStatus aclnnGatherGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, aclTensor *out,
    uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnGather(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnGatherNdGetWorkspaceSize(const aclTensor *self, const aclTensor *indices, bool negativeIndexSupport,
    aclTensor *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnGatherNd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnGatherV2GetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, aclTensor *out,
    uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnGatherV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnGatherV3GetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, int64_t batchDims,
    int64_t mode, aclTensor *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnGatherV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnIndexAddGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, const aclTensor
    *source, const aclScalar *alpha, aclTensor *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnIndexAdd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnIndexCopyGetWorkspaceSize(aclTensor *selfRef, int64_t dim, const aclTensor *index, const aclTensor
    *source, aclTensor *outRef, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnIndexCopy(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceIndexCopyGetWorkspaceSize(aclTensor *selfRef, int64_t dim, const aclTensor *index, const
    aclTensor *source, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnInplaceIndexCopy(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnIndexSelectGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, aclTensor *out,
    uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnIndexSelect(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnMulGetWorkspaceSize(const aclTensor *self, const aclTensor *other, aclTensor *out, uint64_t
    *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnMul(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceMulGetWorkspaceSize(aclTensor *selfRef, const aclTensor *other, uint64_t *workspaceSize,
    aclOpExecutor **executor);
aclnnStatus aclnnInplaceMul(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnMulsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, aclTensor *out, uint64_t
    *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnMuls(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceMulsGetWorkspaceSize(aclTensor *selfRef, const aclScalar *other, uint64_t *workspaceSize,
    aclOpExecutor **executor);
aclnnStatus aclnnInplaceMuls(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnScatterGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, const aclTensor
    *src, int64_t reduce, aclTensor *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnScatter(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceScatterGetWorkspaceSize(aclTensor *selfRef, int64_t dim, const aclTensor *index, const aclTensor
    *src, int64_t reduce, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnInplaceScatter(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnScatterValueGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, const
    aclScalar *value, int64_t reduce, aclTensor *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnScatterValue(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnInplaceScatterValueGetWorkspaceSize(aclTensor *selfRef, int64_t dim, const aclTensor *index, const
    aclScalar *value, int64_t reduce, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnInplaceScatterValue(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream
    stream);
aclnnStatus aclnnScatterAddGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index, const aclTensor
    *src, aclTensor *out, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnScatterAdd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
aclnnStatus aclnnTakeGetWorkspaceSize(const aclTensor *self, const aclTensor *index, aclTensor *out, uint64_t
    *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnnTake(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);
size_t aclsimGetFindingCount(void);
int64_t aclsimCountFindings(const char *kind);
aclError aclsimGetFinding(size_t index, struct aclsimFinding *finding);
aclError aclsimGetFindingSite(size_t index, size_t siteIndex, struct aclsimSite *site);
aclError aclsimClearFindings(void);
aclError aclsimSetProduct(const char *name);
aclError aclsimSetDeviceMemory(uint64_t bytes);
aclError aclsimInjectFault(const char *faults);
aclError aclsimClearFaults(void);
aclnnStatus AclSetTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);
aclnnStatus AclSetDynamicTensorAddr(aclOpExecutor *executor, size_t irIndex, size_t relativeIndex, aclTensorList
    *tensors, void *addr);
aclnnStatus AclSetInputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);
aclnnStatus AclSetDynamicInputTensorAddr(aclOpExecutor *executor, size_t irIndex, size_t relativeIndex, aclTensorList
    *tensors, void *addr);
aclnnStatus AclSetOutputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);
aclnnStatus AclSetDynamicOutputTensorAddr(aclOpExecutor *executor, size_t irIndex, size_t relativeIndex, aclTensorList
    *tensors, void *addr);

const void *const functions[] = {
    AclSetTensorAddr, AclSetDynamicTensorAddr, AclSetInputTensorAddr, AclSetDynamicInputTensorAddr,
    AclSetOutputTensorAddr, AclSetDynamicOutputTensorAddr,
    aclrtGetSocName, aclGetCannAttributeList, aclGetCannAttribute, aclGetDeviceCapability, aclDataTypeSize,
    aclFloatToFloat16, aclFloat16ToFloat, aclCreateDataBuffer, aclDestroyDataBuffer, aclUpdateDataBuffer,
    aclGetDataBufferAddr, aclGetDataBufferSize, aclGetDataBufferSizeV2, aclrtLaunchHostFunc, aclrtLaunchCallback,
    aclrtSubscribeReport, aclrtUnSubscribeReport, aclrtProcessReport, aclrtGetDeviceInfo, aclrtGetDeviceCapability,
    aclrtCheckArchCompatibility, aclrtGetResInCurrentThread, aclrtCreateContext, aclrtDestroyContext,
    aclrtSetCurrentContext, aclrtGetCurrentContext, aclrtCtxGetCurrentDefaultStream, aclrtGetPrimaryCtxState,
    aclrtMemcpy, aclrtMemcpyAsync, aclrtMemcpy2d, aclrtMemcpy2dAsync, aclrtMemset, aclrtMemsetAsync, aclrtSetDevice,
    aclrtResetDevice, aclrtResetDeviceForce, aclrtGetDevice, aclrtGetDeviceCount, aclrtGetRunMode,
    aclrtSynchronizeDevice, aclrtSynchronizeDeviceWithTimeout, aclrtDeviceCanAccessPeer, aclrtDeviceEnablePeerAccess,
    aclrtDeviceDisablePeerAccess, aclrtDevicePeerAccessStatus, aclrtGetErrorVerbose, aclGetRecentErrMsg,
    aclrtGetLastError, aclrtPeekAtLastError, aclrtCreateEvent, aclrtCreateEventWithFlag, aclrtCreateEventExWithFlag,
    aclrtDestroyEvent, aclrtRecordEvent, aclrtResetEvent, aclrtStreamWaitEvent, aclrtQueryEvent, aclrtQueryEventStatus,
    aclrtQueryEventWaitStatus, aclrtSynchronizeEvent, aclrtSynchronizeEventWithTimeout, aclrtEventElapsedTime,
    aclrtMalloc, aclrtMallocCached, aclrtMallocAlign32, aclrtMallocWithCfg, aclrtFree, aclrtFreeWithDevSync,
    aclrtMallocHost, aclrtFreeHost, aclrtFreeHostWithDevSync, aclrtGetMemInfo, aclrtPointerGetAttributes,
    aclrtMemGetAddressRange, aclInit, aclFinalize, aclFinalizeReference, aclrtGetVersion, aclsysGetVersionStr,
    aclsysGetVersionNum, aclrtCreateStream, aclrtCreateStreamWithConfig, aclrtDeviceGetStreamPriorityRange,
    aclrtGetStreamAvailableNum, aclrtDestroyStream, aclrtDestroyStreamForce, aclrtSynchronizeStream,
    aclrtSynchronizeStreamWithTimeout, aclrtStreamQuery, aclrtSetStreamFailureMode, aclrtStreamGetId,
    aclrtStreamGetPriority, aclrtStreamGetFlags, aclrtMemGetAllocationGranularity, aclrtReserveMemAddress,
    aclrtReleaseMemAddress, aclrtMallocPhysical, aclrtFreePhysical, aclrtMapMem, aclrtUnmapMem, aclCreateScalar,
    aclDestroyScalar, aclCreateIntArray, aclDestroyIntArray, aclGetIntArraySize, aclCreateFloatArray,
    aclDestroyFloatArray, aclGetFloatArraySize, aclCreateBoolArray, aclDestroyBoolArray, aclGetBoolArraySize,
    aclSetAclOpExecutorRepeatable, aclDestroyAclOpExecutor, aclSetTensorAddr, aclSetDynamicTensorAddr,
    aclSetInputTensorAddr, aclSetDynamicInputTensorAddr, aclSetOutputTensorAddr, aclSetDynamicOutputTensorAddr,
    aclCreateTensorList, aclDestroyTensorList, aclGetTensorListSize, aclCreateScalarList, aclDestroyScalarList,
    aclGetScalarListSize, aclCreateTensor, aclInitTensor, aclDestroyTensor, aclGetViewShape, aclGetStorageShape,
    aclGetViewStrides, aclGetViewOffset, aclGetFormat, aclGetDataType, aclGetRawTensorAddr, aclSetRawTensorAddr,
    aclnnInit, aclnnFinalize, aclnnAddGetWorkspaceSize, aclnnAdd, aclnnInplaceAddGetWorkspaceSize, aclnnInplaceAdd,
    aclnnAddsGetWorkspaceSize, aclnnAdds, aclnnInplaceAddsGetWorkspaceSize, aclnnInplaceAdds, aclnnCastGetWorkspaceSize,
    aclnnCast, aclnnInplaceCopyGetWorkspaceSize, aclnnInplaceCopy, aclnnEmbeddingGetWorkspaceSize, aclnnEmbedding,
    aclnnEmbeddingDenseBackwardGetWorkspaceSize, aclnnEmbeddingDenseBackward, aclnnGatherGetWorkspaceSize, aclnnGather,
    aclnnGatherNdGetWorkspaceSize, aclnnGatherNd, aclnnGatherV2GetWorkspaceSize, aclnnGatherV2,
    aclnnGatherV3GetWorkspaceSize, aclnnGatherV3, aclnnIndexAddGetWorkspaceSize, aclnnIndexAdd,
    aclnnIndexCopyGetWorkspaceSize, aclnnIndexCopy, aclnnInplaceIndexCopyGetWorkspaceSize, aclnnInplaceIndexCopy,
    aclnnIndexSelectGetWorkspaceSize, aclnnIndexSelect, aclnnMulGetWorkspaceSize, aclnnMul,
    aclnnInplaceMulGetWorkspaceSize, aclnnInplaceMul, aclnnMulsGetWorkspaceSize, aclnnMuls,
    aclnnInplaceMulsGetWorkspaceSize, aclnnInplaceMuls, aclnnScatterGetWorkspaceSize, aclnnScatter,
    aclnnInplaceScatterGetWorkspaceSize, aclnnInplaceScatter, aclnnScatterValueGetWorkspaceSize, aclnnScatterValue,
    aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, aclnnScatterAddGetWorkspaceSize,
    aclnnScatterAdd, aclnnTakeGetWorkspaceSize, aclnnTake, aclsimGetFindingCount, aclsimCountFindings, aclsimGetFinding,
    aclsimGetFindingSite, aclsimClearFindings, aclsimSetProduct, aclsimSetDeviceMemory, aclsimInjectFault,
    aclsimClearFaults,
};

int main(void) { return 0; }
