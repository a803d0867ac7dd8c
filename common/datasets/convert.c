#include "datasets/convert.h"

#include <inttypes.h>

#include "support/text.h"

rungs_type narrowest_type(unsigned types) {
    return (rungs_type)__builtin_ctz(types & INTEGER_TYPES ? types & INTEGER_TYPES : types);
}

bool recast_values(array *values, rungs_type type, uint64_t capacity, failure *why) {
    rungs_type old = values->type;
    if (rungs_type_size(type) > rungs_type_size(old)) {
        if (!array_reserve(values, type, capacity, why))
            return false;
        for (uint64_t i = values->count; i-- > 0;)
            put_number(type, values->values, i, number_at(old, values->values, i));
        values->type = type;
        return true;
    }
    for (uint64_t i = 0; type != old && i < values->count; i++)
        put_number(type, values->values, i, number_at(old, values->values, i));
    values->type = type;
    return array_reserve(values, type, capacity, why);
}

void describe_misfit(failure *why, const char *value, unsigned left, unsigned types) {
    text names = {0};
    for (rungs_type type = RUNGS_U8; type < RUNGS_TYPE_COUNT; type++)
        if (left & RUNGS_TYPE_BIT(type))
            text_add_item(&names, left >> type == 1 ? " or " : ", ", rungs_type_name(type));
    describe_failure(why, "%s does not fit %s exactly%s", value, text_string(&names),
                     left == types ? "" : ", and no other type here holds the values before it");
    text_free(&names);
}

bool convert_exactly(array *values, unsigned types, failure *why) {
    if (types & RUNGS_TYPE_BIT(values->type))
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
