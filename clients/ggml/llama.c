// Drives llama.cpp through its public interface.
//
//     drive-llama quantize FROM TO Q8_0|Q4_0
//     drive-llama logits MODEL cpu|cann flash|plain OUT     writes the logits after a prompt and after each further token
//     drive-llama tokens MODEL cpu|cann flash|plain         prints the likeliest continuation of that prompt
//     drive-llama speed MODEL cpu|cann flash|plain          prints tokens per second for a prompt and generation, and peak KiB
//     drive-llama speed-unmapped ...                        the same, with the model's file read instead of mapped

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include <llama.h>

// The simplest calls are on their way out, and the version is pinned.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { PROMPT_TOKENS = 64, GENERATED_TOKENS = 16, ROUNDS = 3, SINGLE_STEPS = 3 };

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "drive-llama: cannot %s\n", what);
        exit(2);
    }
}

static void log_errors(enum ggml_log_level level, const char *text, void *unused) {
    (void)unused;
    if (level == GGML_LOG_LEVEL_ERROR) {
        fputs(text, stderr);
    }
}

static const float *decode(struct llama_context *context, llama_token *tokens, int count) {
    require(llama_decode(context, llama_batch_get_one(tokens, count)) == 0, "decode");
    return llama_get_logits_ith(context, -1);
}

static int tokenize_prompt(const struct llama_vocab *vocabulary, llama_token tokens[PROMPT_TOKENS]) {
    const char text[] = "The capital of France is Paris, and the capital of Italy is";
    return llama_tokenize(vocabulary, text, sizeof text - 1, tokens, PROMPT_TOKENS, true, false);
}

static void print_continuation(struct llama_context *context, const struct llama_vocab *vocabulary) {
    llama_token tokens[PROMPT_TOKENS];
    struct llama_sampler *sampler = llama_sampler_init_greedy();
    for (int i = 0, count = tokenize_prompt(vocabulary, tokens); i < GENERATED_TOKENS; i++, count = 1) {
        char piece[64];
        decode(context, tokens, count);
        tokens[0] = llama_sampler_sample(sampler, context, -1);
        printf("%.*s", llama_token_to_piece(vocabulary, tokens[0], piece, sizeof piece, 0, true), piece);
    }
    llama_sampler_free(sampler);
}

static void write_logits(struct llama_context *context, const struct llama_vocab *vocabulary, const char *path) {
    llama_token tokens[PROMPT_TOKENS];
    int count = tokenize_prompt(vocabulary, tokens);
    size_t width = llama_vocab_n_tokens(vocabulary);
    FILE *file = fopen(path, "wb");
    require(file && count > SINGLE_STEPS, "start");
    for (int start = 0, end = count - SINGLE_STEPS; end <= count; start = end++) {
        require(fwrite(decode(context, tokens + start, end - start), sizeof(float), width, file) == width, "write");
    }
    require(fclose(file) == 0, "write");
}

// The best of a few rounds, the first of which also warms up.
static void print_speed(struct llama_context *context) {
    llama_token tokens[PROMPT_TOKENS];
    for (int i = 0; i < PROMPT_TOKENS; i++) {
        tokens[i] = 1000 + 37 * i;
    }
    int64_t prompt = INT64_MAX, generation = INT64_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        llama_memory_clear(llama_get_memory(context), false);
        int64_t start = ggml_time_us();
        decode(context, tokens, PROMPT_TOKENS);
        int64_t middle = ggml_time_us();
        for (int i = 0; i < GENERATED_TOKENS; i++) {
            decode(context, tokens + i, 1);
        }
        int64_t end = ggml_time_us();
        prompt = middle - start < prompt ? middle - start : prompt;
        generation = end - middle < generation ? end - middle : generation;
    }
    struct rusage usage;
    require(getrusage(RUSAGE_SELF, &usage) == 0, "read the peak memory");
    printf("%f %f %ld\n", 1e6 * PROMPT_TOKENS / prompt, 1e6 * GENERATED_TOKENS / generation, usage.ru_maxrss);
}

int main(int count, char **arguments) {
    require(count >= 5, "do without arguments");
    llama_log_set(log_errors, NULL);
    llama_backend_init();
    if (strcmp(arguments[1], "quantize") == 0) {
        struct llama_model_quantize_params options = llama_model_quantize_default_params();
        options.ftype = strcmp(arguments[4], "Q8_0") == 0 ? LLAMA_FTYPE_MOSTLY_Q8_0 : LLAMA_FTYPE_MOSTLY_Q4_0;
        return llama_model_quantize(arguments[2], arguments[3], &options) != 0;
    }

    ggml_backend_dev_t no_devices[] = {NULL};
    struct llama_model_params model_options = llama_model_default_params();
    if (strcmp(arguments[3], "cpu") == 0) {
        model_options.devices = no_devices;
    } else {
        require(ggml_backend_dev_by_name("CANN0"), "find the CANN backend");
    }
    if (strcmp(arguments[1], "speed-unmapped") == 0) {
        model_options.load_mode = LLAMA_LOAD_MODE_NONE;
    }
    struct llama_model *model = llama_model_load_from_file(arguments[2], model_options);
    require(model, "load the model");
    struct llama_context_params options = llama_context_default_params();
    options.n_ctx = options.n_batch = options.n_ubatch = 256;
    options.n_threads = options.n_threads_batch = sysconf(_SC_NPROCESSORS_ONLN);
    bool is_flash = strcmp(arguments[4], "flash") == 0;
    options.flash_attn_type = is_flash ? LLAMA_FLASH_ATTN_TYPE_ENABLED : LLAMA_FLASH_ATTN_TYPE_DISABLED;
    struct llama_context *context = llama_init_from_model(model, options);
    require(context, "make a context");
    if (count > 5) {
        write_logits(context, llama_model_get_vocab(model), arguments[5]);
    } else if (strcmp(arguments[1], "tokens") == 0) {
        print_continuation(context, llama_model_get_vocab(model));
    } else {
        print_speed(context);
    }
    llama_free(context);
    llama_model_free(model);
    llama_backend_free();
}
