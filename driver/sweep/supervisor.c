/* Starts workers, watches them, and blames the rung that was running when one dies or stalls. The
 * supervisor itself starts no threads and never touches the GPU, so that it can fork. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/portable.h"
#include "driver/process/child.h"
#include "driver/sweep/progress.h"
#include "driver/sweep/worker.h"
#include "support/alloc.h"
#include "timing/stopwatch.h"

/* A rung that has brought the worker down this often is not tried on the rest of its problem. */
enum { MOST_STRIKES = 3, POLL_MILLISECONDS = 50, GRACE_MILLISECONDS = 300 };

typedef struct supervisor {
    const sweep *settings;
    case_report *report;
    size_t report_bytes;
    pid_t worker; /* 0 while there is none */
    int channel;
    strings strikes;
    progress meter;
} supervisor;

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

bool read_timeout(const arguments *given, double *seconds, failure *why) {
    return read_seconds(given, "timeout", 60, seconds, why);
}

static char *strike_name(const planned_case *planned, size_t index) {
    return must_format("%s %s", planned->job.problem->name, planned->contenders[index].rung->name);
}

static void begin_report(supervisor *self, const planned_case *planned) {
    case_report *report = self->report;
    memset(report, 0, sizeof *report);
    report->running = -1;
    for (size_t i = 0; i < planned->count; i++) {
        memset(&report->outcomes[i], 0, offsetof(outcome, samples));
        char *name = strike_name(planned, i);
        int strikes = 0;
        for (size_t j = 0; j < self->strikes.count; j++)
            strikes += same(self->strikes.items[j], name);
        free(name);
        if (planned->contenders[i].skip)
            set_verdict(&report->outcomes[i], VERDICT_SKIPPED, "%s", planned->contenders[i].skip);
        else if (strikes >= MOST_STRIKES)
            set_verdict(&report->outcomes[i], VERDICT_SKIPPED,
                        "it has already crashed or timed out %d times", strikes);
    }
}

static bool start_worker(supervisor *self, failure *why) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(why, "cannot start a worker: %s", strerror(errno));
    pid_t child = fork_child();
    if (child == 0) {
        close(ends[0]);
        /* A process that a rung forks must not report in the worker's place. */
        madvise(self->report, self->report_bytes, MADV_DONTFORK);
        worker_serve(self->settings, self->report, ends[1]);
    }
    close(ends[1]);
    self->channel = ends[0];
    self->worker = child > 0 ? child : 0;
    return child > 0 || fail(why, "cannot start a worker: %s", strerror(errno));
}

/* Returns the worker's wait status. */
static int end_worker(supervisor *self, bool at_once) {
    int status = 0;
    if (!self->worker)
        return status;
    if (at_once)
        kill(self->worker, SIGKILL);
    close(self->channel);
    while (waitpid(self->worker, &status, 0) < 0 && errno == EINTR)
        continue;
    self->worker = 0;
    return status;
}

typedef enum ending { CASE_FINISHED, WORKER_DIED, WORKER_STALLED, USER_INTERRUPTED } ending;

static ending await_case(supervisor *self, size_t index) {
    if (send(self->channel, &index, sizeof index, MSG_NOSIGNAL) < 0)
        return WORKER_DIED;
    stopwatch in_call = {0};
    double call_watched = 0;
    while (!interrupted) {
        struct pollfd watch = {self->channel, POLLIN};
        char done;
        if (poll(&watch, 1, POLL_MILLISECONDS) > 0)
            return recv(self->channel, &done, 1, 0) == 1 ? CASE_FINISHED : WORKER_DIED;
        /* The channel stays open if a rung has forked. */
        if (has_ended(self->worker))
            return WORKER_DIED;
        double began = self->report->call_began;
        if (began != call_watched)
            in_call = (stopwatch){0};
        call_watched = began;
        if (began > 0 && read_stopwatch(&in_call) > self->settings->timeout)
            return WORKER_STALLED;
    }
    return USER_INTERRUPTED;
}

static void assign_blame(supervisor *self, const planned_case *planned, ending how) {
    int status = end_worker(self, how == WORKER_STALLED);
    case_report *report = self->report;
    /* A scheduler ends a job's processes one by one, and this one's turn may be next. */
    if (how == WORKER_DIED && WIFSIGNALED(status) &&
        (WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGKILL) && !interrupted)
        poll(NULL, 0, GRACE_MILLISECONDS);
    long culprit = report->running;
    report->running = -1;
    report->call_began = 0;
    /* Whoever reads the answer has stopped, as `head` does: end as any other filter would. */
    if (culprit < 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
        raise(SIGPIPE);

    for (size_t i = 0; i < planned->count; i++) {
        outcome *result = &report->outcomes[i];
        if (result->status != VERDICT_PENDING || (culprit >= 0 && (size_t)culprit != i))
            continue;
        if (WIFEXITED(status))
            result->fault = FAULT_EXITED;
        if (how == WORKER_STALLED)
            set_verdict(result, VERDICT_TIMEOUT, "a call took more than %g s (see --timeout)",
                        self->settings->timeout);
        else
            set_verdict(result, VERDICT_CRASHED, "%s%s",
                        culprit < 0 ? "outside any rung, the worker " : "",
                        describe_ending(status).chars);
    }
    if (culprit >= 0) {
        char *name = strike_name(planned, (size_t)culprit);
        strings_add(&self->strikes, name);
        free(name);
    }
}

static bool any_outcome(const planned_case *planned, const case_report *report,
                        bool (*test)(verdict status)) {
    for (size_t i = 0; i < planned->count; i++)
        if (test(report->outcomes[i].status))
            return true;
    return false;
}

static bool is_pending(verdict status) {
    return status == VERDICT_PENDING;
}

/* Every death settles at least one contender, so this ends. */
static int run_case(supervisor *self, size_t index) {
    const planned_case *planned = &self->settings->plan->cases[index];
    failure why;
    begin_report(self, planned);
    progress_show(&self->meter, index);
    while (any_outcome(planned, self->report, is_pending)) {
        if (!self->worker && !start_worker(self, &why))
            return reject(&why);
        ending how = await_case(self, index);
        if (how != CASE_FINISHED && !interrupted)
            assign_blame(self, planned, how);
        if (how != CASE_FINISHED && interrupted)
            return EXIT_INTERRUPTED;
    }
    progress_hide(&self->meter);
    if (self->report->fatal.message[0])
        return reject(&self->report->fatal);
    if (!self->settings->on_case(self->settings->context, planned, self->report, &why))
        return reject(&why);
    return any_outcome(planned, self->report, verdict_is_failure) ? EXIT_RUNG_FAILED : EXIT_WELL;
}

int sweep_run(const sweep *settings) {
    size_t most = 0;
    for (size_t i = 0; i < settings->plan->count; i++)
        most = max_u64(most, settings->plan->cases[i].count);
    size_t shared_bytes = sizeof(case_report) + most * sizeof(outcome);
    supervisor self = {
        settings,
        mmap(NULL, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0),
        shared_bytes};
    if (self.report == MAP_FAILED) {
        complain("cannot start a worker: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    struct sigaction catching = {.sa_handler = note_interrupt}, old_interrupt, old_terminate;
    sigaction(SIGINT, &catching, &old_interrupt);
    sigaction(SIGTERM, &catching, &old_terminate);
    self.meter = progress_start(settings);

    int worst = EXIT_WELL;
    for (size_t i = settings->first_case; i < settings->plan->count && worst < EXIT_BAD_INPUT;
         i++) {
        int status = run_case(&self, i);
        worst = status > worst ? status : worst;
    }
    progress_hide(&self.meter);
    /* A sanitizer reports leaks, and a GPU memory checker its findings, as the worker exits. */
    int status = end_worker(&self, worst >= EXIT_BAD_INPUT);
    if (status != 0 && worst == EXIT_WELL) {
        complain("after the last case, the worker %s", describe_ending(status).chars);
        worst = EXIT_RUNG_FAILED;
    }
    sigaction(SIGINT, &old_interrupt, NULL);
    sigaction(SIGTERM, &old_terminate, NULL);
    strings_free(&self.strikes);
    munmap(self.report, shared_bytes);
    return worst;
}
