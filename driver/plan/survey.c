/* Draws a survey's cases from the space that a problem declares. The same seed gives the same cases
 * on every machine, whichever other problems are surveyed with it. */
#include <math.h>
#include <stdlib.h>

#include "driver/plan/crossing.h"
#include "driver/plan/dataset.h"
#include "model/buffers.h"
#include "support/alloc.h"

/* Every other case is large: its dataset has from 2^28 to 2^29 bytes. */
enum { SMALLEST_BYTES = 1 << 10, LARGE_BYTES = 1 << 28 };
enum { TRIAL_SIZE = 1 << 20, MOST_ATTEMPTS = 1000, FURTHEST_OFFSET = 31 };

typedef struct dice {
    uint64_t seed;
} dice;

static uint64_t roll(dice *self, uint64_t sides) {
    uint64_t drawn[2];
    rungs_generate("uniform", self->seed, &(rungs_samples){RUNGS_U64}, drawn, 2);
    self->seed = drawn[0];
    return drawn[1] % sides;
}

/* Over a wide span, each power of two is as likely as any other. */
static uint64_t roll_between(dice *self, uint64_t least, uint64_t most) {
    if (most - least > 100) {
        int lowest = 63 - __builtin_clzll(least | 1), highest = 63 - __builtin_clzll(most - 1);
        int power = lowest + (int)roll(self, (uint64_t)(highest - lowest) + 1);
        least = power > lowest ? UINT64_C(1) << power : least;
        most = power < highest ? (UINT64_C(2) << power) - 1 : most;
    }
    return least + roll(self, most - least + 1);
}

/* One item of a LIST, with a number in place of any A..B at its end. The caller frees it. */
static char *draw_item(dice *self, const char *list, strings (*split)(const char *list)) {
    strings items = split(list);
    char *item = must_strdup(items.count ? items.items[roll(self, items.count)] : "");
    strings_free(&items);
    char *colon = strrchr(item, ':'), *span = colon ? colon + 1 : item, *dots = strstr(span, "..");
    if (!dots)
        return item;
    uint64_t least, most;
    failure unused;
    *dots = '\0';
    bool is_span = parse_count(span, &least, &unused) && parse_count(dots + 2, &most, &unused) &&
                   least <= most;
    *dots = '.';
    if (!is_span)
        return item;
    char *drawn = must_format("%.*s%llu", (int)(span - item), item,
                              (unsigned long long)roll_between(self, least, most));
    free(item);
    return drawn;
}

static strings split_at_commas(const char *list) {
    return strings_split(list, ',');
}

static const char *draw_dataset(crossing *state, dice *self) {
    text every = {0};
    for (size_t i = 0; generator_at(i); i++) {
        const generator_info *one = generator_at(i);
        if (one->surveyed_if_named)
            continue;
        text_add_item(&every, ",", one->name);
        if (one->argument)
            text_addf(&every, ":%s", one->surveyed);
    }
    char *data = draw_item(self, selected(&state->chosen, "data", every.chars), split_paths);
    const char *kept = keep_dataset_name(state->made, data);
    free(data);
    text_free(&every);
    return kept;
}

/* A problem that declares no space has one all the same: every choice of every parameter. */
static bool draw_parameters(crossing *state, dice *self, bench_case *job) {
    const problem *task = job->problem;
    bool ok = true;
    for (const parameter *own = task->parameters;
         ok && own < task->parameters + parameter_count(task); own++) {
        const char *usual = own->is_flag ? "0" : own->usual;
        const char *any = own->is_flag ? "0,1" : own->choices ? own->choices : usual;
        const char *list =
            selected(&state->chosen, own->name, task->presets.survey[0] ? usual : any);
        char *value = list ? draw_item(self, list, split_at_commas) : NULL;
        ok = !value || give_parameter(job, own, value, state->why);
        free(value);
    }
    return ok;
}

static bool draw_size(crossing *state, dice *self, bool large, bench_case *job) {
    const char *list = selected(&state->chosen, "size", NULL);
    if (list) {
        char *typed = draw_item(self, list, split_at_commas);
        bool ok = parse_count_option("size", typed, 0, LARGEST_SIZE, &job->n, state->why);
        free(typed);
        return ok;
    }
    bench_case sample = *job;
    sample.n = TRIAL_SIZE;
    if (!settle_case(&sample, state->why))
        return false;
    int dataset = dataset_buffer(&sample);
    double bytes_each = (double)capacity_bytes(&sample.buffers[dataset < 0 ? 0 : dataset]) /
                        (double)(sample.n + !sample.n);
    /* The hundredth to spare is for a problem that rounds its size down. */
    uint64_t bytes = large
                         ? roll_between(self, LARGE_BYTES + LARGE_BYTES / 100, 2 * LARGE_BYTES - 1)
                         : roll_between(self, SMALLEST_BYTES, LARGE_BYTES / 2 - 1);
    job->n = (uint64_t)ceil((double)bytes / fmax(bytes_each, 1.0 / 8));
    job->n += job->n % 32 == 0 ? 1 + roll(self, 31) : 0;
    return true;
}

static bool draw_offsets(crossing *state, dice *self, planned_case *fresh) {
    const char *list = selected(&state->chosen, "offset", NULL);
    if (list) {
        char *typed = draw_item(self, list, split_at_commas);
        bool ok = parse_offsets(typed, &fresh->job, &fresh->trial.shifted, state->why);
        free(typed);
        return ok;
    }
    for (int place = 0; place <= SCRATCH_OFFSET; place++)
        if (offset_name(&fresh->job, place) && roll(self, 2))
            fresh->trial.shifted.by[place] = (uint8_t)(1 + roll(self, FURTHEST_OFFSET));
    return true;
}

static bool draw_case(crossing *state, dice *self, bool large, planned_case *fresh) {
    bench_case *job = &fresh->job;
    if (takes_data(job->problem))
        job->data = draw_dataset(state, self);
    if (!draw_parameters(state, self, job))
        return false;
    fit_to_header(&state->chosen, job);
    return dataset_suits(job, state->why) &&
           attach_dataset(state->made, state->chosen.given, job, state->why) &&
           (!job->file || job->n || fail(state->why, "%s is empty", job->data)) &&
           draw_size(state, self, large, job) && settle_case(job, state->why) &&
           draw_offsets(state, self, fresh);
}

bool survey_problem(crossing *state, const problem *task) {
    const arguments *given = state->request->given, nothing = {0};
    const char *const *lines = preset_lines(task, PRESET_SURVEY);
    uint64_t cases, seed, line_count = 1;
    state->chosen = (selection){given, &nothing};
    if (!selected_count(&state->chosen, "cases", "12", 1, MOST_CASES, &cases, state->why) ||
        !selected_count(&state->chosen, "seed", "1", 0, UINT64_MAX, &seed, state->why))
        return false;
    if (!takes_data(task) && argument(given, "data"))
        return true;
    while (line_count < RUNGS_MAX_LINES && lines[line_count])
        line_count++;
    dice self = {seed};
    for (const char *letter = task->name; *letter; letter++) {
        roll(&self, 1);
        self.seed += (uint64_t)*letter;
    }

    /* Many draws make no sense, such as a generator of integers for floats, and are drawn again. */
    bool ok = true;
    int attempts = 0;
    for (uint64_t drawn = 0; ok && drawn < cases && attempts++ < MOST_ATTEMPTS;) {
        arguments line;
        planned_case fresh = {{.problem = task, .data = "", .seed = seed}, {.rounds = 1}};
        ok = parse_preset_line(lines[roll(&self, line_count)], &line, state->why);
        state->chosen.line = &line;
        if (ok && draw_case(state, &self, drawn % 2, &fresh)) {
            ok = add_case(state, &fresh);
            drawn++;
            attempts = 0;
        }
        state->chosen.line = NULL;
        arguments_free(&line);
    }
    return ok && (!attempts || leave_out(state));
}
