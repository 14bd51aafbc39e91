/* Every word of a trie on every straight line of a grid, in one pass. */
#pragma once

#include "grid.h"

enum { LINE_FIELDS = 4 };

typedef struct {
    int wrap_rows, wrap_columns;
    unsigned shortest; /* in cells */
    unsigned most;     /* the search stops once it has more lines than this */
} LineRules;

/* Appends (word, first cell, direction, cells) for each line. */
void find_lines(const Trie *trie, const Grid *grid, LineRules rules, Clock *clock, List *lines);
