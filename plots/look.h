/* How a series is drawn. */
#ifndef RUNGS_PLOTS_LOOK_H
#define RUNGS_PLOTS_LOOK_H

#include <stdint.h>

/* Okabe and Ito's palette without its yellow, and three of Paul Tol's muted colours. Both sets were
 * made for colour-blind readers. */
enum {
    BLUE = 0x0072b2,
    VERMILION = 0xd55e00,
    GREEN = 0x009e73,
    ORANGE = 0xe69f00,
    SKY = 0x56b4e9,
    PINK = 0xcc79a7,
    BLACK = 0x000000,
    INDIGO = 0x332288,
    WINE = 0x882255,
    OLIVE = 0x999933,
    GREY = 0x808080
};

/* gnuplot's point types. */
typedef enum marker {
    NO_MARKER,
    PLUS,
    CROSS,
    STAR,
    OPEN_SQUARE,
    SQUARE,
    OPEN_CIRCLE,
    CIRCLE,
    OPEN_TRIANGLE,
    TRIANGLE,
    OPEN_WEDGE,
    WEDGE,
    OPEN_DIAMOND,
    DIAMOND,
    OPEN_PENTAGON,
    PENTAGON
} marker;

/* Each number past DASHED is another pattern of dashes and dots. */
enum { BROAD = -2, DOTTED, SOLID, DASHED };

typedef struct look {
    uint32_t colour;
    marker marker;
    int dash;
} look;

#endif
