// Times calls in C, so that the cost of crossing from Python is not counted.
// Each timer returns the seconds per call, or a negative number if a call failed.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>
#include <time.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_embedding_dense_backward.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_gather_v3.h"
#include "aclnnop/aclnn_index_add.h"
#include "aclnnop/aclnn_scatter.h"

// The library is passed as a handle because the benchmark loads two copies of it.
#define FIND(name) ((__typeof__(name) *)dlsym(library, #name))

enum Operator { GATHER_V3, GATHER, EMBEDDING_DENSE_BACKWARD, SCATTER, SCATTER_ADD, INDEX_ADD };

struct Call {
    void *library;
    enum Operator op;
    aclTensor *self, *index, *out;
    int64_t dim, batch_dims, mode, rows;
    void *workspace;
    uint64_t workspace_size;
    aclrtStream stream;
    aclScalar *one;
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// Phase one, phase two and the synchronisation. If the workspace is too short, it fails and stores the size needed.
double time_call(struct Call *call, int repeats) {
    void *library = call->library;
    __typeof__(aclnnGatherV3GetWorkspaceSize) *plan_gather_v3 = FIND(aclnnGatherV3GetWorkspaceSize);
    __typeof__(aclnnGatherGetWorkspaceSize) *plan_gather = FIND(aclnnGatherGetWorkspaceSize);
    __typeof__(aclnnEmbeddingDenseBackwardGetWorkspaceSize) *plan_backward =
        FIND(aclnnEmbeddingDenseBackwardGetWorkspaceSize);
    __typeof__(aclnnScatterGetWorkspaceSize) *plan_scatter = FIND(aclnnScatterGetWorkspaceSize);
    __typeof__(aclnnIndexAddGetWorkspaceSize) *plan_index_add = FIND(aclnnIndexAddGetWorkspaceSize);
    __typeof__(aclnnGatherV3) *launches[] = {FIND(aclnnGatherV3), FIND(aclnnGather),  FIND(aclnnEmbeddingDenseBackward),
                                             FIND(aclnnScatter),  FIND(aclnnScatter), FIND(aclnnIndexAdd)};
    __typeof__(aclrtSynchronizeStream) *synchronize = FIND(aclrtSynchronizeStream);

    double start = now();
    for (int repeat = 0; repeat < repeats; repeat++) {
        uint64_t size = 0;
        aclOpExecutor *executor = NULL;
        aclnnStatus status;
        if (call->op == GATHER_V3) {
            status = plan_gather_v3(call->self, call->dim, call->index, call->batch_dims, call->mode, call->out, &size,
                                    &executor);
        } else if (call->op == GATHER) {
            status = plan_gather(call->self, call->dim, call->index, call->out, &size, &executor);
        } else if (call->op == EMBEDDING_DENSE_BACKWARD) {
            status = plan_backward(call->self, call->index, call->rows, (uint64_t)-1, false, call->out, &size, &executor);
        } else if (call->op == INDEX_ADD) {
            status = plan_index_add(call->out, call->dim, call->index, call->self, call->one, call->out, &size, &executor);
        } else {
            int64_t reduce = call->op == SCATTER_ADD;
            status = plan_scatter(call->out, call->dim, call->index, call->self, reduce, call->out, &size, &executor);
        }
        if (status == 0 && size > call->workspace_size) {
            call->workspace_size = size;
            FIND(aclDestroyAclOpExecutor)(executor);
            return -1;
        }
        if (status != 0 || launches[call->op](call->workspace, size, executor, call->stream) != 0 ||
            synchronize(call->stream) != 0) {
            return -1;
        }
    }
    return (now() - start) / repeats;
}

// The C library's memcpy, one equal part to a thread.
double time_copy(char *to, const char *from, size_t size, int threads, int repeats) {
    double start = now();
    for (int repeat = 0; repeat < repeats; repeat++) {
        if (threads == 1) {
            memcpy(to, from, size);
            __asm__ volatile("" ::: "memory");
            continue;
        }
#pragma omp parallel for num_threads(threads)
        for (int part = 0; part < threads; part++) {
            size_t first = size * part / threads, end = size * (part + 1) / threads;
            memcpy(to + first, from + first, end - first);
        }
    }
    return (now() - start) / repeats;
}

// Reads memory into one small piece after another: with memcpy, or with aclrtMemcpy if both are a library's device memory.
double time_read(void *library, const char *from, size_t size, char *piece, size_t piece_size) {
    __typeof__(aclrtMemcpy) *download = library ? FIND(aclrtMemcpy) : NULL;
    double start = now();
    for (size_t done = 0; done < size; done += piece_size) {
        size_t length = size - done < piece_size ? size - done : piece_size;
        if (!download) {
            memcpy(piece, from + done, length);
            __asm__ volatile("" : : "r"(piece) : "memory");
        } else if (download(piece, length, from + done, length, ACL_MEMCPY_DEVICE_TO_DEVICE) != 0) {
            return -1;
        }
    }
    return now() - start;
}

// Fills the caches of every core with other data.
void evict_caches(const volatile char *memory, size_t size, int threads) {
#pragma omp parallel for num_threads(threads)
    for (size_t byte = 0; byte < size; byte += 64) {
        (void)memory[byte];
    }
}
