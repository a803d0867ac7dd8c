/* Arrays and images, and telling one format from another. */
#include "loading.h"

#include "tests/fuzz/seeds.h"

static void check_npy(const char *descr, const char *rest, const char *values, size_t length,
                      const char *expected, load_request request) {
    text file = {0};
    text_add_bytes(&file, BYTES("\x93NUMPY\1\0\x76\0"));
    text_addf(&file, "{'descr': %-10s, 'fortran_order': %-77s}\n", descr, rest);
    text_add_bytes(&file, values, length);
    CHECK_CASES({file.chars, file.length, expected, request});
    text_free(&file);
}

#define SHAPE(tuple) "False, 'shape': " tuple
static const load_request ANY = {0};

TEST(npy_arrays) {
    check_npy("'>i2'", "True, 'shape': (2, 3)", BYTES("\0\1\0\4\0\2\0\5\0\3\xff\xfa"),
              "i16: 1 2 3 4 5 -6", ANY);
    check_npy("'|b1'", SHAPE("(3L,)"), BYTES("\0\1\2"), "u8: 0 1 1", ANY);
    check_npy("'<f2'", SHAPE("(4,)"), BYTES("\0\x3c\0\x80\0\xfc\0\2"),
              "f32: 1 -0 -inf 3.0517578e-05", ANY);
    check_npy("'|i1'", SHAPE("()"), BYTES("\xff"), "i8: -1", ANY);
    check_npy("'<u8'", SHAPE("(5, 0)"), BYTES(""), "u64:", ANY);
    check_npy("'|u1'", SHAPE("(2, 2)"), BYTES("\1\2\3\4"), "u8: 1 2 3 4",
              (load_request){.fields = 2});
    check_npy("'|u1'", SHAPE("(1, 4)"), BYTES("\1\2\3\4"), "!pairs", (load_request){.fields = 2});
    check_npy("'|u1'", SHAPE("(1, 4)"), BYTES("\1\2\3\4"), "u8: 1 2 3 4",
              (load_request){.fields = 4});
    check_npy("'|u1'", SHAPE("(2, 2)"), BYTES("\1\2\3\4"), "!groups of 4",
              (load_request){.fields = 4});
}

TEST(bad_npy_arrays) {
    check_npy("'<u4'", SHAPE("(1000000000000,)"), BYTES("abcd"), "!truncated", ANY);
    check_npy("'<u4'", SHAPE("(4294967296, 4294967296)"), BYTES(""), "!more than 2^64", ANY);
    check_npy("'<u4'", SHAPE("(-1,)"), BYTES(""), "!'shape'", ANY);
    check_npy("'|u1'", SHAPE("(1,)"), BYTES("abc"), "!2 bytes follow", ANY);
    check_npy("'<c8'", SHAPE("(1,)"), BYTES("abcdefgh"), "!complex", ANY);
    check_npy("'|O'", SHAPE("(1,)"), BYTES("abcdefgh"), "!objects", ANY);
    check_npy("[('a',1)]", SHAPE("(1,)"), BYTES("a"), "!records", ANY);
    check_npy("'|u1'", "False", BYTES("a"), "!must give", ANY);
    check_npy("'|u1'", SHAPE("(1,)"), BYTES("a"), "!--column is for tables",
              (load_request){.columns = "1"});
}

TEST(conversions_are_exact) {
    load_request sums = {.accepted = RUNGS_TYPE_BIT(RUNGS_U32) | RUNGS_TYPE_BIT(RUNGS_I32) |
                                     RUNGS_TYPE_BIT(RUNGS_I64) | RUNGS_TYPE_BIT(RUNGS_F32)};
    check_npy("'|i1'", SHAPE("(2,)"), BYTES("\1\2"), "u32: 1 2", sums);
    check_npy("'|i1'", SHAPE("(2,)"), BYTES("\1\xfe"), "i32: 1 -2", sums);
    check_npy("'>u8'", SHAPE("(1,)"), BYTES("\0\0\0\1\0\0\0\0"), "i64: 4294967296", sums);
    check_npy("'>i8'", SHAPE("(1,)"), BYTES("\0\0\0\0\0\0\0\1"), "i64: 1", sums);
    check_npy("'>f8'", SHAPE("(1,)"), BYTES("\x80\0\0\0\0\0\0\0"), "f32: -0", sums);
    check_npy("'>f8'", SHAPE("(1,)"), BYTES("\x7f\xf8\0\0\0\0\0\0"), "f32: nan", sums);
    check_npy("'>f8'", SHAPE("(1,)"), BYTES("\x3f\xb9\x99\x99\x99\x99\x99\x9a"), "!index 0: 0.1 ",
              sums);
    check_npy("'>u8'", SHAPE("(1,)"), BYTES("\0\x20\0\0\0\0\0\1"),
              "!9007199254740993 does not fit f64", (load_request){.type = RUNGS_F64});
    check_npy("'|i1'", SHAPE("(2,)"), BYTES("\1\xfe"), "!index 1: -2",
              (load_request){.type = RUNGS_U64});
}

TEST(netpbm) {
    CHECK_CASES(
        {BYTES("P1\n# c\n3 1\n10 1\n"), "u8: 0 255 0"},
        {BYTES("P4 2 2\n\x80\x40"), "u8: 0 255 255 0"},
        {BYTES("P2 3 1 15 0 7 15"), "u8: 0 119 255"}, {BYTES("P5 1 1 65535\n\1\2"), "u16: 258"},
        {BYTES("P5\r\n2 1\r\n255\r\n\1 "), "u8: 1 32"}, {BYTES("P5 2 1 255\r\n\1"), "u8: 10 1"},
        {BYTES("P6 1 1 255\n#\n "), "u8: 35 10 32"},
        {BYTES("P2 2 1 15 0 16"), "!above the header's maximum"},
        {BYTES("P2 2 1 15 0   "), "!truncated"},
        {BYTES("P5 99999 99999 255\nabc"), "!more than the file can hold"},
        {BYTES("P5 0 1 255\n"), "!corrupt"}, {BYTES("P5 1 1 0\na"), "!maximum value"},
        {BYTES("P5 1 1 255\naP5 1 1 255\nb"), "!several images"},
        {BYTES("P5 1 1 255\na"), "!is an image", {.fields = 2}});
}

static const seed *bmp_seed(size_t index) {
    const seed *first = SEEDS;
    while (!same(first->parser, "bmp"))
        first++;
    return first + index;
}

static void check_patched_bmp(size_t index, size_t offset, const char *patch, size_t length,
                              const char *expected) {
    const seed *original = bmp_seed(index);
    char bytes[128];
    memcpy(bytes, original->bytes, original->length);
    memcpy(bytes + offset, patch, length);
    CHECK_CASES({bytes, original->length, expected});
}

TEST(bitmaps) {
    enum { ONE_BIT, RLE8, RLE4, BIT_FIELDS, OS2 };
    check_patched_bmp(ONE_BIT, 0, BYTES(""), "u8: 3 2 1 6 5 4 6 5 4 3 2 1");
    check_patched_bmp(ONE_BIT, 22, BYTES("\xfe\xff\xff\xff"), "u8: 6 5 4 3 2 1 3 2 1 6 5 4");
    check_patched_bmp(ONE_BIT, 54, BYTES("\7\7\7\0\x09\x09\x09"), "u8: 7 9 9 7");
    check_patched_bmp(RLE8, 0, BYTES(""), "u8: 3 2 1 6 5 4 6 5 4 6 5 4");
    check_patched_bmp(RLE4, 0, BYTES(""), "u8: 3 2 1 6 5 4 6 5 4 3 2 1");
    check_patched_bmp(BIT_FIELDS, 66, BYTES("\0\xf8\xe0\7\x10\0\0\0"),
                      "u8: 0 0 132 0 0 0 255 0 0 0 255 0");
    check_patched_bmp(OS2, 0, BYTES(""), "u8: 122 121 120");
    check_patched_bmp(ONE_BIT, 18, BYTES("\0\0\0\1"), "!more than the file can hold");
    check_patched_bmp(RLE8, 18, BYTES("\0\0\0\1"), "!more than the file can hold");
    check_patched_bmp(RLE8, 62, BYTES("\x09"), "!leaves the picture");
    check_patched_bmp(RLE8, 63, BYTES("\2"), "!palette holds only 2");
    check_patched_bmp(BIT_FIELDS, 54, BYTES("\5"), "!not a colour mask");
}

TEST(formats_are_told_apart) {
    CHECK_CASES(
        {BYTES("P5 1 1 255\na"), "u8: 97", {.path = "picture.csv"}},
        {BYTES("P5 1 1 255\na"), "u8: 97", {.path = "picture.bin"}},
        {BYTES("P1\n3\n1\n7\n"), "!give --format table", {.path = "list.csv"}},
        {BYTES("1\n2\n"), "u8: 1 2", {.path = "list.png"}},
        {BYTES("x y\nz 2\n"), "u8: 2", {.path = "table.dat"}},
        {BYTES("1\n"), "u8: 49 10", {.format = "raw"}},
        {BYTES("P5\n\1"), "u8: 80 53 10 1", {.path = "x.BIN"}},
        {BYTES("BM\1\2\3\4\5\6\7\0\0\0\0\0\0\0\0\1"),
         "u16: 19778 513 1027 1541 7 0 0 0 256",
         {.path = "x.dat", .type = RUNGS_U16}},
        {BYTES("1\0"
               "2\0"),
         "u16: 49 50",
         {.path = "x.dat", .type = RUNGS_U16}},
        {BYTES("aab"), "u8: 97 97 98", {.path = "x.raw"}},
        {BYTES(""),
         "u32:",
         {.path = "x.raw", .accepted = RUNGS_TYPE_BIT(RUNGS_U32) | RUNGS_TYPE_BIT(RUNGS_F64)}},
        {BYTES("\1\2\3"), "!not a whole number", {.path = "x.raw", .type = RUNGS_U16}},
        {BYTES("\1\2\3"), "!--decimal is for tables", {.path = "x.raw", .decimal = "comma"}},
        {BYTES("\1\2\3"), "!--format raw"},
        {BYTES("\1\2\3"), "!not a PNG, JPEG", {.format = "image"}},
        {BYTES("\1\2\3"), "!not a .npy", {.path = "x.npy"}}, {BYTES(""), "!empty"},
        {BYTES("GIF89a\1\0"), "!GIF is not supported", {.path = "x.png"}},
        {BYTES("PK\3\4\0"), "!.npz"}, {BYTES("\x1f\x8b\x08\0"), "!gzip"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(npy_arrays),
        cmocka_unit_test(bad_npy_arrays),
        cmocka_unit_test(conversions_are_exact),
        cmocka_unit_test(netpbm),
        cmocka_unit_test(bitmaps),
        cmocka_unit_test(formats_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
