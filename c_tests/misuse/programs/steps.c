// Does what each of its arguments says, in turn: makes mistakes, and does to its process what real programs do.

#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"
#include "aclsim/aclsim.h"

#define MUST(condition) ((condition) ? (void)0 : (printf("line %d failed\n", __LINE__), exit(3)))
#define IS(name) (strcmp(*word, name) == 0)

static void limit(int resource, rlim_t most) { MUST(setrlimit(resource, &(struct rlimit){most, most}) == 0); }

static void use_a_stream(void) {
    void *memory;
    aclrtStream stream;
    MUST(!aclrtSetDevice(0) && !aclrtCreateStream(&stream) && !aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST));
    MUST(!aclrtMemsetAsync(memory, 64, 1, 64, stream) && !aclrtSynchronizeStream(stream));
    MUST(!aclrtFree(memory) && !aclrtDestroyStream(stream) && !aclrtResetDevice(0));
}

static void call(char **word) {
    static aclIntArray *array;
    uint32_t count;
    if (IS("bad-tensor")) {
        aclDestroyTensor((aclTensor *)64); // the first mistake
    } else if (IS("bad-scalar")) {
        aclDestroyScalar((aclScalar *)64);
    } else if (IS("bad-array")) {
        aclDestroyIntArray((aclIntArray *)64);
    } else if (IS("clear")) {
        MUST(!aclsimClearFindings());
    } else if (IS("count")) {
        MUST(!aclrtGetDeviceCount(&count) && count == 2);
    } else if (IS("many-calls")) {
        for (int round = 0; round < 3000; round++) {
            MUST(!aclrtGetDeviceCount(&count));
        }
    } else if (IS("init")) {
        MUST(!aclInit(NULL));
    } else if (IS("finalize")) {
        MUST(!aclFinalize());
    } else if (IS("make-array")) {
        MUST(array = aclCreateIntArray(&(int64_t){7}, 1));
    } else if (IS("destroy-array")) {
        MUST(!aclDestroyIntArray(array));
    } else if (IS("use")) {
        use_a_stream();
    } else if (IS("be-refused")) {
        MUST(aclrtSetDevice(0) == 207000 && aclsimCountFindings("use-after-fork") == 1); // the refused call
    } else {
        MUST(IS("soc") && puts(aclrtGetSocName()) >= 0);
    }
}

// Returns the last word that it has used.
static char **step(char *program, char **word) {
    if (IS("exhaust")) {
        limit(RLIMIT_NOFILE, 64);
        while (open("/dev/null", O_RDONLY | O_CLOEXEC) >= 0) {
        }
    } else if (IS("reuse-descriptors")) {
        for (int descriptor = 3, own = open("own", O_CREAT | O_WRONLY, 0600); descriptor < 64; descriptor++) {
            dup2(own, descriptor);
        }
    } else if (IS("forbid-opening")) {
        limit(RLIMIT_NOFILE, 0);
    } else if (IS("small-files")) {
        limit(RLIMIT_FSIZE, 20000);
    } else if (IS("forbid-writing")) {
        limit(RLIMIT_FSIZE, 0);
    } else if (IS("umask")) {
        umask(0777);
    } else if (IS("chdir")) {
        MUST(chdir("/") == 0);
    } else if (IS("clearenv")) {
        clearenv();
    } else if (IS("exec")) {
        *word = program;
        MUST(execv(program, word) == 0);
    } else if (IS("(")) {
        // A child does the words up to ")", and is waited for.
        int status;
        if (fork() != 0) {
            MUST(wait(&status) > 0 && status == 0);
            while (!IS(")")) {
                word++;
            }
        }
    } else if (IS(")")) {
        exit(0);
    } else if (IS("detach")) {
        fork() == 0 ? (void)(setsid(), usleep(400000)) : exit(0);
    } else if (IS("_exit")) {
        _exit(0);
    } else if (IS("kill")) {
        raise(SIGKILL);
    } else if (IS("kill-parent")) {
        kill(getppid(), SIGKILL), pause();
    } else {
        call(word);
    }
    return word;
}

int main(int count, char **words) {
    (void)count;
    for (char **word = words + 1; *word; word++) {
        word = step(words[0], word);
        fflush(stdout);
    }
    return 0;
}
