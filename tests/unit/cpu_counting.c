/* The CPU's counting, against a stand-in for perf_event_open: few test machines have counters. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cpu/runtime/counting.h"
#include "results/counters.h"
#include "unit.h"

static int refusal;
static uint64_t running;

/* Each event reads 100 before the call and 350 after it. */
long __wrap_syscall(long number, ...);  // NOLINT(bugprone-reserved-identifier,cert-*)
long __wrap_syscall(long number, ...) { // NOLINT(bugprone-reserved-identifier,cert-*)
    (void)number;
    int ends[2];
    const uint64_t readings[] = {100, 10, 10, 350, 30, running};
    errno = refusal;
    if (refusal || pipe(ends) != 0)
        return -1;
    assert_int_equal(write(ends[1], readings, sizeof readings), sizeof readings);
    close(ends[1]);
    return ends[0];
}

static void work(void *context) {
    (void)context;
}

static double measure(timed_job *job) {
    job->work(job->context);
    return 0;
}

static counters count_with(int error, uint64_t time_on_counter) {
    counters found;
    clear_counters(&found, false, 1);
    refusal = error;
    running = time_on_counter;
    count_on_cpu(&(timed_job){.work = work}, measure, &found);
    return found;
}

static void only_the_call_is_counted(void **state) {
    (void)state;
    counters found = count_with(0, 30);
    assert_true(found.of[COUNTED_CYCLES] == 250 && found.of[COUNTED_CACHE_MISSES] == 250);
    assert_string_equal(found.missing, "");
}

static void a_part_of_the_call_is_not_scaled_up(void **state) {
    (void)state;
    counters found = count_with(0, 20);
    assert_true(isnan(found.of[COUNTED_CYCLES]));
    assert_non_null(strstr(found.missing, "not counted throughout"));
}

static void a_refusal_says_what_to_do(void **state) {
    (void)state;
    counters found = count_with(EACCES, 30);
    assert_true(isnan(found.of[COUNTED_INSTRUCTIONS]) && found.of[COUNTED_SECONDS] >= 0);
    assert_non_null(strstr(found.missing, "perf_event_paranoid"));
    found = count_with(ENOENT, 30);
    assert_non_null(strstr(found.missing, "virtual"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_call_is_counted),
                                       cmocka_unit_test(a_part_of_the_call_is_not_scaled_up),
                                       cmocka_unit_test(a_refusal_says_what_to_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
