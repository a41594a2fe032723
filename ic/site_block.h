#ifndef MORPHIC_IC_SITE_BLOCK_H_
#define MORPHIC_IC_SITE_BLOCK_H_

#include <concepts>
#include <cstddef>
#include <utility>

#include "morphic/ic/internal/block_header.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/compiler.h"

namespace morphic {

// The sites of one function, say. The library allocates them, so that it can sweep them, and
// bytecode holds only an index and can stay read-only. Their addresses never change.
//
//   SiteBlock sites = caches.NewSites(2).value();
//   LoadSite& x = sites.at<LoadSite>(0);
//   StoreSite& y = sites.at<StoreSite>(1);
//
// It must be destroyed before its Caches.
class SiteBlock {
 public:
  SiteBlock() = default;
  SiteBlock(SiteBlock&& other) noexcept : header_(std::exchange(other.header_, nullptr)) {}
  SiteBlock& operator=(SiteBlock&& other) noexcept {
    SiteBlock taken(std::move(other));
    std::swap(header_, taken.header_);
    return *this;
  }
  ~SiteBlock() {
    if (header_ != nullptr) Free();
  }

  size_t size() const { return header_ != nullptr ? header_->size : 0; }

  // A site is of the kind that it first misses as, until it is reset.
  template <std::derived_from<Site> Kind = Site>
  Kind& at(size_t index) const {
    static_assert(sizeof(Kind) == sizeof(Site));
    MORPHIC_ASSERT(index < size(), "no such site");
    return static_cast<Kind&>(header_->sites()[index]);
  }

  // For an owner that has no destructor: gives up the block as an array, and takes it back.
  morphic_site* Release() && {
    return reinterpret_cast<morphic_site*>(std::exchange(header_, nullptr) + 1);
  }
  static SiteBlock Adopt(morphic_site* sites) {
    return SiteBlock(reinterpret_cast<internal::BlockHeader*>(sites) - 1);
  }

 private:
  friend class Caches;
  explicit SiteBlock(internal::BlockHeader* header) : header_(header) {}
  void Free();

  internal::BlockHeader* header_ = nullptr;
};

}  // namespace morphic

#endif  // MORPHIC_IC_SITE_BLOCK_H_
