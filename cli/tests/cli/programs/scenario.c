// Does what each of its arguments says, in turn.

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "acl/acl.h"

int main(int count, char **words) {
    if (aclInit(NULL) != ACL_SUCCESS || aclrtSetDevice(0) != ACL_SUCCESS) {
        return 90;
    }
    for (int i = 1; i < count; i++) {
        void *memory = NULL;
        if (!strcmp(words[i], "error")) {
            aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST);
            aclrtFree(memory);
            aclrtFree(memory);  // the mistake
        } else if (!strcmp(words[i], "leak")) {
            printf("%d\n", aclrtMalloc(&memory, 4 << 20, ACL_MEM_MALLOC_HUGE_FIRST));
        } else if (!strcmp(words[i], "describe")) {
            uint32_t devices = 0;
            aclrtGetDeviceCount(&devices);
            printf("%u x %s\n", devices, aclrtGetSocName());
        } else if (!strcmp(words[i], "id")) {
            printf("%d\n", (int)getpid());
        } else if (!strcmp(words[i], "child")) {
            if (system(words[++i]) != 0) {
                return 91;
            }
        } else if (!strcmp(words[i], "crash")) {
            raise(SIGSEGV);
        } else {
            return atoi(words[i]);
        }
        fflush(stdout);
    }
    return aclrtResetDevice(0) != ACL_SUCCESS || aclFinalize() != ACL_SUCCESS;
}
