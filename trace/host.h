// What a language tells a Recorder. It must name its keys and place its sites; the rest is
// optional, and makes the outputs say more.

#ifndef MORPHIC_TRACE_HOST_H_
#define MORPHIC_TRACE_HOST_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/root.h"

namespace morphic::trace {

// Lines and columns count from 1, and a column counts characters. All zeros is nowhere.
struct Place {
  explicit operator bool() const { return line != 0; }
  friend bool operator==(Place, Place) = default;

  uint32_t source = 0;  // From Recorder::AddSource.
  uint32_t line = 0;
  uint32_t column = 0;
};

struct Function {
  std::string_view name;
  Place place;
};

// A call in progress.
struct Frame {
  Function function;
  Place at;
};

// Any bytes will do as a name. These functions are called as an Observer is: they may read the VM,
// but must not change it.
class Host {
 public:
  virtual ~Host() = default;

  // The key is alive.
  virtual std::string NameOfKey(Key key) = 0;
  // Asked during the site's first miss. A site that is nowhere is left out of the reports.
  virtual Place PlaceOfSite(const Site& site) = 0;

  // Where the program is now. Without it, only what happens during a miss has a place.
  virtual Place Here() { return {}; }
  // Of a class, say. It is asked once, and usually as the root is made.
  virtual std::string NameOfRoot(const RootTraits& /*traits*/) { return {}; }
  // Fills in as many calls as fit, innermost first, and returns how many.
  virtual size_t Stack(absl::Span<Frame> /*frames*/) { return 0; }
  // Called on the sampler's thread, shortly before each sample is due. It is for a host that polls
  // only when it has been warned.
  virtual void ExpectSample() {}
};

}  // namespace morphic::trace

#endif  // MORPHIC_TRACE_HOST_H_
