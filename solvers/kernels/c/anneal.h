/* Simulated annealing over the boards that a set of dice can roll. */
#pragma once

#include "scorer.h"

enum { MOST_BEST = 8000, LOSSES_REMEMBERED = 1 << 13 };

typedef struct {
    const uint64_t *showing; /* for each tile, the dice that have it as a face */
    size_t tile_count;
    const uint8_t *bag; /* the tiles to try, each as often as it should be tried */
    size_t bag_size;
} Dice;

typedef struct {
    uint8_t tiles[MOST_CELLS], dice[MOST_CELLS];
} Roll;

typedef struct {
    Rank rank;
    Roll roll;
} RankedRoll;

/* What a move cost when it was last scored, in 65,536ths of the score. */
typedef struct {
    uint16_t move_hash, loss;
} Loss;

/* A move's random numbers depend on the seed and its number alone, so a climb can pause at any move. */
typedef struct {
    uint64_t seed, move, moves;
    double hot, cold;
    Roll roll;
    Loss losses[LOSSES_REMEMBERED];

    RankedRoll best[MOST_BEST + 1]; /* the best first, of the different boards met in this call */
    size_t best_count, best_wanted;
    uint64_t boards_scored;
} Climb;

/* Goes on from `climb->move` to the end, or until the clock says stop. Gives false without memory. */
bool anneal(Engine engine, const Game *game, const Dice *dice, Climb *climb, Clock *clock);
