// Tells a tile how many keys of one digit lie in the tiles before it.
//
// Resident blocks take the tiles in turn, so a block needs only what came after its own last tile,
// and a ring of posts can be reused. Each tile posts its total, except that the last of a team
// posts the whole team's. A tile thus waits for two rounds of posts, however many blocks there are.
#pragma once

#include "gpu/sort/job.cuh"

namespace sorting {

class DigitMail {
    static constexpr int TEAM = 16, TEAMS_IN_RING = 64, TAGS = 1 << 11;

  public:
    static constexpr int TRIPS = 16;                  // more than any trip's number
    static constexpr int RING = TEAMS_IN_RING * TEAM; // rows of DIGITS words

    // When a tile posts, those more than two turns before it have read their mail, and the others
    // read no further back than a turn and a team.
    static constexpr int MOST_BLOCKS = TEAM * TEAM;
    static_assert(3 * MOST_BLOCKS + TEAM < RING);

    // The last tile has no readers, and so needs no row.
    __host__ __device__ static uint64_t words_for(uint64_t tiles) {
        return min_u64(tiles - 1, RING) * DIGITS;
    }

    // The ring is zero before trip 1. `start` is where this thread's digit starts in the output.
    __device__ DigitMail(uint32_t *ring, unsigned tiles, unsigned trip, uint64_t start)
        : posts_(ring + threadIdx.x), tiles_(tiles), trip_(trip), team_start_(start) {}

    __device__ void post_total(unsigned tile, uint32_t total) const {
        if (tile % TEAM < TEAM - 1)
            post(tile, total);
    }

    // Where the tile's keys of this digit start in the output.
    __device__ uint64_t look_back(unsigned tile, uint32_t total) {
        const unsigned team = tile / TEAM;
        const unsigned last_team = tile < gridDim.x ? 0 : (tile - gridDim.x) / TEAM;
        const uint32_t in_team = sum<false>(team, tile % TEAM);
        if (tile % TEAM == TEAM - 1)
            post(tile, in_team + total);
        for (unsigned first = last_team, end; first < team; first = end) {
            end = min(team, (first | (TEAMS_IN_RING - 1)) + 1);
            team_start_ += sum<true>(first, end - first);
        }
        return team_start_ + in_team;
    }

  private:
    // A count shares its word with a tag, so no fence is needed. The tag names the trip and, modulo
    // TAGS, the team, which tells a post from the one that was there a lap of the ring before.
    __device__ uint32_t tag_of(unsigned team) const { return team * TRIPS + trip_; }
    __device__ uint32_t *posts_of(unsigned team) const {
        return posts_ + team % TEAMS_IN_RING * TEAM * DIGITS;
    }

    __device__ void post(unsigned tile, uint32_t count) const {
        if (tile < tiles_ - 1)
            asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" ::"l"(posts_of(tile / TEAM) +
                                                                     tile % TEAM * DIGITS),
                         "r"(count * TAGS + tag_of(tile / TEAM) % TAGS));
    }

    // Waits for the posts of a team's first `count` tiles, or of `count` whole teams.
    template <bool WHOLE_TEAMS>
    __device__ uint32_t sum(unsigned team, int count) const {
        for (;;) {
            // Or every address would be worked out before the loop, and held in registers.
            asm volatile("" : "+r"(team));
            uint32_t words[TEAM] = {}, all = 0, wrong = 0;
#pragma unroll
            for (int i = 0; i < TEAM; i++)
                if (i < count)
                    asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];"
                                 : "=r"(words[i])
                                 : "l"(WHOLE_TEAMS ? posts_of(team) + (i * TEAM + TEAM - 1) * DIGITS
                                                   : posts_of(team) + i * DIGITS));
#pragma unroll
            for (int i = 0; i < TEAM; i++) {
                all += words[i] / TAGS;
                if (i < count)
                    wrong |= words[i] - tag_of(WHOLE_TEAMS ? team + i : team);
            }
            if (__all_sync(ALL_LANES, wrong % TAGS == 0))
                return all;
        }
    }

    uint32_t *const posts_;
    const unsigned tiles_, trip_;
    uint64_t team_start_; // where the keys of the last tile's team start
};

} // namespace sorting
