// The simulated machine: its settings, its devices and their contexts.

// findings: wrong-context bad-handle leak

#include <pthread.h>

#include "check.h"

static aclError restart_with(const char *name, const char *value) {
    aclFinalize();
    SUCCEEDS(setenv(name, value, 1));
    aclError status = aclInit(NULL);
    SUCCEEDS(unsetenv(name));
    return status;
}

static int64_t attribute(aclrtDevAttr which) {
    int64_t value;
    SUCCEEDS(aclrtGetDeviceInfo(0, which, &value));
    return value;
}

static void settings_choose_the_devices(void) {
    uint32_t count;
    SUCCEEDS(restart_with("ACLSIM_DEVICES", "5"));
    CHECK(aclrtGetDeviceCount(&count) == 0 && count == 5);
    SUCCEEDS(restart_with("ASCEND_RT_VISIBLE_DEVICES", "1"));
    CHECK(aclrtGetDeviceCount(&count) == 0 && count == 1);
    REFUSED(aclrtSetDevice(1), 107001, "from 0 to 0");
    SUCCEEDS(restart_with("ASCEND_RT_VISIBLE_DEVICES", "1,0"));
    REFUSED(aclrtGetDeviceCount(&count), 207004, "ASCEND_RT_VISIBLE_DEVICES");
    REFUSED(restart_with("ACLSIM_SOC", "Ascend911"), 100000, "Ascend910_93");
    EXPECT(aclrtSetDevice(0), 100000);
    CHECK(aclrtGetSocName() == NULL);
    REFUSED(restart_with("ACLSIM_DEVICES", "many"), 100000, "ACLSIM_DEVICES");
}

static void each_soc_describes_itself(void) {
    const aclCannAttr *list;
    size_t length;
    int32_t answer;
    int64_t value;
    SUCCEEDS(restart_with("ACLSIM_SOC", "ascend310p"));
    CHECK(strcmp(aclrtGetSocName(), "Ascend310P3") == 0);
    CHECK(attribute(ACL_DEV_ATTR_AICORE_CORE_NUM) == 8 && attribute(ACL_DEV_ATTR_NPU_ARCH) == 2002);
    CHECK(aclGetCannAttribute(ACL_CANN_ATTR_BF16, &answer) == 0 && answer == 0);
    CHECK(aclGetCannAttributeList(&list, &length) == 0 && length == 1 && list[0] == 2);
    aclrtStream stream;
    EXPECT(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_HUGE), 207000);

    SUCCEEDS(restart_with("ACLSIM_SOC", "Ascend910B4"));
    CHECK(attribute(ACL_DEV_ATTR_VECTOR_CORE_NUM) == 40 && attribute(ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE) == 32LL << 30);
    CHECK(aclGetDeviceCapability(1, ACL_DEVICE_INFO_L2_SIZE, &value) == 0 && value == 100663296);
    CHECK(aclGetCannAttributeList(&list, &length) == 0 && length == 3 && list[1] == 1);
    CHECK(aclrtCheckArchCompatibility("Ascend910_9391", &answer) == 0 && answer == 1);
    CHECK(aclrtCheckArchCompatibility("Ascend310P3", &answer) == 0 && answer == 0);
    EXPECT(aclrtCheckArchCompatibility("ascend910b4", &answer), 107000);
    EXPECT(aclrtCheckArchCompatibility(NULL, &answer), 107000);
    EXPECT(aclGetCannAttribute(ACL_CANN_ATTR_UNDEFINED, &answer), 100000);
    EXPECT(aclGetDeviceCapability(2, ACL_DEVICE_INFO_L2_SIZE, &value), 100000);
    EXPECT(aclrtGetDeviceInfo(2, ACL_DEV_ATTR_NPU_ARCH, &value), 107000);
    REFUSED(aclrtGetDeviceInfo(0, (aclrtDevAttr)7, &value), 107000, "attr is 7");

    uint32_t cores;
    aclrtErrorInfo health;
    EXPECT(aclrtGetResInCurrentThread(ACL_RT_DEV_RES_CUBE_CORE, &cores), 107002);
    SUCCEEDS(aclrtSetDevice(0));
    CHECK(aclrtGetResInCurrentThread(ACL_RT_DEV_RES_CUBE_CORE, &cores) == 0 && cores == 20);
    CHECK(aclrtGetDeviceCapability(0, ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV, &answer) == 0 && answer == 1);
    CHECK(aclrtGetErrorVerbose(0, &health) == 0 && health.errorType == 0 && sizeof health == 2576);
    EXPECT(aclrtGetErrorVerbose(2, &health), 107001);
    SUCCEEDS(aclrtResetDevice(0));
}

static bool is_set(int32_t device) {
    int32_t active;
    SUCCEEDS(aclrtGetPrimaryCtxState(device, NULL, &active));
    return active;
}

static void resets_are_counted(void) {
    int32_t device;
    EXPECT(aclrtResetDevice(0), 507007);
    EXPECT(aclrtResetDevice(2), 107001);
    REFUSED(aclrtSynchronizeDevice(), 107002, "no current context");
    SUCCEEDS(aclrtSetDevice(1));
    SUCCEEDS(aclrtSetDevice(1));
    size_t all = free_bytes();
    aclrtStream stream = new_stream();
    char *memory = new_device("abc", 4);
    SUCCEEDS(aclrtResetDevice(1));
    CHECK(is_set(1) && !is_set(0) && device_holds(memory, "abc", 4));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    SUCCEEDS(aclrtResetDevice(1));
    CHECK(!is_set(1));
    EXPECT(aclrtGetDevice(&device), 107002);

    SUCCEEDS(aclrtSetDevice(1));
    SUCCEEDS(aclrtSetDevice(1));
    REFUSED(aclrtSynchronizeStream(stream), 107017, "aclrtResetDevice");
    EXPECT(free_bytes(), all);
    // Destroying one device's context also undoes the thread's choice of another device.
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(aclrtResetDeviceForce(1));
    EXPECT(aclrtGetDevice(&device), 107002);
    EXPECT(aclrtResetDeviceForce(1), 507007);
    SUCCEEDS(aclrtResetDevice(0));
}

static void *borrow_context(void *context) {
    aclrtContext current;
    void *memory;
    EXPECT(aclrtGetCurrentContext(&current), 107002);
    EXPECT(aclrtMalloc(&memory, 8, ACL_MEM_MALLOC_HUGE_FIRST), 107002);
    EXPECT(aclrtMallocHost(&memory, 8), 107002);
    SUCCEEDS(aclrtSetDevice(0));
    CHECK(aclrtGetCurrentContext(&current) == 0 && current == context);
    SUCCEEDS(aclrtResetDeviceForce(0));
    SUCCEEDS(aclrtSetDevice(0));
    return NULL;
}

static void each_thread_has_its_own_context(void) {
    aclrtContext shared, own;
    aclrtStream default_stream;
    pthread_t thread;
    int32_t device, id;
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(aclrtGetCurrentContext(&shared));
    SUCCEEDS(pthread_create(&thread, NULL, borrow_context, shared));
    SUCCEEDS(pthread_join(thread, NULL));
    // The other thread has replaced the device's context, and this one follows.
    SUCCEEDS(aclrtGetCurrentContext(&shared));
    EXPECT(aclrtDestroyContext(shared), 107002);
    SUCCEEDS(aclrtCtxGetCurrentDefaultStream(&default_stream));
    aclrtStream stream = new_stream();
    char *memory = new_device(NULL, 8);

    EXPECT(aclrtCreateContext(&own, 2), 107001);
    SUCCEEDS(aclrtCreateContext(&own, 1));
    CHECK(aclrtGetDevice(&device) == 0 && device == 1);
    SUCCEEDS(aclrtSynchronizeStream(stream));
    REFUSED(aclrtMemsetAsync(memory, 8, 0, 8, stream), 107003, "another context");
    EXPECT(aclrtDestroyStream(stream), 107003);
    SUCCEEDS(aclrtSetStreamFailureMode(stream, ACL_CONTINUE_ON_FAILURE));
    EXPECT(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE), 107003);
    SUCCEEDS(aclrtMemcpyAsync(memory, 8, "pageable", 8, ACL_MEMCPY_HOST_TO_DEVICE, stream));

    SUCCEEDS(aclrtDestroyContext(own));
    EXPECT(aclrtGetDevice(&device), 107002);
    SUCCEEDS(aclrtStreamGetId(stream, &id));
    SUCCEEDS(aclrtFree(memory));
    EXPECT(aclrtSetCurrentContext(own), 107000);
    EXPECT(aclrtDestroyContext(own), 107002);
    EXPECT(aclrtSetCurrentContext(NULL), 100000);
    SUCCEEDS(aclrtSetCurrentContext(shared));
    SUCCEEDS(aclrtSynchronizeStream(default_stream));
    EXPECT(aclrtDestroyStream(default_stream), 107000);
    SUCCEEDS(aclrtDestroyStream(stream));
    SUCCEEDS(aclrtResetDevice(0));
}

static void peers_need_permission(void) {
    int32_t answer;
    CHECK(aclrtDeviceCanAccessPeer(&answer, 0, 1) == 0 && answer == 1);
    EXPECT(aclrtDeviceCanAccessPeer(&answer, 1, 1), 100000);
    EXPECT(aclrtDeviceCanAccessPeer(NULL, 0, 1), 107000);
    SUCCEEDS(aclrtSetDevice(1));
    char *far = new_device("peer", 4);
    SUCCEEDS(aclrtSetDevice(0));
    char *near = new_device("self", 4);
    REFUSED(aclrtMemcpy(near, 4, far, 4, ACL_MEMCPY_DEVICE_TO_DEVICE), 107000, "aclrtDeviceEnablePeerAccess");
    EXPECT(aclrtDeviceEnablePeerAccess(0, 0), 100000);
    EXPECT(aclrtDeviceEnablePeerAccess(1, 1), 200006);
    SUCCEEDS(aclrtDeviceEnablePeerAccess(1, 0));
    CHECK(aclrtDevicePeerAccessStatus(0, 1, &answer) == 0 && answer == 1);
    CHECK(aclrtDevicePeerAccessStatus(1, 0, &answer) == 0 && answer == 0);
    SUCCEEDS(aclrtMemcpy(near, 4, far, 4, ACL_MEMCPY_DEVICE_TO_DEVICE));
    CHECK(device_holds(near, "peer", 4));
    SUCCEEDS(aclrtDeviceDisablePeerAccess(1));
    EXPECT(aclrtMemcpy(near, 4, far, 4, ACL_MEMCPY_DEVICE_TO_DEVICE), 107000);
    SUCCEEDS(aclrtFree(near));
    SUCCEEDS(aclrtFree(far));
    SUCCEEDS(aclrtResetDevice(1));
}

int main(void) {
    CHECK(strcmp(aclrtGetSocName(), "Ascend910B1") == 0);
    settings_choose_the_devices();
    each_soc_describes_itself();
    resets_are_counted();
    each_thread_has_its_own_context();
    peers_need_permission();
    finish();
    return 0;
}
