#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lessons/lesson.h"
#include "support/alloc.h"
#include "support/numbers.h"

#define SPACES " \t\r\n"

static bool read_number(const char *typed, int64_t least, uint64_t most, int64_t *value) {
    bool negative = *typed == '-';
    const char *digits = typed + negative;
    char *end;
    errno = 0;
    uint64_t size = strtoull(digits, &end, strpbrk(digits, "xX") ? 16 : 10);
    *value = (int64_t)(negative ? -size : size);
    return isdigit((unsigned char)*digits) && !*end && !errno &&
           size <= (negative ? -(uint64_t)least : most);
}

/* At commas, white space or both. Where a comma has no number beside it, the item is empty. */
static strings split_numbers(const char *list) {
    strings items = {0};
    for (const char *next = list;; next += *next == ',') {
        next += strspn(next, SPACES);
        size_t length = strcspn(next, "," SPACES);
        char *item = must_format("%.*s", (int)length, next);
        strings_add(&items, item);
        free(item);
        next += length + strspn(next + length, SPACES);
        if (!*next)
            return items;
    }
}

bool read_numbers(const char *option_name, const char *list, int64_t least, uint64_t most,
                  int64_t *values, int *count, failure *why) {
    strings items = split_numbers(list);
    bool ok = items.count <= MOST_VALUES || fail(why, "--%s takes at most %d numbers, not %zu",
                                                 option_name, MOST_VALUES, items.count);
    for (size_t i = 0; ok && i < items.count; i++) {
        const char *item = items.items[i];
        ok = read_number(item, least, most, &values[i]) ||
             fail(why, "--%s: '%s' is not a whole number from %" PRId64 " to %" PRIu64, option_name,
                  item, least, most);
    }
    *count = (int)items.count;
    strings_free(&items);
    return ok;
}

const char *option_text(const exercise *asked, const char *name) {
    long index = strings_find(asked->option_names, name);
    return index < 0 ? NULL : asked->option_values->items[index];
}

bool read_setting(const exercise *asked, const char *name, int least, int most, int *value,
                  failure *why) {
    uint64_t typed = (uint64_t)*value;
    bool ok = !option_text(asked, name) ||
              parse_count_option(name, option_text(asked, name), (uint64_t)least, (uint64_t)most,
                                 &typed, why);
    *value = (int)typed;
    return ok;
}
