/* The Boggle score of small boards, millions of times over. */
#pragma once

#include "tally.h"

/* What all the boards of one job have in common. */
typedef struct {
    const Trie *trie;
    const Spelling *tiles;
    size_t tile_count;
    const uint32_t *points; /* for a word of each number of symbols below MOST_DEPTH */
    unsigned long_word;     /* the symbols in a word that counts as long */
    unsigned height, width;
} Game;

/* Of two boards, the better has the higher of the first of these numbers that differ. */
typedef struct {
    uint32_t points, words, long_words;
} Rank;

typedef struct Scorer Scorer;

/* Gives NULL without memory. */
Scorer *scorer_new(Engine engine, const Game *game);
void scorer_free(Scorer *scorer);

/* A board has the number of each cell's tile. If it outgrows the scorer, the words found until then count. */
uint32_t scorer_points(Scorer *scorer, const uint8_t *board, Clock *clock);
Rank scorer_last_rank(Scorer *scorer); /* of the board that `scorer_points` was last given */

/* Gives how many it scored before the clock said stop. A board that outgrows the scorer gets TOO_BIG. */
size_t scorer_score_all(Scorer *scorer, const uint8_t *boards, size_t count, uint32_t *scores, Clock *clock);
