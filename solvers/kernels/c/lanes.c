#include "lanes.h"

#if HAS_AVX2_ENGINE
uint32_t lanes_in_mask[1 << LANES];

__attribute__((constructor)) static void list_lanes_in_masks(void) {
    for (int mask = 1; mask < 1 << LANES; mask++)
        lanes_in_mask[mask] = lanes_in_mask[mask & (mask - 1)] << 4 | __builtin_ctz(mask);
}
#endif
