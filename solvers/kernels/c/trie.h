/* A word list as a double-array trie: the child of a node by a symbol is node `base + symbol`. */
#pragma once

#include "engine.h"

enum { SYMBOLS = 31, END_OF_WORD = SYMBOLS, ROOT = 0, IS_WORD = 1 };

typedef struct {
    uint32_t onward; /* symbol s continues a word if bit 31 - s is set; bit 0 is IS_WORD */
    uint32_t base;
} Node;

typedef struct {
    uint32_t parent;
    uint32_t word; /* the number of the word that ends here; of equal words, the first */
    uint32_t words_below;
} NodeDetails;

typedef struct {
    Node *nodes;          /* all that the hot loops read */
    NodeDetails *details; /* beside each node, the rest */
    size_t size;
} Trie;

/* A tile or a word, in symbols. END_OF_WORD follows the last. */
typedef struct {
    const uint8_t *symbols;
    size_t length;
} Spelling;

INLINE uint32_t symbol_bit(unsigned symbol) { return 0x80000000u >> symbol; }

/* The node that a tile leads to. If no word goes on that way, or the tile is empty, it is ROOT. */
INLINE uint32_t trie_follow(const Trie *trie, uint32_t node, Spelling tile) {
    if (tile.length == 1) /* as nearly all are */
        return trie->nodes[node].onward & symbol_bit(*tile.symbols) ? trie->nodes[node].base + *tile.symbols
                                                                    : ROOT;
    for (size_t i = 0; i < tile.length; i++) {
        if (!(trie->nodes[node].onward & symbol_bit(tile.symbols[i]))) return ROOT;
        node = trie->nodes[node].base + tile.symbols[i];
    }
    return tile.length ? node : ROOT;
}

/* Takes words in any order, and gives NULL without memory. */
Trie *trie_build(const Spelling *words, size_t count);
void trie_free(Trie *trie);
