#include "datasets/load.h"

#include <inttypes.h>

#include "datasets/convert.h"
#include "datasets/formats/format.h"
#include "support/files.h"
#include "support/suggest.h"

static bool check_choice(const char *option, const char *typed, const char *choices, failure *why) {
    strings valid = strings_split(choices, ' ');
    bool ok =
        !typed || strings_find(&valid, typed) >= 0 || fail_unknown(why, option, typed, &valid);
    strings_free(&valid);
    return ok;
}

static bool check_options_apply(const load_request *request, const file_format *format,
                                failure *why) {
    const char *option = request->columns   ? "--column"
                         : request->decimal ? "--decimal"
                         : request->header  ? "--header"
                                            : NULL;
    return !option || same(format->family, "table") ||
           fail(why, "%s is for tables, and this file is read as %s", option, format->name);
}

static bool check_groups(const load_request *request, const file_format *format, loaded_file *file,
                         failure *why) {
    short_text groups = describe_groups(request);
    uint64_t fields = (uint64_t)request->fields;
    if (same(format->family, "image"))
        return fail(why, "%s are needed, and this is an image", groups.chars);
    if (file->dimensions > 1) {
        uint64_t width = file->shape[file->dimensions - 1];
        return width == fields ||
               fail(why, "%s are needed, and its rows hold %" PRIu64, groups.chars, width);
    }
    note_choice(file, "neighbours taken as %s", groups.chars);
    return file->data.count % fields == 0 ||
           fail(why, "%s are needed, and it holds %s%" PRIu64, groups.chars,
                fields == 2 ? "an odd number: " : "", file->data.count);
}

static bool settle_type(const load_request *request, loaded_file *file, failure *why) {
    rungs_type own = file->data.type;
    if (!convert_exactly(&file->data, wanted_types(request), why))
        return false;
    if (file->data.type != own)
        note_choice(file, "%s converted exactly to %s", rungs_type_name(own),
                    rungs_type_name(file->data.type));
    return true;
}

/* A list under the header P1 starts just as a PBM does. */
static bool read_as(const file_format *format, source *in, const load_request *request,
                    loaded_file *file, failure *why) {
    if (format->read(in, request, file, why))
        return true;
    if (format == &PNM_FORMAT && has_extension(request->path, TABLE_FORMAT.extensions))
        describe_failure(why, "%s; if it is not an image, give --format table", why->message);
    return false;
}

bool load_source(source *in, const load_request *request, loaded_file *file, failure *why) {
    *file = (loaded_file){.channels = 1};
    if (request->fields > LOAD_MAX_FIELDS)
        return fail(why, "an element may have %d fields, and this one has %d", LOAD_MAX_FIELDS,
                    request->fields);
    const file_format *format;
    if (!choose_format(in, request, &format, why) || !check_options_apply(request, format, why))
        return false;
    file->format = format->name;
    bool ok = read_as(format, in, request, file, why) &&
              (request->fields < 2 || check_groups(request, format, file, why)) &&
              settle_type(request, file, why);
    if (!ok)
        array_free(&file->data);
    return ok;
}

bool load_file(const load_request *request, loaded_file *file, failure *why) {
    *file = (loaded_file){0};
    if (!check_choice("--format", request->format, "raw npy table image", why) ||
        !check_choice("--decimal", request->decimal, "point comma", why) ||
        !check_choice("--header", request->header, "yes no", why))
        return false;
    source in;
    bool ok = source_open(request->path, &in, why) && load_source(&in, request, file, why);
    source_close(&in);

    /* The end of a very long path, so that the cause still fits the line. */
    enum { PATH_SHOWN = 250 };
    const char *name = same(request->path, "-") ? "standard input" : request->path;
    size_t cut = strlen(name) > PATH_SHOWN ? strlen(name) - PATH_SHOWN : 0;
    if (!ok)
        return fail(why, "%s%s: %s", cut ? "..." : "", name + cut, why->message);
    /* Each problem and type loads the file again. */
    static strings warned;
    if (*file->warning && strings_find(&warned, request->path) < 0) {
        strings_add(&warned, request->path);
        complain("%s%s: %s", cut ? "..." : "", name + cut, file->warning);
    }
    return true;
}
