// Device memory is freed before the work that uses it was waited for. The work still gets its bytes.

#include "misuse/case.h"

CASE(input_is_freed) {
    unsigned char *input = MALLOC(64), *out = FRESH(64); // related: allocation
    OK(aclrtMemset(input, 64, 7, 64));
    OK(COPY(FLOATS(out, 16), FLOATS(input, 16), first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtFree(input)); // finding: free-in-flight "64 bytes" "src"
    DEVICE(64);
    OK(SYNC(first));
    EXPECT(7, BYTE_AT(out + 63));
}

CASE(output_is_freed) {
    void *out = MALLOC(64); // related: allocation
    OK(COPY(FLOATS(out, 16), FLOATS(DEVICE(64), 16), first)); // related: other-access
    OK(wrong ? aclrtFree(out) : aclrtFreeWithDevSync(out)); // finding: free-in-flight "selfRef"
}

CASE(only_one_of_two_readers_is_waited_for) {
    void *input = ZEROS(64); // related: allocation
    OK(DOWNLOAD(PINNED(64), input, 64, first)); // related: other-access
    OK(DOWNLOAD(PINNED(64), input, 64, second));
    OK(SYNC(second));
    UNLESS_WRONG(SYNC(first));
    OK(aclrtFree(input)); // finding: free-in-flight
}

CASE(work_behind_an_unrecorded_event_needs_it) {
    void *memory = MALLOC(64); // related: allocation
    aclrtEvent gate = FLAG_EVENT();
    OK(aclrtStreamWaitEvent(first, gate));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    IF_WRONG(0, aclrtFree(memory)); // finding: free-in-flight
    OK(aclrtRecordEvent(gate, second));
    OK(SYNC(first));
    UNLESS_WRONG(aclrtFree(memory));
}

CASE(mapping_is_unmapped) {
    Mapping mapping = MAPPING(); // related: allocation
    OK(FILL(mapping.start, 1, 64, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtUnmapMem(mapping.start)); // finding: free-in-flight
    release_mapping(mapping);
}
