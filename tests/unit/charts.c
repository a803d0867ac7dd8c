/* The looks of rungs, labels, and the picture of a histogram. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "plots/palette.h"
#include "plots/plots.h"
#include "support/alloc.h"
#include "support/files.h"

static bool look_alike(look a, look b) {
    return a.colour == b.colour && a.marker == b.marker && a.dash == b.dash;
}

TEST(rungs_can_be_told_apart_and_keep_their_looks) {
    enum { RUNGS = 200, FIRST_COLOURS = 8, WITHOUT_DASHES = 64 };
    static const char *fields[RUNGS][FIXED_FIELDS];
    static saved_row ladder[RUNGS];
    static label names[RUNGS];
    chart drawn = {0};
    add_panel(&drawn, (label){0});
    add_panel(&drawn, (label){0});
    for (int i = 0; i < RUNGS; i++) {
        names[i] = make_label("gpu/student-%d", i);
        fields[i][FIELD_PROBLEM] = "toy";
        fields[i][FIELD_RUNG] = names[i].chars;
        ladder[i] = (saved_row){fields[i], .on_gpu = true};
        add_series(&drawn.panels[0], names[i], (look){0})->rung = names[i].chars;
    }
    add_series(&drawn.panels[1], names[5], (look){0})->rung = names[5].chars;
    saved_run run = {.rows = ladder, .row_count = RUNGS};
    style_rungs(&(charts){&drawn, 1}, &(chosen_run){&run}, 1);

    const series *all = drawn.panels[0].series;
    for (int i = 0; i < RUNGS; i++) {
        assert_true(i >= WITHOUT_DASHES || all[i].look.dash == SOLID);
        for (int k = 0; k < i; k++) {
            assert_false(look_alike(all[i].look, all[k].look));
            assert_false(i < FIRST_COLOURS && all[i].look.colour == all[k].look.colour);
        }
    }
    assert_true(look_alike(drawn.panels[1].series->look, all[5].look));
    chart_free(&drawn);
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

TEST(categories_are_set_apart_but_a_reference_stays_a_line) {
    chart drawn = {0};
    panel *shown = add_panel(&drawn, (label){0});
    for (int i = 0; i < 3; i++)
        add_point(add_series(shown, (label){0}, (look){0}), (point){1, 5});
    shown->series[2].reference = true;
    separate_categories(shown);
    const series *all = shown->series;
    assert_true(all[0].scattered && all[1].scattered && !all[2].scattered);
    assert_true(0.5 < all[0].points->x && all[0].points->x < all[1].points->x);
    assert_true(all[1].points->x < 1.5 && all[2].points->x == 1);
    chart_free(&drawn);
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
        cmocka_unit_test(rungs_can_be_told_apart_and_keep_their_looks),
        cmocka_unit_test(categories_are_set_apart_but_a_reference_stays_a_line),
        cmocka_unit_test(labels_are_valid_text),
    };
    const struct CMUnitTest pictures[] = {cmocka_unit_test(a_histogram_is_drawn_in_each_format)};
    if (cmocka_run_group_tests(tests, NULL, NULL))
        return 1;
    enum { SKIPPED = 77 };
    return gnuplot_is_installed() ? cmocka_run_group_tests(pictures, NULL, NULL) : SKIPPED;
}
