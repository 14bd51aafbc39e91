/* A recursive scorer spends its time on mispredicted branches. This one has no branch that depends on the
 * board: it holds every path of one length in a flat list, and makes the next list from it in passes.
 * Each pass stores a result whether or not it is wanted, and moves its end on only if it is.
 *
 * A path ends on a spot. Each cell is a spot, and a tile such as Qu adds a spot for each further symbol,
 * which is the only neighbour of the one before. So all paths in a list have the same number of symbols,
 * and their words are worth the same. */
#include "scorer.h"

#include <stdlib.h>
#include <string.h>

enum {
    LANES = 8, /* in a vector, and as many as a cell has neighbours */
    SPOTS = 256,
    MOST_PATHS = 1 << 19,
    ROOM = MOST_PATHS + 5 * LANES, /* for stores past the end; an odd size keeps the lists apart in cache */
    NODE_BITS = 24,
    NODE_MASK = (1 << NODE_BITS) - 1,
    NO_NODE = 1,    /* a slot that every trie leaves empty */
    NO_SYMBOL = 32, /* shifts any node's bits away */
};

static const uint64_t ALWAYS_UNUSED = 1ull << MOST_CELLS;

typedef struct {
    uint32_t symbols[LANES]; /* of the neighbours, in the order of their cells */
    uint32_t moves[LANES];   /* add a node's base for the `end` of the path through each neighbour */
    uint64_t neighbours, other_cells;
} __attribute__((aligned(128))) Spot;

struct Scorer {
    Spot spots[SPOTS];
    uint32_t wanted[SPOTS]; /* the bits of a node that matter on each spot: nearby symbols, and IS_WORD */
    uint32_t lanes_of[1 << LANES][LANES]; /* the numbers of a mask's set bits */
    uint32_t around[MOST_CELLS][LANES];   /* the cells beside each, padded with MOST_CELLS */
    uint64_t around_mask[MOST_CELLS];

    /* The paths of the current length. */
    uint32_t end[ROOM];    /* spot << NODE_BITS | node */
    uint32_t before[ROOM]; /* where `unused` has the cells left by the path that this one extends */
    uint32_t probe[ROOM];  /* the wanted bits of its node */
    /* Those that may go on. */
    uint32_t live_node[ROOM], live_spot[ROOM], live_before[ROOM];
    uint64_t unused[2 * ROOM]; /* a half for odd lengths and a half for even ones */
    /* Those that spell a word. */
    uint32_t word_node[ROOM];
    size_t paths, live, words;

    uint16_t *last_seen, board_number; /* for each node, the last board that had its word */
    Game game;
    Engine engine;
};

/* Gives a tile's further symbols their spots, and returns the last. */
static unsigned chain_spots(Scorer *scorer, unsigned spot, Spelling tile, unsigned *spot_count) {
    for (size_t i = 1; i < tile.length; i++) {
        unsigned next = (*spot_count)++;
        scorer->spots[spot].symbols[0] = tile.symbols[i];
        scorer->spots[spot].moves[0] = next << NODE_BITS | tile.symbols[i];
        scorer->spots[spot].neighbours = ALWAYS_UNUSED;
        scorer->wanted[spot] = symbol_bit(tile.symbols[i]);
        scorer->spots[spot = next].other_cells = ~0ull;
    }
    return spot;
}

/* Fills in the spots, and lists the paths of one symbol. */
INLINE bool lay_out(Scorer *scorer, const uint8_t *board) {
    const Game *game = &scorer->game;
    unsigned cells = game->height * game->width, spot_count = cells;
    uint32_t symbol[MOST_CELLS + 1], bit[MOST_CELLS + 1];
    Node root = game->trie->nodes[ROOT];
    size_t paths = 0;
    symbol[MOST_CELLS] = NO_SYMBOL, bit[MOST_CELLS] = 0;
    for (unsigned cell = 0; cell < cells; cell++) {
        Spelling tile = game->tiles[board[cell]];
        if (tile.length > MOST_TILE_SYMBOLS) return false;
        symbol[cell] = tile.length ? tile.symbols[0] : NO_SYMBOL;
        bit[cell] = tile.length ? symbol_bit(tile.symbols[0]) : 0;
        scorer->end[paths] = cell << NODE_BITS | (root.base + symbol[cell]);
        scorer->before[paths] = 0;
        paths += (root.onward & bit[cell]) != 0;
    }
    scorer->paths = paths;
    scorer->unused[0] = ~0ull;

    for (unsigned cell = 0; cell < cells; cell++) {
        Spelling tile = game->tiles[board[cell]];
        unsigned last = tile.length > 1 ? chain_spots(scorer, cell, tile, &spot_count) : cell;
        uint32_t wanted = IS_WORD;
        for (int i = 0; i < LANES; i++) {
            uint32_t neighbour = scorer->around[cell][i];
            scorer->spots[last].symbols[i] = symbol[neighbour];
            scorer->spots[last].moves[i] = neighbour << NODE_BITS | symbol[neighbour];
            wanted |= bit[neighbour];
        }
        scorer->spots[last].neighbours = scorer->around_mask[cell];
        scorer->wanted[last] = wanted;
    }
    return true;
}

/* The cache misses are all here, where they overlap. Gather instructions measured slower than loads. */
INLINE void probe(Scorer *scorer) {
    const Node *nodes = scorer->game.trie->nodes;
    size_t paths = scorer->paths;
    for (int lane = 0; lane < LANES; lane++) scorer->end[paths + lane] = NO_NODE;
    for (size_t i = 0; i < paths; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            uint32_t end = scorer->end[i + lane],
                     bits = nodes[end & NODE_MASK].onward & scorer->wanted[end >> NODE_BITS];
            __asm__("" : "+r"(bits)); /* or the compiler builds a slow gather */
            scorer->probe[i + lane] = bits;
        }
}

INLINE void sift(Scorer *scorer) {
    size_t live = 0, words = 0;
    for (size_t i = 0, paths = scorer->paths; i < paths; i++) {
        scorer->word_node[words] = scorer->live_node[live] = scorer->end[i] & NODE_MASK;
        scorer->live_spot[live] = (scorer->end[i] >> NODE_BITS) * sizeof(Spot);
        scorer->live_before[live] = scorer->before[i];
        words += scorer->probe[i] & IS_WORD;
        live += scorer->probe[i] > IS_WORD;
    }
    scorer->live = live, scorer->words = words;
}

INLINE const Spot *live_spot(const Scorer *scorer, size_t i) {
    return (const Spot *)((const char *)scorer->spots + scorer->live_spot[i]);
}

INLINE void extend(Scorer *scorer, size_t half) {
    size_t paths = 0;
    for (size_t i = 0, live = scorer->live; i < live; i++) {
        Node node = scorer->game.trie->nodes[scorer->live_node[i]];
        const Spot *spot = live_spot(scorer, i);
        uint64_t unused = scorer->unused[half + i] =
            scorer->unused[scorer->live_before[i]] & spot->other_cells;
        uint64_t neighbours = spot->neighbours;
        for (int lane = 0; lane < LANES; lane++, neighbours &= neighbours - 1) {
            scorer->end[paths] = node.base + spot->moves[lane];
            scorer->before[paths] = half + i;
            paths += ((uint64_t)node.onward << spot->symbols[lane] >> 31) &
                     ((unused & neighbours & -neighbours) != 0);
        }
    }
    scorer->paths = paths;
}

#if HAS_AVX2_ENGINE
AVX2 INLINE __m256i load(const uint32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
AVX2 INLINE void store(uint32_t *to, __m256i lanes) { _mm256_storeu_si256((__m256i *)to, lanes); }
AVX2 INLINE size_t signs(__m256i lanes) { return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(lanes)); }

/* The lanes that a mask picks, moved to the front. */
AVX2 INLINE __m256i picked(const Scorer *scorer, __m256i lanes, size_t mask) {
    return _mm256_permutevar8x32_epi32(lanes, load(scorer->lanes_of[mask]));
}

/* Eight paths at a time. */
AVX2 static void sift_avx2(Scorer *restrict scorer) {
    size_t live = 0, words = 0;
    for (size_t i = 0, paths = scorer->paths; i < paths; i += LANES) {
        __m256i end = load(scorer->end + i), probe = load(scorer->probe + i);
        size_t is_word = signs(_mm256_slli_epi32(probe, 31));
        size_t is_live = signs(_mm256_cmpgt_epi32(_mm256_srli_epi32(probe, 1), _mm256_setzero_si256()));
        __m256i live_end = picked(scorer, end, is_live),
                live_before = picked(scorer, load(scorer->before + i), is_live);
        store(scorer->word_node + words, picked(scorer, end, is_word) & _mm256_set1_epi32(NODE_MASK));
        store(scorer->live_node + live, live_end & _mm256_set1_epi32(NODE_MASK));
        store(scorer->live_spot + live,
              _mm256_slli_epi32(_mm256_srli_epi32(live_end, NODE_BITS), __builtin_ctz(sizeof(Spot))));
        store(scorer->live_before + live, live_before);
        words += __builtin_popcountll(is_word);
        live += __builtin_popcountll(is_live);
    }
    scorer->live = live, scorer->words = words;
}

/* Eight neighbours at a time. */
AVX2 static void extend_avx2(Scorer *restrict scorer, size_t half) {
    const Node *nodes = scorer->game.trie->nodes;
    uint64_t *now_unused = scorer->unused + half;
    __m256i this_path = _mm256_set1_epi32(half);
    size_t paths = 0;
#pragma GCC unroll 2
    for (size_t i = 0, live = scorer->live; i < live; i++) {
        const Node *node = nodes + scorer->live_node[i];
        const Spot *spot = live_spot(scorer, i);
        uint64_t unused = now_unused[i] = scorer->unused[scorer->live_before[i]] & spot->other_cells;
        size_t onward = signs(_mm256_sllv_epi32(_mm256_set1_epi32(node->onward), load(spot->symbols))) &
                        _pext_u64(unused, spot->neighbours);
        store(scorer->end + paths,
              _mm256_add_epi32(picked(scorer, load(spot->moves), onward), _mm256_set1_epi32(node->base)));
        store(scorer->before + paths, this_path);
        this_path = _mm256_add_epi32(this_path, _mm256_set1_epi32(1));
        paths += __builtin_popcountll(onward);
    }
    scorer->paths = paths;
}
#else
#define sift_avx2 sift
#define extend_avx2 extend
#endif

INLINE uint32_t count_new_words(Scorer *scorer) {
    uint16_t *last_seen = scorer->last_seen, board_number = scorer->board_number;
    size_t new_words = 0;
#pragma GCC unroll 2
    for (size_t i = 0, words = scorer->words; i < words; i++) {
        new_words += last_seen[scorer->word_node[i]] < board_number;
        last_seen[scorer->word_node[i]] = board_number;
    }
    return new_words;
}

INLINE Tally tally(Scorer *scorer, const uint8_t *board, Clock *clock, Engine engine) {
    const Game *game = &scorer->game;
    Tally tally = {0};
    if (game->trie->size > NODE_MASK || !lay_out(scorer, board)) return tally;
    if (!++scorer->board_number) {
        memset(scorer->last_seen, 0, game->trie->size * sizeof *scorer->last_seen);
        scorer->board_number = 1;
    }
    for (unsigned depth = 1; scorer->paths; depth++) {
        clock->steps += scorer->paths;
        probe(scorer);
        engine == ENGINE_AVX2 ? sift_avx2(scorer) : sift(scorer);
        uint32_t words = game->points[depth] ? count_new_words(scorer) : 0;
        tally.score += words * game->points[depth];
        tally.words += words;
        tally.long_words += depth >= game->long_word ? words : 0;
        if (scorer->live * LANES > MOST_PATHS) return tally;
        engine == ENGINE_AVX2 ? extend_avx2(scorer, depth % 2 * ROOM) : extend(scorer, depth % 2 * ROOM);
    }
    tally.complete = true;
    return tally;
}

AVX2 static Tally tally_avx2(Scorer *scorer, const uint8_t *board, Clock *clock) {
    return tally(scorer, board, clock, ENGINE_AVX2);
}

Tally scorer_tally(Scorer *scorer, const uint8_t *board, Clock *clock) {
    return scorer->engine == ENGINE_AVX2 ? tally_avx2(scorer, board, clock)
                                         : tally(scorer, board, clock, ENGINE_C);
}

static void find_neighbours(Scorer *scorer, int cell, int cells, int width) {
    int count = 0;
    for (int other = 0; other < cells; other++)
        if (other != cell && abs(other / width - cell / width) < 2 && abs(other % width - cell % width) < 2) {
            scorer->around[cell][count++] = other;
            scorer->around_mask[cell] |= 1ull << other;
        }
    while (count < LANES) scorer->around[cell][count++] = MOST_CELLS;
    scorer->spots[cell].other_cells = ~(1ull << cell);
}

Scorer *scorer_new(Engine engine, const Game *game) {
    Scorer *scorer = aligned_alloc(_Alignof(Scorer), sizeof *scorer);
    if (!scorer) return NULL;
    memset(scorer, 0, offsetof(Scorer, end)); /* the lists cost no memory until they are used */
    scorer->game = *game;
    scorer->engine = engine;
    scorer->board_number = 0;
    for (int cell = 0, cells = game->height * game->width; cell < cells; cell++)
        find_neighbours(scorer, cell, cells, game->width);
    for (int mask = 0; mask < 1 << LANES; mask++)
        for (int rest = mask, count = 0; rest; rest &= rest - 1)
            scorer->lanes_of[mask][count++] = __builtin_ctz(rest);
    if ((scorer->last_seen = calloc(game->trie->size, sizeof *scorer->last_seen))) return scorer;
    free(scorer);
    return NULL;
}

void scorer_free(Scorer *scorer) {
    if (scorer) free(scorer->last_seen);
    free(scorer);
}
