/* An operator from a user's header (rungs_operator.h), as scan and reduce see it. */
#ifndef RUNGS_SUITES_OPERATORS_OWN_H
#define RUNGS_SUITES_OPERATORS_OWN_H

#include "suites/operators/outputs.h"

enum { LARGEST_ELEMENT = 16 };

typedef struct element {
    _Alignas(LARGEST_ELEMENT) unsigned char bytes[LARGEST_ELEMENT];
} element;

/* What describer.c makes of the header. */
typedef struct own_operator {
    size_t size, alignment;
    rungs_member members[LARGEST_ELEMENT + 1]; /* ends with {0} */
    bool is_boolean[LARGEST_ELEMENT];
    bool commutes;
    double tolerance; /* 0 unless the header gives one */
    element (*identity)(void);
    element (*combine)(element earlier, element later);
    /* Null where the data gives every field. */
    element (*from_sample)(const void *sample, uint64_t position);
    /* From left to right. */
    void (*fold)(const void *in, void *out, uint64_t n, fold_kind kind);
} own_operator;

/* elements.c */
int members_of(const own_operator *op);
rungs_dataset dataset_for(const own_operator *op);
void make_elements(const own_operator *op, const void *samples, bool generated, uint64_t n,
                   void *elements);
element element_at(const own_operator *op, const void *elements, uint64_t index);
/* NaN for a member that is not a float. */
double real_member(const own_operator *op, element value, int member);

/* laws.c. Both refuse with the elements that break a law. */
bool identity_holds(const own_operator *op, element value);
bool obeys_the_laws(const own_operator *op, bool *rounds);

/* own.c */
rungs_buffer *settle_own_operator(rungs_case *job, const void *in, const void *out,
                                  uint64_t outputs);
void fold_own_operator(rungs_case *job, fold_kind kind, rungs_segments segments);

#endif
