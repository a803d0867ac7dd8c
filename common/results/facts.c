#include "results/facts.h"

#include <string.h>

#include "support/alloc.h"

void read_facts(const text *lines, strings *keys, strings *values) {
    strings each = strings_split(text_string(lines), '\n');
    for (size_t i = 0; i < each.count; i++) {
        char *line = each.items[i];
        line[strcspn(line, "\r")] = '\0';
        char *colon = strchr(line, ':');
        if (!colon)
            continue;
        *colon = '\0';
        strings_add(keys, line);
        strings_add(values, colon + 1 + strspn(colon + 1, " "));
    }
    strings_free(&each);
}

char *value_of_key(const text *lines, const char *key) {
    strings keys = {0}, values = {0};
    read_facts(lines, &keys, &values);
    long index = strings_find(&keys, key);
    char *value = must_strdup((size_t)index < values.count ? values.items[index] : "");
    strings_free(&keys);
    strings_free(&values);
    return value;
}
