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
#define MORPHIC_NOINLINE __attribute__((noinline))
#else
#define MORPHIC_LIKELY(condition) (condition)
#define MORPHIC_UNLIKELY(condition) (condition)
#define MORPHIC_ALWAYS_INLINE inline
#define MORPHIC_NOINLINE
#endif

// A function or a constant that is defined in a header for both languages.
#ifdef __cplusplus
#define MORPHIC_INLINE MORPHIC_ALWAYS_INLINE
#define MORPHIC_CONSTANT inline constexpr
#else
#define MORPHIC_INLINE static MORPHIC_ALWAYS_INLINE
#define MORPHIC_CONSTANT static const
#endif

// Define MORPHIC_PORTABLE, for the whole program, to use no vector instructions.
#if !defined(MORPHIC_PORTABLE) && defined(__GNUC__) && defined(__SSE2__)
#define MORPHIC_SSE2 1
#include <emmintrin.h>
#elif !defined(MORPHIC_PORTABLE) && defined(__GNUC__) && defined(__AARCH64EL__)
#define MORPHIC_NEON 1
#include <arm_neon.h>
#endif

// Returns the position of `id` among four ids, or 4. At most one of them may equal it.
MORPHIC_INLINE unsigned morphic_match4_portable(const uint32_t ids[4], uint32_t id) {
  return 4U - 4U * (unsigned)(ids[0] == id) - 3U * (unsigned)(ids[1] == id) -
         2U * (unsigned)(ids[2] == id) - (unsigned)(ids[3] == id);
}

// The same, in one vector compare where the processor has one.
MORPHIC_INLINE unsigned morphic_match4(const uint32_t ids[4], uint32_t id) {
#if defined(MORPHIC_SSE2)
  const __m128i equal =
      _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i*)ids), _mm_set1_epi32((int)id));
  const unsigned lanes = (unsigned)_mm_movemask_ps(_mm_castsi128_ps(equal));
  if (MORPHIC_UNLIKELY(lanes == 0)) return 4;
  const unsigned position = (unsigned)__builtin_ctz(lanes);
  if (position >= 4) __builtin_unreachable();  // Spares the caller a second test.
  return position;
#elif defined(MORPHIC_NEON)
  const uint16x4_t equal = vmovn_u32(vceqq_u32(vld1q_u32(ids), vdupq_n_u32(id)));
  const uint64_t lanes = vget_lane_u64(vreinterpret_u64_u16(equal), 0);
  return lanes == 0 ? 4U : (unsigned)__builtin_ctzll(lanes) / 16U;
#else
  return morphic_match4_portable(ids, id);
#endif
}

#endif  // MORPHIC_RUNTIME_COMPILER_H_
