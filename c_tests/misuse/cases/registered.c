// Registered host memory is checked as pinned memory is, and so are batches as single copies are.

#include <sys/mman.h>

#include "misuse/case.h"

enum { BYTES = 1 << 16 };

#define PAGES() mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
#define REGISTER(host) ({ void *mapped_; OK(aclrtHostRegister(host, BYTES, ACL_HOST_REGISTER_MAPPED, &mapped_)); mapped_; })

CASE(registered_source_changes_before_the_wait) {
    char *host = PAGES();
    REGISTER(host); // related: allocation
    OK(UPLOAD(FRESH(64), host, 64, first)); // finding: host-buffer-in-flight "changed"
    UNLESS_WRONG(SYNC(first));
    host[0] = 1;
    OK(SYNC(first)); // related: synchronization
    OK(aclrtHostUnregister(host));
}

CASE(memory_is_unregistered_and_unmapped_under_its_copies) {
    char *host = PAGES(), *device = FRESH(64), *word = DEVICE(8);
    host[0] = 9;
    REGISTER(host); // related: allocation
    OK(aclrtValueWait(word, wrong, ACL_STREAM_WAIT_VALUE_EQ, first) || UPLOAD(device, host, 64, first));
    OK(DOWNLOAD(host + 64, device, 64, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtHostUnregister(host)); // finding: host-buffer-in-flight
    OK(munmap(host, BYTES) || aclrtValueWrite(word, 1, 0, second) || SYNC(first));
    EXPECT(9, BYTE_AT(device));
}

CASE(memory_is_unmapped_while_it_is_registered) {
    char *host = PAGES(), *device = FRESH(64);
    REGISTER(host); // related: allocation
    IF_WRONG(0, mprotect(host, BYTES, PROT_NONE));
    REFUSED(107000, UPLOAD(device, host, 64, first)); // finding: use-after-free "unmapped"
    OK(SYNC(first) || aclrtHostUnregister(host));
}

CASE(device_address_is_used_after_the_unregistration) {
    char *host = PAGES(), *mapped = REGISTER(host); // related: allocation
    IF_WRONG(0, aclrtHostUnregister(host)); // related: free
    REFUSED(161002, COPY(FLOATS(FRESH(64), 16), FLOATS(mapped, 16), first)); // finding: use-after-free // related: creation
    UNLESS_WRONG(SYNC(first) || aclrtHostUnregister(host));
}

CASE(download_races_with_an_operator_on_the_device_address) {
    char *host = PAGES(), *mapped = REGISTER(host); // related: allocation
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(mapped, 16), first)); // related: other-access
    UNLESS_WRONG(ORDER(first, second));
    OK(DOWNLOAD(host, DEVICE(64), 64, second)); // finding: stream-race
    OK(aclrtSynchronizeDevice() || aclrtHostUnregister(host));
}

CASE(pinned_memory_is_freed_while_it_is_registered) {
    void *host = MALLOC_HOST(BYTES);
    REGISTER(host); // related: creation
    UNLESS_WRONG(aclrtHostUnregister(host));
    OK(aclrtFreeHost(host)); // finding: undocumented "still registered"
}

BARE_CASE(registration_is_left_at_exit) {
    char *host = PAGES();
    OK(aclrtSetDevice(0));
    REGISTER(host); // finding: leak "registration"
    UNLESS_WRONG(aclrtHostUnregister(host));
}

static aclrtMemcpyBatchAttr up = {{0, ACL_MEM_LOCATION_TYPE_DEVICE}, {0, ACL_MEM_LOCATION_TYPE_HOST}, {0}};
static size_t sizes[] = {32, 32}, start;

#define UPLOAD_BOTH(to, from, stream) aclrtMemcpyBatchAsyncV2(to, sizes, from, sizes, 2, &up, &start, 1, stream)

CASE(two_copies_of_a_batch_write_the_same_bytes) {
    char *device = FRESH(64), *host = PINNED(64);
    void *to[] = {device, device + (wrong ? 31 : 32)}, *from[] = {host, host + 32};
    OK(UPLOAD_BOTH(to, from, first)); // finding: warning overlap "dsts[0]" "dsts[1]"
}

CASE(last_copy_of_a_batch_overruns) {
    char *device = TIGHT(64), *host = PINNED(64); // related: allocation
    void *to[] = {device, device + (wrong ? 33 : 32)}, *from[] = {memset(host, 1, 64), host + 32};
    REFUSED(107000, UPLOAD_BOTH(to, from, first)); // finding: out-of-bounds "dsts[1]"
    OK(SYNC(first));
    EXPECT(!wrong, BYTE_AT(device));
}

CASE(batch_is_not_waited_for) {
    char byte, *device = FRESH(64), *host = PINNED(64); // related: allocation
    void *to[] = {device, device + 32}, *from[] = {host, host + 32};
    OK(UPLOAD_BOTH(to, from, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(READ(&byte, device + 40, 1)); // finding: missing-sync
}
