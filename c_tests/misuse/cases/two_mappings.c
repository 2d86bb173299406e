// One physical allocation is mapped at two addresses, and is the same memory at both.

#include "misuse/case.h"

#define SECOND_VIEW(mapping)                                                                                           \
    ({ OK(aclrtMapMem(mapping.start + GRANULE, GRANULE, 0, mapping.physical, 0)); mapping.start + GRANULE; })

static void release_both(Mapping mapping) {
    OK(aclrtSynchronizeDevice());
    OK(aclrtUnmapMem(mapping.start + GRANULE));
    OK(aclrtUnmapMem(mapping.start));
    release_mapping(mapping);
}

CASE(two_streams_write_through_different_mappings) {
    Mapping mapping = MAPPING(); // related: allocation
    OK(FILL(mapping.start, 1, 64, first)); // related: other-access
    char *alias = SECOND_VIEW(mapping);
    OK(FILL(alias + (wrong ? 63 : 64), 2, 64, second)); // finding: stream-race
    release_both(mapping);
}

CASE(host_reads_what_an_operator_writes_through_the_other_mapping) {
    Mapping mapping = MAPPING(); // related: allocation
    char *alias = SECOND_VIEW(mapping);
    OK(COPY(FLOATS(alias, 16), FLOATS(DEVICE(64), 16), first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    BYTE_AT(mapping.start); // finding: missing-sync
    release_both(mapping);
}

CASE(copy_overlaps_its_source) {
    Mapping mapping = MAPPING(); // related: allocation
    char *to = SECOND_VIEW(mapping) + (wrong ? 63 : 64);
    REFUSED(107000, aclrtMemcpy(to, 64, mapping.start, 64, ACL_MEMCPY_DEFAULT)); // finding: overlap "two mappings"
    release_both(mapping);
}

CASE(output_overlaps_an_input) {
    Mapping mapping = MAPPING(); // related: allocation
    char *to = SECOND_VIEW(mapping) + (wrong ? 60 : 64);
    OK(aclrtMemset(mapping.start, 64, 0, 64));
    REFUSED(161002, COPY(FLOATS(to, 16), FLOATS(mapping.start, 16), first)); // finding: overlap "two mappings"
    release_both(mapping);
}

CASE(rows_of_an_output_are_the_same_bytes) {
    Mapping mapping = MAPPING(); // related: allocation
    SECOND_VIEW(mapping);
    aclTensor *out = VIEW(mapping.start, 0, 2, 4, GRANULE / 4 + (wrong ? 3 : 4));
    REFUSED(161002, COPY(out, FLOATS(DEVICE(32), 2, 4), first)); // finding: overlap "two mappings"
    release_both(mapping);
}

CASE(what_is_unwritten_is_so_through_every_mapping) {
    Mapping mapping = MAPPING(); // related: allocation
    char *alias = SECOND_VIEW(mapping);
    OK(aclrtMemset(mapping.start, 64, 0, wrong ? 60 : 64));
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(alias, 16), first)); // finding: uninitialized-read "2097212..2097216"
    release_both(mapping);
}

CORRECT(operator_works_in_place_through_two_mappings) {
    float values[] = {1, 2, 3, 4};
    Mapping mapping = MAPPING();
    char *alias = SECOND_VIEW(mapping);
    aclScalar *one = aclCreateScalar(values, ACL_FLOAT);
    OK(WRITE(mapping.start, values, 16));
    OK(LAUNCH(Add, first, FLOATS(mapping.start, 4), FLOATS(mapping.start, 4), one, FLOATS(alias, 4)));
    OK(SYNC(first));
    OK(READ(values, mapping.start, 16));
    EXPECT(true, values[0] == 2 && values[3] == 8);
    OK(aclDestroyScalar(one));
    release_both(mapping);
}

CORRECT(one_mapping_is_replaced_while_the_other_is_in_use) {
    Mapping mapping = MAPPING(), other = MAPPING();
    OK(FILL(SECOND_VIEW(mapping), 1, 64, first));
    OK(aclrtUnmapMem(mapping.start));
    OK(aclrtMapMem(mapping.start, GRANULE, 0, other.physical, 0));
    OK(FILL(mapping.start, 2, 64, second));
    OK(aclrtSynchronizeDevice());
    EXPECT(1, BYTE_AT(mapping.start + GRANULE));
    EXPECT(2, BYTE_AT(other.start));
    release_both(mapping);
    OK(aclrtUnmapMem(other.start));
    release_mapping(other);
}

CASE(queued_work_keeps_the_memory_that_it_was_given) {
    Mapping mapping = MAPPING(); // related: allocation
    Mapping other = MAPPING();
    aclrtEvent gate = FLAG_EVENT();
    char *alias = SECOND_VIEW(mapping);
    IF_WRONG(0, aclrtStreamWaitEvent(first, gate));
    OK(FILL(mapping.start, 1, 64, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtUnmapMem(mapping.start)); // finding: free-in-flight
    OK(aclrtMapMem(mapping.start, GRANULE, 0, other.physical, 0));
    OK(aclrtRecordEvent(gate, second));
    OK(SYNC(first));
    EXPECT(1, BYTE_AT(alias));
    EXPECT(0, BYTE_AT(mapping.start));
    release_both(mapping);
    OK(aclrtUnmapMem(other.start));
    release_mapping(other);
}
