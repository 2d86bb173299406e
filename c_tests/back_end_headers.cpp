// The headers that back ends include beside acl.h: overloads for C++, allocators and half precision.

#include <vector>

#include <acl/acl_rt_allocator.h>
#include <acl/acl_rt_api.h>
#include <acl/error_codes/ge_error_codes.h>
#include <aclnn/opdev/fp16_t.h>
#include <aclnnop/level2/aclnn_abs.h>

#include "check.h"

static_assert(::ACL_ERROR_GE_PARAM_INVALID == 145000U && ACL_ERROR_GE_REDEPLOYING == 545602U, "typed constants");
static_assert(std::is_function<decltype(aclnnAbs)>::value, "level2 has the operators");

static void overloads_take_typed_pointers() {
    int *device, *host, *mapped;
    aclrtStream stream;
    aclrtEvent event;
    SUCCEEDS(aclrtMalloc(&device, 8) || aclrtMallocHost(&host, 8));
    SUCCEEDS(aclrtCreateStream(&stream, 3, 0) || aclrtCreateEvent(&event, ACL_EVENT_SYNC));
    host[0] = 5, host[1] = 6;
    size_t size = 8, failed = 0;
    aclrtMemcpyBatchAttr up = {{0, ACL_MEM_LOCATION_TYPE_DEVICE}, {0, ACL_MEM_LOCATION_TYPE_HOST}, {}};
    SUCCEEDS(aclrtMemcpyBatch(&device, &size, &host, &size, 1, up));
    CHECK(device_holds(device, host, 8));
    host[1] = 7;
    SUCCEEDS(aclrtMemcpyBatchAsync(&device, &size, &host, &size, 1, up, stream));
    SUCCEEDS(aclrtMemcpyBatchAsync(&device, &size, &host, &size, 1, up, &failed, stream));
    SUCCEEDS(aclrtRecordEvent(event, stream) || aclrtStreamWaitEvent(nullptr, event, 0));
    SUCCEEDS(aclrtSynchronizeStream(nullptr, -1) || aclrtSynchronizeEvent(event, -1) || aclrtSynchronizeDevice(-1));
    CHECK(failed == SIZE_MAX && device_holds(device, host, 8));
    SUCCEEDS(aclrtHostRegister(host, 8, ACL_HOST_REG_MAPPED) || aclrtHostGetDevicePointer(host, &mapped, 0));
    SUCCEEDS(aclrtHostUnregister(host) || aclrtFreeHost(host) || aclrtFree(device));
    SUCCEEDS(aclrtDestroyEvent(event) || aclrtDestroyStream(stream));
}

static void *allocate(aclrtAllocator, size_t) { return nullptr; }
static void *allocate_near(aclrtAllocator, size_t, aclrtAllocatorAddr address) { return address; }
static void give_back(aclrtAllocator, aclrtAllocatorBlock) {}
static void *address_of(aclrtAllocatorBlock block) { return block; }

static void an_allocator_is_kept_as_it_was_registered() {
    int object;
    aclrtStream stream = new_stream();
    aclrtAllocatorDesc description = aclrtAllocatorCreateDesc(), found;
    SUCCEEDS(aclrtAllocatorSetObjToDesc(description, &object) || aclrtAllocatorSetAllocFuncToDesc(description, allocate));
    SUCCEEDS(aclrtAllocatorSetGetAddrFromBlockFuncToDesc(description, address_of));
    EXPECT(aclrtAllocatorSetFreeFuncToDesc(description, nullptr), 100000);
    REFUSED(aclrtAllocatorRegister(stream, description), 100000, "aclrtAllocatorSetFreeFuncToDesc");
    SUCCEEDS(aclrtAllocatorSetFreeFuncToDesc(description, give_back) || aclrtAllocatorRegister(stream, description));
    SUCCEEDS(aclrtAllocatorSetAllocAdviseFuncToDesc(description, allocate_near));

    aclrtAllocator owner;
    aclrtAllocatorAllocFunc first;
    aclrtAllocatorFreeFunc second;
    aclrtAllocatorAllocAdviseFunc third;
    aclrtAllocatorGetAddrFromBlockFunc fourth;
    SUCCEEDS(aclrtAllocatorGetByStream(stream, &found, &owner, &first, &second, &third, &fourth));
    CHECK(found == description && owner == &object && first == allocate && second == give_back);
    CHECK(third == nullptr && fourth == address_of);
    SUCCEEDS(aclrtAllocatorRegister(stream, description) || aclrtAllocatorDestroyDesc(description));
    SUCCEEDS(aclrtAllocatorGetByStream(stream, &found, nullptr, nullptr, nullptr, &third, nullptr));
    CHECK(third == allocate_near);
    SUCCEEDS(aclrtAllocatorUnregister(stream));
    EXPECT(aclrtAllocatorGetByStream(stream, &found, nullptr, nullptr, nullptr, nullptr, nullptr), 100000);
    SUCCEEDS(aclrtDestroyStream(stream));
}

// The library's conversions are another implementation, and agree with IEEE 754 on finite numbers.
static void halves_round_to_the_nearest() {
    for (uint16_t bits = 0; bits < 0x7BFF; bits += 7) {
        float low = aclFloat16ToFloat(bits), middle = (low + aclFloat16ToFloat(bits + 1)) / 2;
        CHECK(op::fp16_t(bits).toFloat() == low);
        for (float number : {low, -low, middle, std::nextafter(middle, 0.0f), std::nextafter(middle, 1e9f)}) {
            EXPECT(op::fp16_t(number).val, aclFloatToFloat16(number));
        }
    }
    std::vector<op::fp16_t> ones(3, 1), halves(3, 0.5);
    CHECK(ones[2].val == 0x3C00 && static_cast<float>(ones[0] + halves[0]) == 1.5f && halves[0] < ones[0]);
    CHECK(op::fp16_t(65520.0f).IsInf() == 1 && std::isnan(op::fp16_t(NAN)) && op::fp16_t(2.5).toInt32() == 2);
}

int main() {
    start();
    overloads_take_typed_pointers();
    an_allocator_is_kept_as_it_was_registered();
    halves_round_to_the_nearest();
    finish();
}
