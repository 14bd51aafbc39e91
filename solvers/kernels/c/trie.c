/* Builds the trie by radix sort: the words under a node are dealt into one pile for each next symbol,
 * and each pile becomes a child. The children take the first free slots that fit their pattern, so the
 * nodes interleave with almost no gaps. */
#include "trie.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SLOTS_TRIED = 256, SPARE_SLOTS = 256 };

typedef struct {
    uint32_t node, depth, first_word, end_word;
} Pile;

typedef struct {
    Trie *trie;
    const Spelling *words;
    uint32_t *order, *dealt; /* word numbers, pile by pile */
    Pile *piles;             /* a ring of those that wait */
    size_t ring_size, oldest_pile, pile_count;
    size_t first_free, room;
    uint64_t *taken; /* a bit for each slot */
} Builder;

/* The bits of `taken` for 64 slots from `slot` on. */
static uint64_t taken_from(const Builder *builder, size_t slot) {
    const uint64_t *pair = builder->taken + slot / 64;
    return pair[0] >> slot % 64 | pair[1] << 1 << (63 - slot % 64);
}

/* Takes a slot for each symbol in the set, and gives their base. */
static uint32_t take_slots(Builder *builder, uint32_t symbols) {
    Trie *trie = builder->trie;
    unsigned lowest = __builtin_ctz(symbols);
    uint64_t pattern = symbols >> lowest;
    if (builder->first_free + MOST_SLOTS_TRIED < trie->size)
        builder->first_free = trie->size - MOST_SLOTS_TRIED;
    while (taken_from(builder, builder->first_free) & 1) builder->first_free++;

    size_t slot = builder->first_free;
    while (taken_from(builder, slot) & pattern) slot++;
    builder->taken[slot / 64] |= pattern << slot % 64;
    builder->taken[slot / 64 + 1] |= pattern >> 1 >> (63 - slot % 64);
    size_t end = slot + 64 - __builtin_clzll(pattern);
    if (end > trie->size) trie->size = end;
    return slot - lowest;
}

/* Sorts a pile by its words' next symbols, and gives the set of those. */
static uint32_t deal(Builder *builder, Pile pile, uint32_t ends[SYMBOLS + 1]) {
    uint32_t symbols = 0;
    for (uint32_t i = pile.first_word; i < pile.end_word; i++) {
        unsigned symbol = builder->words[builder->order[i]].symbols[pile.depth];
        ends[symbol] = symbols >> symbol & 1 ? ends[symbol] + 1 : 1;
        symbols |= 1u << symbol;
    }
    for (uint32_t rest = symbols, start = pile.first_word; rest; rest &= rest - 1) {
        uint32_t *end = &ends[__builtin_ctz(rest)], count = *end;
        *end = start;
        start += count;
    }
    if (!(symbols & (symbols - 1))) { /* most piles go on as one */
        ends[__builtin_ctz(symbols)] = pile.end_word;
        return symbols;
    }
    for (uint32_t i = pile.first_word; i < pile.end_word; i++)
        builder->dealt[ends[builder->words[builder->order[i]].symbols[pile.depth]]++] = builder->order[i];
    memcpy(builder->order + pile.first_word, builder->dealt + pile.first_word,
           (pile.end_word - pile.first_word) * sizeof(uint32_t));
    return symbols;
}

static Pile *waiting_pile(Builder *builder, size_t place) {
    return &builder->piles[(builder->oldest_pile + place) % builder->ring_size];
}

/* Breadth first, so that the short prefixes, which every board reads, share cache lines. */
static Pile next_pile(Builder *builder) {
    Pile oldest = *waiting_pile(builder, 0);
    builder->oldest_pile++, builder->pile_count--;
    return oldest;
}

static void build_node(Builder *builder, Pile pile) {
    Trie *trie = builder->trie;
    Node *node = &trie->nodes[pile.node];
    uint32_t ends[SYMBOLS + 1], symbols = deal(builder, pile, ends), start = pile.first_word;
    uint32_t onward = symbols & ~(1u << END_OF_WORD);
    if (onward) node->base = take_slots(builder, onward);
    for (; onward; onward &= onward - 1) {
        unsigned symbol = __builtin_ctz(onward);
        node->onward |= symbol_bit(symbol);
        trie->family[node->base + symbol] =
            (Family){.parent = pile.node, .words_below = ends[symbol] - start};
        *waiting_pile(builder, builder->pile_count++) =
            (Pile){node->base + symbol, pile.depth + 1, start, ends[symbol]};
        start = ends[symbol];
    }
    if (start < pile.end_word && pile.node != ROOT) {
        node->onward |= IS_WORD;
        trie->family[pile.node].word = builder->order[start];
    }
}

/* Frees the array if it cannot grow. */
static void *grown_with_zeros(void *array, size_t had, size_t bytes) {
    char *grown = realloc(array, bytes);
    if (grown)
        memset(grown + had, 0, bytes - had);
    else
        free(array);
    return grown;
}

static bool make_room(Builder *builder) {
    Trie *trie = builder->trie;
    size_t had = builder->room, room = (had / 64 + had / 256 + 16) * 64;
    if (trie->size + SPARE_SLOTS <= had) return true;
    trie->nodes = grown_with_zeros(trie->nodes, had * sizeof(Node), room * sizeof(Node));
    trie->family = grown_with_zeros(trie->family, had * sizeof(Family), room * sizeof(Family));
    builder->taken = grown_with_zeros(builder->taken, had / 8, room / 8);
    builder->room = room;
    return trie->nodes && trie->family && builder->taken && room <= UINT32_MAX;
}

static bool build_nodes(Builder *builder, size_t count) {
    for (size_t number = 0; number < count; number++) builder->order[number] = number;
    /* The first slots stay empty, so that no base is negative. */
    builder->trie->size = builder->first_free = SYMBOLS;
    if (count) *waiting_pile(builder, builder->pile_count++) = (Pile){ROOT, 0, 0, count};
    while (make_room(builder)) {
        if (!builder->pile_count) return true;
        build_node(builder, next_pile(builder));
    }
    return false;
}

Trie *trie_build(const Spelling *words, size_t count) {
    Builder builder = {
        .trie = calloc(1, sizeof(Trie)),
        .words = words,
        .order = calloc(count + 1, sizeof(uint32_t)),
        .dealt = calloc(count + 1, sizeof(uint32_t)),
        .ring_size = count + 1,
        .piles = calloc(count + 1, sizeof(Pile)), /* waiting piles share no word */
    };
    bool built =
        builder.trie && builder.order && builder.dealt && builder.piles && build_nodes(&builder, count);
    free(builder.order);
    free(builder.dealt);
    free(builder.piles);
    free(builder.taken);
    if (built) return builder.trie;
    trie_free(builder.trie);
    return NULL;
}

void trie_free(Trie *trie) {
    if (!trie) return;
    free(trie->nodes);
    free(trie->family);
    free(trie);
}
