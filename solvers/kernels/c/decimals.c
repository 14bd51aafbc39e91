#include "decimals.h"

enum { FIRST_LONG_NUMBER = 10000 };

size_t write_decimals(const uint32_t *numbers, size_t count, char *text) {
    char *end = text;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbers[i], power = FIRST_LONG_NUMBER / 10;
        while (power <= number / 10) power *= 10;
        for (; power >= FIRST_LONG_NUMBER; power /= 10) *end++ = '0' + number / power % 10;
        /* The length of a score cannot be predicted, so its last digits are written with no branch. */
        for (unsigned unit = FIRST_LONG_NUMBER / 10, last = number % FIRST_LONG_NUMBER; unit; unit /= 10) {
            *end = '0' + last / unit % 10;
            end += number >= unit || unit == 1;
        }
        *end++ = ',', *end++ = ' ';
    }
    return count ? end - 2 - text : 0;
}
