#include "morphic/objects/debug_print.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "morphic/objects/array.h"
#include "morphic/objects/string.h"
#include "morphic/objects/symbol.h"

namespace morphic {
namespace {

constexpr size_t kMaxShown = 32;

std::string BriefImmediate(Value value) {
  if (value.is_smi()) return absl::StrCat(value.as_smi());
  if (value.is_double()) {
    std::array<char, 32> digits = {};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), value.as_double()).ptr};
  }
  if (value.is_boolean()) return value.as_boolean() ? "true" : "false";
  return value.is_hole() ? "<hole>" : value.is_null() ? "null" : "undefined";
}

std::string Brief(const Vm& vm, Value value) {
  if (!value.is_cell()) return BriefImmediate(value);
  if (const auto* string = As<String>(value)) {
    return absl::StrCat("\"", absl::Utf8SafeCEscape(string->ToUtf8()), "\"");
  }
  if (const auto* symbol = As<Symbol>(value)) return NameOf(symbol->key());
  return absl::StrCat("<", vm.heap().NameOf(value.as_cell()->type()), ">");
}

std::string WithAttributes(const Vm& vm, Element property) {
  std::vector<const char*> words;
  if (HasAny(property.attributes, Attributes::kReadOnly)) words.push_back("read-only");
  if (HasAny(property.attributes, Attributes::kHidden)) words.push_back("hidden");
  if (HasAny(property.attributes, Attributes::kPermanent)) words.push_back("permanent");
  const std::string value = Brief(vm, property.value);
  return words.empty() ? value : absl::StrCat(value, " (", absl::StrJoin(words, ", "), ")");
}

std::string List(std::vector<std::string> items, size_t total) {
  if (total > items.size()) items.push_back(absl::StrCat("... ", total - items.size(), " more"));
  return absl::StrJoin(items, ", ");
}

std::string ListElements(const Vm& vm, const Elements& elements) {
  std::vector<std::string> items;
  if (!elements.is_dictionary()) {
    for (uint32_t i = 0; i < elements.initialised_length() && i < kMaxShown; ++i) {
      items.push_back(Brief(vm, elements.Find(i).value));
    }
    return List(items, elements.initialised_length());
  }
  std::map<uint32_t, Element> lowest;
  elements.ForEach([&](uint32_t index, Element element) {
    lowest[index] = element;
    if (lowest.size() > kMaxShown) lowest.erase(std::prev(lowest.end()));
  });
  items.reserve(lowest.size());
  for (const auto& [index, element] : lowest) {
    items.push_back(absl::StrCat(index, ": ", WithAttributes(vm, element)));
  }
  return List(items, elements.count());
}

std::string ListProperties(const Vm& vm, const Object& object) {
  std::vector<std::string> items;
  for (uint32_t cursor = 0;
       const std::optional<Property> next = vm.maps().Next(object.map(), cursor);) {
    if (items.size() == kMaxShown) break;
    items.push_back(absl::StrCat(NameOf(next->key), ": ",
                                 WithAttributes(vm, {object.slot(next->slot), next->attributes})));
  }
  return List(items, vm.maps().KeyCount(object.map()));
}

std::string DescribeObject(const Vm& vm, const Object& object) {
  constexpr const char* kLevels[] = {"", ", not extensible", ", sealed", ", frozen"};
  const MapId map = object.map();
  std::string text = absl::StrCat(vm.heap().NameOf(object.type()),
                                  vm.maps().IsOwned(map) ? " (owned map " : " (map ", map.number(),
                                  kLevels[static_cast<size_t>(vm.maps().IntegrityOf(map))]);
  const Array* holder = object.element_holder();
  if (holder != nullptr) absl::StrAppend(&text, ", ", NameOf(holder->kind()));
  if (holder == &object) absl::StrAppend(&text, ", length ", holder->length());
  text += ")";
  if (holder != nullptr) absl::StrAppend(&text, " [", ListElements(vm, holder->elements()), "]");
  if (holder != &object || vm.maps().KeyCount(map) != 0) {
    absl::StrAppend(&text, " {", ListProperties(vm, object), "}");
  }
  return text;
}

}  // namespace

std::string DebugPrintImmediate(Value value) {
  MORPHIC_ASSERT(!value.is_cell(), "a cell needs its VM");
  const char* form = value.is_smi() ? " (SMI)" : value.is_double() ? " (double)" : "";
  return BriefImmediate(value) + form;
}

std::string DebugPrint(const Vm& vm, Value value) {
  if (!value.is_cell()) return DebugPrintImmediate(value);
  if (const auto* object = As<Object>(value)) return DescribeObject(vm, *object);
  const std::string brief = Brief(vm, value);
  const auto* string = As<String>(value);
  const char* form = string == nullptr       ? ""
                     : string->is_interned() ? ", interned"
                     : string->is_flat()     ? ""
                                             : ", rope";
  return absl::StrCat(brief, " (map ", value.as_cell()->map().number(), form, ")");
}

std::string NameOf(PropertyKey key) {
  if (key.is_index()) return absl::StrCat(key.index());
  if (const auto* string = As<String>(key.value())) return string->ToUtf8();
  const auto* description = As<String>(As<Symbol>(key.value())->description());
  return absl::StrCat("Symbol(", description != nullptr ? description->ToUtf8() : "", ")");
}

}  // namespace morphic
