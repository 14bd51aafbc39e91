#include "tally.h"
#include "lanes.h"

#include <string.h>

static uint8_t next_sum(Tally *tally) {
    if (!++tally->this_sum) {
        memset(tally->last_sum, 0, tally->slots);
        tally->this_sum = 1;
    }
    return tally->this_sum;
}

uint32_t add_up_c(Tally *tally, const Worth worth, uint32_t *places, size_t count) {
    uint8_t *restrict last_sum = tally->last_sum, this_sum = next_sum(tally);
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t place = places[i];
        sum += worth[place >> SLOT_BITS] & -(last_sum[place & SLOT] < this_sum);
        last_sum[place & SLOT] = this_sum;
    }
    return sum < TOO_BIG ? sum : TOO_BIG;
}

#if HAS_AVX2_ENGINE
_Static_assert((uint64_t)MOST_POINTS *(MOST_WORD_ENDS / LANES + 1) <= UINT32_MAX, "a lane holds its sum");

/* Marks the words of eight places as counted, and gives the lanes of those that were not. */
AVX2 INLINE Lanes new_words(uint8_t *last_sum, uint8_t this_sum, const uint32_t *places) {
    uint32_t mask = 0;
    for (int lane = 0; lane < LANES; lane++) {
        uint8_t *last = last_sum + (places[lane] & SLOT);
        /* mask = 2 * mask + (*last < this_sum), for which GCC takes twice the instructions */
        __asm__("cmp %2, %1; adc %0, %0" : "+r"(mask) : "m"(*last), "q"(this_sum) : "cc");
        *last = this_sum;
    }
    return (Lanes)((all(mask) & (Lanes){128, 64, 32, 16, 8, 4, 2, 1}) != 0);
}

/* Looks up the worth of eight words at a time, which serves for words of up to 16 symbols. */
AVX2 uint32_t add_up_avx2(Tally *tally, const Worth worth, uint32_t *places, size_t count) {
    if (!count || count > MOST_WORD_ENDS) return add_up_c(tally, worth, places, count);
    uint8_t *last_sum = tally->last_sum, this_sum = next_sum(tally);
    Lanes sums = {0}, depths = {0};
    store(places + count, all(places[0]));
    for (size_t i = 0; i < count; i += LANES) {
        Lanes depth = load(places + i) >> SLOT_BITS;
        sums += looked_up(worth, depth) & new_words(last_sum, this_sum, places + i);
        depths |= depth;
    }
    if (top_bits(15 - depths)) return add_up_c(tally, worth, places, count);
    uint64_t sum = 0;
    for (int lane = 0; lane < LANES; lane++) sum += sums[lane];
    return sum < TOO_BIG ? sum : TOO_BIG;
}
#endif
