// aclnnGatherV3 along each axis, and with a batch axis. The default product gathers only along axis 0.
//
// env: ACLSIM_SOC=Ascend910B
// env: ACLSIM_SOC=Ascend950

#include <string.h>

#include "aclnn/opdev/op_errno.h"
#include "aclnnop/aclnn_gather_v3.h"
#include "common.h"

enum { MOST_VALUES = 36, NEARBY_INDICES = 1 };

// `self` always holds 1, 2, 3 and so on.
typedef struct {
    const char *title;
    Shape self, index, out;
    int64_t indices[6], dim, batch_dims;
    float expected[MOST_VALUES];
} Example;

static const Example EXAMPLES[] = {
    {"3x3, rows 1 0", {2, {3, 3}}, {1, {2}}, {2, {2, 3}}, {1, 0}, 0, 0, {4, 5, 6, 1, 2, 3}},
    {"3x3, columns 1 0", {2, {3, 3}}, {1, {2}}, {2, {3, 2}}, {1, 0}, 1, 0, {2, 1, 5, 4, 8, 7}},
    {"3x2x2, axis 0", {3, {3, 2, 2}}, {1, {2}}, {3, {2, 2, 2}}, {1, 0}, 0, 0, {5, 6, 7, 8, 1, 2, 3, 4}},
    {"3x2x2, axis 1", {3, {3, 2, 2}}, {1, {2}}, {3, {3, 2, 2}}, {1, 0}, 1, 0, {3, 4, 1, 2, 7, 8, 5, 6, 11, 12, 9, 10}},
    {"3x2x2, axis 2", {3, {3, 2, 2}}, {1, {2}}, {3, {3, 2, 2}}, {1, 0}, 2, 0, {2, 1, 4, 3, 6, 5, 8, 7, 10, 9, 12, 11}},
    {"3x3x2x2, batched", {4, {3, 3, 2, 2}}, {2, {3, 2}}, {4, {3, 2, 2, 2}}, {1, 0, 2, 2, 0, 1}, 1, 1,
     {5, 6, 7, 8, 1, 2, 3, 4, 21, 22, 23, 24, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32}},
};

// Returns whether the product did what it should.
static bool show(const Example *example, aclrtStream stream) {
    float values[MOST_VALUES];
    for (int i = 0; i < MOST_VALUES; i++) {
        values[i] = (float)(i + 1);
    }
    Tensor self = create_tensor(example->self, ACL_FLOAT, values);
    Tensor index = create_tensor(example->index, ACL_INT64, example->indices);
    Tensor out = create_tensor(example->out, ACL_FLOAT, NULL);
    printf("%-17s ->", example->title);

    // Phase one checks the arguments and says how much workspace the launch needs.
    uint64_t workspace_size;
    aclOpExecutor *executor;
    aclnnStatus status = aclnnGatherV3GetWorkspaceSize(self.descriptor, example->dim, index.descriptor,
                                                       example->batch_dims, NEARBY_INDICES, out.descriptor,
                                                       &workspace_size, &executor);
    bool is_right;
    if (status == ACLNN_ERR_PARAM_INVALID && example->dim != 0) {
        printf(" needs ACLSIM_SOC=Ascend950\n");
        is_right = strstr(aclrtGetSocName(), "Ascend950") == NULL;
    } else {
        CHECK(status);
        // Phase two only queues the work, so wait for it before reading the result.
        void *workspace = allocate_workspace(workspace_size);
        CHECK(aclnnGatherV3(workspace, workspace_size, executor, stream));
        CHECK(aclrtSynchronizeStream(stream));
        CHECK(aclrtMemcpy(values, sizeof values, out.memory, out.bytes, ACL_MEMCPY_DEVICE_TO_HOST));
        free_workspace(workspace);

        for (size_t i = 0; i < out.bytes / sizeof(float); i++) {
            printf(" %g", values[i]);
        }
        printf("\n");
        is_right = memcmp(values, example->expected, out.bytes) == 0;
    }
    destroy_tensor(self);
    destroy_tensor(index);
    destroy_tensor(out);
    return is_right;
}

int main(void) {
    aclrtStream stream = open_device();
    bool all_right = true;
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        all_right &= show(&EXAMPLES[i], stream);
    }
    close_device(stream);
    return all_right ? 0 : 1;
}
