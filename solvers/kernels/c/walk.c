/* A depth-first walk through the grid and the trie together. A word is struck off when it is found, and
 * so is a branch with nothing left on it. A prefix that can be traced in very many ways would stall the
 * walk for every other word, so its words are set aside, for a search that is cleverer about one word. */
#include "walk.h"

typedef struct {
    uint32_t struck_off; /* bits of the node's `onward` */
    uint32_t visits;
} Progress;

typedef struct {
    uint32_t node;
    int32_t row, column;
    uint32_t next_try; /* twice the direction, plus one to spend a wildcard there */
} Step;

typedef struct {
    const Trie *trie;
    const Grid *grid;
    bool diagonals;
    uint32_t patience;
    Progress *progress;
    bool *used;
    Step *path;
    size_t length;
    List *paths, branches;
} Walk;

INLINE uint32_t still_open(const Walk *walk, uint32_t node) {
    return walk->trie->nodes[node].onward & ~walk->progress[node].struck_off;
}

INLINE uint32_t cell_of(const Walk *walk, Step step) { return step.row * walk->grid->width + step.column; }

static void strike_off(Walk *walk, uint32_t node, uint32_t bits) {
    walk->progress[node].struck_off |= bits;
    while (node != ROOT && !still_open(walk, node)) {
        uint32_t parent = walk->trie->details[node].parent;
        walk->progress[parent].struck_off |= symbol_bit(node - walk->trie->nodes[parent].base);
        node = parent;
    }
}

static void record(Walk *walk, uint32_t node, size_t length) {
    append(walk->paths, walk->trie->details[node].word);
    append(walk->paths, length);
    for (size_t i = 0; i < length; i++) append(walk->paths, cell_of(walk, walk->path[i]));
    strike_off(walk, node, IS_WORD);
}

static void set_aside(Walk *walk, uint32_t prefix) {
    for (append(&walk->branches, prefix); walk->branches.count;) {
        uint32_t node = pop(&walk->branches), open = still_open(walk, node);
        for (unsigned symbol = 0; symbol < SYMBOLS; symbol++)
            if (open & symbol_bit(symbol)) append(&walk->branches, walk->trie->nodes[node].base + symbol);
        if (open & IS_WORD) record(walk, node, 0);
    }
}

INLINE void try_step(Walk *walk, uint32_t from_node, int32_t row, int32_t column, bool as_wildcard) {
    const Grid *grid = walk->grid;
    if (!on_grid(grid, row, column)) return;
    uint32_t cell = row * grid->width + column, tile = tile_at(grid, cell);
    uint32_t node = trie_follow(walk->trie, from_node, grid->tiles[as_wildcard ? WILDCARD : tile]);
    if (node == ROOT || tile == GAP || walk->used[cell] || !still_open(walk, node)) return;

    walk->used[cell] = true;
    walk->path[walk->length++] = (Step){node, row, column, 0};
    if (still_open(walk, node) & IS_WORD) record(walk, node, walk->length);
    if (++walk->progress[node].visits > (uint64_t)walk->patience * walk->trie->details[node].words_below)
        set_aside(walk, node);
}

static void walk_on(Walk *walk, Clock *clock) {
    bool wildcards = walk->grid->tiles[WILDCARD].length;
    while (walk->length && !must_stop(clock, 1)) {
        Step *step = &walk->path[walk->length - 1];
        unsigned direction = step->next_try / 2, as_wildcard = step->next_try % 2;
        if (direction >= DIRECTIONS || !still_open(walk, step->node)) {
            walk->used[cell_of(walk, *step)] = false;
            walk->length--;
            continue;
        }
        step->next_try =
            wildcards && !as_wildcard ? step->next_try + 1 : 2 * (direction + (walk->diagonals ? 1 : 2));
        try_step(walk, step->node, step->row + ROW_STEP[direction], step->column + COLUMN_STEP[direction],
                 as_wildcard);
    }
}

void walk_words(const Trie *trie, const Grid *grid, bool diagonals, uint32_t patience, Clock *clock,
                List *paths) {
    size_t cells = (size_t)grid->height * grid->width;
    Walk walk = {
        .trie = trie,
        .grid = grid,
        .diagonals = diagonals,
        .patience = patience,
        .progress = calloc(trie->size, sizeof(Progress)),
        .used = calloc(cells, sizeof(bool)),
        .path = malloc((cells < trie->size ? cells : trie->size) * sizeof(Step)),
        .paths = paths,
    };
    bool allocated = walk.progress && walk.used && walk.path;
    for (size_t cell = 0; allocated && cell < cells && still_open(&walk, ROOT) && !must_stop(clock, 1);
         cell++)
        for (int as_wildcard = 0; as_wildcard < 2 && !clock->stopped; as_wildcard++) {
            try_step(&walk, ROOT, cell / grid->width, cell % grid->width, as_wildcard);
            walk_on(&walk, clock);
        }
    paths->out_of_memory |= !allocated || walk.branches.out_of_memory;
    free(walk.progress);
    free(walk.used);
    free(walk.path);
    free(walk.branches.numbers);
}
