// Mistakes with what processes share. The partner is always correct, and leaves without a report.

#include <signal.h>

#include "misuse/case.h"
#include "partner.h"

enum { KEY = 65 };

static void export_until_told(void) {
    char key[KEY];
    OK(aclrtSetDevice(0));
    void *memory = ZEROS(4096);
    OK(aclrtIpcMemGetExportKey(memory, 4096, key, KEY, ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION));
    tell(key, KEY);
    meet();
    OK(aclrtIpcMemClose(key));
    _exit(0);
}

static void start_exporter(char *key, int device) {
    if (fork_partner()) {
        export_until_told();
    }
    OK(aclrtSetDevice(device));
    hear(key, KEY);
}

static int end_exporter(void) { return meet(), await_partner(); }

#define IMPORT(key, flags) ({ void *new_; OK(aclrtIpcMemImportByKey(&new_, key, flags)); new_; })

BARE_CASE(memory_is_imported_after_its_exporter_has_gone) {
    char key[KEY];
    void *memory;
    start_exporter(key, 0);
    IF_WRONG(0, end_exporter());
    REFUSED(507899, aclrtIpcMemImportByKey(&memory, key, 0)); // finding: bad-handle "names no memory"
    UNLESS_WRONG(aclrtIpcMemClose(key) || end_exporter());
}

BARE_CASE(import_is_used_after_the_exporter_has_closed_it) {
    char key[KEY], byte;
    start_exporter(key, 0);
    void *memory = IMPORT(key, 0); // related: allocation
    IF_WRONG(0, end_exporter());
    REFUSED(107000, READ(&byte, memory, 1)); // finding: use-after-free "has closed"
    OK(aclrtIpcMemClose(key));
    UNLESS_WRONG(end_exporter());
}

BARE_CASE(import_is_closed_under_its_work) {
    char key[KEY];
    start_exporter(key, 0);
    void *memory = IMPORT(key, 0); // related: allocation
    OK(FILL(memory, 1, 64, NULL)); // related: other-access
    UNLESS_WRONG(SYNC(NULL));
    OK(aclrtIpcMemClose(key)); // finding: free-in-flight
    OK(end_exporter());
}

BARE_CASE(import_is_freed_like_an_allocation) {
    char key[KEY];
    start_exporter(key, 0);
    void *memory = IMPORT(key, 0); // related: allocation
    IF_WRONG(107000, aclrtFree(memory)); // finding: bad-free "aclrtIpcMemClose must free it"
    OK(aclrtIpcMemClose(key) || end_exporter());
}

BARE_CASE(another_cards_memory_is_imported_without_peer_access) {
    char key[KEY];
    start_exporter(key, 1);
    void *memory = IMPORT(key, wrong ? 0 : ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS); // related: allocation
    REFUSED(107000, aclrtValueWrite(memory, 1, 0, NULL)); // finding: wrong-context "device 0"
    OK(SYNC(NULL) || aclrtIpcMemClose(key) || end_exporter());
}

// Its record stands behind a wait that it ends only in the twin.
static void record_and_linger(void) {
    aclrtEvent event;
    aclrtIpcEventHandle handle;
    OK(aclrtSetDevice(0) || aclrtCreateEventExWithFlag(&event, ACL_EVENT_IPC) || aclrtIpcGetEventHandle(event, &handle));
    OK(aclrtValueWait(ZEROS(8), wrong, ACL_STREAM_WAIT_VALUE_EQ, NULL) || aclrtRecordEvent(event, NULL));
    tell(&handle, sizeof handle);
    meet();
    raise(SIGKILL);
}

static aclrtEvent event_of_a_dying_process(void) {
    aclrtEvent event;
    aclrtIpcEventHandle handle;
    if (fork_partner()) {
        record_and_linger();
    }
    hear(&handle, sizeof handle);
    OK(aclrtSetDevice(0) || aclrtIpcOpenEventHandle(handle, &event));
    meet();
    return event;
}

BARE_CASE(stream_waits_for_the_record_of_a_process_that_dies) {
    aclrtEvent event = event_of_a_dying_process();
    OK(aclrtStreamWaitEvent(NULL, event)); // finding: deadlock "died"
    REFUSED(507046, SYNC(NULL));
    OK(aclrtDestroyEvent(event));
}

BARE_CASE(host_waits_for_the_record_of_a_process_that_dies) {
    aclrtEvent event = event_of_a_dying_process();
    REFUSED(507047, aclrtSynchronizeEvent(event)); // finding: deadlock "died"
    OK(aclrtDestroyEvent(event));
}

CASE(memory_is_freed_behind_a_record_that_another_process_may_have_awaited) {
    aclrtEvent event;
    aclrtIpcEventHandle handle;
    OK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_IPC) || aclrtIpcGetEventHandle(event, &handle));
    void *memory = MALLOC(64); // related: allocation
    OK(FILL(memory, 1, 64, first)); // related: other-access
    OK(aclrtRecordEvent(event, first));
    UNLESS_WRONG(aclrtSynchronizeEvent(event));
    OK(aclrtFree(memory)); // finding: warning free-in-flight "a process"
    OK(aclrtDestroyEvent(event));
}

CASE(shared_notify_is_recorded_twice_before_a_wait) {
    aclrtNotify notify;
    char key[KEY];
    OK(aclrtCreateNotify(&notify, 0) || aclrtNotifyGetExportKey(notify, key, KEY, 0) || aclrtRecordNotify(notify, first));
    IF_WRONG(0, aclrtRecordNotify(notify, first));
    OK(aclrtWaitAndResetNotify(notify, second, 0)); // finding: warning deadlock "twice"
    OK(aclrtDestroyNotify(notify));
}

CORRECT(an_ipc_event_orders_two_devices_of_one_process) {
    aclrtEvent event;
    aclrtContext home;
    void *memory = FRESH(64);
    OK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_IPC) || aclrtGetCurrentContext(&home));
    OK(FILL(memory, 1, 64, first) || aclrtRecordEvent(event, first));
    OK(aclrtSetDevice(1) || aclrtDeviceEnablePeerAccess(0, 0));
    OK(aclrtStreamWaitEvent(NULL, event) || FILL(memory, 2, 64, NULL));
    OK(aclrtResetDevice(1) || aclrtSetCurrentContext(home) || aclrtDestroyEvent(event));
}
