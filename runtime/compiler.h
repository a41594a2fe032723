// Every compiler extension that Morphic uses. Valid C99 and C++20.

#ifndef MORPHIC_RUNTIME_COMPILER_H_
#define MORPHIC_RUNTIME_COMPILER_H_

#include <assert.h>  // NOLINT(modernize-deprecated-headers): also a C header.
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

// Checks for misuse and broken invariants, in builds without NDEBUG.
#define MORPHIC_ASSERT(condition, message) assert((condition) && (message))

#if defined(__GNUC__)
#define MORPHIC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MORPHIC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MORPHIC_ALWAYS_INLINE __attribute__((always_inline)) inline
#define MORPHIC_INLINE_LAMBDA __attribute__((always_inline))
#define MORPHIC_NOINLINE __attribute__((noinline))
#define MORPHIC_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define MORPHIC_PREFETCH(address) __builtin_prefetch(address, 1)
#define MORPHIC_FORGET_MEMORY() __asm__ volatile("" ::: "memory")
// Hides where an integer came from. On a rare path, it keeps clang from merging that path's load
// with the common one's, which would cost the common path its addressing mode.
#define MORPHIC_OPAQUE(variable) __asm__("" : "+r"(variable))
#else
#define MORPHIC_LIKELY(condition) (condition)
#define MORPHIC_UNLIKELY(condition) (condition)
#define MORPHIC_ALWAYS_INLINE inline
#define MORPHIC_INLINE_LAMBDA
#define MORPHIC_NOINLINE
#define MORPHIC_ASSUME(condition) ((void)0)
#define MORPHIC_PREFETCH(address) ((void)0)
#define MORPHIC_FORGET_MEMORY() ((void)0)
#define MORPHIC_OPAQUE(variable) ((void)0)
#endif

// These store the low 32 bits of the result, and say whether those are not all of it.
#if defined(__GNUC__)
#define MORPHIC_ADD_OVERFLOWS(a, b, result) __builtin_add_overflow(a, b, result)
#define MORPHIC_SUBTRACT_OVERFLOWS(a, b, result) __builtin_sub_overflow(a, b, result)
#define MORPHIC_MULTIPLY_OVERFLOWS(a, b, result) __builtin_mul_overflow(a, b, result)
#else
#define MORPHIC_OVERFLOWS(wide, result) ((*(result) = (int32_t)(wide)) != (wide))
#define MORPHIC_ADD_OVERFLOWS(a, b, result) MORPHIC_OVERFLOWS((int64_t)(a) + (b), result)
#define MORPHIC_SUBTRACT_OVERFLOWS(a, b, result) MORPHIC_OVERFLOWS((int64_t)(a) - (b), result)
#define MORPHIC_MULTIPLY_OVERFLOWS(a, b, result) MORPHIC_OVERFLOWS((int64_t)(a) * (b), result)
#endif

// A function or a constant that is defined in a header for both languages.
#ifdef __cplusplus
#define MORPHIC_INLINE MORPHIC_ALWAYS_INLINE
#define MORPHIC_CONSTANT inline constexpr
#else
#define MORPHIC_INLINE static MORPHIC_ALWAYS_INLINE
#define MORPHIC_CONSTANT static const
#endif

// Around the declarations of the C interface, which are all that a shared library exports.
#if defined(__cplusplus) && defined(__GNUC__)
#define MORPHIC_BEGIN_C _Pragma("GCC visibility push(default)") extern "C" {
#define MORPHIC_END_C \
  }                   \
  _Pragma("GCC visibility pop")
#elif defined(__cplusplus)
#define MORPHIC_BEGIN_C extern "C" {
#define MORPHIC_END_C }
#else
#define MORPHIC_BEGIN_C
#define MORPHIC_END_C
#endif

// Define MORPHIC_PORTABLE, for the whole program, to use no vector instructions.
#if !defined(MORPHIC_PORTABLE) && defined(__GNUC__) && defined(__SSE2__)
#define MORPHIC_SSE2 1
#include <emmintrin.h>
#elif !defined(MORPHIC_PORTABLE) && defined(__GNUC__) && defined(__AARCH64EL__)
#define MORPHIC_NEON 1
#include <arm_neon.h>
#endif

// Returns a bit for each of the four ids that equals `id`, the first one's lowest.
MORPHIC_INLINE unsigned morphic_match4_portable(const uint32_t ids[4], uint32_t id) {
  return (unsigned)(ids[0] == id) | (unsigned)(ids[1] == id) << 1 | (unsigned)(ids[2] == id) << 2 |
         (unsigned)(ids[3] == id) << 3;
}

// The same, in one vector compare where the processor has one.
MORPHIC_INLINE unsigned morphic_match4(const uint32_t ids[4], uint32_t id) {
#if defined(MORPHIC_SSE2)
  const __m128i equal =
      _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i*)ids), _mm_set1_epi32((int)id));
  // NOLINTNEXTLINE(modernize-use-auto): also C.
  unsigned matches = (unsigned)_mm_movemask_ps(_mm_castsi128_ps(equal));
  MORPHIC_OPAQUE(matches);  // Keeps clang from narrowing it to a byte, at three instructions.
  return matches;
#elif defined(MORPHIC_NEON)
  const uint32x4_t bits = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(vceqq_u32(vld1q_u32(ids), vdupq_n_u32(id)), bits));
#else
  return morphic_match4_portable(ids, id);
#endif
}

// Which id matched, given that exactly one did.
MORPHIC_INLINE unsigned morphic_match_index(unsigned matches) {
#if defined(MORPHIC_SSE2) || defined(MORPHIC_NEON)
  return (unsigned)__builtin_ctz(matches);
#else
  return (matches >> 1) - (matches >> 3);
#endif
}

#endif  // MORPHIC_RUNTIME_COMPILER_H_
