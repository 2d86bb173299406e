// A program that makes one mistake along thousands of different paths, twice along each.
#include "aclsim/aclsim.h"
#include "job.h"

const long base_size = 1000;
const char unit[] = "findings";

enum { WAYS = 8, DEPTH = 5 };

static void descend(long path, int depth);

// The store keeps the compiler from merging the functions, and from turning the call into a jump.
static volatile int last_way;
#define WAY(number) \
    static void way_##number(long path, int depth) { descend(path, depth), last_way = number; }
WAY(0)
WAY(1)
WAY(2)
WAY(3)
WAY(4)
WAY(5)
WAY(6)
WAY(7)

static void descend(long path, int depth) {
    static void (*const ways[WAYS])(long, int) = {way_0, way_1, way_2, way_3, way_4, way_5, way_6, way_7};
    if (depth == 0) {
        CHECK(aclrtFree((void *)64) == ACL_SUCCESS);
    } else {
        ways[path % WAYS](path / WAYS, depth - 1);
    }
}

static void job(long findings) {
    for (long step = 0; step < 2 * findings; step++) {
        descend(step / 2, DEPTH);
    }
    CHECK(aclsimGetFindingCount() != (size_t)findings);
}
