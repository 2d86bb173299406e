// What the programs in cases/ share. Each helper that calls the library is a macro, so that the call's line is the
// case's own.
//
// A CASE runs twice: with `wrong` set it makes its mistake, and without it it is the corrected twin, which must be
// silent. A CORRECT program only looks like a mistake. Comments say what the wrong run must report, and it may report
// nothing else:
//
//   // finding: [warning] KIND [xCOUNT] ["part of the message"]...
//                                                          this line is the offending call
//   // related: ROLE...                                    this line has these parts in a finding
//   // crashes                                             the process dies of SIGSEGV here

#ifndef MISUSE_CASE_H
#define MISUSE_CASE_H

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "acl/acl.h"
#include "aclnn/opdev/op_errno.h"
#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_gather_v3.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclsim/aclsim.h"

extern bool wrong;
// Two streams of device 0. A BARE_CASE has neither them nor a device.
extern aclrtStream first, second;

void add_case(const char *file, const char *name, void (*body)(void), bool is_bare);

#define DEFINE_CASE(name, is_bare)                                                                                     \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void add_##name(void) { add_case(__FILE__, #name, name, is_bare); }            \
    static void name(void)
#define CASE(name) DEFINE_CASE(name, false)
#define CORRECT(name) DEFINE_CASE(name, false)
#define BARE_CASE(name) DEFINE_CASE(name, true)

void expect_equal(long long expected, long long actual, const char *file, int line);

#define EXPECT(expected, actual) expect_equal((expected), (actual), __FILE__, __LINE__)
#define OK(call) EXPECT(0, call)
// The call fails with this status in the wrong run, and succeeds in its twin.
#define REFUSED(status, call) EXPECT(wrong ? (status) : 0, call)
#define UNLESS_WRONG(call) (wrong ? (void)0 : OK(call))
#define IF_WRONG(status, call) (wrong ? EXPECT(status, call) : (void)0)

// Has the object released when the case ends.
typedef enum { DEVICE_MEMORY, PINNED_MEMORY, AN_EVENT, A_TENSOR } Resource;
void *own(Resource resource, void *object);

#define MALLOC(bytes) ({ void *new_; OK(aclrtMalloc(&new_, bytes, ACL_MEM_MALLOC_HUGE_FIRST)); new_; })
#define MALLOC_HOST(bytes) ({ void *new_; OK(aclrtMallocHost(&new_, bytes)); memset(new_, 0, bytes); new_; })
#define ZEROS(bytes) ({ void *zeros_ = MALLOC(bytes); OK(aclrtMemset(zeros_, bytes, 0, bytes)); zeros_; })

// These are released for the case. DEVICE and PINNED memory holds zeros, and nothing has written FRESH memory.
#define FRESH(bytes) own(DEVICE_MEMORY, MALLOC(bytes))
#define DEVICE(bytes) own(DEVICE_MEMORY, ZEROS(bytes))
// Zeros without the padding of aclrtMalloc: after a multiple of 32 bytes, the very next one is outside.
#define TIGHT(bytes)                                                                                                   \
    ({                                                                                                                 \
        void *tight_;                                                                                                  \
        OK(aclrtMallocAlign32(&tight_, bytes, ACL_MEM_MALLOC_HUGE_FIRST));                                             \
        OK(aclrtMemset(tight_, bytes, 0, bytes));                                                                      \
        own(DEVICE_MEMORY, tight_);                                                                                    \
    })
#define PINNED(bytes) own(PINNED_MEMORY, MALLOC_HOST(bytes))
#define UPLOADED(array) ({ void *copy_ = FRESH(sizeof(array)); OK(WRITE(copy_, array, sizeof(array))); copy_; })
#define EVENT() ({ aclrtEvent new_; OK(aclrtCreateEvent(&new_)); own(AN_EVENT, new_); })
// The kind of event that a stream can wait for before it is recorded.
#define FLAG_EVENT() ({ aclrtEvent new_; OK(aclrtCreateEventWithFlag(&new_, ACL_EVENT_SYNC)); own(AN_EVENT, new_); })
#define EX_EVENT() ({ aclrtEvent new_; OK(aclrtCreateEventExWithFlag(&new_, ACL_EVENT_SYNC)); own(AN_EVENT, new_); })

#define LIST(...) ((const int64_t[]){__VA_ARGS__})
#define RANK(...) (sizeof(LIST(__VA_ARGS__)) / sizeof(int64_t))
#define NEW_TENSOR(type, data, ...)                                                                                    \
    aclCreateTensor(LIST(__VA_ARGS__), RANK(__VA_ARGS__), type, NULL, 0, ACL_FORMAT_ND, LIST(__VA_ARGS__),             \
                    RANK(__VA_ARGS__), data)
#define TENSOR(type, data, ...) ((aclTensor *)own(A_TENSOR, NEW_TENSOR(type, data, __VA_ARGS__)))
#define FLOATS(data, ...) TENSOR(ACL_FLOAT, data, __VA_ARGS__)
// Rows of floats that start `pitch` elements apart.
#define VIEW(data, offset, rows, columns, pitch)                                                                       \
    ((aclTensor *)own(A_TENSOR, aclCreateTensor(LIST(rows, columns), 2, ACL_FLOAT, LIST(pitch, 1), offset,             \
                                                ACL_FORMAT_ND, LIST(1 << 20), 1, data)))

typedef struct {
    uint64_t size;
    aclOpExecutor *executor;
} Plan;

#define PLAN(op, ...)                                                                                                  \
    ({ Plan new_; OK(aclnn##op##GetWorkspaceSize(__VA_ARGS__, &new_.size, &new_.executor)); new_; })
// Both phases, with a workspace of the launch's own. The value is the status of phase two.
#define LAUNCH(op, stream, ...)                                                                                        \
    ({ Plan plan_ = PLAN(op, __VA_ARGS__); aclnn##op(FRESH(plan_.size), plan_.size, plan_.executor, stream); })
#define COPY(to, from, stream) LAUNCH(InplaceCopy, stream, to, from)
// Phase one of a copy that nothing is wrong with. It converts, since the card cannot repeat a plain copy.
#define SOME_PLAN() PLAN(InplaceCopy, FLOATS(FRESH(64), 16), TENSOR(ACL_INT32, DEVICE(64), 16))

#define WRITE(device, host, bytes) aclrtMemcpy(device, bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE)
#define READ(host, device, bytes) aclrtMemcpy(host, bytes, device, bytes, ACL_MEMCPY_DEVICE_TO_HOST)
#define UPLOAD(device, host, bytes, on) aclrtMemcpyAsync(device, bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE, on)
#define DOWNLOAD(host, device, bytes, on) aclrtMemcpyAsync(host, bytes, device, bytes, ACL_MEMCPY_DEVICE_TO_HOST, on)
#define FILL(device, byte, bytes, on) aclrtMemsetAsync(device, bytes, byte, bytes, on)
#define SYNC(stream) aclrtSynchronizeStream(stream)
// Makes `later` wait for what `earlier` holds now.
#define ORDER(earlier, later)                                                                                          \
    ({ aclrtEvent link_ = EVENT(); OK(aclrtRecordEvent(link_, earlier)); aclrtStreamWaitEvent(later, link_); })
#define BYTE_AT(device) ({ unsigned char byte_; OK(READ(&byte_, device, 1)); byte_; })

// A reserved range with physical memory mapped at its start, and as much again unmapped behind that.
enum { GRANULE = 2 << 20 };
typedef struct {
    char *start;
    aclrtDrvMemHandle physical;
} Mapping;
#define MAPPING()                                                                                                      \
    ({                                                                                                                 \
        Mapping new_;                                                                                                  \
        aclrtPhysicalMemProp wanted_ = {.memAttr = ACL_HBM_MEM_HUGE, .location.type = ACL_MEM_LOCATION_TYPE_DEVICE};   \
        OK(aclrtReserveMemAddress((void **)&new_.start, 2 * GRANULE, 0, NULL, 1));                                     \
        OK(aclrtMallocPhysical(&new_.physical, GRANULE, &wanted_, 0));                                                 \
        OK(aclrtMapMem(new_.start, GRANULE, 0, new_.physical, 0));                                                     \
        new_;                                                                                                          \
    })
// For a mapping that has been unmapped.
void release_mapping(Mapping mapping);

void run_in_thread(void *(*body)(void *), void *argument);
bool last_error_says(const char *words);

#endif
