#include "morphic/objects/string.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cwchar>
#include <locale>
#include <string>
#include <string_view>
#include <utility>

#include "absl/hash/hash.h"

namespace morphic {
namespace {

// A shorter result is copied at once: it is no larger than a rope.
constexpr uint32_t kMinRopeLength = 17;

using Utf8Codec = std::codecvt<char16_t, char8_t, std::mbstate_t>;

const Utf8Codec& Codec() { return std::use_facet<Utf8Codec>(std::locale::classic()); }

const unsigned char* Unsigned(std::string_view units) {
  return reinterpret_cast<const unsigned char*>(units.data());
}

// UTF-8 forbids these, but libstdc++ decodes them.
bool HasEncodedSurrogate(std::string_view text) {
  return std::ranges::adjacent_find(text, [](unsigned char lead, unsigned char next) {
           return lead == 0xed && next >= 0xa0;
         }) != text.end();
}

}  // namespace

String::String(String& left, String& right)
    : String(left.length_ + right.length_, left.is_wide() || right.is_wide()) {
  SetFlag(kIndirect);
  pieces() = {&left, &right};
}

Result<String*> String::NewFlat(Heap& heap, size_t length, bool is_wide) {
  if (length > kMaxLength) return Error::kStringTooLong;
  auto* string = heap.NewSized<String>(sizeof(String) + (length << (is_wide ? 1 : 0)),
                                       static_cast<uint32_t>(length), is_wide);
  if (string == nullptr) return Error::kOutOfMemory;
  return string;
}

Result<String*> String::FromUtf8(Heap& heap, std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
    return FromLatin1(heap, text);
  }
  if (HasEncodedSurrogate(text)) return Error::kInvalidUtf8;
  // No text has more units than bytes, and no unit takes more than three.
  if (text.size() / 3 > kMaxLength) return Error::kStringTooLong;
  Store* scratch = heap.NewStore<char16_t>(static_cast<uint32_t>(text.size()));
  if (scratch == nullptr) return Error::kOutOfMemory;
  auto* const units = scratch->items<char16_t>();
  const auto* bytes = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t state = {};
  const char8_t* read = nullptr;
  char16_t* written = nullptr;
  if (Codec().in(state, bytes, bytes + text.size(), read, units, units + text.size(), written) !=
      Utf8Codec::ok) {
    return Error::kInvalidUtf8;
  }
  return FromUtf16(heap, {units, written});
}

Result<String*> String::FromLatin1(Heap& heap, std::string_view units) {
  return WriteLatin1(heap, units.size(), [&](char* to) { std::ranges::copy(units, to); });
}

Result<String*> String::FromUtf16(Heap& heap, std::u16string_view units) {
  const bool is_wide = std::ranges::any_of(units, [](char16_t unit) { return unit > 0xff; });
  const Result<String*> string = NewFlat(heap, units.size(), is_wide);
  if (!string.ok()) return string;
  if (is_wide) {
    std::ranges::copy(units, static_cast<char16_t*>((*string)->payload()));
  } else {
    std::ranges::transform(units, static_cast<unsigned char*>((*string)->payload()),
                           [](char16_t unit) { return static_cast<unsigned char>(unit); });
  }
  return string;
}

// Recurses only into the shorter side, so no deeper than the logarithm of the length.
template <typename Unit>
void String::CopyUnits(Unit* to, uint32_t skipped) const {
  const String* string = this;
  while (!string->is_flat()) {
    const auto* left = static_cast<const String*>(string->pieces().left);
    const String* right = string->pieces().right;
    if (left->length_ <= right->length_) {
      left->CopyUnits(to, std::exchange(skipped, 0));
      to += left->length_;
      string = right;
    } else {
      right->CopyUnits(to + left->length_);
      string = left;
    }
  }
  if (skipped != 0) return;
  if (!string->is_wide()) {
    std::copy_n(Unsigned(string->latin1()), string->length_, to);
  } else if constexpr (sizeof(Unit) == 2) {
    std::ranges::copy(string->utf16(), to);
  }
}

Result<String*> String::Concat(Heap& heap, String& left, String& right) {
  if (left.length_ == 0) return &right;
  if (right.length_ == 0) return &left;
  const size_t length = size_t{left.length_} + right.length_;
  if (length > kMaxLength) return Error::kStringTooLong;

  if (length < kMinRopeLength && !left.is_wide() && !right.is_wide()) {
    const Result<String*> string = NewFlat(heap, length, false);
    if (!string.ok()) return string;
    auto* units = static_cast<unsigned char*>((*string)->payload());
    left.CopyUnits(units);
    right.CopyUnits(units + left.length_);
    return string;
  }
  auto* rope = heap.NewSized<String>(sizeof(String) + sizeof(Pieces), left, right);
  if (rope == nullptr) return Error::kOutOfMemory;
  return rope;
}

Error String::FlattenRope(Heap& heap) {
  const String* first = this;
  while (!first->is_flat()) first = static_cast<const String*>(first->pieces().left);
  // Whether the first piece is the latest of a string that is being built.
  const bool is_growing = first->HasFlag(kIndirect) && first->is_wide() == is_wide() &&
                          first->buffer().tally() == first->length_;

  const auto flatten = [&]<typename Unit>(Unit) {
    const bool appends = is_growing && first->buffer().capacity() >= length_;
    Store* store =
        appends ? &first->buffer() : heap.NewStore<Unit>(is_growing ? 2 * length_ : length_);
    if (store == nullptr) return Error::kOutOfMemory;
    CopyUnits(store->items<Unit>(), appends ? first->length_ : 0);
    store->tally() = length_;
    pieces() = {store, nullptr};
    heap.WriteBarrier(*this, Value(store));
    return Error::kNone;
  };
  return is_wide() ? flatten(char16_t{}) : flatten(uint8_t{});
}

Result<String*> String::Substring(Heap& heap, uint32_t begin, uint32_t end) {
  MORPHIC_ASSERT(begin <= end && end <= length_, "the range is past the length");
  if (end - begin == length_) return this;
  if (const Error error = Flatten(heap); error != Error::kNone) return error;
  return is_wide() ? FromUtf16(heap, utf16().substr(begin, end - begin))
                   : FromLatin1(heap, latin1().substr(begin, end - begin));
}

std::string String::ToUtf8() const {
  std::u16string units(length_, u'\0');
  CopyUnits(units.data());
  std::string text(3 * units.size(), '\0');
  auto* const begin = reinterpret_cast<char8_t*>(text.data());
  char8_t* written = begin;
  const char16_t* const end = units.data() + units.size();
  for (const char16_t* read = units.data(); read != end;) {
    std::mbstate_t state = {};
    Codec().out(state, read, end, read, written, begin + text.size(), written);
    if (read != end) units[read - units.data()] = u'\ufffd';  // It stopped at a lone surrogate.
  }
  text.resize(written - begin);
  return text;
}

int String::Compare(const String& other) const {
  if (!is_wide() && !other.is_wide()) return latin1().compare(other.latin1());
  for (uint32_t i = 0; i < std::min(length_, other.length_); ++i) {
    if (At(i) != other.At(i)) return At(i) - other.At(i);
  }
  return static_cast<int>(length_) - static_cast<int>(other.length_);
}

uint32_t String::ComputeHash() const {
  return hash_ = static_cast<uint32_t>(absl::Hash<std::string_view>()(bytes())) | 1;
}

}  // namespace morphic
