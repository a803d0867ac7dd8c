// A run longer than RUNGS_MAX_RUN must be cut, at places that depend on where it began, gigabytes
// earlier. A search finds those places first, and runs only for inputs long enough to have any.
#pragma once

#include "gpu/runtime/launch.cuh"

struct Cuts {
    static constexpr int MOST = 1024;
    int count;
    uint64_t last_bytes[MOST]; // of the pieces that a cut ends
};

class LongRuns {
  public:
    static constexpr uint64_t LONGEST_INPUT = uint64_t{RUNGS_MAX_RUN} * Cuts::MOST;

    // The first and last run ends within a stretch of the input, each as the index after it; 0 if
    // the stretch has none.
    struct Ends {
        uint64_t first, last;
    };

    LongRuns(Scratch &scratch, uint64_t n)
        : ends_(scratch.take<Ends>(n > RUNGS_MAX_RUN ? Cuts::MOST : 0)),
          cuts_(n > RUNGS_MAX_RUN ? scratch.take<Cuts>(1) : nullptr) {}

    rungs_status find(const uint8_t *in, uint64_t n, cudaStream_t stream) const;
    // Null where the input is too short to have any.
    const Cuts *cuts() const { return cuts_; }

  private:
    Ends *ends_;
    Cuts *cuts_;
};
