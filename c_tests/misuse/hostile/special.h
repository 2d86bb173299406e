// Arguments for registration, sharing, batches and the card's own tasks.

enum { KEYS = 2 };

// What this thread's exports have written. No key is made up, so none names another process.
static __thread _Alignas(8) char keys[KEYS][128];

// Never the memory that other arguments are built in, since a download lands in registered memory at any time.
static uintptr_t registrable(void) {
    static _Alignas(4096) char pages[2 * GRANULE];
    if (below(hostility) == 0) {
        return ONE_OF(0, 1, (intptr_t)pages + 16, (intptr_t)read_only_memory, (intptr_t)lasting_device_address, absurd());
    }
    return below(3) ? (uintptr_t)pages + 4096 * below(3) : from_pool(PINNED);
}

static uintptr_t place_for_key(void) { return below(hostility) ? (uintptr_t)keys[below(KEYS)] : bad_host_pointer(); }

static uintptr_t some_key(void) { return below(hostility) ? (uintptr_t)keys[below(KEYS)] : below(2) ? 0 : 0x7000; }

static aclrtIpcEventHandle some_event_handle(void) {
    aclrtIpcEventHandle handle;
    below(hostility) ? memcpy(&handle, keys[below(KEYS)], sizeof handle) : memset(&handle, below(256), sizeof handle);
    return handle;
}

static uintptr_t notify_to_export(void) {
    static __thread aclrtNotify notify;
    if (below(2)) {
        aclrtDestroyNotify(notify);
        aclrtCreateNotify(&notify, 0);
    }
    return below(hostility) ? (uintptr_t)notify : (uintptr_t)ONE_OF(0, from_pool(EVENT), absurd());
}

static uintptr_t private_word(void) {
    return below(hostility) ? (uintptr_t)arena + 8 * below(2)
                            : (uintptr_t)ONE_OF(0, 8, (intptr_t)arena + 1, (intptr_t)host_memory, absurd());
}

static uintptr_t or_wild(void *array) { return below(hostility) ? (uintptr_t)array : bad_host_pointer(); }

static uintptr_t array_or_wild(Sort sort) { return or_wild((void *)array_of(sort)); }

static uintptr_t access_descriptions(void) {
    aclrtMemAccessDesc *all = host_array();
    for (int at = 0; at < 4; at++) {
        all[at] = (aclrtMemAccessDesc){below(8) ? 3 : pick(NUMBER), {pick(NUMBER), pick(NUMBER)}, {0}};
    }
    return or_wild(all);
}

static uintptr_t batch_attributes(void) {
    aclrtMemcpyBatchAttr *all = host_array();
    for (int at = 0; at < 4; at++) {
        all[at].dstLoc = (aclrtMemLocation){0, below(8) ? ACL_MEM_LOCATION_TYPE_DEVICE : pick(NUMBER)};
        all[at].srcLoc = (aclrtMemLocation){pick(NUMBER), below(8) ? ACL_MEM_LOCATION_TYPE_HOST : pick(NUMBER)};
    }
    return or_wild(all);
}

static aclrtRandomParaInfo random_parameter(uint8_t size) {
    bool is_address = below(4) == 0;
    uint64_t bits = is_address ? pick(DEVICE) : pick(COUNT);
    aclrtRandomParaInfo info = {.isAddr = is_address, .size = below(8 * hostility) ? is_address ? 8 : size : below(256)};
    memcpy(info.valueOrAddr, &bits, sizeof bits);
    return info;
}

static uintptr_t random_task(void) {
    aclrtRandomNumTaskInfo *task = host_array();
    *task = (aclrtRandomNumTaskInfo){
        pick(DATA_TYPE), {below(5), {.uniformDisInfo = {random_parameter(4), random_parameter(4)}}}, NULL,
        (void *)pick(DEVICE), (void *)pick(DEVICE), random_parameter(8), random_parameter(8), {0}};
    return or_wild(task);
}
