// With --keep-going, a replay does all of its work whose memory is still there.
// env: ACLSIM_KEEP_GOING=1
// findings: use-after-free

#include "graph.h"

int main(void) {
    start_with_numbers();
    aclrtStream stream = new_stream();
    char *gone = new_device(NULL, 64);
    SUCCEEDS(aclmdlRICaptureBegin(stream, GLOBAL));
    SUCCEEDS(add(0, 1, stream));
    SUCCEEDS(aclrtMemsetAsync(gone, 64, 0, 64, stream));
    SUCCEEDS(add(0, 2, stream));
    aclmdlRI graph = end_capture(stream);
    SUCCEEDS(aclrtFree(gone));
    replay(graph, stream);
    EXPECT(get(0), 3);
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyStream(stream));
    finish_with_numbers();
    return 0;
}
