#include "tests/unit/unit.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cpu/runtime/cores.h"
#include "cpu/runtime/pool.h"
#include "support/alloc.h"
#include "support/memory.h"

#ifndef __has_feature
#define __has_feature(name) 0
#endif

typedef struct roll_call {
    atomic_int arrived;
    int answers[POOL_MAX_THREADS];
} roll_call;

static void answer(void *context, int worker, int workers) {
    ((roll_call *)context)->answers[worker] += workers;
}

/* Returns only if all the workers really run at once. */
static void meet(void *context, int worker, int workers) {
    roll_call *roll = context;
    atomic_fetch_add(&roll->arrived, 1);
    for (unsigned spins = 0; atomic_load(&roll->arrived) < workers;)
        pool_pause(&spins);
    answer(roll, worker, workers);
}

static bool all_answered(const roll_call *roll, int workers) {
    for (int i = 0; i < POOL_MAX_THREADS; i++)
        if (roll->answers[i] != (i < workers ? workers : 0))
            return false;
    return true;
}

static bool team_meets(int threads, int expected) {
    roll_call roll = {0};
    pool_run(threads, meet, &roll);
    return all_answered(&roll, expected);
}

TEST(every_worker_runs_once_and_all_at_once) {
    for (int round = 0; round < 200; round++)
        assert_true(team_meets(round * 7 % 64 + 1, round * 7 % 64 + 1));
    assert_true(team_meets(0, pool_threads(0)));
    assert_true(team_meets(1000, POOL_MAX_THREADS));
}

TEST(sleeping_workers_wake) {
    for (unsigned pause = 0; pause < 400; pause += 4) {
        assert_true(team_meets(2, 2));
        usleep(pause);
    }
}

TEST(workers_fall_asleep_after_any_job) {
    for (int threads = 1; threads <= 8; threads++) {
        pool_await_sleep();
        assert_true(team_meets(threads, threads));
    }
}

typedef struct offer {
    atomic_int claimed, done;
    atomic_int entries[POOL_MAX_THREADS];
} offer;

static void claim_some(void *context, int worker, int workers) {
    (void)workers;
    offer *job = context;
    atomic_fetch_add(&job->entries[worker], 1);
    while (atomic_fetch_add(&job->claimed, 1) < 20) {
        if (job->done % 7 == 3)
            sched_yield();
        atomic_fetch_add(&job->done, 1);
    }
}

/* Helpers that were too late for one job wake during the next, of either kind. */
TEST(an_offered_job_is_done_by_whoever_comes) {
    for (int round = 0; round < 500; round++) {
        offer job = {0};
        int threads = round % 9 + 1;
        pool_offer(threads, claim_some, &job);
        assert_int_equal(job.done, 20);
        for (int i = 0; i < POOL_MAX_THREADS; i++)
            assert_in_range(job.entries[i], i == 0, i < threads);
        if (round % 5 == 0)
            assert_true(team_meets(round % 7 + 1, round % 7 + 1));
    }
    roll_call roll = {0};
    pool_offer(6, meet, &roll);
    assert_true(all_answered(&roll, 6));
}

static void *call_repeatedly(void *failures) {
    for (int round = 0; round < 100; round++)
        *(int *)failures += !team_meets(round % 6 + 1, round % 6 + 1);
    return NULL;
}

TEST(callers_take_turns) {
    pthread_t other;
    int failures[2] = {0};
    assert_int_equal(pthread_create(&other, NULL, call_repeatedly, &failures[0]), 0);
    call_repeatedly(&failures[1]);
    pthread_join(other, NULL);
    assert_int_equal(failures[0] + failures[1], 0);
}

static void call_from_inside(void *successes, int worker, int workers) {
    (void)worker, (void)workers;
    roll_call roll = {0};
    pool_run_parts(5, answer, &roll);
    atomic_fetch_add((atomic_int *)successes, team_meets(4, 1) && all_answered(&roll, 5));
}

TEST(a_task_may_use_the_pool) {
    atomic_int successes = 0;
    pool_run(3, call_from_inside, &successes);
    assert_int_equal(successes, 3);
}

static void assert_in_child(bool (*works)(void)) {
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
    skip(); /* it does not let a forked child start threads */
#endif
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(works() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

static bool four_meet(void) {
    return team_meets(4, 4);
}

TEST(a_forked_child_starts_its_own_workers) {
    assert_true(four_meet());
    assert_in_child(four_meet);
    assert_true(four_meet());
}

static bool the_caller_works_alone(void) {
    pthread_attr_t impossible;
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, (size_t)1 << 60);
    return pthread_setattr_default_np(&impossible) == 0 && team_meets(4, 1);
}

TEST(the_work_is_done_when_no_thread_can_start) {
    assert_in_child(the_caller_works_alone);
}

TEST(small_jobs_get_fewer_threads) {
    assert_int_equal(pool_threads_for(8, 0, 100), 1);
    assert_int_equal(pool_threads_for(8, 399, 100), 3);
    assert_int_equal(pool_threads_for(8, UINT64_MAX, 100), 8);
}

static void write_text(const char *path, const char *contents) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(contents, file);
    fclose(file);
}

static int cores_as_member_of(const char *membership) {
    write_text("membership", membership);
    int cores = cores_allowed((cgroups){"membership", "."});
    remove("membership");
    return cores;
}

static uint64_t room_as_member_of(const char *membership) {
    write_text("membership", membership);
    uint64_t room = room_in_groups(&(cgroups){"membership", "."});
    remove("membership");
    return room;
}

TEST(groups_limit_the_cores_and_the_memory) {
    static const char *const tree[][2] = {
        {"tight", NULL},
        {"tight/cpu.max", "50000 100000\n"},
        {"tight/inner", NULL},
        {"tight/inner/cpu.max", "max 100000\n"},
        {"loose", NULL},
        {"loose/cpu.max", "150000 100000\n"},
        {"cpu", NULL},
        {"cpu/cpu.cfs_quota_us", "-1\n"},
        {"cpu/cpu.cfs_period_us", "100000\n"},
        {"cpu/old", NULL},
        {"cpu/old/cpu.cfs_quota_us", "100000\n"},
        {"cpu/old/cpu.cfs_period_us", "100000\n"},
        {"tight/memory.max", "9000\n"},
        {"tight/memory.stat", "anon 1000\nfile 7000\n"},
        {"tight/inner/memory.max", "max\n"},
        {"memory", NULL},
        {"memory/memory.limit_in_bytes", "9223372036854771712\n"},
        {"memory/job", NULL},
        {"memory/job/memory.limit_in_bytes", "5000\n"},
        {"memory/job/memory.stat", "rss 1\ntotal_cache 900\ntotal_rss 2000\n"},
        {"memory/job/step", NULL},
        {"memory/job/step/memory.limit_in_bytes", "4000\n"},
    };
    int unlimited = cores_allowed((cgroups){"", ""});
    if (unlimited < 2)
        skip();
    char folder[] = "/tmp/rungs-cgroup-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    for (size_t i = 0; i < COUNT_OF(tree); i++)
        tree[i][1] ? write_text(tree[i][0], tree[i][1]) : (void)mkdir(tree[i][0], 0700);

    assert_int_equal(cores_as_member_of("0::/tight/inner\n"), 1);
    assert_int_equal(cores_as_member_of("0::/loose\n"), 2);
    assert_int_equal(cores_as_member_of("3:memory:/\n2:cpuacct,cpu:/old/hidden\n"), 1);
    assert_int_equal(cores_as_member_of("3:cpuset:/old\n2:cpu:/\nnonsense\n"), unlimited);
    assert_int_equal(room_as_member_of("0::/tight/inner\n"), 8000);
    assert_int_equal(room_as_member_of("4:memory:/job/step\n2:cpu:/old\n0::/\n"), 3000);
    assert_int_equal(room_as_member_of("4:memory:/above/the/container/job\n"), 3000);
    assert_true(room_as_member_of("4:memory:/\n2:cpu:/job\n") > UINT64_C(1) << 62);

    for (size_t i = COUNT_OF(tree); i > 0; i--)
        remove(tree[i - 1][0]);
    remove(folder);
}

static bool one_core_is_seen_and_shared(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    return sched_setaffinity(0, sizeof one, &one) == 0 && cores_allowed((cgroups){"", ""}) == 1 &&
           team_meets(64, 64);
}

TEST(the_affinity_mask_limits_the_cores) {
    assert_in_child(one_core_is_seen_and_shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_worker_runs_once_and_all_at_once),
        cmocka_unit_test(sleeping_workers_wake),
        cmocka_unit_test(workers_fall_asleep_after_any_job),
        cmocka_unit_test(an_offered_job_is_done_by_whoever_comes),
        cmocka_unit_test(callers_take_turns),
        cmocka_unit_test(a_task_may_use_the_pool),
        cmocka_unit_test(a_forked_child_starts_its_own_workers),
        cmocka_unit_test(the_work_is_done_when_no_thread_can_start),
        cmocka_unit_test(small_jobs_get_fewer_threads),
        cmocka_unit_test(groups_limit_the_cores_and_the_memory),
        cmocka_unit_test(the_affinity_mask_limits_the_cores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
