#include "driver/compile/compilers.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/process/child.h"
#include "driver/process/confine.h"
#include "model/backend.h"
#include "support/alloc.h"
#include "support/files.h"

enum { MOST_SAID = 1 << 16 };

static const char USUAL_NVCC[] = "/usr/local/cuda/bin/nvcc";

static const struct {
    const char *extension, *compiler_variable, *compiler, *flags_variable;
} LANGUAGES[LANGUAGE_COUNT] = {{".c", "CC", "cc", "CFLAGS"},
                               {".cpp", "CXX", "c++", "CXXFLAGS"},
                               {".cu", "CUDACXX", "nvcc", "CUDAFLAGS"}};

language language_of(const char *path) {
    language found = 0;
    while (found < LANGUAGE_COUNT && !ends_with(path, LANGUAGES[found].extension))
        found++;
    return ends_with(path, ".cc") || ends_with(path, ".cxx") ? LANGUAGE_CXX : found;
}

const char *extension_of(language written_in) {
    return LANGUAGES[written_in].extension;
}

static const char *setting(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && value[strspn(value, " ")] ? value : otherwise;
}

const char *users_flags(language written_in) {
    return setting(LANGUAGES[written_in].flags_variable, "");
}

void add_words(strings *words, const char *line) {
    strings pieces = strings_split(line, ' ');
    for (size_t i = 0; i < pieces.count; i++)
        if (*pieces.items[i])
            strings_add(words, pieces.items[i]);
    strings_free(&pieces);
}

strings compiler_for(language written_in, const char *preferred) {
    const char *compiler =
        setting(LANGUAGES[written_in].compiler_variable,
                preferred && path_exists(preferred) ? preferred : LANGUAGES[written_in].compiler);
    strings words = {0};
    if (strchr(compiler, '/') && path_exists(compiler))
        strings_add(&words, compiler);
    else
        add_words(&words, compiler);
    return words;
}

/* In memory that the confined process shares. */
typedef struct tracked {
    pid_t process;
    bool ended, could_not_start;
    int wait_status;
} tracked;

typedef struct batch {
    const compiler_run *runs;
    size_t count;
    const char *folder;
    tracked *states;
} batch;

static char *log_path(const batch *self, size_t index) {
    return must_format("%s/compiler-%zu.log", self->folder, index);
}

static _Noreturn void become_compiler(const batch *self, size_t index) {
    const strings *words = &self->runs[index].words;
    char **argv = must_calloc(words->count + 1, sizeof *argv);
    memcpy(argv, words->items, words->count * sizeof *argv);
    int log = open(log_path(self, index), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    /* A compiler that is killed leaves its own files behind. */
    setenv("TMPDIR", self->folder, 1);
    execvp(argv[0], argv);
    if (same(argv[0], "nvcc")) {
        argv[0] = (char *)USUAL_NVCC;
        execv(argv[0], argv);
    }
    self->states[index].could_not_start = true;
    _exit(EXIT_BAD_INPUT);
}

static void run_batch(void *context) {
    const batch *self = context;
    int idle = backends[SIDE_CPU]->cores(), status;
    for (size_t started = 0;; idle++) {
        for (; idle && started < self->count; started++, idle--) {
            pid_t child = fork();
            if (child == 0)
                become_compiler(self, started);
            self->states[started].process = child;
        }
        pid_t ended = wait(&status);
        if (ended < 0)
            return;
        for (tracked *one = self->states; one < self->states + started; one++)
            if (one->process == ended) {
                one->ended = true;
                one->wait_status = status;
            }
    }
}

static void take_log(const batch *self, size_t index, text *said) {
    static char start[MOST_SAID];
    char *path = log_path(self, index);
    FILE *log = fopen(path, "rbe");
    text_free(said);
    if (log) {
        text_add_bytes(said, start, fread(start, 1, sizeof start, log));
        fclose(log);
    }
    unlink(path);
    free(path);
}

static void run_once(compiler_run *runs, size_t count, const char *folder, double seconds) {
    batch self = {runs, count, folder, must_share(count * sizeof(tracked))};
    confine(run_batch, &self, seconds, NULL);
    for (size_t i = 0; i < count; i++) {
        compiler_run *run = &runs[i];
        tracked state = self.states[i];
        take_log(&self, i, &run->said);
        run->end = state.could_not_start || state.process < 0       ? COMPILER_UNUSABLE
                   : !state.ended || WIFSIGNALED(state.wait_status) ? COMPILER_BROKE_DOWN
                   : state.wait_status                              ? COMPILER_COMPLAINED
                                                                    : COMPILER_SUCCEEDED;
        if (run->end == COMPILER_UNUSABLE)
            describe_failure(&run->why,
                             "cannot run the compiler '%s'; install it, or name one in $%s",
                             run->words.items[0], LANGUAGES[run->written_in].compiler_variable);
        else if (!state.ended)
            describe_failure(&run->why, "compiling it took more than %g s", seconds);
        else if (run->end == COMPILER_BROKE_DOWN)
            describe_failure(&run->why, "the compiler %s",
                             describe_ending(state.wait_status).chars);
        else
            describe_failure(&run->why, "it does not compile");
    }
    munmap(self.states, count * sizeof(tracked));
}

/* The number of the card that nvcc turned down, such as 120, or 0. */
static long unknown_card(const compiler_run *run) {
    const char *words = strstr(text_string(&run->said), "Unsupported gpu architecture");
    const char *number = words ? strchr(words, '_') : NULL;
    return number && strings_find(&run->words, THIS_CARD) >= 0 ? strtol(number + 1, NULL, 10) : 0;
}

/* The newest architecture that this nvcc knows and whose PTX that card can take, or 0. */
static long nearest_architecture(const compiler_run *run, long card, const char *folder,
                                 double seconds) {
    compiler_run listing = {LANGUAGE_CUDA, compiler_for(LANGUAGE_CUDA, run->words.items[0])};
    strings_add(&listing.words, "--list-gpu-arch");
    run_once(&listing, 1, folder, seconds);
    long nearest = 0;
    for (const char *next = text_string(&listing.said); (next = strchr(next, '_'));) {
        long known = strtol(++next, NULL, 10);
        nearest = known < card && known > nearest ? known : nearest;
    }
    compiler_runs_free(&listing, 1);
    return nearest;
}

/* Returns whether the runs have been changed, and are worth another try. */
static bool fall_back_to_ptx(compiler_run *runs, size_t count, const char *folder, double seconds) {
    compiler_run *run = runs;
    while (run < runs + count && !unknown_card(run))
        run++;
    if (run == runs + count)
        return false;
    long card = unknown_card(run), nearest = nearest_architecture(run, card, folder, seconds);
    if (nearest)
        complain(
            "this nvcc does not know the card (sm_%ld), so it makes PTX for compute_%ld, which "
            "the driver finishes",
            card, nearest);
    for (run = runs; run < runs + count; run++) {
        long at = strings_find(&run->words, THIS_CARD);
        if (at >= 0 && nearest) {
            free(run->words.items[at]);
            run->words.items[at] = must_format("-arch=compute_%ld", nearest);
        } else if (at >= 0) {
            run->end = COMPILER_UNUSABLE;
            describe_failure(&run->why,
                             "this nvcc no longer supports the card (sm_%ld); name an older one in "
                             "$CUDACXX",
                             card);
            text_free(&run->said);
        }
    }
    return nearest;
}

const compiler_run *run_compilers(compiler_run *runs, size_t count, const char *folder,
                                  double seconds) {
    if (count)
        run_once(runs, count, folder, seconds);
    if (fall_back_to_ptx(runs, count, folder, seconds))
        run_once(runs, count, folder, seconds);
    for (size_t i = 0; i < count; i++)
        if (runs[i].end != COMPILER_SUCCEEDED)
            return &runs[i];
    return NULL;
}

void compiler_runs_free(compiler_run *runs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        strings_free(&runs[i].words);
        text_free(&runs[i].said);
    }
}
