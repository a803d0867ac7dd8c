#include "driver/output/table.h"

#include "core/portable.h"

static void print_figure(int width, double value, const char *unit) {
    int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    if (value > 0)
        printf(" %*.*f%s", width - (int)strlen(unit), decimals, value, unit);
    else
        printf(" %*s", width, "-");
}

static void print_row(const rows *all, const row *one, const char *lowest, int name_width) {
    printf("  %-*s", name_width, one->entry->rung->name);
    if (one->result->status == VERDICT_OK) {
        double median = one->times.median;
        printf(" %9s", format_seconds(median).chars);
        print_figure(7, one->giga_rate, "");
        print_figure(7, 100 * one->of_ceiling, "%");
        print_figure(9, median > 0 ? best_seconds(all, one, lowest) / median : 0, "x");
        print_figure(6, median > 0 ? best_seconds(all, one, QUOTED_BASELINE) / median : 0, "x");
    } else {
        printf(" %9s  %s", verdict_name(one->result->status), one->result->detail);
    }
    text knobs = {0};
    if (one->result->status != VERDICT_SKIPPED)
        describe_knobs(one->entry, &knobs);
    if (one->result->status == VERDICT_OK && one->result->detail[0])
        text_addf(&knobs, "%s(%s)", knobs.length ? "  " : "", one->result->detail);
    if (one->remark[0])
        text_addf(&knobs, "%s(%s)", knobs.length ? "  " : "", one->remark);
    printf("%s%s\n", knobs.length ? "  " : "", text_string(&knobs));
    text_free(&knobs);
}

static void print_heading(const planned_case *planned, const case_report *report, const row *first,
                          const char *lowest, int name_width) {
    text title = {0};
    describe_planned_case(planned, &title);
    printf("\n%s, %s, %s\n", title.chars, first->entry->cold ? "cold" : "warm",
           first->entry->end_to_end ? "end-to-end" : "kernel");
    text_free(&title);
    if (report->note[0])
        printf("  (%s)\n", report->note);
    if (report->clock.throttle[0])
        printf("  (the GPU was throttled: %s)\n", report->clock.throttle);
    char against_lowest[10];
    snprintf(against_lowest, sizeof against_lowest, "vs %s", lowest + strlen("cpu/"));
    printf("  %-*s %9s %7s %7s %9s %6s\n", name_width, "rung", "time",
           rate_unit_of(planned->job.problem), "ceiling", against_lowest, "vs CUB");
}

void print_table(const planned_case *planned, const case_report *report, const rows *all,
                 bool has_gpu) {
    const rungs_rung *first = first_rung(planned->job.problem, planned->job.variant);
    const char *lowest = first ? first->name : "cpu/first";
    int name_width = 0;
    for (size_t i = 0; i < all->count; i++)
        name_width = (int)max_u64((uint64_t)name_width, strlen(all->items[i].entry->rung->name));
    const row *previous = NULL;
    for (const row *one = all->items; one < all->items + all->count; one++) {
        if (!has_gpu && side_of(one->entry->rung) == SIDE_GPU)
            continue;
        if (!previous || previous->entry->cold != one->entry->cold ||
            previous->entry->end_to_end != one->entry->end_to_end)
            print_heading(planned, report, one, lowest, name_width);
        print_row(all, one, lowest, name_width);
        previous = one;
    }
    fflush(stdout);
}
