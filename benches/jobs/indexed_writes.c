// Two streams write their own rows of one cache through indices, and nothing orders them. Each launch is a suspect.
#include "aclnnop/aclnn_index_copy.h"
#include "job.h"

enum { WIDTH = 16, WORKSPACE = 1 << 16 };

const long base_size = 5000;
const char unit[] = "rows";

static aclTensor *tensor(aclDataType type, void *data, int64_t rows, size_t rank) {
    const int64_t dims[] = {rows, WIDTH};
    return aclCreateTensor(dims, rank, type, NULL, 0, ACL_FORMAT_ND, dims, rank, data);
}

static void job(long rows) {
    aclrtStream streams[] = {new_stream(), new_stream()};
    char *workspaces[] = {new_device(WORKSPACE), new_device(WORKSPACE)}, *values = new_device(4 * WIDTH);
    int64_t *numbers = malloc(8 * rows), *indices = (int64_t *)new_device(8 * rows);
    for (long row = 0; row < rows; row++) {
        numbers[row] = row;
    }
    CHECK(aclrtMemcpy(indices, 8 * rows, numbers, 8 * rows, ACL_MEMCPY_HOST_TO_DEVICE));
    CHECK(aclrtMemset(values, 4 * WIDTH, 0, 4 * WIDTH));
    aclTensor *cache = tensor(ACL_FLOAT, new_device(4 * WIDTH * rows), rows, 2), *source = tensor(ACL_FLOAT, values, 1, 2);
    for (long row = 0; row < rows; row++) {
        aclTensor *index = tensor(ACL_INT64, indices + row, 1, 1);
        uint64_t size;
        aclOpExecutor *executor;
        CHECK(aclnnInplaceIndexCopyGetWorkspaceSize(cache, 0, index, source, &size, &executor) || size > WORKSPACE);
        CHECK(aclnnInplaceIndexCopy(workspaces[row % 2], size, executor, streams[row % 2]) || aclDestroyTensor(index));
    }
}
