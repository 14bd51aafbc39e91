/* Finds a board's words with a path in each lane of a vector.
 *
 * A recursive scorer spends its time on mispredicted branches. This one keeps its paths in a flat list, and
 * works in rounds. In a round every path takes one step, to the first of its next cells, so each lane has
 * exactly one thing to do. The path stays in the list if it has other cells to try, and the longer path
 * joins the list if it has any. A path's next cells are only those that continue a word. */
#pragma once

#include "board.h"

enum {
    MOST_ROUND_CELLS = 26, /* a lane then holds a cell's neighbours beside its symbol */
    /* A round can double the paths, and stores whole vectors. The odd size keeps lists apart in the cache. */
    ROUND_ROOM = 2 * MOST_PATHS + 13 * 16,
};

/* A list of paths has a row for each of these: a path's place, the cells that it can go on to and has not
 * tried yet, and the cells that are not on it. */
enum { PLACE, NEXT, UNUSED, ROWS };

typedef struct {
    _Alignas(64) uint32_t paths[ROWS * ROUND_ROOM]; /* the place of each is the base of its node */
    uint32_t steps[ROWS * ROUND_ROOM]; /* each path made one cell longer; its place is its node */
    uint32_t slots[ROUND_ROOM];        /* of the steps, to be read one at a time */
} Rounds;

FindWords rounds_c, rounds_avx2;
