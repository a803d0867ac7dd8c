#include "cpu/runtime/pool.h"

#include <pthread.h>
#include <signal.h>

#include "cpu/runtime/bell.h"
#include "cpu/runtime/cores.h"
#include "cpu/runtime/float_mode.h"

/* The gate is one word, so that a helper who wakes late learns at once whether it may still take
 * part. Its lowest bits count the helpers that the caller must wait for. */
enum {
    GATE_WORKER = 1 << 10,  /* the unit in which it holds the job's workers */
    GATE_SUMMONS = 1 << 20, /* every worker must take part, and is counted already */
    GATE_OPEN = 1 << 21,    /* helpers may count themselves in */
    GATE_JOB = 1 << 22      /* the unit of the job's number */
};

static struct {
    pthread_mutex_t turn; /* held by the caller whose job this is */
    int helpers;          /* threads started so far, which are workers 1 to `helpers` */
    pthread_t threads[POOL_MAX_THREADS];
    int callers; /* live threads that have given the pool a job */
    pthread_key_t is_caller;
    atomic_bool stopping;
    alignas(CACHE_LINE) _Atomic uint64_t gate;
    pool_task *task;
    void *context;
    uint64_t float_mode;
    bell bells[POOL_MAX_THREADS]; /* a helper's means "start", and the caller's "all done" */
} pool = {.turn = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local bool inside_task;
static pthread_once_t prepared = PTHREAD_ONCE_INIT;
static bool counts_callers;
static atomic_int cores; /* 0 until they are counted */

static void forget_helpers(void) {
    for (int i = 0; i < POOL_MAX_THREADS; i++)
        atomic_store(&pool.bells[i].state, BELL_QUIET);
    atomic_store(&pool.gate, 0);
    atomic_store(&pool.stopping, false);
    pool.helpers = 0;
}

/* Only the thread that forked lives on in the child, which may be given other cores. */
static void start_afresh(void) {
    pthread_mutex_init(&pool.turn, NULL);
    forget_helpers();
    pool.callers = counts_callers && pthread_getspecific(pool.is_caller);
    atomic_store(&cores, 0);
}

/* Helpers end with the last of their callers. Else they would keep alive, and deaf to signals, a
 * process whose own threads have all called pthread_exit. */
static void lose_caller(void *unused) {
    (void)unused;
    pthread_mutex_lock(&pool.turn);
    if (--pool.callers == 0) {
        atomic_store(&pool.stopping, true);
        for (int helper = 1; helper <= pool.helpers; helper++)
            bell_ring(&pool.bells[helper]);
        for (int helper = 1; helper <= pool.helpers; helper++)
            pthread_join(pool.threads[helper], NULL);
        forget_helpers();
    }
    pthread_mutex_unlock(&pool.turn);
}

static void prepare(void) {
    counts_callers = pthread_key_create(&pool.is_caller, lose_caller) == 0;
    pthread_atfork(NULL, NULL, start_afresh);
}

int pool_cores(void) {
    if (!atomic_load(&cores)) {
        pthread_once(&prepared, prepare);
        atomic_store(&cores, cores_allowed(OWN_CGROUPS));
    }
    return atomic_load(&cores);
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

static int workers_at(uint64_t gate) {
    return (int)(gate % GATE_SUMMONS / GATE_WORKER);
}

/* Workers wake each other down a tree, so that no one of them makes all the system calls. */
static void take_part(int worker, int workers) {
    int first_child = worker * POOL_FAN_OUT + 1;
    for (int child = first_child; child < first_child + POOL_FAN_OUT && child < workers; child++)
        bell_ring(&pool.bells[child]);
    inside_task = true;
    pool.task(pool.context, worker, workers);
    inside_task = false;
}

/* Returns the gate as this helper entered, or 0 if there is no job for it. */
static uint64_t enter(int worker, uint64_t last_job) {
    uint64_t gate = atomic_load(&pool.gate);
    while (gate / GATE_JOB != last_job && worker < workers_at(gate) &&
           gate & (GATE_OPEN | GATE_SUMMONS))
        if (gate & GATE_SUMMONS || atomic_compare_exchange_weak(&pool.gate, &gate, gate + 1))
            return gate;
    return 0;
}

static void *serve(void *own_bell) {
    int worker = (int)((bell *)own_bell - pool.bells);
    uint64_t last_job = 0;
    for (bool has_own_core = false;;) {
        bell_await(own_bell, has_own_core);
        if (atomic_load(&pool.stopping))
            return NULL;
        uint64_t gate = enter(worker, last_job);
        if (!gate)
            continue;
        last_job = gate / GATE_JOB;
        has_own_core = workers_at(gate) <= atomic_load(&cores);
        set_float_mode(pool.float_mode);
        take_part(worker, workers_at(gate));
        gate = atomic_fetch_sub(&pool.gate, 1);
        if (gate % GATE_WORKER == 1 && !(gate & GATE_OPEN))
            bell_ring(&pool.bells[0]);
    }
}

/* Helpers take only the signals that they cause; the rest belong to the program's own threads. Nor
 * do they inherit the one core to which their caller may be bound. */
static void start_helpers(int wanted) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    core_set given = cores_given();
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    for (int next = pool.helpers + 1; next <= wanted; pool.helpers = next++) {
        if (pthread_create(&pool.threads[next], NULL, serve, &pool.bells[next]) != 0)
            break;
        pthread_setaffinity_np(pool.threads[next], sizeof given, given.bits);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void run_job(int threads, pool_task *task, void *context, bool needs_everyone) {
    int wanted = pool_threads(threads);
    if (wanted == 1 || inside_task) {
        task(context, 0, 1);
        return;
    }
    int usable = pool_cores();
    pthread_mutex_lock(&pool.turn);
    if (counts_callers && !pthread_getspecific(pool.is_caller))
        pool.callers += pthread_setspecific(pool.is_caller, &pool) == 0;
    if (pool.helpers < wanted - 1)
        start_helpers(wanted - 1);
    int workers = pool.helpers < wanted ? pool.helpers + 1 : wanted;
    pool.task = task;
    pool.context = context;
    pool.float_mode = float_mode();
    uint64_t job = atomic_load(&pool.gate) / GATE_JOB + 1;
    int entry = needs_everyone ? GATE_SUMMONS + workers - 1 : GATE_OPEN;
    atomic_store(&pool.gate, job * GATE_JOB + (uint64_t)(workers * GATE_WORKER + entry));
    take_part(0, workers);
    if (needs_everyone ? workers > 1 : atomic_fetch_sub(&pool.gate, GATE_OPEN) % GATE_WORKER > 0)
        bell_await(&pool.bells[0], workers <= usable);
    pthread_mutex_unlock(&pool.turn);
}

void pool_run(int threads, pool_task *task, void *context) {
    run_job(threads, task, context, true);
}

void pool_offer(int threads, pool_task *task, void *context) {
    run_job(threads, task, context, false);
}

bool pool_is_awake(void) {
    return atomic_load(&pool.gate) && atomic_load(&pool.bells[1].state) != BELL_SLEEPER;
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
