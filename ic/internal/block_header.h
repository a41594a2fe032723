#ifndef MORPHIC_IC_INTERNAL_BLOCK_HEADER_H_
#define MORPHIC_IC_INTERNAL_BLOCK_HEADER_H_

#include <cstddef>

#include "absl/types/span.h"
#include "morphic/ic/site.h"

namespace morphic::internal {

class SiteMachine;

// Followed in memory by `size` sites.
struct BlockHeader {
  absl::Span<Site> sites() { return {reinterpret_cast<Site*>(this + 1), size}; }

  SiteMachine* machine;
  BlockHeader* previous;
  BlockHeader* next;
  size_t size;
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_BLOCK_HEADER_H_
