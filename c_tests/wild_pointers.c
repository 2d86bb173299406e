// Pointers to memory that is not there, or not writable, get a status and a message.

// They are passed on purpose.
// skip: valgrind

#include <sys/mman.h>
#include <unistd.h>

#include <aclnn/acl_meta.h>

#include "check.h"

int main(void) {
    size_t page = sysconf(_SC_PAGESIZE);
    char *writable = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *read_only = writable + page, *closed = read_only + page;
    memset(read_only, 'x', page);
    SUCCEEDS(mprotect(read_only, page, PROT_READ) || mprotect(closed, page, PROT_NONE));

    // Twice, since pages that have passed are remembered.
    for (int round = 0; round < 2; round++) {
        SUCCEEDS(aclrtGetDeviceCount((uint32_t *)read_only - 1));
        char *wild[] = {read_only - 2, read_only, closed, (char *)0x7000, (char *)0xdeadbeefdeadbeef, (char *)-2};
        for (size_t at = 0; at < sizeof wild / sizeof *wild; at++) {
            REFUSED(aclrtGetDeviceCount((uint32_t *)wild[at]), 100000, "4 bytes of writable host memory");
        }

        aclIntArray *array = aclCreateIntArray((int64_t *)closed - 2, 2);
        REFUSED(aclGetIntArraySize(array, (uint64_t *)read_only), 161002, "size is 0x");
        SUCCEEDS(aclDestroyIntArray(array));
        REFUSED(aclCreateIntArray((int64_t *)closed - 2, 3) == NULL, true, "3 readable values");
        REFUSED(aclInit(closed - 5), 100000, "readable string");

        char name[] = "runtime";
        SUCCEEDS(aclsysGetVersionStr(name, read_only - sizeof "9.1.0"));
        EXPECT(aclsysGetVersionStr(name, read_only - strlen("9.1.0")), 100000);
    }
    return 0;
}
