#include "results/saved.h"

#include <search.h>
#include <stdlib.h>

const char *machine_fact(const saved_run *run, const char *key) {
    long index = strings_find(&run->keys, key);
    return index < 0 ? "" : run->values.items[index];
}

const char *hardware_name(const saved_run *run, bool gpu) {
    const char *name = machine_fact(run, gpu ? "gpu" : "cpu");
    return starts_with(name, "none") ? "" : name;
}

void saved_run_free(saved_run *run) {
    for (size_t i = 0; i < run->row_count; i++) {
        free(run->rows[i].field);
        free(run->rows[i].counted);
    }
    free(run->rows);
    free(run->folder);
    strings_free(&run->keys);
    strings_free(&run->values);
    strings_free(&run->field_names);
    strings_free(&run->warnings);
    tdestroy(run->pool, free);
    *run = (saved_run){0};
}
