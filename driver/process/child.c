#include "driver/process/child.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static sigset_t only_sigcont(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCONT);
    return set;
}

pid_t fork_child(void) {
    /* Else both processes would write what is buffered. */
    fflush(NULL);
    pid_t parent = getpid(), child = fork();
    if (child != 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_BAD_INPUT);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Blocked, it still continues the process, and then waits to be noticed. */
    sigset_t continued = only_sigcont();
    sigprocmask(SIG_BLOCK, &continued, NULL);
    return 0;
}

bool has_ended(pid_t child) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid;
}

bool was_stopped(void) {
    sigset_t continued = only_sigcont();
    return sigtimedwait(&continued, NULL, &(struct timespec){0}) == SIGCONT;
}

short_text describe_ending(int status) {
    short_text out;
    if (WIFSIGNALED(status))
        snprintf(out.chars, sizeof out.chars, "died of signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    else
        snprintf(out.chars, sizeof out.chars, "exited early with status %d", WEXITSTATUS(status));
    return out;
}
