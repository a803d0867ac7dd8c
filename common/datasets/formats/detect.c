#include "datasets/formats/format.h"

bool choose_format(const source *in, const load_request *request, const file_format **format,
                   failure *why) {
    bool raw = request->format ? request->format[0] == 'r'
                               : !NPY_FORMAT.recognises(in) &&
                                     has_extension(request->path, RAW_FORMAT.extensions);
    *format = raw ? &RAW_FORMAT : &NPY_FORMAT;
    return raw || NPY_FORMAT.recognises(in) ||
           fail(why, "its format is not recognised; --format raw takes its bytes as they are");
}
