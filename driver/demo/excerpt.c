#include "driver/demo/excerpt.h"

#include <stdio.h>

#include "model/workload.h"

enum { NAME_COLUMNS = 8, VALUE_COLUMNS = SCREEN_COLUMNS - NAME_COLUMNS - 2, MOST_AT_EACH_END = 10 };

static void add_elements(text *out, const buffer *buf, uint64_t first, uint64_t end) {
    for (uint64_t i = first; i < end; i++) {
        text_add(out, " ");
        describe_element(out, buf, (const char *)buf->values + i * element_bytes(buf), ",");
    }
}

static void add_ends(text *out, const buffer *buf) {
    uint64_t count = used_bytes(buf) / element_bytes(buf);
    text line = {0};
    for (uint64_t shown = MOST_AT_EACH_END; shown > 0; shown--) {
        text_free(&line);
        add_elements(&line, buf, 0, count > 2 * shown ? shown : count);
        if (count > 2 * shown) {
            text_add(&line, " ...");
            add_elements(&line, buf, count - shown, count);
        }
        if (line.length <= VALUE_COLUMNS)
            break;
    }
    text_addf(out, "  %-*.*s%.*s\n", NAME_COLUMNS - 1, NAME_COLUMNS, buf->name, VALUE_COLUMNS,
              count ? line.chars : " (none)");
    text_free(&line);
}

excerpt excerpt_of(const bench_case *job) {
    text lines = {0};
    for (rungs_role role = RUNGS_INPUT; role <= RUNGS_OUTPUT; role++)
        for (int i = 0; i < buffer_count(job); i++)
            if (job->buffers[i].role == role)
                add_ends(&lines, &job->buffers[i]);
    excerpt out;
    snprintf(out.lines, sizeof out.lines, "%s", text_string(&lines));
    text_free(&lines);
    return out;
}
