// A view, a copy or a fill leaves its allocation.

#include "misuse/case.h"

CASE(offset_pushes_a_view_out) {
    void *memory = TIGHT(64); // related: allocation
    aclTensor *input = VIEW(memory, wrong ? 1 : 0, 4, 4, 4); // related: creation
    REFUSED(161002, COPY(FLOATS(FRESH(64), 4, 4), input, first)); // finding: out-of-bounds "src needs 68" "has 64"
}

CASE(stride_pushes_a_view_out) {
    void *memory = TIGHT(96); // related: allocation
    aclTensor *out = VIEW(memory, 0, 4, 4, wrong ? 7 : 6); // related: creation
    REFUSED(161002, COPY(out, FLOATS(DEVICE(64), 4, 4), first)); // finding: out-of-bounds "needs 100" "has 96"
}

CASE(copy_is_one_byte_too_long) {
    char host[64] = {1}, *memory = TIGHT(32); // related: allocation
    REFUSED(107000, WRITE(memory, host, wrong ? 33 : 32)); // finding: out-of-bounds "dst needs 33" "has 32"
    EXPECT(!wrong, BYTE_AT(memory));
}

CASE(download_overruns_pinned_memory) {
    void *pinned = PINNED(32); // related: allocation
    REFUSED(107000, DOWNLOAD(pinned, DEVICE(64), wrong ? 64 : 32, first)); // finding: out-of-bounds
}

CASE(fill_starts_past_the_end) {
    char *memory = TIGHT(64); // related: allocation
    REFUSED(107000, FILL(memory + (wrong ? 64 : 63), 0, 1, first)); // finding: out-of-bounds "offset 64"
}

CASE(fill_starts_before_the_start) {
    FRESH(64);
    char *memory = FRESH(64); // related: allocation
    REFUSED(107000, aclrtMemset(memory - (wrong ? 4 : 0), 8, 0, 8)); // finding: out-of-bounds "offset -4"
}

CASE(last_row_of_a_2d_copy_is_outside) {
    char host[64], *from = (char *)TIGHT(64) + 8; // related: allocation
    size_t width = wrong ? 9 : 8;
    REFUSED(107000, aclrtMemcpy2d(host, 16, from, 16, width, 4, ACL_MEMCPY_DEVICE_TO_HOST)); // finding: out-of-bounds
}

CASE(fill_runs_into_addresses_that_are_only_reserved) {
    Mapping mapping = MAPPING(); // related: allocation
    REFUSED(107000, aclrtMemset(mapping.start + GRANULE - 8, 16, 0, wrong ? 9 : 8)); // finding: out-of-bounds "mapped"
    OK(aclrtUnmapMem(mapping.start));
    release_mapping(mapping);
}

CASE(copy_reaches_into_the_padding) {
    char host[64] = {[63] = 7}, *memory = DEVICE(wrong ? 20 : 64); // related: allocation
    OK(WRITE(memory, host, 64)); // finding: warning out-of-bounds "dst needs 64" "has 20"
}

CASE(view_reaches_into_the_padding) {
    void *memory = DEVICE(wrong ? 20 : 32); // related: allocation
    OK(COPY(FLOATS(FRESH(32), 8), FLOATS(memory, 8), first)); // finding: warning out-of-bounds "src needs 32"
}

CASE(fill_reaches_past_the_padding) {
    void *memory = FRESH(wrong ? 20 : 65); // related: allocation
    REFUSED(107000, aclrtMemset(memory, 65, 0, 65)); // finding: out-of-bounds "needs 65" "has 20" "--keep-going"
}

CASE(host_reads_past_the_end_of_pinned_memory) {
    volatile char *pinned = PINNED(192); // related: allocation
    EXPECT(0, pinned[wrong ? 192 : 191]); // finding: out-of-bounds "offset 192" // crashes
}

CASE(host_writes_just_past_the_end_of_pinned_memory) {
    char *pinned = MALLOC_HOST(100); // related: allocation
    pinned[wrong ? 100 : 99] = 1;
    OK(aclrtFreeHost(pinned)); // finding: out-of-bounds "offset 100"
}
