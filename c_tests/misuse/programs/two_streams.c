// One stream uploads each batch of indices and another looks them up. The last look-up forgets to wait for its upload.

#include "../../../examples/common.h"
#include "aclnnop/aclnn_embedding.h"

enum { ROWS = 4096, WIDTH = 2, BATCH = 1 << 17, BATCHES = 3 };

int main(void) {
    aclrtStream upload = open_device(), compute;
    aclrtEvent uploaded;
    void *ids, *workspace = NULL;
    CHECK(aclrtCreateStream(&compute));
    CHECK(aclrtCreateEvent(&uploaded));
    CHECK(aclrtMallocHost(&ids, BATCH * sizeof(int64_t)));
    for (int at = 0; at < BATCH; at++) {
        ((int64_t *)ids)[at] = at * 7 % ROWS;
    }
    static float weights[ROWS][WIDTH];
    Tensor table = create_tensor((Shape){2, {ROWS, WIDTH}}, ACL_FLOAT, weights), indices[BATCHES];
    Tensor out = create_tensor((Shape){2, {BATCH, WIDTH}}, ACL_FLOAT, NULL);
    CHECK(aclrtMemset(out.memory, out.bytes, 0, out.bytes));
    for (int batch = 0; batch < BATCHES; batch++) {
        indices[batch] = create_tensor((Shape){1, {BATCH}}, ACL_INT64, ids);
    }

    for (int batch = 0; batch < BATCHES; batch++) {
        Tensor index = indices[batch];
        CHECK(aclrtMemcpyAsync(index.memory, index.bytes, ids, index.bytes, ACL_MEMCPY_HOST_TO_DEVICE, upload));
        if (batch < BATCHES - 1) {
            CHECK(aclrtRecordEvent(uploaded, upload));
            CHECK(aclrtStreamWaitEvent(compute, uploaded));
        }
        uint64_t size;
        aclOpExecutor *executor;
        CHECK(aclnnEmbeddingGetWorkspaceSize(table.descriptor, index.descriptor, out.descriptor, &size, &executor));
        workspace = workspace ? workspace : allocate_workspace(size);
        CHECK(aclnnEmbedding(workspace, size, executor, compute));
    }
    CHECK(aclrtSynchronizeDevice());

    for (int batch = 0; batch < BATCHES; batch++) {
        destroy_tensor(indices[batch]);
    }
    destroy_tensor(table);
    destroy_tensor(out);
    free_workspace(workspace);
    CHECK(aclrtFreeHost(ids));
    CHECK(aclrtDestroyEvent(uploaded));
    CHECK(aclrtDestroyStream(compute));
    close_device(upload);
    return 0;
}
