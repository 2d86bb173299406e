// Two streams write a row each, and the program exits while one of them is held back for good.

#include <aclnnop/aclnn_index_copy.h>

#include "lookup.h"

static void put(aclTensor *table, int32_t row, aclrtStream stream) {
    aclTensor *index = new_vector(new_device(&row, sizeof row), 1), *source = new_vector(new_device(&row, sizeof row), 1);
    uint64_t size;
    aclOpExecutor *executor;
    SUCCEEDS(aclnnInplaceIndexCopyGetWorkspaceSize(table, 0, index, source, &size, &executor));
    SUCCEEDS(aclnnInplaceIndexCopy(new_device(NULL, size), size, executor, stream));
}

int main(void) {
    static sem_t gate;
    const int32_t zeros[8] = {0};
    start();
    aclTensor *table = new_vector(new_device(zeros, sizeof zeros), 8);
    aclrtStream held = new_stream();
    hold(held, &gate);
    put(table, 3, held);
    put(table, atoi(getenv("ROW")), NULL);
    return 0;
}
