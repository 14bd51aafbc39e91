/* The two halves of a step of rounds.h, for eight paths at a time with AVX2: take a cell, then read its node.
 *
 * Each function is compiled twice. On a `small` board, of up to 16 cells, a path's unused cells lie above its
 * next ones in the same lane, which saves a third of the stores. A list's rows are `room` apart. */
#pragma once

#include "lanes.h"
#include "rounds.h"

#if HAS_AVX2_ENGINE
enum { SMALL = 16, TESTS_A_BLOCK = 4, SYMBOL_SHIFT = MOST_ROUND_CELLS };
static const uint32_t HAS_MORE_SYMBOLS = 1u << 31;

typedef struct {
    Lanes place, next, unused;
} Paths;

typedef struct {
    Lanes onward, base;
} Nodes;

/* Where the bits of four cells' symbols are in `onward`. In test t, byte b of a lane is for cell 4b + t. */
typedef struct {
    ByteLanes byte, bit;
} Test;

typedef struct {
    /* For each cell: its neighbours, its first symbol above them, and HAS_MORE_SYMBOLS. */
    _Alignas(32) uint32_t entries[2 * SMALL];
    Test tests[2 * TESTS_A_BLOCK]; /* for each block of 16 cells */
    const uint8_t *board;
} Tables;

AVX2 INLINE ByteLanes shuffled(ByteLanes bytes, ByteLanes order) {
    return (ByteLanes)_mm256_shuffle_epi8((__m256i)bytes, (__m256i)order);
}

AVX2 INLINE void fill_tests(Test *tests, const uint8_t *symbols_of_block) {
    const ByteLanes first_cells = (ByteLanes)all(0x0c040800);
    const ByteLanes top_bytes = (ByteLanes)((Lanes){3, 7, 11, 15, 3, 7, 11, 15} * 0x01010101);
    const ByteLanes bits_from_top = (ByteLanes)_mm256_set1_epi64x(0x0102040810204080);
    __m256i in_block = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)symbols_of_block));
    for (uint8_t test = 0; test < TESTS_A_BLOCK; test++) {
        ByteLanes symbols = shuffled((ByteLanes)in_block, first_cells + test);
        ByteLanes no_byte = (ByteLanes)(symbols == UNPLAYABLE); /* shuffles in a zero, so the test fails */
        tests[test] = (Test){(top_bytes - (symbols >> 3)) | no_byte, shuffled(bits_from_top, symbols & 7)};
    }
}

/* As a float, a cell's bit has the exponent 127 + cell. So its entry is put at cell - 1. */
AVX2 INLINE void fill_tables(Tables *tables, const Frame *frame, const uint8_t *board, bool small) {
    uint8_t symbols[2 * SMALL];
    __builtin_memset(symbols, UNPLAYABLE, sizeof symbols);
    for (unsigned cell = 0, cells = frame->cells; cell < cells; cell++) {
        uint32_t spelling = frame->spellings[board[cell]];
        symbols[cell] = spelling;
        tables->entries[(cell - 1) % (small ? SMALL : 2 * SMALL)] =
            frame->neighbours[cell] | spelling << SYMBOL_SHIFT | ((0xff - spelling) & HAS_MORE_SYMBOLS);
    }
    fill_tests(tables->tests, symbols);
    if (!small) fill_tests(tables->tests + TESTS_A_BLOCK, symbols + SMALL);
    tables->board = board;
}

AVX2 INLINE Lanes entry_for(const Tables *tables, Lanes cell_bit, bool small) {
    Lanes index = (Lanes)_mm256_cvtepi32_ps((__m256i)cell_bit) >> 23, low = looked_up(tables->entries, index);
    return small ? low : by_bit(index, 4, low, looked_up(tables->entries + SMALL, index));
}

/* Averaging with 0 or 255 shifts a byte right, and brings the result of a test in at the top.
 * The cells are in the low half of each lane. */
AVX2 INLINE Lanes block_that_goes_on(const Test *tests, Lanes onward) {
    __m256i cells = {0};
    for (int test = 0; test < TESTS_A_BLOCK; test++) {
        ByteLanes missing = ~shuffled((ByteLanes)onward, tests[test].byte) & tests[test].bit;
        cells = _mm256_avg_epu8(cells, (__m256i)(missing == 0));
    }
    return (Lanes)cells >> 4 | (Lanes)cells >> SMALL;
}

/* Leaves in `next` the cells whose first symbol continues a word. */
AVX2 INLINE Lanes those_that_go_on(const Tables *tables, Lanes next, Lanes onward, bool small) {
    __m256i low = (__m256i)block_that_goes_on(tables->tests, onward);
    Lanes high = small ? all(~0u) : block_that_goes_on(tables->tests + TESTS_A_BLOCK, onward) << SMALL;
    return next & (Lanes)_mm256_blend_epi16(low, (__m256i)high, 0xaa);
}

AVX2 INLINE __m256i four_times(const Node *node) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)node));
}

/* Those of slots 0, 1, 4 and 5. Gather instructions measured slower than this. */
AVX2 INLINE __m256 four_nodes(const Node *nodes, const uint32_t *slots) {
    __m256i low = _mm256_blend_epi32(four_times(nodes + slots[0]), four_times(nodes + slots[1]), 0x0c);
    __m256i high = _mm256_blend_epi32(four_times(nodes + slots[4]), four_times(nodes + slots[5]), 0xc0);
    return (__m256)_mm256_blend_epi32(low, high, 0xf0);
}

AVX2 INLINE Nodes load_nodes(const Node *nodes, const uint32_t *slots) {
    __m256 some = four_nodes(nodes, slots), others = four_nodes(nodes, slots + 2);
    return (Nodes){(Lanes)_mm256_shuffle_ps(some, others, 0x88),
                   (Lanes)_mm256_shuffle_ps(some, others, 0xdd)};
}

AVX2 INLINE Paths load_paths(const uint32_t *from, size_t room, bool small) {
    return (Paths){load(from + PLACE * room), load(from + NEXT * room),
                   small ? all(0) : load(from + UNUSED * room)};
}

AVX2 INLINE void store_paths(uint32_t *to, size_t room, Paths paths, bool small) {
    store(to + PLACE * room, paths.place);
    store(to + NEXT * room, paths.next);
    if (!small) store(to + UNUSED * room, paths.unused);
}

/* They fill up a vector, and lead nowhere. */
AVX2 INLINE Paths dead_ends(void) { return (Paths){all(NO_NODE), all(1), all(0)}; }

/* Stores the paths that have a cell to go on to, and gives their number. */
AVX2 INLINE size_t keep(uint32_t *to, size_t room, Paths paths, bool small) {
    size_t mask = top_bits(-(small ? paths.next & 0xffff : paths.next));
    store_paths(to, room,
                (Paths){picked(paths.place, mask), picked(paths.next, mask), picked(paths.unused, mask)},
                small);
    return __builtin_popcountll(mask);
}

/* Stores an empty path for each cell that begins a word, and gives their number. */
AVX2 INLINE size_t start_paths(const Frame *frame, const Tables *tables, uint32_t *to, size_t room,
                               bool small) {
    Node root = frame->nodes[ROOT];
    size_t count = 0;
    Lanes first = those_that_go_on(tables, all(~0u), all(root.onward), small);
    for (unsigned cell = 0; cell < (small ? SMALL : MOST_ROUND_CELLS); cell += LANES) {
        Lanes cell_bits = (Lanes){1, 2, 4, 8, 16, 32, 64, 128} << cell;
        Paths paths = {all(root.base), first & (cell_bits | (small ? 0xffff0000 : 0)),
                       all((1 << MOST_ROUND_CELLS) - 1)};
        count += keep(to + count, room, paths, small);
    }
    return count;
}

/* Takes the first of its next cells from each path. Stores the step to that cell, and the step's slot. */
AVX2 INLINE void take_step(const Frame *frame, const Tables *tables, Paths *paths, uint32_t *steps,
                           size_t room, uint32_t *slots, bool small) {
    Lanes taken = paths->next & -paths->next, entry = entry_for(tables, taken, small);
    Lanes unused = (small ? paths->next >> SMALL : paths->unused) ^ taken;
    Paths step = {paths->place + (entry >> SYMBOL_SHIFT), unused & entry, unused};
    if (small) step.next |= unused << SMALL;
    store_paths(steps, room, step, small);
    store(slots, step.place & SLOT);
    paths->next ^= taken;

    /* Few tiles have more than one symbol, so their steps are put right one at a time. */
    for (size_t lanes = top_bits(entry); __builtin_expect(lanes, 0); lanes &= lanes - 1) {
        uint32_t lane = __builtin_ctzll(lanes), cell_bits[LANES];
        store(cell_bits, taken);
        uint32_t spelling = frame->spellings[tables->board[__builtin_ctz(cell_bits[lane])]];
        steps[lane] = finish_tile(frame->nodes, steps[lane] - (HAS_MORE_SYMBOLS >> SYMBOL_SHIFT), spelling);
        slots[lane] = steps[lane] & SLOT;
    }
}

/* Stores the places of the steps that spell a word, and gives their number. */
AVX2 INLINE size_t note_words(uint32_t *to, Paths step, Nodes node) {
    size_t mask = top_bits(node.onward << 31);
    store(to, picked(step.place, mask));
    return __builtin_popcountll(mask);
}

/* The paths that some steps become, once their nodes are known. */
AVX2 INLINE Paths paths_after(const Tables *tables, Paths step, Nodes node, bool small) {
    Lanes minus_depth = (Lanes)_mm256_andnot_si256((__m256i)step.place, (__m256i)all(~SLOT));
    return (Paths){node.base - minus_depth, those_that_go_on(tables, step.next, node.onward, small),
                   step.unused};
}
#endif
