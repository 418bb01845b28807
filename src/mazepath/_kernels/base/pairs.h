/* Two doubles at a time. A comparison gives a mask: all ones in each lane where it holds.
 * pair_min(a, b) is a < b ? a : b, so it gives b where either is NaN. So does pair_max.
 * Define MAZEPATH_PORTABLE to leave out the SSE2 and NEON vector instructions. */
#ifndef MAZEPATH_PAIRS_H
#define MAZEPATH_PAIRS_H

#include <stdint.h>
#include <string.h>

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(MAZEPATH_PORTABLE)
#include <emmintrin.h>
typedef __m128d Pair;
#define pair_of _mm_set1_pd
#define pair_load _mm_loadu_pd
#define pair_store _mm_storeu_pd
#define pair_add _mm_add_pd
#define pair_times _mm_mul_pd
#define pair_sqrt _mm_sqrt_pd
#define pair_min _mm_min_pd
#define pair_max _mm_max_pd
#define pair_less _mm_cmplt_pd
#define pair_either_nan _mm_cmpunord_pd
#define pair_and _mm_and_pd
#define pair_or _mm_or_pd
#define pair_bits _mm_movemask_pd
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(MAZEPATH_PORTABLE)
#include <arm_neon.h>
typedef float64x2_t Pair;
#define pair_of vdupq_n_f64
#define pair_load vld1q_f64
#define pair_store vst1q_f64
#define pair_add vaddq_f64
#define pair_times vmulq_f64
#define pair_sqrt vsqrtq_f64
#define words_of_pair vreinterpretq_u64_f64
#define pair_of_words vreinterpretq_f64_u64
/* NEON's own minimum and maximum treat NaN and signed zeros in another way. */
static inline Pair pair_min(Pair a, Pair b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
static inline Pair pair_max(Pair a, Pair b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }
static inline Pair pair_less(Pair a, Pair b) { return pair_of_words(vcltq_f64(a, b)); }
static inline Pair pair_either_nan(Pair a, Pair b) {
    uint64x2_t neither = vandq_u64(vceqq_f64(a, a), vceqq_f64(b, b));
    return vreinterpretq_f64_u32(vmvnq_u32(vreinterpretq_u32_u64(neither)));
}
static inline Pair pair_and(Pair a, Pair b) {
    return pair_of_words(vandq_u64(words_of_pair(a), words_of_pair(b)));
}
static inline Pair pair_or(Pair a, Pair b) {
    return pair_of_words(vorrq_u64(words_of_pair(a), words_of_pair(b)));
}
static inline int pair_bits(Pair mask) {
    uint64x2_t words = words_of_pair(mask);
    return (int)((vgetq_lane_u64(words, 0) & 1) | (vgetq_lane_u64(words, 1) & 2));
}
#else
#include <math.h>
typedef union { double x[2]; uint64_t bits[2]; } Pair;
#define MAZEPATH_LANES(name, lane) \
    static inline Pair name(Pair a, Pair b) { Pair c; for (int i = 0; i < 2; i++) lane; return c; }
static inline Pair pair_of(double x) { Pair c = {{x, x}}; return c; }
static inline Pair pair_load(const double *p) { Pair c = {{p[0], p[1]}}; return c; }
static inline Pair pair_sqrt(Pair a) { Pair c = {{sqrt(a.x[0]), sqrt(a.x[1])}}; return c; }
static inline void pair_store(double *p, Pair a) { memcpy(p, &a, sizeof a); }
MAZEPATH_LANES(pair_add, c.x[i] = a.x[i] + b.x[i])
MAZEPATH_LANES(pair_times, c.x[i] = a.x[i] * b.x[i])
MAZEPATH_LANES(pair_min, c.x[i] = a.x[i] < b.x[i] ? a.x[i] : b.x[i])
MAZEPATH_LANES(pair_max, c.x[i] = a.x[i] > b.x[i] ? a.x[i] : b.x[i])
MAZEPATH_LANES(pair_less, c.bits[i] = a.x[i] < b.x[i] ? UINT64_MAX : 0)
MAZEPATH_LANES(pair_either_nan, c.bits[i] = a.x[i] != a.x[i] || b.x[i] != b.x[i] ? UINT64_MAX : 0)
MAZEPATH_LANES(pair_and, c.bits[i] = a.bits[i] & b.bits[i])
MAZEPATH_LANES(pair_or, c.bits[i] = a.bits[i] | b.bits[i])
static inline int pair_bits(Pair mask) { return (int)((mask.bits[0] & 1) | (mask.bits[1] & 2)); }
#endif

#endif
