// With --keep-going, a copy or fill that a card lets pass is reported, and does what lies inside its allocations.

// env: ACLSIM_KEEP_GOING=1
// findings: out-of-bounds overlap use-after-free

#include <aclsim/aclsim.h>

#include "check.h"

enum { SIZE = 8, FAR = 200 };
static char host[4 * FAR], *device;

// Checks the device's bytes and that the call was reported, and starts afresh.
static void expect_result(const char *bytes, const char *kind, int64_t count) {
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(device_holds(device, bytes, SIZE));
    EXPECT(aclsimCountFindings(kind), count);
    SUCCEEDS(aclrtMemcpy(device, SIZE, "01234567", SIZE, ACL_MEMCPY_HOST_TO_DEVICE));
}

static void overruns(void) {
    const aclrtMemcpyKind up = ACL_MEMCPY_HOST_TO_DEVICE, down = ACL_MEMCPY_DEVICE_TO_HOST;
    for (size_t at = 0; at < sizeof host; at++) {
        host[at] = (char)('a' + at % 25);
    }
    SUCCEEDS(aclrtMemcpy(device + 2, FAR, host, FAR, up));
    expect_result("01abcdef", "out-of-bounds", 1);
    SUCCEEDS(aclrtMemcpy(device - 3, 5, host, 5, up));
    expect_result("de234567", "out-of-bounds", 2);
    SUCCEEDS(aclrtMemsetAsync(device + 6, FAR, '-', FAR, NULL));
    expect_result("012345--", "out-of-bounds", 3);
    SUCCEEDS(aclrtMemset(device + FAR, 4, '-', 4));
    expect_result("01234567", "out-of-bounds", 4);
    // The first row is cut at its start and the third at its end, and the others are outside.
    SUCCEEDS(aclrtMemcpy2d(device - 2, 4, host, 5, 3, 100, up));
    expect_result("c1fgh5kl", "out-of-bounds", 5);
    SUCCEEDS(aclrtMemcpyAsync(device + 4, FAR, host, FAR, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, NULL));
    expect_result("0123abcd", "out-of-bounds", 6);

    SUCCEEDS(aclrtMemcpy(host, FAR, device + 5, FAR, down));
    CHECK(memcmp(host, "567de", 5) == 0);
    char *pinned = new_pinned(4);
    SUCCEEDS(aclrtMemcpyAsync(pinned, SIZE, device, SIZE, down, NULL));
    expect_result("01234567", "out-of-bounds", 8);
    CHECK(memcmp(pinned, "0123", 4) == 0);
    SUCCEEDS(aclrtFreeHost(pinned));
    EXPECT(aclsimCountFindings("out-of-bounds"), 8);
}

static void overlaps(void) {
    SUCCEEDS(aclrtMemcpy(device + 2, 5, device, 5, ACL_MEMCPY_DEVICE_TO_DEVICE));
    expect_result("01012347", "overlap", 1);
    SUCCEEDS(aclrtMemcpyAsync(device, 5, device + 2, 5, ACL_MEMCPY_DEVICE_TO_DEVICE, NULL));
    expect_result("23456567", "overlap", 2);
}

static void what_a_card_does_not_let_pass(void) {
    void *range;
    EXPECT(aclrtMemcpy(device, 4, host, SIZE, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
    EXPECT(aclrtMemcpy(device, 4, (void *)8, 4, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
    SUCCEEDS(aclrtReserveMemAddress(&range, 1, 0, NULL, 0));
    EXPECT(aclrtMemset(range, 4, 0, 4), 107000);
    SUCCEEDS(aclrtReleaseMemAddress(range) || aclrtFree(device));
    EXPECT(aclrtMemset(device, FAR, 0, FAR), 107000);
}

int main(void) {
    start();
    device = new_device("01234567", SIZE);
    overruns();
    overlaps();
    what_a_card_does_not_let_pass();
    finish();
    return 0;
}
