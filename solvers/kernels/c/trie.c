/* Builds the trie by radix sort: the words with one prefix are sorted by their next symbol, and each group
 * becomes a child. The children take the first free slots that fit their pattern, so the nodes interleave
 * with almost no gaps.
 *
 * The prefixes that a grid is likeliest to spell are built first, so that they share pages and cache lines.
 * Those are the short ones, of common symbols, and a lexicon gives its commonest letters the lowest. */
#include "trie.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SLOTS_TRIED = 256, SPARE_SLOTS = 256, QUEUES = 16, FEW_WORDS = 3 };
static const uint32_t NO_PREFIX = UINT32_MAX;

/* A node that is yet to be built. Its words are side by side in `order`. */
typedef struct {
    uint32_t node, depth, first_word, end_word;
    uint32_t next_in_queue;
} Prefix;

typedef struct {
    Trie *trie;
    const Spelling *words;
    uint32_t *order, *sorted; /* word numbers */
    Prefix *waiting;          /* each at its first word, since they share none */
    size_t waiting_count;
    uint32_t queues[QUEUES]; /* the first of those that wait, for each rarity from `rarity` on, in a ring */
    size_t rarity;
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

/* Sorts the words of a prefix by their next symbols, and gives the set of those. */
static uint32_t sort_words(Builder *builder, Prefix prefix, uint32_t ends[SYMBOLS + 1]) {
    uint32_t symbols = 0;
    for (uint32_t i = prefix.first_word; i < prefix.end_word; i++) {
        unsigned symbol = builder->words[builder->order[i]].symbols[prefix.depth];
        ends[symbol] = symbols >> symbol & 1 ? ends[symbol] + 1 : 1;
        symbols |= 1u << symbol;
    }
    for (uint32_t rest = symbols, start = prefix.first_word; rest; rest &= rest - 1) {
        uint32_t *end = &ends[__builtin_ctz(rest)], count = *end;
        *end = start;
        start += count;
    }
    if (!(symbols & (symbols - 1))) { /* most prefixes go on in one way */
        ends[__builtin_ctz(symbols)] = prefix.end_word;
        return symbols;
    }
    for (uint32_t i = prefix.first_word; i < prefix.end_word; i++)
        builder->sorted[ends[builder->words[builder->order[i]].symbols[prefix.depth]]++] = builder->order[i];
    memcpy(builder->order + prefix.first_word, builder->sorted + prefix.first_word,
           (prefix.end_word - prefix.first_word) * sizeof(uint32_t));
    return symbols;
}

/* How much rarer a symbol makes a prefix, which is below QUEUES. A prefix of few words is built at once,
 * while they are in the cache. */
static unsigned added_rarity(unsigned symbol, uint32_t words) {
    return words > FEW_WORDS ? 2 + symbol / 4 : 0;
}

static void add_prefix(Builder *builder, Prefix prefix, unsigned rarer) {
    uint32_t *queue = &builder->queues[(builder->rarity + rarer) % QUEUES];
    prefix.next_in_queue = *queue;
    builder->waiting[ *queue = prefix.first_word] = prefix;
    builder->waiting_count++;
}

static Prefix take_likeliest_prefix(Builder *builder) {
    while (builder->queues[builder->rarity % QUEUES] == NO_PREFIX) builder->rarity++;
    uint32_t *queue = &builder->queues[builder->rarity % QUEUES];
    Prefix prefix = builder->waiting[*queue];
    *queue = prefix.next_in_queue;
    builder->waiting_count--;
    return prefix;
}

static void build_node(Builder *builder, Prefix prefix) {
    Trie *trie = builder->trie;
    Node *node = &trie->nodes[prefix.node];
    uint32_t ends[SYMBOLS + 1], symbols = sort_words(builder, prefix, ends), start = prefix.first_word;
    uint32_t onward = symbols & ~(1u << END_OF_WORD);
    if (onward) node->base = take_slots(builder, onward);
    for (; onward; onward &= onward - 1) {
        unsigned symbol = __builtin_ctz(onward);
        node->onward |= symbol_bit(symbol);
        trie->details[node->base + symbol] =
            (NodeDetails){.parent = prefix.node, .words_below = ends[symbol] - start};
        add_prefix(builder, (Prefix){node->base + symbol, prefix.depth + 1, start, ends[symbol], NO_PREFIX},
                   added_rarity(symbol, ends[symbol] - start));
        start = ends[symbol];
    }
    if (start < prefix.end_word && prefix.node != ROOT) {
        node->onward |= IS_WORD;
        trie->details[prefix.node].word = builder->order[start];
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
    trie->details = grown_with_zeros(trie->details, had * sizeof(NodeDetails), room * sizeof(NodeDetails));
    builder->taken = grown_with_zeros(builder->taken, had / 8, room / 8);
    builder->room = room;
    return trie->nodes && trie->details && builder->taken && room <= UINT32_MAX;
}

static bool build_nodes(Builder *builder, size_t count) {
    for (size_t number = 0; number < count; number++) builder->order[number] = number;
    /* The first slots stay empty, so that no base is negative, and a dead end has somewhere to lead. */
    builder->trie->size = builder->first_free = SYMBOLS + 2;
    for (int queue = 0; queue < QUEUES; queue++) builder->queues[queue] = NO_PREFIX;
    if (count) add_prefix(builder, (Prefix){ROOT, 0, 0, count, NO_PREFIX}, 0);
    while (make_room(builder)) {
        if (!builder->waiting_count) return true;
        build_node(builder, take_likeliest_prefix(builder));
    }
    return false;
}

Trie *trie_build(const Spelling *words, size_t count) {
    Builder builder = {
        .trie = calloc(1, sizeof(Trie)),
        .words = words,
        .order = calloc(count + 1, sizeof(uint32_t)),
        .sorted = calloc(count + 1, sizeof(uint32_t)),
        .waiting = calloc(count + 1, sizeof(Prefix)),
    };
    bool built =
        builder.trie && builder.order && builder.sorted && builder.waiting && build_nodes(&builder, count);
    free(builder.order);
    free(builder.sorted);
    free(builder.waiting);
    free(builder.taken);
    if (built) return builder.trie;
    trie_free(builder.trie);
    return NULL;
}

void trie_free(Trie *trie) {
    if (!trie) return;
    free(trie->nodes);
    free(trie->details);
    free(trie);
}
