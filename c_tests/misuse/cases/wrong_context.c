// The thread has no context, or a stream or memory belongs to another.

#include "misuse/case.h"

CASE(stream_of_another_context) {
    aclrtContext original, other;
    aclrtStream stream;
    void *memory = FRESH(64);
    OK(aclrtGetCurrentContext(&original));
    OK(aclrtCreateStream(&stream)); // related: creation
    OK(aclrtCreateContext(&other, 0));
    UNLESS_WRONG(aclrtSetCurrentContext(original));
    REFUSED(107003, FILL(memory, 0, 64, stream)); // finding: wrong-context "another context"
    OK(aclrtDestroyContext(other));
    OK(aclrtSetCurrentContext(original));
    OK(aclrtDestroyStream(stream));
}

CASE(memory_of_another_device_without_peer_access) {
    OK(aclrtSetDevice(1));
    void *remote = ZEROS(64); // related: allocation
    OK(aclrtSetDevice(0));
    UNLESS_WRONG(aclrtDeviceEnablePeerAccess(1, 0));
    aclTensor *input = FLOATS(remote, 16); // related: creation
    REFUSED(161002, COPY(FLOATS(FRESH(64), 16), input, first)); // finding: wrong-context "device 1"
    OK(aclrtFreeWithDevSync(remote));
}

BARE_CASE(context_was_destroyed) {
    aclrtContext context;
    OK(aclrtCreateContext(&context, 0)); // related: creation
    IF_WRONG(0, aclrtDestroyContext(context)); // related: destruction
    REFUSED(107002, aclrtSynchronizeDevice()); // finding: wrong-context
    UNLESS_WRONG(aclrtDestroyContext(context));
}

static void *allocate(void *context);

CASE(new_thread_inherits_no_context) {
    aclrtContext context;
    OK(aclrtGetCurrentContext(&context));
    run_in_thread(allocate, context);
}

static void *allocate(void *context) {
    void *memory;
    UNLESS_WRONG(aclrtSetCurrentContext(context));
    REFUSED(107002, aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST)); // finding: wrong-context "no current context"
    UNLESS_WRONG(aclrtFree(memory));
    return NULL;
}
