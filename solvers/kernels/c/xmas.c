/* On a flat grid a direction is a fixed step, and the newlines keep a word from wrapping. So a word is
 * a template of (offset, letter), and its matches are the AND of one shifted plane of bits per letter.
 *
 * Shifting bits across bytes is slow. So the grid is cut into eight bands, and bit b of a plane's byte i
 * is cell i of band b. A shift by any number of cells is then a plain load from a later address, and one
 * 32-byte AND tests 256 cells. */
#include "xmas.h"

#include <stdlib.h>
#include <string.h>

enum { BANDS = 8, VECTORS = 4, BLOCK = VECTORS * 32 };

typedef uint64_t Vector __attribute__((vector_size(32), aligned(1), may_alias));

/* A bit for each of the cells where a match may start. */
typedef struct {
    Vector vectors[VECTORS];
} Starts;

typedef struct {
    const uint8_t *of_letter[256];
    size_t band, length; /* a plane runs on past its band, as far as the longest template reaches */
} Planes;

/* What a vector comparison gives. */
INLINE uint8_t ones_if(bool holds) { return -holds; }

INLINE uint8_t is_plain(uint8_t cell) {
    /* A sum, as compilers turn a chain of ORs into a bit test that they cannot vectorise. */
    return ones_if(cell == 'X') + ones_if(cell == 'M') + ones_if(cell == 'A') + ones_if(cell == 'S') +
           ones_if(cell == '.');
}

static size_t count_plain(Bytes grid) {
    size_t count = 0;
    for (size_t at = 0; at < grid.size;) {
        uint8_t in_run = 0; /* a one-byte counter vectorises best, so runs are short enough for it */
        for (size_t end = grid.size - at < 240 ? grid.size : at + 240; at < end; at++)
            in_run -= is_plain(grid.bytes[at]);
        count += in_run;
    }
    return count;
}

#if HAS_AVX2_ENGINE
/* The plain cells differ in their low four bits, so one shuffle says what each byte would have to be. */
AVX2 static size_t count_plain_avx2(Bytes grid) {
    __m256i plain =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(-1, 'A', 0, 'S', 0, 0, 0, 0, 'X', 0, 0, 0, 0, 'M', '.', 0));
    size_t count = 0, at = 0;
#pragma GCC unroll 4
    for (; at + 32 <= grid.size; at += 32) {
        __m256i cells = _mm256_loadu_si256((const __m256i *)(grid.bytes + at));
        count += __builtin_popcount(
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(plain, cells), cells)));
    }
    return count + count_plain((Bytes){grid.bytes + at, grid.size - at});
}
#else
#define count_plain_avx2 count_plain
#endif

size_t xmas_plain_width(Engine engine, Bytes grid) {
    const uint8_t *row_end = memchr(grid.bytes, '\n', grid.size);
    size_t stride = row_end ? (size_t)(row_end - grid.bytes) + 1 : grid.size + 1, newlines = 0;
    if (grid.size % stride && (grid.size + 1) % stride) return 0;
    for (size_t at = stride - 1; at < grid.size; at += stride, newlines++)
        if (grid.bytes[at] != '\n') return 0;

    size_t plain = engine == ENGINE_AVX2 ? count_plain_avx2(grid) : count_plain(grid);
    return plain + newlines == grid.size ? stride - 1 : 0;
}

INLINE void fill_plane(uint8_t *restrict plane, const Planes *planes, Bytes grid, uint8_t letter) {
    size_t band = planes->band, length = planes->length;
    size_t in_every_band = grid.size > (BANDS - 1) * band ? grid.size - (BANDS - 1) * band : 0;
    for (size_t i = 0; i < in_every_band; i++) {
        uint8_t bits = 0;
        /* The rounded mean with 0 or 255, one instruction, shifts a new bit in at the top. */
        for (int b = 0; b < BANDS; b++) bits = (bits + ones_if(grid.bytes[b * band + i] == letter) + 1) >> 1;
        plane[i] = bits;
    }
    for (size_t i = in_every_band; i < band; i++) {
        plane[i] = 0;
        for (size_t b = 0; b * band + i < grid.size; b++)
            plane[i] |= (grid.bytes[b * band + i] == letter) << b;
    }
    /* Past its end, each band goes on as the next one begins. */
    for (size_t i = band; i < length; i++) plane[i] = plane[i - band] >> 1;
}

/* Marks the cells from which the word reads along `step`, either way round. */
INLINE void match(Starts *starts, const Planes *planes, Bytes word, size_t at, size_t step) {
    Starts forward, backward;
    for (int v = 0; v < VECTORS; v++) forward.vectors[v] = backward.vectors[v] = ~(Vector){0};
    for (size_t i = 0; i < word.size; i++, at += step) {
        const Vector *ahead = (const Vector *)(planes->of_letter[word.bytes[i]] + at);
        const Vector *back = (const Vector *)(planes->of_letter[word.bytes[word.size - 1 - i]] + at);
        for (int v = 0; v < VECTORS; v++) forward.vectors[v] &= ahead[v], backward.vectors[v] &= back[v];
    }
    for (int v = 0; v < VECTORS; v++) starts->vectors[v] = forward.vectors[v] | backward.vectors[v];
}

/* Counts the starts in the first `bytes` bytes; later ones repeat the next band's. */
INLINE size_t count_starts(Starts *starts, size_t bytes) {
    if (bytes < BLOCK) memset((uint8_t *)starts + bytes, 0, BLOCK - bytes);
    __asm__("" : "+m"(*starts)); /* reading the words back from memory beats extracting them */
    size_t count = 0;
    for (int v = 0; v < VECTORS; v++)
        for (int word = 0; word < 4; word++) count += __builtin_popcountll(starts->vectors[v][word]);
    return count;
}

/* Does a template with this step fit in the grid? If so, the planes are made long enough for it. */
INLINE bool fits(Planes *planes, Bytes grid, Bytes word, size_t step) {
    if (word.size - 1 > grid.size / step) return false;
    size_t length = planes->band + (word.size - 1) * step + BLOCK;
    if (length > planes->length) planes->length = length;
    return true;
}

INLINE uint8_t *make_planes(Planes *planes, Bytes grid, Bytes line_word, Bytes cross_word) {
    uint8_t letters[256], seen[256] = {0};
    size_t count = 0;
    for (size_t i = 0; i < line_word.size + cross_word.size; i++) {
        uint8_t letter = i < line_word.size ? line_word.bytes[i] : cross_word.bytes[i - line_word.size];
        if (!seen[letter]) seen[letter] = 1, letters[count++] = letter;
    }
    uint8_t *memory = malloc(count * planes->length);
    for (size_t i = 0; memory && i < count; i++) {
        fill_plane(memory + i * planes->length, planes, grid, letters[i]);
        planes->of_letter[letters[i]] = memory + i * planes->length;
    }
    return memory;
}

INLINE bool count_matches(Bytes grid, size_t width, Bytes line_word, Bytes cross_word, Clock *clock,
                          XmasCounts *counts) {
    size_t east = 1, south_west = width, south = width + 1, south_east = width + 2;
    size_t steps[] = {east, south_west, south, south_east}, directions = 0;
    Planes planes;
    planes.band = planes.length = grid.size / BANDS + 1;
    /* A single letter is the same cell in every direction. */
    while (directions < (line_word.size > 1 ? 4 : 1) && fits(&planes, grid, line_word, steps[directions]))
        directions++;
    bool cross_fits = fits(&planes, grid, cross_word, south_east);
    uint8_t *memory = make_planes(&planes, grid, line_word, cross_word);
    if (!memory) return false;

    size_t lines = 0, crosses = 0, loads = 2 * VECTORS * (directions * line_word.size + 2 * cross_word.size);
    for (size_t at = 0; at < planes.band && !must_stop(clock, loads); at += BLOCK) {
        Starts starts, other_diagonal;
        for (size_t d = 0; d < directions; d++) {
            match(&starts, &planes, line_word, at, steps[d]);
            lines += count_starts(&starts, planes.band - at);
        }
        if (!cross_fits) continue;
        match(&starts, &planes, cross_word, at, south_east);
        match(&other_diagonal, &planes, cross_word, at + cross_word.size - 1, south_west);
        for (int v = 0; v < VECTORS; v++) starts.vectors[v] &= other_diagonal.vectors[v];
        crosses += count_starts(&starts, planes.band - at);
    }
    free(memory);
    *counts = (XmasCounts){lines, crosses};
    return true;
}

AVX2 static bool count_matches_avx2(Bytes grid, size_t width, Bytes line_word, Bytes cross_word, Clock *clock,
                                    XmasCounts *counts) {
    if (line_word.size == 4 && cross_word.size == 3) /* with the lengths known, the loops unroll */
        return count_matches(grid, width, (Bytes){line_word.bytes, 4}, (Bytes){cross_word.bytes, 3}, clock,
                             counts);
    return count_matches(grid, width, line_word, cross_word, clock, counts);
}

bool xmas_count(Engine engine, Bytes grid, size_t width, Bytes line_word, Bytes cross_word, Clock *clock,
                XmasCounts *counts) {
    return engine == ENGINE_AVX2 ? count_matches_avx2(grid, width, line_word, cross_word, clock, counts)
                                 : count_matches(grid, width, line_word, cross_word, clock, counts);
}
