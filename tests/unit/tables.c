/* Tables and typed lists, as people save them. */
#include <math.h>

#include "loading.h"

#define COLUMN(name)                                                                               \
    { .columns = (name) }
#define COMMA                                                                                      \
    { .decimal = "comma" }
#define POINT                                                                                      \
    { .decimal = "point" }
#define AS(name)                                                                                   \
    { .type = RUNGS_##name }

TEST(lists) {
    CHECK_CASES(
        {BYTES("3\n1\n7"), "u8: 3 1 7"}, {BYTES("3\r\n\r\n 1 \r\n\t+7\r\n\x1a"), "u8: 3 1 7"},
        {BYTES("3\r1\r7\r"), "u8: 3 1 7"}, {BYTES("3,\n1,\n7\n"), "u8: 3 1 7"},
        {BYTES("3,1,7,\n"), "u8: 3 1 7"}, {BYTES("3, 1"), "u8: 3 1"}, {BYTES("3;1;7"), "u8: 3 1 7"},
        {BYTES(" 3  1\t7 "), "u8: 3 1 7"}, {BYTES("100 200 300"), "u16: 100 200 300"},
        {BYTES("100,200,300"), "u16: 100 200 300"}, {BYTES("[3, 1,\n 7]\n"), "u8: 3 1 7"},
        {BYTES("[3. 1.\n 7.]\n"), "u8: 3 1 7"}, {BYTES("1,5 2,5 3"), "f64: 1.5 2.5 3"},
        {BYTES("```csv\n3\n1\n```\n"), "u8: 3 1"}, {BYTES("42"), "u8: 42"},
        {BYTES("3,,7"), "!line 1: a value is missing"}, {BYTES("3 x 7"), "!'x' is not a number"},
        {BYTES("100 200\n300\n"), "!--column"}, {BYTES("300\n100 200\n400\n"), "!line 2"},
        {BYTES("1,2,3\n4,5\n"), "!--column"});
}

TEST(encodings) {
    CHECK_CASES({BYTES("\xff\xfen\0\x3d\xd8\n\0"
                       "1\0"),
                 "u8: 1", COLUMN("n\xef\xbf\xbd")},
                {BYTES("Товар;Количество\nМолоко;1\nХлеб;2\n"), "u8: 1 2"},
                {BYTES("\xef\xbb\xbf"
                       "3\n1\n"),
                 "u8: 3 1"},
                {BYTES("\xff\xfe"
                       "3\0\r\0\n\0"
                       "1\0"),
                 "u8: 3 1"},
                {BYTES("\xfe\xff\0"
                       "3\0\n\0"
                       "1"),
                 "u8: 3 1"},
                {BYTES("3\0\n\0"
                       "1\0\n\0"),
                 "u8: 3 1"},
                {BYTES("\xff\xfe\0\0"
                       "3\0\0\0\n\0\0\0"),
                 "u8: 3"},
                {BYTES("\xff\xfe\x3d\xd8\x00\xde\n\0"
                       "1\0"),
                 "u8: 1", COLUMN("\xf0\x9f\x98\x80")},
                {BYTES("\xff\xfe"
                       "3\0\n"),
                 "!truncated"},
                {BYTES("a;Gr\xf6\xdf"
                       "e\n1;2\n"),
                 "u8: 2",
                 COLUMN("Gr\xc3\xb6\xc3\x9f"
                        "e")},
                {BYTES("\xe2\x88\x92"
                       "3\xc2\xa0\n1\n"),
                 "i8: -3 1"});
}

TEST(headers_and_titles) {
    CHECK_CASES({BYTES("value\n3\n1\n"), "u8: 3 1"},
                {BYTES("Run 5 of 2024\n\nvalue\n3\n1\n"), "u8: 3 1"},
                {BYTES("Report,,\n,,\nname,n,note\nx,3,a\n,,\ny,1,\n"), "u8: 3 1"},
                {BYTES("Exported,2024\na,b\n1,2\n3,4\n"), "u8: 2 4", COLUMN("2")},
                {BYTES("Sales, by day\na,b\n1,2\n3,4\n"), "u8: 2 4", COLUMN("b")},
                {BYTES("# a b\n1 2\n# later\n3 4\n"), "u8: 2 4", COLUMN("b")},
                {BYTES("# a,b\n1,2\n3,4\n"), "u8: 1 3", COLUMN("a")},
                {BYTES("sep=;\na;b\n1;2\n"), "u8: 2", COLUMN("B")},
                {BYTES("a | b\n--- | ---\n1 | 2\n"), "u8: 2", COLUMN("b")},
                {BYTES("city,2023,2024\nx,1,2\ny,3,4\n"), "u8: 2 4", COLUMN("2024")},
                {BYTES("id,2023,2024\n7,1,2\n8,3,4\n"), "u8: 2 4", COLUMN("3")},
                {BYTES(",0\n0,5\n1,6\n"), "u8: 5 6", COLUMN("2")}, {BYTES("x,3\ny,1\n"), "u8: 3 1"},
                {BYTES("P1,P2\n1,2\n"), "u8: 2", COLUMN("P2")},
                {BYTES("BMI of all the patients\n21\n"), "u8: 21"});
}

TEST(a_bad_first_value_is_not_taken_for_a_header) {
    CHECK_CASES(
        {BYTES("12x\n3\n"), "!line 1: '12x'"}, {BYTES("about 5\n3\n"), "!line 1: 'about 5'"},
        {BYTES("run 5\n3\n"), "u8: 3", COLUMN("1")}, {BYTES("\xef\xbc\x95\n3\n"), "!line 1"},
        {BYTES("n\n\"\"\n3\n"), "!line 2: a value is missing"},
        {BYTES("x,N/A\ny,3\n"), "!line 1: 'N/A'"},
        {BYTES("a,b,c\nx,y,\nx,y,3\n"), "!line 2: a value is missing"},
        {BYTES("5 # five\n3\n"), "!line 1"}, {BYTES("N/A\n3\n"), "!line 1: 'N/A'"},
        {BYTES("$5\n3\n"), "!line 1: '$5'"}, {BYTES("n\n#DIV/0!\n3\n"), "!line 2"},
        {BYTES("n\nabc\n3\n"), "!line 2", COLUMN("n")},
        {BYTES("a,b\nx,\ny,2\n"), "!line 2: a value is missing"},
        {BYTES("a,b\nx,abc\ny,2\nz,3\n"), "!line 2: 'abc'"},
        {BYTES("a,b\n1,abc\n2,3\n4,5\n"), "u8: 1 2 4", COLUMN("1")},
        {BYTES("1\nabc\n2\n"), "!line 2: 'abc'"});
}

TEST(columns) {
    CHECK_CASES(
        {BYTES("a,b\n1,2\n3,4\n"), "!1 (a), 2 (b); choose with --column"},
        {BYTES("a\tb\n1\t2\n\t4\n"), "u8: 2 4", COLUMN("b")},
        {BYTES("\"a, \"\"x\"\"\",b\n\"1\",\"2\n3\"\n 4 , y\n"), "u8: 1 4", COLUMN("a, \"x\"")},
        {BYTES("note,n\n\"two\nlines\",1\nx,?\n"), "!line 4: '?'"},
        {BYTES("note,n\nx,1\n\"open,2\ny,3\n"), "!line 3: a quote"},
        {BYTES("a,b\n1,2\n3,4,5\n6,7\n"), "!line 3: it has 3 fields", COLUMN("a")},
        {BYTES("a,b\n1,1,234\n2,2,345\n"), "!line 2: it has 3 fields", COLUMN("2")},
        {BYTES("a,b\n1,2\n3\n"), "!line 3: it has 1 field ", COLUMN("b")},
        {BYTES("a b c\n1 2 3\n4 6\n7 8 9\n"), "!line 3", COLUMN("b")},
        {BYTES("a,price\n1,2\n"), "!did you mean price", COLUMN("prise")},
        {BYTES("a,a\n1,2\n"), "!2 columns are named", COLUMN("a")},
        {BYTES("1 2\n3 4\n"), "!no column 3", COLUMN("3")},
        {BYTES("1 2\n3 4\n"), "!no column 0", COLUMN("0")},
        {BYTES("1 2\n3 4\n"), "!no header", COLUMN("a")}, {BYTES("a,b\n"), "!no numbers"},
        {BYTES("a,b\nx,$5\n"), "!units or symbols"},
        {BYTES("a,b\nx,1\ny,2\nTotal,3\n"), "!line 4: this row is the total"},
        {BYTES("op,b\nmax,1\nsum,7\n"), "u8: 1 7"}, {BYTES("some\nwords\n"), "!--format raw"});
}

TEST(a_neighbouring_column_is_never_read_instead) {
    CHECK_CASES(
        {BYTES("\"a\" \"b\"\n\"1\" 10 20\n\"2\" 11 21\n"), "!2 words for 3 columns", COLUMN("a")},
        {BYTES("    a   b\n0  10  20\n1  11  21\n"), "!2 words for 3 columns", COLUMN("b")},
        {BYTES("    a   b\n0  10  20\n1  11  21\n"), "u8: 20 21", COLUMN("3")},
        {BYTES("name  unit price  n\nx  1.5  3\ny  2.5  4\n"), "!4 words for 3", COLUMN("price")},
        {BYTES("id,price\n1,$3.50\n2,$4\n"), "!1 (id), 2 (price); choose"},
        {BYTES("id;price\n1;3,50 \xe2\x82\xac\n"), "!1 (id), 2 (price); choose"},
        {BYTES("year,share\n2020,5%\n"), "!line 2: '5%'", COLUMN("share")},
        {BYTES("[[0 1 2]\n [3 4 5]]\n"), "!3 columns hold numbers"},
        {BYTES("day,n\n2024-01-05,3\n2024-01-06,4\n"), "u8: 3 4"});
}

TEST(only_what_is_not_data_is_skipped) {
    CHECK_CASES(
        {BYTES("name,n\n# of cats,3\ndogs,4\n"), "!line 2: this could be a comment or a row"},
        {BYTES("name,n\r\ndogs,4\r\n# of cats,3"), "!line 3: this could be a comment or a row"},
        {BYTES("name,n\n\"# of cats\",3\ndogs,4\n"), "u8: 3 4"},
        {BYTES("# seed,7\na,b\n1,2\n# 3,4\n# later, on\n5,6\n"), "u8: 2 6", COLUMN("b")},
        {BYTES("| a | b |\n|:--|--:|\n| x | 1 |\n| y | 2 |\n"), "u8: 1 2"},
        {BYTES("+---+---+\n| a | b |\n+===+===+\n| x | 1 |\n+---+---+\n"), "u8: 1", COLUMN("b")},
        {BYTES("a,b\n1,2\n--,--\n"), "!line 3", COLUMN("b")},
        {BYTES("Winter,1\nSpring,2\nSummer,3\n"), "u8: 1 2 3"},
        {BYTES("a;1\nb;2\nSumme;3\n"), "!line 3: this row is the total"});
}

TEST(pairs) {
    CHECK_CASES(
        {BYTES("1,2\n3,4\n"), "u8: 1 2 3 4", {.fields = 2}},
        {BYTES("1\n2\n3\n4"), "u8: 1 1 2 2 3 3 4 4", {.columns = "1,1", .fields = 2}},
        {BYTES("1 2 3 4"), "u8: 1 2 3 4", {.fields = 2}},
        {BYTES("v,x,tag\n1,2,3\n4,5,6\n"), "u8: 3 1 6 4", {.columns = "tag,1", .fields = 2}},
        {BYTES("1,2,3\n4,5,6\n"), "!--column FIRST,SECOND", {.fields = 2}},
        {BYTES("1,2\n3,4\n"), "!takes 2", {.columns = "1", .fields = 2}},
        {BYTES("a,b\n3,4\n"), "!takes just one", COLUMN("a,b")},
        {BYTES("1\n2\n"), "!only 1 column", {.fields = 2}},
        {BYTES("1 2 3"), "!odd number", {.fields = 2}});
}

TEST(elements_of_more_fields) {
    CHECK_CASES({BYTES("1,2,3\n4,5,6\n"), "u8: 1 2 3 4 5 6", {.fields = 3}},
                {BYTES("a,b,c,d\n1,2,3,4\n5,6,7,8\n"),
                 "u8: 4 1 4 8 5 8",
                 {.columns = "d,a,4", .fields = 3}},
                {BYTES("a;b;c\n1;1.234;1\n1;0,5;2\n"), "f64: 1 1234 1 1 0.5 2", {.fields = 3}},
                {BYTES("[1, 2, 3, 4, 5, 6]"), "u8: 1 2 3 4 5 6", {.fields = 3}},
                {BYTES("1 2 3 4"), "!groups of 3 values are needed, and it holds 4", {.fields = 3}},
                {BYTES("1,2\n3,4\n"), "!only 2 columns hold", {.fields = 3}},
                {BYTES("1,2,3\n4,5\n6,7,8\n"), "!line 2", {.fields = 3}},
                {BYTES("1,2,3\n4,5,6\n"), "!takes 3", {.columns = "1,2", .fields = 3}},
                {BYTES("7\n"),
                 "u8: 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7",
                 {.columns = "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", .fields = 16}},
                {BYTES("7\n"), "!may have 16 fields", {.fields = 17}});
}

TEST(the_header_option) {
    CHECK_CASES({BYTES("city,2024\na,3\nb,4\n"), "u16: 2024 3 4"},
                {BYTES("city,2024\na,3\nb,4\n"), "u8: 3 4", {.header = "yes"}},
                {BYTES("Sales\ncity,2024\na,3\nb,4\n"), "u8: 3 4", {.header = "yes"}},
                {BYTES("Sales\ncity,n\na,3\nb,4\n"), "u8: 3 4", {.header = "yes"}},
                {BYTES("2024\n3\n4\n"), "u8: 3 4", {.header = "yes"}},
                {BYTES("about 5\n3\n"), "u8: 3", {.header = "yes"}},
                {BYTES("0,1\n5,6\n"), "u8: 6", {.columns = "2", .header = "yes"}},
                {BYTES("5\n"), "!no rows follow", {.header = "yes"}},
                {BYTES("[5]"), "!this is a list", {.header = "yes"}},
                {BYTES(",0\n0,5\n"), "u8: 0 5", {.columns = "2", .header = "no"}},
                {BYTES("n\n3\n"), "!line 1: 'n'", {.header = "no"}});
}

TEST(decimal_marks) {
    CHECK_CASES({BYTES("a;b\nx;1,5\ny;2\n"), "f64: 1.5 2"},
                {BYTES("1,5;2,5\n3,5;4,5\n"), "f64: 2.5 4.5", COLUMN("2")},
                {BYTES("a;b\nx;1.234\ny;2,5\n"), "f64: 1234 2.5"},
                {BYTES("a;b\n0,5;1,234\n"), "f64: 1.234", COLUMN("b")},
                {BYTES("a;b\nx;1.234\n"), "!line 2: '1.234' is ambiguous"},
                {BYTES("a;b\nx;1.234\n"), "u16: 1234", COMMA},
                {BYTES("a;b\nx;1.5\ny;2,5\n"), "!line 3: '2,5'"},
                {BYTES("a,b\nx,\"1,234\"\n"), "!--decimal point"},
                {BYTES("a,b\nx,\"1,234\"\ny,\"1,234,567\"\n"), "u32: 1234 1234567"},
                {BYTES("a;b\nx;1 234\ny;1'000\n"), "u16: 1234 1000"},
                {BYTES("1.234\n2.345\n"), "f64: 1.234 2.345"},
                {BYTES("1,234\n"), "!line 1: '1,234' is ambiguous"},
                {BYTES("1.234,5\n2.345,6\n"), "!--column N"}, {BYTES("1,000,000\n"), "!ambiguous"},
                {BYTES("12\n1,234\n"), "!line 2: '1,234' is ambiguous"},
                {BYTES("1.5\n2\n3,456\n"), "!line 3: '3,456' is ambiguous"},
                {BYTES("1,234\n5,678\n"), "u16: 1234 5678", POINT},
                {BYTES("1,234\n5,678\n"), "f64: 1.234 5.678", COMMA},
                {BYTES("1,234\n5,678\n"), "u16: 234 678", COLUMN("2")},
                {BYTES("n\n1,5\n2\n"), "f64: 1.5 2", COMMA}, {BYTES("3,1"), "u8: 3 1", POINT},
                {BYTES("1,5, 2,5"), "!semicolons", COMMA});
}

TEST(values_are_exact_or_refused) {
    CHECK_CASES(
        {BYTES("1\n300\n-1\n"), "i16: 1 300 -1"}, {BYTES("1\n5000000000\n"), "u64: 1 5000000000"},
        {BYTES("1\n9007199254740993\n-1\n"), "i64: 1 9007199254740993 -1"},
        {BYTES("18446744073709551615"), "u64: 18446744073709551615"},
        {BYTES("-9223372036854775808"), "i64: -9223372036854775808"},
        {BYTES("18446744073709551616"), "f64: 1.8446744073709552e+19"},
        {BYTES("18446744073709551617"), "!line 1: 18446744073709551617 does not fit"},
        {BYTES("0.5\n9007199254740993\n"), "!line 2: 9007199254740993"},
        {BYTES("9007199254740993\n0.5\n"), "!line 2: 0.5"},
        {BYTES("1.2345678901234567e18\n0.5\n"), "f64: 1.2345678901234568e+18 0.5"},
        {BYTES("1.000000000000000000e+00\n2.50D1\n"), "u8: 1 25"},
        {BYTES("1\n-0.0\nNaN\n-Inf\n"), "f64: 1 -0 nan -inf"}, {BYTES("-0.0"), "u32: 0", AS(U32)},
        {BYTES("1\n256\n"), "!line 2: 256 does not fit u8", AS(U8)},
        {BYTES("1\n\n-1\n"), "!line 3: -1", AS(U32)}, {BYTES("1.5"), "!line 1: 1.5", AS(I32)},
        {BYTES("1.0000000000000000000000001"), "!line 1", AS(I32)},
        {BYTES("nan"), "!line 1", AS(I64)},
        {BYTES("0.1\n0.100000001\n3.4028235e38\n1e20\n"), "f32: 0.1 0.1 3.4028235e+38 1e+20",
         AS(F32)},
        {BYTES("0.123456789012"), "!does not fit f32", AS(F32)},
        {BYTES("16777217"), "!does not fit f32", AS(F32)},
        {BYTES("1e39"), "!does not fit f32", AS(F32)},
        {BYTES("1e-50"), "!does not fit f32", AS(F32)}, {BYTES("1e999"), "!line 1"},
        {BYTES("1e-999"), "!line 1"});
}

static loaded_file load_text(const text *lines, rungs_type type) {
    source in = source_in_memory(lines->chars, lines->length);
    loaded_file file;
    failure why;
    if (!load_source(&in, &(load_request){.path = "input", .type = type}, &file, &why))
        fail_msg("%s", why.message);
    return file;
}

TEST(fractions_agree_with_the_c_library) {
    enum { COUNT = 200000 };
    unsigned short seed[3] = {1, 2, 3};
    for (int as_float = 0; as_float < 2; as_float++) {
        text lines = {0};
        for (int i = 0; i < COUNT; i++) {
            double value = (erand48(seed) - erand48(seed) / 3) *
                           pow(10, as_float ? i % 61 - 30 : i % 619 - 312);
            if (i % 4)
                text_addf(&lines, "%.*e\n", i % 23, as_float ? (float)value : value);
            else
                text_addf(&lines, "%.*f\n", i % 19, (float)(1e3 * erand48(seed) - 300));
        }
        loaded_file file = load_text(&lines, as_float ? RUNGS_F32 : RUNGS_F64);
        assert_int_equal(file.data.count, COUNT);
        char *next = lines.chars;
        for (int i = 0; i < COUNT; i++)
            assert_true(as_float ? ((float *)file.data.values)[i] == strtof(next, &next)
                                 : ((double *)file.data.values)[i] == strtod(next, &next));
        array_free(&file.data);
        text_free(&lines);
    }
}

TEST(a_long_list_widens_late) {
    enum { COUNT = 700000 };
    for (const char *separator = ",\n "; *separator; separator++) {
        text lines = {0};
        for (int i = 0; i < COUNT; i++)
            text_addf(&lines, "%d%c", i, *separator);
        text_add(&lines, "-0.5");
        loaded_file file = load_text(&lines, RUNGS_NO_TYPE);
        assert_int_equal(file.data.type, RUNGS_F64);
        assert_int_equal(file.data.count, COUNT + 1);
        for (int i = 0; i <= COUNT; i++)
            assert_true(((double *)file.data.values)[i] == (i < COUNT ? i : -0.5));
        array_free(&file.data);
        text_free(&lines);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists),
        cmocka_unit_test(encodings),
        cmocka_unit_test(headers_and_titles),
        cmocka_unit_test(a_bad_first_value_is_not_taken_for_a_header),
        cmocka_unit_test(columns),
        cmocka_unit_test(a_neighbouring_column_is_never_read_instead),
        cmocka_unit_test(only_what_is_not_data_is_skipped),
        cmocka_unit_test(pairs),
        cmocka_unit_test(elements_of_more_fields),
        cmocka_unit_test(the_header_option),
        cmocka_unit_test(decimal_marks),
        cmocka_unit_test(values_are_exact_or_refused),
        cmocka_unit_test(fractions_agree_with_the_c_library),
        cmocka_unit_test(a_long_list_widens_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
