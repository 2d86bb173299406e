// An operator reads device memory that nothing wrote.

#include "misuse/case.h"

CASE(input_was_never_written) {
    void *input = FRESH(64); // related: allocation
    UNLESS_WRONG(FILL(input, 0, 64, first));
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(input, 16), first)); // finding: uninitialized-read "src" "0..64"
}

CASE(upload_counted_elements_instead_of_bytes) {
    float host[16] = {0};
    void *input = FRESH(64); // related: allocation
    OK(WRITE(input, host, wrong ? 16 : sizeof host));
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(input, 16), first)); // finding: uninitialized-read "16..64"
}

CASE(view_reads_the_padding_of_a_strided_write) {
    void *matrix = FRESH(128); // related: allocation
    OK(COPY(VIEW(matrix, 0, 4, 4, 8), FLOATS(DEVICE(64), 4, 4), first));
    OK(COPY(FLOATS(FRESH(64), 4, 4), VIEW(matrix, wrong ? 1 : 0, 4, 4, 8), first)); // finding: uninitialized-read
}

CASE(gather_picks_an_unfilled_row_of_a_partly_filled_table) {
    int32_t rows[] = {1, 0, wrong ? 5 : 3};
    void *table = FRESH(8 * 16); // related: allocation
    OK(aclrtMemset(table, 4 * 16, 0, 4 * 16));
    aclTensor *index = TENSOR(ACL_INT32, UPLOADED(rows), 3), *out = FLOATS(FRESH(48), 3, 4);
    OK(LAUNCH(GatherV3, first, FLOATS(table, 8, 4), 0, index, 0, 1, out)); // finding: uninitialized-read "self"
}

CASE(accumulator_was_not_cleared) {
    float one = 1;
    aclScalar *alpha = aclCreateScalar(&one, ACL_FLOAT);
    void *sum = FRESH(64); // related: allocation
    UNLESS_WRONG(FILL(sum, 0, 64, first));
    OK(LAUNCH(InplaceAdd, first, FLOATS(sum, 16), FLOATS(DEVICE(64), 16), alpha)); // finding: uninitialized-read
    OK(aclDestroyScalar(alpha));
}

CASE(copy_on_the_device_hands_on_what_is_unwritten) {
    char *from = FRESH(64), *to = DEVICE(128); // related: allocation
    OK(FILL(from, 1, wrong ? 48 : 64, first));
    OK(aclrtMemcpyAsync(to + 64, 64, from, 64, ACL_MEMCPY_DEVICE_TO_DEVICE, first));
    OK(COPY(FLOATS(FRESH(128), 32), FLOATS(to, 32), first)); // finding: uninitialized-read "bytes 112..128"
}

CASE(long_column_leaves_its_neighbour_unwritten) {
    enum { ROWS = 3000 };
    char *matrix = FRESH(ROWS * 8); // related: allocation
    OK(COPY(VIEW(matrix, 0, ROWS, 1, 2), FLOATS(DEVICE(ROWS * 4), ROWS, 1), first));
    aclTensor *corners = VIEW(matrix, 0, 2, 1, 2 * (ROWS - 1) + wrong);
    OK(COPY(FLOATS(FRESH(8), 2, 1), corners, first)); // finding: uninitialized-read "bytes 23996..24000"
}
