// The size of a weight in FRACTAL_NZ, and its way from aclnnTransMatmulWeight to a product.
// env: ACLSIM_SOC=Ascend910B
// env: ACLSIM_SOC=Ascend910
// findings: bad-handle

#include <aclnnop/aclnn_mm.h>
#include <aclnnop/aclnn_trans_matmul_weight.h>

#include "check.h"

enum { K = 18, N = 3, PADDED = 32 * 16, UNTYPED = -2 };

static uint64_t size;

static aclnnStatus ask(int type, const int64_t *lengths, uint64_t count) {
    aclIntArray *shape = aclCreateIntArray(lengths, count);
    aclnnStatus status = type == UNTYPED ? aclnnCalculateMatmulWeightSize(shape, &size)
                                         : aclnnCalculateMatmulWeightSizeV2(shape, (aclDataType)type, &size);
    SUCCEEDS(aclDestroyIntArray(shape));
    return status;
}

#define ASK(type, ...) ask(type, (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

static void sizes(void) {
    SUCCEEDS(ASK(UNTYPED, 2, 1, 17));
    EXPECT(size, 2 * 16 * 32);
    SUCCEEDS(ASK(UNTYPED, 0, 17));
    EXPECT(size, 0);
    SUCCEEDS(ASK(ACL_BF16, 510, 270));
    EXPECT(size, 512 * 272);
    SUCCEEDS(ASK(ACL_INT8, 510, 270));
    EXPECT(size, 512 * 288);
    SUCCEEDS(ASK(ACL_FLOAT, 1, 1));
    REFUSED(ASK(ACL_FLOAT16, 16), 161002, "at least 2");
    REFUSED(ASK(ACL_FLOAT16, 1, 1, 1, 1, 1, 1, 1), 161002, "at most 6");
    REFUSED(ASK(ACL_FLOAT16, 0, 16), 161002, "at least 1");
    REFUSED(ASK(UNTYPED, -1, 16), 161002, "at least 0");
    REFUSED(ASK(UNTYPED, INT64_MAX, INT64_MAX), 161002, "2^63");
    REFUSED(aclnnCalculateMatmulWeightSizeV2(NULL, ACL_INT8, NULL), 161001, "null");
    EXPECT(size, 16 * 32);
}

static aclTensor *matrix(int64_t rows, int64_t columns, char *memory) {
    int64_t dims[] = {rows, columns}, strides[] = {columns, 1};
    return aclCreateTensor(dims, 2, ACL_FLOAT16, strides, 0, ACL_FORMAT_ND, dims, 2, memory);
}

static void product(void) {
    aclFloat16 x[K], weight[K * N], expected[N];
    for (int at = 0; at < K * N; at++) {
        x[at / N] = aclFloatToFloat16(at / N == K - 1 ? 2 : at / N == 1);
        weight[at] = aclFloatToFloat16(at);
        expected[at % N] = aclFloatToFloat16(N + at % N + 2 * at);
    }
    char *memory[] = {new_device(x, sizeof x), new_device(NULL, 2 * PADDED), new_device(NULL, sizeof expected)};
    char *workspace = new_device(NULL, 4096);
    SUCCEEDS(aclrtMemcpy(memory[1], sizeof weight, weight, sizeof weight, ACL_MEMCPY_HOST_TO_DEVICE));
    aclTensor *tensors[] = {matrix(1, K, memory[0]), matrix(K, N, memory[1]), matrix(1, N, memory[2])};

    aclOpExecutor *executor;
    SUCCEEDS(aclnnTransMatmulWeightGetWorkspaceSize(tensors[1], &size, &executor));
    int64_t *storage;
    uint64_t rank;
    SUCCEEDS(aclGetStorageShape(tensors[1], &storage, &rank));
    CHECK(rank == 4 && memcmp(storage, (int64_t[]){1, 2, 16, 16}, 4 * sizeof *storage) == 0);
    free(storage);
    SUCCEEDS(aclnnTransMatmulWeight(workspace, size, executor, NULL));
    SUCCEEDS(aclnnMmGetWorkspaceSize(tensors[0], tensors[1], tensors[2], 0, &size, &executor));
    SUCCEEDS(aclnnMm(workspace, size, executor, NULL));
    SUCCEEDS(aclrtSynchronizeDevice());
    CHECK(device_holds(memory[2], expected, sizeof expected));
    REFUSED(aclnnTransMatmulWeightGetWorkspaceSize(tensors[1], &size, &executor), 161002, "FRACTAL_NZ");

    for (int at = 0; at < 3; at++) {
        SUCCEEDS(aclDestroyTensor(tensors[at]));
        SUCCEEDS(aclrtFree(memory[at]));
    }
    SUCCEEDS(aclrtFree(workspace));
}

int main(void) {
    start();
    REFUSED(aclnnCalculateMatmulWeightSize(NULL, &size), 161001, "tensorShape");
    if (strcmp(getenv("ACLSIM_SOC"), "Ascend910") == 0) {
        SUCCEEDS(ASK(UNTYPED, 1, 1));
        REFUSED(ASK(UNTYPED, 2, 1, 1), 161002, "at most 2");
        REFUSED(ASK(ACL_FLOAT16, 1, 1), 361001, "does not support");
    } else {
        sizes();
        product();
    }
    finish();
    return 0;
}
