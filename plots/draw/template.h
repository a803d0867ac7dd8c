/* The files of plots/templates, and filling their {{blanks}}. */
#ifndef RUNGS_PLOTS_DRAW_TEMPLATE_H
#define RUNGS_PLOTS_DRAW_TEMPLATE_H

#include "support/text.h"

extern const char template_page_gp[], template_lines_gp[], template_curves_gp[],
    template_counts_gp[], template_bars_gp[], template_lengths_gp[], template_spreads_gp[],
    template_heatmap_gp[], template_terminal_gp[], template_report_html[];

typedef struct blanks {
    strings names;
    text *values;
} blanks;

/* The text that goes in place of {{name}}; valid until another name is asked for. */
text *blank(blanks *list, const char *name);

/* Adds the template with its blanks filled, and frees them. A value is never searched for blanks.
 */
void fill_template(text *out, const char *template, blanks *list);

/* Adds a gnuplot string that shows the text as it is and can run nothing. */
void add_quoted(text *out, const char *string);

#endif
