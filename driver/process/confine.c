#include "driver/process/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/process/child.h"
#include "support/alloc.h"
#include "timing/stopwatch.h"

enum { MOST_OUTPUT = 1 << 16, POLL_MILLISECONDS = 5 };

static const int PASSED_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP};
static volatile sig_atomic_t interrupted, asked_to_stop;

static void note_signal(int signal_number) {
    if (signal_number == SIGTSTP)
        asked_to_stop = 1;
    else
        interrupted = signal_number;
}

bool confinement_was_interrupted(void) {
    return interrupted;
}

static void insist(bool ok) {
    if (ok)
        return;
    complain("cannot start a process: %s", strerror(errno));
    exit(EXIT_BAD_INPUT);
}

void *must_share(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    insist(memory != MAP_FAILED);
    return memory;
}

/* Returns whether there was anything to read. */
static bool drain(int source, text *output) {
    char piece[MOST_OUTPUT];
    ssize_t length = read(source, piece, sizeof piece);
    if (length > 0 && output)
        text_add_bytes(output, piece, (size_t)length);
    /* A compiler's first words matter most, and a dying program's last. */
    if (output && output->length > MOST_OUTPUT) {
        memmove(output->chars + MOST_OUTPUT / 2, output->chars + output->length - MOST_OUTPUT / 2,
                MOST_OUTPUT / 2 + 1);
        output->length = MOST_OUTPUT;
    }
    return length > 0;
}

static void stop_with_group(pid_t child) {
    struct sigaction catching;
    asked_to_stop = 0;
    kill(-child, SIGSTOP);
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &catching);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &catching, NULL);
    kill(-child, SIGCONT);
}

/* The end of its output proves nothing: it may have closed it, or passed it to a child. It is left
 * unreaped, so that its number still stands for its group. */
static bool ends_in_time(pid_t child, int source, double seconds, text *output) {
    stopwatch waited = {0};
    while (!has_ended(child)) {
        if (asked_to_stop)
            stop_with_group(child);
        if (interrupted || read_stopwatch(&waited) > seconds)
            return false;
        if (!drain(source, output))
            poll(NULL, 0, POLL_MILLISECONDS);
    }
    drain(source, output);
    return true;
}

static void become_confined(int sink) {
    setpgid(0, 0);
    signal(SIGHUP, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(sink, STDOUT_FILENO);
    dup2(sink, STDERR_FILENO);
}

static confined supervise(void (*work)(void *), void *context, double seconds, text *output) {
    bool *returned = must_share(sizeof *returned);
    int ends[2];
    insist(pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0);
    pid_t child = fork_child();
    insist(child >= 0);
    if (child == 0) {
        become_confined(ends[1]);
        work(context);
        *returned = true;
        _exit(EXIT_WELL);
    }
    setpgid(child, child);
    close(ends[1]);
    bool in_time = ends_in_time(child, ends[0], seconds, output);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    confined result = {0};
    while (waitpid(child, &result.wait_status, 0) < 0 && errno == EINTR)
        continue;
    result.end = !in_time ? CONFINED_TIMED_OUT : *returned ? CONFINED_RETURNED : CONFINED_ENDED;
    close(ends[0]);
    munmap(returned, sizeof *returned);
    return result;
}

confined confine(void (*work)(void *context), void *context, double seconds, text *output) {
    if (interrupted)
        return (confined){CONFINED_TIMED_OUT};
    /* The terminal's signals do not reach another group, so they are acted on here. */
    struct sigaction catching = {.sa_handler = note_signal}, before[COUNT_OF(PASSED_SIGNALS)];
    for (size_t i = 0; i < COUNT_OF(PASSED_SIGNALS); i++) {
        sigaction(PASSED_SIGNALS[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN)
            sigaction(PASSED_SIGNALS[i], &catching, NULL);
    }
    confined result = supervise(work, context, seconds, output);
    /* A second signal must not cut short the tidying up after the first. */
    for (size_t i = 0; !interrupted && i < COUNT_OF(PASSED_SIGNALS); i++)
        sigaction(PASSED_SIGNALS[i], &before[i], NULL);
    return result;
}
