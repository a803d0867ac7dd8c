#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "results/csv.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/numbers.h"
#include "support/suggest.h"
#include "support/utf8.h"

TEST(counts_are_read_in_every_spelling) {
    static const struct {
        const char *typed;
        uint64_t value;
    } cases[] = {{"0", 0},       {"1e6", 1000000},   {"2^24", 16777216}, {"2^24-3", 16777213},
                 {"2^4+1", 17},  {"16Mi", 16777216}, {"1.1k", 1100},     {"10^3", 1000},
                 {"2.5e3", 2500}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t value;
        failure why;
        assert_true(parse_count(cases[i].typed, &value, &why));
        assert_int_equal(value, cases[i].value);
    }
}

TEST(other_text_is_not_a_count) {
    static const char *const cases[] = {"",     "-1",  "1.5", "2^",    "2^64", "1e30", "12x",
                                        "0x10", "nan", "inf", "2^3-9", " 1",   "1^",   "^0"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t value;
        failure why;
        if (parse_count(cases[i], &value, &why))
            fail_msg("'%s' was accepted", cases[i]);
    }
}

TEST(ranges_double_and_lists_do_not_repeat) {
    counts list = {0};
    failure why;
    assert_true(parse_counts("3..20,6,0", &list, &why));
    assert_int_equal(list.count, 4);
    assert_memory_equal(list.items, ((uint64_t[]){3, 6, 12, 0}), 4 * sizeof(uint64_t));
    assert_false(parse_counts("0..8", &list, &why));
    assert_false(parse_counts("8..4", &list, &why));
    assert_false(parse_counts("1,,2", &list, &why));
    free(list.items);
}

TEST(numbers_are_shown_briefly) {
    assert_string_equal(format_count((1 << 24) - 3).chars, "2^24-3");
    assert_string_equal(format_count(1000).chars, "1000");
    assert_string_equal(format_bytes(3 << 29).chars, "1.50 GiB");
    assert_string_equal(format_seconds(12.34e-6).chars, "12.3 us");
    assert_string_equal(format_seconds(125).chars, "2 min 05 s");
    assert_string_equal(format_real(0.1).chars, "0.1");
}

TEST(an_unknown_name_gets_the_nearest) {
    strings valid = strings_split("cpu/tuned,gpu/tuned,gpu/cub", ',');
    failure why;
    describe_unknown(&why, "rung", "gpu/cbu", &valid);
    assert_string_equal(why.message, "unknown rung 'gpu/cbu'; did you mean gpu/cub?");
    describe_unknown(&why, "rung", "tuned", &valid);
    assert_string_equal(why.message, "unknown rung 'tuned'; did you mean cpu/tuned or gpu/tuned?");
    strings_free(&valid);
}

TEST(csv_cells_survive_and_are_never_formulas) {
    strings cells = strings_split("=1+1|'=x|-5|-5:5| a,\"b\"\nc||'plain", '|'), back = {0};
    text record = {0};
    csv_add_record(&record, &cells);
    assert_string_equal(record.chars, "'=1+1,''=x,-5,'-5:5,\" a,\"\"b\"\"\nc\",,'plain\r\n");
    const char *cursor = record.chars;
    assert_true(csv_read_record(&cursor, ',', &back));
    assert_int_equal(back.count, cells.count);
    for (size_t i = 0; i < cells.count; i++)
        assert_string_equal(back.items[i], cells.items[i]);
    cursor = "a,\"cut off";
    assert_false(csv_read_record(&cursor, ',', &back));
    strings_free(&cells);
    strings_free(&back);
    text_free(&record);
}

TEST(a_rewritten_file_keeps_its_links_and_permissions) {
    failure why;
    char *folder = make_temporary_folder(&why);
    assert_non_null(folder);
    char *path = must_format("%s/file", folder), *link = must_format("%s/link", folder);
    assert_int_equal(symlink("file", link), 0);
    assert_true(write_file(link, "a", 1, &why));
    assert_int_equal(chmod(path, 0740), 0);
    assert_true(write_file(link, "bc", 2, &why));
    struct stat found;
    assert_int_equal(stat(path, &found), 0);
    assert_int_equal(found.st_size, 2);
    assert_int_equal(found.st_mode & 0777, 0740);

    assert_int_equal(chmod(path, 0400), 0);
    bool is_privileged = access(path, W_OK) == 0;
    assert_int_equal(write_file(path, "d", 1, &why), is_privileged);
    remove_folder(folder);
    free(link);
    free(path);
    free(folder);
}

TEST(utf8_is_read) {
    static const uint32_t codes[] = {1,      0x7f,   0x80,   0x7ff,   0x800,
                                     0xd7ff, 0xe000, 0xffff, 0x10000, 0x10ffff};
    const char *at = "\1\x7f\xc2\x80\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff";
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        utf8_character found = utf8_read(at, strlen(at));
        assert_int_equal(found.code, codes[i]);
        at += found.length;
    }
    assert_string_equal(at, "");
}

TEST(a_stray_quote_is_found_and_takes_no_other_row) {
    static const char *const rows[] = {"a,\"b\r\nc,d\r\n", "a,b\"\r\nc,d\r\n",
                                       "a,\"b\"x\r\nc,d\r\n"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *at = rows[i];
        strings cells = {0};
        csv_record record = csv_next_record(&at, ',', &cells);
        assert_true(record.ended);
        assert_ptr_equal(record.stray_quote, rows[i] + 2);
        assert_string_equal(at, "c,d\r\n");
        strings_free(&cells);
    }
}

TEST(ill_formed_utf8_is_no_character) {
    static const char *const ill_formed[] = {"\x80",
                                             "\xc3",
                                             "\xc3(",
                                             "\xc0\xaf",
                                             "\xe0\x9f\xbf",
                                             "\xed\xa0\x80",
                                             "\xf0\x8f\xbf\xbf",
                                             "\xf4\x90\x80\x80",
                                             "\xff"};
    for (size_t i = 0; i < COUNT_OF(ill_formed); i++)
        assert_int_equal(utf8_read(ill_formed[i], UTF8_LONGEST).length, 0);
    assert_int_equal(utf8_read("\xe2\x82\xac", 2).length, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_read_in_every_spelling),
        cmocka_unit_test(other_text_is_not_a_count),
        cmocka_unit_test(ranges_double_and_lists_do_not_repeat),
        cmocka_unit_test(numbers_are_shown_briefly),
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
        cmocka_unit_test(csv_cells_survive_and_are_never_formulas),
        cmocka_unit_test(a_rewritten_file_keeps_its_links_and_permissions),
        cmocka_unit_test(utf8_is_read),
        cmocka_unit_test(a_stray_quote_is_found_and_takes_no_other_row),
        cmocka_unit_test(ill_formed_utf8_is_no_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
