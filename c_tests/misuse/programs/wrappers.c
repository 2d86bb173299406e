// Mistakes that reach the library through wrappers, as a framework's do. The argument chooses which.

#include <string.h>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

// Keeps each call from becoming a jump.
static volatile int calls;

static void clear(void *memory, size_t bytes) {
    aclrtMemset(memory, bytes, 0, bytes), calls++; // in clear
}

__attribute__((noinline)) static void reset(void *memory, size_t bytes) {
    clear(memory, bytes), calls++; // in reset
}

__attribute__((noinline)) static void *allocate(void) {
    void *memory = NULL;
    aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST); // in allocate
    return memory;
}

__attribute__((noinline)) static void descend(void *memory, int depth) {
    depth == 0 ? reset(memory, 4096) : descend(memory, depth - 1), calls++;
}

static void callback(void *unused) {
    (void)unused;
    aclDestroyTensor((aclTensor *)64), calls++;
}

int main(int count, char **words) {
    const char *which = count > 1 ? words[1] : "";
    aclrtSetDevice(0);
    void *first = allocate();  // first allocation
    void *second = allocate(); // second allocation
    if (strcmp(which, "leaks") == 0) {
        return 0;
    } else if (strcmp(which, "deep") == 0) {
        descend(first, 40);
    } else if (strcmp(which, "callback") == 0) {
        aclrtLaunchHostFunc(NULL, callback, NULL);
        aclrtSynchronizeStream(NULL);
    } else {
        for (int round = 0; round < 3; round++) {
            reset(first, 4096); // first mistake
        }
        reset(second, 8192); // second mistake
    }
    return aclrtFree(first) || aclrtFree(second);
}
