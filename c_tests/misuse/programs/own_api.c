// aclsim/aclsim.h, as a unit test would use it. Every finding is cleared again, so the report ends up empty.

#include "misuse/case.h"

#define EXPECT_TEXT(expected, actual) EXPECT(0, strcmp(expected, actual))

CORRECT(findings_are_read_and_cleared) {
    aclsimFinding finding;
    aclsimSite site;
    EXPECT(0, aclsimGetFindingCount());
    EXPECT(100000, aclsimGetFinding(0, &finding));
    for (int round = 0; round < 2; round++) {
        const int line = __LINE__;
        void *memory = MALLOC(64);
        OK(aclrtFree(memory));
        for (int repeat = 0; repeat < 3; repeat++) {
            EXPECT(107000, aclrtFree(memory));
        }
        EXPECT(1, aclsimGetFindingCount());
        EXPECT(3, aclsimCountFindings("bad-free"));
        EXPECT(0, aclsimCountFindings("leak"));
        OK(aclsimGetFinding(0, &finding));
        EXPECT_TEXT("bad-free", finding.kind);
        EXPECT_TEXT("error", finding.severity);
        EXPECT_TEXT("aclrtFree", finding.site.function);
        EXPECT(true, strstr(finding.message, "already freed") && strstr(finding.site.file, __FILE__));
        EXPECT(3, finding.count);
        EXPECT(line + 4, finding.site.line);
        EXPECT(3, finding.siteCount);
        OK(aclsimGetFindingSite(0, 1, &site));
        EXPECT_TEXT("free", site.role);
        EXPECT(line + 2, site.line);
        EXPECT(100000, aclsimGetFindingSite(0, 3, &site));
        OK(aclsimClearFindings());
        EXPECT(0, aclsimGetFindingCount());
    }
}

CORRECT(bad_arguments_are_named) {
    EXPECT(-1, aclsimCountFindings("leek"));
    EXPECT(true, last_error_says("leek"));
    EXPECT(-1, aclsimCountFindings(NULL));
    EXPECT(100000, aclsimGetFinding(0, NULL));
    EXPECT(100000, aclsimSetProduct("Ascend1"));
    EXPECT(true, last_error_says("Ascend950"));
    EXPECT(100000, aclsimInjectFault("aclrtMalloc,aclrtFree:0"));
    EXPECT(true, last_error_says("TARGET[:N[:STATUS]]"));
    FRESH(64);
}

BARE_CASE(product_outranks_the_environment_and_outlasts_init) {
    OK(setenv("ACLSIM_SOC", "Ascend310P", 1));
    OK(aclsimSetProduct("ascend950"));
    OK(aclInit(NULL));
    EXPECT(0, strncmp(aclrtGetSocName(), "Ascend950", 9));
}

CORRECT(nth_call_fails_once_and_changes_nothing) {
    void *memory = &memory;
    OK(aclsimInjectFault("aclrtMalloc:2,aclrtSynchronizeStream:1:507015"));
    FRESH(64);
    EXPECT(207001, aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST));
    EXPECT(true, memory == &memory && last_error_says("injected"));
    FRESH(64);
    EXPECT(507015, SYNC(first));
    OK(SYNC(first));
}

CORRECT(any_call_and_a_creator_fail) {
    OK(aclsimInjectFault("*:2"));
    OK(SYNC(first));
    EXPECT(507000, SYNC(second));
    OK(aclsimInjectFault("aclCreateTensor"));
    EXPECT(true, NEW_TENSOR(ACL_FLOAT, NULL, 4) == NULL);
}

CORRECT(task_faults_at_the_synchronisation_and_writes_nothing) {
    char sevens[] = {7, 7, 7, 7}, *out = DEVICE(8);
    aclTensor *input = FLOATS(UPLOADED(sevens), 1);
    OK(aclsimInjectFault("task:2"));
    OK(COPY(FLOATS(out, 1), input, first));
    OK(COPY(FLOATS(out + 4, 1), input, second));
    OK(SYNC(first));
    EXPECT(507035, SYNC(second));
    EXPECT(true, last_error_says("aclnnInplaceCopy"));
    EXPECT(7, BYTE_AT(out));
    EXPECT(0, BYTE_AT(out + 4));
}

CORRECT(faults_are_dropped) {
    OK(aclsimInjectFault("aclrtMalloc"));
    OK(aclsimClearFaults());
    FRESH(64);
}

CORRECT(device_runs_out_of_memory) {
    void *more;
    size_t free_bytes, total;
    OK(aclsimSetDeviceMemory(1 << 20));
    void *most = MALLOC(600 << 10);
    EXPECT(207001, aclrtMalloc(&more, 600 << 10, ACL_MEM_MALLOC_HUGE_FIRST));
    OK(aclrtGetMemInfo(ACL_HBM_MEM, &free_bytes, &total));
    EXPECT(1 << 20, total);
    OK(aclrtFree(most));
    FRESH(600 << 10);
    OK(aclsimSetDeviceMemory(0));
    FRESH(600 << 10);
}
