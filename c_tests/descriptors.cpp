// Descriptors, their getters, and executors that run again at new addresses.

// The last address that is rebound is not a multiple of 32.
// findings: undocumented

#include <vector>

#include "lookup.h"

namespace {

using Numbers = std::vector<int64_t>;

Numbers get(aclnnStatus (*getter)(const aclTensor *, int64_t **, uint64_t *), const aclTensor *tensor) {
    int64_t *array = nullptr;
    uint64_t length = 0;
    SUCCEEDS(getter(tensor, &array, &length));
    CHECK(array);
    Numbers numbers(array, array + length);
    delete[] array;
    return numbers;
}

void tensors_keep_what_they_are_given() {
    Numbers dims{2, 3, 4}, storage{99};
    char place[2];
    aclTensor *tensor = aclCreateTensor(dims.data(), 3, ACL_BF16, nullptr, 5, ACL_FORMAT_NCL, storage.data(), 1, place);
    dims[0] = storage[0] = -1;
    CHECK(get(aclGetViewShape, tensor) == Numbers({2, 3, 4}) && get(aclGetStorageShape, tensor) == Numbers{99});
    CHECK(get(aclGetViewStrides, tensor) == Numbers({12, 4, 1}));
    int64_t offset;
    aclDataType type;
    aclFormat format;
    void *address;
    CHECK(aclGetViewOffset(tensor, &offset) == 0 && offset == 5);
    CHECK(aclGetDataType(tensor, &type) == 0 && type == 27 && aclGetFormat(tensor, &format) == 0 && format == 47);

    // Null shapes and a null address keep the old ones.
    SUCCEEDS(aclInitTensor(tensor, nullptr, 0, ACL_INT8, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr));
    CHECK(get(aclGetViewShape, tensor) == Numbers({2, 3, 4}) && aclGetDataType(tensor, &type) == 0 && type == 2);
    CHECK(aclGetRawTensorAddr(tensor, &address) == 0 && address == place);
    const Numbers nonsense{-7, 0}, strides{-1, 9};
    SUCCEEDS(aclInitTensor(tensor, nonsense.data(), 2, ACL_INT8, strides.data(), -3, ACL_FORMAT_ND, nullptr, 0, place));
    CHECK(get(aclGetViewShape, tensor) == nonsense && get(aclGetViewStrides, tensor) == strides);
    SUCCEEDS(aclSetRawTensorAddr(tensor, place + 1));
    CHECK(aclGetRawTensorAddr(tensor, &address) == 0 && address == place + 1);
    EXPECT(aclGetViewShape(tensor, nullptr, nullptr), 161001);
    SUCCEEDS(aclDestroyTensor(tensor));

    tensor = aclCreateTensor(nullptr, 0, aclDataType(14), nullptr, 0, aclFormat(60), nullptr, 0, nullptr);
    CHECK(get(aclGetViewShape, tensor).empty());
    CHECK(aclGetDataType(tensor, &type) == 0 && type == -1 && aclGetFormat(tensor, &format) == 0 && format == -1);
    SUCCEEDS(aclDestroyTensor(tensor));
    CHECK(!aclCreateTensor(nullptr, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr));
    CHECK(!aclCreateTensor(dims.data(), UINT64_MAX, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr));
    SUCCEEDS(aclDestroyTensor(nullptr));
}

template <typename Array, typename Value>
void array_has_its_size(Array *(*create)(const Value *, uint64_t), aclnnStatus (*size_of)(const Array *, uint64_t *),
                        aclnnStatus (*destroy)(const Array *)) {
    const Value values[3] = {};
    Array *full = create(values, 3), *empty = create(nullptr, 3);
    uint64_t size;
    CHECK(size_of(full, &size) == 0 && size == 3 && size_of(empty, &size) == 0 && size == 0);
    EXPECT(size_of(full, nullptr), 161001);
    CHECK(destroy(full) == 0 && destroy(empty) == 0 && destroy(nullptr) == 0);
}

// A member that its list did not destroy would be reported as a leak.
void scalars_arrays_and_lists() {
    array_has_its_size(aclCreateIntArray, aclGetIntArraySize, aclDestroyIntArray);
    array_has_its_size(aclCreateFloatArray, aclGetFloatArraySize, aclDestroyFloatArray);
    array_has_its_size(aclCreateBoolArray, aclGetBoolArraySize, aclDestroyBoolArray);
    array_has_its_size(aclCreateTensorList, aclGetTensorListSize, aclDestroyTensorList);
    array_has_its_size(aclCreateScalarList, aclGetScalarListSize, aclDestroyScalarList);
    float value = 1;
    CHECK(!aclCreateScalar(nullptr, ACL_FLOAT) && !aclCreateScalar(&value, ACL_STRING));
    const aclScalar *scalars[] = {aclCreateScalar(&value, ACL_FLOAT), aclCreateScalar(&value, ACL_BOOL)};
    CHECK(scalars[0] && scalars[1]);
    SUCCEEDS(aclDestroyScalarList(aclCreateScalarList(scalars, 2)));

    aclDataBuffer *buffer = aclCreateDataBuffer(nullptr, 1);
    SUCCEEDS(aclUpdateDataBuffer(buffer, &value, (size_t(1) << 32) + 4));
    CHECK(aclGetDataBufferAddr(buffer) == &value && aclGetDataBufferSizeV2(buffer) == (size_t(1) << 32) + 4);
    CHECK(aclGetDataBufferSize(buffer) == 4 && aclGetDataBufferSize(nullptr) == 0);
    SUCCEEDS(aclDestroyDataBuffer(buffer));
}

void a_repeatable_executor_follows_its_tensors() {
    Lookup lookup = new_lookup(0);
    const int32_t table[] = {20, 21, 22, 23}, reversed[] = {23, 22, 21, 20};
    char *new_table = new_device(table, LOOKUP_BYTES), *outs = new_device(nullptr, 2 * LOOKUP_BYTES);
    aclOpExecutor *executor = plan_lookup(&lookup);
    SUCCEEDS(aclSetAclOpExecutorRepeatable(executor));
    auto launch = [&] { SUCCEEDS(aclnnGatherV3(lookup.workspace, WORKSPACE_BYTES, executor, nullptr)); };

    // Each launch keeps the addresses that it was queued with.
    sem_t gate;
    hold(nullptr, &gate);
    launch();
    SUCCEEDS(aclSetInputTensorAddr(executor, 0, lookup.table_tensor, new_table));
    SUCCEEDS(aclSetOutputTensorAddr(executor, 0, lookup.out_tensor, outs));
    launch();
    aclTensorList *list = aclCreateTensorList(&lookup.out_tensor, 1);
    SUCCEEDS(aclSetTensorAddr(executor, 0, lookup.table_tensor, lookup.table));
    EXPECT(aclSetDynamicOutputTensorAddr(executor, 0, 1, list, outs), 161002);
    SUCCEEDS(AclSetDynamicOutputTensorAddr(executor, 0, 0, list, outs + LOOKUP_BYTES));
    launch();
    SUCCEEDS(aclDestroyAclOpExecutor(executor));
    SUCCEEDS(aclDestroyTensorList(list));
    lookup.out_tensor = nullptr;
    sem_post(&gate);
    SUCCEEDS(aclrtSynchronizeStream(nullptr));
    CHECK(holds_reversed_table(lookup.out) && device_holds(outs, reversed, LOOKUP_BYTES));
    CHECK(holds_reversed_table(outs + LOOKUP_BYTES));
    destroy_lookup(&lookup);
    SUCCEEDS(aclrtFree(new_table));
    SUCCEEDS(aclrtFree(outs));
}

}  // namespace

int main() {
    // Descriptors need no device.
    tensors_keep_what_they_are_given();
    scalars_arrays_and_lists();
    start();
    a_repeatable_executor_follows_its_tensors();
    finish();
}
