// Mistakes that people have reported from real cards, reduced to their calls. The paths are on GitHub.

#include "misuse/case.h"

// vllm-project/vllm-ascend/issues/1038
CASE(stale_index) {
    int64_t rows[] = {0, 1, 2, 3, 4, 5, 6, wrong ? 308 : 272};
    aclTensor *table = FLOATS(DEVICE(273 * 16), 273, 4), *index = TENSOR(ACL_INT64, UPLOADED(rows), 8);
    aclTensor *out = FLOATS(FRESH(128), 8, 4);
    OK(LAUNCH(IndexSelect, first, table, 0, index, out)); // finding: index-out-of-range "308" "position 7" "273"
    REFUSED(507035, SYNC(first));
    EXPECT(wrong, last_error_says("308"));
}

// vllm-project/vllm-ascend/pull/14922
CASE(indices_are_uploaded_on_another_stream) {
    void *indices = DEVICE(32); // related: allocation
    aclTensor *table = FLOATS(DEVICE(64), 4, 4), *out = FLOATS(FRESH(64), 4, 4);
    OK(UPLOAD(indices, PINNED(32), 32, second)); // related: other-access
    UNLESS_WRONG(ORDER(second, first));
    OK(LAUNCH(Embedding, first, table, TENSOR(ACL_INT64, indices, 4), out)); // finding: stream-race "indices"
}

// The same report.
CASE(indices_are_not_uploaded) {
    void *indices = FRESH(32); // related: allocation
    aclTensor *table = FLOATS(DEVICE(64), 4, 4), *out = FLOATS(FRESH(64), 4, 4);
    UNLESS_WRONG(UPLOAD(indices, PINNED(32), 32, first));
    OK(LAUNCH(Embedding, first, table, TENSOR(ACL_INT64, indices, 4), out)); // finding: uninitialized-read "indices"
}

// vllm-project/vllm-ascend/pull/3372. The host's load is invisible, so the mistake shows as a wrong value.
CASE(download_is_read_at_once) {
    char sevens[] = {7, 7, 7, 7}, *pinned = PINNED(4);
    OK(DOWNLOAD(pinned, UPLOADED(sevens), 4, first));
    usleep(5000);
    UNLESS_WRONG(SYNC(first));
    EXPECT(!wrong, pinned[0] == 7);
}

// vllm-project/vllm-ascend/pull/12079. The twin uses pageable memory, which is copied before the call returns.
CASE(upload_buffer_is_refilled) {
    char pageable[64], *host = wrong ? PINNED(64) : pageable, *memory = FRESH(64); // related: allocation
    memset(host, 1, 64);
    OK(UPLOAD(memory, host, 64, first)); // finding: host-buffer-in-flight
    memset(host, 2, 64);
    OK(SYNC(first)); // related: synchronization
    EXPECT(true, wrong || BYTE_AT(memory) == 1);
}

// ggml-org/llama.cpp/issues/9303
BARE_CASE(no_device_is_set) {
    OK(aclInit(NULL));
    UNLESS_WRONG(aclrtSetDevice(0));
    REFUSED(107002, aclrtSynchronizeDevice()); // finding: wrong-context
    EXPECT(wrong, last_error_says("no current context"));
}

// ggml-org/llama.cpp/issues/15330
CASE(output_is_far_larger_than_its_memory) {
    char *memory = DEVICE(wrong ? 240 : 15360), *ones = FRESH(15360); // related: allocation
    aclTensor *out = FLOATS(memory, 3, 4, 5, 64); // related: creation
    OK(FILL(ones, 1, 15360, first));
    REFUSED(161002, COPY(out, FLOATS(ones, 3, 4, 5, 64), first)); // finding: out-of-bounds "needs 15360" "has 240"
    OK(SYNC(first));
    EXPECT(!wrong, BYTE_AT(memory));
}

// vllm-project/vllm-ascend/issues/13761
CASE(workspace_is_freed_before_the_launch) {
    Plan plan = SOME_PLAN();
    void *workspace = MALLOC(plan.size); // related: allocation
    IF_WRONG(0, aclrtFree(workspace)); // related: free
    REFUSED(161002, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: use-after-free
    UNLESS_WRONG(aclrtFreeWithDevSync(workspace));
}

// The same report.
CASE(workspace_is_freed_just_after_the_launch) {
    Plan plan = SOME_PLAN();
    void *workspace = MALLOC(plan.size); // related: allocation
    OK(aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(aclrtFree(workspace)); // finding: free-in-flight "workspace"
}

// flagos-ai/FlagTree/pull/1195. The size of the table, cut to 32 bits, is that of the memory.
CASE(size_of_a_table_overflows_32_bits) {
    enum { WIDTH = 147456 };
    void *memory = FRESH(512 << 20); // related: allocation
    aclTensor *table = TENSOR(ACL_UINT8, memory, wrong ? 32768 : 3640, WIDTH); // related: creation
    aclTensor *index = TENSOR(ACL_INT32, DEVICE(4), 1), *out = TENSOR(ACL_UINT8, FRESH(WIDTH), 1, WIDTH);
    OK(FILL(memory, 0, WIDTH, first));
    REFUSED(161002, LAUNCH(IndexSelect, first, table, 0, index, out)); // finding: out-of-bounds "needs 4831838208"
}

// candle-org/candle/pull/312
CASE(executor_is_destroyed_after_its_launch) {
    Plan plan = SOME_PLAN(); // related: creation
    OK(aclnnInplaceCopy(FRESH(plan.size), plan.size, plan.executor, first)); // related: launch
    IF_WRONG(161002, aclDestroyAclOpExecutor(plan.executor)); // finding: executor-reuse "aclnnInplaceCopy"
}

// ggml-org/llama.cpp/pull/16549
BARE_CASE(tensor_lists_are_never_destroyed) {
    OK(aclInit(NULL));
    for (int count = 0; count < 1000; count++) {
        const aclTensor *members[] = {NEW_TENSOR(ACL_FLOAT, NULL, 4), NEW_TENSOR(ACL_FLOAT, NULL, 4)};
        aclTensorList *list = aclCreateTensorList(members, 2); // finding: leak x1000 "aclTensorList"
        UNLESS_WRONG(aclDestroyTensorList(list));
    }
}

// hiyouga/LlamaFactory/issues/4165. The card refuses this itself, so it needs no finding.
CASE(bfloat16_on_a_product_without_it) {
    Plan plan;
    OK(aclsimSetProduct(wrong ? "Ascend310P" : "Ascend910B"));
    aclTensor *input = TENSOR(ACL_BF16, DEVICE(8), 4), *out = FLOATS(FRESH(16), 4);
    REFUSED(161002, aclnnCastGetWorkspaceSize(input, ACL_FLOAT, out, &plan.size, &plan.executor));
    EXPECT(wrong, last_error_says("FLOAT16"));
    UNLESS_WRONG(aclnnCast(FRESH(plan.size), plan.size, plan.executor, first));
}

// microsoft/onnxruntime/issues/28107
CORRECT(last_rows_of_a_table_past_2_to_the_31_elements) {
    const int64_t height = 262144, width = 8960, rows[] = {height - 1, height - 2};
    char *table = FRESH(height * width * 2), *out = FRESH(2 * width * 2);
    OK(FILL(table + rows[0] * width * 2, 11, width * 2, first));
    OK(FILL(table + rows[1] * width * 2, 22, width * 2, first));
    aclTensor *index = TENSOR(ACL_INT64, UPLOADED(rows), 2), *result = TENSOR(ACL_FLOAT16, out, 2, width);
    OK(LAUNCH(GatherV3, first, TENSOR(ACL_FLOAT16, table, height, width), 0, index, 0, 1, result));
    OK(SYNC(first));
    EXPECT(11, BYTE_AT(out + width * 2 - 1));
    EXPECT(22, BYTE_AT(out + width * 2));
}
