#include "datasets/convert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/text.h"

value_type narrowest_type(unsigned types) {
    return (value_type)__builtin_ctz(types & INTEGER_TYPES ? types & INTEGER_TYPES : types);
}

/* Linux grants more than it has, and kills the program that then uses it. */
static bool check_room(value_type type, uint64_t count, failure *why) {
    static uint64_t memory;
    if (!memory)
        memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return count <= memory / type_size(type) ||
           fail(why, "%" PRIu64 " %s values are more than this machine's %s of memory holds", count,
                type_name(type), format_bytes(memory).chars);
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

bool allocate_values(array *out, value_type type, uint64_t count, failure *why) {
    if (!check_room(type, count, why) || !array_allocate(out, type, count, why))
        return false;
    ask_for_huge_pages(out->values, count * type_size(type));
    return true;
}

static bool resize(array *values, value_type type, uint64_t capacity, failure *why) {
    if (!check_room(type, capacity, why))
        return false;
    void *moved = reallocarray(values->values, capacity ? capacity : 1, type_size(type));
    if (!moved)
        return fail(why, "not enough memory for %" PRIu64 " %s values", capacity, type_name(type));
    values->values = moved;
    return true;
}

bool recast_values(array *values, value_type type, uint64_t capacity, failure *why) {
    value_type old = values->type;
    if (type_size(type) > type_size(old)) {
        if (!resize(values, type, capacity, why))
            return false;
        for (uint64_t i = values->count; i-- > 0;)
            put_number(type, values->values, i, number_at(old, values->values, i));
        values->type = type;
        return true;
    }
    for (uint64_t i = 0; type != old && i < values->count; i++)
        put_number(type, values->values, i, number_at(old, values->values, i));
    values->type = type;
    return resize(values, type, capacity, why);
}

void describe_misfit(failure *why, const char *value, unsigned left, unsigned types) {
    text names = {0};
    for (value_type type = TYPE_U8; type < TYPE_COUNT; type++)
        if (left & TYPE_BIT(type))
            text_add_item(&names, left >> type == 1 ? " or " : ", ", type_name(type));
    describe_failure(why, "%s does not fit %s exactly%s", value, text_string(&names),
                     left == types ? "" : ", and no other type here holds the values before it");
    text_free(&names);
}

bool convert_exactly(array *values, unsigned types, failure *why) {
    if (types & TYPE_BIT(values->type))
        return true;
    unsigned left = types;
    for (uint64_t i = 0; i < values->count; i++) {
        unsigned holding = types_holding(number_at(values->type, values->values, i), left);
        if (!holding) {
            describe_misfit(why, format_value(values->type, values->values, i).chars, left, types);
            return fail(why, "index %" PRIu64 ": %s", i, why->message);
        }
        left = holding;
    }
    return recast_values(values, narrowest_type(left), values->count, why);
}
