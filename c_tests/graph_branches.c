// Replays that device memory steers: conditional tasks of a capture, and built models with switches and labels.

#include "graph.h"

static aclrtStream first, second, third;

static uint64_t *add_conditional(aclrtStream stream, aclmdlRICondTaskType type, uint32_t size, aclmdlRI *branches,
                                 int default_value) {
    aclmdlRICondHandle handle;
    uint64_t *condition;
    SUCCEEDS(aclmdlRICondHandleCreate(capture_of(stream), default_value, default_value >= 0, &handle));
    SUCCEEDS(aclmdlRICondHandleGetCondPtr(handle, &condition));
    SUCCEEDS(aclmdlRIAddCondTask((aclmdlRICondTaskParams){handle, type, size, branches}, stream, 0));
    return condition;
}

// Branch n adds n + 1. `expected` is what is added for the conditions from 0 to 3.
static void one_branch_runs(aclmdlRICondTaskType type, uint32_t size, const int *expected) {
    aclmdlRI branches[3];
    size_t before = free_bytes();
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    uint64_t *condition = add_conditional(first, type, size, branches, -1);
    for (uint32_t at = 0; at < size; at++) {
        SUCCEEDS(aclmdlRICaptureToModelRIBegin(second, branches[at], GLOBAL));
        SUCCEEDS(add(0, at + 1, second));
        SUCCEEDS(aclmdlRICaptureEnd(second, NULL));
    }
    SUCCEEDS(copy(1, 0, first));
    aclmdlRI graph = end_capture(first);
    for (uint64_t value = 0; value < 4; value++) {
        set(0, 0);
        put(condition, &value, sizeof value);
        replay(graph, first);
        EXPECT(get(1), expected[value]);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    EXPECT(free_bytes(), before);
}

static void a_loop_counts_down_with_a_fork_and_a_branch_inside(void) {
    aclmdlRI body, always;
    sem_t gate;
    SUCCEEDS(aclmdlRICaptureBegin(first, GLOBAL));
    uint64_t *goes_on = add_conditional(first, ACL_MODEL_RI_COND_TYPE_WHILE, 1, &body, 1);
    SUCCEEDS(aclmdlRICaptureToModelRIBegin(second, body, GLOBAL));
    order(second, third);
    SUCCEEDS(add(0, 1, third));
    SUCCEEDS(add_to(number(4), ACL_INT64, -1, second));
    SUCCEEDS(aclrtMemcpyAsync(goes_on, 8, number(4), 8, ACL_MEMCPY_DEVICE_TO_DEVICE, second));
    order(third, second);
    add_conditional(second, ACL_MODEL_RI_COND_TYPE_IF, 1, &always, 5);
    aclrtStream inner = new_stream();
    SUCCEEDS(aclmdlRICaptureToModelRIBegin(inner, always, GLOBAL));
    SUCCEEDS(copy(1, 0, inner));
    CHECK(end_capture(inner) == always && end_capture(second) == body);
    aclmdlRI graph = end_capture(first);
    // The third is more than a launch runs ahead, and the last is held until the launch has returned.
    const int64_t turns[] = {1, 5, getenv("C_TEST_SLOW") ? 7 : 600, 3};
    for (int round = 0; round < 4; round++) {
        set(0, 0);
        put(number(4), &turns[round], 8);
        hold(first, &gate);
        if (round < 3) {
            SUCCEEDS(sem_post(&gate));
            SUCCEEDS(aclrtSynchronizeStream(first));
        }
        SUCCEEDS(aclmdlRIExecuteAsync(graph, first));
        SUCCEEDS(round < 3 ? 0 : sem_post(&gate));
        SUCCEEDS(aclrtSynchronizeStream(first));
        EXPECT(get(1), turns[round]);
    }
    SUCCEEDS(aclmdlRIDestroy(graph));
    SUCCEEDS(aclrtDestroyStream(inner));
}

static aclrtStream bound(aclmdlRI model, uint32_t flag) {
    aclrtStream stream;
    SUCCEEDS(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT));
    SUCCEEDS(aclmdlRIBindStream(model, stream, flag));
    return stream;
}

static void unbind(aclmdlRI model, aclrtStream stream) {
    SUCCEEDS(aclmdlRIUnbindStream(model, stream));
    SUCCEEDS(aclrtDestroyStream(stream));
}

// `expected` says whether it holds for a left side of -1, 0 and 1 against 0.
static void a_switch_hands_over(aclrtCondition condition, aclrtCompareDataType type, const bool *expected) {
    aclmdlRI model;
    SUCCEEDS(aclmdlRIBuildBegin(&model, 0));
    aclrtStream head = bound(model, ACL_MODEL_STREAM_FLAG_HEAD), taken = bound(model, ACL_MODEL_STREAM_FLAG_DEFAULT),
                last = bound(model, ACL_MODEL_STREAM_FLAG_DEFAULT);
    SUCCEEDS(aclrtSwitchStream(number(5), condition, number(6), type, taken, NULL, head));
    SUCCEEDS(add(0, 1, head));
    SUCCEEDS(aclrtActiveStream(last, head));
    SUCCEEDS(add(0, 2, taken));
    SUCCEEDS(aclrtActiveStream(last, taken));
    SUCCEEDS(copy(1, 0, last));
    SUCCEEDS(aclmdlRIEndTask(model, last));
    SUCCEEDS(aclmdlRIBuildEnd(model, NULL));
    for (int64_t sign = -1; sign <= 1; sign++) {
        // Only the wide type sees the upper half.
        int64_t left = type == ACL_RT_SWITCH_INT64 ? sign * (1LL << 32) : (uint32_t)sign + (1LL << 32);
        set(0, 0);
        put(number(5), &left, sizeof left);
        sign ? replay(model, first) : SUCCEEDS(aclmdlRIExecute(model, -1));
        EXPECT(get(1), expected[sign + 1] ? 2 : 1);
    }
    unbind(model, head), unbind(model, taken), unbind(model, last);
    SUCCEEDS(aclmdlRIDestroy(model));
}

static void labels_make_a_loop_beside_another_head(void) {
    aclmdlRI model;
    aclrtLabel labels[2];
    aclrtLabelList list;
    aclrtEvent done;
    SUCCEEDS(aclmdlRIBuildBegin(&model, 0));
    SUCCEEDS(aclrtCreateEventWithFlag(&done, ACL_EVENT_SYNC));
    aclrtStream head = bound(model, ACL_MODEL_STREAM_FLAG_HEAD), other = bound(model, ACL_MODEL_STREAM_FLAG_HEAD);
    SUCCEEDS(aclrtCreateLabel(&labels[0]));
    SUCCEEDS(aclrtCreateLabel(&labels[1]));
    SUCCEEDS(aclrtCreateLabelList(labels, 2, &list));
    // Any index above 1 stands for the last label.
    SUCCEEDS(aclrtSetLabel(labels[1], other));
    SUCCEEDS(add(0, 1, other));
    SUCCEEDS(add_to(number(4), ACL_INT32, -1, other));
    SUCCEEDS(aclrtSwitchLabelByIndex(number(4), 2, list, other));
    SUCCEEDS(add(0, 1000, other));
    SUCCEEDS(aclrtSetLabel(labels[0], other));
    SUCCEEDS(aclrtRecordEvent(done, other));
    SUCCEEDS(aclrtStreamWaitEvent(head, done));
    SUCCEEDS(aclrtResetEvent(done, head));
    SUCCEEDS(copy(1, 0, head));
    SUCCEEDS(aclmdlRIEndTask(model, head));
    SUCCEEDS(aclmdlRIBuildEnd(model, NULL));
    for (int32_t turns = 1; turns <= 4; turns += 3) {
        set(0, 0);
        put(number(4), &turns, sizeof turns);
        SUCCEEDS(aclmdlRIExecute(model, 600000));
        EXPECT(get(1), turns);
    }
    unbind(model, head), unbind(model, other);
    SUCCEEDS(aclmdlRIDestroy(model));
    SUCCEEDS(aclrtDestroyLabelList(list));
    SUCCEEDS(aclrtDestroyEvent(done));
    SUCCEEDS(aclrtDestroyLabel(labels[0]));
    SUCCEEDS(aclrtDestroyLabel(labels[1]));
}

int main(void) {
    start_with_numbers();
    first = new_stream(), second = new_stream(), third = new_stream();
    one_branch_runs(ACL_MODEL_RI_COND_TYPE_IF, 1, (int[]){0, 1, 1, 1});
    one_branch_runs(ACL_MODEL_RI_COND_TYPE_IF, 2, (int[]){2, 1, 1, 1});
    one_branch_runs(ACL_MODEL_RI_COND_TYPE_SWITCH, 3, (int[]){1, 2, 3, 0});
    a_loop_counts_down_with_a_fork_and_a_branch_inside();
    for (aclrtCompareDataType type = ACL_RT_SWITCH_INT32; type <= ACL_RT_SWITCH_INT64; type++) {
#define AGAINST_ZERO(operator) (bool[]){-1 operator 0, 0 operator 0, 1 operator 0}
        a_switch_hands_over(ACL_RT_EQUAL, type, AGAINST_ZERO(==));
        a_switch_hands_over(ACL_RT_NOT_EQUAL, type, AGAINST_ZERO(!=));
        a_switch_hands_over(ACL_RT_GREATER, type, AGAINST_ZERO(>));
        a_switch_hands_over(ACL_RT_GREATER_OR_EQUAL, type, AGAINST_ZERO(>=));
        a_switch_hands_over(ACL_RT_LESS, type, AGAINST_ZERO(<));
        a_switch_hands_over(ACL_RT_LESS_OR_EQUAL, type, AGAINST_ZERO(<=));
    }
    labels_make_a_loop_beside_another_head();
    SUCCEEDS(aclrtDestroyStream(first));
    SUCCEEDS(aclrtDestroyStream(second));
    SUCCEEDS(aclrtDestroyStream(third));
    finish_with_numbers();
    return 0;
}
