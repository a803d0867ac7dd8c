// Each kernel's time and shape, from CUPTI's trace of one call.
#include <cxxabi.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <string>
#include <vector>

#include "gpu/runtime/cupti.cuh"

extern "C" {
#include "support/numbers.h"
}

namespace {

constexpr size_t BUFFER_BYTES = 1 << 20;
constexpr CUpti_ActivityKind KINDS[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                        CUPTI_ACTIVITY_KIND_MEMSET, CUPTI_ACTIVITY_KIND_MEMCPY};

// All the launches of one kernel, with the shape of the longest. Copies and fills have no blocks.
struct Kernel {
    std::string name;
    double seconds, longest;
    long long blocks;
    int threads, registers, launches;
};

// CUPTI delivers its buffers on a thread of its own.
std::mutex guard;
std::vector<Kernel> kernels;

void add_launch(const Kernel &launch) {
    std::lock_guard<std::mutex> lock(guard);
    auto known = std::find_if(kernels.begin(), kernels.end(),
                              [&](const Kernel &other) { return other.name == launch.name; });
    if (known == kernels.end())
        return kernels.push_back(launch);
    Kernel sum = launch.longest > known->longest ? launch : *known;
    sum.seconds = known->seconds + launch.seconds;
    sum.launches = known->launches + 1;
    *known = sum;
}

template <class Record>
Kernel launch_of(const CUpti_Activity *record, const char *name) {
    auto timed = reinterpret_cast<const Record *>(record);
    double seconds = 1e-9 * static_cast<double>(timed->end - timed->start);
    return {name, seconds, seconds, 0, 0, 0, 1};
}

// Later versions of these records only add fields at their ends.
void add_record(const CUpti_Activity *record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET)
        add_launch(launch_of<CUpti_ActivityMemset4>(record, "memset"));
    if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY)
        add_launch(launch_of<CUpti_ActivityMemcpy5>(record, "memcpy"));
    if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
        return;
    auto kernel = reinterpret_cast<const CUpti_ActivityKernel9 *>(record);
    Kernel launch = launch_of<CUpti_ActivityKernel9>(record, kernel->name ? kernel->name : "");
    launch.blocks = 1LL * kernel->gridX * kernel->gridY * kernel->gridZ;
    launch.threads = kernel->blockX * kernel->blockY * kernel->blockZ;
    launch.registers = kernel->registersPerThread;
    add_launch(launch);
}

void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *bytes, size_t *most_records) {
    *buffer = new uint8_t[BUFFER_BYTES];
    *bytes = BUFFER_BYTES;
    *most_records = 0;
}

void CUPTIAPI take_buffer(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t used) {
    failure at_the_end;
    for (CUpti_Activity *record = nullptr;
         CUPTI(cuptiActivityGetNextRecord, &at_the_end, buffer, used, &record);)
        add_record(record);
    delete[] buffer;
}

// Without its type, namespaces, template arguments and parameters.
std::string short_name(const std::string &mangled) {
    char *whole = abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr);
    std::string name;
    int depth = 0;
    for (const char *c = whole ? whole : mangled.c_str(); *c; c++) {
        depth += *c == '<' || *c == '(';
        if (!depth && (*c == ':' || *c == ' '))
            name.clear();
        else if (!depth)
            name += *c;
        depth -= *c == '>' || *c == ')';
    }
    free(whole);
    return name.empty() ? "kernel" : name.substr(0, 48);
}

void sum_up(counters *found) {
    std::lock_guard<std::mutex> lock(guard);
    std::sort(kernels.begin(), kernels.end(),
              [](const Kernel &a, const Kernel &b) { return a.seconds > b.seconds; });
    double *of = found->of;
    of[COUNTED_SECONDS] = of[COUNTED_LAUNCHES] = 0;
    if (!kernels.empty() && kernels[0].blocks) {
        of[COUNTED_BLOCKS] = static_cast<double>(kernels[0].blocks);
        of[COUNTED_REGISTERS] = kernels[0].registers;
    }
    text list = {};
    for (const Kernel &one : kernels) {
        of[COUNTED_SECONDS] += one.seconds;
        of[COUNTED_LAUNCHES] += one.blocks ? one.launches : 0;
        text_add_item(&list, "; ", short_name(one.name).c_str());
        if (one.launches > 1)
            text_addf(&list, " x%d", one.launches);
        text_addf(&list, ": %s", format_seconds(one.seconds).chars);
        if (one.blocks)
            text_addf(&list, ", %lld x %d threads, %d registers", one.blocks, one.threads,
                      one.registers);
    }
    constexpr int room = sizeof found->kernels - sizeof "...";
    snprintf(found->kernels, sizeof found->kernels, "%.*s%s", room, text_string(&list),
             list.length > room ? "..." : "");
    text_free(&list);
}

bool trace_once(timed_job *job, failure *why) {
    prepare_on_gpu(job);
    kernels.clear();
    bool ok = true;
    for (CUpti_ActivityKind kind : KINDS)
        ok = ok && CUPTI(cuptiActivityEnable, why, kind);
    if (ok)
        job->work(job->context);
    cudaDeviceSynchronize();
    failure unused;
    for (CUpti_ActivityKind kind : KINDS)
        CUPTI(cuptiActivityDisable, &unused, kind);
    return ok && CUPTI(cuptiActivityFlushAll, why, uint32_t{CUPTI_ACTIVITY_FLAG_FLUSH_FORCED});
}

} // namespace

bool trace_launches(timed_job *job, counters *found, failure *why) {
    // The first traced launch of a kernel pays for its instrumenting.
    if (!CUPTI(cuptiActivityRegisterCallbacks, why, lend_buffer, take_buffer) ||
        !trace_once(job, why) || !trace_once(job, why))
        return false;
    sum_up(found);
    return true;
}
