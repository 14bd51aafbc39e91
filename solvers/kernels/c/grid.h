/* A grid of any size and alphabet, and a growing list for what is found in it. */
#pragma once

#include "trie.h"

#include <stdlib.h>

enum { DIRECTIONS = 8, MOST_NARROW_TILES = 256 };

/* Tile 0 is what a word has where any cell will do. No cell holds it, so in a grid that number is a gap. */
enum { WILDCARD = 0, GAP = 0 };

/* Clockwise from north, so the even directions cross a side. */
static const int ROW_STEP[DIRECTIONS] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int COLUMN_STEP[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct {
    const void *cells; /* the number of each cell's tile */
    bool is_wide;      /* those numbers take 32 bits each, not 8 */
    const Spelling *tiles;
    int32_t height, width;
} Grid;

INLINE uint32_t tile_at(const Grid *grid, size_t cell) {
    return grid->is_wide ? ((const uint32_t *)grid->cells)[cell] : ((const uint8_t *)grid->cells)[cell];
}

INLINE bool on_grid(const Grid *grid, int32_t row, int32_t column) {
    return (uint32_t)row < (uint32_t)grid->height && (uint32_t)column < (uint32_t)grid->width;
}

typedef struct {
    uint32_t *numbers;
    size_t count, room;
    bool out_of_memory;
} List;

INLINE void append(List *list, uint32_t number) {
    if (list->count == list->room) {
        uint32_t *grown = realloc(list->numbers, (2 * list->room + 64) * sizeof *grown);
        if (!grown) {
            list->out_of_memory = true;
            return;
        }
        list->numbers = grown;
        list->room = 2 * list->room + 64;
    }
    list->numbers[list->count++] = number;
}

INLINE uint32_t pop(List *list) { return list->numbers[--list->count]; }
