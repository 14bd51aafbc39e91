/* Finds a board's words a level at a time, with a path's eight neighbours in the lanes of a vector. A step
 * costs the same on a board of any size.
 *
 * It holds every path of one length in a flat list, and makes the next list from it in passes. No branch
 * depends on the board: a pass stores a result whether or not it is wanted, and moves its end on only if it
 * is.
 *
 * A path ends on a spot. Each cell is a spot, and a tile such as Qu adds a spot for each further symbol,
 * which is the only neighbour of the one before. So all paths in a list have the same number of symbols. */
#pragma once

#include "board.h"

enum {
    NEIGHBOURS = 8,
    SPOTS = 256,
    /* Whole vectors are stored past the end. The odd size keeps the lists apart in the cache. */
    LEVEL_ROOM = NEIGHBOURS * (MOST_PATHS + 5),
};

typedef struct {
    _Alignas(128) uint32_t symbols[NEIGHBOURS]; /* of the neighbours, in the order of their cells */
    uint32_t moves[NEIGHBOURS]; /* add a node's base for the `end` of the path through each neighbour */
    uint64_t neighbours, other_cells;
} Spot;

typedef struct {
    Spot spots[SPOTS];
    uint32_t wanted[SPOTS]; /* the bits of a node that matter on each spot: nearby symbols, and IS_WORD */

    /* The paths of the current length. */
    uint32_t end[LEVEL_ROOM];    /* spot << SLOT_BITS | slot */
    uint32_t before[LEVEL_ROOM]; /* where `unused` has the cells left by the path that this one extends */
    uint32_t probe[LEVEL_ROOM];  /* the wanted bits of its node */
    /* Those that may go on. */
    uint32_t live_node[LEVEL_ROOM], live_spot[LEVEL_ROOM], live_before[LEVEL_ROOM];
    uint64_t unused[2 * LEVEL_ROOM]; /* a half for odd lengths and a half for even ones */
    size_t paths, live;
} Levels;

FindWords levels_c, levels_avx2;
