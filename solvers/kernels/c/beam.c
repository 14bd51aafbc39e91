/* Lists every way to lengthen the trails by a cell, ranks those moves, and makes only the best.
 * The twin explains the ranking. */
#include "beam.h"

#include <stdlib.h>
#include <string.h>

enum { EDGE = 2 << 16, SPARE = 1 << 16, JITTER = 3 << 16, CROWD = 3 << 16, MOST_WAYS = 8 };

typedef struct {
    uint64_t cost;
    Link link;
    uint32_t cut_edges;
} Move;

typedef struct {
    Advance advance;
    ptrdiff_t steps[MOST_WAYS];
    uint64_t *free, *passable; /* of the trail in hand; `free` has empty margins, so any step is safe */
    uint32_t *crowd;           /* for each cell, the better moves that lead there */
    Move *moves, *scratch;
    size_t count;
} Work;

INLINE uint64_t little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

INLINE bool has(const uint64_t *set, ptrdiff_t cell) { return set[cell >> 6] >> (cell & 63) & 1; }
INLINE void add(uint64_t *set, size_t cell) { set[cell >> 6] |= 1ull << (cell & 63); }
INLINE bool may_lie_on(const Advance *advance, size_t cell) {
    return little_endian(advance->cells[cell >> 6]) >> (cell & 63) & 1;
}

INLINE uint64_t word_from(const uint64_t *set, ptrdiff_t cell) {
    return set[cell >> 6] >> (cell & 63) | set[(cell >> 6) + 1] << 1 << (63 - (cell & 63));
}

INLINE uint32_t scrambled(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352d;
    bits = (bits ^ bits >> 15) * 0x846ca68b;
    return bits ^ bits >> 16;
}

INLINE uint32_t marked(uint32_t mark, uint32_t cell) { return mark ^ scrambled(cell + 1); }
INLINE uint32_t jitter(uint32_t mark, uint32_t cell) { return scrambled(marked(mark, cell) + cell) % JITTER; }

INLINE unsigned free_neighbours(const Work *work, ptrdiff_t cell, int ways) {
    unsigned count = 0;
    for (int way = 0; way < ways; way++) count += has(work->free, cell + work->steps[way]);
    return count;
}

/* Fills `passable`, and gives its size. */
INLINE ptrdiff_t find_passable(Work *work, const Trail *trail, int ways) {
    ptrdiff_t count = 0;
    for (size_t word = 0; word < work->advance.words; word++) {
        uint64_t once = 0, twice = 0;
        for (int way = 0; way < ways; way++) {
            uint64_t touching = word_from(work->free + word, work->steps[way]);
            twice |= once & touching;
            once |= touching;
        }
        work->passable[word] = twice & work->free[word] & ~trail->used[word];
        count += __builtin_popcountll(work->passable[word]);
    }
    return count;
}

INLINE void list_moves_of(Work *work, const Trail *trail, uint32_t parent, int ways) {
    const Advance *advance = &work->advance;
    for (size_t word = 0; word < advance->words; word++)
        work->free[word] = little_endian(advance->useful[word]) & ~trail->used[word];
    if (!advance->end) {
        if (!free_neighbours(work, trail->ends[1], ways)) return;
        add(work->free, trail->ends[1]);
    }
    ptrdiff_t passable = find_passable(work, trail, ways);
    for (int way = 0; way < ways; way++) {
        ptrdiff_t cell = trail->ends[advance->end] + work->steps[way];
        if (!has(work->free, cell) || has(trail->used, cell) || !may_lie_on(advance, cell)) continue;
        ptrdiff_t left = passable - has(work->passable, cell);
        if (left < advance->needed) continue;
        uint32_t cut_edges = trail->cut_edges + free_neighbours(work, cell, ways);
        uint64_t cost = (uint64_t)cut_edges * EDGE + (advance->words * 64 - left) * SPARE;
        work->moves[work->count++] = (Move){cost + jitter(trail->mark, cell), {parent, cell}, cut_edges};
    }
}

INLINE void list_moves(Work *work, Beam beam) {
    for (size_t parent = 0; parent < beam.count; parent++) {
        const Trail *trail = trail_at(beam, work->advance.words, parent);
        if (work->advance.diagonals)
            list_moves_of(work, trail, parent, 8);
        else
            list_moves_of(work, trail, parent, 4);
    }
}

static void list_moves_c(Work *work, Beam beam) { list_moves(work, beam); }
AVX2 static void list_moves_avx2(Work *work, Beam beam) { list_moves(work, beam); }

static void list_first_moves(Work *work, uint32_t seed) {
    for (size_t cell = 0; cell < work->advance.words * 64; cell++)
        if (may_lie_on(&work->advance, cell))
            work->moves[work->count++] = (Move){jitter(seed, cell), {0, cell}, 0};
}

/* A stable radix sort, on just the bytes that the spread of the costs needs. */
static void sort_moves(Work *work) {
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t i = 0; i < work->count; i++) {
        if (work->moves[i].cost < least) least = work->moves[i].cost;
        if (work->moves[i].cost > most) most = work->moves[i].cost;
    }
    for (int shift = 0; work->count && (most - least) >> shift; shift += 8) {
        Move *from = work->moves, *to = work->scratch;
        uint32_t place[257] = {0};
        for (size_t i = 0; i < work->count; i++) place[((from[i].cost - least) >> shift & 255) + 1]++;
        for (int byte = 0; byte < 256; byte++) place[byte + 1] += place[byte];
        for (size_t i = 0; i < work->count; i++) to[place[(from[i].cost - least) >> shift & 255]++] = from[i];
        work->moves = to, work->scratch = from;
    }
}

/* Of sorted moves, drops the repeats and charges for crowding. */
static void spread_out(Work *work) {
    size_t kept = 0;
    uint64_t last_cost = UINT64_MAX;
    for (size_t i = 0; i < work->count; i++) {
        Move move = work->moves[i];
        if (move.cost == last_cost) continue;
        last_cost = move.cost;
        move.cost += CROWD * (32 - __builtin_clz(++work->crowd[move.link.cell]));
        work->moves[kept++] = move;
    }
    work->count = kept;
}

static void make_moves(const Work *work, Beam beam, uint32_t seed, Beam *longer) {
    size_t words = work->advance.words;
    if (longer->count > work->count) longer->count = work->count;
    for (size_t i = 0; i < longer->count; i++) {
        Link link = longer->links[i] = work->moves[i].link;
        Trail *trail = trail_at(*longer, words, i);
        if (beam.count)
            memcpy(trail, trail_at(beam, words, link.parent), trail_size(words));
        else {
            *trail = (Trail){.ends = {link.cell, link.cell}, .mark = seed};
            memset(trail->used, 0, words * sizeof(uint64_t));
        }
        trail->ends[work->advance.end] = link.cell;
        trail->cut_edges = work->moves[i].cut_edges;
        trail->mark = marked(trail->mark, link.cell);
        add(trail->used, link.cell);
    }
}

bool extend_trails(Engine engine, const Advance *advance, Beam beam, uint32_t seed, Beam *longer) {
    ptrdiff_t down = advance->stride;
    size_t words = advance->words, margin = down / 64 + 2;
    size_t most_moves = beam.count ? beam.count * MOST_WAYS : words * 64;
    uint64_t *sets = calloc(2 * (margin + words), sizeof *sets);
    uint32_t *crowd = calloc(words * 64, sizeof *crowd);
    Move *moves = malloc(2 * most_moves * sizeof *moves);
    bool had_memory = sets && crowd && moves;
    if (had_memory) {
        Work work = {.advance = *advance,
                     .steps = {1, -1, down, -down, down - 1, 1 - down, down + 1, -1 - down},
                     .free = sets + margin,
                     .passable = sets + 2 * margin + words,
                     .crowd = crowd,
                     .moves = moves,
                     .scratch = moves + most_moves};
        if (beam.count)
            (engine == ENGINE_AVX2 ? list_moves_avx2 : list_moves_c)(&work, beam);
        else
            list_first_moves(&work, seed);
        sort_moves(&work);
        spread_out(&work);
        sort_moves(&work);
        make_moves(&work, beam, seed, longer);
    }
    free(sets), free(crowd), free(moves);
    return had_memory;
}
