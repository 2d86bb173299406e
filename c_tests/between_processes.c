// Memory, notifies and events that two processes share. Both run the same steps, each in its own role.
// env: IMPORTING_DEVICE=0
// env: IMPORTING_DEVICE=1

#include <dirent.h>
#include <sys/stat.h>

#include "check.h"
#include "partner.h"

enum { KEY = 65, PAGE = 4096, GRANULE = 2 << 20 };

static bool imports;
static int device;
static int32_t importer;
static aclrtStream stream, other;

static void put(void *to, const char *text) {
    SUCCEEDS(aclrtMemcpy(to, strlen(text), text, strlen(text), ACL_MEMCPY_HOST_TO_DEVICE));
}

static void export_memory(size_t size) {
    char *memory = new_device(NULL, size), key[KEY];
    sem_t gate;
    put(memory + PAGE, "old");
    // Work that is queued before the export must land in the shared bytes.
    hold(stream, &gate);
    SUCCEEDS(aclrtMemsetAsync(memory + PAGE + 3, 1, '!', 1, stream));
    EXPECT(aclrtIpcMemGetExportKey(memory, size, key, KEY - 1, 0), 107000);
    REFUSED(aclrtIpcMemGetExportKey(memory + 512, PAGE, key, KEY, 0), 507899, "4096");
    SUCCEEDS(aclrtIpcMemGetExportKey(memory + PAGE, size - PAGE, key, KEY, ACL_RT_IPC_MEM_EXPORT_FLAG_DEFAULT));
    SUCCEEDS(sem_post(&gate) || aclrtSynchronizeStream(stream));
    tell(key, KEY);
    meet();
    SUCCEEDS(aclrtIpcMemSetImportPid(key, &importer, 1));
    meet();
    SUCCEEDS(aclrtValueWait(memory + size - 8, 7, ACL_STREAM_WAIT_VALUE_EQ, stream) || aclrtSynchronizeStream(stream));
    CHECK(device_holds(memory + PAGE, "nnn!", 4));
    meet();
    SUCCEEDS(aclrtIpcMemClose(key) || aclrtFree(memory));
}

static void import_memory(size_t size) {
    char *memory, key[KEY];
    size_t available = free_bytes();
    hear(key, KEY);
    REFUSED(aclrtIpcMemImportByKey((void **)&memory, key, 0), 507899, "not admitted");
    REFUSED(aclrtIpcMemSetImportPid(key, &importer, 1), 507899, "only the exporter");
    meet();
    meet();
    SUCCEEDS(aclrtIpcMemImportByKey((void **)&memory, key, ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS));
    CHECK(device_holds(memory, "old!", 4) && free_bytes() == available);
    SUCCEEDS(aclrtMemsetAsync(memory, 3, 'n', 3, stream) || aclrtValueWrite(memory + size - PAGE - 8, 7, 0, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream) || aclrtIpcMemClose(key));
    meet();
}

static char *map(aclrtDrvMemHandle physical) {
    void *window;
    SUCCEEDS(aclrtReserveMemAddress(&window, GRANULE, 0, NULL, 0) || aclrtMapMem(window, GRANULE, 0, physical, 0));
    return window;
}

static void release(char *window, aclrtDrvMemHandle physical) {
    SUCCEEDS(aclrtUnmapMem(window) || aclrtReleaseMemAddress(window) || aclrtFreePhysical(physical));
}

static void export_physical(void) {
    aclrtPhysicalMemProp wanted = {.memAttr = ACL_HBM_MEM_HUGE, .location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle physical;
    uint64_t handle, again;
    SUCCEEDS(aclrtMallocPhysical(&physical, GRANULE, &wanted, 0));
    char *window = map(physical);
    put(window + GRANULE - 3, "end");
    EXPECT(aclrtMemExportToShareableHandleV2(physical, 0, ACL_MEM_SHARE_HANDLE_TYPE_FABRIC, &handle), 207000);
    SUCCEEDS(aclrtMemExportToShareableHandle(physical, ACL_MEM_HANDLE_TYPE_NONE, 0, &handle));
    REFUSED(aclrtMemExportToShareableHandleV2(physical, 0, ACL_MEM_SHARE_HANDLE_TYPE_DEFAULT, &again), 507899, "already");
    SUCCEEDS(aclrtMemSetPidToShareableHandleV2(&handle, ACL_MEM_SHARE_HANDLE_TYPE_DEFAULT, (int32_t[]){1}, 1));
    SUCCEEDS(aclrtMemSetPidToShareableHandle(handle, &importer, 1));
    tell(&handle, sizeof handle);
    meet();
    CHECK(device_holds(window, "start", 5));
    release(window, physical);
    meet();
}

static void import_physical(void) {
    aclrtDrvMemHandle physical, again;
    uint64_t handle;
    size_t available = free_bytes();
    hear(&handle, sizeof handle);
    SUCCEEDS(aclrtMemImportFromShareableHandleV2(&handle, ACL_MEM_SHARE_HANDLE_TYPE_DEFAULT, 0, &physical));
    EXPECT(aclrtMemImportFromShareableHandle(handle, device, &again), 107017);
    char *window = map(physical);
    put(window, "start");
    meet();
    meet();
    // The exporter has freed it by now.
    CHECK(device_holds(window + GRANULE - 3, "end", 3));
    release(window, physical);
    EXPECT(free_bytes(), available);
}

static bool is_idle(aclrtStream queried) {
    aclrtStreamStatus status;
    SUCCEEDS(aclrtStreamQuery(queried, &status));
    return status == ACL_STREAM_STATUS_COMPLETE;
}

// Only the other process orders the exporter's two streams: it answers a record of the event with one of the notify.
static void export_signals(void) {
    char key[KEY], *own = new_device("a", 1), *download = new_pinned(1);
    aclrtIpcEventHandle handle;
    aclrtEvent event;
    aclrtNotify notify;
    uint64_t stamp;
    sem_t gate;
    SUCCEEDS(aclrtCreateEventExWithFlag(&event, ACL_EVENT_IPC) || aclrtCreateNotify(&notify, 0));
    EXPECT(aclrtEventGetTimestamp(event, &stamp), 207000);
    SUCCEEDS(aclrtNotifyGetExportKey(notify, key, KEY, 0) || aclrtNotifySetImportPid(notify, &importer, 1));
    EXPECT(aclrtNotifyGetExportKey(notify, key, KEY, 0), 507000);
    hold(stream, &gate);
    SUCCEEDS(aclrtMemsetAsync(own, 1, 'b', 1, stream) || aclrtRecordEvent(event, stream));
    SUCCEEDS(aclrtIpcGetEventHandle(event, &handle));
    tell(&handle, sizeof handle);
    tell(key, KEY);
    SUCCEEDS(aclrtWaitAndResetNotify(notify, other, 0));
    SUCCEEDS(aclrtMemcpyAsync(download, 1, own, 1, ACL_MEMCPY_DEVICE_TO_HOST, other));
    meet();
    CHECK(!is_idle(other));
    SUCCEEDS(sem_post(&gate) || aclrtSynchronizeStream(other));
    EXPECT(*download, 'b');

    // The importer records too.
    meet();
    EXPECT(aclrtSynchronizeEventWithTimeout(event, 1), 507047);
    meet();
    SUCCEEDS(aclrtSynchronizeEvent(event) || aclrtDestroyEvent(event) || aclrtDestroyNotify(notify));
    SUCCEEDS(aclrtFree(own) || aclrtFreeHost(download));
}

static void import_signals(void) {
    char key[KEY];
    aclrtIpcEventHandle handle;
    aclrtEventRecordedStatus status;
    aclrtEvent event;
    aclrtNotify notify;
    sem_t gate;
    hear(&handle, sizeof handle);
    hear(key, KEY);
    SUCCEEDS(aclrtIpcOpenEventHandle(handle, &event) || aclrtNotifyImportByKey(&notify, key, 0));
    SUCCEEDS(aclrtStreamWaitEvent(stream, event) || aclrtRecordNotify(notify, stream));
    SUCCEEDS(aclrtQueryEventStatus(event, &status));
    CHECK(status == ACL_EVENT_RECORDED_STATUS_NOT_READY && !is_idle(stream));
    meet();
    SUCCEEDS(aclrtSynchronizeStream(stream) || aclrtQueryEventStatus(event, &status));
    EXPECT(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);

    hold(stream, &gate);
    SUCCEEDS(aclrtRecordEvent(event, stream));
    meet();
    meet();
    SUCCEEDS(sem_post(&gate) || aclrtSynchronizeStream(stream));
    SUCCEEDS(aclrtDestroyEvent(event) || aclrtDestroyNotify(notify));
}

// They have no name, only the user may open them, and all that was in them has been given back.
static int count_private_empty_files(void) {
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    for (struct dirent *entry; (entry = readdir(folder));) {
        char target[256] = "";
        struct stat facts;
        if (readlinkat(dirfd(folder), entry->d_name, target, sizeof target - 1) > 0 && strstr(target, "memfd:aclsim")) {
            SUCCEEDS(fstat(atoi(entry->d_name), &facts));
            CHECK((facts.st_mode & 0777) == 0600 && facts.st_nlink == 0 && facts.st_blocks == 0);
            count++;
        }
    }
    closedir(folder);
    return count;
}

int main(void) {
    imports = fork_partner();
    device = imports ? atoi(getenv("IMPORTING_DEVICE") ?: "0") : 0;
    SUCCEEDS(aclrtSetDevice(device) || aclrtDeviceGetBareTgid(&importer));
    imports ? tell(&importer, sizeof importer) : hear(&importer, sizeof importer);
    EXPECT(importer, imports ? getpid() : partner);
    stream = new_stream(), other = new_stream();
    for (size_t size = 2 * PAGE; size <= 2 * GRANULE; size *= 512) {
        imports ? import_memory(size) : export_memory(size);
    }
    imports ? import_physical() : export_physical();
    imports ? import_signals() : export_signals();
    SUCCEEDS(aclrtDestroyStream(stream) || aclrtDestroyStream(other) || aclrtResetDevice(device));
    if (!imports) {
        SUCCEEDS(await_partner());
        EXPECT(count_private_empty_files(), 2);
    }
    return 0;
}
