/* What is said of the machine, from made-up copies of Linux's files. */
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cpu/runtime/machine.h"
#include "cpu/runtime/model_name.h"
#include "cpu/runtime/pool.h"
#include "driver/sweep/conditions.h"
#include "support/alloc.h"
#include "support/files.h"
#include "timing/summary.h"
#include "unit.h"

static void expect_name(const char *cpuinfo, const char *wanted) {
    text name = {0};
    add_model_name(&name, cpuinfo);
    assert_string_equal(name.chars, wanted);
    text_free(&name);
}

static void processors_are_named(void **state) {
    (void)state;
    expect_name("model\t\t: 17\nmodel name\t: AMD EPYC\n", "AMD EPYC");
    expect_name("CPU implementer\t: 0x41\nCPU part\t: 0xd4f\n\nCPU implementer\t: 0x41\n"
                "CPU part\t: 0xd4f\n",
                "Arm Neoverse V2");
    expect_name("model name\t: ARMv8 Processor rev 1 (v8l)\nCPU implementer\t: 0x41\n"
                "CPU part\t: 0xd05\nCPU implementer\t: 0x61\nCPU part\t: 0x022\n",
                "Arm Cortex-A55 and aarch64 implementer 0x61 part 0x022");
    expect_name("", "unknown");
}

static void put(const char *root, const char *folder, const char *name, const char *line) {
    char *parent = must_format("%s/%s", root, folder), *path = must_format("%s/%s", parent, name);
    failure why;
    assert_true(make_folder(parent, &why) && write_file(path, line, strlen(line), &why));
    free(parent);
    free(path);
}

static void expect_doubt(const char *root, const char *words) {
    strings doubts = {0};
    add_doubts_now(root, &doubts);
    assert_int_equal(doubts.count, words != NULL);
    assert_true(!words || (doubts.count && strstr(doubts.items[0], words)));
    strings_free(&doubts);
}

static void the_governor_and_the_load_raise_doubts(void **state) {
    (void)state;
    failure why;
    char *root = make_temporary_folder(&why);
    char *ours = must_format("sys/devices/system/cpu/cpu%d/cpufreq", sched_getcpu());
    expect_doubt(root, NULL);
    put(root, ours, "scaling_governor", "performance\n");
    put(root, "proc", "loadavg", "9.50 1.00 1.00 1/300 77\n");
    expect_doubt(root, NULL);
    put(root, "proc", "loadavg", "0.25 1.00 1.00 5000/9000 77\n");
    expect_doubt(root, "load");
    put(root, "proc", "loadavg", "0.25 1.00 1.00 1/300 77\n");
    put(root, ours, "scaling_governor", "powersave\n");
    expect_doubt(root, "governor is powersave");

    put(root, "sys/devices/system/node/node0", "cpulist", "0-15\n");
    put(root, "sys/devices/system/node/node1", "cpulist", "\n");
    text facts = {0};
    describe_conditions(root, &facts);
    assert_string_equal(facts.chars, "numa: node0 has CPUs 0-15; node1 has only memory\n"
                                     "cpu_governor: powersave\nload: 0.25\n");
    text_free(&facts);
    remove_folder(root);
    free(root);
    free(ours);
}

static void nap(void *context, int worker, int workers) {
    (void)context, (void)worker, (void)workers;
    usleep(1000);
}

static void work_on_other_threads_is_noticed(void **state) {
    (void)state;
    long at_first = sleeps_of_other_threads();
    pool_run(1, nap, NULL);
    assert_int_equal(sleeps_of_other_threads(), at_first);
    pool_run(2, nap, NULL);
    assert_true(sleeps_of_other_threads() > at_first);
}

/* Tables of the sign test give the 6th and 16th of 21, and the 40th and 61st of 100. */
static void the_median_lies_between_two_order_statistics(void **state) {
    (void)state;
    double samples[100];
    for (int i = 0; i < 100; i++)
        samples[i] = 100 - i;
    assert_true(fabs(precision_of_median(samples, 100) - 10.5 / 50.5) < 1e-12);
    assert_true(fabs(precision_of_median(samples + 79, 21) - 5.0 / 11) < 1e-12);
    assert_true(isinf(precision_of_median(samples, 4)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processors_are_named),
        cmocka_unit_test(the_governor_and_the_load_raise_doubts),
        cmocka_unit_test(work_on_other_threads_is_noticed),
        cmocka_unit_test(the_median_lies_between_two_order_statistics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
