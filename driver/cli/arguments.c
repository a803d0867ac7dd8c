#include <stdlib.h>
#include <string.h>

#include "driver/cli/command.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/numbers.h"
#include "support/suggest.h"

const char *argument(const arguments *given, const char *name) {
    long index = strings_find(&given->names, name);
    return index < 0 ? NULL : given->values.items[index];
}

bool flag_given(const arguments *given, const char *name) {
    return is_yes(argument(given, name));
}

bool read_seconds(const arguments *given, const char *name, double usual, double *seconds,
                  failure *why) {
    const char *typed = argument(given, name);
    *seconds = usual;
    return !typed || (parse_real(typed, seconds) && *seconds > 0) ||
           fail(why, "--%s takes a number of seconds above zero, not '%s'", name, typed);
}

const char *first_option_outside(const arguments *given, const char *allowed) {
    strings names = strings_split(allowed, ',');
    const char *found = NULL;
    for (size_t i = 0; !found && i < given->names.count; i++)
        if (strings_find(&names, given->names.items[i]) < 0)
            found = given->names.items[i];
    strings_free(&names);
    return found;
}

bool collect_options(const command *chosen, const strings *words, options *list, failure *why) {
    for (const option *own = chosen->options; own && own->name; own++)
        APPEND(list->items, list->count, *own);
    return !chosen->add_options || chosen->add_options(words, list, why);
}

static const option *find_option(const options *known, const char *typed, failure *why) {
    strings spellings = {0};
    const option *found = NULL;
    for (size_t i = 0; i < known->count && !found; i++) {
        const option *candidate = &known->items[i];
        char *spelling = must_format("--%s", candidate->name);
        if (same(typed, spelling) || (typed[1] == candidate->letter && !typed[2]))
            found = candidate;
        strings_add(&spellings, spelling);
        free(spelling);
    }
    if (!found)
        describe_unknown(why, "option", typed, &spellings);
    strings_free(&spellings);
    return found;
}

static bool store(arguments *given, const option *known, const char *value, failure *why) {
    long earlier = strings_find(&given->names, known->name);
    if (earlier < 0) {
        strings_add(&given->names, known->name);
        strings_add(&given->values, value);
        return true;
    }
    char **stored = &given->values.items[earlier];
    if (same(*stored, value))
        return true;
    if (!known->value || !same(known->value, "LIST"))
        return fail(why, "--%s is given twice, as '%s' and as '%s'", known->name, *stored, value);
    char *joined = must_format("%s,%s", *stored, value);
    free(*stored);
    *stored = joined;
    return true;
}

/* A list, because a problem's flag can be swept. */
static bool is_yes_or_no(const char *value) {
    strings items = strings_split(value, ','), valid = strings_split("0,1,no,yes,false,true", ',');
    bool ok = true;
    for (size_t i = 0; i < items.count; i++)
        ok = ok && strings_find(&valid, items.items[i]) >= 0;
    strings_free(&items);
    strings_free(&valid);
    return ok;
}

/* Reads the option at words[*index], and its value if that is the next word. */
static bool read_option(const options *known, const strings *words, size_t *index, arguments *given,
                        failure *why) {
    const char *word = words->items[*index];
    const char *equals = strchr(word, '=');
    char *typed = must_format("%.*s", (int)strcspn(word, "="), word);
    const option *found = find_option(known, typed, why);
    free(typed);
    if (!found)
        return false;
    if (!equals && !found->value)
        return store(given, found, "1", why);
    const char *value = equals ? equals + 1 : "";
    if (!equals && *index + 1 < words->count &&
        (found->takes_dashes || !starts_with(words->items[*index + 1], "--")))
        value = words->items[++*index];
    if (!*value)
        return fail(why, "--%s needs a value", found->name);
    if (!found->value && !found->takes_text && !is_yes_or_no(value))
        return fail(why, "--%s takes 0, 1 or no value, not '%s'", found->name, value);
    return store(given, found, value, why);
}

bool parse_arguments(const command *chosen, const strings *words, arguments *given, failure *why) {
    *given = (arguments){0};
    for (size_t i = 0; i < words->count; i++)
        strings_add(&given->words, words->items[i]);

    options known = {0};
    bool ok = collect_options(chosen, words, &known, why);
    bool options_ended = false;
    for (size_t i = 0; ok && i < words->count; i++) {
        const char *word = words->items[i];
        if (options_ended || word[0] != '-' || !word[1])
            strings_add(&given->operands, word);
        else if (same(word, "--"))
            options_ended = true;
        else
            ok = read_option(&known, words, &i, given, why);
    }
    free(known.items);
    return ok;
}

void arguments_free(arguments *given) {
    strings_free(&given->words);
    strings_free(&given->operands);
    strings_free(&given->names);
    strings_free(&given->values);
}

strings split_paths(const char *list) {
    return strings_split(list, path_exists(list) ? '\0' : ',');
}
