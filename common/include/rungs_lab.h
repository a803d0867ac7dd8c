/* For a lab's adapter, which calls a student's function with the course's own signature. Valid in
 * C11 and in CUDA C++17. docs/teaching/courses.md explains. Only `rungs grade --lab` accepts an
 * adapter. */
#ifndef RUNGS_LAB_H
#define RUNGS_LAB_H

#include <stdbool.h>

#include "rungs_plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What goes around a rung's `run` without being timed. Either function may be null. */
typedef struct rungs_adapter {
    /* Before every call: sets up what the course's own program would, such as a copy of the input
     * for the student to overwrite. */
    rungs_status (*before)(const rungs_call *call);
    /* Before the answer is judged: moves it from where the student left it to the outputs. */
    rungs_status (*after)(const rungs_call *call);
    /* The student's function takes host pointers, and does its own allocation and transfers. Its
     * figures are marked as end-to-end, and set against rungs that pay for transfers too. */
    bool end_to_end;
} rungs_adapter;

/* The adapter serves every rung that has this rung's `run`. */
RUNGS_API void rungs_register_adapter(const rungs_rung *rung, const rungs_adapter *adapter);

/* Takes the place of RUNGS_REGISTER. */
#define RUNGS_REGISTER_ADAPTED(rung, adapter)                                                      \
    RUNGS_REGISTER(rung)                                                                           \
    __attribute__((constructor)) static void rungs_register_adapter_##rung(void) {                 \
        rungs_register_adapter(&(rung), &(adapter));                                               \
    }

#ifdef __cplusplus
}
#endif
#endif
