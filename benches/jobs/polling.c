// A host that learns of each small task's end by asking, in turn the stream and an event.
#include "job.h"

const long base_size = 10000;
const char unit[] = "steps";

static void job(long steps) {
    aclrtStream stream = new_stream();
    aclrtEvent event = new_event();
    char *memory = new_device(64);
    for (long step = 0; step < steps; step++) {
        CHECK(aclrtMemsetAsync(memory, 64, 1, 64, stream) || aclrtRecordEvent(event, stream));
        aclrtStreamStatus of_stream = ACL_STREAM_STATUS_NOT_READY;
        aclrtEventRecordedStatus of_event = ACL_EVENT_RECORDED_STATUS_NOT_READY;
        while (of_stream == ACL_STREAM_STATUS_NOT_READY && of_event == ACL_EVENT_RECORDED_STATUS_NOT_READY) {
            CHECK(step % 2 ? aclrtStreamQuery(stream, &of_stream) : aclrtQueryEventStatus(event, &of_event));
        }
    }
}
