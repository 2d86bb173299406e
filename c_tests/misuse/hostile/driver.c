// Makes random calls: driver SEED CALLS THREADS. It prints how often each function was called and how often it
// succeeded. calls.h, which is made from the library's headers, has one CALL for each function.

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "arguments.h"
#include "samples.h"
#include "special.h"

// A run may take any time, but SIGALRM ends one that stops moving.
enum { HANG_SECONDS = 120, MOST_THREADS = 16, DEADLOCK = ACL_ERROR_RT_STREAM_SYNC_TIMEOUT };

typedef struct {
    const char *name;
    bool (*call)(void);
    // 0 for operators, which take turns instead of drawing lots, so that their number crowds out nothing else.
    unsigned weight;
    _Atomic uint64_t calls, successes;
} Function;

static __thread struct {
    Sort sort;
    uintptr_t *slot;
} result;
static __thread uintptr_t victim;
static __thread bool is_stuck;

static void release(Sort sort, void *object) {
    static aclError (*const releasers[POOLS])(void *) = {
        [CONTEXT] = aclrtDestroyContext, [STREAM] = aclrtDestroyStreamForce, [EVENT] = aclrtDestroyEvent,
        [PHYSICAL] = aclrtFreePhysical,  [DEVICE] = aclrtFree,               [PINNED] = aclrtFreeHost,
        [RANGE] = aclrtReleaseMemAddress,
        [GRAPH] = aclmdlRIDestroy,
        [NOTIFY] = aclrtDestroyNotify,
    };
    if (sort == COMM) {
        HcclCommDestroy(object);
    }
    if (sort == RANGE) {
        aclrtUnmapMem(object);
    }
    // Descriptors are cheap enough to leak.
    if (releasers[sort]) {
        releasers[sort](object);
    }
}

static bool keep(Sort sort, const void *object) {
    if (object && sort < POOLS) {
        int at = 0;
        while (at < POOL_SIZE && live[sort][at]) {
            at++;
        }
        newest[sort] = (uintptr_t)object;
        uintptr_t old = atomic_exchange(&live[sort][at < POOL_SIZE ? at : (int)below(POOL_SIZE)], newest[sort]);
        if (old) {
            release(sort, (void *)(dead[sort] = old));
        }
    }
    return object != NULL;
}

// Where the call is to put what it hands out.
static uintptr_t out(Sort sort) {
    result = (typeof(result)){sort, (uintptr_t *)pick(PLAIN)};
    return (uintptr_t)result.slot;
}

// An argument that the call is to destroy.
static uintptr_t doomed(Sort sort) { return victim = pick(sort); }

static bool status(aclError code) {
    is_stuck |= code == DEADLOCK || code == ACL_ERROR_RT_EVENT_SYNC_TIMEOUT;
    if (code == ACL_SUCCESS && (uintptr_t)result.slot - (uintptr_t)host_memory < HOST_BYTES) {
        result.sort == HEAP_ARRAY ? free((void *)*result.slot) : (void)keep(result.sort, (void *)*result.slot);
    }
    for (int at = 0; code == ACL_SUCCESS && victim && at < POOLS * POOL_SIZE; at++) {
        uintptr_t expected = victim;
        if (atomic_compare_exchange_strong(&live[at / POOL_SIZE][at % POOL_SIZE], &expected, 0)) {
            dead[at / POOL_SIZE] = victim;
        }
    }
    result.slot = NULL, victim = 0;
    return code == ACL_SUCCESS;
}

static void host_function(void *unused) {
    (void)unused;
    aclrtStreamStatus state;
    aclrtStreamQuery((aclrtStream)live[STREAM][0], &state);
}

#define CALL(name, weight, body) static bool call_##name(void) { return body; }
#include "calls.h"
#undef CALL

#define CALL(name, weight, body) {#name, call_##name, weight, 0, 0},
static Function functions[] = {
#include "calls.h"
};
enum { FUNCTIONS = sizeof functions / sizeof *functions };

static bool count_call(Function *function) {
    bool has_succeeded = function->call();
    function->calls++;
    function->successes += has_succeeded;
    return has_succeeded;
}

// For the calls that follow no sample. The tensors come in sets, so that some fit one another.
static void make_tensors(void) {
    aclDataType type = pick(DATA_TYPE);
    int64_t usual = below(4) ? 2 : pick(COUNT), storage = USUAL_BYTES;
    for (int at = 0; at < POOL_SIZE; at++) {
        bool is_index = below(4) == 0;
        int64_t dims[9], strides[9], rank = below(hostility) ? 2 - (is_index && below(2)) : (int)below(10);
        for (int axis = 0; axis < rank; axis++) {
            dims[axis] = below(4 * hostility) ? usual : odd_number();
            strides[axis] = below(4) ? ONE_OF(0, 1, 2, 5) : odd_number();
        }
        void *memory = (void *)pick(DEVICE);
        int64_t offset = below(hostility) ? 16 * (int64_t)below(16) : odd_number();
        live[TENSOR][at] =
            (uintptr_t)aclCreateTensor(dims, rank, is_index ? ACL_INT64 : type, below(hostility) ? NULL : strides,
                                       offset, ACL_FORMAT_ND, &storage, 1, memory);
    }
}

// Its bytes are the operators' values and indices.
static void renew_arena(void) {
    aclrtFree(arena);
    if (aclrtMalloc((void **)&arena, ARENA_BYTES, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS) {
        aclrtMemset(arena, ARENA_BYTES, ONE_OF(0, 0, 0, 1, 0x3c, 0x7f, 0x80, 0xff), ARENA_BYTES / 2);
    }
}

// Most are of one rank, whose operations end without a peer. An open group would hold them all back.
static void renew_communicators(void) {
    while (HcclGroupEnd() != HCCL_E_NOT_SUPPORT && below(16)) {
    }
    for (int at = 0; at < POOL_SIZE - 1; at++) {
        HcclComm comm = NULL;
        HcclCommInitAll(1, (int32_t[]){0}, &comm);
        release(COMM, (void *)atomic_exchange(&live[COMM][at], (uintptr_t)comm));
    }
}

// In the headers, phase two follows phase one.
static Function *call_next_operator(Function *last) {
    Function *function = last;
    do {
        function = functions + (function - functions + 1) % FUNCTIONS;
    } while (function->weight > 0 || !strstr(function->name, "GetWorkspaceSize"));
    if (count_call(function) || function[1].calls == 0 || below(8) == 0) {
        count_call(function + 1);
    }
    return function;
}

// A stream that is stuck would make every later wait take the time that it needs to be sure of the deadlock.
static void start_afresh(void) {
    for (int at = 0; at < POOL_SIZE; at++) {
        release(CONTEXT, (void *)atomic_exchange(&live[CONTEXT][at], 0));
    }
    aclrtResetDeviceForce(0);
    aclrtResetDeviceForce(1);
    aclrtSetDevice(0);
    is_stuck = false;
}

static uint64_t calls_per_thread;
static unsigned total_weight;

static void *make_calls(void *seed) {
    random_state = (uintptr_t)seed * 0x9E3779B97F4A7C15u;
    map_host_memory();
    Function *operator = functions + below(FUNCTIONS);
    for (uint64_t made = 0; made < calls_per_thread; made++) {
        if (made % 50 == 0) {
            alarm(HANG_SECONDS);
            hostility = ONE_OF(2, 8, 8, 40, 40);
            aclrtSetDevice(0);
            make_tensors();
            renew_arena();
        }
        if (made % 200 == 0) {
            renew_communicators();
        }
        if (made % 3 == 0) {
            operator = call_next_operator(operator);
        }
        Function *function = functions;
        for (unsigned lot = below(total_weight); lot >= function->weight; function++) {
            lot -= function->weight;
        }
        count_call(function);
        if (is_stuck) {
            start_afresh();
        }
    }
    return NULL;
}

int main(int count, char **arguments) {
    uint64_t thread_count = count == 4 ? strtoull(arguments[3], NULL, 10) : 0;
    if (thread_count < 1 || thread_count > MOST_THREADS) {
        return 2;
    }
    if (aclrtSetDevice(0) || aclrtReserveMemAddress(&lasting_device_address, GRANULE, 0, NULL, 1)) {
        return 2;
    }
    calls_per_thread = strtoull(arguments[2], NULL, 10) / thread_count;
    for (int at = 0; at < FUNCTIONS; at++) {
        total_weight += functions[at].weight;
    }
    pthread_t threads[MOST_THREADS];
    for (uint64_t at = 0; at < thread_count; at++) {
        uintptr_t seed = strtoull(arguments[1], NULL, 10) * MOST_THREADS + at + 1;
        if (pthread_create(&threads[at], NULL, make_calls, (void *)seed) != 0) {
            return 2;
        }
    }
    for (uint64_t at = 0; at < thread_count; at++) {
        pthread_join(threads[at], NULL);
    }
    for (int at = 0; at < FUNCTIONS; at++) {
        printf("%s %lu %lu\n", functions[at].name, functions[at].calls, functions[at].successes);
    }
    return 0;
}
