// Options are stored and read back, and saturation changes results.

// env: ACLSIM_SOC=Ascend910B
// env: ACLSIM_SOC=Ascend950
// env: ACLSIM_SOC=Ascend310P

#include <math.h>

#include <acl/acl_op_compiler.h>
#include <aclnnop/aclnn_cast.h>
#include <aclnnop/aclnn_copy.h>
#include <aclnnop/aclnn_mul.h>
#include <hccl/hccl.h>

#include "check.h"

enum { LENGTH = 4, WORKSPACE = 1 << 16 };

static bool is(const char *product) { return strcmp(getenv("ACLSIM_SOC"), product) == 0; }

static aclTensor *vector_at(void *memory, aclDataType type) {
    const int64_t length = LENGTH;
    return aclCreateTensor(&length, 1, type, NULL, 0, ACL_FORMAT_ND, &length, 1, memory);
}

static void check_results(aclrtStream stream, bool saturates) {
    const float factors[] = {3e38f, -3e38f, INFINITY, 3}, others[] = {2, 2, 0, 2}, largest = 3.40282347e38f;
    char *a = new_device(factors, sizeof factors), *b = new_device(others, sizeof others);
    char *out = new_device(NULL, sizeof factors), *workspace = new_device(NULL, WORKSPACE);
    aclTensor *left = vector_at(a, ACL_FLOAT), *right = vector_at(b, ACL_FLOAT);
    aclTensor *floats = vector_at(out, ACL_FLOAT), *halves = vector_at(out, ACL_FLOAT16);
    aclOpExecutor *executor;
    uint64_t size;
    float product[LENGTH];

    SUCCEEDS(aclnnMulGetWorkspaceSize(left, right, floats, &size, &executor));
    SUCCEEDS(aclnnMul(workspace, size, executor, stream) || aclrtSynchronizeStream(stream));
    SUCCEEDS(aclrtMemcpy(product, sizeof product, out, sizeof product, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(product[0] == (saturates ? largest : INFINITY) && product[1] == -product[0] && product[3] == 6);
    CHECK(saturates ? product[2] == 0 : isnan(product[2]));

    const uint16_t most = saturates ? 0x7BFF : 0x7C00, narrowed[] = {most, most | 0x8000, most, 0x4200};
    SUCCEEDS(aclnnCastGetWorkspaceSize(left, ACL_FLOAT16, halves, &size, &executor));
    SUCCEEDS(aclnnCast(workspace, size, executor, stream) || aclrtSynchronizeStream(stream));
    CHECK(device_holds(out, narrowed, sizeof narrowed));

    // A copy computes nothing, so infinity gets through.
    SUCCEEDS(aclnnInplaceCopyGetWorkspaceSize(floats, left, &size, &executor));
    SUCCEEDS(aclnnInplaceCopy(workspace, size, executor, stream) || aclrtSynchronizeStream(stream));
    CHECK(device_holds(out, factors, sizeof factors));

    SUCCEEDS(aclDestroyTensor(left) || aclDestroyTensor(right) || aclDestroyTensor(floats) || aclDestroyTensor(halves));
    SUCCEEDS(aclrtFree(a) || aclrtFree(b) || aclrtFree(out) || aclrtFree(workspace));
}

static void saturation(void) {
    const bool always = is("Ascend310P"), never = is("Ascend950");
    aclrtFloatOverflowMode mode;
    SUCCEEDS(aclrtGetDeviceSatMode(&mode));
    EXPECT(mode, !always);
    aclrtStream earlier = new_stream();
    EXPECT(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_SATURATION), never ? 207000 : 0);
    SUCCEEDS(aclrtGetDeviceSatMode(&mode));
    EXPECT(mode, never);
    aclrtStream later = new_stream();
    EXPECT(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_INFNAN), always ? 207000 : 0);
    REFUSED(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_UNDEF), 107000, "mode is 2");
    check_results(earlier, always);
    check_results(later, !never);

    uint32_t flag;
    SUCCEEDS(aclrtSetStreamOverflowSwitch(later, 1) || aclrtGetStreamOverflowSwitch(later, &flag));
    EXPECT(flag, 1);
    SUCCEEDS(aclrtGetStreamOverflowSwitch(earlier, &flag));
    EXPECT(flag, always);
    REFUSED(aclrtSetStreamOverflowSwitch(later, 2), 100000, "flag is 2");
    SUCCEEDS(aclrtDestroyStream(earlier) || aclrtDestroyStream(later));
}

static void system_options(void) {
    int64_t value = -1;
    SUCCEEDS(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
    EXPECT(value, 0);
    SUCCEEDS(aclrtSetSysParamOpt(ACL_OPT_DETERMINISTIC, 3) || aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
    EXPECT(value, 3);
    REFUSED(aclrtSetSysParamOpt(ACL_OPT_ENABLE_DEBUG_KERNEL, 2), 107000, "value is 2");
    REFUSED(aclrtSetSysParamOpt((aclSysParamOpt)4, 0), 100000, "opt is 4");

    EXPECT(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value), 107021);
    SUCCEEDS(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 1) || aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
    EXPECT(value, 1);
    REFUSED(aclrtCtxSetSysParamOpt(ACL_OPT_ENABLE_KERNEL_EARLY_START, 1), 100000, "opt is 3");
}

static void time_limits(void) {
    uint32_t milliseconds;
    uint64_t actual;
    SUCCEEDS(aclrtSetOpExecuteTimeOut(547) || aclrtGetOpExecuteTimeout(&milliseconds));
    EXPECT(milliseconds, 547000);
    SUCCEEDS(aclrtSetOpExecuteTimeOutWithMs(2000000) || aclrtGetOpExecuteTimeout(&milliseconds));
    EXPECT(milliseconds, 1000000);
    SUCCEEDS(aclrtSetOpExecuteTimeOutV2(2500, &actual) || aclrtGetOpExecuteTimeout(&milliseconds));
    CHECK(actual == 2500 && milliseconds == 3);
    SUCCEEDS(aclrtSetOpWaitTimeout(1866));
}

static void other_options(void) {
    char text[8] = "";
    EXPECT(aclGetCompileoptSize(ACL_ALLOW_HF32), 0);
    SUCCEEDS(aclSetCompileopt(ACL_ALLOW_HF32, "10"));
    EXPECT(aclGetCompileoptSize(ACL_ALLOW_HF32), 3);
    REFUSED(aclGetCompileopt(ACL_ALLOW_HF32, text, 2), 500001, "length is 2");
    SUCCEEDS(aclGetCompileopt(ACL_ALLOW_HF32, text, 3) || strcmp(text, "10"));
    SUCCEEDS(aclGetCompileopt(ACL_OP_JIT_COMPILE, text, sizeof text) || strcmp(text, "disable"));

    HcclConfigValue value = {1}, bad = {3}, stored = {-1};
    SUCCEEDS(HcclSetConfig(HCCL_DETERMINISTIC, value));
    REFUSED(HcclSetConfig(HCCL_DETERMINISTIC, bad), 1, "configValue is 3");
    SUCCEEDS(HcclGetConfig(HCCL_DETERMINISTIC, &stored));
    EXPECT(stored.value, 1);
    EXPECT(HcclGetConfig(HCCL_DETERMINISTIC, NULL), 2);

    aclCANNPackageVersion version;
    SUCCEEDS(aclsysGetCANNVersion(ACL_PKG_NAME_CANN, &version));
    SUCCEEDS(strcmp(version.version, "9.1.0") || strcmp(version.majorVersion, "9") || strcmp(version.minorVersion, "1"));
    REFUSED(aclsysGetCANNVersion((aclCANNPackageName)8, &version), 100000, "name is 8");
}

int main(void) {
    start();
    saturation();
    system_options();
    time_limits();
    other_options();
    finish();
}
