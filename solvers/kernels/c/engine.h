/* What every kernel shares: the choice of instructions, and the way back to Python. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A hot loop is written once, as INLINE, and compiled twice: into a plain function and an AVX2 one. */
#define INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#include <immintrin.h>
#define HAS_AVX2_ENGINE 1
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define HAS_AVX2_ENGINE 0
#define AVX2
#endif

typedef enum { ENGINE_C, ENGINE_AVX2 } Engine;

/* A long loop reports its work here, and is told every few milliseconds whether to stop. */
typedef struct Clock {
    bool (*expired)(struct Clock *);
    size_t steps;
    bool stopped;
} Clock;

enum { STEPS_BETWEEN_LOOKS = 1 << 19 };

INLINE bool must_stop(Clock *clock, size_t steps) {
    if ((clock->steps += steps) >= STEPS_BETWEEN_LOOKS && !clock->stopped) {
        clock->steps = 0;
        clock->stopped = clock->expired(clock);
    }
    return clock->stopped;
}
