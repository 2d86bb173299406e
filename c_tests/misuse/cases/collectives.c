// Two ranks as threads: this one on device 0 with `first`, and another on device 1. `ranks.rs` has ranks as processes.

#include <semaphore.h>

#include "hccl/hccl.h"
#include "misuse/case.h"

enum { FAILED = 507048 };

static HcclComm comms[2];
static aclrtStream theirs;
// Of 64 bytes each.
static char *ours, *their_memory;
static pthread_t other_rank;

#define ON_0 comms[0], first
#define ON_1 comms[1], theirs
#define FP32 HCCL_DATA_TYPE_FP32
#define SUM_OF(count, memory, ...) HcclAllReduce(memory, memory, count, FP32, HCCL_REDUCE_SUM, __VA_ARGS__)

static void *run_other_rank(void *body) {
    OK(aclrtSetDevice(1));
    ((void (*)(void))body)();
    return NULL;
}

static void meet(void) {
    OK(HcclCommInitAll(2, (int32_t[]){0, 1}, comms));
    OK(aclrtSetDevice(1));
    OK(aclrtCreateStream(&theirs));
    their_memory = DEVICE(64);
    OK(aclrtSetDevice(0));
    ours = DEVICE(64);
}

static void start_other(void (*body)(void)) { OK(pthread_create(&other_rank, NULL, run_other_rank, (void *)body)); }

static void part(void) {
    OK(pthread_join(other_rank, NULL));
    OK(aclrtSetDevice(1));
    OK(aclrtDestroyStream(theirs));
    OK(aclrtSetDevice(0));
    OK(SYNC(first));
    for (int rank = 0; rank < 2; rank++) {
        OK(comms[rank] ? HcclCommDestroy(comms[rank]) : 0);
    }
}

static void sum_four(void) {
    OK(SUM_OF(4, their_memory, ON_1));
    OK(SYNC(theirs));
}

// Each case starts the function that follows it.
static void other_count(void), other_end(void), other_return(void), other_destroy(void), other_drop(void);
static void other_order(void), other_type(void), other_fill(void), other_send(void), other_receive(void);

CASE(counts_differ) {
    HcclResult error;
    meet();
    start_other(other_count);
    OK(SUM_OF(4, ours, ON_0)); // finding: collective-mismatch "count is 4 on rank 0, but 8 on rank 1" // related: rank-0
    REFUSED(FAILED, SYNC(first));
    EXPECT(wrong, last_error_says("count is 4"));
    REFUSED(HCCL_E_REMOTE, HcclBarrier(ON_0));
    OK(HcclGetCommAsyncError(comms[0], &error));
    REFUSED(HCCL_E_REMOTE, error);
    part();
}

static void other_count(void) {
    OK(SUM_OF(wrong ? 8 : 4, their_memory, ON_1)); // finding: collective-mismatch "rank 1 fails" // related: rank-1
    OK(HcclBarrier(ON_1));
    REFUSED(FAILED, SYNC(theirs));
}

CASE(both_ranks_send_first_and_wait) {
    meet();
    start_other(other_end);
    OK(HcclSend(ours, 4, FP32, 1, ON_0)); // finding: collective-mismatch "no thread is left" // related: rank-0
    REFUSED(FAILED, SYNC(first));
    REFUSED(HCCL_E_REMOTE, HcclRecv(ours, 4, FP32, 1, ON_0));
    part();
}

static void other_end(void) {
    UNLESS_WRONG(HcclRecv(their_memory, 4, FP32, 0, ON_1));
    OK(HcclSend(their_memory, 4, FP32, 0, ON_1)); // finding: collective-mismatch "HcclSend" // related: rank-1
    IF_WRONG(0, HcclRecv(their_memory, 4, FP32, 0, ON_1));
    REFUSED(FAILED, SYNC(theirs));
}

CASE(barrier_and_message_cross) {
    meet();
    start_other(other_order);
    OK(HcclBarrier(ON_0)); // finding: collective-mismatch "different orders" // related: rank-0
    OK(HcclSend(ours, 4, FP32, 1, ON_0));
    REFUSED(FAILED, SYNC(first));
    part();
}

static void other_order(void) {
    UNLESS_WRONG(HcclBarrier(ON_1));
    OK(HcclRecv(their_memory, 4, FP32, 0, ON_1)); // finding: collective-mismatch "HcclRecv" // related: rank-1
    IF_WRONG(0, HcclBarrier(ON_1));
    REFUSED(FAILED, SYNC(theirs));
}

CASE(message_is_of_another_type) {
    meet();
    start_other(other_type);
    OK(HcclSend(ours, 4, FP32, 1, ON_0)); // finding: collective-mismatch "from rank 0 to rank 1" // related: rank-0
    REFUSED(FAILED, SYNC(first));
    part();
}

static void other_type(void) {
    HcclDataType type = wrong ? HCCL_DATA_TYPE_INT32 : FP32;
    OK(HcclRecv(their_memory, 4, type, 0, ON_1)); // finding: collective-mismatch "dataType" // related: rank-1
    REFUSED(FAILED, SYNC(theirs));
}

CASE(other_thread_ends_without_its_call) {
    meet();
    start_other(other_return);
    OK(SUM_OF(4, ours, ON_0)); // finding: collective-mismatch "no thread is left" "for rank 1" // related: rank-0
    REFUSED(FAILED, SYNC(first));
    part();
}

static void other_return(void) { wrong ? (void)0 : sum_four(); }

CASE(other_rank_destroys_its_communicator) {
    meet();
    start_other(other_destroy);
    OK(SUM_OF(4, ours, ON_0)); // finding: rank-lost "needs rank 1, which has destroyed" // related: rank-0
    REFUSED(FAILED, SYNC(first));
    part();
}

static void other_destroy(void) {
    wrong ? (void)0 : sum_four();
    OK(HcclCommDestroy(comms[1])); // related: rank-1
    comms[1] = NULL;
}

CASE(other_rank_drops_its_stream) {
    meet();
    start_other(other_drop);
    OK(SUM_OF(4, ours, ON_0)); // finding: rank-lost "has dropped an operation" // related: rank-0
    REFUSED(FAILED, SYNC(first));
    part();
}

static void other_drop(void) {
    aclrtStream stream;
    aclrtEvent never;
    OK(aclrtCreateStream(&stream));
    OK(aclrtCreateEventWithFlag(&never, ACL_EVENT_SYNC));
    IF_WRONG(0, aclrtStreamWaitEvent(stream, never));
    OK(SUM_OF(4, their_memory, comms[1], stream)); // related: rank-1
    UNLESS_WRONG(SYNC(stream));
    OK(aclrtDestroyStreamForce(stream));
    OK(aclrtDestroyEvent(never));
}

CASE(result_is_read_before_the_wait) {
    float result;
    meet();
    char *memory = DEVICE(64); // related: allocation
    start_other(sum_four);
    OK(SUM_OF(4, memory, ON_0)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(READ(&result, memory, sizeof result)); // finding: missing-sync "HcclAllReduce" "recvBuf"
    part();
}

CASE(input_is_made_on_another_stream) {
    meet();
    char *memory = DEVICE(64); // related: allocation
    start_other(sum_four);
    OK(FILL(memory, 0, 16, second)); // related: other-access
    UNLESS_WRONG(ORDER(second, first));
    OK(SUM_OF(4, memory, ON_0)); // finding: stream-race
    part();
}

CASE(input_was_never_written) {
    meet();
    char *memory = wrong ? FRESH(64) : DEVICE(64); // related: allocation
    start_other(sum_four);
    OK(SUM_OF(4, memory, ON_0)); // finding: uninitialized-read "sendBuf"
    part();
}

CASE(buffer_is_too_small) {
    meet();
    char *memory = TIGHT(32); // related: allocation
    start_other(sum_four);
    IF_WRONG(HCCL_E_PARA, HcclAllGather(ours, memory, 5, FP32, ON_0)); // finding: out-of-bounds "recvBuf needs 40"
    OK(SUM_OF(4, memory, ON_0));
    part();
}

CASE(buffers_overlap_in_part) {
    meet();
    start_other(sum_four);
    OK(HcclAllReduce(ours, ours + (wrong ? 4 : 16), 4, FP32, HCCL_REDUCE_SUM, ON_0)); // finding: warning overlap
    part();
}

static sem_t has_called;

// Rank 0 makes all of its calls first, so its copy is judged only once rank 1 has made its own.
CASE(barrier_orders_the_ranks) {
    meet();
    OK(aclrtDeviceEnablePeerAccess(1, 0));
    OK(aclrtSetDevice(1));
    their_memory = DEVICE(64); // related: allocation
    OK(aclrtSetDevice(0));
    OK(sem_init(&has_called, 0, 0));
    start_other(other_fill);
    OK(HcclBarrier(ON_0));
    OK(aclrtMemcpyAsync(ours, 64, their_memory, 64, ACL_MEMCPY_DEVICE_TO_DEVICE, first)); // related: other-access
    OK(sem_post(&has_called));
    part();
    EXPECT(true, wrong || BYTE_AT(ours) == 7);
}

static void other_fill(void) {
    OK(sem_wait(&has_called));
    UNLESS_WRONG(FILL(their_memory, 7, 64, theirs));
    OK(HcclBarrier(ON_1));
    IF_WRONG(0, FILL(their_memory, 7, 64, theirs)); // finding: stream-race
}

CASE(communicator_is_destroyed_before_the_wait) {
    meet();
    start_other(sum_four);
    OK(SUM_OF(4, ours, ON_0)); // related: other-access
    UNLESS_WRONG(SYNC(first));
    OK(HcclCommDestroy(comms[0])); // finding: warning free-in-flight "communicator"
    comms[0] = NULL;
    part();
}

CASE(communicator_is_left) {
    HcclComm comm;
    OK(HcclCommInitAll(1, (int32_t[]){0}, &comm)); // finding: leak "HcclComm"
    UNLESS_WRONG(HcclCommDestroy(comm));
}

static void nothing(void) {}

CASE(one_thread_starts_both_ranks) {
    meet();
    start_other(nothing);
    UNLESS_WRONG(HcclGroupStart());
    OK(HcclBarrier(ON_0));
    OK(aclrtSetDevice(1));
    OK(HcclBarrier(ON_1)); // finding: undocumented "rank 0"
    UNLESS_WRONG(HcclGroupEnd());
    part();
}

// The operation is asynchronous, and a wait for a rank whose thread is busy is no deadlock.
CORRECT(other_rank_comes_late) {
    meet();
    OK(sem_init(&has_called, 0, 0));
    start_other(other_receive);
    OK(HcclSend(ours, 4, FP32, 1, ON_0));
    EXPECT(507046, aclrtSynchronizeStreamWithTimeout(first, 1));
    OK(sem_post(&has_called));
    OK(SYNC(first));
    part();
}

static void other_receive(void) {
    OK(sem_wait(&has_called));
    usleep(200000);
    OK(HcclRecv(their_memory, 4, FP32, 0, ON_1));
}

CORRECT(sends_cross_on_streams_of_their_own) {
    meet();
    start_other(other_send);
    OK(HcclSend(ours, 4, FP32, 1, ON_0));
    usleep(200000);
    OK(HcclRecv(ours + 16, 4, FP32, 1, comms[0], second));
    OK(SYNC(second));
    part();
}

static void other_send(void) {
    OK(HcclSend(their_memory, 4, FP32, 0, ON_1));
    OK(HcclRecv(their_memory, 4, FP32, 0, ON_1));
    OK(SYNC(theirs));
}

static void other_waits_for_a_replay(void);

CASE(captured_collective_outlives_its_buffer) {
    aclmdlRI graph;
    meet();
    char *buffer = ZEROS(64); // related: allocation
    OK(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL));
    OK(SUM_OF(4, buffer, ON_0)); // related: capture rank-0
    OK(aclmdlRICaptureEnd(first, &graph));
    IF_WRONG(0, aclrtFree(buffer)); // related: free
    start_other(other_waits_for_a_replay);
    OK(aclmdlRIExecuteAsync(graph, first)); // finding: use-after-free "this graph's HcclAllReduce outlives its memory"
    REFUSED(507011, SYNC(first));
    OK(aclmdlRIDestroy(graph));
    UNLESS_WRONG(aclrtFree(buffer));
    part();
}

static void other_waits_for_a_replay(void) {
    OK(SUM_OF(4, their_memory, ON_1)); // finding: rank-lost "has dropped an operation" // related: rank-1
    REFUSED(FAILED, SYNC(theirs));
}

CASE(captured_collective_outlives_its_communicator) {
    aclmdlRI graph;
    HcclComm alone;
    OK(HcclCommInitAll(1, (int32_t[]){0}, &alone)); // related: creation
    char *buffer = DEVICE(64);
    OK(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    OK(SUM_OF(4, buffer, alone, first)); // related: capture
    OK(aclmdlRICaptureEnd(first, &graph));
    IF_WRONG(0, HcclCommDestroy(alone)); // related: destruction
    REFUSED(107000, aclmdlRIExecuteAsync(graph, first)); // finding: bad-handle "comm"
    OK(SYNC(first));
    OK(aclmdlRIDestroy(graph));
    UNLESS_WRONG(HcclCommDestroy(alone));
}
