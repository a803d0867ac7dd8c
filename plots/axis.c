#include "plots/axis.h"

#include <math.h>

static void include(extent *range, double value) {
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}

static extent extent_of(const panel *shown, bool vertical) {
    extent range = {INFINITY, -INFINITY};
    for (size_t s = 0; s < shown->count; s++)
        for (size_t i = 0; i < shown->series[s].count; i++) {
            const point *at = &shown->series[s].points[i];
            include(&range, vertical ? at->y : at->x);
        }
    if (vertical && shown->level > 0)
        include(&range, shown->level);
    return range.low <= range.high ? range : (extent){1, 1};
}

extent x_extent(const panel *shown) {
    return extent_of(shown, false);
}

extent y_extent(const panel *shown) {
    return extent_of(shown, true);
}

double share_along(const axis *shown, double at) {
    return shown->logarithmic ? log(at / shown->low) / log(shown->high / shown->low)
                              : (at - shown->low) / (shown->high - shown->low);
}

static label round_number(double value) {
    if (value >= 1e7)
        return make_label("%g M", value / 1e6);
    return value >= 1000 ? figure_label(value) : make_label("%g", value);
}

static label round_time(double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    int unit = 0;
    for (; seconds < 0.9995 && unit < 3; unit++)
        seconds *= 1000;
    return make_label("%g %s", seconds, units[unit]);
}

static double round_step(double least) {
    double decade = pow(10, floor(log10(least))), lead = least / decade;
    return decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

void fit_linear(axis *fitted, double high, const char *suffix) {
    fitted->low = 0;
    fitted->high = high > 0 ? 1.06 * high : 1;
    double step = round_step(fitted->high / 7);
    for (int i = 0; i * step <= fitted->high; i++)
        add_tick(fitted, i * step, make_label("%s%s", round_number(i * step).chars, suffix),
                 (label){0});
}

static void add_round_tick(axis *fitted, double at, bool seconds) {
    if (at >= fitted->low && at <= fitted->high)
        add_tick(fitted, at, seconds ? round_time(at) : round_number(at), (label){0});
}

void fit_logarithmic(axis *fitted, extent values, bool seconds) {
    double margin = fmax(pow(values.high / values.low, 0.06), 1.05);
    fitted->logarithmic = true;
    fitted->low = values.low / margin;
    fitted->high = values.high * margin;
    double span = fitted->high / fitted->low;
    if (span < 8) {
        double step = round_step((fitted->high - fitted->low) / 7);
        for (long i = lround(fitted->low / step); (double)i * step <= fitted->high; i++)
            add_round_tick(fitted, (double)i * step, seconds);
        return;
    }
    for (int power = (int)floor(log10(fitted->low)); pow(10, power) <= fitted->high; power++) {
        add_round_tick(fitted, pow(10, power), seconds);
        if (span < 500) {
            add_round_tick(fitted, 2 * pow(10, power), seconds);
            add_round_tick(fitted, 5 * pow(10, power), seconds);
        }
    }
}

void fit_decades(axis *fitted, extent lengths) {
    int first = (int)floor(log10(lengths.low / 1.5));
    fitted->logarithmic = true;
    fitted->low = pow(10, first);
    fitted->high = 1.3 * lengths.high;
    for (int power = first; pow(10, power) <= fitted->high; power++)
        add_round_tick(fitted, pow(10, power), false);
}

static void pad_logarithmic(axis *fitted, extent values) {
    double margin = fmax(pow(values.high / values.low, 0.05), 1.01);
    fitted->logarithmic = true;
    fitted->low = values.low / margin;
    fitted->high = values.high * margin;
}

void fit_sizes(axis *fitted, extent sizes) {
    pad_logarithmic(fitted, sizes);
    int first = (int)ceil(log2(fitted->low)), last = (int)fmin(floor(log2(fitted->high)), 62);
    if (last <= first) {
        add_tick(fitted, sizes.low, size_label((uint64_t)sizes.low), (label){0});
        add_tick(fitted, sizes.high, size_label((uint64_t)sizes.high), (label){0});
        return;
    }
    int step = last - first > 24 ? 4 : last - first > 8 ? 2 : 1;
    for (int power = first < 0 ? 0 : first; power <= last; power++)
        if (power % step == 0)
            add_tick(fitted, ldexp(1, power), size_label(UINT64_C(1) << power), (label){0});
}

void fit_categories(axis *fitted) {
    fitted->categories = true;
    fitted->low = -0.5;
    fitted->high = (double)fitted->tick_count - 0.5;
}

void fit_values(axis *fitted) {
    extent values = {fitted->ticks[0].at, fitted->ticks[fitted->tick_count - 1].at};
    double middle = fitted->ticks[(fitted->tick_count - 1) / 2].at;
    bool by_ratios = middle - values.low < 0.3 * (values.high - values.low);
    if (values.low > 0 && by_ratios && values.high > 3 * values.low)
        pad_logarithmic(fitted, values);
    else
        fit_values_evenly(fitted);
}

void fit_values_evenly(axis *fitted) {
    double low = fitted->ticks[0].at, high = fitted->ticks[fitted->tick_count - 1].at;
    double margin = high > low ? 0.06 * (high - low) : 1;
    fitted->logarithmic = false;
    fitted->low = low - margin;
    fitted->high = high + margin;
}
