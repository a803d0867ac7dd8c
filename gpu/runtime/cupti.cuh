// CUPTI is loaded on first use, so that the program starts, and times rungs, without it.
#pragma once

#include <cupti.h>
#include <dlfcn.h>

#include "gpu/runtime/counting.cuh"

// The toolkit's own copy, which matches the headers, or else whichever the loader finds.
inline void *cupti_library() {
    static void *const library = [] {
        void *own = dlopen(RUNGS_CUPTI_FOLDER "/" RUNGS_CUPTI_NAME, RTLD_NOW);
        return own ? own : dlopen(RUNGS_CUPTI_NAME, RTLD_NOW);
    }();
    return library;
}

inline bool explain_cupti(const char *function, CUptiResult result, failure *why) {
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES ||
        result == CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES)
        return fail(why, "they are forbidden; run as root (in a container, with --cap-add "
                         "SYS_ADMIN), or load the nvidia module with "
                         "NVreg_RestrictProfilingToAdminUsers=0");
    const char *name = "an unknown error";
    if (void *namer = dlsym(cupti_library(), "cuptiGetResultString"))
        reinterpret_cast<decltype(&cuptiGetResultString)>(namer)(result, &name);
    return fail(why,
                "%s gave %s; they need a card whose driver offers them, with no other "
                "profiler or DCGM using it",
                function, name);
}

template <class Function, class... Arguments>
bool call_cupti(const char *name, failure *why, Arguments... arguments) {
    if (!cupti_library())
        return fail(why, RUNGS_CUPTI_NAME " was not found; add its folder to LD_LIBRARY_PATH");
    auto function = reinterpret_cast<Function>(dlsym(cupti_library(), name));
    if (!function)
        return fail(why, "this CUPTI lacks %s; use that of CUDA 12.6 or later", name);
    CUptiResult result = function(arguments...);
    return result == CUPTI_SUCCESS || explain_cupti(name, result, why);
}

#define CUPTI(function, why, ...) call_cupti<decltype(&function)>(#function, why, __VA_ARGS__)
