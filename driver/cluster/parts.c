#include "driver/cluster/parts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/alloc.h"

/* A folder's table, if a command has begun it. */
static const table_kind *table_in(const char *folder, struct stat *found) {
    const table_kind *kinds[] = {&RESULTS_TABLE, &CHECKS_TABLE, &GRADES_TABLE}, *kind = NULL;
    for (size_t i = 0; !kind && i < COUNT_OF(kinds); i++) {
        char *path = must_format("%s/%s", folder, kinds[i]->file);
        if (stat(path, found) == 0 && found->st_size > 0)
            kind = kinds[i];
        free(path);
    }
    return kind;
}

static bool load_part(const char *folder, const table_kind *kind, part *one, failure *why) {
    *one = (part){{.folder = must_strdup(folder)}};
    char *path = must_format("%s/%s", folder, kind->file);
    bool ok = load_facts(&one->run, why) && load_table(path, &one->table, why) &&
              (one->run.keys.count ||
               fail(why, "%s has no machine.txt, so nothing says where it was run", folder)) &&
              (parse_shard(machine_fact(&one->run, "shard"), &one->which, why) ||
               fail(why, "%s/machine.txt has a damaged `shard` line", folder));
    free(path);
    return ok;
}

static bool add_part(parts *all, const char *folder, strings *seen, failure *why) {
    struct stat found;
    if (stat(folder, &found) == 0 && !S_ISDIR(found.st_mode))
        return fail(why, "%s is a file; merge takes the folders that --out made", folder);
    const table_kind *kind = table_in(folder, &found);
    if (!kind) {
        strings_add(&all->absent, folder);
        return true;
    }
    if (all->kind && kind != all->kind)
        return fail(why, "%s is from `rungs %s`, and %s from `rungs %s`", all->items[0].run.folder,
                    all->kind->command, folder, kind->command);
    all->kind = kind;
    char *identity = must_format("%ju %ju", (uintmax_t)found.st_dev, (uintmax_t)found.st_ino);
    bool is_new = strings_find(seen, identity) < 0;
    strings_add(seen, identity);
    free(identity);
    if (!is_new)
        return fail(why, "%s is given twice, and would count as a repeat of itself", folder);
    APPEND(all->items, all->count, (part){{0}});
    return load_part(folder, kind, &all->items[all->count - 1], why);
}

static int by_shard(const void *left, const void *right) {
    const part *a = left, *b = right;
    if (a->which.count != b->which.count)
        return a->which.count < b->which.count ? -1 : 1;
    if (a->which.index != b->which.index)
        return a->which.index < b->which.index ? -1 : 1;
    return strverscmp(a->run.folder, b->run.folder);
}

bool load_parts(const strings *folders, parts *all, failure *why) {
    strings seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < folders->count; i++)
        ok = add_part(all, folders->items[i], &seen, why);
    strings_free(&seen);
    if (ok && !all->count)
        return fail(why, "there are no results in %s%s", folders->items[0],
                    folders->count > 1 ? ", or in the other folders" : "");
    if (ok)
        qsort(all->items, all->count, sizeof *all->items, by_shard);
    return ok;
}

void parts_free(parts *all) {
    for (size_t i = 0; i < all->count; i++) {
        saved_run_free(&all->items[i].run);
        saved_table_free(&all->items[i].table);
    }
    free(all->items);
    strings_free(&all->absent);
}

static void note_missing(strings *gaps, size_t first, size_t last, size_t count) {
    if (first == last)
        APPEND(gaps->items, gaps->count, must_format("shard %zu/%zu is missing", first, count));
    else if (first < last)
        APPEND(gaps->items, gaps->count,
               must_format("shards %zu/%zu to %zu/%zu are missing", first, count, last, count));
}

static void note_unfinished(strings *gaps, const part *one) {
    size_t planned = strtoull(machine_fact(&one->run, "rows"), NULL, 10);
    const char *inherited = machine_fact(&one->run, "incomplete");
    if (one->table.count >= planned && !one->table.cut_off && !*inherited)
        return;
    text line = {0};
    if (one->which.count)
        text_addf(&line, "shard %s in ", format_shard(one->which).chars);
    text_addf(&line, "%s is unfinished", one->run.folder);
    if (one->table.count < planned)
        text_addf(&line, ", with %zu of its %zu rows", one->table.count, planned);
    strings_add(gaps, line.chars);
    text_free(&line);
}

strings gaps_in_parts(const parts *all) {
    strings gaps = {0};
    for (size_t i = 0; i < all->count; i++) {
        shard here = all->items[i].which;
        bool opens = i == 0 || all->items[i - 1].which.count != here.count;
        bool closes = i + 1 == all->count || all->items[i + 1].which.count != here.count;
        if (here.count)
            note_missing(&gaps, opens ? 1 : all->items[i - 1].which.index + 1, here.index - 1,
                         here.count);
        note_unfinished(&gaps, &all->items[i]);
        if (here.count && closes)
            note_missing(&gaps, here.index + 1, here.count, here.count);
    }
    for (size_t i = 0; i < all->absent.count; i++)
        APPEND(gaps.items, gaps.count, must_format("%s holds no results", all->absent.items[i]));
    return gaps;
}

static const char *compared_fact(const part *one, const char *key) {
    return same(key, "gpu") ? hardware_name(&one->run, true) : machine_fact(&one->run, key);
}

const part *part_that_differs(const parts *all, const char *key) {
    for (const part *one = all->items + 1; one < all->items + all->count; one++)
        if (!same(compared_fact(one, key), compared_fact(all->items, key)))
            return one;
    return NULL;
}

static bool is_alike(const parts *all, const char *key, failure *why) {
    const part *first = all->items, *other = part_that_differs(all, key);
    if (other && same(key, "plan"))
        return fail(why, "%s and %s have different plans: other cases, rungs, data or plugins",
                    first->run.folder, other->run.folder);
    return !other ||
           fail(why, "%s and %s differ in %s: '%s' and '%s'", first->run.folder, other->run.folder,
                key, compared_fact(first, key), compared_fact(other, key));
}

/* Times can be pooled. Verdicts cannot, and a student must have one row. */
static bool has_no_repeats(const parts *all, bool may_mix, failure *why) {
    for (const part *one = all->items + 1; one < all->items + all->count; one++)
        if (one[-1].which.count != one->which.count || one[-1].which.index == one->which.index)
            if (one->which.count || !may_mix)
                return fail(why, "%s and %s overlap, and only the results of `rungs run` pool",
                            one[-1].run.folder, one->run.folder);
    return true;
}

bool parts_belong_together(const parts *all, bool may_mix, failure *why) {
    static const char *const essential[] = {
        "cpu",     "cpu_cores",        "cpu_isa", "gpu",        "gpu_arch",
        "gpu_sms", "plugin_compilers", "plan",    "label",      "version",
        "commit",  "cuda_compiler",    "cub",     "c_compiler", "cuda_launch_blocking"};
    static const char *const notable[] = {"driver", "os", "cpu_governor"};
    for (size_t i = 0; i < COUNT_OF(essential); i++) {
        if (is_alike(all, essential[i], why))
            continue;
        if (!may_mix)
            return fail(why, "%s; add --mix to merge them all the same", why->message);
        complain("%s", why->message);
    }
    for (size_t i = 0; i < COUNT_OF(notable); i++)
        if (!is_alike(all, notable[i], why))
            complain("%s", why->message);
    return all->kind == &RESULTS_TABLE || has_no_repeats(all, may_mix, why);
}
