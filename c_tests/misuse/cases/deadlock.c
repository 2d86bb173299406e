// A wait that nothing can end fails instead of hanging.

#include "misuse/case.h"

CASE(event_is_never_recorded) {
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtStreamWaitEvent(first, event)); // related: wait
    UNLESS_WRONG(aclrtRecordEvent(event, second));
    REFUSED(507046, SYNC(first)); // finding: deadlock "not recorded"
    OK(aclrtRecordEvent(event, second));
}

CASE(stream_waits_for_its_own_later_record) {
    aclrtStream stream;
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtCreateStream(&stream));
    OK(aclrtStreamWaitEvent(stream, event)); // related: wait
    OK(aclrtRecordEvent(event, wrong ? stream : first)); // related: launch
    REFUSED(507047, aclrtSynchronizeEvent(event)); // finding: deadlock
    OK(aclrtDestroyStreamForce(stream));
}

CASE(two_streams_wait_for_each_other) {
    aclrtStream stream;
    aclrtEvent ping = FLAG_EVENT(), pong = FLAG_EVENT();
    OK(aclrtCreateStream(&stream));
    OK(aclrtStreamWaitEvent(stream, ping)); // related: wait
    OK(aclrtRecordEvent(pong, stream));
    UNLESS_WRONG(aclrtRecordEvent(ping, first));
    OK(aclrtStreamWaitEvent(first, pong));
    OK(aclrtRecordEvent(ping, first)); // related: launch
    REFUSED(507046, SYNC(stream)); // finding: deadlock
    OK(aclrtDestroyStreamForce(stream));
}

static void *synchronize_first(void *context);

CASE(only_other_thread_is_in_a_join) {
    aclrtContext context;
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtGetCurrentContext(&context));
    OK(aclrtStreamWaitEvent(first, event)); // related: wait
    UNLESS_WRONG(aclrtRecordEvent(event, second));
    run_in_thread(synchronize_first, context);
    OK(aclrtRecordEvent(event, second));
}

static void *synchronize_first(void *context) {
    OK(aclrtSetCurrentContext(context));
    REFUSED(507046, SYNC(first)); // finding: deadlock
    return NULL;
}

static void synchronize_inside(void *context);

CASE(host_function_waits_for_its_own_stream) {
    aclrtContext context;
    OK(aclrtGetCurrentContext(&context));
    OK(aclrtLaunchHostFunc(first, synchronize_inside, context)); // related: launch
}

static void synchronize_inside(void *context) {
    OK(aclrtSetCurrentContext(context));
    REFUSED(507046, SYNC(wrong ? first : second)); // finding: deadlock
}

static void do_nothing(void *unused) { (void)unused; }

CASE(subscribed_thread_synchronises_instead_of_running_its_callback) {
    OK(aclrtSubscribeReport(pthread_self(), first));
    OK(aclrtLaunchCallback(do_nothing, NULL, ACL_CALLBACK_BLOCK, first)); // related: launch
    IF_WRONG(507046, SYNC(first)); // finding: deadlock "callback"
    OK(aclrtProcessReport(-1));
    OK(SYNC(first));
    OK(aclrtUnSubscribeReport(pthread_self(), first));
}
