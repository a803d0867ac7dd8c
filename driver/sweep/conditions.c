#include "driver/sweep/conditions.h"

#include <glob.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "results/facts.h"
#include "support/alloc.h"
#include "support/files.h"

enum { GLANCES = 5, MICROSECONDS_BETWEEN_GLANCES = 2000 };

/* Empty if there is no such file. Frees the path; the caller frees the line. */
static char *first_line(char *path) {
    text contents = {0};
    failure unused;
    read_file(path, &contents, &unused);
    const char *all = text_string(&contents);
    char *line = must_format("%.*s", (int)strcspn(all, "\n"), all);
    text_free(&contents);
    free(path);
    return line;
}

/* Those of the cores that this process may use. */
static text governors(const char *root) {
    cpu_set_t ours;
    CPU_ZERO(&ours);
    sched_getaffinity(0, sizeof ours, &ours);
    text names = {0};
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &ours))
            continue;
        char *name = first_line(
            must_format("%s/sys/devices/system/cpu/cpu%d/cpufreq/scaling_governor", root, core));
        if (*name && !strstr(text_string(&names), name))
            text_add_item(&names, ",", name);
        free(name);
    }
    return names;
}

static void describe_memory_nodes(const char *root, text *out) {
    char *pattern = must_format("%s/sys/devices/system/node/node[0-9]*", root);
    glob_t nodes = {0};
    text layout = {0};
    glob(pattern, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        char *cores = first_line(must_format("%s/cpulist", nodes.gl_pathv[i]));
        text_add_item(&layout, "; ", strrchr(nodes.gl_pathv[i], '/') + 1);
        text_addf(&layout, " has %s%s", *cores ? "CPUs " : "only memory", cores);
        free(cores);
    }
    add_fact(out, "numa", layout.length ? layout.chars : "not reported");
    text_free(&layout);
    globfree(&nodes);
    free(pattern);
}

void describe_conditions(const char *root, text *out) {
    describe_memory_nodes(root, out);
    text names = governors(root);
    add_fact(out, "cpu_governor", names.length ? names.chars : "none");
    text_free(&names);
    char *load = first_line(must_format("%s/proc/loadavg", root));
    load[strcspn(load, " ")] = '\0';
    add_fact(out, "load", load);
    free(load);
}

/* The load average would lag behind a new neighbour, and count the run before this one. So this is
 * the number of threads that want a core, which /proc/loadavg gives before its slash. */
static long other_busy_threads(const char *root) {
    long fewest = -1;
    for (int glance = 0; glance < GLANCES && fewest; glance++) {
        usleep(glance ? MICROSECONDS_BETWEEN_GLANCES : 0);
        char *line = first_line(must_format("%s/proc/loadavg", root)), *rest = line;
        for (int average = 0; average < 3; average++)
            strtod(rest, &rest);
        long running = strtol(rest, NULL, 10), others = running > 0 ? running - 1 : 0;
        fewest = fewest < 0 || others < fewest ? others : fewest;
        free(line);
    }
    return fewest;
}

void add_doubts_now(const char *root, strings *doubts) {
    text names = governors(root);
    char *slowed = must_format("the CPU governor is %s, not performance", text_string(&names));
    if (names.length && !same(names.chars, "performance"))
        strings_add_once(doubts, slowed);
    free(slowed);
    text_free(&names);
    if (4 * other_busy_threads(root) >= sysconf(_SC_NPROCESSORS_ONLN))
        strings_add_once(doubts, "other programs put a load on a quarter of the cores or more");
}
