// An allocator marks the blocks that it hands out, and mistakes inside its one allocation are found.

#include <aclsim/aclsim.h>

#include "misuse/case.h"

CASE(reused_block_is_read_before_it_is_written) {
    char *pool = DEVICE(1024);
    OK(aclsimMarkAllocated(pool + 512, 64)); // related: allocation
    UNLESS_WRONG(FILL(pool + 512, 0, 64, first));
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(pool + 512, 16), first)); // finding: uninitialized-read
}

CASE(operand_runs_into_the_next_block) {
    char *pool = DEVICE(1024);
    OK(aclsimMarkAllocated(pool, wrong ? 32 : 64)); // related: allocation
    OK(COPY(FLOATS(pool, 16), FLOATS(DEVICE(64), 16), first)); // finding: out-of-bounds "64 bytes" "has 32"
}

CASE(block_is_used_after_its_pool_took_it_back) {
    char *pool = DEVICE(1024);
    OK(aclsimMarkAllocated(pool, 64)); // related: allocation
    OK(FILL(pool, 0, 64, first));
    OK(aclsimMarkFreed(pool)); // related: free
    UNLESS_WRONG(aclsimMarkAllocated(pool, 128));
    OK(FILL(pool, 0, 64, first)); // finding: use-after-free "pool has freed"
}

CASE(block_is_freed_twice) {
    char *pool = DEVICE(1024);
    OK(aclsimMarkAllocated(pool, 64)); // related: allocation
    OK(aclsimMarkFreed(pool)); // related: free
    IF_WRONG(100000, aclsimMarkFreed(pool)); // finding: bad-free "free already"
}

CORRECT(launch_on_the_earlier_contents_is_still_queued) {
    char *pool = DEVICE(1024);
    OK(COPY(FLOATS(FRESH(64), 16), FLOATS(pool, 16), first));
    OK(aclsimMarkUnwritten(pool, 32));
    OK(COPY(FLOATS(pool, 16), FLOATS(DEVICE(64), 16), first));
    EXPECT(100000, aclsimMarkAllocated(pool + 1000, 512));
    EXPECT(100000, aclsimMarkUnwritten(&pool, 8));
}
