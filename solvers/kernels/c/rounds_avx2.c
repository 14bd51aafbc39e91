/* Rounds for eight paths at a time. */
#include "steps.h"

#if HAS_AVX2_ENGINE
/* The first pass of a round, which never waits for memory. Gives the number of paths that stay. */
AVX2 INLINE size_t take_steps(const Frame *frame, const Tables *tables, Rounds *restrict rounds, size_t count,
                              bool small) {
    size_t kept = 0, at = 0;
    store_paths(rounds->paths + count, ROUND_ROOM, dead_ends(), small);
    for (; at < count; at += LANES) {
        Paths paths = load_paths(rounds->paths + at, ROUND_ROOM, small);
        take_step(frame, tables, &paths, rounds->steps + at, ROUND_ROOM, rounds->slots + at, small);
        kept += keep(rounds->paths + kept, ROUND_ROOM, paths, small);
    }
    store(rounds->slots + at, all(NO_NODE)); /* the next pass reads ahead */
    return kept;
}

/* The second pass. The cache misses are all here, where they overlap. Gives the new number of paths. */
AVX2 INLINE size_t read_nodes(const Node *nodes, const Tables *tables, Rounds *restrict rounds, size_t count,
                              size_t kept, WordEnds *restrict ends, bool small) {
    size_t end_count = ends->count;
    Nodes ahead = load_nodes(nodes, rounds->slots);
    for (size_t at = 0; at < count; at += LANES) {
        Nodes node = ahead;
        ahead = load_nodes(nodes, rounds->slots + at + LANES);
        Paths step = load_paths(rounds->steps + at, ROUND_ROOM, small);
        end_count += note_words(ends->places + end_count, step, node);
        kept += keep(rounds->paths + kept, ROUND_ROOM, paths_after(tables, step, node, small), small);
    }
    ends->count = end_count;
    return kept;
}

AVX2 INLINE bool find_words(const Frame *frame, const uint8_t *board, Rounds *rounds, WordEnds *ends,
                            Clock *clock, bool small) {
    Tables tables = {0};
    fill_tables(&tables, frame, board, small);
    size_t count = start_paths(frame, &tables, rounds->paths, ROUND_ROOM, small);
    while (count && count <= MOST_PATHS && ends->count <= MOST_WORD_ENDS) {
        clock->steps += count;
        size_t kept = take_steps(frame, &tables, rounds, count, small);
        count = read_nodes(frame->nodes, &tables, rounds, count, kept, ends, small);
    }
    return !count;
}

AVX2 bool rounds_avx2(const Frame *frame, const uint8_t *board, void *rounds, WordEnds *ends, Clock *clock) {
    return frame->cells <= SMALL ? find_words(frame, board, rounds, ends, clock, true)
                                 : find_words(frame, board, rounds, ends, clock, false);
}
#endif
