/* Generators of memory as a cache would see it. They make 64-bit words, whose little-endian bytes
 * any integer type then views. */
#include "datasets/generators/recipe.h"

enum { WORDS_PER_LINE = 8, POINTER_REACH = 1 << 14 };

static uint64_t line_random(const recipe *plan, uint64_t word) {
    return random_at(plan, ~(word / WORDS_PER_LINE));
}

static uint64_t two_narrow_values(uint64_t random) {
    uint32_t low = (uint32_t)(random & 0xff) - 128, high = (uint32_t)(random >> 56) - 128;
    return (uint64_t)high << 32 | low;
}

void fill_narrow(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++)
        bits[i] = two_narrow_values(random_at(plan, first + i));
}

void fill_pointers(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++) {
        uint64_t base = UINT64_C(1) << 46 | line_random(plan, first + i) >> 18;
        uint64_t random = random_at(plan, first + i);
        bits[i] = random % 4 ? base + below(random, 2 * POINTER_REACH) - POINTER_REACH : 0;
    }
}

void fill_compressible(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++) {
        uint64_t random = random_at(plan, first + i);
        bool narrow = happens(line_random(plan, first + i), plan->argument / 100);
        bits[i] = narrow ? two_narrow_values(random) : random;
    }
}

/* Mostly a signed number of that many bytes, often the least or the greatest; now and then the
 * first that is not. */
static uint64_t edgy_delta(uint64_t random, int bytes) {
    uint64_t half = UINT64_C(1) << (8 * bytes - 1);
    uint64_t edges[] = {half, -half - 1, half - 1, half - 1, half - 1, -half, -half, -half, 0, -1};
    return random % 128 < 2  ? edges[random % 2]
           : random % 2 == 0 ? edges[2 + below(random, 8)]
                             : below(random, 2 * half) - half;
}

/* Words of `width` bytes around zero and a base. The first around the base is the base itself. */
static void make_delta_line(uint64_t random, int width, int delta, uint64_t *line) {
    uint64_t top = UINT64_C(1) << (8 * width - 1), any = scramble(random);
    uint64_t bases[] = {any, (uint32_t)any, top, top - 1}, base = bases[random >> 8 & 3];
    bool seen_base = false;
    for (int i = 0; i < WORDS_PER_LINE * 8 / width; i++) {
        uint64_t own = scramble(any + (uint64_t)i), word = edgy_delta(scramble(own), delta);
        seen_base = seen_base && i * width != 32; /* a line may be half as long */
        if (own % 4) {
            word = base + (seen_base ? word : 0);
            seen_base = true;
        }
        memcpy((char *)line + i * width, &word, (size_t)width);
    }
}

void fill_deltas(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    static const int shapes[][2] = {{8, 1}, {8, 2}, {8, 4}, {4, 1}, {4, 2}, {2, 1}};
    enum { ZEROS = 6, REPEATS, RANDOM, KINDS };
    for (size_t done = 0; done < count; done += WORDS_PER_LINE) {
        uint64_t random = line_random(plan, first + done), kind = below(random, KINDS);
        uint64_t line[WORDS_PER_LINE] = {0};
        if (kind < ZEROS)
            make_delta_line(random, shapes[kind][0], shapes[kind][1], line);
        for (size_t i = 0; kind > ZEROS && i < WORDS_PER_LINE; i++)
            line[i] = random_at(plan, first + done + (kind == RANDOM ? i : 0));
        memcpy(bits + done, line, min_u64(WORDS_PER_LINE, count - done) * sizeof *line);
    }
}

/* `earlier` is a word of the same line, to share high bytes with. */
static uint32_t patterned_word(uint64_t random, uint32_t earlier) {
    uint32_t any = (uint32_t)scramble(random), byte = (uint32_t)edgy_delta(scramble(any), 1);
    uint32_t words[] = {any % 18 - 9,
                        byte,
                        any % 258,
                        (uint32_t)edgy_delta(scramble(any), 2),
                        any << 16,
                        (uint32_t)edgy_delta(scramble(~any), 1) << 16 | (byte & 0xffff),
                        any % 256 * 0x01010101,
                        earlier,
                        earlier ^ any % 257,
                        earlier ^ any % 0x10400};
    return words[below(random, sizeof words / sizeof *words)];
}

/* Each line has its own shares of zeros and of random words, so that lines come in every length. */
void fill_patterns(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t done = 0; done < count; done += WORDS_PER_LINE) {
        uint64_t random = line_random(plan, first + done), share = random >> 8 & 31;
        uint32_t line[2 * WORDS_PER_LINE] = {0};
        for (uint64_t i = 0; i < 2 * WORDS_PER_LINE; i++) {
            uint64_t own = scramble(random + i);
            if (own % 31 >= share)
                line[i] = patterned_word(own, line[(own >> 8) % (i + 1)]);
            else if (random % 2)
                line[i] = (uint32_t)(own >> 32);
        }
        memcpy(bits + done, line, min_u64(WORDS_PER_LINE, count - done) * sizeof *bits);
    }
}
