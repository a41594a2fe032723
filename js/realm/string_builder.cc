#include "morphic/js/realm/string_builder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace morphic::js {

bool StringBuilder::MakeRoom(size_t more, bool needs_wide) {
  if (error_ != Error::kNone) return false;
  const bool widens = needs_wide && !is_wide_;
  if (!widens && length_ + more <= capacity_) return true;
  if (length_ + more > String::kMaxLength) {
    error_ = Error::kStringTooLong;
    return false;
  }
  const auto capacity = static_cast<uint32_t>(
      std::min<size_t>(std::max(2 * length_, length_ + more) + kInlineUnits, String::kMaxLength));
  Store* store =
      is_wide_ || widens ? heap_.NewStore<char16_t>(capacity) : heap_.NewStore<char>(capacity);
  if (store == nullptr) {
    error_ = Error::kOutOfMemory;
    return false;
  }
  if (widens) {
    std::copy_n(static_cast<uint8_t*>(units_), length_, store->items<char16_t>());
  } else {
    std::copy_n(static_cast<char*>(units_), length_ << (is_wide_ ? 1 : 0), store->items<char>());
  }
  units_ = store->items<char>();
  capacity_ = capacity;
  is_wide_ |= widens;
  return true;
}

void StringBuilder::Append(std::string_view latin1) {
  if (!MakeRoom(latin1.size(), false)) return;
  const auto* const first = reinterpret_cast<const uint8_t*>(latin1.data());
  if (is_wide_) {
    std::copy_n(first, latin1.size(), static_cast<char16_t*>(units_) + length_);
  } else {
    std::copy_n(first, latin1.size(), static_cast<uint8_t*>(units_) + length_);
  }
  length_ += latin1.size();
}

void StringBuilder::Append(std::u16string_view units) {
  const auto is_wide = [](char16_t unit) { return unit > 0xff; };
  if (!MakeRoom(units.size(), is_wide_ || std::ranges::any_of(units, is_wide))) return;
  if (is_wide_) {
    std::ranges::copy(units, static_cast<char16_t*>(units_) + length_);
  } else {
    std::ranges::transform(units, static_cast<uint8_t*>(units_) + length_,
                           [](char16_t unit) { return static_cast<uint8_t>(unit); });
  }
  length_ += units.size();
}

void StringBuilder::Append(String& string, uint32_t begin, uint32_t end) {
  if (error_ == Error::kNone) error_ = string.Flatten(heap_);
  if (error_ != Error::kNone) return;
  if (string.is_wide()) {
    Append(string.utf16().substr(begin, end - begin));
  } else {
    Append(string.latin1().substr(begin, end - begin));
  }
}

Result<String*> StringBuilder::Finish() const {
  JS_TRY(error_);
  if (is_wide_) return String::FromUtf16(heap_, {static_cast<const char16_t*>(units_), length_});
  return String::FromLatin1(heap_, {static_cast<const char*>(units_), length_});
}

}  // namespace morphic::js
