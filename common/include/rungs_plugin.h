/* What a rung is: the one interface behind both the built-in rungs and plugins. Valid in C11 and
 * in CUDA C++17.
 *
 * A rung takes buffers, scratch and a stream, and returns a status. It does not allocate, print,
 * exit or wait for the device. Its scratch and outputs arrive full of junk, and pointers have
 * only their element's alignment. Buffers are in host memory for a rung named "cpu/...", and in
 * device memory for one named "gpu/...". */
#ifndef RUNGS_PLUGIN_H
#define RUNGS_PLUGIN_H

#include <string.h>

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RUNGS_PLUGIN_VERSION 1
#define RUNGS_MAX_KNOBS 4

/* ---- The arguments of each problem. rungs.h defines the answers. ---- */

typedef struct rungs_scan_args {
    const void *in;
    void *out;
    uint64_t n;
    rungs_scan_kind kind;
} rungs_scan_args;

typedef struct rungs_compact_args {
    const void *in;
    void *out;
    uint64_t n;
    uint64_t *kept;
} rungs_compact_args;

typedef struct rungs_histogram_args {
    const void *samples;
    uint64_t pixels;
    rungs_bins bins; /* never with RUNGS_CLOSED_RANGE */
    uint64_t *counts;
    /* The bins divide lo to `top`, which is hi unless the range is closed. Then hi is the next
     * double or integer above it, and samples that equal `top` go in the last bin. */
    double top;
} rungs_histogram_args;

typedef struct rungs_rle_encode_args {
    const uint8_t *in;
    uint64_t n;
    uint8_t *values;
    uint32_t *lengths;
    uint64_t *runs;
} rungs_rle_encode_args;

typedef struct rungs_rle_decode_args {
    const uint8_t *values;
    const uint32_t *lengths;
    uint64_t runs;
    uint8_t *out;
    uint64_t capacity;
    uint64_t *length;
    uint32_t *status; /* always written, on either side: RUNGS_OK or RUNGS_OUTPUT_TOO_SMALL */
} rungs_rle_decode_args;

typedef struct rungs_reduce_args {
    const void *in;
    void *out; /* one element */
    uint64_t n;
} rungs_reduce_args;

/* sums[t] is the sum of the values whose tag is t. A pair whose tag is `bins` or more is dropped.
 */
typedef struct rungs_reduce_by_tag_args {
    const uint16_t *tags;
    const uint32_t *values;
    uint64_t n;
    uint32_t bins; /* 1 to RUNGS_MAX_BINS */
    uint64_t *sums;
} rungs_reduce_by_tag_args;

/* counts[row * side + column] is the number of steps, up to `limit`, that the point
 * (column / side * width + corner_x, row / side * width + corner_y) takes to escape.
 * docs/ladders/mandelbrot.md gives the order of the operations, none of which may be fused. */
typedef struct rungs_mandelbrot_args {
    uint32_t *counts;
    uint32_t side, limit;
    float corner_x, corner_y, width;
} rungs_mandelbrot_args;

typedef struct rungs_bdi_encode_args {
    const uint8_t *in;
    uint64_t n;
    uint32_t line;
    uint32_t *stream;
    uint64_t *words;
} rungs_bdi_encode_args;

typedef struct rungs_bdi_decode_args {
    const uint32_t *stream;
    uint64_t words;
    uint8_t *out;
    uint64_t n;
    uint32_t line;
    uint32_t *status; /* always written, on either side: RUNGS_OK or RUNGS_DAMAGED_INPUT */
} rungs_bdi_decode_args;

/* The wrapping sum of the 32-bit words of n bytes, which a rung reads in either of two forms. */
typedef struct rungs_bdi_sum_args {
    const uint32_t *stream;
    uint64_t words;
    const uint32_t *data; /* uncompressed, the last word padded with zeros */
    uint64_t n;
    uint32_t line;
    uint32_t stream_only; /* if not 0, there is no `data` */
    uint32_t *sum;
    uint32_t *status; /* as for decoding */
} rungs_bdi_sum_args;

/* ---- One call of a rung. ---- */

/* A setting that the driver can sweep; it becomes the option --name and a column of results. */
typedef struct rungs_knob {
    const char *name;
    const char *help;
    /* "32,64,128"; words, such as "bands,dynamic", which arrive as 0, 1, ...; or "1-256" for any
     * count of threads in that span. */
    const char *values;
    /* One of the values; "cores" or "4*cores"; or "best" to time them all and keep the fastest. */
    const char *usual;
} rungs_knob;

typedef struct rungs_call {
    void *scratch;
    size_t scratch_bytes;
    struct CUstream_st *stream; /* a cudaStream_t */
    const rungs_knob *knobs;
    int knob_values[RUNGS_MAX_KNOBS];
    /* The problem's own struct, which RUNGS_ARGUMENTS reads. The other members are shorter ways to
     * reach those of the first eleven problems. */
    union {
        rungs_scan_args scan;
        rungs_compact_args compact;
        rungs_histogram_args histogram;
        rungs_rle_encode_args rle_encode;
        rungs_rle_decode_args rle_decode;
        rungs_reduce_args reduce;
        rungs_reduce_by_tag_args reduce_by_tag;
        rungs_mandelbrot_args mandelbrot;
        rungs_bdi_encode_args bdi_encode;
        rungs_bdi_decode_args bdi_decode;
        rungs_bdi_sum_args bdi_sum;
        const void *ceiling; /* the built-in ceilings' work */
        uint64_t reserved[16];
        unsigned char arguments[128];
    };
} rungs_call;

/* The call's arguments, as a pointer to the problem's struct. One of more than 128 bytes fails to
 * compile, as an array of negative size. */
#define RUNGS_ARGUMENTS(type, call)                                                                \
    ((void)sizeof(char[sizeof(type) <= sizeof((call)->arguments) ? 1 : -1]),                       \
     (const type *)(const void *)(call)->arguments)

/* The value of one of the rung's own knobs, or 0 if it has none of that name. */
static inline int rungs_knob_value(const rungs_call *call, const char *name) {
    for (int i = 0; i < RUNGS_MAX_KNOBS && call->knobs[i].name; i++)
        if (strcmp(call->knobs[i].name, name) == 0)
            return call->knob_values[i];
    return 0;
}

/* clang-format off */
#define RUNGS_KNOB_BLOCK(usual) {"block", "threads in a block", "32,64,128,256,512,1024", #usual}
#define RUNGS_KNOB_THREADS {"threads", "CPU threads", "1-256", "cores"}
/* clang-format on */

/* ---- The rung. ---- */

enum {
    RUNGS_BASELINE = 1, /* a library's implementation, which may allocate and wait */
    RUNGS_CEILING = 2,  /* does the case's traffic or arithmetic and nothing else */
    RUNGS_IN_PLACE = 4, /* the output may be the input, and `check` tries that */
    /* Carries float sums from tile to tile in the element's own precision, and so is held to a
     * wider error bound. */
    RUNGS_NARROW_CARRY = 8,
    RUNGS_REPEATABLE =
        16 /* float results have the same bits on every run, and `check` tries that */
};

/* In C++, name the fields in this order. */
typedef struct rungs_rung {
    const char *problem;
    const char *name;
    const char *variant; /* the operator or element type, such as "sum_u32"; null for any */
    const char *idea;    /* one sentence */
    const char *work;
    const char *depth;
    unsigned flags;
    rungs_knob knobs[RUNGS_MAX_KNOBS];
    /* Optional, and called with null buffers: why the rung cannot do this case, or null. */
    const char *(*refuses)(const rungs_call *call);
    /* Optional, and called with null buffers. */
    size_t (*scratch_bytes)(const rungs_call *call);
    rungs_status (*run)(const rungs_call *call);
    /* Optional, and only for a RUNGS_BASELINE: after `run` and untimed, puts the library's own form
     * of the answer into the problem's, so that the library is not charged for the difference. */
    rungs_status (*translate)(const rungs_call *call);
} rungs_rung;

RUNGS_API void rungs_register(int version, const rungs_rung *rung, int step, const char *source);

/* The build sets these for the built-in rungs. */
#ifndef RUNGS_STEP
#define RUNGS_STEP 1000
#define RUNGS_SOURCE __FILE__
#endif

/* Puts a rungs_rung on its ladder when the program or plugin loads. */
#define RUNGS_REGISTER(rung) RUNGS_REGISTER_EXPANDED(rung)
#define RUNGS_REGISTER_EXPANDED(rung)                                                              \
    __attribute__((constructor)) static void rungs_register_##rung(void) {                         \
        rungs_register(RUNGS_PLUGIN_VERSION, &(rung), RUNGS_STEP, RUNGS_SOURCE);                   \
    }

#ifdef __cplusplus
}
#endif

/* ---- One scan or reduction for two operators. ----
 * A file that defines RUNGS_GENERIC before it includes this header gets the type `elem`,
 * identity(), combine(earlier, later), and RUNGS_VARIANT for its rung's .variant. --plugin builds
 * it twice: for u32 sums, and with RUNGS_GENERIC_AFFINE for `affine`, which is not commutative and
 * so shows up swapped operands. */
#ifdef RUNGS_GENERIC

__attribute__((used)) static const char rungs_generic_mark[] = "rungs: a generic plugin";

#ifndef RUNGS_ANYWHERE
#ifdef __CUDACC__
#define RUNGS_ANYWHERE __host__ __device__ inline
#else
#define RUNGS_ANYWHERE static inline
#endif
#endif

/* clang-format off */
#ifndef RUNGS_GENERIC_AFFINE
#define RUNGS_VARIANT "sum_u32"
typedef uint32_t elem;
RUNGS_ANYWHERE elem identity(void) { return 0; }
RUNGS_ANYWHERE elem combine(elem earlier, elem later) { return earlier + later; }
#else
#define RUNGS_VARIANT "affine"
typedef rungs_affine elem;
RUNGS_ANYWHERE elem identity(void) { elem same = {1, 0}; return same; }
RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    later.b += later.a * earlier.b;
    later.a *= earlier.a;
    return later;
}
#ifdef __CUDACC__
/* The warp shuffles take an `elem` in either build. */
#define RUNGS_SHUFFLE(name)                                                                        \
    __device__ inline elem name(unsigned mask, elem map, int lane, int width = 32) {               \
        return {name(mask, map.a, lane, width), name(mask, map.b, lane, width)};                   \
    }
RUNGS_SHUFFLE(__shfl_sync) RUNGS_SHUFFLE(__shfl_up_sync)
RUNGS_SHUFFLE(__shfl_down_sync) RUNGS_SHUFFLE(__shfl_xor_sync)
#endif
#endif
/* clang-format on */

#endif
#endif
