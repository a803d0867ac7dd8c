#include "datasets/array.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/memory.h"
#include "support/text.h"

static const char *const TYPE_NAMES[RUNGS_TYPE_COUNT] = {"",    "u8",  "i8",  "u16", "i16", "u32",
                                                         "i32", "f32", "u64", "i64", "f64"};

const char *rungs_type_name(rungs_type type) {
    return TYPE_NAMES[type];
}

rungs_type type_named(const char *name) {
    for (rungs_type type = RUNGS_U8; type < RUNGS_TYPE_COUNT; type++)
        if (same(name, TYPE_NAMES[type]))
            return type;
    return RUNGS_NO_TYPE;
}

bool type_is_signed(rungs_type type) {
    return TYPE_NAMES[type][0] == 'i' || rungs_type_is_float(type);
}

/* Linux grants more than it has, and kills the program that then uses it. */
static bool check_room(const array *values, rungs_type type, uint64_t capacity, failure *why) {
    enum { WORTH_ASKING = 64 << 20 };
    uint64_t held = values->count * rungs_type_size(values->type);
    if (capacity <= (held + WORTH_ASKING) / rungs_type_size(type))
        return true;
    uint64_t room = held + host_free_bytes();
    return capacity <= room / rungs_type_size(type) ||
           fail(why, "%" PRIu64 " %s values need more than the %s of memory that is free", capacity,
                rungs_type_name(type), format_bytes(room).chars);
}

bool array_reserve(array *values, rungs_type type, uint64_t capacity, failure *why) {
    if (!check_room(values, type, capacity, why))
        return false;
    void *moved = reallocarray(values->values, capacity ? capacity : 1, rungs_type_size(type));
    if (!moved)
        return fail(why, "not enough memory for %" PRIu64 " %s values", capacity,
                    rungs_type_name(type));
    values->values = moved;
    return true;
}

bool array_allocate(array *out, rungs_type type, uint64_t count, failure *why) {
    *out = (array){type};
    if (!array_reserve(out, type, count, why))
        return false;
    out->count = count;
    return true;
}

/* With small pages, faults cost more than reading a cached file does. */
static void ask_for_huge_pages(char *start, size_t length) {
    enum { HUGE_PAGE = 2 << 20 };
    if (length < 4 * HUGE_PAGE)
        return;
    /* The whole mapping, since realloc cannot move one that has been split. */
    size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    madvise(start - into_page, length + into_page, MADV_HUGEPAGE);
}

bool allocate_values(array *out, rungs_type type, uint64_t count, failure *why) {
    if (!array_allocate(out, type, count, why))
        return false;
    ask_for_huge_pages(out->values, count * rungs_type_size(type));
    return true;
}

void array_free(array *values) {
    free(values->values);
    *values = (array){0};
}

static short_text format_float(float value) {
    short_text out;
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(out.chars, sizeof out.chars, "%.*g", digits, value);
        if (strtof(out.chars, NULL) == value)
            break;
    }
    return out;
}

static int64_t signed_value(rungs_type type, const void *values, uint64_t index) {
    switch (type) {
    case RUNGS_I8:
        return ((const int8_t *)values)[index];
    case RUNGS_I16:
        return ((const int16_t *)values)[index];
    case RUNGS_I32:
        return ((const int32_t *)values)[index];
    case RUNGS_U8:
        return ((const uint8_t *)values)[index];
    case RUNGS_U16:
        return ((const uint16_t *)values)[index];
    case RUNGS_U32:
        return ((const uint32_t *)values)[index];
    default:
        return ((const int64_t *)values)[index];
    }
}

short_text format_value(rungs_type type, const void *values, uint64_t index) {
    if (type == RUNGS_F32)
        return format_float(((const float *)values)[index]);
    if (type == RUNGS_F64)
        return format_real(((const double *)values)[index]);
    short_text out;
    if (type == RUNGS_U64)
        snprintf(out.chars, sizeof out.chars, "%" PRIu64, ((const uint64_t *)values)[index]);
    else
        snprintf(out.chars, sizeof out.chars, "%" PRId64, signed_value(type, values, index));
    return out;
}
