// Looks up a batch of token ids in a float16 embedding table, with C++ types that release what they own.

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_gather_v3.h"

namespace {

constexpr int64_t VOCABULARY = 1000, WIDTH = 4, SENTENCES = 2, LENGTH = 3;

void check(aclError status) {
    if (status != ACL_SUCCESS) {
        const char *message = aclGetRecentErrMsg();
        throw std::runtime_error("status " + std::to_string(status) + ": " + (message ? message : ""));
    }
}

template <typename T, typename Release = T>
using Owned = std::unique_ptr<T, aclError (*)(Release *)>;

Owned<void> allocate(size_t bytes) {
    void *memory = nullptr;
    if (bytes > 0) {
        check(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    }
    return {memory, aclrtFree};
}

Owned<void> create_stream() {
    aclrtStream stream;
    check(aclrtCreateStream(&stream));
    return {stream, aclrtDestroyStream};
}

template <typename T>
class DeviceTensor {
public:
    DeviceTensor(const std::vector<int64_t> &shape, aclDataType type) {
        std::vector<int64_t> strides(shape.size());
        for (size_t axis = shape.size(); axis-- > 0;) {
            strides[axis] = count_;
            count_ *= shape[axis];
        }
        memory_ = allocate(bytes());
        descriptor_.reset(aclCreateTensor(shape.data(), shape.size(), type, strides.data(), 0, ACL_FORMAT_ND,
                                          shape.data(), shape.size(), memory_.get()));
        check(descriptor_ ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM);
    }

    aclTensor *descriptor() const { return descriptor_.get(); }

    void upload(const std::vector<T> &values) {
        check(aclrtMemcpy(memory_.get(), bytes(), values.data(), values.size() * sizeof(T), ACL_MEMCPY_HOST_TO_DEVICE));
    }

    std::vector<T> download() const {
        std::vector<T> values(count_);
        check(aclrtMemcpy(values.data(), bytes(), memory_.get(), bytes(), ACL_MEMCPY_DEVICE_TO_HOST));
        return values;
    }

private:
    size_t bytes() const { return count_ * sizeof(T); }

    int64_t count_ = 1;
    Owned<void> memory_{nullptr, aclrtFree};
    Owned<aclTensor, const aclTensor> descriptor_{nullptr, aclDestroyTensor};
};

// Row 7 of the table is 7, -7, 7, -7.
float weight(int64_t token, int64_t column) { return static_cast<float>(column % 2 ? -token : token); }

std::vector<aclFloat16> look_up(const std::vector<int32_t> &tokens) {
    std::vector<aclFloat16> weights;
    for (int64_t i = 0; i < VOCABULARY * WIDTH; i++) {
        weights.push_back(aclFloatToFloat16(weight(i / WIDTH, i % WIDTH)));
    }
    Owned<void> stream = create_stream();
    DeviceTensor<aclFloat16> table({VOCABULARY, WIDTH}, ACL_FLOAT16);
    DeviceTensor<aclFloat16> vectors({SENTENCES, LENGTH, WIDTH}, ACL_FLOAT16);
    DeviceTensor<int32_t> ids({SENTENCES, LENGTH}, ACL_INT32);
    table.upload(weights);
    ids.upload(tokens);

    const int64_t dim = 0, batch_dims = 0, mode = 1;
    uint64_t workspace_size;
    aclOpExecutor *executor;
    check(aclnnGatherV3GetWorkspaceSize(table.descriptor(), dim, ids.descriptor(), batch_dims, mode,
                                        vectors.descriptor(), &workspace_size, &executor));
    Owned<void> workspace = allocate(workspace_size);
    check(aclnnGatherV3(workspace.get(), workspace_size, executor, stream.get()));
    check(aclrtSynchronizeStream(stream.get()));
    return vectors.download();
}

}  // namespace

int main() try {
    check(aclInit(nullptr));
    check(aclrtSetDevice(0));
    const std::vector<int32_t> tokens = {101, 7, 999, 101, 42, 7};
    const std::vector<aclFloat16> vectors = look_up(tokens);
    check(aclrtResetDevice(0));
    check(aclFinalize());

    bool all_right = true;
    for (size_t position = 0; position < tokens.size(); position++) {
        std::printf("token %3d:", tokens[position]);
        for (int64_t column = 0; column < WIDTH; column++) {
            const float value = aclFloat16ToFloat(vectors[position * WIDTH + column]);
            std::printf(" %4g", value);
            all_right &= value == weight(tokens[position], column);
        }
        std::printf("\n");
    }
    return all_right ? 0 : 1;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
