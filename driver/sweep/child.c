#include "driver/sweep/child.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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
    return 0;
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
