// Allocation against a capacity, what an address is, and virtual memory.

// env: ACLSIM_DEVICE_MEMORY=16M
// findings: bad-free out-of-bounds use-after-free wrong-context

#include "check.h"

enum { MIB = 1 << 20, CAPACITY = 16 * MIB, GRANULE = 2 * MIB };

static void capacity_is_enforced(void) {
    void *memory = NULL, *more = NULL;
    size_t available, total;
    CHECK(aclrtGetMemInfo(ACL_DDR_MEM, &available, &total) == 0 && available == CAPACITY && total == CAPACITY);
    EXPECT(aclrtGetMemInfo((aclrtMemAttr)18, &available, &total), 107016);
    REFUSED(aclrtMalloc(&memory, 0, ACL_MEM_MALLOC_HUGE_FIRST), 100000, "size is 0");
    EXPECT(aclrtMalloc(&memory, SIZE_MAX - 40, ACL_MEM_MALLOC_HUGE_FIRST), 100000);
    EXPECT(aclrtMalloc(NULL, 8, ACL_MEM_MALLOC_HUGE_FIRST), 100000);
    EXPECT(aclrtMallocHost(&memory, 0), 100000);
    EXPECT(aclrtMallocHost(&memory, SIZE_MAX / 2), 207001);
    // The padding does not fit.
    REFUSED(aclrtMalloc(&memory, CAPACITY, ACL_MEM_MALLOC_HUGE_FIRST), 207001, "16777216");
    CHECK(memory == NULL);

    SUCCEEDS(aclrtMallocAlign32(&memory, CAPACITY, ACL_MEM_MALLOC_HUGE_FIRST));
    EXPECT(aclrtMallocCached(&more, 1, ACL_MEM_MALLOC_HUGE_FIRST), 207001);
    SUCCEEDS(aclrtSetDevice(1));
    EXPECT(free_bytes(), CAPACITY);
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(aclrtFree(memory));
    SUCCEEDS(aclrtMalloc(&memory, 33, (aclrtMemMallocPolicy)77));
    CHECK(free_bytes() == CAPACITY - 96 && (uintptr_t)memory % 64 == 0 && device_holds(memory, "\0\0\0", 4));
    SUCCEEDS(aclrtMemsetAsync(memory, 33, 1, 33, NULL));
    SUCCEEDS(aclrtFreeWithDevSync(memory));
    EXPECT(free_bytes(), CAPACITY);
}

static void options(void) {
    void *memory;
    aclrtMallocAttribute attribute = {ACL_RT_MEM_ATTR_DEVICE_ID, {.deviceId = 1}};
    aclrtMallocConfig config = {&attribute, 1}, dangling = {NULL, 1};
    REFUSED(aclrtMallocWithCfg(&memory, 33, ACL_MEM_MALLOC_HUGE_FIRST, &config), 107000, "device 1");
    EXPECT(aclrtMallocWithCfg(&memory, 33, ACL_MEM_MALLOC_HUGE_FIRST, &dangling), 100000);
    attribute.value.deviceId = 0;
    SUCCEEDS(aclrtMallocWithCfg(&memory, 33, ACL_MEM_TYPE_HIGH_BAND_WIDTH, &config));
    EXPECT(free_bytes(), CAPACITY - 64);
    SUCCEEDS(aclrtFree(memory));
    attribute.attr = ACL_RT_MEM_ATTR_VA_FLAG;
    EXPECT(aclrtMallocWithCfg(&memory, 33, ACL_MEM_MALLOC_HUGE_FIRST, &config), 107000);
}

static void each_address_has_a_place_and_one_way_to_be_freed(void) {
    SUCCEEDS(aclrtSetDevice(1));
    char *device = new_device(NULL, 100), *pinned = new_pinned(100), local = 0;
    SUCCEEDS(aclrtSetDevice(0));
    aclrtPtrAttributes found;
    CHECK(aclrtPointerGetAttributes(device + 99, &found) == 0 && found.location.type == 1 && found.location.id == 1);
    CHECK(aclrtPointerGetAttributes(pinned, &found) == 0 && found.location.type == 0);
    CHECK(aclrtPointerGetAttributes(&local, &found) == 0 && found.location.type == 2);
    EXPECT(aclrtPointerGetAttributes(NULL, &found), 100000);
    void *base;
    size_t size;
    CHECK(aclrtMemGetAddressRange(device + 50, &base, &size) == 0 && base == device && size == 100);
    CHECK(aclrtMemGetAddressRange(pinned + 1, &base, NULL) == 0 && base == pinned);
    EXPECT(aclrtMemGetAddressRange(device, NULL, NULL), 107000);

    EXPECT(aclrtFree(NULL), 100000);
    EXPECT(aclrtFreeHost(NULL), 100000);
    EXPECT(aclrtFree(&local), 107000);
    REFUSED(aclrtFree(device + 8), 107000, "byte 8");
    REFUSED(aclrtFree(pinned), 107000, "aclrtFreeHost");
    EXPECT(aclrtFreeHost(device), 107000);
    SUCCEEDS(aclrtFree(device));
    SUCCEEDS(aclrtFreeHostWithDevSync(pinned));
    REFUSED(aclrtFree(device), 107000, "already freed");
    EXPECT(aclrtPointerGetAttributes(device, &found), 107000);
}

static void virtual_memory(void) {
    aclrtPhysicalMemProp prop = {.memAttr = ACL_DDR_MEM_HUGE, .location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle low, high;
    size_t granularity;
    EXPECT(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, &granularity), 100000);
    EXPECT(aclrtMallocPhysical(&low, GRANULE, &prop, 0), 100000);
    prop.memAttr = ACL_HBM_MEM_HUGE;
    SUCCEEDS(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, &granularity));
    EXPECT(granularity, GRANULE);
    EXPECT(aclrtMallocPhysical(&low, GRANULE, &prop, 1), 100000);
    EXPECT(aclrtMallocPhysical(&low, CAPACITY + 1, &prop, 0), 207001);

    void *reserved;
    EXPECT(aclrtReserveMemAddress(&reserved, 0, 0, NULL, 0), 100000);
    EXPECT(aclrtReserveMemAddress(&reserved, GRANULE, 0, NULL, 2), 100000);
    SUCCEEDS(aclrtReserveMemAddress(&reserved, 4 * CAPACITY, 0, NULL, 1));
    SUCCEEDS(aclrtMallocPhysical(&low, GRANULE, &prop, 0));
    SUCCEEDS(aclrtMallocPhysical(&high, 1, &prop, 0));
    EXPECT(free_bytes(), CAPACITY - 2 * GRANULE);

    char *range = reserved, *seam = range + GRANULE, *alias = range + 4 * GRANULE;
    EXPECT(aclrtMapMem(range + 4096, GRANULE, 0, low, 0), 107000);
    EXPECT(aclrtMapMem(range, 2 * GRANULE, 0, low, 0), 107000);
    EXPECT(aclrtMapMem(range, GRANULE, 0, low, 1), 100000);
    SUCCEEDS(aclrtMapMem(range, GRANULE, 0, low, 0));
    EXPECT(aclrtMapMem(range, GRANULE, 0, high, 0), 107000);
    REFUSED(aclrtMemcpy(seam - 2, 4, "seam", 4, ACL_MEMCPY_HOST_TO_DEVICE), 107000, "nothing is mapped");
    SUCCEEDS(aclrtMapMem(seam, GRANULE, 0, high, 0));
    SUCCEEDS(aclrtMemcpy(seam - 2, 4, "seam", 4, ACL_MEMCPY_HOST_TO_DEVICE));
    void *base;
    CHECK(aclrtMemGetAddressRange(seam + 5, &base, NULL) == 0 && base == seam);

    // The bytes belong to the physical memory, wherever it is mapped.
    SUCCEEDS(aclrtUnmapMem(seam));
    REFUSED(aclrtMemset(seam, 1, 0, 1), 107000, "unmapped");
    EXPECT(aclrtUnmapMem(seam), 107000);
    SUCCEEDS(aclrtMapMem(alias, GRANULE, 0, high, 0));
    SUCCEEDS(aclrtFreePhysical(high));
    CHECK(device_holds(alias, "am", 2) && free_bytes() == CAPACITY - 2 * GRANULE);
    SUCCEEDS(aclrtUnmapMem(alias));
    REFUSED(aclrtReleaseMemAddress(range), 107000, "still has memory mapped");
    SUCCEEDS(aclrtUnmapMem(range));
    SUCCEEDS(aclrtFreePhysical(low));
    SUCCEEDS(aclrtReleaseMemAddress(range));
    EXPECT(free_bytes(), CAPACITY);
}

static void physical_memory_needs_its_device_and_a_range_takes_only_one(void) {
    aclrtPhysicalMemProp prop = {.memAttr = ACL_HBM_MEM_HUGE, .location = {2, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle near, far;
    aclrtContext context;
    size_t granularity;
    SUCCEEDS(aclrtResetDeviceForce(1) || aclrtSetDevice(0));
    EXPECT(aclrtMallocPhysical(&far, GRANULE, &prop, 0), 107001);
    prop.location.id = 1;
    SUCCEEDS(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, &granularity));
    EXPECT(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF, &granularity), 207000);
    REFUSED(aclrtMallocPhysical(&far, GRANULE, &prop, 0), 507899, "must be set");
    SUCCEEDS(aclrtCreateContext(&context, 1) || aclrtMallocPhysical(&far, GRANULE, &prop, 0));
    prop.location.id = 0;
    SUCCEEDS(aclrtMallocPhysical(&near, GRANULE, &prop, 0));
    prop.reserve = 1;
    REFUSED(aclrtMallocPhysical(&near, GRANULE, &prop, 0), 107000, "prop->reserve");

    void *range;
    SUCCEEDS(aclrtReserveMemAddress(&range, 2 * GRANULE, 0, NULL, 0) || aclrtMapMem(range, GRANULE, 0, near, 0));
    REFUSED(aclrtMapMem((char *)range + GRANULE, GRANULE, 0, far, 0), 107000, "device 1");
    SUCCEEDS(aclrtUnmapMem(range) || aclrtReleaseMemAddress(range) || aclrtFreePhysical(near) || aclrtFreePhysical(far));
    SUCCEEDS(aclrtDestroyContext(context) || aclrtSetDevice(0));
}

int main(void) {
    start();
    capacity_is_enforced();
    options();
    each_address_has_a_place_and_one_way_to_be_freed();
    virtual_memory();
    physical_memory_needs_its_device_and_a_range_takes_only_one();
    finish();
    return 0;
}
