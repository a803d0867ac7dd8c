#include "suites/rle/runs.h"

enum { SOURCE, VALUES, LENGTHS, STATUS, LENGTH, OUT };

static bool settle(bench_case *job, failure *why) {
    uint64_t n = job->n, empty, room;
    if (!count_parameter(job, "empty-runs", 0, 100000, &empty, why) ||
        !count_parameter(job, "room", 0, 1000, &room, why))
        return false;
    uint64_t most_runs = n + (n + 1) * empty, capacity = n * room / 100;
    job->call.rle_decode = (rungs_rle_decode_args){.runs = most_runs, .capacity = capacity};
    buffer *all = job->buffers;
    all[SOURCE] = (buffer){"source", BUFFER_PRIVATE, 0, RUNGS_U8, 1, n};
    all[VALUES] =
        (buffer){"values", BUFFER_INPUT, ARGUMENT(rle_decode.values), RUNGS_U8, 1, most_runs, true};
    all[LENGTHS] = (buffer){"lengths", BUFFER_INPUT, ARGUMENT(rle_decode.lengths), RUNGS_U32, 1,
                            most_runs, true};
    all[STATUS] = (buffer){"status", BUFFER_OUTPUT, ARGUMENT(rle_decode.status), RUNGS_U32, 1, 1};
    all[LENGTH] = (buffer){"length", BUFFER_OUTPUT, ARGUMENT(rle_decode.length), RUNGS_U64, 1, 1};
    all[OUT] =
        (buffer){"out", BUFFER_OUTPUT, ARGUMENT(rle_decode.out), RUNGS_U8, 1, capacity, true};
    return true;
}

/* Puts `empty` zero-length runs before each run and after the last, working from the end. */
static void insert_empty_runs(buffer *values, buffer *lengths, uint64_t empty) {
    uint8_t *value = values->values;
    uint32_t *length = lengths->values;
    uint64_t total = values->count + (values->count + 1) * empty;
    for (uint64_t to = total; empty && to-- > 0;) {
        bool is_real = to % (empty + 1) == empty;
        value[to] = is_real ? value[to / (empty + 1)] : (uint8_t)(to * 37 + 1);
        length[to] = is_real ? length[to / (empty + 1)] : 0;
    }
    values->count = lengths->count = total;
}

static void solve(bench_case *job) {
    buffer *all = job->buffers;
    uint64_t empty = 0;
    failure settled_already;
    parse_count(parameter_of(job, "empty-runs"), &empty, &settled_already);
    encode_reference(job, &all[SOURCE], &all[VALUES], &all[LENGTHS]);
    insert_empty_runs(&all[VALUES], &all[LENGTHS], empty);
    job->call.rle_decode.runs = all[VALUES].count;

    bool fits = job->n <= all[OUT].capacity;
    *(uint32_t *)all[STATUS].values = fits ? RUNGS_OK : RUNGS_OUTPUT_TOO_SMALL;
    *(uint64_t *)all[LENGTH].values = job->n;
    all[OUT].count = fits ? job->n : 0;
    memcpy(all[OUT].values, all[SOURCE].values, all[OUT].count);
    if (!fits) {
        job->right_answer_is_an_error = true;
        add_note(job, "the output is too small for the runs");
    }
}

static answer present(const bench_case *job) {
    return answer_of_buffer(&job->buffers[OUT]);
}

#define GPU_TOP "--rung gpu/tuned,gpu/thrust-cached,gpu/ceiling"

/* clang-format off */
static const problem rle_decode = {
    .name = "rle-decode",
    .order = 50,
    .summary = "the bytes that runs stand for; the reference encodes --data first",
    .counted = "5 a run + bytes out",
    .parameters = {{"empty-runs", "zero-length runs to put between the real ones", "0"},
                   {"room", "the output's capacity, in percent of what is needed", "100"}},
    .input = {RUNGS_TYPE_BIT(RUNGS_U8), RUNGS_U8},
    .presets = {
        RLE_COMMON_PRESETS,
        [PRESET_HEADLINE] = LINES(
            "--data runs:16,sparse --size 2^28 " GPU_TOP,
            "--data image --size 2^24 " GPU_TOP,
            "--data runs:8192 --size 2^30 --rung cpu/tuned,cpu/ceiling"),
        [PRESET_CHECK] = LINES(
            RLE_CHECK_LINES,
            "--data runs:1,runs:100,constant --empty-runs 1,3 --size " FEW_EDGE_SIZES,
            "--data runs:1000 --empty-runs 3000 --size 10007",
            "--data runs:4,constant --room 0,50,99,150 --size 1,100,70001,2^21+5"),
        [PRESET_CHECK_QUICK] = LINES(
            RLE_QUICK_CHECK_LINES,
            "--data runs:16 --empty-runs 0,2 --room 50,100,150 --size 10007 " USUAL_KNOBS),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(rle_decode)
