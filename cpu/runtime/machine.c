#include "cpu/runtime/machine.h"

#include <dirent.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cpu/runtime/isa.h"
#include "cpu/runtime/model_name.h"
#include "cpu/runtime/pool.h"
#include "support/files.h"
#include "timing/summary.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

enum { LINE_BYTES = 64 };

static text contents_of(const char *path) {
    text contents = {0};
    failure unused;
    read_file(path, &contents, &unused);
    return contents;
}

uint64_t last_level_cache_bytes(void) {
    static uint64_t largest;
    for (int index = 0; index < 8 && !largest; index++) {
        char path[64];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%d/size", 7 - index);
        text kilobytes = contents_of(path);
        largest = 1024 * strtoull(text_string(&kilobytes), NULL, 10);
        text_free(&kilobytes);
    }
    return largest;
}

void describe_cpu(text *out) {
    text info = contents_of("/proc/cpuinfo");
    text_add(out, "cpu: ");
    add_model_name(out, text_string(&info));
    text_addf(out, "\ncpu_cores: %d\ncpu_isa: %s\n", pool_cores(), cpu_isa_name(cpu_best_isa()));
    if (last_level_cache_bytes())
        text_addf(out, "cpu_cache_bytes: %" PRIu64 "\n", last_level_cache_bytes());
    text_free(&info);
}

#if defined(__x86_64__)
static bool has_fast_flush(void) {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_CLFLUSHOPT;
}

__attribute__((target("clflushopt"))) static void flush_lines(const char *line, const char *end) {
    bool fast = has_fast_flush();
    for (; line < end; line += LINE_BYTES)
        fast ? _mm_clflushopt((void *)line) : _mm_clflush(line);
    _mm_mfence();
}
#elif defined(__aarch64__)
static void flush_lines(const char *line, const char *end) {
    for (; line < end; line += LINE_BYTES)
        __asm__ volatile("dc civac, %0" : : "r"(line) : "memory");
    __asm__ volatile("dsb ish" : : : "memory");
}
#else
#error "cold timing needs a way to flush a cache line on this processor"
#endif

void flush_from_caches(const void *memory, uint64_t bytes) {
    const char *start = memory;
    if (bytes)
        flush_lines(start - (uintptr_t)start % LINE_BYTES, start + bytes);
}

static bool another_thread_runs(void) {
    DIR *threads = opendir("/proc/self/task");
    bool found = false;
    for (struct dirent *entry; threads && !found && (entry = readdir(threads));) {
        long id = strtol(entry->d_name, NULL, 10);
        if (id <= 0 || id == gettid())
            continue;
        char path[64];
        snprintf(path, sizeof path, "/proc/self/task/%ld/stat", id);
        text status = contents_of(path);
        const char *after_name = strrchr(text_string(&status), ')');
        found = after_name && starts_with(after_name, ") R");
        text_free(&status);
    }
    if (threads)
        closedir(threads);
    return found;
}

void wait_for_other_threads_to_park(void) {
    for (double began = seconds_now(); another_thread_runs() && seconds_now() - began < 0.2;)
        sched_yield();
}

long sleeps_of_other_threads(void) {
    struct rusage all, own;
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_nvcsw - own.ru_nvcsw;
}
