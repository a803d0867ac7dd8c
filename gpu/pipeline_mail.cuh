// The scratch of pipeline.cuh: a mailbox for each block and each of the last few turns.
#pragma once

#include "gpu/mailbox.cuh"

#ifndef LAB_ALIGN
#define LAB_ALIGN 32
#endif

namespace pipeline {

constexpr int MAX_BLOCKS = 512;

// A block that posts turn t has read turn t - LAG - 1 from every block, so none of them can still
// need a turn before t - 2 * LAG - 1. The mailboxes are therefore reused, whatever the length.
constexpr int MAIL_TURNS = 8;

template <class T>
using TurnMailbox = Mailbox<T, LAB_ALIGN>;

// Room for the widest total of any pass.
struct Mailboxes {
    void *start;
    explicit Mailboxes(Scratch &scratch)
        : start(scratch.take<TurnMailbox<uint4>>(MAIL_TURNS * MAX_BLOCKS)) {}
};

} // namespace pipeline
