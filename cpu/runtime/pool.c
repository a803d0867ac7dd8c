#include "cpu/runtime/pool.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "cpu/runtime/cores.h"
#include "cpu/runtime/tuning.h"

/* A signal from one thread to one other, which costs a system call only if that one sleeps. */
typedef struct bell {
    alignas(CACHE_LINE) atomic_uint state;
} bell;

enum { BELL_QUIET, BELL_RUNG, BELL_SLEEPER };

static struct {
    pthread_mutex_t turn; /* held by the caller whose job this is */
    int helpers;          /* threads started so far, which are workers 1 to `helpers` */
    int workers;
    pool_task *task;
    void *context;
    alignas(CACHE_LINE) atomic_int unfinished;
    bell bells[POOL_MAX_THREADS]; /* a helper's means "start", and the caller's "all done" */
} pool = {.turn = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local bool inside_task;
static pthread_once_t prepared = PTHREAD_ONCE_INIT;
static int cores;

/* Only the thread that forked lives on in the child. */
static void forget_helpers(void) {
    pthread_mutex_init(&pool.turn, NULL);
    for (int i = 0; i < POOL_MAX_THREADS; i++)
        atomic_store(&pool.bells[i].state, BELL_QUIET);
    pool.helpers = 0;
}

static void prepare(void) {
    cores = cores_allowed("/proc/self/cgroup", "/sys/fs/cgroup");
    pthread_atfork(NULL, NULL, forget_helpers);
}

int pool_cores(void) {
    pthread_once(&prepared, prepare);
    return cores;
}

int pool_threads(int threads) {
    int wanted = threads > 0 ? threads : pool_cores();
    return wanted < POOL_MAX_THREADS ? wanted : POOL_MAX_THREADS;
}

int pool_threads_for(int threads, uint64_t work, uint64_t grain) {
    uint64_t useful = work / grain;
    if (useful <= 1)
        return 1;
    int allowed = pool_threads(threads);
    return useful < (uint64_t)allowed ? (int)useful : allowed;
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void pool_pause(unsigned *spins) {
    if (*spins < POOL_SPINS_BEFORE_YIELD) {
        ++*spins;
        relax();
    } else {
        sched_yield();
    }
}

static int64_t microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void bell_ring(bell *target) {
    if (atomic_exchange(&target->state, BELL_RUNG) == BELL_SLEEPER)
        syscall(SYS_futex, &target->state, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

static void bell_await(bell *own, bool spin_first) {
    if (spin_first) {
        int64_t deadline = microseconds() + POOL_SPIN_MICROSECONDS;
        for (unsigned spins = 0;
             atomic_load(&own->state) != BELL_RUNG && microseconds() < deadline;)
            pool_pause(&spins);
    }
    unsigned quiet = BELL_QUIET;
    if (atomic_compare_exchange_strong(&own->state, &quiet, BELL_SLEEPER))
        while (atomic_load(&own->state) == BELL_SLEEPER)
            syscall(SYS_futex, &own->state, FUTEX_WAIT_PRIVATE, BELL_SLEEPER, NULL, NULL, 0);
    atomic_store(&own->state, BELL_QUIET);
}

/* Workers wake each other down a tree, so that no one of them makes all the system calls. */
static void take_part(int worker) {
    int first_child = worker * POOL_FAN_OUT + 1;
    for (int child = first_child; child < first_child + POOL_FAN_OUT && child < pool.workers;
         child++)
        bell_ring(&pool.bells[child]);
    inside_task = true;
    pool.task(pool.context, worker, pool.workers);
    inside_task = false;
}

static void *serve(void *own_bell) {
    int worker = (int)((bell *)own_bell - pool.bells);
    for (bool has_own_core = false;;) {
        bell_await(own_bell, has_own_core);
        has_own_core = pool.workers <= cores;
        take_part(worker);
        if (atomic_fetch_sub(&pool.unfinished, 1) == 1)
            bell_ring(&pool.bells[0]);
    }
    return NULL;
}

/* Helpers take only the signals that they cause; the rest belong to the program's own threads. */
static void start_helpers(int wanted) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    while (pool.helpers < wanted &&
           pthread_create(&thread, NULL, serve, &pool.bells[pool.helpers + 1]) == 0) {
        pthread_detach(thread);
        pool.helpers++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_run(int threads, pool_task *task, void *context) {
    int wanted = pool_threads(threads);
    if (wanted == 1 || inside_task) {
        task(context, 0, 1);
        return;
    }
    pthread_once(&prepared, prepare);
    pthread_mutex_lock(&pool.turn);
    if (pool.helpers < wanted - 1)
        start_helpers(wanted - 1);
    pool.workers = pool.helpers < wanted ? pool.helpers + 1 : wanted;
    pool.task = task;
    pool.context = context;
    atomic_store(&pool.unfinished, pool.workers - 1);
    take_part(0);
    if (pool.workers > 1)
        bell_await(&pool.bells[0], pool.workers <= cores);
    pthread_mutex_unlock(&pool.turn);
}

void pool_await_sleep(void) {
    pthread_mutex_lock(&pool.turn);
    unsigned spins = 0;
    for (int helper = 1; helper <= pool.helpers; helper++)
        while (atomic_load(&pool.bells[helper].state) != BELL_SLEEPER)
            pool_pause(&spins);
    pthread_mutex_unlock(&pool.turn);
}

typedef struct parted_job {
    int parts;
    pool_task *task;
    void *context;
} parted_job;

static void run_own_parts(void *context, int worker, int workers) {
    const parted_job *job = context;
    for (int part = worker; part < job->parts; part += workers)
        job->task(job->context, part, job->parts);
}

void pool_run_parts(int parts, pool_task *task, void *context) {
    parted_job job = {parts, task, context};
    pool_run(parts, run_own_parts, &job);
}
