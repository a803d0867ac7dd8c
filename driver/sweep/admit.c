#include "driver/sweep/admit.h"

#include "model/workload.h"
#include "support/memory.h"

static bool side_is_open(side which, failure *why) {
    static bool tried[SIDE_COUNT], opened[SIDE_COUNT];
    static failure reasons[SIDE_COUNT];
    if (!tried[which])
        opened[which] = backends[which]->open(&reasons[which]);
    tried[which] = true;
    *why = reasons[which];
    return opened[which];
}

static bool fits(runner *self, const char *where, uint64_t needed, uint64_t free_bytes) {
    if (needed > free_bytes)
        set_verdict(self->result, VERDICT_SKIPPED, "needs %s of %s memory, and %s is free",
                    format_bytes(needed).chars, where, format_bytes(free_bytes).chars);
    return needed <= free_bytes;
}

void admit_runners(runner *runners, size_t count, int copies) {
    const bench_case *job = runners[0].job;
    uint64_t reference = (uint64_t)copies * workload_footprint(job), staged = stage_footprint(job);
    if (reference + staged > host_free_bytes() / 2)
        release_freed_pages();
    uint64_t host_free = host_free_bytes(), device_free = 0;
    uint64_t host_taken = 0; /* by the CPU's runners, which come first and share their buffers */
    for (runner *self = runners; self < runners + count; self++) {
        side which = side_of(self->entry->rung);
        failure why;
        if (runner_is_pending(self) && !side_is_open(which, &why))
            set_verdict(self->result, VERDICT_SKIPPED, "%.300s", why.message);
        if (runner_is_pending(self))
            runner_ask(self);
        if (!runner_is_pending(self))
            continue;

        uint64_t own = staged + self->result->scratch_bytes;
        if (which == SIDE_CPU) {
            if (fits(self, "host", reference + own, host_free) && own > host_taken)
                host_taken = own;
            continue;
        }
        uint64_t pinned = self->entry->end_to_end ? staged : 0;
        uint64_t on_host = reference + host_taken + pinned;
        if (backends[which]->shares_host_memory && backends[which]->shares_host_memory()) {
            fits(self, "the host's and the card's shared", on_host + own, host_free);
            continue;
        }
        if (!device_free)
            device_free = backends[which]->free_bytes();
        if (fits(self, "device", own, device_free))
            fits(self, "host", on_host, host_free);
    }
}
