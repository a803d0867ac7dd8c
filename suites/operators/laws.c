/* Tries a user's operator on sampled elements. A parallel scan regroups its operands and pads its
 * tiles with the identity, so with a law broken every rung but the first would merely look wrong.
 */
#include <math.h>
#include <stdio.h>

#include "suites/operators/fold.h"
#include "suites/operators/own.h"

enum { SAMPLES = 2048 };

typedef struct words {
    char chars[200];
} words;

static words in_words(const own_operator *op, element value) {
    words out = {""};
    int count = members_of(op);
    for (int i = 0; i < count; i++) {
        rungs_number number =
            rungs_format(op->members[i].type, value.bytes + op->members[i].offset);
        size_t used = strlen(out.chars);
        snprintf(out.chars + used, sizeof out.chars - used, "%s%s%s",
                 i           ? ", "
                 : count > 1 ? "("
                             : "",
                 number.chars, i && i == count - 1 ? ")" : "");
    }
    return out;
}

typedef enum likeness { UNLIKE, WITHIN_ROUNDING, ALIKE } likeness;

/* Rounding is judged against the operands as well, since a result may be what is left of them after
 * cancellation. It may cost half of a float's digits. */
static likeness compare(const own_operator *op, element a, element b, const element *operands,
                        int count) {
    likeness found = ALIKE;
    for (int i = 0; i < members_of(op); i++) {
        rungs_member one = op->members[i];
        double x = real_member(op, a, i), y = real_member(op, b, i), scale = fmin(fabs(x), fabs(y));
        if (x == y || (rungs_type_is_float(one.type) && isnan(x) && isnan(y)) ||
            memcmp(a.bytes + one.offset, b.bytes + one.offset, rungs_type_size(one.type)) == 0)
            continue;
        for (int j = 0; j < count; j++)
            scale = fmax(scale, fabs(real_member(op, operands[j], i)));
        if (!isfinite(x - y) || fabs(x - y) > scale * (one.type == RUNGS_F32 ? 0x1p-12 : 0x1p-26))
            return UNLIKE;
        found = WITHIN_ROUNDING;
    }
    return found;
}

bool identity_holds(const own_operator *op, element value) {
    element none = op->identity();
    element before = op->combine(none, value), after = op->combine(value, none);
    if (!compare(op, before, value, NULL, 0))
        return rungs_refuse("identity() is not an identity: combine(%s, %s) is %s",
                            in_words(op, none).chars, in_words(op, value).chars,
                            in_words(op, before).chars);
    return compare(op, after, value, NULL, 0) ||
           rungs_refuse("identity() is not an identity: combine(%s, %s) is %s",
                        in_words(op, value).chars, in_words(op, none).chars,
                        in_words(op, after).chars);
}

static bool holds_for(const own_operator *op, const element x[3], bool *rounds) {
    element ab = op->combine(x[0], x[1]), ba = op->combine(x[1], x[0]);
    element left = op->combine(ab, x[2]), right = op->combine(x[0], op->combine(x[1], x[2]));
    likeness regrouped = compare(op, left, right, x, 3);
    likeness swapped = op->commutes ? compare(op, ab, ba, x, 2) : ALIKE;
    *rounds |= regrouped == WITHIN_ROUNDING || swapped == WITHIN_ROUNDING;
    if (!regrouped)
        return rungs_refuse("combine() is not associative: for a = %s, b = %s and c = %s, "
                            "(a b) c is %s, but a (b c) is %s",
                            in_words(op, x[0]).chars, in_words(op, x[1]).chars,
                            in_words(op, x[2]).chars, in_words(op, left).chars,
                            in_words(op, right).chars);
    return swapped ||
           rungs_refuse("RUNGS_COMMUTES is set, but for a = %s and b = %s, a b is %s and b a is %s",
                        in_words(op, x[0]).chars, in_words(op, x[1]).chars, in_words(op, ab).chars,
                        in_words(op, ba).chars);
}

/* A byte of the element that no field covers and that is not padding would go unchecked. */
static bool fields_are_complete(const own_operator *op) {
    size_t end = 0;
    for (int i = 0; i < members_of(op); i++) {
        size_t size = rungs_type_size(op->members[i].type);
        if (op->members[i].offset < end || op->members[i].offset - end >= size ||
            op->members[i].offset % size || op->alignment < size)
            return false;
        end = op->members[i].offset + size;
    }
    return op->size - end < op->alignment;
}

bool obeys_the_laws(const own_operator *op, bool *rounds) {
    /* The second is full of ties. */
    static const char *const generators[] = {"uniform", "small"};
    static element samples[SAMPLES * 8], elements[SAMPLES];
    rungs_dataset wanted = dataset_for(op);
    *rounds = false;
    if (!fields_are_complete(op))
        return rungs_refuse("RUNGS_FIELDS must name every field of elem, in order and unpacked");
    for (size_t kind = 0; kind < sizeof generators / sizeof *generators; kind++) {
        rungs_generate(generators[kind], 1, &(rungs_samples){wanted.usual_type, 1}, samples,
                       SAMPLES * (uint64_t)wanted.fields);
        make_elements(op, samples, true, SAMPLES, elements);
        for (uint64_t i = 0; i + 4 <= SAMPLES; i++) {
            element x[4];
            for (uint64_t j = 0; j < 4; j++)
                x[j] = element_at(op, elements, i + j);
            /* Results are operands too. */
            element grown[3] = {x[0], op->combine(x[1], x[2]), x[3]};
            if (!holds_for(op, x, rounds) || !holds_for(op, grown, rounds))
                return false;
        }
        for (uint64_t i = 0; i < SAMPLES; i++)
            if (!identity_holds(op, element_at(op, elements, i)))
                return false;
    }
    return identity_holds(op, op->identity());
}

static bool vet(const void *facts) {
    bool rounds;
    return obeys_the_laws(facts, &rounds);
}

const rungs_header_kind OPERATOR_HEADER = {"suites/operators/describer.c", vet};
