// Every operation, with the ranks as processes, and with some as threads of one of them.
//
// env: ACLSIM_DEVICES=4 TMPDIR=.

#include <glob.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ranks/operations.h"

static uint32_t size;
static bool has_table;
static int root_pipe[2];

static void *run_rank(void *number) {
    uint32_t rank = (uintptr_t)number;
    HcclComm comm;
    HcclRootInfo root;
    HcclCommConfig config;
    HcclCommConfigInit(&config);
    strcpy(config.hcclCommName, "everyone");
    SUCCEEDS(aclrtSetDevice(size - 1 - rank));
    if (has_table) {
        SUCCEEDS(HcclCommInitClusterInfoConfig("table.json", rank, &config, &comm));
    } else {
        if (rank == 0) {
            SUCCEEDS(HcclGetRootInfo(&root));
            // All at once, so that no two readers share a copy.
            HcclRootInfo copies[MOST_RANKS] = {root, root, root, root};
            EXPECT(write(root_pipe[1], copies, size * sizeof root), size * sizeof root);
        }
        EXPECT(read(root_pipe[0], &root, sizeof root), sizeof root);
        SUCCEEDS(HcclCommInitRootInfoConfig(size, &root, rank, &config, &comm));
    }
    run_operations(comm, rank, size);
    return NULL;
}

static void run_ranks(bool table, uint32_t processes, uint32_t threads_in_each) {
    has_table = table, size = processes * threads_in_each;
    write_rank_table("table.json", size);
    EACH(process, processes) {
        if (fork() == 0) {
            pthread_t threads[MOST_RANKS];
            EACH(at, threads_in_each) {
                SUCCEEDS(pthread_create(&threads[at], NULL, run_rank, (void *)(at * processes + process)));
            }
            EACH(at, threads_in_each) SUCCEEDS(pthread_join(threads[at], NULL));
            exit(0);
        }
    }
    for (int status; wait(&status) > 0;) {
        SUCCEEDS(status);
    }
    glob_t left;
    EXPECT(glob("aclsim-*", 0, NULL, &left), GLOB_NOMATCH);
}

int main(void) {
    SUCCEEDS(pipe(root_pipe));
    run_ranks(false, 2, 1);
    if (!getenv("C_TEST_SLOW")) {
        run_ranks(false, 3, 1);
        run_ranks(false, 2, 2);
        run_ranks(true, 2, 2);
    }
    return 0;
}
