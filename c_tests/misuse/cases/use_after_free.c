// A tensor, a workspace or a copy names freed memory.

#include "misuse/case.h"

CASE(tensor_is_freed_between_the_phases) {
    void *memory = ZEROS(64); // related: allocation
    aclTensor *input = FLOATS(memory, 16); // related: creation
    Plan plan = PLAN(InplaceCopy, FLOATS(FRESH(64), 16), input);
    IF_WRONG(0, aclrtFree(memory)); // related: free
    REFUSED(161002, aclnnInplaceCopy(FRESH(plan.size), plan.size, plan.executor, first)); // finding: use-after-free
    UNLESS_WRONG(aclrtFreeWithDevSync(memory));
}

CASE(copy_reads_freed_memory_after_new_allocations) {
    char host[8], *memory = ZEROS(64); // related: allocation
    IF_WRONG(0, aclrtFree(memory)); // related: free
    for (int count = 0; count < 100; count++) {
        DEVICE(64);
    }
    REFUSED(107000, READ(host, memory + 8, 8)); // finding: use-after-free
    UNLESS_WRONG(aclrtFree(memory));
}

CASE(upload_names_freed_pinned_memory) {
    void *pinned = MALLOC_HOST(64); // related: allocation
    IF_WRONG(0, aclrtFreeHost(pinned)); // related: free
    REFUSED(107000, UPLOAD(FRESH(64), pinned, 64, first)); // finding: use-after-free "aclrtFreeHost"
    UNLESS_WRONG(aclrtFreeHostWithDevSync(pinned));
}

CASE(fill_names_an_unmapped_range) {
    Mapping mapping = MAPPING(); // related: allocation
    IF_WRONG(0, aclrtUnmapMem(mapping.start)); // related: free
    REFUSED(107000, aclrtMemset(mapping.start, 64, 0, 64)); // finding: use-after-free "unmapped"
    UNLESS_WRONG(aclrtUnmapMem(mapping.start));
    release_mapping(mapping);
}

BARE_CASE(memory_is_used_after_a_reset_has_reclaimed_it) {
    OK(aclrtSetDevice(0));
    void *memory = MALLOC(64); // finding: leak // related: allocation
    IF_WRONG(0, aclrtResetDevice(0)); // related: destruction free
    OK(aclrtSetDevice(0));
    REFUSED(107000, aclrtMemset(memory, 64, 0, 64)); // finding: use-after-free "aclrtResetDevice"
    UNLESS_WRONG(aclrtFree(memory));
}

CASE(host_reads_freed_pinned_memory) {
    void *pinned = MALLOC_HOST(64); // related: allocation
    OK(DOWNLOAD(pinned, DEVICE(64), 64, first));
    OK(UPLOAD(FRESH(64), pinned, 64, first));
    OK(SYNC(first));
    IF_WRONG(0, aclrtFreeHost(pinned)); // related: free
    EXPECT(0, *(volatile char *)pinned); // finding: use-after-free "aclrtFreeHost" // crashes
    OK(aclrtFreeHost(pinned));
}

CASE(result_is_to_be_written_to_freed_pinned_memory) {
    int32_t *device = MALLOC_HOST(4); // related: allocation
    IF_WRONG(0, aclrtFreeHost(device)); // related: free
    REFUSED(100000, aclrtGetDevice(device)); // finding: use-after-free "deviceId"
    UNLESS_WRONG(aclrtFreeHost(device));
}
