/* What is needed to run code for AVX2 only where the processor and the system allow it. */
#ifndef MAZEPATH_PROCESSOR_H
#define MAZEPATH_PROCESSOR_H

#include <stdint.h>

/* Words that no other pointer reaches, so that a loop over them can run in vectors. */
typedef uint64_t *__restrict Unshared;

#if defined(__x86_64__) || defined(_M_X64)
#ifdef _MSC_VER
#include <intrin.h>
#define ask_processor(leaf, answer) __cpuidex(answer, leaf, 0)
#define saved_registers() _xgetbv(0)
#else
#include <cpuid.h>
#define ask_processor(leaf, answer) __cpuid_count(leaf, 0, answer[0], answer[1], answer[2], answer[3])
static inline unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif
static inline int has_avx2(void) {
    const int xsave_and_avx = 3 << 27, avx2 = 1 << 5, whole_vectors = 6;
    int answer[4];
    ask_processor(0, answer);
    if (answer[0] < 7) return 0;
    ask_processor(1, answer);
    if ((answer[2] & xsave_and_avx) != xsave_and_avx) return 0;
    ask_processor(7, answer);
    return (answer[1] & avx2) && (saved_registers() & whole_vectors) == whole_vectors;
}
#else
#define has_avx2() 0
#endif

/* gcc 12 can leave this out, and later SSE2 code then runs up to three times slower. */
#ifdef __AVX2__
#include <immintrin.h>
#define leave_vectors() _mm256_zeroupper()
#else
#define leave_vectors() ((void)0)
#endif

#endif
