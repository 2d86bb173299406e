// A wrong program: it reads a result without waiting for the stream. On a card that works nine times in ten.
//
// findings: missing-sync

#include "aclnnop/aclnn_gather_v3.h"
#include "common.h"

int main(void) {
    aclrtStream stream = open_device();
    Tensor table = create_tensor((Shape){2, {2, 2}}, ACL_FLOAT, (float[]){0, 1, 2, 3});
    Tensor rows = create_tensor((Shape){1, {2}}, ACL_INT64, (int64_t[]){1, 0});
    Tensor out = create_tensor((Shape){2, {2, 2}}, ACL_FLOAT, NULL);

    uint64_t size;
    aclOpExecutor *executor;
    CHECK(aclnnGatherV3GetWorkspaceSize(table.descriptor, 0, rows.descriptor, 0, 1, out.descriptor, &size, &executor));
    void *workspace = allocate_workspace(size);

    float result[4];
    CHECK(aclnnGatherV3(workspace, size, executor, stream));
    CHECK(aclrtMemcpy(result, sizeof result, out.memory, out.bytes, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(aclrtSynchronizeStream(stream));  // One line too late.

    free_workspace(workspace);
    destroy_tensor(table);
    destroy_tensor(rows);
    destroy_tensor(out);
    close_device(stream);
    return 0;
}
