#include "driver/sweep/progress.h"

#include <math.h>
#include <unistd.h>

#include "driver/sweep/measure.h"
#include "model/knob.h"
#include "model/workload.h"
#include "timing/summary.h"

/* Bytes a second, and seconds a call, of a middling rung on a middling machine. */
static const double PREPARING_RATE = 4e9, CHECKING_RATE = 30e9;
static const double RUNG_RATE[SIDE_COUNT] = {30e9, 1000e9}, CALL_COST[SIDE_COUNT] = {1.5e-3, 3e-4};
static const double SECONDS_BETWEEN_LINES = 5;

static double contender_seconds(const sweep *settings, const planned_case *planned, double bytes,
                                const contender *entry) {
    side which = side_of(entry->rung);
    double call = (bytes + (double)planned->job.operations) / RUNG_RATE[which];
    double checks = (double)planned->trial.rounds + settings->timed;
    double samples = settings->timed ? samples_for(settings, call) : 0;
    return checks * (call + bytes / CHECKING_RATE + 1e-4) + samples * (call + CALL_COST[which]);
}

double estimate_seconds(const sweep *settings, const planned_case *planned) {
    double bytes = (double)workload_footprint(&planned->job);
    double total = bytes / PREPARING_RATE;
    for (size_t i = 0; i < planned->count; i++)
        if (!planned->contenders[i].skip)
            total += contender_seconds(settings, planned, bytes, &planned->contenders[i]);
    return total;
}

static bool has_same_threads(const contender *a, const contender *b) {
    for (int i = 0; i < knob_count(a->rung); i++)
        if (knob_is_span(&a->rung->knobs[i]) && a->knobs[i] != b->knobs[i])
            return false;
    return true;
}

uint64_t portable_estimate(const sweep *settings, const planned_case *planned) {
    double bytes = (double)workload_footprint(&planned->job);
    double total = bytes / PREPARING_RATE;
    const contender *first_setting = planned->contenders;
    for (const contender *entry = first_setting; entry < planned->contenders + planned->count;
         entry++) {
        if (entry->rung != first_setting->rung)
            first_setting = entry;
        if (has_same_threads(entry, first_setting))
            total += contender_seconds(settings, planned, bytes, entry);
    }
    return (uint64_t)(1e6 * total);
}

progress progress_start(const sweep *settings) {
    progress meter = {settings, seconds_now(), .on_terminal = isatty(STDERR_FILENO)};
    for (size_t i = settings->first_case; i < settings->plan->count; i++)
        meter.estimate_left += estimate_seconds(settings, &settings->plan->cases[i]);
    return meter;
}

void progress_show(progress *meter, size_t index) {
    const plan *whole = meter->settings->plan;
    double now = seconds_now();
    /* The extra second on both sides keeps the first few cases from swinging the figure. */
    double left = meter->estimate_left * (now - meter->began + 1) / (meter->estimate_done + 1);
    double this_case = estimate_seconds(meter->settings, &whole->cases[index]);
    meter->estimate_done += this_case;
    meter->estimate_left -= this_case;
    if (meter->settings->quiet ||
        (!meter->on_terminal && now - meter->last_shown < SECONDS_BETWEEN_LINES))
        return;
    meter->last_shown = now;

    text line = {0};
    text_addf(&line, "[%zu/%zu] about ", index + 1, whole->count);
    if (left < 100)
        text_addf(&line, "%.0f s left: ", fmax(1, left));
    else
        text_addf(&line, "%.0f min left: ", left / 60);
    describe_planned_case(&whole->cases[index], &line);
    fprintf(stderr, meter->on_terminal ? "\r\033[K%.79s" : "%s\n", line.chars);
    text_free(&line);
}

void progress_hide(const progress *meter) {
    if (meter->on_terminal && !meter->settings->quiet)
        fputs("\r\033[K", stderr);
}

void list_cases(const sweep *settings) {
    double total = 0;
    for (size_t i = settings->first_case; i < settings->plan->count; i++) {
        const planned_case *planned = &settings->plan->cases[i];
        double seconds = estimate_seconds(settings, planned);
        size_t runnable = 0;
        for (size_t j = 0; j < planned->count; j++)
            runnable += !planned->contenders[j].skip;
        text title = {0};
        describe_planned_case(planned, &title);
        printf("%s: %zu to %s, about %s\n", title.chars, runnable,
               settings->timed ? "time" : "check", format_seconds(seconds).chars);
        text_free(&title);
        total += seconds;
    }
    size_t left = settings->plan->count - settings->first_case;
    printf("%zu case%s, about %s in all", left, left == 1 ? "" : "s", format_seconds(total).chars);
    if (settings->first_case)
        printf("; %zu already saved", settings->first_case);
    putchar('\n');
}
