// A barrier for the whole grid, in two halves, so that a block can work between them. A kernel that
// clears its own result meets before it adds to it, which costs less than a second launch.
#pragma once

#include "gpu/device/grid.cuh"

class Meeting {
  public:
    // Each half is a barrier for the block too, and no more than that unless `whole_grid`.
    __device__ explicit Meeting(bool whole_grid) : whole_grid_(whole_grid) {
        if (whole_grid_)
            token_ = arrive();
        else
            __syncthreads();
    }

    __device__ void finish() {
        if (whole_grid_)
            wait(token_);
        else
            __syncthreads();
    }

  private:
#if CUDART_VERSION >= 12040
    using Token = cooperative_groups::grid_group::arrival_token;
    __device__ static Token arrive() {
        return cooperative_groups::this_grid().barrier_arrive();
    }
    __device__ static void wait(Token &token) {
        cooperative_groups::this_grid().barrier_wait(static_cast<Token &&>(token));
    }
#else
    using Token = int;
    __device__ static Token arrive() {
        return __syncthreads(), 0;
    }
    __device__ static void wait(Token) {
        cooperative_groups::this_grid().sync();
    }
#endif

    bool whole_grid_;
    Token token_ = {};
};
