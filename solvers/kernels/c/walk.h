/* One bending path for each word of a trie, on a grid of any size. */
#pragma once

#include "grid.h"

/* Appends (word, count, that many cells) to `paths` for each word that it settles. A word for which it
 * has no patience gets a count of 0, and one that is not there gets no entry.
 * `patience` is how often the walk may reach a prefix, for each word that starts with it. */
void walk_words(const Trie *trie, const Grid *grid, bool diagonals, uint32_t patience, Clock *clock,
                List *paths);
