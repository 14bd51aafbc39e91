/* Adds up a board's words, each once, however many paths spelt it. */
#pragma once

#include "board.h"

enum { MOST_DEPTH = 256, MOST_POINTS = 50000 };
static const uint32_t TOO_BIG = UINT32_MAX; /* in place of the score of a board that outgrew the scorer */

/* What a word adds to a sum, by the depth of its place. */
typedef uint32_t Worth[MOST_DEPTH];

typedef struct {
    uint8_t *last_sum; /* for each slot of the trie, the last sum that counted its word */
    size_t slots;
    uint8_t this_sum;
} Tally;

/* Gives TOO_BIG at most. `places` has room for a vector after its end. */
typedef uint32_t AddUp(Tally *tally, const Worth worth, uint32_t *places, size_t count);
AddUp add_up_c, add_up_avx2;
