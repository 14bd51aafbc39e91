/* Scores many boards with the steps of rounds.h, and keeps several of them in hand.
 *
 * On one board, each round waits for the last, and ends in a mispredicted branch. Here the boards take turns
 * at one vector of steps each. A board's nodes are fetched while the others have their turns, and the only
 * branch is at the end of a board. Each board keeps its paths in a stack, which stays in the fastest cache.
 */
#pragma once

#include "steps.h"
#include "tally.h"

#if HAS_AVX2_ENGINE
enum {
    IN_HAND = 8,
    /* A board is given up if it has more paths than this, or is still in hand at a second check. */
    MOST_STACKED = 200,
    TURNS_BETWEEN_CHECKS = 2048,
    STACK_ROOM = MOST_STACKED + 3 * LANES,
    ENDS_ROOM = (2 * TURNS_BETWEEN_CHECKS + 10) * LANES, /* the odd size keeps boards apart in the cache */
};

typedef struct {
    Tables tables;
    _Alignas(32) uint32_t steps[ROWS * LANES], slots[LANES];
    size_t paths, ends;
    uint32_t *score; /* NULL if there is no board */
    bool was_checked;
    uint32_t stack[ROWS * STACK_ROOM]; /* its paths lie on a vector of dead ends */
    uint32_t word_ends[ENDS_ROOM];
} BoardInHand;

typedef struct {
    BoardInHand in_hand[IN_HAND];
} Interleaved;

/* The boards to score, and where their scores go. */
typedef struct {
    const Frame *frame;
    Tally *tally;
    const uint32_t *points;
    const uint8_t *boards;
    size_t count;
    uint32_t *scores;
} Queue;

/* A board that takes too long gets TOO_BIG, and is left to a method that has more room. */
void interleaved_avx2(Queue queue, Interleaved *workspace, Clock *clock);
#endif
