// Destructors give things back after the reset or aclFinalize. That is worth a warning at most, once for each thing.

// findings: any

#include <aclsim/aclsim.h>

#include "check.h"

static aclrtStream stream;
static aclrtEvent event;
static char *device, *other, *pinned;

static void make_everything(void) {
    SUCCEEDS(aclsimClearFindings());
    start();
    stream = new_stream();
    SUCCEEDS(aclrtCreateEvent(&event) || aclrtSubscribeReport(1, stream));
    device = new_device(NULL, 64), other = new_device(NULL, 64), pinned = new_pinned(64);
}

static void expect_only_warnings(void) {
    aclsimFinding finding;
    CHECK(aclsimCountFindings("leak") == 4);
    for (size_t index = 0; index < aclsimGetFindingCount(); index++) {
        CHECK(aclsimGetFinding(index, &finding) == 0 && strcmp(finding.severity, "warning") == 0);
    }
}

static void a_second_release_is_a_mistake(void) {
    EXPECT(aclrtFree(device), 107000);
    EXPECT(aclrtDestroyStream(stream), 107017);
    EXPECT(aclrtDestroyEvent(event), 107017);
    CHECK(aclsimCountFindings("bad-free") == 1 && aclsimCountFindings("bad-handle") == 2);
}

static void after_the_reset(void) {
    make_everything();
    finish();
    SUCCEEDS(aclrtFree(device));
    EXPECT(aclrtFreeWithDevSync(other), 107002);
    EXPECT(aclrtFreeHostWithDevSync(pinned), 107002);
    SUCCEEDS(aclrtFreeHost(pinned));
    EXPECT(aclrtUnSubscribeReport(1, stream), 107017);
    EXPECT(aclrtDestroyStream(stream), 107017);
    EXPECT(aclrtDestroyEvent(event), 107017);
    EXPECT(aclrtDeviceDisablePeerAccess(1), 107002);
    expect_only_warnings();
    a_second_release_is_a_mistake();
}

// The card's aclFinalize leaves the device and all that is on it alone.
static void after_finalize(void) {
    make_everything();
    SUCCEEDS(aclFinalize());
    SUCCEEDS(aclrtFree(device) || aclrtFreeWithDevSync(other) || aclrtFreeHostWithDevSync(pinned));
    SUCCEEDS(aclrtUnSubscribeReport(1, stream) || aclrtDestroyStreamForce(stream) || aclrtDestroyEvent(event));
    SUCCEEDS(aclrtResetDevice(0));
    expect_only_warnings();
    a_second_release_is_a_mistake();
}

int main(void) {
    after_the_reset();
    after_finalize();
    return 0;
}
