// aclSetAclOpExecutorRepeatable fails where the card's does, and leaves the executor good for one launch.

#include <pthread.h>

#include <aclnnop/aclnn_cast.h>
#include <aclnnop/aclnn_copy.h>
#include <aclnnop/aclnn_index_add.h>
#include <aclnnop/aclnn_index_copy.h>
#include <aclnnop/aclnn_nonzero.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclsim/aclsim.h>

#include "lookup.h"

enum { SMALL = 100000, LARGE = SMALL + 1, NO = 561000 };

static uint64_t size;
static aclOpExecutor *executor;

// Plans a call, tries to make it repeatable, and throws it away.
#define REPEATS(status, op, ...)                                          \
    (SUCCEEDS(aclnn##op##GetWorkspaceSize(__VA_ARGS__, &size, &executor)), \
     EXPECT(aclSetAclOpExecutorRepeatable(executor), status), SUCCEEDS(aclDestroyAclOpExecutor(executor)))

static aclTensor *tensors[32];
static int tensor_count;

// Phase one reads no data, so any distinct addresses will do.
static aclTensor *at(uintptr_t address, aclDataType type, int64_t length, int64_t stride) {
    int64_t stored = length * stride;
    return tensors[tensor_count++] =
               aclCreateTensor(&length, 1, type, &stride, 0, ACL_FORMAT_ND, &stored, 1, (void *)(address << 24));
}

static void plans_that_copy_memory(void) {
    aclTensor *small = at(1, ACL_FLOAT, SMALL, 1), *large = at(1, ACL_FLOAT, LARGE, 1);
    REPEATS(NO, InplaceCopy, at(2, ACL_FLOAT, SMALL, 1), small);
    REPEATS(0, InplaceCopy, at(2, ACL_FLOAT, LARGE, 1), large);
    REPEATS(NO, InplaceCopy, large, large);
    REPEATS(0, InplaceCopy, at(2, ACL_FLOAT, SMALL, 2), small);
    REPEATS(NO, Cast, small, ACL_FLOAT, at(2, ACL_FLOAT, SMALL, 1));
    REPEATS(0, Cast, small, ACL_FLOAT16, at(2, ACL_FLOAT16, SMALL, 1));

    aclTensor *index = at(3, ACL_INT64, 4, 1), *source = at(4, ACL_FLOAT, 4, 1);
    REPEATS(NO, InplaceIndexCopy, large, 0, index, source);
    REPEATS(0, InplaceIndexCopy, at(1, ACL_FLOAT, LARGE, 2), 0, index, source);
    REPEATS(NO, IndexCopy, small, 0, index, source, at(2, ACL_FLOAT, SMALL, 1));
    REPEATS(0, IndexCopy, large, 0, index, source, at(2, ACL_FLOAT, LARGE, 1));
    REPEATS(NO, InplaceScatter, large, 0, index, source, 0);
    REPEATS(0, Scatter, large, 0, index, source, 0, at(2, ACL_FLOAT, LARGE, 1));
    float one = 1;
    aclScalar *alpha = aclCreateScalar(&one, ACL_FLOAT);
    REPEATS(NO, IndexAdd, large, 0, index, source, alpha, large);
    SUCCEEDS(aclDestroyScalar(alpha));
    REPEATS(NO, Nonzero, source, index);
}

static void *make_repeatable(void *planned) {
    EXPECT(aclSetAclOpExecutorRepeatable(planned), NO);
    return NULL;
}

static void only_the_latest_plan_of_the_thread(void) {
    Lookup a = new_lookup(0), b = new_lookup(0);
    aclOpExecutor *first = plan_lookup(&a), *second = plan_lookup(&b);
    REFUSED(aclSetAclOpExecutorRepeatable(first), NO, "must follow its own phase one");
    pthread_t other;
    SUCCEEDS(pthread_create(&other, NULL, make_repeatable, second));
    SUCCEEDS(pthread_join(other, NULL));
    SUCCEEDS(aclSetAclOpExecutorRepeatable(second));
    SUCCEEDS(aclDestroyAclOpExecutor(second));

    SUCCEEDS(aclnnGatherV3(a.workspace, WORKSPACE_BYTES, first, NULL));
    SUCCEEDS(aclrtSynchronizeStream(NULL));
    CHECK(holds_reversed_table(a.out));
    destroy_lookup(&a);
    destroy_lookup(&b);
}

static void older_products_copy_into_part_of_a_storage(void) {
    int64_t length = 4, stored = 8;
    aclTensor *part = tensors[tensor_count++] =
        aclCreateTensor(&length, 1, ACL_FLOAT16, NULL, 0, ACL_FORMAT_ND, &stored, 1, (void *)(2 << 24));
    REPEATS(0, Cast, at(1, ACL_FLOAT, 4, 1), ACL_FLOAT16, part);
    SUCCEEDS(aclsimSetProduct("Ascend310P"));
    REPEATS(NO, Cast, at(1, ACL_FLOAT, 4, 1), ACL_FLOAT16, part);
}

int main(void) {
    start();
    plans_that_copy_memory();
    only_the_latest_plan_of_the_thread();
    older_products_copy_into_part_of_a_storage();
    while (tensor_count > 0) {
        SUCCEEDS(aclDestroyTensor(tensors[--tensor_count]));
    }
    finish();
}
