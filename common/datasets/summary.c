/* What was read from a file, and the traits that a problem's speed depends on. */
#include <inttypes.h>

#include "datasets/load.h"
#include "datasets/number.h"

typedef struct traits {
    uint64_t least, greatest; /* indices */
    uint64_t zeros, nans, runs;
} traits;

static bool is_less(number a, number b) {
    if (!a.whole || !b.whole)
        return nearest_double(a) < nearest_double(b);
    if (a.negative != b.negative)
        return a.negative;
    return a.negative ? a.magnitude > b.magnitude : a.magnitude < b.magnitude;
}

static bool same_bits(number a, number b) {
    return a.whole == b.whole && a.negative == b.negative && a.magnitude == b.magnitude;
}

static traits measure(const array *data) {
    traits found = {0};
    number least = {0}, greatest = {0}, previous = {0};
    for (uint64_t i = 0; i < data->count; i++) {
        number value = number_at(data->type, data->values, i);
        found.runs += i == 0 || !same_bits(value, previous);
        found.zeros += value.whole && value.magnitude == 0;
        previous = value;
        if (!value.whole && isnan(value.real)) {
            found.nans++;
            continue;
        }
        bool first = i == found.nans;
        if (first || is_less(value, least)) {
            least = value;
            found.least = i;
        }
        if (first || is_less(greatest, value)) {
            greatest = value;
            found.greatest = i;
        }
    }
    return found;
}

static void print_shape(FILE *out, const loaded_file *file) {
    fprintf(out, "  shape            %s", file->dimensions ? "" : "scalar");
    for (int d = 0; d < file->dimensions; d++)
        fprintf(out, "%s%" PRIu64, d ? " x " : "", file->shape[d]);
    fprintf(out, "\n  values           %" PRIu64 " (%s)\n", file->data.count,
            format_bytes(file->data.count * rungs_type_size(file->data.type)).chars);
}

static void print_traits(FILE *out, const array *data) {
    traits found = measure(data);
    if (found.nans < data->count)
        fprintf(out, "  range            %s to %s\n",
                format_value(data->type, data->values, found.least).chars,
                format_value(data->type, data->values, found.greatest).chars);
    if (found.nans)
        fprintf(out, "  NaNs             %" PRIu64 "\n", found.nans);
    fprintf(out, "  zeros            %.1f%% (%" PRIu64 ")\n",
            100.0 * (double)found.zeros / (double)data->count, found.zeros);
    fprintf(out, "  mean run length  %.2f\n", (double)data->count / (double)found.runs);
}

void print_file_summary(FILE *out, const char *path, const loaded_file *file) {
    fprintf(out, "%s\n  format           %s\n  type             %s\n", path, file->format,
            rungs_type_name(file->data.type));
    print_shape(out, file);
    if (file->data.count)
        print_traits(out, &file->data);
    if (file->how_read[0])
        fprintf(out, "  read as          %s\n", file->how_read);
}
