/* The looks of rungs, labels, and the picture of a histogram. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "plots/chart.h"
#include "plots/plots.h"
#include "support/alloc.h"
#include "support/files.h"

static bool look_alike(look a, look b) {
    return a.colour == b.colour && a.marker == b.marker && a.dash == b.dash;
}

TEST(rungs_in_one_panel_can_be_told_apart) {
    strings names = strings_split(
        "cpu/scalar,cpu/avx2,cpu/openmp,cpu/pthreads,cpu/tuned,cpu/std-par,cpu/ceiling,gpu/naive,"
        "gpu/work-efficient,gpu/shared,gpu/shared-padded,gpu/warp-shuffle,gpu/look-back,gpu/tuned,"
        "gpu/thrust,gpu/thrust-cached,gpu/cub,gpu/ceiling",
        ',');
    size_t own = names.count;
    for (int i = 0; i < 200; i++)
        strings_add(&names, make_label("gpu/student-%d", i).chars);
    chart drawn = {0};
    panel *shown = add_panel(&drawn, (label){0});
    for (size_t i = 0; i < names.count; i++) {
        look named = look_of(names.items[i]);
        look given = add_series(shown, (label){0}, named)->look;
        assert_true(given.colour == named.colour && given.marker == named.marker);
        for (size_t k = 0; k < i; k++) {
            assert_false(look_alike(given, shown->series[k].look));
            assert_false(k < own && look_alike(named, look_of(names.items[k])));
        }
    }
    chart_free(&drawn);
    strings_free(&names);
}

TEST(labels_are_valid_text) {
    assert_string_equal(make_label("%s", "a\n\xc3x\xed\xa0\x80é").chars, "a??x???é");
    assert_string_equal(shorten("ééééxéééé", 5).chars, "éé…éé");
    assert_string_equal(size_label((1 << 24) - 3).chars, "2²⁴−3");
    assert_string_equal(size_label(1000000).chars, "1,000,000");
    assert_string_equal(figure_label(99.96).chars, "100");
    assert_string_equal(slug("../a b/`c`").chars, "a-b-c");
    assert_string_equal(slug("..").chars, "unnamed");
}

static void expect_picture(const answer *histogram, const char *name, const char *holds) {
    char folder[] = "/tmp/rungs-charts-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = must_format("%s/%s", folder, name);
    failure why;
    text picture = {0};
    if (!plot_answer(histogram, "a `title`", path, &why) || !read_file(path, &picture, &why))
        fail_msg("%s", why.message);
    assert_non_null(memmem(text_string(&picture), picture.length, holds, strlen(holds)));
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
    text_free(&picture);
    free(path);
}

TEST(a_histogram_is_drawn_in_each_format) {
    enum { BINS = 65536 };
    static uint64_t tally[3 * BINS];
    answer rgb = {BINS, 4, {{RUNGS_U64}}};
    for (int i = 0; i < 3; i++)
        rgb.columns[i + 1] = (rungs_column){RUNGS_U64, tally + i, 3};
    expect_picture(&rgb, "empty.svg", "a `title`");
    /* One full bin among 65,536 must still set the scale. */
    tally[3 * 40001 + 2] = 6000;
    expect_picture(&rgb, "spike.svg", ">6,000<");
    expect_picture(&rgb, "`a' b.PNG", "IHDR");
    expect_picture(&(answer){1, 2, {{RUNGS_U64}, {RUNGS_U64, tally, 1}}}, "one.pdf", "%PDF");

    failure why;
    assert_false(plot_answer(&rgb, "", "histogram.gif", &why));
    assert_non_null(strstr(why.message, ".png, .svg or .pdf"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rungs_in_one_panel_can_be_told_apart),
        cmocka_unit_test(labels_are_valid_text),
    };
    const struct CMUnitTest pictures[] = {cmocka_unit_test(a_histogram_is_drawn_in_each_format)};
    if (cmocka_run_group_tests(tests, NULL, NULL))
        return 1;
    enum { SKIPPED = 77 };
    return gnuplot_is_installed() ? cmocka_run_group_tests(pictures, NULL, NULL) : SKIPPED;
}
