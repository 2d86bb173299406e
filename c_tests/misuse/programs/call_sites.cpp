// Double frees from the places where C++ puts calls. Each comment has a part of the name of the calling function.

#include <memory>
#include <vector>

#include "acl/acl.h"

static void *dead;
static volatile int status;

namespace engine {

template <typename Element> struct Buffer {
    void release() {
        status = aclrtFree(dead); // caller: release
    }
    ~Buffer() {
        status = aclrtFree(dead); // caller: ~Buffer
    }
};

struct Free {
    void operator()(void *memory) const {
        status = aclrtFree(memory); // caller: operator()
    }
};

} // namespace engine

// A destructor that runs at exit may still free.
static struct Global {
    void *memory = nullptr;
    ~Global() { status = aclrtFree(memory); }
} global;

int main(int count, char **) {
    aclrtSetDevice(0);
    aclrtMalloc(&global.memory, 64, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc(&dead, 64, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtFree(dead);
    engine::Buffer<float>().release();
    std::unique_ptr<void, engine::Free>(dead).reset();
    [] {
        status = aclrtFree(dead); // caller: operator()
    }();
    using Owner = std::unique_ptr<void, aclError (*)(void *)>;
    Owner(dead, aclrtFree).reset(); // caller: main
    Owner(dead, aclrtFree).reset(); // caller: main
    std::shared_ptr<void>(dead, aclrtFree).reset(); // caller: main
    float *values = static_cast<float *>(global.memory);
    if (count > 1) {
        status = std::vector<float>(values, values + count).back(); // crash
    }
    return 0;
}
