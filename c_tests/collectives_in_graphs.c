// Captured collectives and messages, with two ranks as threads.
//
// env: ACLSIM_DEVICES=2

#include <hccl/hccl.h>
#include <pthread.h>

#include "graph.h"

#define FP32 HCCL_DATA_TYPE_FP32

static HcclComm comms[2];
// Rank 1 starts a round only when rank 0 has queued all of it, so rank 0's replay is held back meanwhile.
static sem_t has_queued;

// Each rank has four numbers. Its first is summed and raised, its second gets the other's first, and its third the larger.
static void step(int rank, aclrtStream stream) {
    int own = 4 * rank;
    SUCCEEDS(HcclAllReduce(number(own), number(own), 1, FP32, HCCL_REDUCE_SUM, comms[rank], stream));
    SUCCEEDS(add(own, 10 * (rank + 1), stream));
    SUCCEEDS(HcclGroupStart());
    SUCCEEDS(HcclSend(number(own), 1, FP32, 1 - rank, comms[rank], stream));
    SUCCEEDS(HcclRecv(number(own + 1), 1, FP32, 1 - rank, comms[rank], stream));
    SUCCEEDS(HcclGroupEnd());
    SUCCEEDS(HcclAllReduce(number(own + 1), number(own + 2), 1, FP32, HCCL_REDUCE_MAX, comms[rank], stream));
}

static void *run_rank(void *argument) {
    int rank = (intptr_t)argument, own = 4 * rank;
    SUCCEEDS(aclrtSetDevice(rank));
    aclrtStream stream = new_stream();
    SUCCEEDS(aclmdlRICaptureBegin(stream, THREAD_LOCAL));
    step(rank, stream);
    aclmdlRI graph = end_capture(stream);
    EXPECT(get(own), 0);

    for (int round = 0; round < 3; round++) {
        set(own, round + rank);
        if (rank == 1) {
            wait_at_gate(&has_queued);
        }
        if (rank == 1 && round == 1) {
            step(rank, stream);
        } else {
            SUCCEEDS(aclmdlRIExecuteAsync(graph, stream));
        }
        SUCCEEDS(HcclBroadcast(number(own + 2), 1, FP32, 0, comms[rank], stream));
        if (rank == 0) {
            SUCCEEDS(sem_post(&has_queued));
        }
        SUCCEEDS(aclrtSynchronizeStream(stream));
        int sum = 2 * round + 1;
        EXPECT(get(own), sum + 10 * (rank + 1));
        EXPECT(get(own + 1), sum + 10 * (2 - rank));
        EXPECT(get(own + 2), sum + 20);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyStream(stream));
    return NULL;
}

int main(void) {
    start_with_numbers();
    SUCCEEDS(sem_init(&has_queued, 0, 0));
    SUCCEEDS(aclrtSetDevice(1));
    SUCCEEDS(aclrtDeviceEnablePeerAccess(0, 0));
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(aclrtDeviceEnablePeerAccess(1, 0));
    SUCCEEDS(HcclCommInitAll(2, (int32_t[]){0, 1}, comms));
    pthread_t other;
    SUCCEEDS(pthread_create(&other, NULL, run_rank, (void *)1));
    run_rank(0);
    SUCCEEDS(pthread_join(other, NULL));
    SUCCEEDS(HcclCommDestroy(comms[0]));
    SUCCEEDS(HcclCommDestroy(comms[1]));
    finish_with_numbers();
    return 0;
}
