// Trains an embedding by gradient descent. One stream uploads the next batch while the other computes on this one,
// and events keep each from running ahead of the other. The host repeats the arithmetic to check the result.

#include <math.h>
#include <string.h>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_embedding_dense_backward.h"
#include "common.h"

enum { VOCABULARY = 8, WIDTH = 4, BATCH = 6, STEPS = 8, SLOTS = 2, WORKSPACE_BYTES = 1 << 24 };
static const float LEARNING_RATE = 0.4f;

typedef float Table[VOCABULARY][WIDTH];

typedef struct {
    int64_t tokens[BATCH];
    float targets[BATCH][WIDTH];
} Batch;

// The device's room for one batch.
typedef struct {
    Tensor tokens, targets;
    aclrtEvent filled, consumed;
} Slot;

typedef struct {
    Tensor weights, error, gradient;
    aclScalar *minus_one, *minus_rate;
    // Work on one stream runs in order, so its operators can share a workspace.
    void *workspace;
    aclrtStream stream;
} Model;

static float target(int64_t token, int column) { return (float)(token - column) / 4; }

static void fill_batch(Batch *batch, int step) {
    for (int row = 0; row < BATCH; row++) {
        batch->tokens[row] = (3 * step + row * row + row / 2) % VOCABULARY;
        for (int column = 0; column < WIDTH; column++) {
            batch->targets[row][column] = target(batch->tokens[row], column);
        }
    }
}

static void queue_upload(const Batch *batch, const Slot *slot, aclrtStream stream) {
    const aclrtMemcpyKind up = ACL_MEMCPY_HOST_TO_DEVICE;
    CHECK(aclrtMemcpyAsync(slot->tokens.memory, slot->tokens.bytes, batch->tokens, sizeof batch->tokens, up, stream));
    CHECK(aclrtMemcpyAsync(slot->targets.memory, slot->targets.bytes, batch->targets, sizeof batch->targets, up, stream));
}

// Both phases of an operator.
#define LAUNCH(model, operator, ...)                                         \
    do {                                                                     \
        uint64_t size;                                                       \
        aclOpExecutor *executor;                                             \
        CHECK(operator##GetWorkspaceSize(__VA_ARGS__, &size, &executor));    \
        CHECK(size <= WORKSPACE_BYTES ? ACL_SUCCESS : ACL_ERROR_BAD_ALLOC);  \
        CHECK(operator((model)->workspace, size, executor, (model)->stream)); \
    } while (0)

static void queue_step(const Model *model, const Slot *slot) {
    aclTensor *weights = model->weights.descriptor, *tokens = slot->tokens.descriptor;
    aclTensor *error = model->error.descriptor, *gradient = model->gradient.descriptor;
    const uint64_t no_padding = (uint64_t)-1;
    LAUNCH(model, aclnnEmbedding, weights, tokens, error);
    LAUNCH(model, aclnnInplaceAdd, error, slot->targets.descriptor, model->minus_one);
    LAUNCH(model, aclnnEmbeddingDenseBackward, error, tokens, VOCABULARY, no_padding, false, gradient);
    LAUNCH(model, aclnnInplaceAdd, weights, gradient, model->minus_rate);
}

static void train_on_device(Table weights, const Batch *batches, aclrtStream compute) {
    Model model = {
        .weights = create_tensor((Shape){2, {VOCABULARY, WIDTH}}, ACL_FLOAT, weights),
        .error = create_tensor((Shape){2, {BATCH, WIDTH}}, ACL_FLOAT, NULL),
        .gradient = create_tensor((Shape){2, {VOCABULARY, WIDTH}}, ACL_FLOAT, NULL),
        .minus_one = aclCreateScalar(&(float){-1}, ACL_FLOAT),
        .minus_rate = aclCreateScalar(&(float){-LEARNING_RATE}, ACL_FLOAT),
        .workspace = allocate_workspace(WORKSPACE_BYTES),
        .stream = compute,
    };
    aclrtStream upload;
    CHECK(aclrtCreateStream(&upload));
    Slot slots[SLOTS];
    for (Slot *slot = slots; slot < slots + SLOTS; slot++) {
        slot->tokens = create_tensor((Shape){1, {BATCH}}, ACL_INT64, NULL);
        slot->targets = create_tensor((Shape){2, {BATCH, WIDTH}}, ACL_FLOAT, NULL);
        // These events may be recorded again without a reset.
        CHECK(aclrtCreateEventExWithFlag(&slot->filled, ACL_EVENT_SYNC));
        CHECK(aclrtCreateEventExWithFlag(&slot->consumed, ACL_EVENT_SYNC));
    }

    for (int step = 0; step < STEPS; step++) {
        const Slot *slot = &slots[step % SLOTS];
        // Take either wait away, and aclsim reports a stream-race.
        if (step >= SLOTS) {
            CHECK(aclrtStreamWaitEvent(upload, slot->consumed));
        }
        queue_upload(&batches[step], slot, upload);
        CHECK(aclrtRecordEvent(slot->filled, upload));

        CHECK(aclrtStreamWaitEvent(compute, slot->filled));
        queue_step(&model, slot);
        CHECK(aclrtRecordEvent(slot->consumed, compute));
    }
    CHECK(aclrtSynchronizeDevice());
    CHECK(aclrtMemcpy(weights, sizeof(Table), model.weights.memory, model.weights.bytes, ACL_MEMCPY_DEVICE_TO_HOST));

    for (Slot *slot = slots; slot < slots + SLOTS; slot++) {
        destroy_tensor(slot->tokens);
        destroy_tensor(slot->targets);
        CHECK(aclrtDestroyEvent(slot->filled));
        CHECK(aclrtDestroyEvent(slot->consumed));
    }
    CHECK(aclrtDestroyStream(upload));
    destroy_tensor(model.weights);
    destroy_tensor(model.error);
    destroy_tensor(model.gradient);
    CHECK(aclDestroyScalar(model.minus_one));
    CHECK(aclDestroyScalar(model.minus_rate));
    free_workspace(model.workspace);
}

static void train_on_host(Table weights, const Batch *batches) {
    for (const Batch *batch = batches; batch < batches + STEPS; batch++) {
        Table before;
        memcpy(before, weights, sizeof before);
        for (int i = 0; i < BATCH * WIDTH; i++) {
            const int64_t row = i / WIDTH, column = i % WIDTH, token = batch->tokens[row];
            weights[token][column] -= LEARNING_RATE * (before[token][column] - batch->targets[row][column]);
        }
    }
}

static float loss(Table weights) {
    float sum = 0;
    for (int i = 0; i < VOCABULARY * WIDTH; i++) {
        sum += powf(weights[i / WIDTH][i % WIDTH] - target(i / WIDTH, i % WIDTH), 2);
    }
    return sum / (VOCABULARY * WIDTH);
}

int main(void) {
    aclrtStream stream = open_device();
    // Only pinned memory is copied in the background.
    Batch *batches;
    CHECK(aclrtMallocHost((void **)&batches, STEPS * sizeof *batches));
    for (int step = 0; step < STEPS; step++) {
        fill_batch(&batches[step], step);
    }

    Table weights = {{0}}, expected = {{0}};
    printf("loss at the start: %.4f\n", loss(weights));
    train_on_device(weights, batches, stream);
    printf("loss after %d steps: %.4f\n", STEPS, loss(weights));
    train_on_host(expected, batches);
    CHECK(aclrtFreeHost(batches));
    close_device(stream);

    for (int i = 0; i < VOCABULARY * WIDTH; i++) {
        if (!(fabsf(weights[i / WIDTH][i % WIDTH] - expected[i / WIDTH][i % WIDTH]) < 1e-5f)) {
            fprintf(stderr, "weight %d differs from the host's\n", i);
            return 1;
        }
    }
    return 0;
}
