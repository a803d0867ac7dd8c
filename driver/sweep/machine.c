#include "driver/sweep/machine.h"

#include <errno.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/sweep/child.h"
#include "model/backend.h"
#include "support/files.h"
#include "timing/timed_loop.h"

enum { PROBE_SECONDS = 120 };

static _Noreturn void answer_probe(side which, int channel) {
    text reply = {0};
    failure why;
    alarm(PROBE_SECONDS);
    bool opened = backends[which]->open(&why);
    if (opened)
        backends[which]->describe(&reply);
    else
        text_add(&reply, why.message);
    write_all(channel, text_string(&reply), reply.length);
    _exit(opened ? EXIT_WELL : EXIT_BAD_INPUT);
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
    char piece[1024];
    for (ssize_t length; (length = read(ends[0], piece, sizeof piece)) > 0;)
        text_add_bytes(&reply, piece, (size_t)length);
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

bool probe_machine(plan *made, text *description) {
    failure why;
    probe_side(SIDE_CPU, description, &why);
    bool wanted = plan_uses_side(made, SIDE_GPU) || made->lacks_gpu_rungs;
    bool usable =
        wanted ? probe_side(SIDE_GPU, description, &why) : fail(&why, "no GPU rung was chosen");
    if (!usable)
        text_addf(description, "gpu: none (%s)\n", why.message);
    if (!usable && wanted) {
        complain("the GPU rungs are skipped: %s", why.message);
        plan_skip_side(made, SIDE_GPU, why.message);
    }
    struct utsname system;
    if (uname(&system) == 0)
        text_addf(description, "os: %s %s %s\n", system.sysname, system.release, system.machine);
    text_addf(description, "c_compiler: %s\ngoogle_benchmark: %s\n", RUNGS_C_COMPILER,
              benchmark_library_version());
    return usable;
}
