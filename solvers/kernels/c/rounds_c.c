/* Rounds in portable C, for one path at a time. */
#include "rounds.h"

typedef struct {
    uint32_t place, next, unused;
} Path;

typedef struct {
    uint32_t spellings[MOST_ROUND_CELLS], neighbours[MOST_ROUND_CELLS];
    uint32_t onward_cells[4][256]; /* for each value of each byte of `onward`, the cells that go on */
} Tables;

static void fill_tables(Tables *tables, const Frame *frame, const uint8_t *board) {
    uint32_t cells_for_bit[32] = {0};
    for (unsigned cell = 0; cell < frame->cells; cell++) {
        uint32_t spelling = tables->spellings[cell] = frame->spellings[board[cell]];
        tables->neighbours[cell] = frame->neighbours[cell];
        cells_for_bit[31 - (spelling & 0xff)] |= (uint32_t)(spelling != UNPLAYABLE) << cell;
    }
    for (int byte = 0; byte < 4; byte++) {
        uint32_t *cells = tables->onward_cells[byte];
        cells[0] = 0;
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++)
            for (int lower = 0; lower < 1 << bit; lower++)
                cells[(1 << bit) + lower] = cells[lower] | cells_for_bit[8 * byte + bit];
    }
}

INLINE uint32_t cells_that_go_on(const Tables *tables, uint32_t onward) {
    uint32_t cells = 0;
    for (int byte = 0; byte < 4; byte++) cells |= tables->onward_cells[byte][onward >> 8 * byte & 0xff];
    return cells;
}

INLINE Path load_path(const uint32_t *from) {
    return (Path){from[PLACE * ROUND_ROOM], from[NEXT * ROUND_ROOM], from[UNUSED * ROUND_ROOM]};
}

INLINE void store_path(uint32_t *to, Path path) {
    to[PLACE * ROUND_ROOM] = path.place, to[NEXT * ROUND_ROOM] = path.next,
               to[UNUSED * ROUND_ROOM] = path.unused;
}

/* Gives 1 if the path has a cell to go on to. If not, the next one overwrites it. */
INLINE size_t keep(uint32_t *to, Path path) { return store_path(to, path), path.next != 0; }

/* The first pass of a round. Gives the number of paths that stay. */
INLINE size_t take_steps(const Node *nodes, const Tables *tables, Rounds *restrict rounds, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Path path = load_path(rounds->paths + i);
        uint32_t cell = __builtin_ctz(path.next), taken = path.next & -path.next,
                 spelling = tables->spellings[cell];
        uint32_t place = finish_tile(nodes, path.place + (spelling & 0xff), spelling);
        store_path(rounds->steps + i,
                   (Path){place, path.unused & tables->neighbours[cell], path.unused ^ taken});
        path.next ^= taken;
        kept += keep(rounds->paths + kept, path);
    }
    return kept;
}

/* The second pass. The cache misses are all here, where they overlap. Gives the new number of paths. */
INLINE size_t read_nodes(const Node *nodes, const Tables *tables, Rounds *restrict rounds, size_t count,
                         size_t kept, WordEnds *restrict ends) {
    size_t end_count = ends->count;
    Node ahead = nodes[rounds->steps[0] & SLOT];
    rounds->steps[count] = NO_NODE;
    for (size_t i = 0; i < count; i++) {
        Node node = ahead;
        ahead = nodes[rounds->steps[i + 1] & SLOT];
        Path step = load_path(rounds->steps + i);
        ends->places[end_count] = step.place;
        end_count += node.onward & IS_WORD;
        step.place = descend(step.place, node);
        step.next &= cells_that_go_on(tables, node.onward);
        kept += keep(rounds->paths + kept, step);
    }
    ends->count = end_count;
    return kept;
}

bool rounds_c(const Frame *frame, const uint8_t *board, void *workspace, WordEnds *ends, Clock *clock) {
    Rounds *rounds = workspace;
    Tables tables;
    fill_tables(&tables, frame, board);
    Node root = frame->nodes[ROOT];
    size_t count = 0;
    for (uint32_t first = cells_that_go_on(&tables, root.onward); first; first &= first - 1)
        count += keep(rounds->paths + count, (Path){root.base, first & -first, ~0u});
    while (count && count <= MOST_PATHS && ends->count <= MOST_WORD_ENDS) {
        clock->steps += count;
        size_t kept = take_steps(frame->nodes, &tables, rounds, count);
        count = read_nodes(frame->nodes, &tables, rounds, count, kept, ends);
    }
    return !count;
}
