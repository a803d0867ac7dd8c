#include "tests/fuzz/exercise.h"

#include <stdlib.h>
#include <string.h>

#include "datasets/formats/format.h"
#include "datasets/load.h"
#include "datasets/number.h"
#include "support/alloc.h"
#include "support/files.h"

static void require(bool holds, const char *promise) {
    if (!holds) {
        complain("broken promise: %s", promise);
        abort();
    }
}

static load_request vary_request(const char *path, size_t choice) {
    static const load_request requests[] = {
        {0},
        {.type = RUNGS_F32},
        {.accepted =
             RUNGS_TYPE_BIT(RUNGS_U8) | RUNGS_TYPE_BIT(RUNGS_I32) | RUNGS_TYPE_BIT(RUNGS_F32)},
        {.accepted =
             RUNGS_TYPE_BIT(RUNGS_U32) | RUNGS_TYPE_BIT(RUNGS_I64) | RUNGS_TYPE_BIT(RUNGS_F64)},
        {.fields = 2},
        {.columns = "2"},
        {.columns = "b", .decimal = "comma"},
        {.columns = "b,1", .fields = 2},
        {.fields = 3},
        {.header = "yes"},
        {.header = "no"},
        {.decimal = "point"},
        {.decimal = "comma"},
        {.format = "table"}};
    enum { FOR_ANY_FORMAT = 4 };
    bool is_table = has_extension(path, TABLE_FORMAT.extensions);
    load_request request = requests[choice % (is_table ? COUNT_OF(requests) : FOR_ANY_FORMAT)];
    request.path = path;
    return request;
}

static void check_loaded(const load_request *request, const loaded_file *file) {
    require(wanted_types(request) & RUNGS_TYPE_BIT(file->data.type),
            "the type is one that was asked for");
    uint64_t count = 1;
    for (int d = 0; d < file->dimensions; d++)
        count *= file->shape[d];
    require(count == file->data.count, "the shape matches the count");
    /* Reads every value, so that a sanitizer sees a short array. */
    char summary[2048];
    FILE *out = fmemopen(summary, sizeof summary, "w");
    require(out != NULL, "there is memory for a summary");
    print_file_summary(out, request->path, file);
    fclose(out);
}

bool exercise_loader(const char *extension, const uint8_t *bytes, size_t length) {
    char path[32];
    snprintf(path, sizeof path, "input.%s", extension);
    load_request request = vary_request(path, length);
    source in = source_in_memory(bytes, length);
    loaded_file file;
    failure why = {0};
    bool loaded = load_source(&in, &request, &file, &why);
    if (loaded)
        check_loaded(&request, &file);
    else
        require(why.message[0] && !strchr(why.message, '\n') && !file.data.values,
                "a failure leaves one line and no data");
    array_free(&file.data);
    return loaded;
}
