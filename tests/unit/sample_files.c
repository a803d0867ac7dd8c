/* Public sample files against other decoders' values. RUNGS_FORMATS names their folder. */
#include "loading.h"

#include "datasets/number.h"
#include "support/alloc.h"
#include "support/files.h"

static const char *folder;

static loaded_file load_sample(const char *name) {
    char *path = must_format("%s/%s", folder, name);
    loaded_file file;
    failure why;
    if (!load_file(&(load_request){.path = path}, &file, &why))
        fail_msg("%s", why.message);
    free(path);
    return file;
}

static void check_each_row(const char *table, void (*check)(char **fields, loaded_file *file)) {
    char *path = must_format("%s/%s", folder, table);
    text contents = {0};
    failure why;
    if (!read_file(path, &contents, &why))
        fail_msg("%s", why.message);
    strings lines = strings_split(text_string(&contents), '\n');
    assert_true(lines.count > 2);
    for (size_t i = 1; i < lines.count && *lines.items[i]; i++) {
        strings fields = strings_split(lines.items[i], '\t');
        loaded_file file = load_sample(fields.items[0]);
        check(fields.items, &file);
        array_free(&file.data);
        strings_free(&fields);
    }
    strings_free(&lines);
    text_free(&contents);
    free(path);
}

static void expect(const char *name, const char *what, uint64_t found, const char *expected,
                   int base) {
    if (found != strtoull(expected, NULL, base))
        fail_msg("%s: %s is %llu, not %s", name, what, (unsigned long long)found, expected);
}

static uint32_t add_u16_to_crc(uint32_t crc, uint32_t value) {
    crc ^= value;
    for (int bit = 0; bit < 16; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
}

/* The CRC is of the samples before scaling, which can be undone exactly. */
static void check_image(char **fields, loaded_file *file) {
    enum { WIDTH = 1, HEIGHT, MAXIMA = 7, DEPTH, SUMS, CRC = 12 };
    const char *name = fields[0];
    expect(name, "the width", file->shape[1], fields[WIDTH], 10);
    expect(name, "the height", file->shape[0], fields[HEIGHT], 10);
    expect(name, "the depth", 8 * rungs_type_size(file->data.type), fields[DEPTH], 10);
    uint64_t full = file->data.type == RUNGS_U8 ? UINT8_MAX : UINT16_MAX, sums[3] = {0}, maxima[3];
    char *next = fields[MAXIMA];
    for (int c = 0; c < 3; c++)
        maxima[c] = strtoull(next + (c > 0), &next, 10);

    uint32_t crc = UINT32_MAX;
    for (uint64_t i = 0; i < 3 * file->shape[0] * file->shape[1]; i++) {
        uint64_t sample =
            number_at(file->data.type, file->data.values, file->channels == 3 ? i : i / 3)
                .magnitude;
        sums[i % 3] += sample;
        crc = add_u16_to_crc(crc, (uint32_t)((sample * maxima[i % 3] + full / 2) / full));
    }
    for (int c = 0; c < 3; c++)
        expect(name, "a channel's sum", sums[c], fields[SUMS + c], 10);
    expect(name, "the CRC", ~crc, fields[CRC], 16);
}

static void check_array(char **fields, loaded_file *file) {
    enum { DESCR = 2, SHAPE = 4, COUNT, VALUES };
    expect(fields[0], "the count", file->data.count, fields[COUNT], 10);
    expect(fields[0], "the item size", rungs_type_size(file->data.type), fields[DESCR] + 2, 10);
    assert_int_equal(rungs_type_name(file->data.type)[0],
                     fields[DESCR][1] == 'b' ? 'u' : fields[DESCR][1]);
    char *next = fields[SHAPE];
    for (int d = 0; d < file->dimensions; d++)
        assert_int_equal(file->shape[d], strtoull(next + 1, &next, 10));

    strings values = strings_split(fields[VALUES], ',');
    assert_int_equal(values.count, file->data.count);
    for (size_t i = 0; i < values.count; i++) {
        double expected = same(values.items[i], "True") ? 1 : strtod(values.items[i], NULL);
        double found = nearest_double(number_at(file->data.type, file->data.values, i));
        if (found != expected && !(isnan(found) && isnan(expected)))
            fail_msg("%s: value %zu is %g, not %s", fields[0], i, found, values.items[i]);
    }
    strings_free(&values);
}

static void check_truncations(char **fields, loaded_file *file) {
    char *path = must_format("%s/%s", folder, fields[0]);
    text contents = {0};
    failure why;
    assert_true(read_file(path, &contents, &why));
    char name[16];
    snprintf(name, sizeof name, "cut.%s", file->format);
    for (size_t eighths = 1; eighths < 8; eighths++)
        CHECK_CASES({contents.chars, contents.length * eighths / 8, "!truncated", {.path = name}});
    text_free(&contents);
    free(path);
}

TEST(images) {
    check_each_row("expected.tsv", check_image);
}

TEST(arrays) {
    check_each_row("expected_npy.tsv", check_array);
}

TEST(truncated_files_are_refused) {
    check_each_row("expected.tsv", check_truncations);
    check_each_row("expected_npy.tsv", check_truncations);
}

int main(void) {
    enum { SKIPPED = 77 };
    folder = getenv("RUNGS_FORMATS");
    if (!folder || !path_exists(folder)) {
        puts("skipped: RUNGS_FORMATS does not name a folder of sample files");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(images), cmocka_unit_test(arrays),
                                       cmocka_unit_test(truncated_files_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
