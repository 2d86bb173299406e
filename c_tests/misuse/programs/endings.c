// Frees the same memory 1,000 times too often and then ends in the way that its argument names.

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "acl/acl.h"

static void own_handler(int signal) {
    (void)signal;
    _exit(42);
}

int main(int count, char **arguments) {
    const char *ending = count > 1 ? arguments[1] : "";
    void *memory;
    if (strcmp(ending, "no-call") == 0) {
        return 0;
    }
    if (strcmp(ending, "own-handler") == 0) {
        signal(SIGSEGV, own_handler);
    }
    if (aclrtSetDevice(0) != ACL_SUCCESS || aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST) != ACL_SUCCESS) {
        return 3;
    }
    printf("before\n");
    for (int round = 0; round <= 1000; round++) {
        aclrtFree(memory);
    }
    printf("after\n");
    if (strcmp(ending, "null") == 0) {
        int *volatile nowhere = NULL;
        *nowhere = 1;
    } else if (strcmp(ending, "own-handler") == 0) {
        *(volatile char *)memory = 1;
    } else if (strcmp(ending, "abort") == 0) {
        abort();
    } else if (strcmp(ending, "kill") == 0) {
        raise(SIGKILL);
    } else if (strcmp(ending, "chdir") == 0) {
        return chdir("/");
    } else if (strcmp(ending, "fork") == 0) {
        if (fork() == 0) {
            exit(0);
        }
        wait(NULL);
    }
    return 0;
}
