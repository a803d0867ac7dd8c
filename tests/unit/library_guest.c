/* The library in another program's process: its exit, its signals, its floating-point mode and its
 * OpenMP. A test that needs a process of its own runs this program again, with a scene's name. */
#include "tests/unit/library.h"

#include <dirent.h>
#include <fenv.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cpu/runtime/float_mode.h"
#include "cpu/runtime/pool.h"

enum { N = 1 << 21, THREADS = 4 };
static float in[N], out[N];

static void *sum_on_every_core(void *unused) {
    (void)unused;
    rungs_reduce_sum_f32(in, out, N, 0);
    return NULL;
}

static void *sum_on_threads(void *unused) {
    (void)unused;
    rungs_reduce_sum_f32(in, out, N, THREADS);
    return NULL;
}

static int end_by_pthread_exit(void) {
    pthread_t other;
    pthread_create(&other, NULL, sum_on_threads, NULL);
    pthread_join(other, NULL);
    sum_on_threads(NULL);
    pthread_create(&other, NULL, sum_on_threads, NULL);
    pthread_detach(other);
    pthread_exit(NULL);
}

/* A helper that took the signal would end the process. */
static int wait_for_a_signal(void) {
    sum_on_threads(NULL);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    kill(getpid(), SIGTERM);
    return sigwaitinfo(&awaited, NULL) != SIGTERM;
}

/* The number of cores on which any thread may run. No parallel region has started OpenMP's. */
static int count_cores_in_use(void) {
    if (omp_get_num_places() == 0)
        return 0;
    sum_on_every_core(NULL);
    cpu_set_t all, own;
    CPU_ZERO(&all);
    DIR *threads = opendir("/proc/self/task");
    for (struct dirent *entry; threads && (entry = readdir(threads));)
        if (sched_getaffinity((pid_t)strtol(entry->d_name, NULL, 10), sizeof own, &own) == 0)
            CPU_OR(&all, &all, &own);
    if (threads)
        closedir(threads);
    return CPU_COUNT(&all) < 2 ? 1 : 2;
}

static const struct {
    const char *name;
    int (*play)(void);
} scenes[] = {
    {"exit", end_by_pthread_exit}, {"signal", wait_for_a_signal}, {"cores", count_cores_in_use}};

static const char *program;

/* The exit status, or -1 if it does not exit. */
static int status_of(const char *scene, const char *variable, const char *value, bool one_core) {
    pid_t child = fork();
    if (child == 0) {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(sched_getcpu(), &one);
        if (one_core)
            sched_setaffinity(0, sizeof one, &one);
        if (variable)
            setenv(variable, value, 1);
        execl(program, program, scene, NULL);
        _exit(77);
    }
    int status = -1;
    for (int waited = 0; waitpid(child, &status, WNOHANG) == 0; waited++, usleep(10000))
        if (waited == 3000)
            kill(child, SIGKILL);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 77)
        skip(); /* as under an emulator */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(a_process_ends_with_its_own_last_thread) {
    assert_int_equal(status_of("exit", NULL, NULL, false), 0);
}

TEST(helpers_leave_signals_to_the_program) {
    assert_int_equal(status_of("signal", NULL, NULL, false), 0);
}

TEST(openmp_bindings_do_not_confine_the_helpers_but_taskset_does) {
    if (pool_cores() < 2)
        skip();
    assert_int_equal(status_of("cores", "OMP_PROC_BIND", "true", false), 2);
    assert_int_equal(status_of("cores", "OMP_PLACES", "threads", false), 2);
    assert_int_equal(status_of("cores", "OMP_PLACES", "threads", true), 1);
}

#ifdef __x86_64__
enum { FLUSH_DENORMALS = 0x8040 };
#else
enum { FLUSH_DENORMALS = 1 << 24 };
#endif

TEST(every_job_is_done_in_its_callers_mode) {
    uint64_t usual = float_mode(), kept;
    for (size_t i = 0; i < N; i++)
        in[i] = 0x1p-149F;
    for (int call = 0; call < 6; call++) {
        bool flushes = call % 2 == 0;
        float sum;
        set_float_mode(flushes ? usual | FLUSH_DENORMALS : usual);
        rungs_reduce_sum_f32(in, &sum, N, THREADS);
        rungs_compact_f32(in, out, N - 1, &kept, THREADS);
        set_float_mode(usual);
        assert_true(sum == (flushes ? 0 : N * 0x1p-149F));
        assert_int_equal(kept, N - 1);
    }
}

static void note_rounding(void *modes, int worker, int workers) {
    (void)workers;
    volatile float one = 1, tiny = 0x1p-40F;
    ((bool *)modes)[worker] = one + tiny > 1;
}

TEST(helpers_round_as_their_caller_does) {
    for (int call = 0; call < 4; call++) {
        bool upward[THREADS];
        fesetround(call % 2 ? FE_TONEAREST : FE_UPWARD);
        pool_run(THREADS, note_rounding, upward);
        for (int i = 0; i < THREADS; i++)
            assert_int_equal(upward[i], call % 2 == 0);
    }
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < COUNT_OF(scenes); i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            return scenes[i].play();
    program = argv[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_ends_with_its_own_last_thread),
        cmocka_unit_test(helpers_leave_signals_to_the_program),
        cmocka_unit_test(openmp_bindings_do_not_confine_the_helpers_but_taskset_does),
        cmocka_unit_test(every_job_is_done_in_its_callers_mode),
        cmocka_unit_test(helpers_round_as_their_caller_does),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
