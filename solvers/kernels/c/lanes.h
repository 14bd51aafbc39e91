/* Eight 32-bit numbers in an AVX2 vector. */
#pragma once

#include "engine.h"

#if HAS_AVX2_ENGINE
enum { LANES = 8 };

typedef uint32_t Lanes __attribute__((vector_size(4 * LANES)));
typedef uint8_t ByteLanes __attribute__((vector_size(4 * LANES)));

AVX2 INLINE Lanes load(const uint32_t *from) { return (Lanes)_mm256_loadu_si256((const __m256i *)from); }
AVX2 INLINE void store(uint32_t *to, Lanes lanes) { _mm256_storeu_si256((__m256i *)to, (__m256i)lanes); }
AVX2 INLINE Lanes all(uint32_t number) { return (Lanes){0} + number; }

/* A mask, with a bit for each lane whose top bit is set. */
AVX2 INLINE size_t top_bits(Lanes lanes) { return (unsigned)_mm256_movemask_ps((__m256)lanes); }

/* Only the low three bits of each lane of `order` count. */
AVX2 INLINE Lanes permuted(Lanes lanes, Lanes order) {
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)order);
}

AVX2 INLINE Lanes by_bit(Lanes index, int bit, Lanes if_clear, Lanes if_set) {
    return (Lanes)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)(index << (31 - bit)));
}

/* From a table of 16, by the low four bits of each index. */
AVX2 INLINE Lanes looked_up(const uint32_t *table, Lanes index) {
    return by_bit(index, 3, permuted(load(table), index), permuted(load(table + LANES), index));
}

/* AVX2 has no instruction that packs some lanes together, so a table stands in for it. It has four bits for
 * each lane of a mask, since a table of whole vectors would take a quarter of the fastest cache. */
extern __attribute__((visibility("hidden"))) uint32_t lanes_in_mask[1 << LANES];

/* The lanes that a mask picks, moved to the front. */
AVX2 INLINE Lanes picked(Lanes lanes, size_t mask) {
    return permuted(lanes, all(lanes_in_mask[mask]) >> (Lanes){0, 4, 8, 12, 16, 20, 24, 28});
}
#endif
