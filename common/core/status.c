#include "rungs.h"

const char *rungs_status_text(rungs_status status) {
    switch (status) {
    case RUNGS_OK:
        return "ok";
    case RUNGS_BAD_ARGUMENT:
        return "an argument is not valid";
    case RUNGS_SCRATCH_TOO_SMALL:
        return "the scratch is too small";
    case RUNGS_OUTPUT_TOO_SMALL:
        return "the output is too small";
    case RUNGS_DAMAGED_INPUT:
        return "the input is damaged";
    case RUNGS_OUT_OF_MEMORY:
        return "out of memory";
    case RUNGS_DEVICE_ERROR:
        return "the device reported an error";
    }
    return "unknown status";
}
