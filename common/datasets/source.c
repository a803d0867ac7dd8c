#include "datasets/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/portable.h"
#include "datasets/array.h"
#include "support/alloc.h"
#include "support/text.h"

enum { HEAD_BYTES = 1 << 17 };

/* So that an endless stream, such as /dev/zero, ends with a message. */
static const uint64_t STREAM_LIMIT = (uint64_t)4 << 30;

typedef struct stream {
    char *path;
    uint8_t *bytes;
    size_t length;
} stream;

static stream *streams;
static size_t stream_count;

source source_in_memory(const void *bytes, size_t length) {
    return (source){.length = length, .bytes = bytes, .held = length};
}

static bool read_to_end(int descriptor, stream *out, failure *why) {
    for (size_t capacity = 0;;) {
        if (out->length > STREAM_LIMIT)
            return fail(why, "a stream may hold at most %s; save it to a file first",
                        format_bytes(STREAM_LIMIT).chars);
        if (out->length == capacity) {
            capacity = min_u64(max_u64(2 * capacity, HEAD_BYTES), STREAM_LIMIT + 1);
            uint8_t *larger = realloc(out->bytes, capacity);
            if (!larger)
                return fail(why, "not enough memory to hold it");
            out->bytes = larger;
        }
        ssize_t got = read(descriptor, out->bytes + out->length, capacity - out->length);
        if (got == 0)
            return true;
        if (got > 0)
            out->length += (size_t)got;
        else if (errno != EINTR)
            return fail(why, "%s", strerror(errno));
    }
}

static bool keep_stream(const char *path, int descriptor, source *in, failure *why) {
    stream kept = {0};
    if (!read_to_end(descriptor, &kept, why)) {
        free(kept.bytes);
        return false;
    }
    kept.path = must_strdup(path);
    APPEND(streams, stream_count, kept);
    *in = source_in_memory(kept.bytes, kept.length);
    return true;
}

static bool hold(source *in, size_t length, failure *why) {
    array room;
    if (!allocate_values(&room, RUNGS_U8, length, why))
        return false;
    if (!source_copy(in, 0, length, room.values, why)) {
        array_free(&room);
        return false;
    }
    free(in->buffer);
    in->bytes = in->buffer = room.values;
    in->held = length;
    return true;
}

bool source_open(const char *path, source *in, failure *why) {
    *in = (source){0};
    for (size_t i = 0; i < stream_count; i++)
        if (same(streams[i].path, path)) {
            *in = source_in_memory(streams[i].bytes, streams[i].length);
            return true;
        }
    if (same(path, "-"))
        return keep_stream(path, STDIN_FILENO, in, why);

    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(why, "%s", strerror(errno));
    struct stat status;
    bool ok;
    /* Files under /proc claim to be empty. */
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        *in = (source){.length = (uint64_t)status.st_size, .descriptor = descriptor};
        ok = hold(in, min_u64(in->length, HEAD_BYTES), why);
    } else {
        ok = keep_stream(path, descriptor, in, why);
    }
    if (!in->buffer)
        close(descriptor);
    return ok;
}

void source_close(source *in) {
    if (in->buffer)
        close(in->descriptor);
    free(in->buffer);
    *in = (source){0};
}

bool source_hold_all(source *in, failure *why) {
    return in->held == in->length || hold(in, in->length, why);
}

bool source_copy(const source *in, uint64_t offset, size_t length, void *out, failure *why) {
    if (length > 0 && offset + length <= in->held) {
        memcpy(out, in->bytes + offset, length);
        return true;
    }
    for (size_t done = 0; done < length;) {
        ssize_t got =
            pread(in->descriptor, (char *)out + done, length - done, (off_t)(offset + done));
        if (got == 0)
            return fail(why, "it became shorter while it was being read");
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return fail(why, "%s", strerror(errno));
    }
    return true;
}

bool source_has(const source *in, size_t offset, const char *signature, size_t length) {
    return offset + length <= in->held && memcmp(in->bytes + offset, signature, length) == 0;
}
