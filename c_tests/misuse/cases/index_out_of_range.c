// An index lies outside the axis that it selects from.

#include "misuse/case.h"

#define GATHER(rows, mode, out)                                                                                        \
    LAUNCH(GatherV3, first, FLOATS(DEVICE(32), 4, 2), 0, TENSOR(ACL_INT64, UPLOADED(rows), 3), 0, mode,                \
           FLOATS(out, 3, 2))

CASE(index_equals_the_bound) {
    int64_t rows[] = {0, wrong ? 4 : 3, 1};
    OK(GATHER(rows, 1, FRESH(24))); // finding: index-out-of-range "holds 4" "position 1" "[0, 4)"
    REFUSED(507035, SYNC(first));
    OK(SYNC(first));
}

CASE(index_is_negative) {
    int64_t rows[] = {0, 1, wrong ? -1 : 3};
    OK(GATHER(rows, 1, FRESH(24))); // finding: index-out-of-range "holds -1" "position 2"
    REFUSED(507035, aclrtSynchronizeDevice());
}

CASE(index_is_in_range_only_in_its_low_half) {
    int64_t rows[] = {wrong ? (1LL << 32) + 1 : 1, 1, 1};
    OK(GATHER(rows, 1, FRESH(24))); // finding: index-out-of-range "holds 4294967297"
    REFUSED(507035, SYNC(first));
}

CASE(product_writes_zeros_and_mode_2_asks_for_that) {
    int64_t rows[] = {9, 0, 1};
    void *out = FRESH(24);
    OK(aclsimSetProduct("Ascend950"));
    OK(aclrtMemset(out, 24, 7, 24));
    OK(GATHER(rows, wrong ? 1 : 2, out)); // finding: index-out-of-range "holds 9" "zeros"
    OK(SYNC(first));
    EXPECT(0, BYTE_AT(out));
}

CASE(first_of_several_is_named_however_the_work_is_split) {
    enum { COUNT = 1 << 13, WIDTH = 128 };
    static int32_t rows[COUNT];
    rows[3000] = wrong ? 77 : 0;
    rows[COUNT - 1] = wrong ? 88 : 0;
    aclTensor *table = FLOATS(DEVICE(4 * WIDTH), 1, WIDTH), *index = TENSOR(ACL_INT32, UPLOADED(rows), COUNT);
    aclTensor *out = FLOATS(FRESH(4 * WIDTH * COUNT), COUNT, WIDTH);
    OK(LAUNCH(Embedding, first, table, index, out)); // finding: index-out-of-range "holds 77 at position 3000"
    REFUSED(507035, SYNC(first));
}
