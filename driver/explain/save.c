#include <stdlib.h>
#include <string.h>

#include "driver/cli/tool.h"
#include "driver/explain/view.h"
#include "plots/draw/template.h"
#include "plots/report_tables.h"
#include "support/alloc.h"
#include "support/files.h"

extern const char explain_page_html[];

static bool save_page(const view *shown, const char *path, failure *why) {
    blanks parts = {0};
    add_escaped(blank(&parts, "title"), shown->title);
    for (size_t i = 0; i < shown->run->frame_count; i++)
        add_svg_frame(blank(&parts, "frames"), shown, (int)i);
    text page = {0};
    fill_template(&page, explain_page_html, &parts);
    bool ok = write_file(path, page.chars, page.length, why);
    if (ok)
        complain("wrote %s; step through it with the arrow keys", path);
    text_free(&page);
    return ok;
}

/* Adds frames [first, end) to `out` as one PNG or PDF. `options` are rsvg-convert's. */
static bool convert_frames(const view *shown, size_t first, size_t end, const char *options,
                           text *out, failure *why) {
    char *folder = make_temporary_folder(why);
    if (!folder)
        return false;
    char *line = must_format("rsvg-convert %s --", options);
    strings words = strings_split(line, ' ');
    bool ok = true;
    for (size_t i = first; ok && i < end; i++) {
        text picture = {0};
        char *path = must_format("%s/%zu.svg", folder, i);
        add_svg_frame(&picture, shown, (int)i);
        ok = write_file(path, picture.chars, picture.length, why);
        strings_add(&words, path);
        free(path);
        text_free(&picture);
    }
    ok = ok && run_tool(&words, "librsvg2-bin", 0, out, why);
    remove_folder(folder);
    strings_free(&words);
    free(line);
    free(folder);
    return ok;
}

static bool save_pdf(const view *shown, const char *path, failure *why) {
    text pages = {0};
    bool ok = convert_frames(shown, 0, shown->run->frame_count, "--format=pdf", &pages, why) &&
              write_file(path, pages.chars, pages.length, why);
    if (ok)
        complain("wrote %s, with a page for each frame", path);
    text_free(&pages);
    return ok;
}

static bool save_frames(const view *shown, const char *stem, const char *extension, failure *why) {
    size_t count = shown->run->frame_count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        text picture = {0};
        char *path = must_format("%s-%02zu%s", stem, i + 1, extension);
        if (same(extension, ".png"))
            ok = convert_frames(shown, i, i + 1, "--format=png --width=1920", &picture, why);
        else
            add_svg_frame(&picture, shown, (int)i);
        ok = ok && write_file(path, picture.chars, picture.length, why);
        free(path);
        text_free(&picture);
    }
    char *next = must_format("%s-%02zu%s", stem, count + 1, extension);
    if (ok)
        complain("wrote %s-01%s to %s-%02zu%s%s", stem, extension, stem, count, extension,
                 path_exists(next) ? "; the frames after that are older ones" : "");
    free(next);
    return ok;
}

bool save_trace(const view *shown, const char *path, failure *why) {
    const char *name = basename(path), *extension = strrchr(name, '.');
    bool is_folder = !extension || !name[strspn(name, ".")];
    if (!is_folder && (same(extension, ".html") || same(extension, ".htm")))
        return save_page(shown, path, why);
    if (!is_folder && same(extension, ".pdf"))
        return save_pdf(shown, path, why);
    if (!is_folder && !same(extension, ".svg") && !same(extension, ".png"))
        return fail(why, "-o takes FILE.html, FILE.pdf, FILE.png, FILE.svg or a folder, not %s",
                    path);
    char *stem = is_folder ? must_format("%s%sstep", path, *name ? "/" : "")
                           : must_format("%.*s", (int)(extension - path), path);
    bool ok = (!is_folder || make_folder(path, why)) &&
              save_frames(shown, stem, is_folder ? ".svg" : extension, why);
    free(stem);
    return ok;
}
