#!/usr/bin/env bash
# Settings with which clusters bind OpenMP's threads must leave the program all of its cores.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"

cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
[ "$cores" -ge 2 ] || skip "this needs two cores"

# A rung that is right only where each thread of an OpenMP team of two may run on $1 cores.
write_probe() {
    cat >probe.c <<END
#define _GNU_SOURCE 1
#include <sched.h>
#include "rungs_plugin.h"
static rungs_status run(const rungs_call *call) {
    uint32_t seen = 0, total = 0;
#pragma omp parallel num_threads(2) reduction(+ : seen)
    {
        cpu_set_t mask;
        seen += sched_getaffinity(0, sizeof mask, &mask) == 0 && CPU_COUNT(&mask) == $1;
    }
    for (uint64_t i = 0; i < call->reduce.n; i++)
        total += ((const uint32_t *)call->reduce.in)[i];
    *(uint32_t *)call->reduce.out = total + (seen != 2);
    return RUNGS_OK;
}
static const rungs_rung rung = {.problem = "reduce", .name = "cpu/probe", .variant = "sum_u32",
                                .idea = "A probe.", .work = "n", .depth = "n", .run = run};
RUNGS_REGISTER(rung)
END
}

probe=(run reduce --size 100 --plugin probe.c --rung cpu/probe --samples 1 --no-charts)

test_bindings_leave_every_core() {
    write_probe "$cores"
    expect_ok "${probe[@]}" -o free
    for setting in OMP_PROC_BIND=true OMP_PROC_BIND=master OMP_PLACES=cores OMP_THREAD_LIMIT=1; do
        (export "${setting?}" && expect_ok "${probe[@]}" -o "$setting")
        expect_equal "$(grep ^cpu_cores: "$setting/machine.txt")" "$(grep ^cpu_cores: free/machine.txt)"
    done
}

test_taskset_still_binds() {
    write_probe 1
    taskset -cp "$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)" "$BASHPID" >/dev/null
    OMP_PROC_BIND=true expect_ok "${probe[@]}" -o bound
    expect_match bound/machine.txt '^cpu_cores: 1$'
}

run_tests
