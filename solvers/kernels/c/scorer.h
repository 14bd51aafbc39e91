/* The Boggle score of small boards, as fast as it can be had. */
#pragma once

#include "trie.h"

enum {
    MOST_CELLS = 63,       /* a bit each, and one to spare */
    MOST_TILE_SYMBOLS = 4, /* so that a byte can number the symbols on a board */
    MOST_DEPTH = 256,
};

/* What all the boards of one job have in common. */
typedef struct {
    const Trie *trie;
    const Spelling *tiles;
    const uint32_t *points; /* for a word of each number of symbols below MOST_DEPTH */
    unsigned long_word;     /* the symbols in a word that counts as long */
    unsigned height, width;
} Game;

typedef struct {
    uint32_t score, words, long_words;
    bool complete; /* if not, the board outgrew the scorer, and these are the words found until then */
} Tally;

typedef struct Scorer Scorer;

/* A scorer serves one thread. Gives NULL without memory. */
Scorer *scorer_new(Engine engine, const Game *game);
void scorer_free(Scorer *scorer);

/* `board` has the number of each cell's tile. */
Tally scorer_tally(Scorer *scorer, const uint8_t *board, Clock *clock);
