// What memory, copies and devices can do on each product.

// env: ACLSIM_SOC=Ascend910B
// env: ACLSIM_SOC=Ascend910_93
// env: ACLSIM_SOC=Ascend950
// env: ACLSIM_SOC=Ascend310B
// env: ACLSIM_SOC=Ascend310P
// env: ACLSIM_SOC=Ascend910
// findings: any
// These tools keep a program out of the addresses that expectPtr may name.
// skip: valgrind tsan

#include <aclsim/aclsim.h>

#include "check.h"

static bool is(const char *product) { return strcmp(getenv("ACLSIM_SOC"), product) == 0; }

// The status of what only the three newer products have.
static int on_older(int status) { return is("Ascend310B") || is("Ascend310P") || is("Ascend910") ? status : 0; }

static void padding(void) {
    char *memory = new_device(NULL, 20);
    SUCCEEDS(aclrtMemset(memory, 20, 0, 20));
    EXPECT(aclsimGetFindingCount(), 0);
    SUCCEEDS(aclrtMemset(memory, 32, 0, 32));
    EXPECT(aclrtMemset(memory, 64, 0, 64), is("Ascend950") ? 107000 : 0);
    EXPECT(aclrtMemset(memory, 65, 0, 65), 107000);
    EXPECT(aclsimCountFindings("out-of-bounds"), 3);
    SUCCEEDS(aclrtFree(memory));
}

static void rows_on_the_device(void) {
    char *from = new_device("abcd", 4), *to = new_device("....", 4);
    EXPECT(aclrtMemcpy2dAsync(to, 2, from, 2, 1, 2, ACL_MEMCPY_DEVICE_TO_DEVICE, NULL), on_older(100000));
    EXPECT(aclrtMemcpy2dAsync(to, 2, from, 2, 1, 2, ACL_MEMCPY_DEFAULT, NULL), on_older(100000));
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(device_holds(to, on_older(1) ? "...." : "a.c.", 4));
    SUCCEEDS(aclrtFree(from) || aclrtFree(to));
}

static void giant_pages(void) {
    aclrtPhysicalMemProp prop = {.memAttr = ACL_HBM_MEM_HUGE1G, .location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtMemMallocPolicy mixed = (aclrtMemMallocPolicy)(ACL_MEM_MALLOC_HUGE1G_ONLY | ACL_MEM_TYPE_HIGH_BAND_WIDTH);
    aclrtDrvMemHandle handle;
    size_t page = 0, available, total;
    void *memory, *more;
    EXPECT(aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE1G_ONLY), on_older(207000));
    EXPECT(aclrtMallocWithCfg(&more, 64, mixed, NULL), on_older(207000));
    EXPECT(aclrtGetMemInfo(ACL_HBM_MEM_HUGE1G, &available, &total), on_older(207000));
    EXPECT(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, &page), on_older(207000));
    EXPECT(aclrtMallocPhysical(&handle, 1, &prop, 0), on_older(207000));
    if (!on_older(1)) {
        CHECK(page == 1 << 30 && free_bytes() == available - page);
        SUCCEEDS(aclrtFree(memory) || aclrtFree(more) || aclrtFreePhysical(handle));
    }
}

static void peers(void) {
    int status = is("Ascend910_93") ? 0 : 107000;
    SUCCEEDS(aclrtSetDevice(1));
    char *far = new_device("peer", 4);
    SUCCEEDS(aclrtSetDevice(0));
    char *near = new_device("self", 4);
    EXPECT(aclrtMemcpy(near, 2, far, 2, ACL_MEMCPY_DEVICE_TO_DEVICE), status);
    EXPECT(aclrtMemcpyAsync(near + 2, 2, far + 2, 2, ACL_MEMCPY_DEVICE_TO_DEVICE, NULL), status);
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(device_holds(near, status ? "self" : "peer", 4));
    EXPECT(aclsimCountFindings("wrong-context"), status ? 2 : 0);
    SUCCEEDS(aclrtDeviceEnablePeerAccess(1, 0));
    EXPECT(aclsimCountFindings("undocumented"), is("Ascend310B"));
    SUCCEEDS(aclrtFree(near) || aclrtFree(far));
}

static void chosen_addresses(void) {
    enum { SIZE = 8 << 20 };
    char *wanted = (char *)((size_t)20 << 40);
    void *range = NULL, *again;
    EXPECT(aclrtReserveMemAddress(&range, SIZE, 0, wanted + SIZE / 2, 0), 107000);
    EXPECT(aclrtReserveMemAddress(&range, SIZE, 0, (void *)((size_t)24 << 40), 0), 107000);
    for (int round = 0; round < 2; round++) {
        EXPECT(aclrtReserveMemAddress(&range, SIZE, 0, wanted, 0), is("Ascend950") ? 107000 : 0);
        if (range) {
            REFUSED(aclrtReserveMemAddress(&again, SIZE, 0, wanted, 0), 207001, "must be free");
            CHECK(range == wanted && aclrtReleaseMemAddress(range) == 0);
        }
    }
}

int main(void) {
    aclrtErrorInfo health;
    start();
    padding();
    rows_on_the_device();
    giant_pages();
    peers();
    chosen_addresses();
    EXPECT(aclrtGetErrorVerbose(0, &health), on_older(207000));
    SUCCEEDS(aclrtResetDevice(1));
    return 0;
}
