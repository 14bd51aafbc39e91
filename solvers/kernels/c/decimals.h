/* Writes out millions of scores, for which Python would take a tenth of the time that scoring them did. */
#pragma once

#include "engine.h"

enum { MOST_BYTES_A_DECIMAL = 12 };

/* Puts a comma and a space between the numbers, and gives the size of the text. */
size_t write_decimals(const uint32_t *numbers, size_t count, char *text);
