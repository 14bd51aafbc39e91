/* The search moves letters, not dice: a board is legal while each cell can be matched to a die of its own,
 * and one augmenting path repairs the matching after a change. Where none exists, the letter is had by
 * trading dice with another cell, so scarce letters cannot lock a board in place.
 *
 * A cold climb turns down most moves and then tries them again, so recent scores are remembered. */
#include "anneal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REMEMBERED = 1 << 15 };
enum { SWAPS = 4, CHANGES = 4, SLIDES = 1 }; /* the odds of each move */

typedef struct {
    uint64_t board_hash;
    Rank rank;
} Memory;

/* SplitMix64's mixing function. */
static uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static uint64_t draw(uint64_t *random, uint64_t below) {
    return mixed(*random += 0x9e3779b97f4a7c15u) % below;
}

static unsigned holder_of(const Roll *roll, unsigned die) {
    unsigned cell = 0;
    while (roll->dice[cell] != die) cell++;
    return cell;
}

/* Finds `cell` a die with its tile: the `spare` one, or one whose cell can find another. */
static bool rematch(const Dice *dice, Roll *roll, unsigned cell, unsigned spare, uint64_t *tried) {
    uint64_t showing = dice->showing[roll->tiles[cell]];
    if (showing >> spare & 1) return roll->dice[cell] = spare, true;
    while (showing & ~*tried) {
        unsigned die = __builtin_ctzll(showing & ~*tried);
        *tried |= 1ull << die;
        if (rematch(dice, roll, holder_of(roll, die), spare, tried)) return roll->dice[cell] = die, true;
    }
    return false;
}

static void change_tile(const Dice *dice, Roll *roll, unsigned cell, uint64_t *random) {
    unsigned spare = roll->dice[cell];
    uint64_t tried = 0;
    roll->tiles[cell] = dice->bag[draw(random, dice->bag_size)];
    if (rematch(dice, roll, cell, spare, &tried)) return;

    uint64_t showing = dice->showing[roll->tiles[cell]];
    for (uint64_t skip = draw(random, __builtin_popcountll(showing)); skip; skip--) showing &= showing - 1;
    unsigned die = __builtin_ctzll(showing), other = holder_of(roll, die);
    roll->dice[cell] = die;
    roll->dice[other] = spare;
    do roll->tiles[other] = dice->bag[draw(random, dice->bag_size)];
    while (!(dice->showing[roll->tiles[other]] >> spare & 1));
}

static void move_die(Roll *roll, unsigned to, const Roll *before, unsigned from) {
    roll->tiles[to] = before->tiles[from];
    roll->dice[to] = before->dice[from];
}

/* A good cluster of letters often forms against the wrong edge, and no swap can carry it across. */
static void slide(Roll *roll, const Roll *before, const Game *game, uint64_t *random) {
    unsigned height = game->height, width = game->width, way = draw(random, 4);
    unsigned down = (unsigned[]){1, height - 1, 0, 0}[way], right = (unsigned[]){0, 0, 1, width - 1}[way];
    for (unsigned cell = 0; cell < height * width; cell++)
        move_die(roll, cell, before, (cell / width + down) % height * width + (cell + right) % width);
}

static Roll moved(const Game *game, const Dice *dice, const Roll *before, uint64_t *random) {
    Roll roll = *before;
    unsigned cells = game->height * game->width, cell = draw(random, cells);
    unsigned kind = draw(random, SWAPS + CHANGES + SLIDES);
    if (kind < SWAPS) {
        unsigned other = draw(random, cells);
        move_die(&roll, cell, before, other);
        move_die(&roll, other, before, cell);
    } else if (kind < SWAPS + CHANGES) {
        change_tile(dice, &roll, cell, random);
    } else {
        slide(&roll, before, game, random);
    }
    return roll;
}

static bool beats(Rank a, Rank b) {
    if (a.points != b.points) return a.points > b.points;
    return a.words != b.words ? a.words > b.words : a.long_words > b.long_words;
}

static Rank judge(Scorer *scorer, Memory *memories, const Roll *roll, unsigned cells, Climb *climb,
                  Clock *clock) {
    uint64_t hash = 0;
    for (unsigned cell = 0; cell < cells; cell++) hash += mixed((cell + 1) << 8 | roll->tiles[cell]);
    Memory *memory = &memories[hash % REMEMBERED];
    if (memory->board_hash != hash) {
        *memory = (Memory){hash, scorer_rank(scorer, roll->tiles, clock)};
        climb->boards_scored++;
    }
    if (beats(memory->rank, climb->best)) climb->best = memory->rank, climb->best_roll = *roll;
    return memory->rank;
}

bool anneal(Engine engine, const Game *game, const Dice *dice, Climb *climb, Clock *clock) {
    unsigned cells = game->height * game->width;
    Scorer *scorer = scorer_new(engine, game);
    Memory *memories = calloc(REMEMBERED, sizeof *memories);
    bool allocated = scorer && memories;
    climb->best_roll = climb->roll;
    uint32_t score = allocated ? judge(scorer, memories, &climb->roll, cells, climb, clock).points : 0;
    for (; allocated && climb->move < climb->moves && !must_stop(clock, cells); climb->move++) {
        uint64_t random = mixed(climb->seed + climb->move);
        Roll roll = moved(game, dice, &climb->roll, &random);
        uint32_t new_score = judge(scorer, memories, &roll, cells, climb, clock).points;
        /* Scores multiply as a board improves, so a loss is weighed as a ratio. */
        double temperature = climb->hot * pow(climb->cold / climb->hot, (double)climb->move / climb->moves);
        double chance = draw(&random, 1u << 30) / (double)(1u << 30);
        if (new_score + 1.0 >= (score + 1.0) * pow(chance, temperature))
            climb->roll = roll, score = new_score;
    }
    scorer_free(scorer);
    free(memories);
    return allocated;
}
