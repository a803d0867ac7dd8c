/* The header of NumPy's .npy files, versions 1 to 3. */
#ifndef RUNGS_DATASETS_FORMATS_NPY_HEADER_H
#define RUNGS_DATASETS_FORMATS_NPY_HEADER_H

#include "datasets/load.h"
#include "datasets/source.h"

typedef struct npy_header {
    rungs_type type;  /* u8 for bool, f32 for float16 */
    size_t item_size; /* in the file */
    bool is_bool, big_endian, fortran_order;
    int dimensions;
    uint64_t shape[LOAD_MAX_DIMENSIONS];
    uint64_t data_offset;
} npy_header;

bool has_npy_signature(const source *in);
bool read_npy_header(const source *in, npy_header *header, failure *why);

/* For a little-endian array in C order. With a width of 0 it has one dimension. */
void write_npy_header(FILE *out, rungs_type type, uint64_t rows, uint64_t width);

#endif
