#include "plots/plots.h"

#include <stdlib.h>

#include "plots/draw/gnuplot.h"
#include "plots/gallery.h"
#include "results/load.h"
#include "support/alloc.h"

bool plot_folder(const char *results_folder, size_t *charts_drawn, failure *why) {
    saved_run run;
    charts list = {0};
    bool ok = load_run(results_folder, &run, why);
    if (ok) {
        chosen_run whole = {&run, all_rows(&run)};
        list = find_charts(&whole, 1, &(chart_options){0});
        rows_free(&whole.rows);
    }
    canvas page = {.formats = strings_split(DEFAULT_FORMATS, ',')};
    char *folder = must_format("%s/charts", results_folder);
    ok = ok && (list.count == 0 || save_charts(&list, &page, folder, why));
    *charts_drawn = ok ? list.count : 0;
    free(folder);
    strings_free(&page.formats);
    charts_free(&list);
    saved_run_free(&run);
    return ok;
}
