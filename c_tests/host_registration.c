// Registered host memory, and batches of copies.
// env: ACLSIM_SOC=Ascend910B
// env: ACLSIM_SOC=Ascend950

#include <sys/mman.h>

#include <aclnnop/aclnn_neg.h>
#include <aclsim/aclsim.h>

#include "check.h"

enum { BYTES = 1 << 16 };

static aclrtStream stream;

static char *new_pages(void) {
    char *pages = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED);
    return pages;
}

static int location_of(const void *pointer) {
    aclrtPtrAttributes attributes;
    SUCCEEDS(aclrtPointerGetAttributes(pointer, &attributes));
    return attributes.location.type;
}

// Queues `to = -from` for four floats.
static void negate(void *to, void *from, char *workspace) {
    int64_t four = 4;
    aclTensor *in = aclCreateTensor(&four, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, &four, 1, from);
    aclTensor *out = aclCreateTensor(&four, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, &four, 1, to);
    uint64_t size;
    aclOpExecutor *executor;
    SUCCEEDS(aclnnNegGetWorkspaceSize(in, out, &size, &executor));
    SUCCEEDS(aclnnNeg(workspace, size, executor, stream));
    SUCCEEDS(aclDestroyTensor(in) || aclDestroyTensor(out));
}

static void arguments_are_checked(void) {
    char *host = new_pages();
    void *mapped = NULL, *inside;
    // As malloc returns it, which the driver refuses.
    REFUSED(aclrtHostRegister(host + 16, 4096, ACL_HOST_REGISTER_MAPPED, &mapped), 507899, "multiple of 4096");
    REFUSED(aclrtHostRegister(host, 0, ACL_HOST_REGISTER_MAPPED, &mapped), 100000, "size");
    EXPECT(aclrtHostRegister(host, BYTES, ACL_HOST_REGISTER_READONLY, &mapped), 207000);
    EXPECT(aclrtHostRegisterV2(host, BYTES, 0), 107000);
    EXPECT(aclrtHostUnregister(host), 507911);
    EXPECT(location_of(host), ACL_MEM_LOCATION_TYPE_UNREGISTERED);

    SUCCEEDS(aclrtHostRegister(host, BYTES, ACL_HOST_REGISTER_MAPPED, &mapped));
    EXPECT(location_of(host + BYTES - 1), ACL_MEM_LOCATION_TYPE_HOST);
    SUCCEEDS(aclrtHostGetDevicePointer(host + 100, &inside, 0));
    CHECK(mapped != NULL && inside == (char *)mapped + 100);
    EXPECT(aclrtHostRegisterV2(host + 4096, 4096, ACL_HOST_REG_PINNED), 507910);
    EXPECT(aclrtHostUnregister(host + 4096), 507911);
    SUCCEEDS(aclrtHostUnregister(host));
    EXPECT(location_of(host), ACL_MEM_LOCATION_TYPE_UNREGISTERED);

    SUCCEEDS(aclrtHostRegisterV2(host, BYTES, ACL_HOST_REG_PINNED));
    REFUSED(aclrtHostGetDevicePointer(host, &inside, 0), 107000, "mapped");
    SUCCEEDS(aclrtHostUnregister(host));
    SUCCEEDS(mprotect(host, BYTES, PROT_READ));
    REFUSED(aclrtHostRegisterV2(host, BYTES, ACL_HOST_REG_PINNED), 507899, "writable");
    SUCCEEDS(munmap(host, BYTES));
}

static void copies_become_asynchronous(void) {
    char *host = new_pages(), *device = new_device("abc", 4);
    sem_t gate;
    SUCCEEDS(aclrtHostRegisterV2(host, BYTES, ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED));
    // With pageable memory the copy would wait for the gate.
    hold(stream, &gate);
    SUCCEEDS(aclrtMemcpyAsync(host + 8, 4, device, 4, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    EXPECT(host[8], 0);
    SUCCEEDS(sem_post(&gate) || aclrtSynchronizeStream(stream));
    SUCCEEDS(strcmp(host + 8, "abc"));

    // Each device registers for itself.
    SUCCEEDS(aclrtSetDevice(1));
    SUCCEEDS(aclrtHostRegisterV2(host, BYTES, ACL_HOST_REG_MAPPED));
    SUCCEEDS(aclrtHostUnregister(host) || aclrtResetDevice(1) || aclrtSetDevice(0) || aclrtResetDevice(0));
    EXPECT(location_of(host), ACL_MEM_LOCATION_TYPE_HOST);
    SUCCEEDS(aclrtHostUnregister(host) || munmap(host, BYTES) || aclrtFree(device));
}

// A download, an operator on the same bytes and an upload of its result, with no wait in between.
static void operators_work_on(float *host, float *mapped) {
    const float values[] = {1, 2, 3, 4}, negated[] = {-1, -2, -3, -4};
    char *device = new_device(values, 16), *workspace = new_device(NULL, 4096);
    SUCCEEDS(aclrtMemcpyAsync(host, 16, device, 16, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    negate(mapped + 4, mapped, workspace);
    SUCCEEDS(aclrtMemcpyAsync(device, 16, host + 4, 16, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(device_holds(device, negated, 16) && !memcmp(host, values, 16) && !memcmp(host + 4, negated, 16));
    SUCCEEDS(aclrtHostUnregister(host) || aclrtFree(device) || aclrtFree(workspace));
}

static void operators_use_mapped_memory(void) {
    void *host = new_pages(), *mapped;
    SUCCEEDS(aclrtHostRegister(host, BYTES, ACL_HOST_REGISTER_MAPPED, &mapped));
    operators_work_on(host, mapped);
    SUCCEEDS(munmap(host, BYTES));

    for (uint32_t is_unified = 0; is_unified < 2; is_unified++) {
        aclrtMallocAttribute attribute = {ACL_RT_MEM_ATTR_VA_FLAG, {.vaFlag = is_unified}};
        SUCCEEDS(aclrtMallocHostWithCfg(&host, 100, &(aclrtMallocConfig){&attribute, 1}));
        SUCCEEDS(aclrtHostRegister(host, 100, ACL_HOST_REGISTER_MAPPED, &mapped));
        EXPECT(mapped == host, is_unified);
        operators_work_on(host, mapped);
        SUCCEEDS(aclrtFreeHost(host));
    }
    aclrtMallocAttribute other = {ACL_RT_MEM_ATTR_DEVICE_ID, {0}};
    EXPECT(aclrtMallocHostWithCfg(&host, 100, &(aclrtMallocConfig){&other, 1}), 107000);
}

static void batches_copy_all_or_nothing(void) {
    const aclrtMemLocation on_host = {0, ACL_MEM_LOCATION_TYPE_HOST}, on_device = {0, ACL_MEM_LOCATION_TYPE_DEVICE};
    aclrtMemcpyBatchAttr up[] = {{on_device, on_host, {0}}, {on_device, on_host, {0}}}, down = {on_host, on_device, {0}};
    char *device = new_device("......", 6), *pinned = new_pinned(6), pageable[] = "xyz";
    memcpy(pinned, "abcdef", 6);
    void *ends[] = {device, device + 2, device + 5}, *hosts[] = {pinned, pageable, pinned + 5};
    size_t sizes[] = {2, 3, 1}, starts[] = {0, 2}, failed = 7;

    up[1].dstLoc.id = 1;
    REFUSED(aclrtMemcpyBatch(ends, sizes, hosts, sizes, 3, up, starts, 2, &failed), 107000, "say device 1");
    EXPECT(failed, 2);
    up[1].dstLoc.id = 0;
    REFUSED(aclrtMemcpyBatchV2(ends, (size_t[]){2, 2, 1}, hosts, sizes, 3, up, starts, 2), 100000, "destMaxs[1]");
    REFUSED(aclrtMemcpyBatchV2(ends, sizes, hosts, (size_t[]){2, 0, 1}, 3, up, starts, 2), 107000, "sizes[1]");
    REFUSED(aclrtMemcpyBatchV2(ends, sizes, hosts, sizes, 3, up, (size_t[]){0, 3}, 2), 107000, "attrsIndexes[1]");
    REFUSED(aclrtMemcpyBatchV2(ends, sizes, hosts, sizes, 3, &down, starts, 1), 107000, "dsts[0]");
    EXPECT(aclrtMemcpyBatch(ends, sizes, hosts, sizes, 3, up, starts, 2, NULL), 100000);
    SUCCEEDS(aclrtMemcpyBatchV2(NULL, NULL, NULL, (size_t[]){0, 0}, 2, NULL, NULL, 0));
    CHECK(device_holds(device, "......", 6));

    SUCCEEDS(aclrtMemcpyBatch(ends, sizes, hosts, sizes, 3, up, starts, 2, &failed));
    CHECK(failed == SIZE_MAX && device_holds(device, "abxyzf", 6));
    void *reversed[] = {pinned + 4, pinned + 1, pinned};
    SUCCEEDS(aclrtMemcpyBatchAsync(reversed, sizes, ends, sizes, 3, &down, starts, 1, &failed, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream) || memcmp(pinned, "fxyzab", 6));

    // Only a batch without a stream is limited.
    enum { MANY = 4097 };
    static void *targets[MANY], *sources[MANY];
    static size_t ones[MANY];
    for (int at = 0; at < MANY; at++) {
        targets[at] = device, sources[at] = pageable + 2, ones[at] = 1;
    }
    REFUSED(aclrtMemcpyBatchV2(targets, ones, sources, ones, MANY, up, starts, 1), 107000, "4096");
    SUCCEEDS(aclrtMemcpyBatchAsyncV2(targets, ones, sources, ones, MANY, up, starts, 1, stream));
    CHECK(device_holds(device, "zbxyzf", 6));

    SUCCEEDS(aclsimSetProduct("Ascend310P"));
    EXPECT(aclrtMemcpyBatchV2(ends, sizes, hosts, sizes, 3, up, starts, 2), 207000);
    EXPECT(aclrtHostRegisterV2(pinned, 6, ACL_HOST_REG_MAPPED), 207000);
    SUCCEEDS(aclrtFree(device) || aclrtFreeHost(pinned));
}

int main(void) {
    start();
    stream = new_stream();
    arguments_are_checked();
    copies_become_asynchronous();
    operators_use_mapped_memory();
    batches_copy_all_or_nothing();
    SUCCEEDS(aclrtDestroyStream(stream));
    finish();
    return 0;
}
