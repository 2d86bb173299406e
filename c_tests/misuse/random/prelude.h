// What the random programs are written in. It runs each, and prints its data and then its findings.
//
// With PACE=callbacks each callback takes its time, and with PACE=host the host pauses after some calls.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclsim/aclsim.h"

enum { STREAMS = 5, EVENTS = 4, DEVICE_SLOTS = 3, SLOTS = 5, SIZE = 32, WORKSPACE_SIZE = 1 << 16 };

static aclrtStream streams[STREAMS];
static aclrtEvent events[EVENTS];
static unsigned char *memory[SLOTS], pageable[SIZE];
static char *workspaces;
// The numbers from 0, and for each stream the two indices of its latest launch.
static int32_t *numbers, *picks;
static bool are_callbacks_slow, is_host_slow;

static void expect(int expected, int actual, int line) {
    if (actual != expected) {
        const char *message = aclGetRecentErrMsg();
        printf("line %d: got %d instead of %d\n%s", line, actual, expected, message ? message : "");
        exit(1);
    }
    if (is_host_slow && rand() % 16 == 0) {
        usleep(100);
    }
}

#define EXPECT(expected, actual) expect(expected, actual, __LINE__)
#define OK(call) EXPECT(0, call)
#define POLL(is_done) while (!(is_done)) usleep(50)
#define PRINT_DEVICE(from, count)                                                                                      \
    OK(aclrtMemcpy(pageable, SIZE, from, count, ACL_MEMCPY_DEVICE_TO_HOST)), print_bytes(pageable, count)
#define PRINT_AFTER(stream, from, count)                                                                               \
    OK(aclrtMemcpyAsync(pageable, SIZE, from, count, ACL_MEMCPY_DEVICE_TO_HOST, stream)), print_bytes(pageable, count)
#define LAUNCH(to, from, workspace, stream)                                                                            \
    OK(aclnnInplaceCopy(workspaces + workspace * WORKSPACE_SIZE, WORKSPACE_SIZE, plan(to, from), stream)), drop_views()

#define INDEXED(op, table, other, row, another_row, stream)                                                            \
    do {                                                                                                               \
        uint64_t size;                                                                                                 \
        aclOpExecutor *executor;                                                                                       \
        OK(aclnn##op##GetWorkspaceSize(table, 0, pick(row, another_row, stream), other, &size, &executor));            \
        OK(aclnn##op(workspaces + stream * WORKSPACE_SIZE, WORKSPACE_SIZE, executor, streams[stream])), drop_views();  \
    } while (0)
#define CALL_BACK(to, from, count, stream) OK(aclrtLaunchHostFunc(stream, move_bytes, new_move(to, from, count)))

static aclTensor *views[3];
static int view_count;

static inline aclTensor *view(int slot, int64_t start, int64_t height, int64_t width, int64_t pitch) {
    int64_t dims[] = {height, width}, strides[] = {pitch, 1}, size = SIZE;
    aclTensor *tensor = aclCreateTensor(dims, 2, ACL_UINT8, strides, start, ACL_FORMAT_ND, &size, 1, memory[slot]);
    return views[view_count++] = tensor;
}

// The indices reach their place on the stream, over those of its last launch.
static inline aclTensor *pick(int row, int another_row, int stream) {
    int32_t *place = picks + 2 * stream;
    int64_t length = 2;
    OK(aclrtMemcpyAsync(place, 4, numbers + row, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, streams[stream]));
    OK(aclrtMemcpyAsync(place + 1, 4, numbers + another_row, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, streams[stream]));
    return views[view_count++] = aclCreateTensor(&length, 1, ACL_INT32, NULL, 0, ACL_FORMAT_ND, &length, 1, place);
}

typedef struct {
    unsigned char *to, *from;
    size_t count;
} Move;

static inline Move *new_move(unsigned char *to, unsigned char *from, size_t count) {
    Move *move = malloc(sizeof *move);
    *move = (Move){to, from, count};
    return move;
}

static inline void move_bytes(void *data) {
    Move *move = data;
    if (are_callbacks_slow) {
        usleep(500);
    }
    memcpy(move->to, move->from, move->count);
    free(move);
}

static inline void drop_views(void) {
    while (view_count > 0) {
        OK(aclDestroyTensor(views[--view_count]));
    }
}

static inline aclOpExecutor *plan(aclTensor *to, aclTensor *from) {
    uint64_t size;
    aclOpExecutor *executor;
    OK(aclnnInplaceCopyGetWorkspaceSize(to, from, &size, &executor));
    return executor;
}

static inline bool is_idle(aclrtStream stream) {
    aclrtStreamStatus status;
    OK(aclrtStreamQuery(stream, &status));
    return status == ACL_STREAM_STATUS_COMPLETE;
}

static inline bool is_recorded(aclrtEvent event) {
    aclrtEventRecordedStatus status;
    OK(aclrtQueryEventStatus(event, &status));
    return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
}

static inline bool is_complete(aclrtEvent event) {
    aclrtEventStatus status;
    OK(aclrtQueryEvent(event, &status));
    return status == ACL_EVENT_STATUS_COMPLETE;
}

static void print_bytes(const unsigned char *bytes, int count) {
    printf("data ");
    for (int at = 0; at < count; at++) {
        printf("%02x", bytes[at]);
    }
    printf("\n");
}

static void allocate(int slot) {
    void **address = (void **)&memory[slot];
    OK(slot < DEVICE_SLOTS ? aclrtMalloc(address, SIZE, ACL_MEM_MALLOC_HUGE_FIRST) : aclrtMallocHost(address, SIZE));
    OK(aclrtMemset(*address, SIZE, 0, SIZE));
}

static void print_findings(void) {
    for (size_t index = 0; index < aclsimGetFindingCount(); index++) {
        aclsimFinding finding;
        aclsimSite other = {0};
        OK(aclsimGetFinding(index, &finding));
        OK(finding.siteCount > 1 ? aclsimGetFindingSite(index, 1, &other) : 0);
        // The programs use events carelessly, which is not what is judged here.
        if (strcmp(finding.kind, "undocumented") == 0 || strcmp(finding.kind, "deadlock") == 0) {
            continue;
        }
        printf("finding %s %u %u %d\n", finding.kind, finding.site.line, other.line, strcmp(finding.severity, "error") == 0);
    }
    OK(aclsimClearFindings());
}

static void run(void (*program)(void)) {
    printf("program\n");
    OK(aclrtSetDevice(0));
    for (int at = 1; at < STREAMS; at++) {
        OK(aclrtCreateStream(&streams[at]));
    }
    OK(aclrtCreateEvent(&events[0]));
    OK(aclrtCreateEventWithFlag(&events[1], ACL_EVENT_SYNC));
    OK(aclrtCreateEventWithFlag(&events[2], ACL_EVENT_SYNC));
    OK(aclrtCreateEventExWithFlag(&events[3], ACL_EVENT_SYNC));
    OK(aclrtMalloc((void **)&workspaces, STREAMS * WORKSPACE_SIZE, ACL_MEM_MALLOC_HUGE_FIRST));
    for (int slot = 0; slot < SLOTS; slot++) {
        allocate(slot);
    }
    const int32_t from_zero[] = {0, 1, 2, 3, 4, 5, 6, 7};
    OK(aclrtMalloc((void **)&numbers, sizeof from_zero + STREAMS * 2 * sizeof *picks, ACL_MEM_MALLOC_HUGE_FIRST));
    OK(aclrtMemcpy(numbers, sizeof from_zero, from_zero, sizeof from_zero, ACL_MEMCPY_HOST_TO_DEVICE));
    picks = numbers + sizeof from_zero / sizeof *numbers;
    are_callbacks_slow = strcmp(getenv("PACE"), "callbacks") == 0;
    is_host_slow = strcmp(getenv("PACE"), "host") == 0;
    program();
    is_host_slow = false;
    for (int slot = 0; slot < SLOTS; slot++) {
        OK(slot < DEVICE_SLOTS ? aclrtFree(memory[slot]) : aclrtFreeHost(memory[slot]));
    }
    OK(aclrtFree(workspaces) || aclrtFree(numbers));
    for (int at = 0; at < EVENTS; at++) {
        OK(aclrtDestroyEvent(events[at]));
    }
    for (int at = 1; at < STREAMS; at++) {
        OK(aclrtDestroyStream(streams[at]));
    }
    OK(aclrtResetDevice(0));
    print_findings();
}
