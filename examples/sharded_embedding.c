// An embedding table that is split by rows over all devices, with a thread for each. Each rank gathers the rows that it
// has, and a row of zeros for the others; an all-reduce then gives every rank the whole batch.
//
// env: ACLSIM_DEVICES=2
// env: ACLSIM_DEVICES=4

#include <pthread.h>

#include "aclnnop/aclnn_gather_v3.h"
#include "common.h"
#include "hccl/hccl.h"

enum { MOST_RANKS = 64, ROWS_PER_RANK = 100, WIDTH = 8, BATCH = 32, NEARBY_INDICES = 1 };

typedef struct {
    pthread_t thread;
    uint32_t number;
    int right_rows;
} Rank;

static HcclRootInfo root;
static uint32_t rank_count;

static int64_t token(int position) { return (position * 37 + 11) % (rank_count * ROWS_PER_RANK); }

static float weight(int64_t row, int column) { return (float)row + (float)column / WIDTH; }

static void *run_rank(void *argument) {
    Rank *rank = argument;
    aclrtStream stream;
    HcclComm comm;
    CHECK(aclrtSetDevice((int32_t)rank->number));
    CHECK(aclrtCreateStream(&stream));
    CHECK(HcclCommInitRootInfo(rank_count, &root, rank->number, &comm));

    // The last row stays zero.
    float shard[ROWS_PER_RANK + 1][WIDTH] = {{0}}, batch[BATCH][WIDTH];
    int64_t first_row = rank->number * ROWS_PER_RANK, rows[BATCH];
    for (int i = 0; i < ROWS_PER_RANK * WIDTH; i++) {
        shard[i / WIDTH][i % WIDTH] = weight(first_row + i / WIDTH, i % WIDTH);
    }
    for (int i = 0; i < BATCH; i++) {
        rows[i] = token(i) / ROWS_PER_RANK == rank->number ? token(i) - first_row : ROWS_PER_RANK;
    }
    Tensor table = create_tensor((Shape){2, {ROWS_PER_RANK + 1, WIDTH}}, ACL_FLOAT, shard);
    Tensor index = create_tensor((Shape){1, {BATCH}}, ACL_INT64, rows);
    Tensor out = create_tensor((Shape){2, {BATCH, WIDTH}}, ACL_FLOAT, NULL);

    uint64_t workspace_size;
    aclOpExecutor *executor;
    CHECK(aclnnGatherV3GetWorkspaceSize(table.descriptor, 0, index.descriptor, 0, NEARBY_INDICES, out.descriptor,
                                        &workspace_size, &executor));
    void *workspace = allocate_workspace(workspace_size);
    // Both are only queued, and the stream keeps them in order.
    CHECK(aclnnGatherV3(workspace, workspace_size, executor, stream));
    CHECK(HcclAllReduce(out.memory, out.memory, BATCH * WIDTH, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, stream));
    CHECK(aclrtSynchronizeStream(stream));
    CHECK(aclrtMemcpy(batch, sizeof batch, out.memory, out.bytes, ACL_MEMCPY_DEVICE_TO_HOST));

    for (int i = 0; i < BATCH; i++) {
        int column = 0;
        while (column < WIDTH && batch[i][column] == weight(token(i), column)) {
            column++;
        }
        rank->right_rows += column == WIDTH;
    }
    free_workspace(workspace);
    destroy_tensor(table);
    destroy_tensor(index);
    destroy_tensor(out);
    CHECK(HcclCommDestroy(comm));
    CHECK(aclrtDestroyStream(stream));
    CHECK(aclrtResetDevice((int32_t)rank->number));
    return NULL;
}

int main(void) {
    static Rank ranks[MOST_RANKS];
    aclrtStream stream = open_device();
    CHECK(aclrtGetDeviceCount(&rank_count));
    CHECK(HcclGetRootInfo(&root));
    for (uint32_t i = 0; i < rank_count; i++) {
        ranks[i].number = i;
        CHECK(pthread_create(&ranks[i].thread, NULL, run_rank, &ranks[i]));
    }
    bool all_right = true;
    for (uint32_t i = 0; i < rank_count; i++) {
        CHECK(pthread_join(ranks[i].thread, NULL));
        printf("rank %u has %d of %d rows right\n", i, ranks[i].right_rows, BATCH);
        all_right &= ranks[i].right_rows == BATCH;
    }
    close_device(stream);
    return all_right ? 0 : 1;
}
