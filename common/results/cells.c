#include "results/cells.h"

#include "results/load_table.h"
#include "support/alloc.h"

const char *cell_named(named_record line, const char *column) {
    long index = strings_find(line.header, column);
    return (size_t)index < line.cells->count ? line.cells->items[index] : "";
}

static bool read_figure(const char *word, double *value) {
    return read_saved_real(word, value) && *value > 1e-15 && *value < 1e15;
}

double figure_of(named_record line, const char *column, double otherwise) {
    double value;
    return read_figure(cell_named(line, column), &value) ? value : otherwise;
}

void add_figures_of(figures *list, named_record line, const char *column) {
    strings words = strings_split(cell_named(line, column), ' ');
    double value;
    for (size_t i = 0; i < words.count; i++)
        if (read_figure(words.items[i], &value))
            APPEND(list->items, list->count, value);
    strings_free(&words);
}
