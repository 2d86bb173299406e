// Each type and reduction over three ranks, against values worked out by hand. One thread drives all, in groups.
//
// env: ACLSIM_DEVICES=3 ACLSIM_SOC=Ascend950

#include <math.h>

#include <hccl/hccl.h>

#include "check.h"

enum { RANKS = 3, MOST_BYTES = 16 };

static HcclComm comms[RANKS];
static aclrtStream streams[RANKS];
static char *buffers[RANKS];

// `values` has the one element of each rank, and then the result.
static bool reduces_to(HcclDataType type, HcclReduceOp op, const void *values, size_t size) {
    SUCCEEDS(HcclGroupStart());
    // The order of the calls must not matter.
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        SUCCEEDS(aclrtSetDevice(rank));
        SUCCEEDS(aclrtMemcpy(buffers[rank], size, (const char *)values + rank * size, size, ACL_MEMCPY_HOST_TO_DEVICE));
        SUCCEEDS(HcclAllReduce(buffers[rank], buffers[rank], 1, type, op, comms[rank], streams[rank]));
    }
    SUCCEEDS(HcclGroupEnd());
    bool is_right = true;
    for (int rank = 0; rank < RANKS; rank++) {
        SUCCEEDS(aclrtSynchronizeStream(streams[rank]));
        is_right &= device_holds(buffers[rank], (const char *)values + RANKS * size, size);
    }
    return is_right;
}

#define REDUCES(type, element, op, ...) \
    CHECK(reduces_to(HCCL_DATA_TYPE_##type, HCCL_REDUCE_##op, (const element[RANKS + 1]){__VA_ARGS__}, sizeof(element)))

int main(void) {
    start();
    SUCCEEDS(HcclCommInitAll(RANKS, (int32_t[]){0, 1, 2}, comms));
    for (int rank = 0; rank < RANKS; rank++) {
        SUCCEEDS(aclrtSetDevice(rank));
        streams[rank] = new_stream(), buffers[rank] = new_device(NULL, MOST_BYTES);
    }
    REDUCES(INT8, int8_t, SUM, 100, 100, -1, -57);
    REDUCES(INT8, int8_t, PROD, -2, 3, 7, -42);
    REDUCES(INT8, int8_t, MAX, -128, 5, -1, 5);
    REDUCES(INT16, int16_t, SUM, 300, -1000, 4, -696);
    REDUCES(INT16, int16_t, MIN, 300, -1000, 4, -1000);
    REDUCES(INT32, int32_t, PROD, 1000, -1000, 1000, -1000000000);
    REDUCES(INT64, int64_t, SUM, 1LL << 60, 1, -2, (1LL << 60) - 1);
    REDUCES(INT64, int64_t, MAX, -1, 1LL << 40, 3, 1LL << 40);
    REDUCES(UINT64, uint64_t, MAX, 1, UINT64_MAX, 3, UINT64_MAX);
    REDUCES(FP32, float, PROD, 1.5f, -2, 4, -12);
    REDUCES(FP32, float, MIN, 1.5f, -INFINITY, 4, -INFINITY);
    REDUCES(FP32, float, MAX, 1, NAN, 4, NAN);
    REDUCES(FP64, double, SUM, 1, 0x1p-40, 2, 3 + 0x1p-40);
    // From rank 0 upwards, and rounded at each step: the small number is lost only if it meets the large one.
    REDUCES(FP32, float, SUM, 1, 0x1p30f, -0x1p30f, 0);
    REDUCES(FP32, float, SUM, 0x1p30f, -0x1p30f, 1, 1);
    // 2048 + 1 + 1 and 1 + 1 + 2048; 2 * 3 * -0.5.
    REDUCES(FP16, uint16_t, SUM, 0x6800, 0x3c00, 0x3c00, 0x6800);
    REDUCES(FP16, uint16_t, SUM, 0x3c00, 0x3c00, 0x6800, 0x6801);
    REDUCES(FP16, uint16_t, PROD, 0x4000, 0x4200, 0xb800, 0xc200);
    // 256 + 1 + 1 and 1 + 1 + 256; the least of 1, -2 and -1.
    REDUCES(BFP16, uint16_t, SUM, 0x4380, 0x3f80, 0x3f80, 0x4380);
    REDUCES(BFP16, uint16_t, SUM, 0x3f80, 0x3f80, 0x4380, 0x4381);
    REDUCES(BFP16, uint16_t, MIN, 0x3f80, 0xc000, 0xbf80, 0xc000);
    for (int rank = 0; rank < RANKS; rank++) {
        SUCCEEDS(aclrtSetDevice(rank));
        SUCCEEDS(HcclCommDestroy(comms[rank]));
        SUCCEEDS(aclrtFree(buffers[rank]));
        SUCCEEDS(aclrtDestroyStream(streams[rank]));
    }
    finish();
    return 0;
}
