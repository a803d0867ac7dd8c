// The scratch of pipeline.cuh: a ring of mailboxes, which the tiles take in order. Unlike
// look-back's they are packed, because a warp reads 32 neighbours at once.
#pragma once

#include "gpu/passes/mailbox.cuh"

namespace pipeline {

constexpr int MAX_BLOCKS = 192;

// A letter's tag is made from its tile's number. This many are 16 TiB at the least.
constexpr uint64_t MOST_TILES = uint64_t{1} << 31;

// A block that posts turn t has had turn t - LAG - 1 from every block, and by the same token none
// of those can still need a turn before t - 2 * LAG - 1. So the ring need hold only those turns.
constexpr unsigned MAILBOXES = 2048;

// Room for a total of up to so many bytes.
template <size_t BYTES>
struct MailboxesFor {
    void *start;
    explicit MailboxesFor(Scratch &scratch)
        : start(scratch.take<Mailbox<uint4>>(MAILBOXES * BYTES / sizeof(uint4))) {}
};

using Mailboxes = MailboxesFor<16>;

} // namespace pipeline
