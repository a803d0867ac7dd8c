// The scratch of the tuned segmented functions.
#pragma once

#include "gpu/passes/pipeline_mail.cuh"

// What each block of a walk leaves for the later ones, of any operator's carry.
struct Posts {
    static constexpr int MOST = 192, BYTES = 32;
    void *start;
    explicit Posts(Scratch &scratch) : start(scratch.take<char>(MOST * BYTES)) {}
};

// A long scan has a bit for each element. So that these take no more than a 64th of the input's
// bytes, narrow elements go in several rounds, which hand their totals on through the posts.
struct ScanScratch {
    Posts posts;
    uint64_t round_items;
    uint32_t *bits;
    pipeline::MailboxesFor<Posts::BYTES> mail;

    ScanScratch(Scratch &scratch, uint64_t items_in_a_round)
        : posts(scratch), round_items(round_up(items_in_a_round, 1024)),
          bits(scratch.take<uint32_t>(round_items / 32)), mail(scratch) {}
};

// None for a short input, where the further launches would cost more than reading it twice.
inline uint64_t items_in_a_round(uint64_t n, size_t element_size) {
    constexpr uint64_t LONG_BYTES = 128 << 20;
    return n * element_size < LONG_BYTES ? 0 : ceil_div(n, ceil_div(8, element_size));
}
