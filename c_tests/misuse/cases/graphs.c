// Mistakes during a capture, and in what its replays meet.

#include "aclnnop/aclnn_nonzero.h"
#include "misuse/case.h"

#define BEGIN(stream) OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL))
#define BEGIN_RELAXED(stream) OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED))
#define END(stream) ({ aclmdlRI new_; OK(aclmdlRICaptureEnd(stream, &new_)); new_; })
#define REPLAY(graph, stream) aclmdlRIExecuteAsync(graph, stream)
#define LINK(earlier, later)                                                                                           \
    ({ aclrtEvent link_ = EX_EVENT(); OK(aclrtRecordEvent(link_, earlier)); aclrtStreamWaitEvent(later, link_); })
#define EXTERNAL_EVENT()                                                                                               \
    ({ aclrtEvent new_; OK(aclrtCreateEventWithFlag(&new_, ACL_EVENT_EXTERNAL)); own(AN_EVENT, new_); })

// As reading one scalar does. Both statuses are on record in public logs of vllm-ascend.
CASE(capture_is_synchronised_and_read) {
    char *memory = DEVICE(4), byte;
    BEGIN(first); // related: capture
    OK(FILL(memory, 5, 4, first));
    IF_WRONG(107027, SYNC(first)); // finding: bad-capture "cannot be synchronised"
    IF_WRONG(107030, READ(&byte, memory, 1)); // finding: bad-capture "ACL_MODEL_RI_CAPTURE_MODE_GLOBAL"
    aclmdlRI graph = END(first);
    EXPECT(0, BYTE_AT(memory));
    OK(REPLAY(graph, first));
    OK(SYNC(first));
    EXPECT(5, BYTE_AT(memory));
    OK(aclmdlRIDestroy(graph));
}

CASE(captured_operator_has_a_shape_that_the_data_decides) {
    aclTensor *input = FLOATS(DEVICE(64), 16), *out = TENSOR(ACL_INT64, FRESH(128), 16, 1);
    IF_WRONG(0, aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL)); // related: capture
    REFUSED(361001, LAUNCH(Nonzero, first, input, out)); // finding: bad-capture "cannot be synchronised"
    IF_WRONG(0, aclmdlRIDestroy(END(first)));
}

CASE(forked_stream_does_not_join_back) {
    aclmdlRI graph;
    BEGIN(first); // related: capture
    OK(LINK(first, second));
    OK(FILL(FRESH(64), 1, 64, second)); // related: launch
    UNLESS_WRONG(LINK(second, first));
    REFUSED(107025, aclmdlRICaptureEnd(first, &graph)); // finding: bad-capture "has not joined back"
    UNLESS_WRONG(aclmdlRIDestroy(graph));
}

CASE(replay_uses_a_workspace_that_was_freed_after_the_capture) {
    char *before = DEVICE(64);
    Plan plan = SOME_PLAN();
    void *workspace = MALLOC(plan.size); // related: allocation
    BEGIN(first);
    OK(FILL(before, 1, 64, first));
    OK(aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // related: capture
    aclmdlRI graph = END(first);
    IF_WRONG(0, aclrtFree(workspace)); // related: free
    REFUSED(107000, REPLAY(graph, first)); // finding: use-after-free "aclnnInplaceCopy" "workspace"
    OK(SYNC(first));
    EXPECT(!wrong, BYTE_AT(before));
    /* The graph may outlive its memory, as long as it does not run. */
    UNLESS_WRONG(aclrtFree(workspace));
    OK(aclmdlRIDestroy(graph));
}

CASE(replay_uploads_from_freed_pinned_memory) {
    void *pinned = MALLOC_HOST(64); // related: allocation
    BEGIN(first);
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // related: capture
    aclmdlRI graph = END(first);
    OK(REPLAY(graph, first));
    OK(SYNC(first));
    IF_WRONG(0, aclrtFreeHost(pinned)); // related: free
    REFUSED(107000, REPLAY(graph, second)); // finding: use-after-free "aclrtFreeHost"
    OK(aclmdlRIDestroy(graph));
    UNLESS_WRONG(aclrtFreeHost(pinned));
}

CASE(held_replay_finds_its_memory_unmapped) {
    Mapping mapping = MAPPING(); // related: allocation
    aclrtEvent event = EXTERNAL_EVENT();
    BEGIN(first);
    OK(aclrtStreamWaitEvent(first, event));
    OK(FILL(mapping.start, 1, 64, first)); // related: capture
    aclmdlRI graph = END(first);
    OK(REPLAY(graph, first)); // finding: use-after-free "unmapped"
    IF_WRONG(0, aclrtUnmapMem(mapping.start)); // related: free
    OK(aclrtRecordEvent(event, second));
    REFUSED(507011, SYNC(first));
    OK(aclmdlRIDestroy(graph));
    UNLESS_WRONG(aclrtUnmapMem(mapping.start));
    release_mapping(mapping);
}

CASE(replay_uses_a_block_that_went_back_to_its_pool) {
    char *pool = DEVICE(1024);
    OK(aclsimMarkAllocated(pool, 512)); // related: allocation
    BEGIN(first);
    /* A temporary of the capture is the graph's own. */
    OK(aclsimMarkAllocated(pool + 512, 512));
    OK(FILL(pool + 512, 1, 512, first));
    OK(aclsimMarkFreed(pool + 512));
    OK(FILL(pool, 1, 512, first)); // related: capture
    aclmdlRI graph = END(first);
    IF_WRONG(0, aclsimMarkFreed(pool)); // related: free
    OK(REPLAY(graph, first)); // finding: use-after-free "its pool has freed"
    OK(aclmdlRIDestroy(graph));
}

CASE(replay_uses_a_block_that_was_handed_out_again) {
    char *pool = DEVICE(1024);
    OK(aclsimMarkUnwritten(pool, 512)); // related: allocation
    BEGIN(first);
    OK(FILL(pool, 1, 512, first)); // related: capture
    aclmdlRI graph = END(first);
    OK(aclsimMarkUnwritten(wrong ? pool : pool + 512, 512)); // related: free
    OK(REPLAY(graph, first)); // finding: warning use-after-free "handed out again"
    OK(aclmdlRIDestroy(graph));
}

CASE(memory_is_freed_during_a_replay) {
    void *memory = MALLOC(64); // related: allocation
    BEGIN(first);
    OK(FILL(memory, 1, 64, first)); // related: other-access
    aclmdlRI graph = END(first);
    OK(REPLAY(graph, second)); // related: replay
    UNLESS_WRONG(SYNC(second));
    OK(aclrtFree(memory)); // finding: free-in-flight
    OK(aclmdlRIDestroy(graph));
}

CASE(streams_of_a_capture_race_in_each_replay) {
    void *memory = FRESH(64); // related: allocation
    BEGIN(first);
    OK(LINK(first, second));
    OK(FILL(memory, 1, 64, first)); // related: other-access
    UNLESS_WRONG(LINK(first, second));
    OK(FILL(memory, 2, 64, second)); // finding: stream-race x3
    OK(LINK(second, first));
    aclmdlRI graph = END(first);
    for (int round = 0; round < 3; round++) {
        OK(REPLAY(graph, first)); // related: replay
    }
    OK(aclmdlRIDestroy(graph));
}

CASE(input_of_a_replay_is_changed_too_early) {
    char *pinned = PINNED(64); // related: allocation
    BEGIN(first);
    OK(UPLOAD(FRESH(64), pinned, 64, first)); // finding: host-buffer-in-flight
    aclmdlRI graph = END(first);
    /* Between the capture and a replay is the time for it. */
    pinned[0] = 1;
    OK(REPLAY(graph, first)); // related: replay
    UNLESS_WRONG(SYNC(first));
    pinned[0] = 2;
    OK(SYNC(first)); // related: synchronization
    OK(aclmdlRIDestroy(graph));
}

CASE(output_is_read_without_a_replay) {
    void *result = FRESH(64); // related: allocation
    aclTensor *input = TENSOR(ACL_INT32, result, 16);
    BEGIN(first);
    OK(FILL(result, 1, 64, first));
    aclmdlRI graph = END(first);
    UNLESS_WRONG(REPLAY(graph, first));
    OK(COPY(FLOATS(FRESH(64), 16), input, first)); // finding: uninitialized-read
    OK(aclmdlRIDestroy(graph));
}

CASE(update_is_not_ordered_with_the_replays) {
    aclTensor *out = FLOATS(FRESH(64), 16), *input = TENSOR(ACL_INT32, DEVICE(64), 16);
    aclrtTaskGrp group;
    BEGIN(first);
    OK(aclmdlRICaptureTaskGrpBegin(first));
    OK(COPY(out, input, first)); // related: other-access
    OK(aclmdlRICaptureTaskGrpEnd(first, &group));
    aclmdlRI graph = END(first);
    OK(REPLAY(graph, first)); // related: replay
    UNLESS_WRONG(ORDER(first, second));
    OK(aclmdlRICaptureTaskUpdateBegin(second, group));
    OK(COPY(out, input, second)); // finding: stream-race "updates a task group"
    OK(aclmdlRICaptureTaskUpdateEnd(second));
    OK(aclmdlRIDestroy(graph));
}

CASE(replay_is_not_ordered_after_its_update) {
    aclTensor *out = FLOATS(FRESH(64), 16), *input = TENSOR(ACL_INT32, DEVICE(64), 16);
    aclrtTaskGrp group;
    BEGIN(first);
    OK(aclmdlRICaptureTaskGrpBegin(first));
    OK(COPY(out, input, first));
    OK(aclmdlRICaptureTaskGrpEnd(first, &group));
    aclmdlRI graph = END(first);
    OK(aclmdlRICaptureTaskUpdateBegin(second, group));
    OK(COPY(out, input, second)); // finding: stream-race "replays a task group" // related: other-access
    OK(aclmdlRICaptureTaskUpdateEnd(second));
    UNLESS_WRONG(SYNC(second));
    OK(REPLAY(graph, first)); // related: replay
    OK(aclmdlRIDestroy(graph));
}

CASE(replay_waits_for_an_update_that_never_comes) {
    aclrtEvent event = EXTERNAL_EVENT();
    BEGIN(first);
    OK(aclrtStreamWaitEvent(first, event)); // related: wait
    aclmdlRI graph = END(first);
    OK(REPLAY(graph, first)); // related: replay
    UNLESS_WRONG(aclrtRecordEvent(event, second));
    REFUSED(507046, SYNC(first)); // finding: deadlock "not recorded"
    IF_WRONG(0, aclrtRecordEvent(event, second));
    OK(aclmdlRIDestroy(graph));
}

CASE(replay_records_a_destroyed_event) {
    aclrtEvent event;
    OK(aclrtCreateEventWithFlag(&event, ACL_EVENT_EXTERNAL)); // related: creation
    BEGIN(first);
    OK(aclrtRecordEvent(event, first)); // related: capture
    aclmdlRI graph = END(first);
    IF_WRONG(0, aclrtDestroyEvent(event)); // related: destruction
    REFUSED(107017, REPLAY(graph, first)); // finding: bad-handle
    OK(aclmdlRIDestroy(graph));
    UNLESS_WRONG(aclrtDestroyEvent(event));
}

BARE_CASE(graph_outlives_its_device) {
    aclrtStream stream;
    OK(aclrtSetDevice(0));
    OK(aclrtCreateStream(&stream));
    BEGIN_RELAXED(stream); // finding: leak "aclmdlRI"
    aclmdlRI graph = END(stream);
    OK(aclrtDestroyStream(stream));
    UNLESS_WRONG(aclmdlRIDestroy(graph));
    OK(aclrtResetDevice(0)); // related: destruction
    /* As a destructor would, which says nothing new. */
    IF_WRONG(107017, aclmdlRIDestroy(graph));
}
