// Three ranks as processes: ranks SCENARIO wrong|right [MICROSECONDS]. Rank 1 is the one that goes wrong.
// Each rank prints its number, its process and the first status that was not 0. A comment names the scenarios whose
// finding must have that line.

#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <hccl/hccl.h>

#include "check.h"

enum { RANKS = 3, COUNT = 1 << 16 };

#define FP32 HCCL_DATA_TYPE_FP32
#define SUM HCCL_REDUCE_SUM
#define ON comm, stream

// What the ranks share with their parent.
static struct {
    HcclRootInfo roots[2];
    atomic_int has_roots, about_to_join, joined, finished;
} *shared;

static const char *scenario;
static bool is_odd;
static int rank, status;
static HcclComm comm;
static aclrtStream stream;
static char *in, *out;

static bool is(const char *name) { return strcmp(scenario, name) == 0; }

static bool note(int result) { return (status = status ? status : result) == 0; }

static void await(atomic_int *counter, int value) {
    while (*counter < value) {
        usleep(500);
    }
}

static void disagree(void) {
    uint64_t count = is_odd && is("count") ? 3 : 2, sent[RANKS] = {1, 1, is_odd ? 2 : 1}, at[RANKS] = {0, 4, 8};
    HcclDataType type = is_odd && is("type") ? HCCL_DATA_TYPE_INT32 : FP32;
    HcclReduceOp op = is_odd && is("reduction") ? HCCL_REDUCE_MAX : SUM;
    if (is("shares")) {
        note(HcclAlltoAllV(in, sent, at, FP32, out, (uint64_t[]){1, 1, 1}, at, FP32, ON)); // shares
    } else if (is("operation") && is_odd) {
        note(HcclBroadcast(in, count, type, 0, ON)); // operation
    } else {
        note(HcclReduce(in, out, count, type, op, is_odd && is("root"), ON)); // count type reduction root operation
    }
}

// Rank 1 has the two in the other order, and rank 2 is only in the first. Their hosts poll.
static void cross_communicators(void) {
    HcclComm pair;
    aclrtStreamStatus state = ACL_STREAM_STATUS_NOT_READY;
    SUCCEEDS(rank < 2 ? HcclCommInitRootInfo(2, &shared->roots[1], rank, &pair) : 0);
    for (int step = 0; step < 2; step++) {
        if (step == is_odd) {
            note(HcclBarrier(ON)); // order
        } else if (rank < 2) {
            note(HcclAllReduce(in, out, 1, FP32, SUM, pair, stream)); // order
        }
    }
    while (state != ACL_STREAM_STATUS_COMPLETE) {
        SUCCEEDS(aclrtStreamQuery(stream, &state));
        usleep(1000);
    }
    SUCCEEDS(rank < 2 ? HcclCommDestroy(pair) : 0);
}

// Round a ring, each host waiting for its first call before it makes the second. That needs one rank to receive first.
static void send_round(bool wrong) {
    for (int step = 0; step < 2 && note(aclrtSynchronizeStream(stream)); step++) {
        if (step == (rank == 1 && !wrong)) {
            note(HcclSend(in, 1, FP32, (rank + 1) % RANKS, ON)); // sends
        } else {
            note(HcclRecv(out, 1, FP32, (rank + RANKS - 1) % RANKS, ON));
        }
    }
}

static void leave_early(void) {
    note(HcclBarrier(ON)); // exit death orphan silence
    note(aclrtSynchronizeStream(stream));
    if (is_odd && is("orphan") && fork() == 0) {
        await(&shared->finished, RANKS - 1);
        _exit(0);
    }
    if (is_odd && is("silence")) {
        await(&shared->finished, RANKS - 1);
    }
    if (is_odd) {
        is("death") || is("orphan") ? (void)raise(SIGKILL) : exit(0);
    }
    if (is("silence")) {
        // Only this one has a time limit, so that a slow machine does not fail the barrier.
        HcclCommConfig config;
        HcclCommConfigInit(&config);
        config.hcclExecTimeOut = getenv("IMPATIENT") ? 1 : 0;
        HcclComm whole = comm;
        SUCCEEDS(HcclCreateSubCommConfig(&whole, RANKS, (uint32_t[]){0, 1, 2}, 1, rank, &config, &comm));
        SUCCEEDS(HcclCommDestroy(whole));
    }
    note(HcclAllGather(in, out, 1, FP32, ON)); // exit death orphan silence
}

static void work_until_failure(void) {
    HcclSendRecvItem ring[] = {{HCCL_SEND, in, COUNT, FP32, (rank + 1) % RANKS},
                               {HCCL_RECV, out, COUNT, FP32, (rank + RANKS - 1) % RANKS}};
    while (note(HcclAllReduce(in, out, 16, FP32, SUM, ON)) && note(HcclBatchSendRecv(ring, 2, ON)) &&
           note(HcclBroadcast(out, COUNT, FP32, 1, ON)) && note(aclrtSynchronizeStream(stream))) {
    }
}

// While they wait for rank 1, the others' sockets are there to be looked at.
static void look_at_meeting_place(void) {
    char folder[4096];
    struct stat about;
    snprintf(folder, sizeof folder, "%s/aclsim-ranks-%u", getenv("TMPDIR"), geteuid());
    while (stat(folder, &about) != 0) {
        usleep(500);
    }
    EXPECT(about.st_mode & 0777, 0700);
}

static void count_sockets(void) {
    int local = 0;
    for (int descriptor = 3; descriptor < 256; descriptor++) {
        struct sockaddr_storage address;
        socklen_t length = sizeof address;
        if (getsockname(descriptor, (struct sockaddr *)&address, &length) == 0) {
            EXPECT(address.ss_family, AF_UNIX);
            local++;
        }
    }
    CHECK(local >= RANKS - 1);
    // A rank's sockets close with its peers'.
    note(HcclBarrier(ON));
}

static void run_rank(bool wrong) {
    is_odd = wrong && rank == 1;
    SUCCEEDS(aclrtSetDevice(is_odd && is("device") ? 0 : rank));
    stream = new_stream(), in = new_device(NULL, 4 * COUNT), out = new_device(NULL, 4 * COUNT);
    SUCCEEDS(aclrtMemset(in, 4 * COUNT, 0, 4 * COUNT));
    await(&shared->has_roots, 1);
    if (is("privacy") && rank == 1) {
        look_at_meeting_place();
    }
    shared->about_to_join++;
    uint32_t size = is_odd && is("size") ? 2 * RANKS : RANKS, claimed = is_odd && is("rank") ? 0 : rank;
    if (note(HcclCommInitRootInfo(size, &shared->roots[0], claimed, &comm))) { // device size rank silence
        shared->joined++;
        is("privacy")                                                  ? count_sockets()
        : is("order")                                                  ? cross_communicators()
        : is("sends")                                                  ? send_round(wrong)
        : is("exit") || is("death") || is("orphan") || is("silence") ? leave_early()
        : is("kill-joining") || is("kill-working")                     ? work_until_failure()
                                                                       : disagree();
        note(aclrtSynchronizeStream(stream));
        SUCCEEDS(HcclCommDestroy(comm));
    }
    printf("%d %d %d\n", rank, getpid(), status);
    SUCCEEDS(aclrtFree(in) || aclrtFree(out) || aclrtDestroyStream(stream));
    shared->finished++;
}

int main(int count, char **arguments) {
    CHECK(count >= 3);
    scenario = arguments[1];
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t processes[RANKS];
    for (rank = 0; rank < RANKS; rank++) {
        if ((processes[rank] = fork()) == 0) {
            run_rank(strcmp(arguments[2], "wrong") == 0);
            return 0;
        }
    }
    SUCCEEDS(aclrtSetDevice(0));
    SUCCEEDS(HcclGetRootInfo(&shared->roots[0]) || HcclGetRootInfo(&shared->roots[1]));
    shared->has_roots++;
    if (count > 3) {
        await(is("kill-joining") ? &shared->about_to_join : &shared->joined, RANKS);
        usleep(atoi(arguments[3]));
        kill(processes[1], SIGKILL);
    }
    for (rank = 0; rank < RANKS; rank++) {
        int ending;
        EXPECT(waitpid(processes[rank], &ending, 0), processes[rank]);
        CHECK(ending == 0 || (rank == 1 && WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL));
    }
    return 0;
}
