// Every operation once, as one rank runs it. A rank's data is a formula, so each works out what it must get by itself.

#ifndef C_TESTS_RANKS_OPERATIONS_H
#define C_TESTS_RANKS_OPERATIONS_H

#include <hccl/hccl.h>

#include "check.h"

enum { MOST_RANKS = 4, COUNT = 5, ROOM = 64, UNTOUCHED = -7 };

#define INT32 HCCL_DATA_TYPE_INT32

typedef struct {
    HcclComm comm;
    aclrtStream stream;
    uint32_t rank, size;
    // Of ROOM elements each.
    int32_t *in, *out, expected[ROOM];
} Rank;

static inline int32_t value(uint32_t rank, uint64_t at) { return (int32_t)(1000 * (rank + 1) + at); }

static inline int32_t sum_at(const Rank *self, uint64_t at) {
    return (int32_t)(500 * self->size * (self->size + 1) + self->size * at);
}

static inline void reset(Rank *self) {
    int32_t values[ROOM];
    for (int at = 0; at < ROOM; at++) {
        values[at] = value(self->rank, at), self->expected[at] = UNTOUCHED;
    }
    SUCCEEDS(aclrtMemcpy(self->in, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
    SUCCEEDS(aclrtMemcpy(self->out, sizeof values, self->expected, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
}

#define GIVES(call, buffer) \
    (SUCCEEDS(call), SUCCEEDS(aclrtSynchronizeStream(self->stream)), \
     CHECK(device_holds(buffer, self->expected, sizeof self->expected)), reset(self))
#define ON self->comm, self->stream
#define EACH(name, count) for (uint64_t name = 0; name < (count); name++)

static inline void equal_counts(Rank *self) {
    uint32_t rank = self->rank, size = self->size, root = size - 1;
    int32_t *in = self->in, *out = self->out, *expected = self->expected;

    EACH(at, COUNT) expected[at] = sum_at(self, at);
    GIVES(HcclAllReduce(in, out, COUNT, INT32, HCCL_REDUCE_SUM, ON), out);
    EACH(at, ROOM) expected[at] = value(at < COUNT ? size - 1 : rank, at);
    GIVES(HcclAllReduce(in, in, COUNT, INT32, HCCL_REDUCE_MAX, ON), in);
    EACH(at, ROOM) expected[at] = value(at < COUNT ? root : rank, at);
    GIVES(HcclBroadcast(in, COUNT, INT32, root, ON), in);
    EACH(at, rank == root ? COUNT : 0) expected[at] = value(0, at);
    GIVES(HcclReduce(in, out, COUNT, INT32, HCCL_REDUCE_MIN, root, ON), out);
    EACH(at, size * COUNT) expected[at] = value(at / COUNT, at % COUNT);
    GIVES(HcclAllGather(in, out, COUNT, INT32, ON), out);
    EACH(at, ROOM) expected[at] = value(at < size * COUNT ? at / COUNT : rank, at);
    GIVES(HcclAllGather(in + rank * COUNT, in, COUNT, INT32, ON), in);
    EACH(at, COUNT) expected[at] = sum_at(self, rank * COUNT + at);
    GIVES(HcclReduceScatter(in, out, COUNT, INT32, HCCL_REDUCE_SUM, ON), out);
    EACH(at, COUNT) expected[at] = value(root, rank * COUNT + at);
    GIVES(HcclScatter(rank == root ? in : NULL, out, COUNT, INT32, root, ON), out);
    EACH(at, size * COUNT) expected[at] = value(at / COUNT, rank * COUNT + at % COUNT);
    GIVES(HcclAlltoAll(in, COUNT, INT32, out, COUNT, INT32, ON), out);
    GIVES(HcclBarrier(ON), out);
}

// What one rank sends to another; 0 for some.
static inline uint64_t share(uint64_t from, uint64_t to) { return (2 * from + to + 1) % 4; }

static inline void variable_counts(Rank *self) {
    uint32_t rank = self->rank, size = self->size;
    int32_t *in = self->in, *out = self->out, *expected = self->expected;
    // The parts have gaps between them, and go backwards.
    uint64_t counts[MOST_RANKS] = {3, 0, 4, 1}, starts[MOST_RANKS] = {30, 20, 10, 1};
    uint64_t sent[MOST_RANKS], received[MOST_RANKS], matrix[MOST_RANKS * MOST_RANKS], end = 0;

    EACH(peer, size) EACH(at, counts[peer]) expected[starts[peer] + at] = value(peer, at);
    GIVES(HcclAllGatherV(counts[rank] ? in : NULL, counts[rank], out, counts, starts, INT32, ON), out);
    EACH(at, counts[rank]) expected[at] = sum_at(self, starts[rank] + at);
    GIVES(HcclReduceScatterV(in, counts, starts, out, counts[rank], INT32, HCCL_REDUCE_SUM, ON), out);

    EACH(peer, size) sent[peer] = share(rank, peer), received[peer] = share(peer, rank);
    EACH(peer, size) EACH(at, received[peer]) expected[starts[peer] + at] = value(peer, starts[rank] + at);
    GIVES(HcclAlltoAllV(in, sent, starts, INT32, out, received, starts, INT32, ON), out);

    EACH(from, size) {
        uint64_t start = 0;
        EACH(to, size) matrix[from * size + to] = share(from, to), start += to < rank ? share(from, to) : 0;
        EACH(at, share(from, rank)) expected[end++] = value(from, start + at);
    }
    GIVES(HcclAlltoAllVC(in, matrix, INT32, out, INT32, ON), out);
}

static inline void messages(Rank *self) {
    uint32_t rank = self->rank, size = self->size, next = (rank + 1) % size, before = (rank + size - 1) % size;
    int32_t *in = self->in, *out = self->out, *expected = self->expected;
    if (size > 1) {
        // Round the ring, which rank 0 starts.
        EACH(at, COUNT) expected[at] = value(before, at);
        SUCCEEDS(rank == 0 ? HcclSend(in, COUNT, INT32, next, ON) : HcclRecv(out, COUNT, INT32, before, ON));
        GIVES(rank == 0 ? HcclRecv(out, COUNT, INT32, before, ON) : HcclSend(in, COUNT, INT32, next, ON), out);
    }
    HcclSendRecvItem items[] = {{HCCL_SEND, in, 2, INT32, next},
                                {HCCL_SEND, in + 10, 3, INT32, next},
                                {HCCL_RECV, out + 20, 2, INT32, before},
                                {HCCL_RECV, out, 3, INT32, before}};
    EACH(at, 2) expected[20 + at] = value(before, at);
    EACH(at, 3) expected[at] = value(before, 10 + at);
    GIVES(HcclBatchSendRecv(items, 4, ON), out);

    SUCCEEDS(HcclGroupStart());
    EACH(peer, size) SUCCEEDS(HcclSend(in + peer, 1, INT32, peer, ON));
    SUCCEEDS(HcclGroupStart());
    EACH(peer, size) SUCCEEDS(HcclRecv(out + peer, 1, INT32, peer, ON));
    SUCCEEDS(HcclGroupEnd());
    EACH(peer, size) expected[peer] = value(peer, rank);
    GIVES(HcclGroupEnd(), out);
}

// The ranks of one parity, in falling order.
static inline void sub_communicator(Rank *self) {
    uint32_t ranks[MOST_RANKS], count = 0, position = 0;
    for (int peer = self->size - 1; peer >= 0; peer--) {
        position = peer == (int)self->rank ? count : position;
        ranks[count] = peer, count += peer % 2 == (int)self->rank % 2;
    }
    HcclComm part;
    HcclCommConfig config;
    HcclCommConfigInit(&config);
    SUCCEEDS(HcclCreateSubCommConfig(&self->comm, count, ranks, 7, position, &config, &part));
    EACH(at, count) self->expected[at] = value(ranks[at], 0);
    GIVES(HcclAllGather(self->in, self->out, 1, INT32, part, self->stream), self->out);
    SUCCEEDS(HcclCommDestroy(part));
}

// More than a socket holds, and more operations than a stream does before its launches help out.
static inline void large_and_many(Rank *self) {
    int is_slow = getenv("C_TEST_SLOW") != NULL, length = is_slow ? 1 << 10 : 1 << 17;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    is_slow = true;
#endif
    int rounds = is_slow ? 10 : 700;
    int32_t *values = (int32_t *)malloc(length * sizeof *values);
    EACH(at, (uint64_t)length) values[at] = value(self->rank, at);
    char *large = new_device(values, length * sizeof *values);
    SUCCEEDS(HcclAllReduce(large, large, length, INT32, HCCL_REDUCE_SUM, ON));
    EACH(round, (uint64_t)rounds) SUCCEEDS(HcclBroadcast(self->in, 1, INT32, (round + 1) % self->size, ON));
    EACH(at, ROOM) self->expected[at] = value(at == 0 ? 1 % self->size : self->rank, at);
    GIVES(HcclBarrier(ON), self->in);
    EACH(at, (uint64_t)length) values[at] = sum_at(self, at);
    CHECK(device_holds(large, values, length * sizeof *values));
    SUCCEEDS(aclrtFree(large));
    free(values);
}

// It destroys the communicator.
static inline void run_operations(HcclComm comm, uint32_t rank, uint32_t size) {
    Rank self = {comm, new_stream(), 0, 0, NULL, NULL, {0}};
    SUCCEEDS(HcclGetRankId(comm, &self.rank));
    SUCCEEDS(HcclGetRankSize(comm, &self.size));
    EXPECT(self.rank, rank);
    EXPECT(self.size, size);
    self.in = (int32_t *)new_device(NULL, sizeof self.expected);
    self.out = (int32_t *)new_device(NULL, sizeof self.expected);
    reset(&self);
    equal_counts(&self);
    variable_counts(&self);
    messages(&self);
    sub_communicator(&self);
    if (size == 3) {
        large_and_many(&self);
    }
    HcclResult error = HCCL_E_RESERVED;
    SUCCEEDS(HcclGetCommAsyncError(comm, &error));
    SUCCEEDS(error);
    SUCCEEDS(HcclCommDestroy(comm));
    SUCCEEDS(aclrtFree(self.in));
    SUCCEEDS(aclrtFree(self.out));
    SUCCEEDS(aclrtDestroyStream(self.stream));
}

// Rank `r` is on device `size - 1 - r`.
static inline void write_rank_table(const char *path, uint32_t size) {
    FILE *file = fopen(path, "w");
    fprintf(file, "{\"status\": \"completed\", \"version\": \"1.0\", \"server_list\": [{\"device\": [");
    for (uint32_t device = 0; device < size; device++) {
        fprintf(file, "%s{\"device_id\": \"%u\", \"rank_id\": \"%u\"}", device ? ", " : "", device, size - 1 - device);
    }
    fprintf(file, "]}]}");
    SUCCEEDS(fclose(file));
}

#endif
