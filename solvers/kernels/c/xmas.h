/* Day 4 on a flat grid: rows of `width` bytes, each followed by a newline. */
#pragma once

#include "engine.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

typedef struct {
    size_t lines, crosses;
} XmasCounts;

/* The width of a grid of nothing but X, M, A, S and dots in equal rows, or else 0. */
size_t xmas_plain_width(Engine engine, Bytes grid);

/* The words are not empty and hold no newline. Gives false without memory. */
bool xmas_count(Engine engine, Bytes grid, size_t width, Bytes line_word, Bytes cross_word, Clock *clock,
                XmasCounts *counts);
