// Copies and fills: at once, on a stream, and by rows.

// findings: out-of-bounds overlap host-memory-as-device

#include <aclsim/aclsim.h>

#include "check.h"

static aclrtStream stream;
static char *device, *other, *pinned;
static sem_t gate;

static void checks_come_in_the_cards_order(void) {
    char host[16] = "";
    const aclrtMemcpyKind up = ACL_MEMCPY_HOST_TO_DEVICE;
    SUCCEEDS(aclrtMemcpy(NULL, 0, NULL, 0, (aclrtMemcpyKind)99));
    SUCCEEDS(aclrtMemcpyAsync(NULL, 0, NULL, 0, (aclrtMemcpyKind)99, stream));
    SUCCEEDS(aclrtMemset(NULL, 0, 0, 0));
    REFUSED(aclrtMemcpy(device, 4, NULL, 8, up), 100000, "src is null");
    REFUSED(aclrtMemcpy(device, 4, host, 8, ACL_MEMCPY_INNER_DEVICE_TO_DEVICE), 100000, "kind is 6");
    REFUSED(aclrtMemcpy(device, 4, host, 8, up), 107000, "count is 8; it must be at most destMax, 4");
    SUCCEEDS(aclrtMemcpy(device, 8, device, 8, up));
    EXPECT(aclrtMemset(NULL, 4, 0, 8), 100000);
    EXPECT(aclrtMemset(device, 4, 0, 8), 107000);
    EXPECT(aclrtMemsetAsync(device, 4, 0, 8, stream), 107000);

    REFUSED(aclrtMemcpy(device + 56, 16, host, 16, up), 107000, "72 bytes");
    EXPECT(aclrtMemcpy(device, SIZE_MAX, host, SIZE_MAX, up), 107000);
    EXPECT(aclrtMemcpy(device, 8, (void *)8, 8, up), 107000);
    EXPECT(aclrtMemcpy(device, 8, device + 4, 8, ACL_MEMCPY_DEVICE_TO_DEVICE), 107000);
    EXPECT(aclrtMemset(host, 4, 0, 4), 107000);
    CHECK(device_holds(device, "0123456789abcdef", 16));
}

static void addresses_decide_the_direction(void) {
    char host[5] = "";
    SUCCEEDS(aclrtMemcpy(host, 4, device + 2, 4, ACL_MEMCPY_HOST_TO_DEVICE));
    SUCCEEDS(aclrtMemcpy(pinned, 4, host, 4, ACL_MEMCPY_DEVICE_TO_DEVICE));
    SUCCEEDS(aclrtMemset(pinned + 1, 2, 0x100 + 'x', 2));
    SUCCEEDS(aclrtMemcpyAsync(other, 4, pinned, 4, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(device_holds(other, "2xx5", 4));
    EXPECT(aclrtMemcpyAsync(pinned + 8, 4, pinned, 4, ACL_MEMCPY_HOST_TO_DEVICE, stream), 207000);
    EXPECT(aclrtMemcpyAsync(host, 4, pinned, 4, ACL_MEMCPY_HOST_TO_HOST, stream), 207000);
}

static void pinned_copies_are_queued(void) {
    memcpy(pinned, "sent....", 8);
    hold(stream, &gate);
    SUCCEEDS(aclrtMemcpyAsync(other, 4, pinned, 4, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    SUCCEEDS(aclrtMemsetAsync(other, 1, 'w', 1, stream));
    SUCCEEDS(aclrtMemcpyAsync(pinned + 4, 4, other, 4, ACL_MEMCPY_DEFAULT, stream));
    CHECK(memcmp(pinned, "sent....", 8) == 0);
    sem_post(&gate);
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(memcmp(pinned, "sentwent", 8) == 0);
}

static void pageable_copies_synchronise(void) {
    char host[4];
    SUCCEEDS(aclrtMemsetAsync(other, 4, 'p', 4, stream));
    SUCCEEDS(aclrtMemcpyAsync(host, 4, other, 4, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    CHECK(memcmp(host, "pppp", 4) == 0);
    REFUSED(aclrtMemcpyAsync(host, 4, other, 4, ACL_MEMCPY_HOST_TO_DEVICE, stream), 107000, "kind");
    EXPECT(aclrtMemcpyAsync(other, 4, host, 4, ACL_MEMCPY_HOST_TO_HOST, stream), 107000);
    // The card lets this one through.
    int64_t reported = aclsimCountFindings("host-memory-as-device");
    SUCCEEDS(aclrtMemcpyAsync(other, 4, host, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
    EXPECT(aclsimCountFindings("host-memory-as-device"), reported + 1);
}

static void a_staged_upload_reads_its_source_at_once(void) {
    char host[] = "then";
    hold(stream, &gate);
    SUCCEEDS(aclrtMemcpyAsync(other, 4, host, 4, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, stream));
    memcpy(host, "now!", 4);
    sem_post(&gate);
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(device_holds(other, "then", 4));
    EXPECT(aclrtMemcpyAsync(pinned, 4, other, 4, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, stream), 107000);
}

static void rows(void) {
    char host[] = "........";
    const aclrtMemcpyKind down = ACL_MEMCPY_DEVICE_TO_HOST, across = ACL_MEMCPY_DEVICE_TO_DEVICE;
    SUCCEEDS(aclrtMemcpy2d(host, 3, device + 1, 5, 2, 3, down));
    CHECK(strcmp(host, "12.67.bc") == 0);
    SUCCEEDS(aclrtMemsetAsync(other, 16, '-', 16, stream));
    SUCCEEDS(aclrtMemcpy2dAsync(other, 4, device, 2, 1, 4, across, stream));
    SUCCEEDS(aclrtMemcpy2dAsync(pinned, 2, other, 4, 2, 4, down, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(memcmp(pinned, "0-2-4-6-", 8) == 0);

    SUCCEEDS(aclrtMemcpy2d(NULL, 0, NULL, 0, 0, 3, down));
    REFUSED(aclrtMemcpy2d(host, 1, device, 4, 2, 2, down), 100000, "dpitch");
    EXPECT(aclrtMemcpy2d(host, 2, pinned, 2, 2, 2, ACL_MEMCPY_HOST_TO_HOST), 100000);
    EXPECT(aclrtMemcpy2d(other, 2, device, 2, 2, 2, across), 207000);
    EXPECT(aclrtMemcpy2d(other, 2, device, 2, 2, 2, ACL_MEMCPY_DEFAULT), 107000);
    EXPECT(aclrtMemcpy2d(host, 2, device, 2, 2, 2, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
    EXPECT(aclrtMemcpy2dAsync(pinned, 2, pinned + 8, 2, 2, 2, ACL_MEMCPY_DEFAULT, stream), 107000);
    EXPECT(aclrtMemcpy2d(host, 2, device, 32, 2, 3, down), 107000);
    EXPECT(aclrtMemcpy2d(host, 2, device, SIZE_MAX, 2, 3, down), 107000);
}

int main(void) {
    start();
    stream = new_stream();
    device = new_device("0123456789abcdef", 16);
    other = new_device(NULL, 16);
    pinned = new_pinned(16);
    checks_come_in_the_cards_order();
    addresses_decide_the_direction();
    pinned_copies_are_queued();
    pageable_copies_synchronise();
    a_staged_upload_reads_its_source_at_once();
    rows();
    SUCCEEDS(aclrtFree(device));
    SUCCEEDS(aclrtFree(other));
    SUCCEEDS(aclrtFreeHost(pinned));
    SUCCEEDS(aclrtDestroyStream(stream));
    finish();
    return 0;
}
