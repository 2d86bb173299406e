// The numbers of a device, and access to mapped memory, which goes by the number of the card.
// env: ACLSIM_DEVICES=5 ASCEND_RT_VISIBLE_DEVICES=2,3

#include "check.h"

enum { BYTES = 2 << 20 };

static void ids_are_translated(void) {
    aclError (*const to_card[])(int32_t, int32_t *) = {aclrtGetLogicDevIdByUserDevId, aclrtGetPhyDevIdByUserDevId,
                                                       aclrtGetPhyDevIdByLogicDevId};
    aclError (*const to_user[])(int32_t, int32_t *) = {aclrtGetUserDevIdByLogicDevId, aclrtGetUserDevIdByPhyDevId,
                                                       aclrtGetLogicDevIdByPhyDevId};
    for (int at = 0; at < 3; at++) {
        int32_t id;
        CHECK(to_card[at](1, &id) == 0 && id == 3);
        CHECK(to_user[at](2, &id) == 0 && id == 0);
        EXPECT(to_card[at](2, &id), 107001);
        REFUSED(to_user[at](4, &id), 107001, "[2, 3]");
        EXPECT(to_user[at](-1, &id), at == 0 ? 107001 : 107000);
        EXPECT(to_card[at](0, NULL), 100000);
    }
}

static aclError grant(void *window, size_t size, aclrtMemLocationType type, uint32_t id) {
    aclrtMemAccessDesc access = {.flags = ACL_RT_MEM_ACCESS_FLAGS_READWRITE, .location = {id, type}};
    return aclrtMemSetAccess(window, size, &access, 1);
}

static uint64_t access_of(void *window, aclrtMemLocationType type, uint32_t id) {
    uint64_t flags;
    SUCCEEDS(aclrtMemGetAccess(window, &(aclrtMemLocation){id, type}, &flags));
    return flags;
}

int main(void) {
    const aclrtMemLocationType device = ACL_MEM_LOCATION_TYPE_DEVICE, host = ACL_MEM_LOCATION_TYPE_HOST;
    ids_are_translated();
    start();
    aclrtPhysicalMemProp wanted = {.memAttr = ACL_HBM_MEM_HUGE, .location = {0, device}};
    aclrtDrvMemHandle physical;
    char *window;
    SUCCEEDS(aclrtMallocPhysical(&physical, BYTES, &wanted, 0));
    SUCCEEDS(aclrtReserveMemAddress((void **)&window, 2 * BYTES, 0, NULL, 0));
    EXPECT(grant(window, BYTES, device, 2), 507899);
    SUCCEEDS(aclrtMapMem(window, BYTES, 0, physical, 0));

    // As reported from an Ascend910B2: the user id is refused, and the card's is taken.
    REFUSED(grant(window, BYTES, device, 0), 507899, "one of [2]");
    SUCCEEDS(grant(window, BYTES, device, 2));
    REFUSED(grant(window, BYTES / 2, device, 2), 507899, "whole mapping");
    EXPECT(grant(window, BYTES, device, 64), 107000);
    EXPECT(grant(window, BYTES, host, 1), 107000);
    aclrtMemAccessDesc read_only = {.flags = ACL_RT_MEM_ACCESS_FLAGS_READ, .location = {2, device}};
    EXPECT(aclrtMemSetAccess(window, BYTES, &read_only, 1), 207000);
    EXPECT(aclrtMemSetAccess(window, BYTES, &read_only, 0), 107000);

    // A grant does for one mapping what peer access does for a device.
    SUCCEEDS(aclrtSetDevice(1));
    CHECK(access_of(window, device, 2) == 3 && access_of(window, device, 3) == 0 && access_of(window, host, 0) == 0);
    SUCCEEDS(grant(window, BYTES, device, 3));
    EXPECT(access_of(window, device, 3), 3);
    char *other = new_device("abc", 4);
    SUCCEEDS(aclrtMemcpy(window, 4, other, 4, ACL_MEMCPY_DEVICE_TO_DEVICE));
    SUCCEEDS(aclrtValueWrite(window + 8, 'v', 0, NULL) || aclrtSynchronizeStream(NULL));
    SUCCEEDS(aclrtFree(other) || aclrtResetDevice(1) || aclrtSetDevice(0) || aclrtResetDevice(0));

    SUCCEEDS(grant(window, BYTES, host, 0));
    CHECK(access_of(window, host, 0) == 3 && window[1] == 'b' && window[8] == 'v');
    window[0] = 'A';
    CHECK(device_holds(window, "Abc", 4));

    // A new mapping starts without grants.
    SUCCEEDS(aclrtUnmapMem(window) || aclrtMapMem(window, BYTES, 0, physical, 0));
    CHECK(access_of(window, device, 3) == 0 && access_of(window, host, 0) == 0);
    SUCCEEDS(aclrtUnmapMem(window) || aclrtReleaseMemAddress(window) || aclrtFreePhysical(physical));
    finish();
    return 0;
}
