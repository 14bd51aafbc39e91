/* From each cell, each direction is read into the trie until no word goes on. The cost depends on the
 * grid and on how far words nearly match, not on how many words there are. */
#include "lines.h"

/* A line that has been read as far as a cell. */
typedef struct {
    uint32_t node, length;
    int32_t row, column;
} Reading;

typedef struct {
    Trie trie;
    Grid grid;
    LineRules rules;
    List *lines;
    List *forks; /* the readings that took a cell as a wildcard, and wait their turn */
} Pass;

INLINE int32_t wrapped(int32_t place, int32_t side) {
    return place < 0 ? side - 1 : place == side ? 0 : place;
}

static void append_four(List *list, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    append(list, a), append(list, b), append(list, c), append(list, d);
}

/* Reads on until the line, or its words, come to an end. Gives the cells read. */
INLINE size_t read_on(const Pass *pass, Reading at, uint32_t first, int direction) {
    const Grid *grid = &pass->grid;
    for (size_t steps = 1;; steps++) {
        bool is_word = pass->trie.nodes[at.node].onward & IS_WORD;
        if (is_word && at.length >= pass->rules.shortest && (at.length > 1 || !direction))
            append_four(pass->lines, pass->trie.details[at.node].word, first, direction, at.length);

        at.length++, at.row += ROW_STEP[direction], at.column += COLUMN_STEP[direction];
        if (!on_grid(grid, at.row, at.column)) {
            if (pass->rules.wrap_rows) at.column = wrapped(at.column, grid->width);
            if (pass->rules.wrap_columns) at.row = wrapped(at.row, grid->height);
            if (!on_grid(grid, at.row, at.column)) return steps;
        }
        uint32_t cell = at.row * grid->width + at.column, tile = tile_at(grid, cell), fork;
        if (tile == GAP || cell == first) return steps; /* a wrapping line meets its first cell again */
        if ((fork = trie_follow(&pass->trie, at.node, grid->tiles[WILDCARD])))
            append_four(pass->forks, at.column, at.row, at.length, fork);
        if (!(at.node = trie_follow(&pass->trie, at.node, grid->tiles[tile]))) return steps;
    }
}

/* Every line that starts by taking cell `first` as `tile`. */
INLINE size_t read_from(const Pass *pass, int32_t first, Spelling tile) {
    Reading start = {trie_follow(&pass->trie, ROOT, tile), 1, first / pass->grid.width,
                     first % pass->grid.width};
    size_t steps = 1;
    for (int direction = 0; start.node && direction < DIRECTIONS; direction++)
        for (Reading at = start;;) {
            steps += read_on(pass, at, first, direction);
            if (!pass->forks->count || pass->forks->out_of_memory) break;
            at.node = pop(pass->forks), at.length = pop(pass->forks);
            at.row = pop(pass->forks), at.column = pop(pass->forks);
        }
    return steps;
}

void find_lines(const Trie *trie, const Grid *grid, LineRules rules, Clock *clock, List *lines) {
    List forks = {0};
    const Pass pass = {*trie, *grid, rules, lines, &forks};
    for (int32_t cell = 0; cell < grid->height * grid->width; cell++) {
        if (tile_at(grid, cell) == GAP) continue;
        size_t steps = read_from(&pass, cell, grid->tiles[tile_at(grid, cell)]);
        if (grid->tiles[WILDCARD].length) steps += read_from(&pass, cell, grid->tiles[WILDCARD]);
        if (must_stop(clock, steps) || lines->count / LINE_FIELDS > rules.most) break;
    }
    lines->out_of_memory |= forks.out_of_memory;
    free(forks.numbers);
}
