/* One step of a beam search for a bending path. */
#pragma once

#include "engine.h"

/* A set of cells is `words` little-endian words, in which each row is followed by an empty bit. */
typedef struct {
    size_t words, stride;
    bool diagonals;
    bool end; /* the end of each trail that grows; end 1 waits while end 0 does */
    const uint64_t *cells, *useful;
    ptrdiff_t needed;
} Advance;

typedef struct {
    uint32_t ends[2], cut_edges, mark;
    uint64_t used[];
} Trail;

typedef struct {
    uint32_t parent, cell;
} Link;

/* `count` trails, end to end, and how each came from the beam before. */
typedef struct {
    char *trails;
    Link *links;
    size_t count;
} Beam;

INLINE size_t trail_size(size_t words) { return sizeof(Trail) + words * sizeof(uint64_t); }

INLINE Trail *trail_at(Beam beam, size_t words, size_t index) {
    return (Trail *)(beam.trails + index * trail_size(words));
}

/* `longer` comes with room for its `count` trails and leaves with the best. Gives false without memory. */
bool extend_trails(Engine engine, const Advance *advance, Beam beam, uint32_t seed, Beam *longer);
