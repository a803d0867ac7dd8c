#include "driver/sweep/machine.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/process/child.h"
#include "driver/sweep/conditions.h"
#include "model/backend.h"
#include "results/facts.h"
#include "support/files.h"
#include "timing/stopwatch.h"
#include "timing/timed_loop.h"

enum { PROBE_SECONDS = 120, POLL_MILLISECONDS = 50, MOST_DEVICES = 1024 };

static _Noreturn void answer_probe(side which, int channel) {
    text reply = {0};
    failure why;
    bool opened = backends[which]->open(&why);
    if (opened)
        backends[which]->describe(&reply);
    else
        text_add(&reply, why.message);
    write_all(channel, text_string(&reply), reply.length);
    _exit(opened ? EXIT_WELL : EXIT_BAD_INPUT);
}

static void read_reply(pid_t child, int channel, text *reply) {
    stopwatch waited = {0};
    char piece[1024];
    while (read_stopwatch(&waited) < PROBE_SECONDS) {
        if (poll(&(struct pollfd){channel, POLLIN}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        ssize_t length = read(channel, piece, sizeof piece);
        if (length <= 0)
            return;
        text_add_bytes(reply, piece, (size_t)length);
    }
    kill(child, SIGKILL);
    text_addf(reply, "opening it took more than %d s", PROBE_SECONDS);
}

bool probe_side(side which, text *description, failure *why) {
    int ends[2], status = 0;
    if (!backends[which])
        return fail(why, "this build has no CUDA");
    if (pipe(ends) != 0)
        return fail(why, "cannot start a process: %s", strerror(errno));
    pid_t child = fork_child();
    if (child == 0)
        answer_probe(which, ends[1]);
    close(ends[1]);
    text reply = {0};
    if (child > 0)
        read_reply(child, ends[0], &reply);
    close(ends[0]);

    bool ok = child > 0 && waitpid(child, &status, 0) == child && status == 0;
    if (ok)
        text_add(description, text_string(&reply));
    else if (reply.length)
        describe_failure(why, "%s", reply.chars);
    else
        describe_failure(why, "the process that opened it %s", describe_ending(status).chars);
    text_free(&reply);
    return ok;
}

/* Through the environment, the choice also binds plugins that carry a CUDA runtime of their own. */
bool choose_device(const char *typed, failure *why) {
    uint64_t number = 0;
    if (!typed || !parse_count_option("device", typed, 0, MOST_DEVICES - 1, &number, why))
        return !typed;
    const char *allowed = getenv("CUDA_VISIBLE_DEVICES");
    strings cards = strings_split(allowed ? allowed : "", ',');
    char digits[24];
    snprintf(digits, sizeof digits, "%d", (int)number);
    bool ok = !allowed || number < cards.count ||
              fail(why, "--device %s: CUDA_VISIBLE_DEVICES allows %zu card%s, counted from 0",
                   typed, cards.count, cards.count == 1 ? "" : "s");
    if (ok)
        setenv("CUDA_VISIBLE_DEVICES", allowed ? cards.items[number] : digits, 1);
    strings_free(&cards);
    return ok;
}

bool wants_gpu(const plan *made) {
    return plan_uses_side(made, SIDE_GPU) || made->lacks_gpu_rungs;
}

bool chosen_device_opens(const char *typed, failure *why) {
    text unused = {0};
    bool ok = !typed || probe_side(SIDE_GPU, &unused, why) ||
              fail(why, "--device %s cannot be used: %s", typed, why->message);
    text_free(&unused);
    return ok;
}

bool launches_block(void) {
    const char *setting = getenv("CUDA_LAUNCH_BLOCKING");
    return setting && strtol(setting, NULL, 10) != 0;
}

static void describe_host(text *out) {
    struct utsname system;
    if (uname(&system) == 0) {
        add_fact(out, "host", system.nodename);
        text_addf(out, "os: %s %s %s\n", system.sysname, system.release, system.machine);
    }
    describe_conditions("", out);
    add_fact(out, "slurm_job", getenv("SLURM_JOB_ID"));
    const char *job = getenv("SLURM_ARRAY_JOB_ID"), *task = getenv("SLURM_ARRAY_TASK_ID");
    char name[64];
    if (job && task && snprintf(name, sizeof name, "%s_%s", job, task) > 0)
        add_fact(out, "slurm_task", name);
    text_addf(out, "c_compiler: %s\ngoogle_benchmark: %s\n", RUNGS_C_COMPILER,
              benchmark_library_version());
}

bool describe_machine(bool with_gpu, text *description, failure *why) {
    probe_side(SIDE_CPU, description, why);
    bool usable =
        with_gpu ? probe_side(SIDE_GPU, description, why) : fail(why, "no GPU rung was chosen");
    if (!usable)
        text_addf(description, "gpu: none (%s)\n", why->message);
    if (usable && launches_block())
        add_fact(description, "cuda_launch_blocking", "1");
    describe_host(description);
    return usable;
}

bool probe_machine(plan *made, text *description) {
    failure why;
    bool usable = describe_machine(wants_gpu(made), description, &why);
    if (!usable && wants_gpu(made)) {
        complain("the GPU rungs are skipped: %s", why.message);
        plan_skip_side(made, SIDE_GPU, why.message);
    }
    return usable;
}
