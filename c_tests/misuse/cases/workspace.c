// The workspace is missing, or smaller than phase one asked for.

#include "misuse/case.h"

CASE(address_is_null) {
    Plan plan = SOME_PLAN(); // related: creation
    void *workspace = wrong ? NULL : FRESH(plan.size);
    REFUSED(161001, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: workspace "null"
}

CASE(left_out_altogether) {
    Plan plan = SOME_PLAN(); // related: creation
    void *workspace = wrong ? NULL : FRESH(plan.size);
    REFUSED(161001, aclnnInplaceCopy(workspace, wrong ? 0 : plan.size, plan.executor, first)); // finding: workspace
}

CASE(size_is_too_small) {
    Plan plan = SOME_PLAN(); // related: creation
    uint64_t size = plan.size - wrong;
    REFUSED(161002, aclnnInplaceCopy(FRESH(plan.size), size, plan.executor, first)); // finding: workspace "asked for"
}

CASE(allocation_is_smaller_than_the_size_passed) {
    Plan plan = SOME_PLAN();
    void *workspace = (char *)TIGHT(plan.size) + wrong; // related: allocation
    REFUSED(161002, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: workspace
}
