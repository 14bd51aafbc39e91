#include "sieve.h"

#include <string.h>

/* Where a line ends cannot be predicted, so the only branch is for the rare line that is kept. */
size_t keep_possible_words(const uint8_t *lines, size_t size, const uint8_t *may_follow, uint8_t *kept) {
    size_t kept_size = 0, start = 0;
    unsigned last = '\n', is_possible = 1;
    for (size_t at = 0; at < size; at++) {
        unsigned byte = lines[at], ends_line = byte == '\n';
        is_possible &= may_follow[last << 8 | byte];
        if (__builtin_expect(is_possible & ends_line, 0)) {
            memcpy(kept + kept_size, lines + start, at + 1 - start);
            kept_size += at + 1 - start;
        }
        start += (at + 1 - start) & -(size_t)ends_line;
        is_possible |= ends_line;
        last = byte;
    }
    return kept_size;
}
