#ifndef MORPHIC_JS_REALM_STRING_BUILDER_H_
#define MORPHIC_JS_REALM_STRING_BUILDER_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "morphic/js/realm/realm.h"
#include "morphic/objects/string.h"

namespace morphic::js {

// Gathers code units, a byte each until one needs more. Past the longest string or the memory
// limit it ignores what it is given, and says so in error() and Finish().
class StringBuilder {
 public:
  explicit StringBuilder(Heap& heap) : heap_(heap) {}

  void Append(char16_t unit) {
    if (unit <= 0xff && !is_wide_ && length_ < capacity_) {
      static_cast<char*>(units_)[length_++] = static_cast<char>(unit);
    } else {
      Append(std::u16string_view(&unit, 1));
    }
  }
  void Append(std::string_view latin1);
  void Append(std::u16string_view units);
  void Append(String& string) { Append(string, 0, string.length()); }
  void Append(String& string, uint32_t begin, uint32_t end);

  size_t length() const { return length_; }
  Error error() const { return error_; }
  Result<String*> Finish() const;

 private:
  // Most results fit, and need no cell but their own.
  static constexpr size_t kInlineUnits = 128;

  bool MakeRoom(size_t more, bool needs_wide);

  Heap& heap_;
  char inline_units_[kInlineUnits];
  void* units_ = inline_units_;  // Or inside a Store, which it keeps alive from the native stack.
  size_t length_ = 0;
  size_t capacity_ = kInlineUnits;
  bool is_wide_ = false;
  Error error_ = Error::kNone;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_STRING_BUILDER_H_
