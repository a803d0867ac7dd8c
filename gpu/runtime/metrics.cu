// The hardware counters of one call, from CUPTI's range profiler. The card counts only a few things
// at a time, so the whole call is repeated, with all of its kernels as one range.
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "gpu/runtime/cupti.cuh"

// Each of these functions takes one struct, which starts with its own size.
#define PARAMETERS(type, name, ...) type name = {type##_STRUCT_SIZE, nullptr, __VA_ARGS__}

namespace {

using Bytes = std::vector<uint8_t>;
using Values = std::map<std::string, double>;

constexpr int SECTOR_BYTES = 32, MOST_PASSES = 64;
constexpr const char *STALLS[] = {"long_scoreboard",
                                  "short_scoreboard",
                                  "barrier",
                                  "mio_throttle",
                                  "lg_throttle",
                                  "wait",
                                  "not_selected",
                                  "membar",
                                  "drain",
                                  "branch_resolving",
                                  "math_pipe_throttle"};

const std::string L2_SECTORS = "lts__t_sectors_srcunit_tex.sum",
                  SHARED_ACCESSES = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum",
                  BANK_CONFLICTS = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
                  CYCLES = "sm__cycles_active.sum", LONGEST_CYCLES = "sm__cycles_active.max",
                  WARP_CYCLES = "smsp__warps_active.sum", INSTRUCTIONS = "smsp__inst_executed.sum",
                  LANE_INSTRUCTIONS = "smsp__thread_inst_executed_pred_on.sum",
                  SHARED_ATOMICS = "smsp__inst_executed_op_shared_atom.sum",
                  GLOBAL_ATOMICS = "l1tex__t_requests_pipe_lsu_mem_global_op_atom.sum",
                  GLOBAL_REDUCTIONS = "l1tex__t_requests_pipe_lsu_mem_global_op_red.sum",
                  SECTOR_PERCENT = "smsp__sass_average_data_bytes_per_sector_mem_global.pct";

std::string stall_metric(const char *stall) {
    return std::string("smsp__warps_issue_stalled_") + stall + ".sum";
}

// Metrics that are collected together, and the card's programme for them.
struct Group {
    std::vector<std::string> metrics;
    std::vector<const char *> names;
    CUpti_Profiler_Host_Object *host = nullptr;
    Bytes programme;
};

struct Card {
    int device = 0;
    CUcontext context = nullptr;
    const char *chip = nullptr;
    Bytes available;
    int warp_slots = 0;
    Group most, written, sectors;
};

bool compile_group(const Card &card, Group &group, failure *why) {
    for (const std::string &metric : group.metrics)
        group.names.push_back(metric.c_str());
    PARAMETERS(CUpti_Profiler_Host_Initialize_Params, host, CUPTI_PROFILER_TYPE_RANGE_PROFILER,
               card.chip, card.available.data());
    if (!CUPTI(cuptiProfilerHostInitialize, why, &host))
        return false;
    group.host = host.pHostObject;
    PARAMETERS(CUpti_Profiler_Host_ConfigAddMetrics_Params, add, group.host, group.names.data(),
               group.names.size());
    PARAMETERS(CUpti_Profiler_Host_GetConfigImageSize_Params, size, group.host);
    if (!CUPTI(cuptiProfilerHostConfigAddMetrics, why, &add) ||
        !CUPTI(cuptiProfilerHostGetConfigImageSize, why, &size))
        return false;
    group.programme.resize(size.configImageSize);
    PARAMETERS(CUpti_Profiler_Host_GetConfigImage_Params, image, group.host, size.configImageSize,
               group.programme.data());
    return CUPTI(cuptiProfilerHostGetConfigImage, why, &image);
}

void choose_metrics(Card &card) {
    // The GB20x chips renamed these two.
    std::string dram = starts_with(card.chip, "GB2") ? "dram__bytes_op_" : "dram__bytes_";
    card.most.metrics = {dram + "read.sum", L2_SECTORS,     SHARED_ACCESSES,
                         BANK_CONFLICTS,    CYCLES,         LONGEST_CYCLES,
                         WARP_CYCLES,       INSTRUCTIONS,   LANE_INSTRUCTIONS,
                         GLOBAL_REDUCTIONS, SHARED_ATOMICS, GLOBAL_ATOMICS};
    for (const char *stall : STALLS)
        card.most.metrics.push_back(stall_metric(stall));
    card.written.metrics = {dram + "write.sum"};
    card.sectors.metrics = {SECTOR_PERCENT};
}

bool open_card(Card &card, failure *why) {
    cudaGetDevice(&card.device);
    cudaDeviceGetAttribute(&card.warp_slots, cudaDevAttrMaxThreadsPerMultiProcessor, card.device);
    card.warp_slots /= WARP_LANES;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (void *current = driver ? dlsym(driver, "cuCtxGetCurrent") : nullptr)
        reinterpret_cast<decltype(&cuCtxGetCurrent)>(current)(&card.context);

    PARAMETERS(CUpti_Profiler_Initialize_Params, start);
    PARAMETERS(CUpti_Device_GetChipName_Params, chip, static_cast<size_t>(card.device));
    PARAMETERS(CUpti_Profiler_GetCounterAvailability_Params, available, card.context);
    if (!CUPTI(cuptiProfilerInitialize, why, &start) ||
        !CUPTI(cuptiDeviceGetChipName, why, &chip) ||
        !CUPTI(cuptiProfilerGetCounterAvailability, why, &available))
        return false;
    card.chip = chip.pChipName;
    card.available.resize(available.counterAvailabilityImageSize);
    available.pCounterAvailabilityImage = card.available.data();
    choose_metrics(card);
    return CUPTI(cuptiProfilerGetCounterAvailability, why, &available) &&
           compile_group(card, card.most, why) && compile_group(card, card.written, why) &&
           compile_group(card, card.sectors, why);
}

bool run_passes(CUpti_RangeProfiler_Object *profiler, const Group &group, Bytes &data,
                timed_job *job, bool then_evict, failure *why) {
    PARAMETERS(CUpti_RangeProfiler_SetConfig_Params, config, profiler, group.programme.size(),
               group.programme.data(), data.size(), data.data(), CUPTI_UserRange, CUPTI_UserReplay);
    config.maxRangesPerPass = config.numNestingLevels = config.minNestingLevel = 1;
    config.targetNestingLevel = 1;
    if (!CUPTI(cuptiRangeProfilerSetConfig, why, &config))
        return false;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        PARAMETERS(CUpti_RangeProfiler_Start_Params, start, profiler);
        PARAMETERS(CUpti_RangeProfiler_PushRange_Params, push, profiler, "call");
        PARAMETERS(CUpti_RangeProfiler_PopRange_Params, pop, profiler);
        PARAMETERS(CUpti_RangeProfiler_Stop_Params, stop, profiler);
        prepare_on_gpu(job);
        if (!CUPTI(cuptiRangeProfilerStart, why, &start) ||
            !CUPTI(cuptiRangeProfilerPushRange, why, &push))
            return false;
        job->work(job->context);
        if (then_evict)
            evict_gpu_cache();
        if (!CUPTI(cuptiRangeProfilerPopRange, why, &pop) ||
            !CUPTI(cuptiRangeProfilerStop, why, &stop))
            return false;
        if (stop.isAllPassSubmitted)
            return true;
    }
    return fail(why, "CUPTI asked for more than %d passes", MOST_PASSES);
}

bool collect_with(CUpti_RangeProfiler_Object *profiler, Group &group, timed_job *job,
                  bool then_evict, Values &values, failure *why) {
    PARAMETERS(CUpti_RangeProfiler_GetCounterDataSize_Params, size, profiler, group.names.data(),
               group.names.size(), 1, 1);
    if (!CUPTI(cuptiRangeProfilerGetCounterDataSize, why, &size))
        return false;
    Bytes data(size.counterDataSize);
    std::vector<double> found(group.names.size(), NAN);
    PARAMETERS(CUpti_RangeProfiler_CounterDataImage_Initialize_Params, blank, profiler, data.size(),
               data.data());
    PARAMETERS(CUpti_RangeProfiler_DecodeData_Params, decode, profiler);
    PARAMETERS(CUpti_Profiler_Host_EvaluateToGpuValues_Params, evaluate, group.host, data.data(),
               data.size(), 0, group.names.data(), group.names.size(), found.data());
    if (!CUPTI(cuptiRangeProfilerCounterDataImageInitialize, why, &blank) ||
        !run_passes(profiler, group, data, job, then_evict, why) ||
        !CUPTI(cuptiRangeProfilerDecodeData, why, &decode) ||
        !CUPTI(cuptiProfilerHostEvaluateToGpuValues, why, &evaluate))
        return false;
    for (size_t i = 0; i < found.size(); i++)
        values[group.metrics[i]] = found[i];
    return true;
}

bool collect(const Card &card, Group &group, timed_job *job, bool then_evict, Values &values,
             failure *why) {
    PARAMETERS(CUpti_RangeProfiler_Enable_Params, enable, card.context);
    if (!CUPTI(cuptiRangeProfilerEnable, why, &enable))
        return false;
    bool ok = collect_with(enable.pRangeProfilerObject, group, job, then_evict, values, why);
    PARAMETERS(CUpti_RangeProfiler_Disable_Params, disable, enable.pRangeProfilerObject);
    failure unused;
    CUPTI(cuptiRangeProfilerDisable, &unused, &disable);
    return ok;
}

void take_most(const Card &card, Values &values, counters *found) {
    double *of = found->of;
    of[COUNTED_DRAM_READ] = values[card.most.metrics[0]];
    of[COUNTED_L2_BYTES] = SECTOR_BYTES * values[L2_SECTORS];
    of[COUNTED_SHARED_ACCESSES] = values[SHARED_ACCESSES];
    of[COUNTED_BANK_CONFLICTS] = values[BANK_CONFLICTS];
    of[COUNTED_GLOBAL_ATOMICS] = values[GLOBAL_ATOMICS] + values[GLOBAL_REDUCTIONS];
    of[COUNTED_SHARED_ATOMICS] = values[SHARED_ATOMICS];
    of[COUNTED_INSTRUCTIONS] = values[INSTRUCTIONS];
    of[COUNTED_CYCLES] = values[CYCLES];
    // The copy engines use no SM.
    if (!(values[INSTRUCTIONS] > 0))
        return;
    of[COUNTED_ACTIVE_LANES] = values[LANE_INSTRUCTIONS] / values[INSTRUCTIONS];
    of[COUNTED_BUSY_UNITS] = values[CYCLES] / values[LONGEST_CYCLES];
    of[COUNTED_OCCUPANCY] = values[WARP_CYCLES] / values[CYCLES] / card.warp_slots;
    const char *leading = STALLS[0];
    for (const char *stall : STALLS)
        if (values[stall_metric(stall)] > values[stall_metric(leading)])
            leading = stall;
    of[COUNTED_STALL_SHARE] = values[stall_metric(leading)] / values[WARP_CYCLES];
    snprintf(found->stall, sizeof found->stall, "%s", leading);
}

} // namespace

bool read_hardware_counters(timed_job *job, counters *found, failure *why) {
    static Card card;
    static failure refusal;
    static const bool opened = open_card(card, &refusal);
    if (!opened)
        return fail(why, "%s", refusal.message);

    Values values;
    if (!collect(card, card.most, job, false, values, why))
        return false;
    take_most(card, values, found);
    // A call's last writes wait in the L2 cache. Evicting only reads, so it adds just those.
    if (!collect(card, card.written, job, job->cold, values, why))
        return false;
    found->of[COUNTED_DRAM_WRITTEN] = values[card.written.metrics[0]];
    // For this one CUPTI instruments the kernels, which would distort all the others.
    if (!collect(card, card.sectors, job, false, values, why))
        return false;
    if (values[SECTOR_PERCENT] > 0)
        found->of[COUNTED_SECTOR_SHARE] = values[SECTOR_PERCENT] / 100;
    return true;
}
