#include "driver/demo/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/bundle.h"
#include "plots/label.h"
#include "support/alloc.h"
#include "support/utf8.h"

static const char MARGIN[] = "  | ";
enum { HANG = 8 };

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

/* A line that is too long is broken at a space, and goes on further in. */
static void print_code(const screen *out, const char *line) {
    int width = out->columns - (int)strlen(MARGIN), indent = (int)strspn(line, " ");
    ink colour = starts_with(trimmed(line), "//") || starts_with(trimmed(line), "/*") ? INK_FAINT
                                                                                      : INK_PLAIN;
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
        print_inked(out, INK_FAINT, "%.*s", (int)strlen(MARGIN) - !length, MARGIN);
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

static void print_file(const screen *out, const char *path, const char *source) {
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
            text printable = {0};
            text_add_printable(&printable, line);
            if (wants_gap)
                print_code(out, "");
            print_code(out, printable.chars);
            text_free(&printable);
            wants_gap = false;
            has_begun = true;
        }
        in_registration &= !ends_with(line, "};");
    }
    strings_free(&lines);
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

void print_listing(const screen *out, const char *path, const char *source, strings *shown) {
    if (bundled(path))
        print_own_headers(out, path, source, shown);
    print_file(out, path, source);
}
