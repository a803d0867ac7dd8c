/* The buffers and the reference for a user's operator. */
#include "suites/operators/own.h"

#include <float.h>
#include <math.h>

enum { OWN_SAMPLES, OWN_IN, OWN_OUT, OWN_BOUNDS };

/* In the case's memo. */
enum { ROUNDS };

/* A rung's order of combining is a third one, which may stray further than the two that are tried.
 */
enum { DRIFT_MARGIN = 8 };
static const double LOOSE_SHARE = 0.01;

static double error_bound(const rungs_case *job, uint64_t index, double found, unsigned flags) {
    (void)found, (void)flags;
    uint64_t members = (uint64_t)members_of(job->variant_facts);
    const double *bounds = operator_buffers(job)[OWN_BOUNDS].values;
    return job->memo[ROUNDS] ? bounds[index / members / BOUND_SPAN * members + index % members] : 0;
}

static bool has_floats(const own_operator *op) {
    for (int i = 0; i < members_of(op); i++)
        if (rungs_type_is_float(op->members[i].type))
            return true;
    return false;
}

rungs_buffer *settle_own_operator(rungs_case *job, const void *in, const void *out,
                                  uint64_t outputs) {
    const own_operator *op = job->variant_facts;
    rungs_dataset given = dataset_for(op);
    rungs_type word = op->alignment >= 8   ? RUNGS_U64
                      : op->alignment == 4 ? RUNGS_U32
                      : op->alignment == 2 ? RUNGS_U16
                                           : RUNGS_U8;
    uint64_t words = op->size / rungs_type_size(word);
    rungs_private(job, "samples", given.usual_type, job->n * (uint64_t)given.fields)->fields =
        given.fields;
    rungs_buffer *input = rungs_input(job, "in", in, word, job->n * words);
    rungs_buffer *output = rungs_output(job, "out", out, word, outputs * words);
    input->derived = true;
    input->fields = output->fields = (int)words;
    input->members = output->members = op->members;
    if (has_floats(op)) {
        output->error_bound = error_bound;
        rungs_private(job, "bounds", RUNGS_F64,
                      (outputs / BOUND_SPAN + 1) * (uint64_t)members_of(op));
    }
    return output;
}

/* Prefixes combined as a balanced tree would, whose rounding grows only with log n. Like the digits
 * of a binary counter, each level holds a block of elements, and the total of all up to its end. */
typedef struct tree {
    struct {
        element block, prefix;
    } levels[65];
    int depth;
} tree;

static element tree_add(const own_operator *op, tree *self, uint64_t index, element next) {
    for (; index & 1; index >>= 1)
        next = op->combine(self->levels[self->depth--].block, next);
    element prefix = op->combine(self->levels[self->depth].prefix, next);
    self->levels[++self->depth].block = next;
    return self->levels[self->depth].prefix = prefix;
}

/* For one float field: its largest value so far, and the most that the two orders have differed. */
typedef struct spread {
    double largest, drift;
} spread;

static void widen_spread(spread *so_far, double by_tree, double in_order) {
    so_far->largest = isfinite(by_tree) ? fmax(so_far->largest, fabs(by_tree)) : so_far->largest;
    if (by_tree != in_order && !(isnan(by_tree) && isnan(in_order)))
        so_far->drift =
            isfinite(by_tree - in_order) ? fmax(so_far->drift, fabs(by_tree - in_order)) : INFINITY;
}

static double bound_of(const own_operator *op, int member, spread so_far) {
    double roundoff = op->members[member].type == RUNGS_F32 ? FLT_EPSILON : DBL_EPSILON;
    return op->tolerance > 0
               ? op->tolerance * so_far.largest
               : TREE_ROUNDINGS * roundoff * so_far.largest + DRIFT_MARGIN * so_far.drift;
}

/* Nothing is known of the operator's errors, so they are measured: the answer is the tree's, and
 * its distance from the fold in order says how much the order matters. */
static void fold_segment_twice(rungs_case *job, fold_kind kind, rungs_segments segments, uint64_t s,
                               spread *spreads) {
    const own_operator *op = job->variant_facts;
    char *out = operator_buffers(job)[OWN_OUT].values;
    double *bounds = operator_buffers(job)[OWN_BOUNDS].values;
    int members = members_of(op);
    element in_order = op->identity(), by_tree = in_order;
    tree prefixes;
    prefixes.depth = 0;
    prefixes.levels[0].prefix = in_order;
    for (uint64_t first = segment_start(segments, s), i = first; i < segment_start(segments, s + 1);
         i++) {
        element next = element_at(op, operator_buffers(job)[OWN_IN].values, i), before = by_tree;
        in_order = op->combine(in_order, next);
        by_tree = tree_add(op, &prefixes, i - first, next);
        if (kind != FOLD_TOTAL)
            memcpy(out + i * op->size, kind == FOLD_INCLUSIVE ? &by_tree : &before, op->size);
        uint64_t row = (kind == FOLD_TOTAL ? s : i) / BOUND_SPAN * (uint64_t)members;
        for (int m = 0; m < members; m++) {
            widen_spread(&spreads[m], real_member(op, by_tree, m), real_member(op, in_order, m));
            bounds[row + (uint64_t)m] = bound_of(op, m, spreads[m]);
        }
    }
    if (kind == FOLD_TOTAL)
        memcpy(out + s * op->size, &by_tree, op->size);
}

static void fold_with_rounding(rungs_case *job, const own_operator *op, fold_kind kind,
                               rungs_segments segments) {
    int members = members_of(op);
    spread spreads[LARGEST_ELEMENT] = {0};
    memset(operator_buffers(job)[OWN_BOUNDS].values, 0,
           operator_buffers(job)[OWN_BOUNDS].capacity * sizeof(double));
    for (uint64_t s = 0; s < segments.count; s++)
        fold_segment_twice(job, kind, segments, s, spreads);
    for (int m = 0; m < members; m++) {
        double share = bound_of(op, m, spreads[m]) / spreads[m].largest;
        if (share == INFINITY)
            rungs_refuse("field %d of the operator overflows on %s in one order of combining and "
                         "not in another, so no answer could be checked",
                         m + 1, job->data);
        else if (share > LOOSE_SHARE)
            rungs_note(job, "field %d rounds so much that it is checked only to within %.2g%%",
                       m + 1, 100 * share);
    }
}

void fold_own_operator(rungs_case *job, fold_kind kind, rungs_segments segments) {
    const own_operator *op = job->variant_facts;
    void *in = operator_buffers(job)[OWN_IN].values;
    bool rounds;
    make_elements(op, operator_buffers(job)[OWN_SAMPLES].values, !job->file, job->n, in);
    if (!obeys_the_laws(op, &rounds))
        return;
    /* A file may have values that no generator makes, such as negative ones. */
    for (uint64_t i = 0; job->file && i < job->n; i++)
        if (!identity_holds(op, element_at(op, in, i)))
            return;
    job->memo[ROUNDS] = has_floats(op) && (rounds || op->tolerance > 0);
    if (job->memo[ROUNDS]) {
        fold_with_rounding(job, op, kind, segments);
        return;
    }
    char *out = operator_buffers(job)[OWN_OUT].values;
    for (uint64_t s = 0; s < segments.count; s++) {
        uint64_t first = segment_start(segments, s);
        op->fold((char *)in + first * op->size, out + (kind == FOLD_TOTAL ? s : first) * op->size,
                 segment_start(segments, s + 1) - first, kind);
    }
}
