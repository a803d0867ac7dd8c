#include "datasets/picture.h"

#include <math.h>
#include <png.h>

#include "support/alloc.h"

enum { RGB = 3 };

/* From the fastest escape to the slowest: night blue, through ice and gold, to embers. */
static const uint8_t RAMP[][RGB] = {{6, 10, 48},     {14, 40, 112},   {36, 112, 200},
                                    {150, 208, 240}, {250, 250, 232}, {255, 190, 50},
                                    {214, 84, 16},   {110, 20, 30}};

/* Logarithmic, because most points leave within a few steps and the detail is in the rest. */
static void colour_level(uint32_t level, uint32_t top_level, uint8_t *pixel) {
    if (level >= top_level) {
        pixel[0] = pixel[1] = pixel[2] = 0;
        return;
    }
    size_t last = COUNT_OF(RAMP) - 1;
    double place = pow(log1p(level) / log1p(top_level), 1.5) * (double)last;
    size_t stop = (size_t)place;
    for (int c = 0; c < RGB; c++)
        pixel[c] = (uint8_t)lround(RAMP[stop][c] +
                                   (place - (double)stop) * (RAMP[stop + 1][c] - RAMP[stop][c]));
}

bool write_levels_png(FILE *out, const void *contents, failure *why) {
    const answer *result = contents;
    if (result->rows == 0 || result->grid_width == 0)
        return fail(why, "a picture needs at least one pixel");
    array pixels;
    if (!array_allocate(&pixels, RUNGS_U8, RGB * result->rows, why))
        return false;
    const uint32_t *levels = result->columns[0].values;
    for (uint64_t i = 0; i < result->rows; i++)
        colour_level(levels[i * result->columns[0].stride], result->top_level,
                     (uint8_t *)pixels.values + RGB * i);

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)result->grid_width,
                       .height = (png_uint_32)(result->rows / result->grid_width),
                       .format = PNG_FORMAT_RGB};
    bool ok = png_image_write_to_stdio(&image, out, 0, pixels.values, 0, NULL) ||
              fail(why, "%s", image.message);
    array_free(&pixels);
    return ok;
}
