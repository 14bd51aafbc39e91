/* From each cell, each direction is read into the trie until no word goes on. The cost depends on the
 * grid and on how far words nearly match, not on how many words there are. */
#include "lines.h"

/* The words still possible on one line. Without wildcards there is one node at most. */
typedef struct {
    List nodes, next_nodes;
} Prefixes;

INLINE void read_cell(const Trie *trie, const Grid *grid, uint32_t cell, Prefixes *prefixes) {
    List next = prefixes->next_nodes;
    while (prefixes->nodes.count) {
        uint32_t node = pop(&prefixes->nodes), child;
        if ((child = trie_follow(trie, node, grid->tiles[grid->cells[cell]]))) append(&next, child);
        if ((child = trie_follow(trie, node, grid->tiles[WILDCARD]))) append(&next, child);
    }
    *prefixes = (Prefixes){.nodes = next, .next_nodes = prefixes->nodes};
}

INLINE int32_t wrapped(int32_t place, int32_t side) {
    return place < 0 ? side - 1 : place == side ? 0 : place;
}

/* Gives the work done. */
INLINE size_t read_line(const Trie *trie, const Grid *grid, LineRules rules, int32_t row, int32_t column,
                        int direction, Prefixes *prefixes, List *lines) {
    uint32_t first = row * grid->width + column, cell = first, length = 0;
    size_t steps = 0;
    prefixes->nodes.count = 0;
    append(&prefixes->nodes, ROOT);
    do {
        steps += prefixes->nodes.count;
        read_cell(trie, grid, cell, prefixes);
        length++;
        for (size_t i = 0; length >= rules.shortest && i < prefixes->nodes.count; i++) {
            uint32_t node = prefixes->nodes.numbers[i];
            if (!(trie->nodes[node].onward & IS_WORD) || (length == 1 && direction)) continue;
            uint32_t line[LINE_FIELDS] = {trie->family[node].word, first, direction, length};
            for (int field = 0; field < LINE_FIELDS; field++) append(lines, line[field]);
        }
        row += ROW_STEP[direction];
        column += COLUMN_STEP[direction];
        if (rules.wrap_rows) column = wrapped(column, grid->width);
        if (rules.wrap_columns) row = wrapped(row, grid->height);
        /* The first cell that a wrapping line meets again is always the one it began on. */
    } while (prefixes->nodes.count && on_grid(grid, row, column) &&
             (cell = row * grid->width + column) != first);
    return steps;
}

void find_lines(const Trie *trie, const Grid *grid, LineRules rules, Clock *clock, List *lines) {
    Prefixes prefixes = {0};
    for (int32_t cell = 0; cell < grid->height * grid->width && lines->count / LINE_FIELDS <= rules.most;
         cell++) {
        int32_t row = cell / grid->width, column = cell % grid->width;
        size_t steps = 0;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            steps += read_line(trie, grid, rules, row, column, direction, &prefixes, lines);
        if (must_stop(clock, steps)) break;
    }
    lines->out_of_memory |= prefixes.nodes.out_of_memory || prefixes.next_nodes.out_of_memory;
    free(prefixes.nodes.numbers);
    free(prefixes.next_nodes.numbers);
}
