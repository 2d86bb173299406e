// What the programs about graphs share. They compute with single floats.

#ifndef C_TESTS_GRAPH_H
#define C_TESTS_GRAPH_H

#include <aclnnop/aclnn_add.h>

#include "check.h"

#define GLOBAL ACL_MODEL_RI_CAPTURE_MODE_GLOBAL
#define THREAD_LOCAL ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL
#define RELAXED ACL_MODEL_RI_CAPTURE_MODE_RELAXED

// Numbers in device memory, each with room for a workspace behind it. `start_with_numbers` makes them 0.
enum { NUMBERS = 8, PITCH = 4096, WORKSPACE_OFFSET = 512 };
static char *numbers;

static inline void *number(int which) { return numbers + which * PITCH; }

static inline void start_with_numbers(void) {
    start();
    numbers = new_device(NULL, NUMBERS * PITCH);
    SUCCEEDS(aclrtMemset(numbers, NUMBERS * PITCH, 0, NUMBERS * PITCH));
}

static inline void finish_with_numbers(void) {
    SUCCEEDS(aclrtFree(numbers));
    finish();
}

static inline void put(void *device, const void *value, size_t size) {
    SUCCEEDS(aclrtMemcpy(device, size, value, size, ACL_MEMCPY_HOST_TO_DEVICE));
}

static inline void set(int which, float value) { put(number(which), &value, sizeof value); }

static inline float get(int which) {
    float value;
    SUCCEEDS(aclrtMemcpy(&value, sizeof value, number(which), sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
    return value;
}

// Adds `addend` to one element of `type` at `memory`. No descriptor outlives the call; the status is phase two's.
static inline aclnnStatus add_to(void *memory, aclDataType type, int64_t addend, aclrtStream stream) {
    int64_t one = 1;
    aclTensor *self = aclCreateTensor(&one, 1, type, &one, 0, ACL_FORMAT_ND, &one, 1, memory);
    aclScalar *other = aclCreateScalar(&addend, ACL_INT64), *alpha = aclCreateScalar(&one, ACL_INT64);
    uint64_t size;
    aclOpExecutor *executor;
    SUCCEEDS(aclnnInplaceAddsGetWorkspaceSize(self, other, alpha, &size, &executor));
    CHECK(size <= PITCH - WORKSPACE_OFFSET);
    aclnnStatus status = aclnnInplaceAdds((char *)memory + WORKSPACE_OFFSET, size, executor, stream);
    SUCCEEDS(aclDestroyTensor(self));
    SUCCEEDS(aclDestroyScalar(other));
    SUCCEEDS(aclDestroyScalar(alpha));
    return status;
}

static inline aclnnStatus add(int which, int64_t addend, aclrtStream stream) {
    return add_to(number(which), ACL_FLOAT, addend, stream);
}

static inline aclError copy(int to, int from, aclrtStream stream) {
    return aclrtMemcpyAsync(number(to), 4, number(from), 4, ACL_MEMCPY_DEVICE_TO_DEVICE, stream);
}

static inline aclrtEvent new_link(void) {
    aclrtEvent event;
    SUCCEEDS(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    return event;
}

static inline aclrtEvent new_external_event(void) {
    aclrtEvent event;
    SUCCEEDS(aclrtCreateEventWithFlag(&event, ACL_EVENT_EXTERNAL));
    return event;
}

// The event is gone before any replay.
static inline void order(aclrtStream earlier, aclrtStream later) {
    aclrtEvent event = new_link();
    SUCCEEDS(aclrtRecordEvent(event, earlier));
    SUCCEEDS(aclrtStreamWaitEvent(later, event));
    SUCCEEDS(aclrtDestroyEvent(event));
}

static inline aclmdlRI end_capture(aclrtStream stream) {
    aclmdlRI graph;
    SUCCEEDS(aclmdlRICaptureEnd(stream, &graph));
    return graph;
}

// Null if the stream is not being captured.
static inline aclmdlRI capture_of(aclrtStream stream) {
    aclmdlRI graph;
    aclmdlRICaptureStatus status;
    SUCCEEDS(aclmdlRICaptureGetInfo(stream, &status, &graph));
    EXPECT(status, graph ? 1 : 0);
    return graph;
}

static inline void replay(aclmdlRI graph, aclrtStream stream) {
    SUCCEEDS(aclmdlRIExecuteAsync(graph, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream));
}

#endif
