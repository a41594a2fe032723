// Which functions a call has reached, for a compiler that inlines.
//
// A target is a Root that the host makes for each piece of code, with the code as its word. A call
// site then holds targets as other sites hold maps: weakly, up to four, with recovery.
//
//   NoteCall(caches, site, callee.code->target);
//   ...
//   if (site.state() == SiteState::kMonomorphic) Inline(maps.TraitsOf(site.map(0)).word);

#ifndef MORPHIC_IC_CALL_SITE_H_
#define MORPHIC_IC_CALL_SITE_H_

#include "morphic/ic/access.h"
#include "morphic/ic/caches.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/root.h"

namespace morphic {

using CallSite = NamedSite<Access::kCall>;

inline void NoteCall(Caches& caches, CallSite& site, Root target) {
  // Past four targets there is nothing more to learn.
  if (site.state() == SiteState::kMegamorphic ||
      MORPHIC_LIKELY(site.Find(target.map()).is_field())) {
    return;
  }
  caches.BeginMiss(site, target.map(), kNoKey).Remember(target.map(), Answer::Field(Slot()));
}

}  // namespace morphic

#endif  // MORPHIC_IC_CALL_SITE_H_
