#include "suites/rle/runs.h"

enum { SOURCE, VALUES, LENGTHS, STATUS, LENGTH, OUT };
enum { EMPTY_RUNS };

static bool settle(rungs_case *job) {
    uint64_t n = job->n, empty, room;
    if (!rungs_count_parameter(job, "empty-runs", 0, 100000, &empty) ||
        !rungs_count_parameter(job, "room", 0, 1000, &room))
        return false;
    rungs_type type = job->samples.type;
    uint64_t most_runs = n + (n + 1) * empty, capacity = n * room / 100;
    rungs_rle_decode_args *args = RUNGS_CASE_ARGUMENTS(rungs_rle_decode_args, job);
    *args = (rungs_rle_decode_args){.runs = most_runs, .capacity = capacity};
    job->memo[EMPTY_RUNS] = empty;
    rungs_private(job, "source", type, n);
    rungs_input(job, "values", &args->values, type, most_runs)->derived = true;
    rungs_input(job, "lengths", &args->lengths, RUNGS_U32, most_runs)->derived = true;
    rungs_output(job, "status", &args->status, RUNGS_U32, 1)->counted = false;
    rungs_output(job, "length", &args->length, RUNGS_U64, 1)->counted = false;
    rungs_output(job, "out", &args->out, type, capacity);
    return true;
}

/* Puts `empty` zero-length runs before each run and after the last, working from the end. */
static void insert_empty_runs(rungs_buffer *values, rungs_buffer *lengths, uint64_t empty) {
    char *value = values->values;
    size_t size = rungs_type_size(values->type);
    uint32_t *length = lengths->values;
    uint64_t total = values->count + (values->count + 1) * empty;
    for (uint64_t to = total; empty && to-- > 0;) {
        bool is_real = to % (empty + 1) == empty;
        uint64_t junk = (to + 1) * 0x9e3779b97f4a7c15;
        memmove(value + to * size, is_real ? value + to / (empty + 1) * size : (char *)&junk, size);
        length[to] = is_real ? length[to / (empty + 1)] : 0;
    }
    values->count = lengths->count = total;
}

static void solve(rungs_case *job) {
    rungs_buffer *all = job->buffers;
    encode_reference(job, &all[SOURCE], &all[VALUES], &all[LENGTHS]);
    insert_empty_runs(&all[VALUES], &all[LENGTHS], job->memo[EMPTY_RUNS]);
    RUNGS_CASE_ARGUMENTS(rungs_rle_decode_args, job)->runs = all[VALUES].count;

    bool fits = job->n <= all[OUT].capacity;
    *(uint32_t *)all[STATUS].values = fits ? RUNGS_OK : RUNGS_OUTPUT_TOO_SMALL;
    *(uint64_t *)all[LENGTH].values = job->n;
    all[OUT].count = fits ? job->n : 0;
    memcpy(all[OUT].values, all[SOURCE].values, all[OUT].count * rungs_type_size(all[OUT].type));
    if (!fits) {
        job->right_answer_is_an_error = true;
        rungs_note(job, "the output is too small for the runs");
    }
}

static rungs_answer present(const rungs_case *job) {
    return rungs_answer_of(&job->buffers[OUT]);
}

#define GPU_TOP "--rung gpu/tuned,gpu/cub,gpu/thrust-cached,gpu/ceiling"

/* clang-format off */
static const rungs_problem rle_decode = {
    .name = "rle-decode",
    .order = 50,
    .summary = "the elements that runs stand for; the reference encodes --data first",
    .counted = "a value and 4 a run + bytes out",
    .parameters = {{"empty-runs", "zero-length runs to put between the real ones", "0"},
                   {"room", "the output's capacity, in percent of what is needed", "100"},
                   RLE_TYPE_PARAMETER},
    .dataset = {RUNGS_U8},
    .settle = settle,
    .solve = solve,
    .narrow_dataset = narrow_run_dataset,
    .present = present,
    .unnamed_variant = "u8",
    .presets = {
        RLE_COMMON_PRESETS,
        .headline = {
            "--data runs:16,sparse --size 2^28 " GPU_TOP,
            "--type u32 --data runs:32 --size 2^26 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--data image --size 2^24 " GPU_TOP,
            "--data runs:4 --size 2^28 --rung cpu/tuned,cpu/ceiling",
            "--data runs:8192 --size 2^30 --rung cpu/tuned,cpu/ceiling"},
        .check = {
            RLE_CHECK_LINES,
            "--data runs:1,runs:100,constant --empty-runs 1,3 --size " FEW_EDGE_SIZES,
            RLE_WIDE "--data runs:1,runs:100 --empty-runs 0,3 --room 99,100 --size 10007 " USUAL_KNOBS,
            "--data runs:1000 --empty-runs 3000 --size 10007",
            "--data runs:4,constant --room 0,50,99,150 --size 1,100,70001,2^21+5"},
        .check_quick = {
            RLE_QUICK_CHECK_LINES,
            "--data runs:16 --empty-runs 0,2 --room 50,100,150 --size 10007 " USUAL_KNOBS},
        .survey = {"--type u8,u16,u32,u64 --room 100,150",
                   "--type u8,u16,u32,u64 --data runs:1..16384 --empty-runs 0,0,0,1"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(rle_decode)
