// Prints what whisper.cpp hears in a file of 16 kHz samples, each a float: drive-whisper MODEL SAMPLES

#include <stdio.h>

#include <whisper.h>

static float samples[30 * WHISPER_SAMPLE_RATE];

static void log_errors(enum ggml_log_level level, const char *text, void *unused) {
    (void)unused;
    if (level == GGML_LOG_LEVEL_ERROR) {
        fputs(text, stderr);
    }
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    if (!file) {
        fputs("drive-whisper: cannot open the samples\n", stderr);
        return 2;
    }
    size_t length = fread(samples, sizeof *samples, sizeof samples / sizeof *samples, file);
    fclose(file);

    whisper_log_set(log_errors, NULL);
    struct whisper_context *context = whisper_init_from_file_with_params(arguments[1], whisper_context_default_params());
    struct whisper_full_params options = whisper_full_default_params(WHISPER_SAMPLING_GREEDY);
    options.print_progress = false;
    if (!context || !ggml_backend_dev_by_name("CANN0") || whisper_full(context, options, samples, length) != 0) {
        fputs("drive-whisper: cannot run the model on the CANN backend\n", stderr);
        return 2;
    }
    for (int segment = 0; segment < whisper_full_n_segments(context); segment++) {
        fputs(whisper_full_get_segment_text(context, segment), stdout);
    }
    whisper_free(context);
}
