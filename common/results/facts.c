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

void add_fact(text *lines, const char *key, const char *value) {
    if (!value || !*value)
        return;
    text_addf(lines, "%s: ", key);
    for (const char *c = value; *c; c++)
        text_add_bytes(lines, (unsigned char)*c < ' ' ? "?" : c, 1);
    text_add(lines, "\n");
}

void add_command_fact(text *lines, const char *name, const strings *words) {
    text line = {0};
    text_addf(&line, "rungs %s", name);
    for (size_t i = 0; i < words->count; i++) {
        text_add(&line, " ");
        text_add_shell_word(&line, words->items[i]);
    }
    add_fact(lines, "command", line.chars);
    text_free(&line);
}
