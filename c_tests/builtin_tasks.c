// The card's own tasks: reductions, random numbers and the overflow status.

#include <math.h>

#include <aclnnop/aclnn_exp.h>

#include "check.h"

enum { COUNT = 4096 };

static void reduces(aclDataType type, aclrtReduceKind kind, const void *to, const void *from, const void *result) {
    char *target = new_device(to, 8), *source = new_device(from, 8);
    SUCCEEDS(aclrtReduceAsync(target, source, 8, kind, type, NULL, NULL) || aclrtSynchronizeStream(NULL));
    CHECK(device_holds(target, result, 8));
    EXPECT(aclrtReduceAsync(target, source, 8, kind, ACL_UINT32, NULL, NULL), 207000);
    EXPECT(aclrtReduceAsync(target + 1, source, 4, kind, ACL_FLOAT, NULL, NULL), 107008);
    EXPECT(aclrtReduceAsync(target, source, 0, kind, type, NULL, NULL), 107000);
    SUCCEEDS(aclrtFree(target) || aclrtFree(source));
}

static void reductions(void) {
    const aclrtReduceKind sum = ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, max = ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX;
    reduces(ACL_FLOAT, sum, (float[]){1.5, -2}, (float[]){2, 0.25}, (float[]){3.5, -1.75});
    reduces(ACL_INT32, max, (int32_t[]){-5, 70000}, (int32_t[]){3, 9}, (int32_t[]){3, 70000});
    reduces(ACL_INT16, ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN, (int16_t[4]){-5, 7}, (int16_t[4]){3, -9}, (int16_t[4]){-5, -9});
    reduces(ACL_INT8, sum, (int8_t[8]){-5, 7}, (int8_t[8]){3, 9}, (int8_t[8]){-2, 16});
    // 1 + 2 = 3, and the larger of -1 and -2.
    reduces(ACL_FLOAT16, sum, (uint16_t[4]){0x3C00}, (uint16_t[4]){0x4000}, (uint16_t[4]){0x4200});
    reduces(ACL_BF16, max, (uint16_t[4]){0xC000}, (uint16_t[4]){0xBF80}, (uint16_t[4]){0xBF80});
}

static aclrtRandomParaInfo parameter(const void *value, uint8_t size) {
    aclrtRandomParaInfo info = {.size = size};
    memcpy(info.valueOrAddr, value, size);
    return info;
}

// Both parameters have four bytes. The count is on the device for an odd seed.
static void draw(void *numbers, aclDataType type, int function, const void *pair, uint64_t seed, uint64_t offset) {
    uint64_t count = COUNT;
    char *result = new_device(NULL, 4 * COUNT), *counter = new_device((uint64_t[]){offset, 0}, 16);
    char *count_on_device = new_device(&count, 8);
    aclrtRandomNumTaskInfo task = {type, {function, {.uniformDisInfo = {parameter(pair, 4), parameter((char *)pair + 4, 4)}}},
                                   NULL, result, counter, parameter(&seed, 8), parameter(&count, 8), {0}};
    if (seed % 2) {
        task.randomNum = parameter(&count_on_device, 8), task.randomNum.isAddr = 1;
    }
    SUCCEEDS(aclrtRandomNumAsync(&task, NULL, NULL) || aclrtSynchronizeStream(NULL));
    SUCCEEDS(aclrtMemcpy(numbers, 4 * COUNT, result, 4 * COUNT, ACL_MEMCPY_DEVICE_TO_HOST));
    task.dataType = ACL_INT8;
    REFUSED(aclrtRandomNumAsync(&task, NULL, NULL), 107000, "dataType");
    SUCCEEDS(aclrtFree(result) || aclrtFree(counter) || aclrtFree(count_on_device));
}

static void has_moments(const float *numbers, double mean, double deviation, double least, double most) {
    double sum = 0, squares = 0;
    for (int at = 0; at < COUNT; at++) {
        CHECK(numbers[at] >= least && numbers[at] <= most);
        sum += numbers[at], squares += (numbers[at] - mean) * (numbers[at] - mean);
    }
    CHECK(fabs(sum / COUNT - mean) < 0.07 * deviation && fabs(sqrt(squares / COUNT) / deviation - 1) < 0.05);
}

static void random_numbers(void) {
    static float reals[COUNT], later[COUNT];
    static int32_t integers[COUNT];
    draw(reals, ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS, (float[]){3, 2}, 0, 0);
    has_moments(reals, 3, 2, -INFINITY, INFINITY);
    // Cutting a normal distribution off at two deviations leaves 0.8796 of its deviation.
    draw(reals, ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS, (float[]){3, 2}, 1, 0);
    has_moments(reals, 3, 2 * 0.8796, -1, 7);
    draw(reals, ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, (float[]){-1, 5}, 2, 0);
    has_moments(reals, 2, sqrt(3), -1, 5);
    draw(later, ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, (float[]){-1, 5}, 2, 10);
    SUCCEEDS(memcmp(later, reals + 10, 400));
    draw(later, ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, (float[]){-1, 5}, 4, 0);
    CHECK(memcmp(later, reals, 400) != 0);

    draw(integers, ACL_INT32, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, (int32_t[]){-3, 4}, 6, 0);
    for (int at = 0; at < COUNT; at++) {
        reals[at] = integers[at];
    }
    has_moments(reals, 0, 2, -3, 3);
    draw(integers, ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK, (float[]){0.25, 0}, 8, 0);
    for (int at = 0; at < COUNT; at++) {
        reals[at] = (uint32_t)integers[at / 32] >> at % 32 & 1;
    }
    has_moments(reals, 0.75, sqrt(0.75 * 0.25), 0, 1);
    EXPECT(integers[COUNT / 32], 0);
}

// Queues exp(number), and reads the status behind it.
static bool has_overflowed_after(float number, aclrtStream stream) {
    int64_t one = 1;
    uint64_t size, words[8];
    aclOpExecutor *executor;
    char *data = new_device(&number, 4), *workspace = new_device(NULL, 4096), *status = new_device(NULL, 64);
    aclTensor *tensor = aclCreateTensor(&one, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, &one, 1, data);
    SUCCEEDS(aclnnInplaceExpGetWorkspaceSize(tensor, &size, &executor));
    SUCCEEDS(aclnnInplaceExp(workspace, size, executor, stream));
    EXPECT(aclrtGetOverflowStatus(status, 32, stream), 107000);
    SUCCEEDS(aclrtGetOverflowStatus(status, 64, stream) || aclrtSynchronizeStream(stream));
    SUCCEEDS(aclrtMemcpy(words, 64, status, 64, ACL_MEMCPY_DEVICE_TO_HOST));
    SUCCEEDS(aclDestroyTensor(tensor) || aclrtFree(data) || aclrtFree(workspace) || aclrtFree(status));
    return words[0] != 0;
}

static void overflow_is_noted_until_a_reset(void) {
    SUCCEEDS(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_SATURATION));
    aclrtStream stream = new_stream();
    CHECK(!has_overflowed_after(1000, stream));
    SUCCEEDS(aclrtSetStreamOverflowSwitch(stream, 1));
    CHECK(!has_overflowed_after(1, stream) && has_overflowed_after(1000, stream) && has_overflowed_after(1, stream));
    SUCCEEDS(aclrtResetOverflowStatus(stream));
    CHECK(!has_overflowed_after(1, stream));
    SUCCEEDS(aclrtDestroyStream(stream));
}

int main(void) {
    start();
    reductions();
    random_numbers();
    overflow_is_noted_until_a_reset();
    finish();
    return 0;
}
