/* Cuts a word list down to the few words that one board could hold, before any trie is built. */
#pragma once

#include "engine.h"

enum { BYTE_PAIRS = 1 << 16 };

/* Copies the lines in which each byte may follow the one before, and gives the size of the copy.
 * `may_follow` has a 0 or 1 at first << 8 | second. A newline stands before each line, and must end it. */
size_t keep_possible_words(const uint8_t *lines, size_t size, const uint8_t *may_follow, uint8_t *kept);
