#include "acl_rt.h"

// Overloads for C++: pointers of any type, and optional arguments in place of longer names.
#ifdef __cplusplus
inline aclError aclrtSynchronizeDevice(int32_t ms) { return aclrtSynchronizeDeviceWithTimeout(ms); }
inline aclError aclrtSynchronizeStream(aclrtStream on, int32_t ms) { return aclrtSynchronizeStreamWithTimeout(on, ms); }
inline aclError aclrtSynchronizeEvent(aclrtEvent of, int32_t ms) { return aclrtSynchronizeEventWithTimeout(of, ms); }
inline aclError aclrtStreamWaitEvent(aclrtStream on, aclrtEvent of, int32_t seconds) {
    return aclrtStreamWaitEventWithTimeout(on, of, seconds);
}
inline aclError aclrtCreateStream(aclrtStream *made, uint32_t priority, uint32_t flag) {
    return aclrtCreateStreamWithConfig(made, priority, flag);
}
inline aclError aclrtSetOpExecuteTimeOut(uint64_t us, uint64_t *actual) { return aclrtSetOpExecuteTimeOutV2(us, actual); }
inline aclError aclrtCreateEvent(aclrtEvent *made, uint32_t flag) { return aclrtCreateEventExWithFlag(made, flag); }

template <class T> aclError aclrtMalloc(T **made, size_t bytes, aclrtMemMallocPolicy policy, aclrtMallocConfig *cfg = nullptr) {
    return aclrtMallocWithCfg((void **)made, bytes, policy, cfg);
}
template <class T> aclError aclrtMalloc(T **made, size_t bytes, aclrtMallocConfig *cfg = nullptr) {
    return aclrtMalloc(made, bytes, ACL_MEM_MALLOC_HUGE_FIRST, cfg);
}
template <class T> aclError aclrtMallocHost(T **made, size_t bytes, aclrtMallocConfig *cfg = nullptr) {
    return aclrtMallocHostWithCfg((void **)made, bytes, cfg);
}

// Copies and the other calls that take `void *` need no overload, since any pointer converts to that.
template <class T> aclError aclrtHostRegister(T *host, uint64_t bytes, aclrtHostRegisterType type, T **mapped) {
    return aclrtHostRegister((void *)host, bytes, type, (void **)mapped);
}
template <class T> aclError aclrtHostRegister(T *host, uint64_t bytes, uint32_t flag) {
    return aclrtHostRegisterV2(host, bytes, flag);
}
template <class T> aclError aclrtHostGetDevicePointer(T *host, T **mapped, uint32_t flag) {
    return aclrtHostGetDevicePointer((void *)host, (void **)mapped, flag);
}

// As in CANN, the two that copy at once never write the index of a failure.
template <class T, class U>
aclError aclrtMemcpyBatch(T **to, size_t *room, U **from, size_t *sizes, size_t count, aclrtMemcpyBatchAttr *attrs,
                          size_t *starts, size_t attrCount, size_t * = nullptr) {
    return aclrtMemcpyBatchV2((void **)to, room, (void **)from, sizes, count, attrs, starts, attrCount);
}
template <class T, class U>
aclError aclrtMemcpyBatch(T **to, size_t *room, U **from, size_t *sizes, size_t count, aclrtMemcpyBatchAttr attr,
                          size_t * = nullptr) {
    size_t start = 0;
    return aclrtMemcpyBatch(to, room, from, sizes, count, &attr, &start, 1);
}
template <class T, class U>
aclError aclrtMemcpyBatchAsync(T **to, size_t *room, U **from, size_t *sizes, size_t count, aclrtMemcpyBatchAttr *attrs,
                               size_t *starts, size_t attrCount, aclrtStream on) {
    return aclrtMemcpyBatchAsyncV2((void **)to, room, (void **)from, sizes, count, attrs, starts, attrCount, on);
}
template <class T, class U>
aclError aclrtMemcpyBatchAsync(T **to, size_t *room, U **from, size_t *sizes, size_t count, aclrtMemcpyBatchAttr *attrs,
                               size_t *starts, size_t attrCount, size_t *failed, aclrtStream on) {
    return aclrtMemcpyBatchAsync((void **)to, room, (void **)from, sizes, count, attrs, starts, attrCount, failed, on);
}
template <class T, class U>
aclError aclrtMemcpyBatchAsync(T **to, size_t *room, U **from, size_t *sizes, size_t count, aclrtMemcpyBatchAttr attr,
                               aclrtStream on) {
    size_t start = 0;
    return aclrtMemcpyBatchAsync(to, room, from, sizes, count, &attr, &start, 1, on);
}
template <class T, class U>
aclError aclrtMemcpyBatchAsync(T **to, size_t *room, U **from, size_t *sizes, size_t count, aclrtMemcpyBatchAttr attr,
                               size_t *failed, aclrtStream on) {
    size_t start = 0;
    return aclrtMemcpyBatchAsync(to, room, from, sizes, count, &attr, &start, 1, failed, on);
}
#endif
