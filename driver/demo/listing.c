#include "driver/demo/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/bundle.h"
#include "driver/demo/changes.h"
#include "plots/label.h"
#include "support/alloc.h"
#include "support/utf8.h"

static const char MARGIN[] = "  | ";
enum { HANG = 8, MOST_REMOVED_SHOWN = 4 };

static const char *trimmed(const char *line) {
    return line + strspn(line, " ");
}

/* Prose is filled again to fit the screen. Returns the index of the first line after it. */
static size_t print_opening_comment(const screen *out, const strings *lines) {
    bool in_block = lines->count && starts_with(lines->items[0], "/*");
    text paragraph = {0};
    size_t next = 0;
    for (bool more = true; more; next++) {
        more = next < lines->count && (in_block || starts_with(lines->items[next], "//"));
        char *line = more ? lines->items[next] : "", *close = strstr(line, "*/");
        if (close && in_block) {
            *close = '\0';
            in_block = false;
        }
        const char *words = line + strspn(line, " /*");
        if (*words) {
            text_add_item(&paragraph, " ", words);
        } else if (paragraph.length) {
            print_prose(out, INK_FAINT, "", (int)strlen(MARGIN), paragraph.chars);
            text_free(&paragraph);
        }
    }
    return next - 1;
}

/* A line that is too long is broken at a space, and goes on further in. `mark` is + or - for a
 * change, and otherwise a space. */
static void print_code(const screen *out, char mark, const char *line) {
    int width = out->columns - (int)strlen(MARGIN), indent = (int)strspn(line, " ");
    ink colour = starts_with(trimmed(line), "//") || starts_with(trimmed(line), "/*") ? INK_FAINT
                                                                                      : INK_PLAIN;
    colour = mark == '+' ? INK_GOOD : mark == '-' ? INK_BAD : colour;
    int hang = indent + HANG < width / 2 ? indent + HANG : width / 2;
    indent = indent < width / 2 ? indent : width / 2;
    line = trimmed(line);
    do {
        int length = (int)strlen(line), room = width - indent;
        if (length > room) {
            const char *space = memrchr(line, ' ', (size_t)room + 1);
            length = space ? (int)(space - line) : room;
            while (utf8_continues(line[length]))
                length--;
        }
        print_inked(out, colour, "%c", mark);
        print_inked(out, INK_FAINT, "%.*s", (int)strlen(MARGIN) - 1 - !length, &MARGIN[1]);
        print_inked(out, colour, "%*s%.*s", length ? indent : 0, "", length, line);
        putchar('\n');
        line = trimmed(line + length);
        indent = hang;
    } while (*line);
}

static bool is_ceremony(const char *line) {
    bool is_guard = *line == '#' && strstr(line, " RUNGS_") && ends_with(line, "_H");
    return is_guard || same(line, "#pragma once") || starts_with(line, "#include") ||
           starts_with(line, "namespace") || starts_with(line, "} // namespace") ||
           starts_with(line, "RUNGS_REGISTER");
}

/* Without the carriage returns, tabs and byte-order mark that some editors write. */
static strings lines_of(const char *source) {
    strings lines = strings_split(source + (starts_with(source, "\xef\xbb\xbf") ? 3 : 0), '\n');
    for (size_t i = 0; i < lines.count; i++) {
        char *line = lines.items[i];
        line[strcspn(line, "\r")] = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
    }
    return lines;
}

/* Prints the path and the opening comment, and returns the code that is worth showing. */
static text open_file(const screen *out, const char *path, const char *source) {
    text code = {0};
    strings lines = lines_of(source);
    if (ends_with(path, ".h") && ends_with(source, "\n#endif\n"))
        *lines.items[lines.count - 2] = '\0';
    print_prose(out, INK_BAR, "", 2, path);
    bool in_registration = false, wants_gap = false, has_begun = false;
    for (size_t i = print_opening_comment(out, &lines); i < lines.count; i++) {
        const char *line = lines.items[i];
        in_registration |= strstr(line, "const rungs_rung ") && strstr(line, "= {");
        wants_gap |= !*line && has_begun;
        if (*line && !in_registration && !is_ceremony(line)) {
            text_add(&code, wants_gap ? "\n" : "");
            text_add_printable(&code, line);
            text_add(&code, "\n");
            wants_gap = false;
            has_begun = true;
        }
        in_registration &= !ends_with(line, "};");
    }
    strings_free(&lines);
    return code;
}

static void print_unmarked(const screen *out, const text *code) {
    strings lines = strings_split(text_string(code), '\n');
    for (size_t i = 0; i + 1 < lines.count; i++)
        print_code(out, ' ', lines.items[i]);
    strings_free(&lines);
}

static void print_file(const screen *out, const char *path, const char *source) {
    text code = open_file(out, path, source);
    print_unmarked(out, &code);
    text_free(&code);
}

/* A long stretch that was removed is only counted, since the class has just seen it. */
static void print_marked(const screen *out, const text *marked) {
    strings lines = strings_split(text_string(marked), '\n');
    for (size_t i = 0; i + 1 < lines.count;) {
        size_t removed = 0;
        while (*lines.items[i + removed] == '-')
            removed++;
        if (removed > MOST_REMOVED_SHOWN) {
            char *count = must_format("(%zu lines)", removed);
            print_code(out, '-', count);
            free(count);
            i += removed;
        } else {
            print_code(out, *lines.items[i], lines.items[i] + 1);
            i++;
        }
    }
    strings_free(&lines);
}

static void print_changed_file(const screen *out, const char *path, const char *source,
                               rung_below *below) {
    text code = open_file(out, path, source), marked = {0}, key = {0};
    failure why;
    if (!below->path.length) {
        print_unmarked(out, &code);
    } else if (mark_changes(&below->code, &code, &marked, &why)) {
        text_addf(&key, "Since %s, + is new and - is gone.", below->path.chars);
        print_prose(out, INK_BAR, "", 2, key.chars);
        print_marked(out, &marked);
    } else {
        print_prose(out, INK_WARNING, "  no changes are marked:", 25, why.message);
        print_unmarked(out, &code);
    }
    text_free(&marked);
    text_free(&key);
    forget_rung_below(below);
    text_add(&below->path, path);
    below->code = code;
}

void forget_rung_below(rung_below *below) {
    text_free(&below->path);
    text_free(&below->code);
}

static void print_own_headers(const screen *out, const char *path, const char *source,
                              strings *shown) {
    char *wanted = must_format("#include \"%.*s", (int)(basename(path) - path), path);
    for (const char *next = source; (next = strstr(next, wanted));) {
        next += strlen("#include \"");
        char *header = must_format("%.*s", (int)strcspn(next, "\""), next);
        if (strings_find(shown, header) >= 0) {
            print_inked(out, INK_BAR, "  %s, as above", header);
            putchar('\n');
        } else if (bundled(header)) {
            strings_add(shown, header);
            print_file(out, header, bundled(header));
            putchar('\n');
        }
        free(header);
    }
    free(wanted);
}

void print_listing(const screen *out, const char *path, const char *source, strings *shown,
                   rung_below *below) {
    if (bundled(path))
        print_own_headers(out, path, source, shown);
    if (below)
        print_changed_file(out, path, source, below);
    else
        print_file(out, path, source);
}
