// Eight threads on sixteen streams linked by events give the bytes that one thread gives, and that the host computes.
//
// The streams form a ring. In each round every stream permutes what its neighbour made in the round before.

#include <pthread.h>

#include "lookup.h"

enum { STREAMS = 16, THREADS = 8, LENGTH = 256, BYTES = LENGTH * sizeof(int32_t), ROUNDS = 24 };

typedef struct {
    aclrtStream stream;
    aclrtEvent made[ROUNDS + 1];
    // One row for each round, after the initial one.
    char *rows;
    char *permutation, *workspace;
} Lane;

static Lane lanes[STREAMS];
static int32_t initial[STREAMS][LENGTH], permutations[STREAMS][LENGTH];
static aclrtContext context;
static pthread_barrier_t round_queued;
static int thread_count;

static void queue_step(int number, int round) {
    const Lane *lane = &lanes[number], *neighbour = &lanes[(number + 1) % STREAMS];
    aclTensor *from = new_vector(neighbour->rows + (round - 1) * BYTES, LENGTH);
    aclTensor *index = new_vector(lane->permutation, LENGTH), *to = new_vector(lane->rows + round * BYTES, LENGTH);
    uint64_t size;
    aclOpExecutor *executor;
    SUCCEEDS(aclrtStreamWaitEvent(lane->stream, neighbour->made[round - 1]));
    SUCCEEDS(aclnnGatherV3GetWorkspaceSize(from, 0, index, 0, 1, to, &size, &executor));
    SUCCEEDS(aclnnGatherV3(lane->workspace, WORKSPACE_BYTES, executor, lane->stream));
    SUCCEEDS(aclrtRecordEvent(lane->made[round], lane->stream));
    CHECK(aclDestroyTensor(from) == 0 && aclDestroyTensor(index) == 0 && aclDestroyTensor(to) == 0);
}

// With several threads a wait often comes before its record, which this kind of event allows.
static void *drive_lanes(void *first) {
    SUCCEEDS(aclrtSetCurrentContext(context));
    for (int round = 1; round <= ROUNDS; round++) {
        for (int number = (intptr_t)first; number < STREAMS; number += thread_count) {
            queue_step(number, round);
        }
        if (round % 8 == 0) {
            pthread_barrier_wait(&round_queued);
            SUCCEEDS(aclrtSynchronizeStream(lanes[(intptr_t)first].stream));
        }
    }
    return NULL;
}

static void run(int threads, int32_t results[STREAMS][LENGTH]) {
    for (int number = 0; number < STREAMS; number++) {
        Lane *lane = &lanes[number];
        lane->stream = new_stream();
        lane->rows = new_device(NULL, (ROUNDS + 1) * BYTES);
        lane->permutation = new_device(permutations[number], BYTES);
        lane->workspace = new_device(NULL, WORKSPACE_BYTES);
        for (int round = 0; round <= ROUNDS; round++) {
            SUCCEEDS(aclrtCreateEventWithFlag(&lane->made[round], ACL_EVENT_SYNC));
        }
        SUCCEEDS(aclrtMemcpy(lane->rows, BYTES, initial[number], BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
        SUCCEEDS(aclrtRecordEvent(lane->made[0], lane->stream));
    }
    pthread_t drivers[THREADS];
    thread_count = threads;
    SUCCEEDS(pthread_barrier_init(&round_queued, NULL, threads));
    for (intptr_t first = 0; first < threads; first++) {
        SUCCEEDS(pthread_create(&drivers[first], NULL, drive_lanes, (void *)first));
    }
    for (int first = 0; first < threads; first++) {
        SUCCEEDS(pthread_join(drivers[first], NULL));
    }
    SUCCEEDS(pthread_barrier_destroy(&round_queued));
    SUCCEEDS(aclrtSynchronizeDevice());
    for (int number = 0; number < STREAMS; number++) {
        Lane *lane = &lanes[number];
        SUCCEEDS(aclrtMemcpy(results[number], BYTES, lane->rows + ROUNDS * BYTES, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
        for (int round = 0; round <= ROUNDS; round++) {
            SUCCEEDS(aclrtDestroyEvent(lane->made[round]));
        }
        CHECK(aclrtFree(lane->rows) == 0 && aclrtFree(lane->permutation) == 0 && aclrtFree(lane->workspace) == 0);
        SUCCEEDS(aclrtDestroyStream(lane->stream));
    }
}

static int32_t value_after(int round, int number, int position) {
    return round == 0 ? initial[number][position]
                      : value_after(round - 1, (number + 1) % STREAMS, permutations[number][position]);
}

int main(void) {
    static int32_t alone[STREAMS][LENGTH], together[STREAMS][LENGTH];
    for (int number = 0; number < STREAMS; number++) {
        for (int position = 0; position < LENGTH; position++) {
            initial[number][position] = number * LENGTH + position + 1;
            permutations[number][position] = (position * (2 * number + 3) + number) % LENGTH;
        }
    }
    start();
    SUCCEEDS(aclrtGetCurrentContext(&context));
    run(1, alone);
    run(THREADS, together);
    CHECK(memcmp(alone, together, sizeof alone) == 0);
    for (int number = 0; number < STREAMS; number++) {
        for (int position = 0; position < LENGTH; position++) {
            EXPECT(together[number][position], value_after(ROUNDS, number, position));
        }
    }
    finish();
    return 0;
}
