/* The search moves letters, not dice: a board is legal while each cell can be matched to a die of its own,
 * and one augmenting path repairs the matching after a change. Where none exists, the letter is had by
 * trading dice with another cell, so scarce letters cannot lock a board in place.
 *
 * Most moves lose far too much to be taken, and the board changes slowly, so they would lose as much again.
 * What a move lost is therefore remembered, and the move is passed over until that memory has faded. A climb
 * also comes back to the same boards, so their scores are remembered too. */
#include "anneal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCORES_REMEMBERED = 1 << 15 };
enum { NEAR_SWAPS = 8, FAR_SWAPS = 2, CHANGES = 8, SLIDES = 1 }; /* the odds of each move */

static const double FADING = 0.8;   /* of a remembered loss, each time that it spares a scoring */
static const double SETTLING = 0.2; /* the share of a climb in which the temperature falls on to 0 */
static const double TRUST = 0.6;    /* the share of a loss that the same move is expected to lose again */

typedef struct {
    uint64_t board_hash;
    uint32_t points;
} KnownScore;

typedef struct {
    Scorer *scorer;
    KnownScore *known;
    unsigned cells;
    Climb *climb;
    Clock *clock;
} Judge;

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

/* One of its eight neighbours; or the cell itself, in place of one that is off the board. */
static unsigned cell_near(const Game *game, unsigned cell, uint64_t *random) {
    unsigned way = draw(random, 8);
    way += way >= 4;
    unsigned row = cell / game->width + way / 3 - 1, column = cell % game->width + way % 3 - 1;
    return row < game->height && column < game->width ? row * game->width + column : cell;
}

static Roll moved(const Game *game, const Dice *dice, const Roll *before, uint64_t *random) {
    Roll roll = *before;
    unsigned cells = game->height * game->width, cell = draw(random, cells);
    unsigned kind = draw(random, NEAR_SWAPS + FAR_SWAPS + CHANGES + SLIDES);
    if (kind < NEAR_SWAPS + FAR_SWAPS) {
        unsigned other = kind < NEAR_SWAPS ? cell_near(game, cell, random) : draw(random, cells);
        move_die(&roll, cell, before, other);
        move_die(&roll, other, before, cell);
    } else if (kind < NEAR_SWAPS + FAR_SWAPS + CHANGES) {
        change_tile(dice, &roll, cell, random);
    } else {
        slide(&roll, before, game, random);
    }
    return roll;
}

/* A sum over the cells, so the difference of two boards' hashes tells the move between them. */
static uint64_t hash_of(const Roll *roll, unsigned cells) {
    uint64_t hash = 0;
    for (unsigned cell = 0; cell < cells; cell++) hash += mixed((cell + 1) << 8 | roll->tiles[cell]);
    return hash;
}

/* Above 0 if `a` is the better. Only rolls of the same board tie. */
static int compare(const RankedRoll *a, const RankedRoll *b, unsigned cells) {
    if (a->rank.points != b->rank.points) return a->rank.points > b->rank.points ? 1 : -1;
    if (a->rank.words != b->rank.words) return a->rank.words > b->rank.words ? 1 : -1;
    if (a->rank.long_words != b->rank.long_words) return a->rank.long_words > b->rank.long_words ? 1 : -1;
    return memcmp(a->roll.tiles, b->roll.tiles, cells);
}

static void add_to_best(Climb *climb, RankedRoll met, unsigned cells) {
    size_t place = climb->best_count;
    while (place && compare(&met, &climb->best[place - 1], cells) > 0) place--;
    if (place && compare(&met, &climb->best[place - 1], cells) == 0) return;
    memmove(climb->best + place + 1, climb->best + place, (climb->best_count - place) * sizeof met);
    climb->best[place] = met;
    climb->best_count += climb->best_count < climb->best_wanted;
}

static uint32_t points_of(const Judge *judge, const Roll *roll, uint64_t hash) {
    Climb *climb = judge->climb;
    KnownScore *known = &judge->known[hash % SCORES_REMEMBERED];
    if (known->board_hash == hash) return known->points;
    *known = (KnownScore){hash, scorer_points(judge->scorer, roll->tiles, judge->clock)};
    climb->boards_scored++;
    if (climb->best_count < climb->best_wanted ||
        known->points >= climb->best[climb->best_count - 1].rank.points)
        add_to_best(climb, (RankedRoll){scorer_last_rank(judge->scorer), *roll}, judge->cells);
    return known->points;
}

/* Scores multiply as a board improves, so a loss is weighed as a share of the score. */
static double loss_allowed(const Climb *climb, uint64_t *random) {
    double done = (double)climb->move / climb->moves;
    double temperature = climb->hot * pow(climb->cold / climb->hot, done) * fmin(1, (1 - done) / SETTLING);
    return 1 - pow(draw(random, 1u << 30) / (double)(1u << 30), temperature);
}

static void make_moves(const Judge *judge, const Game *game, const Dice *dice) {
    Climb *climb = judge->climb;
    uint64_t hash = hash_of(&climb->roll, judge->cells);
    uint32_t points = points_of(judge, &climb->roll, hash);
    for (; climb->move < climb->moves && !must_stop(judge->clock, judge->cells); climb->move++) {
        uint64_t random = mixed(climb->seed + climb->move);
        Roll roll = moved(game, dice, &climb->roll, &random);
        uint64_t new_hash = hash_of(&roll, judge->cells), move_hash = new_hash - hash;
        double allowed = loss_allowed(climb, &random);
        Loss *last = &climb->losses[move_hash % LOSSES_REMEMBERED];
        if (last->move_hash == move_hash >> 48 && last->loss > allowed * 65536) {
            last->loss *= FADING;
            continue;
        }
        uint32_t new_points = points_of(judge, &roll, new_hash);
        double loss = 1 - (new_points + 1.0) / (points + 1.0);
        *last = (Loss){move_hash >> 48, loss > 0 ? loss * TRUST * 65536 : 0};
        if (loss <= allowed) climb->roll = roll, hash = new_hash, points = new_points;
    }
}

bool anneal(Engine engine, const Game *game, const Dice *dice, Climb *climb, Clock *clock) {
    Judge judge = {scorer_new(engine, game), calloc(SCORES_REMEMBERED, sizeof(KnownScore)),
                   game->height * game->width, climb, clock};
    bool allocated = judge.scorer && judge.known;
    if (allocated) make_moves(&judge, game, dice);
    scorer_free(judge.scorer);
    free(judge.known);
    return allocated;
}
