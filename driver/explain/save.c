#include <stdlib.h>
#include <string.h>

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

static bool save_frames(const view *shown, const char *stem, failure *why) {
    size_t count = shown->run->frame_count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        text picture = {0};
        char *path = must_format("%s-%02zu.svg", stem, i + 1);
        add_svg_frame(&picture, shown, (int)i);
        ok = write_file(path, picture.chars, picture.length, why);
        free(path);
        text_free(&picture);
    }
    char *next = must_format("%s-%02zu.svg", stem, count + 1);
    if (ok)
        complain("wrote %s-01.svg to %s-%02zu.svg%s", stem, stem, count,
                 path_exists(next) ? "; the frames after that are older ones" : "");
    free(next);
    return ok;
}

bool save_trace(const view *shown, const char *path, failure *why) {
    const char *name = basename(path), *extension = strrchr(name, '.');
    bool is_folder = !extension || !name[strspn(name, ".")];
    if (!is_folder && (same(extension, ".html") || same(extension, ".htm")))
        return save_page(shown, path, why);
    if (!is_folder && !same(extension, ".svg"))
        return fail(why, "-o takes FILE.html, FILE.svg or a folder, not %s", path);
    char *stem = is_folder ? must_format("%s%sstep", path, *name ? "/" : "")
                           : must_format("%.*s", (int)(extension - path), path);
    bool ok = (!is_folder || make_folder(path, why)) && save_frames(shown, stem, why);
    free(stem);
    return ok;
}
