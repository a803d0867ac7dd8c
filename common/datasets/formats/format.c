#include "datasets/formats/format.h"

#include <stdarg.h>

#include "datasets/number.h"

unsigned wanted_types(const load_request *request) {
    if (request->type != RUNGS_NO_TYPE)
        return RUNGS_TYPE_BIT(request->type);
    return request->accepted & ANY_TYPE ? request->accepted & ANY_TYPE : ANY_TYPE;
}

short_text describe_groups(const load_request *request) {
    short_text out = {"pairs of values"};
    if (request->fields != 2)
        snprintf(out.chars, sizeof out.chars, "groups of %d values", request->fields);
    return out;
}

void note_choice(loaded_file *file, const char *format, ...) {
    char remark[sizeof file->how_read];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(remark, sizeof remark, format, arguments);
    va_end(arguments);
    size_t used = strlen(file->how_read);
    snprintf(file->how_read + used, sizeof file->how_read - used, "%s%s", used ? "; " : "", remark);
}
