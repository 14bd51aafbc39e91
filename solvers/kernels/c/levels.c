#include "levels.h"
#include "lanes.h"

static const uint64_t ALWAYS_UNUSED = 1ull << MOST_CELLS; /* no board has this cell */

/* Gives a tile's further symbols their spots, and returns the last. */
static unsigned chain_spots(Levels *levels, unsigned spot, uint32_t spelling, unsigned *spot_count) {
    while (spelling >>= 8) {
        unsigned next = (*spot_count)++, symbol = spelling & (FURTHER_SYMBOL - 1);
        levels->spots[spot].symbols[0] = symbol;
        levels->spots[spot].moves[0] = next << SLOT_BITS | symbol;
        levels->spots[spot].neighbours = ALWAYS_UNUSED;
        levels->wanted[spot] = symbol_bit(symbol);
        levels->spots[spot = next] = (Spot){.other_cells = ~0ull};
    }
    return spot;
}

INLINE void join_neighbours(Levels *levels, unsigned spot, uint64_t neighbours,
                            const uint8_t *first_symbols) {
    uint32_t wanted = IS_WORD;
    levels->spots[spot].neighbours = neighbours;
    for (int lane = 0; neighbours; lane++, neighbours &= neighbours - 1) {
        uint32_t neighbour = __builtin_ctzll(neighbours), symbol = first_symbols[neighbour];
        levels->spots[spot].symbols[lane] = symbol;
        levels->spots[spot].moves[lane] = neighbour << SLOT_BITS | symbol;
        wanted |= symbol_bit(symbol);
    }
    levels->wanted[spot] = wanted;
}

/* Fills in the spots, and lists the paths of one symbol. */
INLINE void lay_out(Levels *levels, const Frame *frame, const uint8_t *board) {
    uint8_t first_symbols[MOST_CELLS];
    uint64_t playable = 0;
    for (unsigned cell = 0; cell < frame->cells; cell++) {
        first_symbols[cell] = frame->spellings[board[cell]];
        playable |= (uint64_t)(first_symbols[cell] != UNPLAYABLE) << cell;
    }
    Node root = frame->nodes[ROOT];
    unsigned spot_count = frame->cells;
    size_t paths = 0;
    for (unsigned cell = 0; cell < frame->cells; cell++) {
        levels->spots[cell] = (Spot){.other_cells = ~(1ull << cell)};
        unsigned last = chain_spots(levels, cell, frame->spellings[board[cell]], &spot_count);
        join_neighbours(levels, last, frame->neighbours[cell] & playable, first_symbols);
        levels->end[paths] = cell << SLOT_BITS | (root.base + first_symbols[cell]);
        levels->before[paths] = 0;
        paths += root.onward << first_symbols[cell] >> 31;
    }
    levels->paths = paths;
    levels->unused[0] = ~0ull;
}

/* The cache misses are all here, where they overlap. Gather instructions measured slower than loads. */
INLINE void probe(Levels *levels, const Node *nodes) {
    size_t paths = levels->paths;
    for (int lane = 0; lane < NEIGHBOURS; lane++) levels->end[paths + lane] = NO_NODE;
    for (size_t i = 0; i < paths; i += NEIGHBOURS)
        for (size_t lane = 0; lane < NEIGHBOURS; lane++) {
            uint32_t end = levels->end[i + lane],
                     bits = nodes[end & SLOT].onward & levels->wanted[end >> SLOT_BITS];
            __asm__("" : "+r"(bits)); /* or the compiler builds a slow gather */
            levels->probe[i + lane] = bits;
        }
}

/* Picks out the paths that spell a word, and those that may go on. */
INLINE void sift(Levels *restrict levels, WordEnds *restrict ends, uint32_t depth) {
    size_t live = 0, end_count = ends->count;
    for (size_t i = 0, paths = levels->paths; i < paths; i++) {
        ends->places[end_count] = depth << SLOT_BITS | (levels->end[i] & SLOT);
        levels->live_node[live] = levels->end[i] & SLOT;
        levels->live_spot[live] = (levels->end[i] >> SLOT_BITS) * sizeof(Spot);
        levels->live_before[live] = levels->before[i];
        end_count += levels->probe[i] & IS_WORD;
        live += levels->probe[i] > IS_WORD;
    }
    levels->live = live, ends->count = end_count;
}

INLINE const Spot *live_spot(const Levels *levels, size_t i) {
    return (const Spot *)((const char *)levels->spots + levels->live_spot[i]);
}

INLINE void extend(Levels *restrict levels, const Node *nodes, size_t half) {
    size_t paths = 0;
    for (size_t i = 0, live = levels->live; i < live; i++) {
        Node node = nodes[levels->live_node[i]];
        const Spot *spot = live_spot(levels, i);
        uint64_t unused = levels->unused[half + i] =
            levels->unused[levels->live_before[i]] & spot->other_cells;
        uint64_t neighbours = spot->neighbours;
        for (int lane = 0; lane < NEIGHBOURS; lane++, neighbours &= neighbours - 1) {
            levels->end[paths] = node.base + spot->moves[lane];
            levels->before[paths] = half + i;
            paths += (node.onward << spot->symbols[lane] >> 31) & ((unused & neighbours & -neighbours) != 0);
        }
    }
    levels->paths = paths;
}

#if HAS_AVX2_ENGINE
/* Eight paths at a time. */
AVX2 static void sift_avx2(Levels *restrict levels, WordEnds *restrict ends, uint32_t depth) {
    size_t live = 0, end_count = ends->count;
    for (size_t i = 0, paths = levels->paths; i < paths; i += LANES) {
        Lanes end = load(levels->end + i), probe = load(levels->probe + i);
        size_t is_word = top_bits(probe << 31), is_live = top_bits(-(probe >> 1));
        Lanes live_end = picked(end, is_live);
        store(ends->places + end_count, (picked(end, is_word) & SLOT) | depth << SLOT_BITS);
        store(levels->live_node + live, live_end & SLOT);
        store(levels->live_spot + live, (live_end >> SLOT_BITS) * (uint32_t)sizeof(Spot));
        store(levels->live_before + live, picked(load(levels->before + i), is_live));
        end_count += __builtin_popcountll(is_word);
        live += __builtin_popcountll(is_live);
    }
    levels->live = live, ends->count = end_count;
}

/* Eight neighbours at a time. */
AVX2 static void extend_avx2(Levels *restrict levels, const Node *nodes, size_t half) {
    uint64_t *now_unused = levels->unused + half;
    Lanes this_path = all(half);
    size_t paths = 0;
#pragma GCC unroll 2
    for (size_t i = 0, live = levels->live; i < live; i++, this_path += 1) {
        const Node *node = nodes + levels->live_node[i];
        const Spot *spot = live_spot(levels, i);
        uint64_t unused = now_unused[i] = levels->unused[levels->live_before[i]] & spot->other_cells;
        size_t onward =
            top_bits(all(node->onward) << load(spot->symbols)) & _pext_u64(unused, spot->neighbours);
        store(levels->end + paths, picked(load(spot->moves), onward) + node->base);
        store(levels->before + paths, this_path);
        paths += __builtin_popcountll(onward);
    }
    levels->paths = paths;
}
#else
#define sift_avx2 sift
#define extend_avx2 extend
#endif

INLINE bool find_words(const Frame *frame, const uint8_t *board, Levels *levels, WordEnds *ends, Clock *clock,
                       Engine engine) {
    lay_out(levels, frame, board);
    for (uint32_t depth = 0; levels->paths; depth++) {
        size_t half = depth % 2 ? 0 : LEVEL_ROOM;
        clock->steps += levels->paths;
        probe(levels, frame->nodes);
        engine == ENGINE_AVX2 ? sift_avx2(levels, ends, depth) : sift(levels, ends, depth);
        if (levels->live > MOST_PATHS || ends->count > MOST_WORD_ENDS) return false;
        engine == ENGINE_AVX2 ? extend_avx2(levels, frame->nodes, half) : extend(levels, frame->nodes, half);
    }
    return true;
}

bool levels_c(const Frame *frame, const uint8_t *board, void *levels, WordEnds *ends, Clock *clock) {
    return find_words(frame, board, levels, ends, clock, ENGINE_C);
}

AVX2 bool levels_avx2(const Frame *frame, const uint8_t *board, void *levels, WordEnds *ends, Clock *clock) {
    return find_words(frame, board, levels, ends, clock, ENGINE_AVX2);
}
