#include "driver/output/journal.h"

#include <stdlib.h>

#include "driver/output/folder.h"
#include "driver/output/resume.h"
#include "driver/sweep/conditions.h"
#include "driver/sweep/machine.h"
#include "driver/sweep/progress.h"
#include "results/csv.h"
#include "support/alloc.h"

static void keep_cases(plan *made, counts places) {
    plan dropped = {0};
    size_t kept = 0;
    for (size_t i = 0; i < made->count; i++)
        if (kept < places.count && places.items[kept] == i)
            made->cases[kept++] = made->cases[i];
        else
            APPEND(dropped.cases, dropped.count, made->cases[i]);
    made->count = kept;
    plan_free(&dropped);
}

bool take_share_of_plan(journal *self, plan *whole, const sweep *settings, failure *why) {
    if (wants_gpu(whole) && !chosen_device_opens(self->where.device, why))
        return false;
    self->has_gpu = probe_machine(whole, &self->machine);
    self->times_the_cpu = settings->timed && plan_uses_side(whole, SIDE_CPU);
    if (self->where.out)
        self->fingerprint = plan_fingerprint(whole);
    if (self->where.out && settings->timed)
        describe_ladders(&self->ladders, whole);
    uint64_t *lengths = must_calloc(whole->count, sizeof *lengths);
    for (size_t i = 0; self->where.which.count && i < whole->count; i++)
        lengths[i] = portable_estimate(settings, &whole->cases[i]);
    self->places = places_in_shard(self->where.which, lengths, whole->count);
    free(lengths);
    keep_cases(whole, self->places);
    self->cases = whole;
    return true;
}

bool take_share_of_files(journal *self, const strings *whole, failure *why) {
    failure no_gpu;
    if (self->where.out)
        self->has_gpu = describe_machine(true, &self->machine, &no_gpu);
    uint64_t *all_alike = must_calloc(whole->count, sizeof *all_alike);
    self->places = places_in_shard(self->where.which, all_alike, whole->count);
    free(all_alike);
    for (size_t i = 0; i < self->places.count; i++)
        strings_add(&self->files, whole->items[self->places.items[i]]);
    return chosen_device_opens(self->where.device, why);
}

bool journal_open(journal *self, failure *why) {
    const placement *where = &self->where;
    size_t whole_bytes = 0;
    if (where->dry_run)
        return !where->resuming || !has_begun(self) || find_resume_point(self, &whole_bytes, why);
    if (self->times_the_cpu)
        add_doubts_now("", &self->doubts);
    if (!where->out)
        return true;
    if (!record_open(&self->saved, where->out, self->kind, where->resuming, why))
        return false;
    if (!self->saved.length)
        return begin_folder(self, why);
    return find_resume_point(self, &whole_bytes, why) &&
           record_truncate(&self->saved, whole_bytes, why) && note_resumption(self, why);
}

bool journal_add(journal *self, const text *records, failure *why) {
    for (const char *cursor = text_string(records); *cursor;) {
        strings cells = {0};
        csv_read_record(&cursor, ',', &cells);
        count_record(&self->reached, (named_record){&self->columns, &cells});
        strings_free(&cells);
    }
    return !self->saved.file || record_append(&self->saved, records, why);
}

static bool report_doubts(journal *self, failure *why) {
    add_doubts_now("", &self->doubts);
    text all = {0};
    for (size_t i = 0; i < self->doubts.count; i++)
        text_add_item(&all, ", and ", self->doubts.items[i]);
    if (all.length)
        complain("warning: the CPU's times are doubtful, because %s", all.chars);
    bool ok = !all.length || !self->saved.file || extend_fact(self, "doubts", all.chars, why);
    text_free(&all);
    return ok;
}

int journal_verdict(journal *self, int status) {
    failure why;
    bool timed_something = self->times_the_cpu && self->pieces_done < self->places.count;
    if (status == EXIT_BAD_INPUT)
        return status;
    if (timed_something && !report_doubts(self, &why))
        return reject(&why);
    return status == EXIT_WELL ? status_of_standing(&self->reached) : status;
}

void journal_free(journal *self) {
    record_close(&self->saved);
    strings_free(&self->columns);
    strings_free(&self->files);
    strings_free(&self->doubts);
    free(self->places.items);
    text_free(&self->machine);
    text_free(&self->ladders);
}
