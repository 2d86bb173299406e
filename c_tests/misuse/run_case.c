// Runs one program of cases/: run_case FILE NAME wrong|right

#include "case.h"

enum { MOST_CASES = 512, MOST_OBJECTS = 4096 };

bool wrong;
aclrtStream first, second;

static struct {
    const char *file, *name;
    void (*body)(void);
    bool is_bare;
} cases[MOST_CASES];
static int case_count;

static struct {
    Resource resource;
    void *object;
} owned[MOST_OBJECTS];
static int owned_count;

void expect_equal(long long expected, long long actual, const char *file, int line) {
    if (actual != expected) {
        const char *message = aclGetRecentErrMsg();
        printf("%s:%d: got %lld instead of %lld\n%s", file, line, actual, expected, message ? message : "");
        exit(1);
    }
}

void add_case(const char *file, const char *name, void (*body)(void), bool is_bare) {
    EXPECT(true, case_count < MOST_CASES);
    cases[case_count++] = (typeof(*cases)){file, name, body, is_bare};
}

void *own(Resource resource, void *object) {
    EXPECT(true, object != NULL && owned_count < MOST_OBJECTS);
    owned[owned_count++] = (typeof(*owned)){resource, object};
    return object;
}

void release_mapping(Mapping mapping) {
    OK(aclrtFreePhysical(mapping.physical));
    OK(aclrtReleaseMemAddress(mapping.start));
}

void run_in_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    OK(pthread_create(&thread, NULL, body, argument));
    OK(pthread_join(thread, NULL));
}

bool last_error_says(const char *words) {
    const char *message = aclGetRecentErrMsg();
    return message && strstr(message, words);
}

static aclError release(Resource resource, void *object) {
    switch (resource) {
    case DEVICE_MEMORY:
        return aclrtFree(object);
    case PINNED_MEMORY:
        return aclrtFreeHost(object);
    case AN_EVENT:
        return aclrtDestroyEvent(object);
    default:
        return aclDestroyTensor(object);
    }
}

static void run_on_device(void (*body)(void)) {
    OK(aclInit(NULL));
    OK(aclrtSetDevice(0));
    OK(aclrtCreateStream(&first));
    OK(aclrtCreateStream(&second));
    body();
    OK(aclrtSynchronizeDevice());
    while (owned_count-- > 0) {
        OK(release(owned[owned_count].resource, owned[owned_count].object));
    }
    OK(aclrtDestroyStream(first));
    OK(aclrtDestroyStream(second));
    OK(aclrtResetDevice(0));
    OK(aclFinalize());
}

int main(int count, char **arguments) {
    EXPECT(4, count);
    wrong = strcmp(arguments[3], "wrong") == 0;
    for (int at = 0; at < case_count; at++) {
        if (strcmp(cases[at].file, arguments[1]) == 0 && strcmp(cases[at].name, arguments[2]) == 0) {
            cases[at].is_bare ? cases[at].body() : run_on_device(cases[at].body);
            return 0;
        }
    }
    return 2;
}
