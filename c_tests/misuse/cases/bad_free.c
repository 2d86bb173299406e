// A free of something that is not the start of a live allocation of that function.

#include "misuse/case.h"

CASE(twice) {
    void *memory = MALLOC(64); // related: allocation
    OK(aclrtFree(memory)); // related: free
    IF_WRONG(107000, aclrtFree(memory)); // finding: bad-free "already freed"
}

CASE(interior_pointer) {
    char *memory = FRESH(64); // related: allocation
    IF_WRONG(107000, aclrtFree(memory + 32)); // finding: bad-free "byte 32"
}

CASE(device_memory_as_pinned) {
    void *memory = FRESH(64); // related: allocation
    IF_WRONG(107000, aclrtFreeHost(memory)); // finding: bad-free "aclrtFree must"
}

CASE(pinned_memory_as_device) {
    void *pinned = PINNED(64); // related: allocation
    IF_WRONG(107000, aclrtFree(pinned)); // finding: bad-free "aclrtFreeHost must"
}

CASE(memory_from_malloc) {
    void *heap = calloc(1, 64);
    IF_WRONG(107000, aclrtFreeHost(heap)); // finding: bad-free
    free(heap);
}

CASE(range_is_released_while_mapped) {
    Mapping mapping = MAPPING(); // related: allocation
    IF_WRONG(107000, aclrtReleaseMemAddress(mapping.start)); // finding: bad-free "unmap it first"
    OK(aclrtUnmapMem(mapping.start));
    release_mapping(mapping);
}
