/* Compiled for a user's operator, this tells the program what its header defines. */
#include "core/operator.h"
#include "suites/operators/own.h"

/* clang-format off */
#define TYPE_OF(value)                                                                             \
    _Generic((value), bool: RUNGS_U8, char: (char)-1 < 0 ? RUNGS_I8 : RUNGS_U8,                    \
             unsigned char: RUNGS_U8, signed char: RUNGS_I8,                                       \
             unsigned short: RUNGS_U16, short: RUNGS_I16, unsigned: RUNGS_U32, int: RUNGS_I32,     \
             unsigned long: RUNGS_U64, long: RUNGS_I64,                                            \
             unsigned long long: RUNGS_U64, long long: RUNGS_I64,                                  \
             float: RUNGS_F32, double: RUNGS_F64, default: RUNGS_NO_TYPE)
#define IS_BOOLEAN(value) _Generic((value), bool: true, default: false)
/* clang-format on */

static const elem any;

#ifdef RUNGS_FIELDS
#define MEMBER(name) {TYPE_OF(any.name), offsetof(elem, name)},
#define BOOLEAN(name) IS_BOOLEAN(any.name),
#define MUST_BE_A_NUMBER(name)                                                                     \
    _Static_assert(TYPE_OF(any.name) != RUNGS_NO_TYPE,                                             \
                   "RUNGS_FIELDS names single numbers, as in F(m[0]) F(m[1]), and " #name          \
                   " is not one");
#define FIRST_OF(first, ...) first
#define FIRST_AMONG(...) FIRST_OF(__VA_ARGS__)
#define VALUE(name) any.name,
RUNGS_FIELDS(MUST_BE_A_NUMBER)
#define MEMBERS RUNGS_FIELDS(MEMBER)
#define BOOLEANS RUNGS_FIELDS(BOOLEAN)
typedef __typeof__(FIRST_AMONG(RUNGS_FIELDS(VALUE) 0)) sample_type;
#else
_Static_assert(TYPE_OF(any) != RUNGS_NO_TYPE,
               "elem is not a number, so name its fields: #define RUNGS_FIELDS(F) F(a) F(b)");
#define MEMBERS {TYPE_OF(any), 0},
#define BOOLEANS IS_BOOLEAN(any)
typedef elem sample_type;
#endif

_Static_assert(sizeof(elem) <= LARGEST_ELEMENT, "an operator's elem may have at most 16 bytes");

static element boxed(elem value) {
    element box = {{0}};
    memcpy(box.bytes, &value, sizeof value);
    return box;
}

static elem unboxed(element box) {
    elem value;
    memcpy(&value, box.bytes, sizeof value);
    return value;
}

static element boxed_identity(void) {
    return boxed(identity());
}

static element boxed_combine(element earlier, element later) {
    return boxed(combine(unboxed(earlier), unboxed(later)));
}

#ifdef RUNGS_FROM_SAMPLE
static element boxed_from_sample(const void *sample, uint64_t position) {
    (void)position;
    elem made = RUNGS_FROM_SAMPLE(*(sample_type *)sample, position);
    return boxed(made);
}
#endif

static void fold_in_order(const void *from, void *to, uint64_t n, fold_kind kind) {
    const elem *in = from;
    elem *out = to, total = identity();
    for (uint64_t i = 0; i < n; i++) {
        elem before = total;
        total = combine(total, in[i]);
        if (kind != FOLD_TOTAL)
            out[i] = kind == FOLD_INCLUSIVE ? total : before;
    }
    if (kind == FOLD_TOTAL)
        *out = total;
}

RUNGS_API const own_operator rungs_variant_facts = {
    sizeof(elem),
    _Alignof(elem),
    {MEMBERS},
    {BOOLEANS},
    OPERATOR_COMMUTES,
#ifdef RUNGS_TOLERANCE
    RUNGS_TOLERANCE,
#endif
    .identity = boxed_identity,
    .combine = boxed_combine,
#ifdef RUNGS_FROM_SAMPLE
    .from_sample = boxed_from_sample,
#endif
    .fold = fold_in_order,
};
