// Every operation, with the ranks as threads that have met in each of the ways.
//
// env: ACLSIM_DEVICES=4 TMPDIR=.
// Valgrind is slow on this, and sees the same operations in collectives_in_processes.c.
// skip: valgrind

#include <pthread.h>

#include "ranks/operations.h"

typedef enum { ALL_DEVICES, ROOT_INFO, RANK_TABLE, ONE_THREAD } Way;

static Way way;
static uint32_t size;
static HcclRootInfo root;
static HcclComm comms[MOST_RANKS];

static void *run_rank(void *number) {
    uint32_t rank = (uintptr_t)number;
    SUCCEEDS(aclrtSetDevice(size - 1 - rank));
    if (way == ROOT_INFO) {
        SUCCEEDS(HcclCommInitRootInfo(size, &root, rank, &comms[rank]));
    } else if (way == RANK_TABLE) {
        SUCCEEDS(HcclCommInitClusterInfo("table.json", rank, &comms[rank]));
    }
    run_operations(comms[rank], rank, size);
    return NULL;
}

static void run_ranks(Way chosen, uint32_t count) {
    way = chosen, size = count;
    SUCCEEDS(HcclGetRootInfo(&root));
    write_rank_table("table.json", size);
    if (way == ALL_DEVICES) {
        SUCCEEDS(HcclCommInitAll(size, (int32_t[]){3, 2, 1, 0} + MOST_RANKS - size, comms));
    } else if (way == ONE_THREAD) {
        SUCCEEDS(HcclGroupStart());
        EACH(rank, size) {
            SUCCEEDS(aclrtSetDevice(size - 1 - rank));
            SUCCEEDS(HcclCommInitRootInfo(size, &root, rank, &comms[rank]));
        }
        SUCCEEDS(HcclGroupEnd());
    }
    pthread_t threads[MOST_RANKS];
    EACH(rank, size) SUCCEEDS(pthread_create(&threads[rank], NULL, run_rank, (void *)rank));
    EACH(rank, size) SUCCEEDS(pthread_join(threads[rank], NULL));
}

int main(void) {
    start();
    run_ranks(ALL_DEVICES, 1);
    run_ranks(ALL_DEVICES, 3);
    run_ranks(ROOT_INFO, 4);
    run_ranks(RANK_TABLE, 2);
    run_ranks(RANK_TABLE, 2);
    run_ranks(ONE_THREAD, 2);
    finish();
    return 0;
}
