#include "morphic/objects/string.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/hash/hash.h"

namespace morphic {
namespace {

// A shorter result is copied at once: it is no larger than a rope.
constexpr uint32_t kMinRopeLength = 17;

constexpr char32_t kHighSurrogate = 0xd800;
constexpr char32_t kLowSurrogate = 0xdc00;
constexpr char32_t kFirstPaired = 0x10000;  // The first code point that takes two units.
constexpr char32_t kMaxCodePoint = 0x10ffff;

bool IsSurrogate(char32_t point) { return (point & ~0x7ffU) == kHighSurrogate; }
bool IsLowSurrogate(char32_t point) { return (point & ~0x3ffU) == kLowSurrogate; }

// Calls `emit` with each UTF-16 unit, and returns whether the text is well formed. std::codecvt is
// deprecated, and some versions of it accept encoded surrogates.
template <typename Emit>
bool DecodeUtf8(std::string_view text, Emit emit) {
  constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, kFirstPaired};  // By the number of bytes.
  for (size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    const auto size = static_cast<size_t>(std::countl_one(lead));
    if (size == 1 || size > 4) return false;
    char32_t point = lead & (0x7fU >> size);
    for (size_t read = 1; read < size; ++read) {
      if (i == text.size() || (text[i] & 0xc0) != 0x80) return false;
      point = point << 6 | (text[i++] & 0x3f);
    }
    if (point < kLeast[size] || point > kMaxCodePoint || IsSurrogate(point)) return false;
    if (point >= kFirstPaired) {
      emit(static_cast<char16_t>(kHighSurrogate + ((point - kFirstPaired) >> 10)));
      point = kLowSurrogate + (point & 0x3ff);
    }
    emit(static_cast<char16_t>(point));
  }
  return true;
}

void AppendUtf8(char32_t point, std::string& text) {
  constexpr char32_t kLead[] = {0, 0xc0, 0xe0, 0xf0};  // By the number of bytes that follow.
  int following = (point >= 0x80) + (point >= 0x800) + (point >= kFirstPaired);
  text += static_cast<char>(kLead[following] | point >> 6 * following);
  while (following-- != 0) text += static_cast<char>(0x80 | (point >> 6 * following & 0x3f));
}

const unsigned char* Unsigned(std::string_view units) {
  return reinterpret_cast<const unsigned char*>(units.data());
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
  size_t length = 0;
  bool is_wide = false;
  const auto measure = [&](char16_t unit) {
    ++length;
    is_wide |= unit > 0xff;
  };
  if (!DecodeUtf8(text, measure)) return Error::kInvalidUtf8;
  const Result<String*> string = NewFlat(heap, length, is_wide);
  if (!string.ok()) return string;
  const auto decode = [&]<typename Unit>(Unit) {
    auto* to = static_cast<Unit*>((*string)->payload());
    DecodeUtf8(text, [&](char16_t unit) { *to++ = static_cast<Unit>(unit); });
    return string;
  };
  return is_wide ? decode(char16_t{}) : decode(uint8_t{});
}

Result<String*> String::FromLatin1(Heap& heap, std::string_view units) {
  const Result<String*> string = NewFlat(heap, units.size(), false);
  if (string.ok()) std::ranges::copy(units, static_cast<char*>((*string)->payload()));
  return string;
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
  std::string text;
  text.reserve(length_);
  for (size_t i = 0; i < units.size(); ++i) {
    char32_t point = units[i];
    if (IsSurrogate(point)) {
      // After the last unit comes the terminator, which is no surrogate.
      const bool is_pair = !IsLowSurrogate(point) && IsLowSurrogate(units[i + 1]);
      point = is_pair ? kFirstPaired + ((point & 0x3ff) << 10 | (units[++i] & 0x3ffU)) : U'\ufffd';
    }
    AppendUtf8(point, text);
  }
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
