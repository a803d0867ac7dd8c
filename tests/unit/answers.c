/* Saved answers, read back. */
#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "loading.h"

#include "datasets/save.h"
#include "support/files.h"

static const uint64_t COUNTS[] = {5, 6, 7, UINT64_MAX};
static const answer HISTOGRAM = {
    2, 3, {{RUNGS_U32}, {RUNGS_U64, COUNTS, 2}, {RUNGS_U64, COUNTS + 1, 2}}, .picture = RUNGS_BARS};
static const uint32_t LEVELS[] = {0, 1, 20, 50, 99, 100};
static const answer GRID = {6, 1, {{RUNGS_U32, LEVELS, 1}}, 3, RUNGS_LEVELS, 100};

static void save(const answer *result, const char *path) {
    failure why;
    if (!save_answer(result, path, &why))
        fail_msg("%s", why.message);
}

static void expect_contents(const char *path, const char *expected, size_t length) {
    text contents = {0};
    failure why;
    assert_true(read_file(path, &contents, &why));
    assert_int_equal(contents.length, length);
    assert_memory_equal(text_string(&contents), expected, length);
    text_free(&contents);
    unlink(path);
}

static loaded_file round_trip(const answer *result, const char *path) {
    save(result, path);
    loaded_file file;
    failure why;
    assert_true(load_file(&(load_request){.path = path}, &file, &why));
    unlink(path);
    return file;
}

static void expect_npy(const answer *result, int dimensions, uint64_t rows, const char *expected) {
    loaded_file file = round_trip(result, "answer.npy");
    text values = describe_values(&file.data);
    assert_string_equal(text_string(&values), expected);
    assert_int_equal(file.dimensions, dimensions);
    assert_int_equal(file.shape[0], rows);
    text_free(&values);
    array_free(&file.data);
}

TEST(text_forms) {
    save(&HISTOGRAM, "a.csv");
    expect_contents("a.csv", BYTES("0,5,6\n1,7,18446744073709551615\n"));
    save(&GRID, "a.TSV");
    expect_contents("a.TSV", BYTES("0\t1\t20\n50\t99\t100\n"));
    const float reals[] = {0.1F, -0.0F, -NAN, -INFINITY, 1e6F, 1e30F};
    const uint8_t kinds[] = {1, 0, 0, 0, 0, 1};
    save(&(answer){6, 2, {{RUNGS_U8, kinds, 1, (const char *[]){"a", "b"}}, {RUNGS_F32, reals, 1}}},
         "a.txt");
    expect_contents("a.txt", BYTES("b,0.1\na,-0\na,nan\na,-inf\na,1000000\nb,1e+30\n"));
}

TEST(binary_forms) {
    const uint8_t values[] = {9, 8};
    answer runs = {2, 2, {{RUNGS_U8, values, 1}, {RUNGS_U32, LEVELS + 2, 1}}};
    expect_npy(&HISTOGRAM, 2, 2, "u64: 5 6 7 18446744073709551615");
    expect_npy(&(answer){2, 2, {{RUNGS_U32}, {RUNGS_U64, COUNTS, 1}}}, 1, 2, "u64: 5 6");
    expect_npy(&GRID, 2, 2, "u32: 0 1 20 50 99 100");
    expect_npy(&runs, 2, 2, "u32: 9 20 8 50");
    expect_npy(&(answer){0, 1, {{RUNGS_F64, COUNTS, 1}}}, 1, 0, "f64:");
    save(&runs, "a.bin");
    expect_contents("a.bin", BYTES("\x09\0\0\0\x14\0\0\0\x08\0\0\0\x32\0\0\0"));
}

TEST(long_answers_keep_every_row) {
    enum { ROWS = 100003 };
    for (const char *const *path = (const char *[]){"a.csv", "a.npy", NULL}; *path; path++) {
        loaded_file file = round_trip(&(answer){ROWS, 1, {{RUNGS_U32}}}, *path);
        assert_int_equal(file.data.count, ROWS);
        for (uint32_t i = 0; i < ROWS; i++)
            assert_int_equal(((uint32_t *)file.data.values)[i], i);
        array_free(&file.data);
    }
}

TEST(levels_become_a_picture) {
    loaded_file file = round_trip(&GRID, "a.png");
    assert_string_equal(file.format, "png");
    assert_memory_equal(file.shape, ((uint64_t[]){2, 3, 3}), 3 * sizeof(uint64_t));
    const uint8_t *pixels = file.data.values;
    assert_memory_equal(pixels + 15, "\0\0\0", 3);
    for (size_t i = 0; i < 5; i++)
        assert_memory_not_equal(pixels + 3 * i, pixels + 3 * i + 3, 3);
    array_free(&file.data);
}

TEST(failures_leave_files_alone) {
    failure why;
    assert_false(save_answer(&GRID, "a.jpg", &why));
    assert_false(save_answer(&(answer){1, 1, {{RUNGS_U32}}}, "a.png", &why));
    assert_false(path_exists("a.jpg") || path_exists("a.png"));

    save(&GRID, "a.csv");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    bool saved = save_answer(&(answer){1000, 1, {{RUNGS_U32}}}, "a.csv", &why);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_string_equal(why.message, "cannot write a.csv: File too large");
    expect_contents("a.csv", BYTES("0,1,20\n50,99,100\n"));
}

int main(void) {
    char folder[] = "/tmp/rungs-answers-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_forms), cmocka_unit_test(binary_forms),
                                       cmocka_unit_test(long_answers_keep_every_row),
                                       cmocka_unit_test(levels_become_a_picture),
                                       cmocka_unit_test(failures_leave_files_alone)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    /* This fails if a partial file was left behind. */
    return failed || rmdir(folder) != 0;
}
