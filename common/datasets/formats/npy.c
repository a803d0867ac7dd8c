/* The values of a .npy file, brought to this machine's byte order and to C order. */
#include <inttypes.h>

#include "core/portable.h"
#include "datasets/formats/format.h"
#include "datasets/formats/npy_header.h"
#include "datasets/number.h"

static bool count_values(const npy_header *header, uint64_t bytes, uint64_t *count, failure *why) {
    bool overflow = false, empty = false;
    *count = 1;
    for (int d = 0; d < header->dimensions; d++) {
        overflow |= __builtin_mul_overflow(*count, header->shape[d], count);
        empty |= header->shape[d] == 0;
    }
    if (overflow && !empty)
        return fail(why, "corrupt .npy header: its shape has more than 2^64 values");
    if (*count > bytes / header->item_size)
        return fail(why,
                    "truncated: the header promises %" PRIu64 " values, and there are %" PRIu64,
                    *count, bytes / header->item_size);
    uint64_t extra = bytes - *count * header->item_size;
    return extra == 0 ||
           fail(why, "%" PRIu64 " bytes follow the array; a .npy file must hold just one", extra);
}

/* In the file the first index varies fastest. A piece at a time, to need no second array. */
static bool read_fortran_order(const source *in, const npy_header *header, array *out,
                               failure *why) {
    uint64_t stride[LOAD_MAX_DIMENSIONS], index[LOAD_MAX_DIMENSIONS] = {0}, place = 0;
    for (int d = header->dimensions - 1; d >= 0; d--)
        stride[d] = d + 1 == header->dimensions ? 1 : stride[d + 1] * header->shape[d + 1];

    size_t size = header->item_size;
    uint8_t piece[1 << 16];
    for (uint64_t done = 0, total = out->count * size; done < total; done += sizeof piece) {
        size_t length = min_u64(sizeof piece, total - done);
        if (!source_copy(in, header->data_offset + done, length, piece, why))
            return false;
        for (size_t at = 0; at < length; at += size) {
            memcpy((char *)out->values + place * size, piece + at, size);
            for (int d = 0; d < header->dimensions; d++) {
                place += stride[d];
                if (++index[d] < header->shape[d])
                    break;
                place -= stride[d] * index[d];
                index[d] = 0;
            }
        }
    }
    return true;
}

static void swap_bytes(void *values, uint64_t count, size_t size) {
    for (uint64_t i = 0; i < count; i++) {
        if (size == 2)
            WRITE_AS(uint16_t, values, i, __builtin_bswap16(READ_AS(uint16_t, values, i)));
        else if (size == 4)
            WRITE_AS(uint32_t, values, i, __builtin_bswap32(READ_AS(uint32_t, values, i)));
        else if (size == 8)
            WRITE_AS(uint64_t, values, i, __builtin_bswap64(READ_AS(uint64_t, values, i)));
    }
}

static float half_to_float(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(fraction + 1024), exponent - 25);
    return bits >> 15 ? -size : size;
}

static void make_native(const npy_header *header, loaded_file *file) {
    void *values = file->data.values;
    if (header->big_endian)
        swap_bytes(values, file->data.count, header->item_size);
    if (header->is_bool) {
        note_choice(file, "bool taken as 0 and 1");
        for (uint64_t i = 0, count = file->data.count; i < count; i++)
            WRITE_AS(uint8_t, values, i, READ_AS(uint8_t, values, i) != 0);
    }
    if (header->item_size < rungs_type_size(header->type)) {
        note_choice(file, "float16 widened");
        for (uint64_t i = file->data.count; i-- > 0;)
            WRITE_AS(float, values, i, half_to_float(READ_AS(uint16_t, values, i)));
    }
}

static bool read_npy(source *in, const load_request *request, loaded_file *file, failure *why) {
    (void)request;
    npy_header header;
    uint64_t count;
    if (!read_npy_header(in, &header, why) ||
        !count_values(&header, in->length - header.data_offset, &count, why) ||
        !allocate_values(&file->data, header.type, count, why))
        return false;
    file->dimensions = header.dimensions;
    memcpy(file->shape, header.shape, sizeof file->shape);

    bool reorder = header.fortran_order && header.dimensions > 1;
    if (reorder)
        note_choice(file, "Fortran order, flattened in C order");
    bool ok = reorder ? read_fortran_order(in, &header, &file->data, why)
                      : source_copy(in, header.data_offset, count * header.item_size,
                                    file->data.values, why);
    if (ok)
        make_native(&header, file);
    return ok;
}

const file_format NPY_FORMAT = {"npy", "npy", "npy ", has_npy_signature, read_npy};
