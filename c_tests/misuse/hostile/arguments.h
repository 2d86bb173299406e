// Random arguments: usually ones that make sense, so that calls get far, and now and then ones that make none.
//
// The C contract is kept in one respect: a host pointer that is not null or absurd has as many bytes behind it as the
// call may use, or else runs into pages that are not mapped.

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"
#include "hccl/hccl.h"

typedef enum {
    // What the library hands out, each kept in a pool.
    CONTEXT, STREAM, EVENT, PHYSICAL, DATA_BUFFER, TENSOR, SCALAR, INT_ARRAY, FLOAT_ARRAY, BOOL_ARRAY,
    TENSOR_LIST, SCALAR_LIST, EXECUTOR, GRAPH, TASK_GROUP, CONDITION, LABEL, LABEL_LIST,
    NOTIFY, ALLOCATOR, COMM, DEVICE, PINNED, RANGE, POOLS,
    // What the program makes up.
    MEMORY, BYTES, WORKSPACE, WORKSPACE_SIZE, NUMBER, COUNT, FLAGS, DATA_TYPE, TIMEOUT, SHORT_TIMEOUT, THREAD, FUNCTION, TEXT,
    NUMBERS, TENSORS, SCALARS, PROPERTIES, MALLOC_CONFIG, HEAP_ARRAY, PLAIN,
    COMMS, ROOT_INFO, COMM_CONFIG, ITEMS, COMM_TYPE, RANK_TABLE, RANKS,
} Sort;

enum { POOL_SIZE = 4, HOST_BYTES = 1 << 16, GUARD_BYTES = 64 << 20, USUAL_BYTES = 4096, GRANULE = 2 << 20 };
enum { ARENA_BYTES = 1 << 20 };

// All threads share the pools, so one may destroy what another is using.
static _Atomic uintptr_t live[POOLS][POOL_SIZE], dead[POOLS];

static __thread uint64_t random_state;
// One argument in this many is hostile.
static __thread unsigned hostility = 8;
static __thread char *host_memory, *read_only_memory;
// Device memory for the tensors of operators, with their workspace in its second half.
static __thread char *arena;
static __thread uintptr_t newest[POOLS];

static uint64_t random_bits(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return random_state ^ random_state >> 32;
}

static uint64_t below(uint64_t limit) { return (random_bits() >> 16) % limit; }

#define ONE_OF(...) ({ const int64_t all_[] = {__VA_ARGS__}; all_[below(sizeof all_ / sizeof *all_)]; })

static void map_host_memory(void) {
    char *guarded = mmap(NULL, 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    host_memory = guarded + GUARD_BYTES;
    read_only_memory = guarded;
    if (guarded == MAP_FAILED || mprotect(host_memory, HOST_BYTES, PROT_READ | PROT_WRITE) != 0 ||
        mprotect(read_only_memory, HOST_BYTES, PROT_READ) != 0) {
        abort();
    }
}

// A different part for each argument of a call, cleared so that a structure holds no stale pointer.
static void *host_array(void) {
    static __thread unsigned next;
    return memset(host_memory + next++ % 8 * (HOST_BYTES / 8), 0, HOST_BYTES / 8);
}

// As a size, none of these is small enough for the machine to try.
static int64_t absurd(void) {
    return ONE_OF(-1, -2, -64, INT64_MIN, INT64_MAX, INT64_MAX / 4 + 1, 1LL << 50, (1LL << 61) + 1, INT32_MIN);
}

static int64_t odd_number(void) { return below(2) ? absurd() : ONE_OF(0, 1, 3, 9, 26, 63, 255, 4097, 65535); }

static uintptr_t from_pool(Sort sort) { return live[sort][below(POOL_SIZE)]; }

static uintptr_t bad_handle(Sort sort) {
    uintptr_t flipped = from_pool(sort) ^ (uintptr_t)1 << below(64);
    return ONE_OF(0, dead[sort], dead[sort], from_pool(below(POOLS)), flipped, random_bits(), (intptr_t)host_memory);
}

static uintptr_t bad_memory(void) {
    Sort sort = ONE_OF(DEVICE, DEVICE, PINNED, RANGE);
    uintptr_t near = from_pool(sort) + ONE_OF(1, 8, -8, USUAL_BYTES - 1, USUAL_BYTES);
    return ONE_OF(0, 1, dead[sort], near, near, from_pool(sort), from_pool(STREAM), (intptr_t)host_memory, absurd());
}

// Never released. A stale address from a pool would not do: once the library has given it back to the system, it may
// be anybody's valid memory, and nothing can refuse that.
static void *lasting_device_address;

static uintptr_t bad_host_pointer(void) {
    char *end = host_memory + HOST_BYTES;
    uintptr_t wild = ONE_OF((intptr_t)end, (intptr_t)(end - 1), (intptr_t)(host_memory - 2), (intptr_t)read_only_memory,
                            0x7000, random_bits() | 1ull << 55, absurd());
    return ONE_OF(0, 0, 8, (intptr_t)lasting_device_address, from_pool(STREAM), wild, wild, wild);
}

static void host_function(void *unused);

static uintptr_t pick(Sort sort);

static uintptr_t array_of(Sort sort) {
    uintptr_t *array = host_array();
    for (int at = 0; at < 32; at++) {
        array[at] = pick(sort);
    }
    return (uintptr_t)array;
}

static uintptr_t properties(void) {
    aclrtPhysicalMemProp *wanted = host_array();
    *wanted = (aclrtPhysicalMemProp){.memAttr = below(8) ? ACL_HBM_MEM_HUGE : pick(NUMBER)};
    wanted->location = (aclrtMemLocation){pick(NUMBER), below(8) ? ACL_MEM_LOCATION_TYPE_DEVICE : pick(NUMBER)};
    return (uintptr_t)wanted;
}

static uintptr_t malloc_config(void) {
    aclrtMallocConfig *config = host_array();
    *config = (aclrtMallocConfig){(aclrtMallocAttribute *)pick(NUMBERS), pick(COUNT)};
    return (uintptr_t)config;
}

// Never a loop, which could rightly run for good.
static aclmdlRICondTaskParams conditional(void) {
    aclmdlRICondTaskType type = ONE_OF(ACL_MODEL_RI_COND_TYPE_IF, ACL_MODEL_RI_COND_TYPE_SWITCH, 3, -1);
    return (aclmdlRICondTaskParams){(void *)pick(CONDITION), type, below(8) ? 1 + below(2) : 0, (void *)pick(PLAIN)};
}

static uintptr_t root_info(void) {
    HcclRootInfo *info = host_array();
    HcclGetRootInfo(info);
    info->internal[below(128)] ^= below(hostility) ? 0 : below(256);
    return (uintptr_t)info;
}

static uintptr_t comm_config(void) {
    HcclCommConfig *config = host_array();
    HcclCommConfigInit(config);
    config->hcclCommName[0] = 'a' + below(26);
    ((uint8_t *)config)[below(hostility) ? sizeof *config - 1 : below(40)] = below(256);
    return (uintptr_t)config;
}

// Sends and receives in turn, each pair with one rank.
static uintptr_t items(void) {
    HcclSendRecvItem *item = host_array();
    for (int at = 0; at < 8; at++) {
        item[at] = (HcclSendRecvItem){below(hostility) ? at % 2 : odd_number(), (void *)pick(DEVICE), pick(COUNT),
                                      pick(COMM_TYPE), at % 2 ? item[at - 1].remoteRank : pick(NUMBER)};
    }
    return (uintptr_t)item;
}

static uintptr_t ranks(void) {
    uint32_t *rank = host_array();
    for (int at = 0; at < 8; at++) {
        rank[at] = below(hostility) ? at : odd_number();
    }
    return (uintptr_t)rank;
}

static uintptr_t text(void) {
    static const char *const texts[] = {"", "", "Ascend910B", "Ascend950", "Ascend950", "Ascend310P", "task", "*:9",
                                        "aclrtMalloc:2", "leak", ".", "no such file", "runtime", "\xff\xfe%s%n"};
    return (uintptr_t)texts[below(sizeof texts / sizeof *texts)];
}

static uintptr_t pick(Sort sort) {
    bool is_hostile = below(hostility) == 0;
    switch (sort) {
    case STREAM:
        return is_hostile ? bad_handle(sort) : below(4) ? from_pool(sort) : 0;
    case EXECUTOR:
        return is_hostile ? bad_handle(sort) : below(4) ? newest[sort] : from_pool(sort);
    case DEVICE:
    case PINNED:
    case RANGE:
        return is_hostile ? bad_memory() : from_pool(sort);
    case MEMORY:
        return below(6) ? pick(ONE_OF(DEVICE, DEVICE, DEVICE, PINNED, PINNED, RANGE)) : (uintptr_t)host_memory;
    case BYTES:
        return is_hostile ? odd_number() : below(8) ? USUAL_BYTES : ONE_OF(16, 64, GRANULE);
    case WORKSPACE:
        return is_hostile ? pick(DEVICE) : (uintptr_t)arena + ARENA_BYTES / 2;
    case WORKSPACE_SIZE:
        return is_hostile ? odd_number() : ARENA_BYTES / 2;
    case NUMBER:
        return is_hostile ? odd_number() : ONE_OF(0, 0, 0, 1, 1, 2);
    case COUNT:
        return is_hostile ? odd_number() : ONE_OF(1, 2, 2, 2);
    case FLAGS:
        return is_hostile ? (int64_t)random_bits() : ONE_OF(0, 1, 1, 9);
    case DATA_TYPE:
        return is_hostile ? odd_number() : below(4) ? ACL_FLOAT : (int64_t)below(44);
    case TIMEOUT:
        return ONE_OF(-1, -1, 1, 0, -2, INT32_MIN);
    case SHORT_TIMEOUT:
        return ONE_OF(1, 0, -2, INT32_MIN);
    case THREAD:
        return is_hostile ? random_bits() : pthread_self();
    case FUNCTION:
        return is_hostile ? 0 : (uintptr_t)host_function;
    case TEXT:
        return is_hostile ? bad_host_pointer() : text();
    case NUMBERS:
        return is_hostile ? bad_host_pointer() : array_of(COUNT);
    case TENSORS:
        return is_hostile ? bad_host_pointer() : array_of(TENSOR);
    case SCALARS:
        return is_hostile ? bad_host_pointer() : array_of(SCALAR);
    case PROPERTIES:
        return is_hostile ? bad_host_pointer() : properties();
    case MALLOC_CONFIG:
        return is_hostile ? bad_host_pointer() : malloc_config();
    case COMMS:
        return is_hostile ? bad_host_pointer() : array_of(COMM);
    case ROOT_INFO:
        return is_hostile ? bad_host_pointer() : root_info();
    case COMM_CONFIG:
        return is_hostile ? bad_host_pointer() : comm_config();
    case ITEMS:
        return is_hostile ? bad_host_pointer() : items();
    case COMM_TYPE:
        return is_hostile ? odd_number() : below(4) ? HCCL_DATA_TYPE_FP32 : (int64_t)below(19);
    case RANK_TABLE:
        return is_hostile ? pick(TEXT) : (uintptr_t) "c_tests/ranks/table_of_two.json";
    case RANKS:
        return is_hostile ? bad_host_pointer() : ranks();
    case PLAIN:
    case HEAP_ARRAY:
        return is_hostile ? bad_host_pointer() : (uintptr_t)host_array();
    default:
        return is_hostile ? bad_handle(sort) : from_pool(sort);
    }
}
