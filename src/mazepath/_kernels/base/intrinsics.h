/* What Cython cannot say: bit scans, unaligned loads, vectors, atomics, pages and the clock.
 * Define MAZEPATH_PORTABLE to leave out the SSE2 and NEON vector instructions. */
#ifndef MAZEPATH_INTRINSICS_H
#define MAZEPATH_INTRINSICS_H

#include <stdint.h>
#include <string.h>
#include <time.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "mazepath needs a little-endian processor"
#endif

#ifdef _MSC_VER
#include <intrin.h>
static inline int lowest_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int highest_bit(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
#define prefetch(address) ((void)(address))
#define swap_bytes _byteswap_uint64
#else
#define swap_bytes __builtin_bswap64
/* Without the empty asm, gcc takes a function that only prefetches for one that does nothing. */
static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}
static inline int lowest_bit(uint64_t x) { return __builtin_ctzll(x); }
static inline int highest_bit(uint64_t x) { return 63 - __builtin_clzll(x); }
#endif

/* A word that threads share. `publish` sets it if it is still zero, and says whether it did. */
#ifdef _MSC_VER
static inline size_t published(size_t *word) { return (size_t)_InterlockedOr64((__int64 *)word, 0); }
static inline int publish(size_t *word, size_t value) {
    return _InterlockedCompareExchange64((__int64 *)word, (__int64)value, 0) == 0;
}
#else
static inline size_t published(size_t *word) { return __atomic_load_n(word, __ATOMIC_ACQUIRE); }
static inline int publish(size_t *word, size_t value) {
    size_t zero = 0;
    return __atomic_compare_exchange_n(word, &zero, value, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#endif

static inline uint32_t load32(const uint8_t *p) { uint32_t x; memcpy(&x, p, 4); return x; }
static inline uint64_t load64(const uint8_t *p) { uint64_t x; memcpy(&x, p, 8); return x; }
static inline void store32(uint8_t *p, uint32_t x) { memcpy(p, &x, 4); }

/* zero_bytes16: bit i of the result says that byte i is zero.
 * set_bytes64: or `value` into byte i, for each bit i that is set in `which`.
 * interleave_bytes: byte i of word w goes to out[4i + w]. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(MAZEPATH_PORTABLE)
#include <emmintrin.h>
static inline uint32_t zero_bytes16(const uint8_t *p) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)p);
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()));
}
static inline void interleave_bytes(const uint64_t *w, uint8_t *out) {
    __m128i a = _mm_unpacklo_epi8(_mm_cvtsi64_si128(w[0]), _mm_cvtsi64_si128(w[1]));
    __m128i b = _mm_unpacklo_epi8(_mm_cvtsi64_si128(w[2]), _mm_cvtsi64_si128(w[3]));
    _mm_storeu_si128((__m128i *)out, _mm_unpacklo_epi16(a, b));
    _mm_storeu_si128((__m128i *)(out + 16), _mm_unpackhi_epi16(a, b));
}
static inline void set_bytes64(uint8_t *p, uint64_t which, uint8_t value) {
    const __m128i bit = _mm_set1_epi64x((long long)UINT64_C(0x8040201008040201));
    __m128i twice = _mm_cvtsi64_si128((long long)which), values = _mm_set1_epi8((char)value);
    twice = _mm_unpacklo_epi8(twice, twice);
    __m128i low = _mm_unpacklo_epi16(twice, twice), high = _mm_unpackhi_epi16(twice, twice);
    __m128i rows[4] = {_mm_unpacklo_epi32(low, low), _mm_unpackhi_epi32(low, low),
                       _mm_unpacklo_epi32(high, high), _mm_unpackhi_epi32(high, high)};
    for (int i = 0; i < 4; i++) {
        __m128i set = _mm_and_si128(_mm_cmpeq_epi8(_mm_and_si128(rows[i], bit), bit), values);
        _mm_storeu_si128((__m128i *)p + i, _mm_or_si128(_mm_loadu_si128((__m128i *)p + i), set));
    }
}
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(MAZEPATH_PORTABLE)
#include <arm_neon.h>
/* Bytes i and i + 8 have only bit i set. */
static inline uint8x16_t bit_of_each_byte(void) {
    return vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
}
static inline uint32_t zero_bytes16(const uint8_t *p) {
    uint8x16_t bits = vandq_u8(vceqq_u8(vld1q_u8(p), vdupq_n_u8(0)), bit_of_each_byte());
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}
static inline void interleave_bytes(const uint64_t *w, uint8_t *out) {
    uint8x8x4_t words;
    for (int i = 0; i < 4; i++) words.val[i] = vcreate_u8(w[i]);
    vst4_u8(out, words);
}
static inline void set_bytes64(uint8_t *p, uint64_t which, uint8_t value) {
    uint8x16_t bytes = vreinterpretq_u8_u64(vdupq_n_u64(which)), values = vdupq_n_u8(value);
    uint8x16_t from = vcombine_u8(vdup_n_u8(0), vdup_n_u8(1));
    for (int i = 0; i < 4; i++, p += 16, from = vaddq_u8(from, vdupq_n_u8(2))) {
        uint8x16_t set = vandq_u8(vtstq_u8(vqtbl1q_u8(bytes, from), bit_of_each_byte()), values);
        vst1q_u8(p, vorrq_u8(vld1q_u8(p), set));
    }
}
#else
static inline void set_bytes64(uint8_t *p, uint64_t which, uint8_t value) {
    for (; which; which &= which - 1) p[lowest_bit(which)] |= value;
}
static inline void interleave_bytes(const uint64_t *w, uint8_t *out) {
    for (int i = 0; i < 8; i++)
        for (int word = 0; word < 4; word++) out[4 * i + word] = (uint8_t)(w[word] >> 8 * i);
}
static inline uint32_t zero_bytes8(const uint8_t *p) {
    const uint64_t low7 = UINT64_C(0x7F7F7F7F7F7F7F7F), x = load64(p);
    uint64_t top_bits = ~(((x & low7) + low7) | x | low7);
    return (uint32_t)((top_bits * UINT64_C(0x0002040810204081)) >> 56);
}
static inline uint32_t zero_bytes16(const uint8_t *p) {
    return zero_bytes8(p) | zero_bytes8(p + 8) << 8;
}
#endif

#if defined(__AVX2__) && !defined(MAZEPATH_PORTABLE)
#include <immintrin.h>
static inline uint32_t zero_bytes32(const uint8_t *p) {
    __m256i bytes = _mm256_loadu_si256((const __m256i *)p);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
}
#else
static inline uint32_t zero_bytes32(const uint8_t *p) {
    return zero_bytes16(p) | zero_bytes16(p + 16) << 16;
}
#endif

/* Only a hint, which NumPy gives for its arrays too. */
#ifdef __linux__
#include <sys/mman.h>
static inline void prefer_huge_pages(void *memory, size_t size) {
    uintptr_t lead = -(uintptr_t)memory & 0x1FFFFF;
    if (size > lead) madvise((char *)memory + lead, size - lead, MADV_HUGEPAGE);
}
#else
#define prefer_huge_pages(memory, size) ((void)0)
#endif

static inline int64_t milliseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#endif
