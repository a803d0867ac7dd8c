/* Makes the elements of a user's operator from a dataset's numbers. */
#include <math.h>

#include "suites/operators/own.h"

int members_of(const own_operator *op) {
    int count = 0;
    while (op->members[count].type)
        count++;
    return count;
}

/* Fields of several types are read as doubles. */
rungs_dataset dataset_for(const own_operator *op) {
    rungs_dataset wanted = {op->members[0].type, .fields = op->from_sample ? 1 : members_of(op)};
    for (int i = 0; i < wanted.fields; i++)
        if (op->members[i].type != op->members[0].type)
            wanted.usual_type = RUNGS_F64;
    return wanted;
}

/* A generator's fractions would all become zero, so an integer takes their random bits. */
static void convert(double value, bool generated, rungs_type type, unsigned char *to) {
    float narrow = (float)value;
    if (generated && value != floor(value))
        value = ldexp(value, 53);
    uint64_t whole = fabs(value) < 0x1p63 ? (uint64_t)(int64_t)value : 0;
    memcpy(to, type == RUNGS_F32 ? (const void *)&narrow : &whole, rungs_type_size(type));
}

void make_elements(const own_operator *op, const void *samples, bool generated, uint64_t n,
                   void *elements) {
    rungs_dataset given = dataset_for(op);
    size_t size = rungs_type_size(given.usual_type);
#pragma omp parallel for if (n > 1 << 20)
    for (uint64_t i = 0; i < n; i++) {
        const char *sample = (const char *)samples + i * size * (size_t)given.fields;
        element made = op->from_sample ? op->from_sample(sample, i) : (element){{0}};
        for (int field = 0; !op->from_sample && field < given.fields; field++, sample += size) {
            unsigned char *to = made.bytes + op->members[field].offset;
            if (op->members[field].type == given.usual_type)
                memcpy(to, sample, size);
            else
                convert(*(const double *)sample, generated, op->members[field].type, to);
            if (op->is_boolean[field])
                *to = generated ? *to & 1 : *to != 0;
        }
        memcpy((char *)elements + i * op->size, made.bytes, op->size);
    }
}

element element_at(const own_operator *op, const void *elements, uint64_t index) {
    element value = {{0}};
    memcpy(value.bytes, (const char *)elements + index * op->size, op->size);
    return value;
}

double real_member(const own_operator *op, element value, int member) {
    const unsigned char *at = value.bytes + op->members[member].offset;
    float narrow;
    double wide = NAN;
    if (op->members[member].type == RUNGS_F64)
        memcpy(&wide, at, sizeof wide);
    if (op->members[member].type != RUNGS_F32)
        return wide;
    memcpy(&narrow, at, sizeof narrow);
    return narrow;
}
