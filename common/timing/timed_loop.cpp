#include "timing/timed_loop.h"

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace {

// With its default reporter, the library crashes on a second run in one process.
class SampleCollector : public benchmark::BenchmarkReporter {
  public:
    explicit SampleCollector(const timed_loop *loops) : loops_(loops) {}

    bool ReportContext(const Context &) override { return true; }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs)
            if (run.run_type == Run::RT_Iteration)
                loops_[std::stoul(run.run_name.function_name)].seconds[run.repetition_index] =
                    run.real_accumulated_time;
    }

  private:
    const timed_loop *loops_;
};

// Flags outrank the BENCHMARK_* variables, which must not change what is measured.
bool initialise_library() {
    static std::string flags[] = {"rungs",
                                  "--benchmark_enable_random_interleaving=true",
                                  "--benchmark_filter=.",
                                  "--benchmark_list_tests=false",
                                  "--benchmark_min_warmup_time=0",
                                  "--benchmark_dry_run=false",
                                  "--benchmark_out=",
                                  "--benchmark_perf_counters=",
                                  "--benchmark_format=console",
                                  "--benchmark_report_aggregates_only=false",
                                  "--benchmark_display_aggregates_only=false"};
    static std::vector<char *> words;
    for (std::string &flag : flags)
        words.push_back(flag.data());
    int count = static_cast<int>(words.size());
    benchmark::Initialize(&count, words.data());
    return true;
}

void run_loop(benchmark::State &state, const timed_loop *loop) {
    while (state.KeepRunning())
        state.SetIterationTime(loop->sample(loop->context));
}

} // namespace

void run_timed_loops(const timed_loop *loops, size_t count) {
    [[maybe_unused]] static const bool initialised = initialise_library();
    if (count == 0)
        return;
    // Left to choose, the library would repeat until the timed parts alone filled its minimum
    // time, however long the untimed cache flushes between them took.
    for (size_t i = 0; i < count; i++)
        benchmark::RegisterBenchmark(std::to_string(i).c_str(), run_loop, &loops[i])
            ->UseManualTime()
            ->Iterations(1)
            ->Repetitions(loops[i].repetitions);
    SampleCollector collector(loops);
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::ClearRegisteredBenchmarks();
}

const char *benchmark_library_version(void) {
    return BENCHMARK_LIBRARY_VERSION;
}
