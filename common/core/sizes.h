/* Sizes and rung lists for the lines of a problem's presets. */
#ifndef RUNGS_CORE_SIZES_H
#define RUNGS_CORE_SIZES_H

#define QUICK_SIZES "2^10,2^13,2^16,2^19,2^22"
#define USUAL_SIZES "2^12,2^16,2^20,2^24"
#define FULL_SIZES "2^10,2^12,2^14,2^16,2^18,2^20,2^22,2^24,2^26"
#define AWKWARD_SIZES "2^16-3,2^16+1,2^20-3,2^20+1,2^24-3,2^24+1"

/* Empty; parts of a warp; T-1, T, T+1 and 2T+1 for tiles of 32 to 65,536 elements; primes. */
#define EDGE_SIZES                                                                                 \
    "0,1,2,3,31,32,33,63,64,65,127,128,129,255,256,257,511,512,513,1023,1024,1025,2047,2048,2049," \
    "4095,4096,4097,2^13-1,2^13,2^13+1,2^14-1,2^14,2^14+1,2^15-1,2^15,2^15+1,2^16-1,2^16,2^16+1,"  \
    "2^17+1,10007,100003"
#define FEW_EDGE_SIZES "0,1,2,33,1024,2049,10007,70001"

/* More tiles than any card holds at once. */
#define MANY_TILES "2^25+5"

/* The rungs whose blocks or threads hand results to each other within one call. */
#define SINGLE_PASS_RUNGS "*/tuned,gpu/look-back"
#define TOP_RUNGS "*/tuned,gpu/cub,*/ceiling"
/* `check` tries every knob value unless a line says otherwise. */
#define USUAL_KNOBS "--usual-knobs"

#endif
