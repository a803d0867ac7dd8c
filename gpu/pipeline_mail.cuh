// The scratch of pipeline.cuh: a mailbox for each block and each of the last few turns. Unlike
// look-back's they are packed, because a warp reads 32 neighbours at once.
#pragma once

#include "gpu/mailbox.cuh"

namespace pipeline {

constexpr int MAX_BLOCKS = 192;

// A block that posts turn t has had turn t - LAG - 1 from every block, and by the same token none
// of those can still need a turn before t - 2 * LAG - 1. So the mailboxes can be reused.
constexpr int MAIL_TURNS = 8;

// Room for the widest total of any pass.
struct Mailboxes {
    void *start;
    explicit Mailboxes(Scratch &scratch)
        : start(scratch.take<Mailbox<uint4>>(MAIL_TURNS * MAX_BLOCKS)) {}
};

} // namespace pipeline
