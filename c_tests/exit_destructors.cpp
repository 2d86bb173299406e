// A program may do its last work, and release everything, from the destructors that run after main.

#include <thread>

#include "lookup.h"

namespace {

// Made before the library starts, and so destroyed after anything that the library registers with atexit.
struct Application {
    aclrtStream stream = nullptr;
    Lookup lookup{};

    ~Application() {
        SUCCEEDS(launch_lookup(&lookup, stream));
        SUCCEEDS(aclrtSynchronizeStream(stream));
        CHECK(holds_reversed_table(lookup.out));
        REFUSED(aclrtSetDevice(-1), 107001, "deviceId is -1");
        destroy_lookup(&lookup);
        SUCCEEDS(aclrtDestroyStream(stream));
        finish();
    }
} application;

struct ThreadCache {
    char *memory = nullptr;

    ~ThreadCache() {
        REFUSED(aclrtSetDevice(-2), 107001, "deviceId is -2");
        SUCCEEDS(aclrtFreeWithDevSync(memory));
        SUCCEEDS(aclrtResetDevice(0));
    }
};

void use_thread_cache() {
    thread_local ThreadCache cache;
    SUCCEEDS(aclrtSetDevice(0));
    cache.memory = new_device(nullptr, 8);
    REFUSED(aclrtSetDevice(-3), 107001, "deviceId is -3");
}

}  // namespace

int main() {
    start();
    std::thread(use_thread_cache).join();
    use_thread_cache();
    application.stream = new_stream();
    application.lookup = new_lookup(0);
    SUCCEEDS(launch_lookup(&application.lookup, application.stream));
}
