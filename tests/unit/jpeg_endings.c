/* A JPEG is read if all its pixels are there, whatever follows them, and only then. */
#include "loading.h"

#include <jpeglib.h>

enum { SIDE = 48, SAMPLES = SIDE * SIDE * 3 };
enum { BASELINE, PROGRESSIVE, RESTARTS, KINDS };

/* Without its end marker. */
static text encode_noise(int kind) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL, row[SIDE * 3];
    unsigned long length = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &length);
    jpeg.image_width = jpeg.image_height = SIDE;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg.restart_interval = kind == RESTARTS ? 2 : 0;
    if (kind == PROGRESSIVE)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (unsigned short seed[3] = {1}; jpeg.next_scanline < SIDE;) {
        for (size_t i = 0; i < sizeof row; i++)
            row[i] = (unsigned char)nrand48(seed);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    text out = {0};
    text_add_bytes(&out, (const char *)bytes, length - 2);
    free(bytes);
    return out;
}

/* No data if it is refused. */
static loaded_file load_ending(const text *body, size_t kept, const char *ending, size_t length) {
    text whole = {0};
    text_add_bytes(&whole, body->chars, kept);
    text_add_bytes(&whole, ending, length);
    source in = source_in_memory(whole.chars, whole.length);
    loaded_file file;
    failure why;
    load_source(&in, &(load_request){.path = "input.jpg"}, &file, &why);
    text_free(&whole);
    return file;
}

TEST(whatever_follows_the_pixels_gives_only_a_warning) {
    static const struct {
        const char *bytes;
        size_t length;
    } endings[] = {{BYTES("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\xd9")},
                   {BYTES("")},
                   {BYTES("\xff")},
                   {BYTES("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")},
                   {BYTES("written by some camera or other")},
                   {BYTES("\xff\x02 is no marker \xff\xd9")},
                   {BYTES("\xff\xd8\xff\xe0")}};
    for (int kind = 0; kind < KINDS; kind++) {
        text body = encode_noise(kind);
        loaded_file sound = load_ending(&body, body.length, BYTES("\xff\xd9"));
        assert_int_equal(sound.data.count, SAMPLES);
        assert_string_equal(sound.warning, "");
        for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
            loaded_file file = load_ending(&body, body.length, endings[i].bytes, endings[i].length);
            assert_int_equal(file.data.count, SAMPLES);
            assert_memory_equal(file.data.values, sound.data.values, SAMPLES);
            assert_non_null(strstr(file.warning, "every pixel was read"));
            array_free(&file.data);
        }
        array_free(&sound.data);
        text_free(&body);
    }
}

TEST(missing_pixels_are_refused) {
    static const char zeros[4 * SAMPLES];
    for (int kind = 0; kind < KINDS; kind++) {
        text body = encode_noise(kind);
        for (size_t kept = 0; kept < body.length; kept++)
            assert_null(load_ending(&body, kept, BYTES("")).data.values);
        assert_null(load_ending(&body, body.length - 20, BYTES("\xff\xd9")).data.values);
        assert_null(load_ending(&body, body.length - 300, zeros, sizeof zeros).data.values);
        text_free(&body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_follows_the_pixels_gives_only_a_warning),
        cmocka_unit_test(missing_pixels_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
