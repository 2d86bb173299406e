// Start and end, the configuration file, versions, error text and the half-precision helpers.

#include <math.h>
#include <pthread.h>
#include <unistd.h>

#include <aclnn/aclnn_base.h>

#include "check.h"

static aclError init_with(const char *text) {
    FILE *file = tmpfile();
    CHECK(file && fputs(text, file) >= 0 && fflush(file) == 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    aclError status = aclInit(path);
    fclose(file);
    return status;
}

static void on_another_thread(void *(*body)(void *)) {
    pthread_t thread;
    SUCCEEDS(pthread_create(&thread, NULL, body, NULL));
    SUCCEEDS(pthread_join(thread, NULL));
}

static void *fail_once(void *unused) {
    EXPECT(aclrtSetDevice(77), 107001);
    return unused;
}

static void *use_default_device(void *unused) {
    int32_t device;
    SUCCEEDS(aclrtGetDevice(&device));
    EXPECT(device, 1);
    return unused;
}

static void messages_pile_up_per_thread_until_read(void) {
    CHECK(aclGetRecentErrMsg() == NULL);
    on_another_thread(fail_once);
    CHECK(aclGetRecentErrMsg() == NULL);
    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 0);

    uint32_t count;
    EXPECT(aclrtGetRunMode(NULL), 100000);
    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 0);
    EXPECT(aclrtSetDevice(-5), 107001);
    SUCCEEDS(aclrtGetDeviceCount(&count));
    const char *text = aclGetRecentErrMsg();
    int process, end = 0;
    EXPECT(sscanf(text, "[PID: %d] %*4d-%*2d-%*2d-%*2d:%*2d:%*2d.%*3d.%*3d Invalid_Argument_Null_Pointer(EH0008): %n",
                  &process, &end), 1);
    CHECK(process == getpid() && end > 0 && strstr(text, "runMode is null") && strstr(text, "process.c:"));
    const char *later = strstr(text, "TraceBack");
    CHECK(later && strstr(later, "deviceId is -5; it must be from 0 to 1"));
    CHECK(aclGetRecentErrMsg() == NULL);

    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 107001);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107001);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
    REFUSED(aclrtGetLastError((aclrtLastErrLevel)1), 100000, "level is 1");
    REFUSED(aclGetViewOffset(NULL, NULL), 161001, "AclNN_Parameter_Error(EZ1001)");
}

static void bad_files_are_refused(void) {
    REFUSED(aclInit("/no/such/file.json"), 100003, "/no/such/file.json");
    EXPECT(aclInit("/"), 100003);
    EXPECT(init_with("{\"defaultDevice\":"), 100006);
    REFUSED(init_with("{\"err_msg_mode\": \"2\"}"), 100000, "err_msg_mode");
    EXPECT(init_with("{\"defaultDevice\": {\"default_device\": \"01\"}}"), 500001);
    EXPECT(init_with("{\"defaultDevice\": {\"default_device\": 0}}"), 500001);
    EXPECT(init_with("{\"defaultDevice\": {\"default_device\": \"9\"}}"), 107001);
}

static void initialisations_are_counted(void) {
    const char *config = "{\"err_msg_mode\": \"1\", \"defaultDevice\": {\"default_device\": \"1\"}}";
    uint64_t left = 9;
    SUCCEEDS(init_with(config));
    on_another_thread(use_default_device);
    on_another_thread(fail_once);
    expect_message("deviceId is 77", __FILE__, __LINE__);
    SUCCEEDS(aclrtResetDeviceForce(1));

    EXPECT(aclInit(NULL), 100002);
    SUCCEEDS(aclFinalizeReference(&left));
    EXPECT(left, 1);
    SUCCEEDS(aclFinalizeReference(NULL));
    EXPECT(aclFinalizeReference(&left), 100037);
    EXPECT(left, 0);
    EXPECT(aclFinalize(), 100037);

    REFUSED(aclInit(NULL), 100000, "first aclInit");
    SUCCEEDS(init_with(config));
    EXPECT(init_with(config), 100002);
    SUCCEEDS(aclFinalize());
    EXPECT(aclFinalize(), 100037);
    SUCCEEDS(aclnnInit("/no/such/file.json"));
    SUCCEEDS(aclnnFinalize());
}

static void versions(void) {
    int32_t major, minor, patch, number;
    char runtime[] = "runtime", operators[] = "ops_nn", absent[] = "mindie", text[ACL_PKG_VERSION_MAX_SIZE];
    SUCCEEDS(aclrtGetVersion(&major, &minor, &patch));
    CHECK(major == 1 && minor == 17 && patch == 0);
    SUCCEEDS(aclsysGetVersionStr(runtime, text));
    CHECK(strcmp(text, "9.1.0") == 0);
    SUCCEEDS(aclsysGetVersionNum(operators, &number));
    EXPECT(number, 9 * 10000000 + 1 * 100000);
    REFUSED(aclsysGetVersionNum(absent, &number), 100003, "mindie");
    EXPECT(aclsysGetVersionStr(runtime, NULL), 100000);
    EXPECT(aclsysGetVersionStr(NULL, text), 100000);
}

// The card's halves have no infinity and no NaN.
static void halves(void) {
    for (int bits = 0; bits < 0x8000; bits++) {
        int exponent = bits >> 10, fraction = bits & 0x3FF;
        float value = exponent ? ldexpf(1024 + fraction, exponent - 25) : ldexpf(fraction, -24);
        CHECK(aclFloat16ToFloat(bits) == value && aclFloat16ToFloat(bits | 0x8000) == -value);
        EXPECT(aclFloatToFloat16(value), bits < 0x7C00 ? bits : 0x7BFF);
    }
    EXPECT(aclFloatToFloat16(2049), 0x6800);
    EXPECT(aclFloatToFloat16(2051), 0x6802);
    EXPECT(aclFloatToFloat16(-INFINITY), 0xFBFF);
    EXPECT(aclFloatToFloat16(NAN), 0x7BFF);
    EXPECT(aclFloatToFloat16(-0.0f), 0x8000);
    CHECK(aclDataTypeSize(ACL_BF16) == 2 && aclDataTypeSize(ACL_COMPLEX128) == 16 && aclDataTypeSize(ACL_INT4) == 1);
    CHECK(aclDataTypeSize(ACL_STRING) == 0 && aclDataTypeSize((aclDataType)999) == 8);
}

int main(void) {
    messages_pile_up_per_thread_until_read();
    bad_files_are_refused();
    initialisations_are_counted();
    versions();
    halves();
    return 0;
}
