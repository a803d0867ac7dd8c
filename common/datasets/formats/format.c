#include "datasets/formats/format.h"

#include <stdarg.h>
#include <strings.h>

#include "datasets/number.h"

unsigned wanted_types(const load_request *request) {
    if (request->type != TYPE_NONE)
        return TYPE_BIT(request->type);
    return request->accepted & ANY_TYPE ? request->accepted & ANY_TYPE : ANY_TYPE;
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

bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    for (const char *next = extensions; dot && *next; next = strchr(next, ' ') + 1) {
        size_t length = strcspn(next, " ");
        if (strlen(dot + 1) == length && strncasecmp(dot + 1, next, length) == 0)
            return true;
    }
    return false;
}
