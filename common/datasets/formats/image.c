#include "datasets/formats/image.h"

#include <inttypes.h>

/* A fuzzer would spend its time filling large pictures. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { PIXEL_LIMIT = 1 << 16 };
#else
enum { PIXEL_LIMIT = 1 << 30 };
#endif

int palette_channels(const palette *colours) {
    for (unsigned i = 0; i < colours->count; i++) {
        const uint8_t *rgb = colours->colours[i];
        if (rgb[0] != rgb[1] || rgb[1] != rgb[2])
            return 3;
    }
    return 1;
}

bool allocate_image(loaded_file *file, uint64_t width, uint64_t height, int channels,
                    rungs_type type, uint64_t most_pixels, failure *why) {
    char claim[96];
    snprintf(claim, sizeof claim, "the header claims %" PRIu64 " x %" PRIu64 " pixels", width,
             height);
    if (width == 0 || height == 0)
        return fail(why, "corrupt: %s", claim);
    if (width > most_pixels / height)
        return fail(why, "truncated or corrupt: %s, more than the file can hold", claim);
    if (width > PIXEL_LIMIT / height)
        return fail(why, "%s, and the limit is %s", claim, format_count(PIXEL_LIMIT).chars);
    file->channels = channels;
    file->dimensions = channels == 1 ? 2 : 3;
    file->shape[0] = height;
    file->shape[1] = width;
    file->shape[2] = channels == 1 ? 0 : 3;
    note_choice(file, "%s, %" PRIu64 " wide and %" PRIu64 " high", channels == 1 ? "grey" : "RGB",
                width, height);
    return allocate_values(&file->data, type, width * height * (uint64_t)channels, why);
}

bool expand_palette(loaded_file *file, const palette *colours, failure *why) {
    uint8_t *samples = file->data.values;
    size_t channels = (size_t)file->channels;
    for (uint64_t pixel = file->data.count / channels; pixel-- > 0;) {
        unsigned index = samples[pixel];
        if (index >= colours->count)
            return fail(why, "corrupt: a pixel has colour %u, and the palette holds only %u", index,
                        colours->count);
        for (size_t c = 0; c < channels; c++)
            samples[pixel * channels + c] = colours->colours[index][c];
    }
    note_choice(file, "palette expanded");
    return true;
}
