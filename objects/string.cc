#include "morphic/objects/string.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cwchar>
#include <locale>
#include <string>
#include <string_view>

#include "morphic/runtime/hash.h"
#include "morphic/runtime/scan.h"

namespace morphic {
namespace {

// Up to here, copying several pieces costs less than ropes that are flattened later.
constexpr size_t kMaxCopiedLength = 128;

// A shorter substring is as quick to copy as to share.
constexpr uint32_t kMinWindowLength = 64;
// A substring keeps alive at most so many times its own units.
constexpr uint64_t kMaxWindowWaste = 16;

using Utf8Codec = std::codecvt<char16_t, char8_t, std::mbstate_t>;

const Utf8Codec& Codec() { return std::use_facet<Utf8Codec>(std::locale::classic()); }

const unsigned char* Unsigned(std::string_view units) {
  return reinterpret_cast<const unsigned char*>(units.data());
}

bool NeedsWide(std::u16string_view units) {
  return Scan(units.data(), 0, units.size(), [](char16_t unit) { return unit > 0xff; }).has_value();
}

bool IsAscii(std::string_view text) {
  uint8_t bits = 0;
  for (const char byte : text) bits |= byte;  // With no early exit, it is vectorised.
  return bits < 0x80;
}

// UTF-8 forbids these, but libstdc++ decodes them.
bool HasEncodedSurrogate(std::string_view text) {
  return std::ranges::adjacent_find(text, [](unsigned char lead, unsigned char next) {
           return lead == 0xed && next >= 0xa0;
         }) != text.end();
}

}  // namespace

// The units of flattened ropes. Those that some string shows never change, and more can be added
// at either end.
//
//   store   | begin | slack | units in use | slack |         the store's tally is their end
template <typename Unit>
class String::Buffer {
 public:
  explicit Buffer(Store& store) : store_(store) {}

  static Store* New(Heap& heap, uint32_t front_slack, uint32_t length, uint32_t back_slack) {
    const uint32_t begin = kReserved + front_slack;
    Store* store = heap.NewStore<Unit>(std::min(begin + length + back_slack, Store::kMaxCapacity));
    if (store != nullptr) Buffer(*store).begin_index() = store->tally() = begin;
    return store;
  }

  Unit* begin() const { return store_.items<Unit>() + begin_index(); }
  Unit* end() const { return store_.items<Unit>() + store_.tally(); }
  uint32_t front_slack() const { return begin_index() - kReserved; }
  uint32_t back_slack() const { return store_.capacity() - store_.tally(); }

  void Extend(uint32_t front, uint32_t back) {
    begin_index() -= front;
    store_.tally() += back;
  }

 private:
  static constexpr uint32_t kReserved = sizeof(uint32_t) / sizeof(Unit);

  uint32_t& begin_index() const { return *store_.items<uint32_t>(); }

  Store& store_;
};

String::String(String& left, String& right)
    : String(left.length_ + right.length_, left.is_wide() || right.is_wide()) {
  SetFlag(kIndirect);
  pieces() = {&left, WordOf(&right)};
}

void String::BecomeWindow(Cell& owner, const void* first_unit) {
  SetFlag(kIndirect);
  pieces() = {&owner, (WordOf(first_unit) - WordOf(&owner)) << 1 | kWindowTag};
}

Result<String*> String::NewFlat(Heap& heap, size_t length, bool is_wide) {
  if (length > kMaxLength) return Error::kStringTooLong;
  const size_t last_word =
      (std::max<size_t>(length << (is_wide ? 1 : 0), 1) - 1) / sizeof(uint64_t);
  auto* string = heap.NewSized<String>(sizeof(String) + (last_word + 1) * sizeof(uint64_t),
                                       static_cast<uint32_t>(length), is_wide);
  if (string == nullptr) return Error::kOutOfMemory;
  string->SetWordAt(last_word, 0);
  return string;
}

MORPHIC_ALWAYS_INLINE Result<String*> String::NewShort(Heap& heap, uint32_t length, Packed units) {
  const size_t last_word = length > sizeof(uint64_t) ? 1 : 0;
  auto* string =
      heap.NewSized<String>(sizeof(String) + (last_word + 1) * sizeof(uint64_t), length, false);
  if (string == nullptr) return Error::kOutOfMemory;
  string->SetWordAt(last_word, static_cast<uint64_t>(units >> 64));
  string->SetWordAt(0, static_cast<uint64_t>(units));
  return string;
}

Result<String*> String::FromUtf8(Heap& heap, std::string_view text) {
  if (IsAscii(text)) return FromLatin1(heap, text);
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
  if (units.size() > kMaxLength) return Error::kStringTooLong;
  const bool is_wide = NeedsWide(units);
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
void String::CopyUnits(Unit* to, bool skips_main_piece) const {
  const String* string = this;
  while (!string->is_flat()) {
    const String& first = string->left();
    const String& second = string->right();
    if (first.length_ < second.length_) {
      first.CopyUnits(to);
      to += first.length_;
      string = &second;
    } else {
      second.CopyUnits(to + first.length_);
      string = &first;
    }
  }
  if (skips_main_piece) return;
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

  // A short result is no larger than a rope.
  if (length <= sizeof(Packed) && !left.is_wide() && !right.is_wide()) {
    return NewShort(heap, length, left.packed() | right.packed() << 8 * left.length_);
  }
  auto* rope = heap.NewSized<String>(sizeof(String) + sizeof(Pieces), left, right);
  if (rope == nullptr) return Error::kOutOfMemory;
  return rope;
}

Result<String*> String::Concat(Heap& heap, absl::Span<const Value> strings) {
  const auto text_of = [](Value value) -> String& {
    return *static_cast<String*>(value.as_cell());
  };
  size_t length = 0;
  bool is_wide = false;
  for (const Value piece : strings) {
    length += text_of(piece).length_;
    is_wide = is_wide || text_of(piece).is_wide();
  }
  if (!is_wide && length <= sizeof(Packed)) {
    Packed units = 0;
    for (size_t i = 0, done = 0; done < length; done += text_of(strings[i++]).length_) {
      units |= text_of(strings[i]).packed() << 8 * done;
    }
    return NewShort(heap, length, units);
  }
  if (!is_wide && length <= kMaxCopiedLength) {
    return WriteLatin1(heap, length, [&](char* to) {
      for (const Value piece : strings) {
        text_of(piece).CopyUnits(reinterpret_cast<unsigned char*>(to));
        to += text_of(piece).length_;
      }
    });
  }
  Result<String*> all = &text_of(strings[0]);
  for (size_t i = 1; all.ok() && i < strings.size(); ++i) {
    all = Concat(heap, **all, text_of(strings[i]));
  }
  return all;
}

template <typename Unit>
Error String::FlattenRopeAs(Heap& heap) {
  const String* main = this;
  uint32_t before = 0;
  while (!main->is_flat()) {
    const bool goes_right = main->left().length_ < main->right().length_;
    before += goes_right ? main->left().length_ : 0;
    main = goes_right ? &main->right() : &main->left();
  }
  const uint32_t after = length_ - before - main->length_;

  uint32_t front_slack = 0;
  uint32_t back_slack = 0;
  if (main->HasFlag(kIndirect) && main->pieces().left->type() != kType &&
      main->is_wide() == is_wide()) {
    auto& store = *static_cast<Store*>(main->pieces().left);
    Buffer<Unit> buffer(store);
    auto* const units = static_cast<Unit*>(main->units());
    // Whether the main piece is the latest of a string that is being built.
    if ((before == 0 || units == buffer.begin()) &&
        (after == 0 || units + main->length_ == buffer.end())) {
      if (before <= buffer.front_slack() && after <= buffer.back_slack()) {
        CopyUnits(units - before, /*skips_main_piece=*/true);
        buffer.Extend(before, after);
        BecomeWindow(store, units - before);
        return Error::kNone;
      }
      // An end that is not growing keeps its slack, so that alternating ends stay cheap.
      front_slack = std::min(before != 0 ? length_ : buffer.front_slack(), length_ / 2);
      back_slack = std::min(after != 0 ? length_ : buffer.back_slack(), length_);
    }
  }

  Store* store = Buffer<Unit>::New(heap, front_slack, length_, back_slack);
  if (store == nullptr) return Error::kOutOfMemory;
  Buffer<Unit> buffer(*store);
  CopyUnits(buffer.begin());
  buffer.Extend(0, length_);
  BecomeWindow(*store, buffer.begin());
  return Error::kNone;
}

Error String::FlattenRope(Heap& heap) {
  const Error error = is_wide() ? FlattenRopeAs<char16_t>(heap) : FlattenRopeAs<uint8_t>(heap);
  if (error == Error::kNone) heap.WriteBarrier(*this, Value(pieces().left));
  return error;
}

Result<String*> String::Substring(Heap& heap, uint32_t begin, uint32_t end) {
  MORPHIC_ASSERT(begin <= end && end <= length_, "the range is past the length");
  const uint32_t length = end - begin;
  if (length == length_) return this;
  if (is_short() && length != 0) {
    return NewShort(heap, length, packed() >> 8 * begin & ((Packed{1} << 8 * length) - 1));
  }
  if (const Error error = Flatten(heap); error != Error::kNone) return error;

  Cell& owner = HasFlag(kIndirect) ? *pieces().left : *this;
  const uint32_t owned = owner.type() == kType ? static_cast<String&>(owner).length_
                                               : static_cast<Store&>(owner).capacity();
  if (length < kMinWindowLength || length * kMaxWindowWaste < owned ||
      (is_wide() && !NeedsWide(utf16().substr(begin, length)))) {
    return is_wide() ? FromUtf16(heap, utf16().substr(begin, length))
                     : FromLatin1(heap, latin1().substr(begin, length));
  }
  auto* window = heap.NewSized<String>(sizeof(String) + sizeof(Pieces), length, is_wide());
  if (window == nullptr) return Error::kOutOfMemory;
  window->BecomeWindow(owner, bytes().data() + (size_t{begin} << (is_wide() ? 1 : 0)));
  return window;
}

std::string String::ToUtf8() const {
  if (is_flat() && !is_wide() && IsAscii(latin1())) return std::string(latin1());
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

int String::CompareLong(const String& other) const {
  if (!is_wide() && !other.is_wide()) return latin1().compare(other.latin1());
  for (uint32_t i = 0; i < std::min(length_, other.length_); ++i) {
    if (At(i) != other.At(i)) return At(i) - other.At(i);
  }
  return static_cast<int>(length_) - static_cast<int>(other.length_);
}

uint32_t String::ComputeHash() const {
  if (length_ == 0) return hash_ = 1;
  const std::string_view all = bytes();
  const auto of_the_rest = static_cast<uint32_t>(SecretHash()(all.substr(0, all.size() - 1)));
  return hash_ = std::max(of_the_rest + static_cast<unsigned char>(all.back()), 1U);
}

}  // namespace morphic
