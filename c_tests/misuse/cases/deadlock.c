// A wait that nothing can end fails instead of hanging.

#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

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

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static sem_t gate;

static void pass_through_mutex(void *unused) {
    (void)unused;
    OK(pthread_mutex_lock(&mutex) || pthread_mutex_unlock(&mutex));
}

static void pass_gate(void *semaphore) {
    while (sem_wait(semaphore) != 0) {
    }
}

static void open_gate(void *semaphore) { OK(sem_post(semaphore)); }

static void open_gate_on_signal(int signal) { open_gate(signal ? &gate : NULL); }

CASE(host_function_wants_the_mutex_that_the_waiter_holds) {
    /* No handler could unlock it. */
    signal(SIGUSR1, open_gate_on_signal);
    OK(aclrtLaunchHostFunc(first, pass_through_mutex, NULL) || SYNC(first));
    for (int pause = 0; pause <= 30000; pause += 30000) {
        OK(pthread_mutex_lock(&mutex));
        OK(aclrtLaunchHostFunc(first, pass_through_mutex, NULL)); // related: launch
        OK(pause ? usleep(pause) : 0);
        IF_WRONG(507046, SYNC(first)); // finding: deadlock x2 "callback"
        OK(pthread_mutex_unlock(&mutex) || SYNC(first));
    }
}

CASE(host_function_waits_for_what_the_waiter_does_afterwards) {
    OK(sem_init(&gate, 0, wrong ? 0 : 1));
    OK(aclrtLaunchHostFunc(first, pass_gate, &gate)); // related: launch
    REFUSED(507046, SYNC(first)); // finding: deadlock "callback"
    open_gate(&gate);
}

static void enter_and_pass_gate(void *entered) {
    open_gate(entered);
    pass_gate(&gate);
}

CASE(host_function_waits_for_another_of_its_context) {
    static sem_t entered;
    OK(sem_init(&gate, 0, wrong ? 0 : 1) || sem_init(&entered, 0, 0));
    OK(aclrtLaunchHostFunc(first, enter_and_pass_gate, &entered)); // related: launch
    pass_gate(&entered);
    OK(aclrtLaunchHostFunc(second, open_gate, &gate)); // finding: warning deadlock "one thread"
    OK(SYNC(first));
}

static void count_slowly(void *counter) {
    int before = *(int *)counter;
    usleep(500);
    *(int *)counter = before + 1;
}

CORRECT(host_functions_of_one_context_need_no_lock) {
    int counter = 0;
    for (int round = 0; round < 20; round++) {
        OK(aclrtLaunchHostFunc(round % 2 ? first : second, count_slowly, &counter));
    }
    OK(aclrtSynchronizeDevice());
    EXPECT(20, counter);
}

CORRECT(another_process_releases_the_host_function) {
    sem_t *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    OK(shared == MAP_FAILED || sem_init(shared, 1, 0));
    pid_t child = fork();
    if (child == 0) {
        usleep(200000);
        _exit(sem_post(shared));
    }
    OK(aclrtLaunchHostFunc(first, pass_gate, shared));
    OK(SYNC(first));
    EXPECT(child, waitpid(child, NULL, 0));
}

CORRECT(signal_handler_releases_the_host_function) {
    OK(sem_init(&gate, 0, 0));
    signal(SIGALRM, open_gate_on_signal);
    OK(setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 200000}, NULL));
    OK(aclrtLaunchHostFunc(first, pass_gate, &gate));
    OK(SYNC(first));
}

static pthread_t recorder;

static void *record_after_a_while(void *event) {
    usleep(150000);
    OK(aclrtSetDevice(0) || aclrtRecordEvent(event, second) || aclrtResetDevice(0));
    return NULL;
}

static void start_recorder(void *event) { OK(pthread_create(&recorder, NULL, record_after_a_while, event)); }

CORRECT(thread_that_a_host_function_started_records_the_event) {
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtLaunchHostFunc(first, start_recorder, event));
    OK(aclrtStreamWaitEvent(first, event));
    OK(SYNC(first));
    OK(pthread_join(recorder, NULL));
}
