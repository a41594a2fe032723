#include "morphic/js/inspect.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "morphic/js/builtins/collections.h"
#include "morphic/js/builtins/json_text.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/bytecode/code.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/error_object.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/debug_print.h"

namespace morphic::js {
namespace {

// More than these is more than a person reads.
constexpr size_t kMaxShownDepth = 3;
constexpr size_t kMaxShownItems = 100;
constexpr uint32_t kMaxShownUnits = 10'000;

// What stands between an object's brackets.
class ShownItems {
 public:
  // Past the limit, an item is only counted.
  Error Add(absl::FunctionRef<Result<std::string>()> show) {
    if (++count_ > kMaxShownItems) return Error::kNone;
    const std::string item = JS_TRY(show());
    absl::StrAppend(&text_, count_ == 1 ? "" : ", ", item);
    return Error::kNone;
  }

  std::string Join() const {
    if (count_ <= kMaxShownItems) return text_;
    return absl::StrCat(text_, ", ... ", count_ - kMaxShownItems, " more");
  }

 private:
  std::string text_;
  size_t count_ = 0;
};

bool NeedsNoQuotes(const std::string& name) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '$'; };
  return !name.empty() && !absl::ascii_isdigit(name[0]) && std::ranges::all_of(name, is_plain);
}

class Inspector {
 public:
  explicit Inspector(Realm& realm) : realm_(realm), vm_(realm.vm()) {}

  Result<std::string> ShowValue(Value value) {
    if (auto* object = As<Object>(value)) return ShowObject(*object);
    if (auto* string = As<String>(value)) return Quote(*string);
    if (value.is_double() && value.as_double() == 0 && std::signbit(value.as_double())) {
      return std::string("-0");
    }
    return Show(realm_, value);
  }

 private:
  Result<std::string> Quote(String& string) {
    const uint32_t length = std::min(string.length(), kMaxShownUnits);
    String& start = *JS_TRY(string.Substring(vm_.heap(), 0, length));
    JS_TRY(start.Flatten(vm_.heap()));
    JsonText text(vm_.heap());
    text.AppendQuoted(start);
    std::string quoted = JS_TRY(text.Finish())->ToUtf8();
    if (length < string.length())
      absl::StrAppend(&quoted, "... ", string.length() - length, " more");
    return quoted;
  }

  Result<std::string> ShowObject(Object& object) {
    if (std::ranges::count(ancestors_, &object) != 0) return std::string("[Circular]");
    const std::string type =
        TextAt(As<Object>(DataAt(&object, realm_.names().constructor)), realm_.names().name);
    const std::string summary = JS_TRY(Summarise(object, type));
    if (ancestors_.size() == kMaxShownDepth) {
      return summary.empty() ? absl::StrCat("[", type.empty() ? "Object" : type, "]") : summary;
    }

    ShownItems items;
    ancestors_.push_back(&object);
    JS_TRY(AddEntries(object, items));
    JS_TRY(AddProperties(object, items));
    ancestors_.pop_back();

    const std::string inside = items.Join();
    if (!summary.empty())
      return inside.empty() ? summary : absl::StrCat(summary, " {", inside, "}");
    const bool is_array = object.type() == Array::kType;
    const bool is_plain = type.empty() || type == (is_array ? "Array" : "Object");
    return absl::StrCat(is_plain ? "" : type + " ", is_array ? "[" : "{", inside,
                        is_array ? "]" : "}");
  }

  // Empty for an object that is nothing but its items.
  Result<std::string> Summarise(Object& object, const std::string& type) {
    const Value value(&object);
    if (AsFunction(value) != nullptr) {
      const auto* script = As<ScriptFunction>(value);
      const bool is_class = script != nullptr && script->code->is_class_constructor();
      const std::string name = TextAt(&object, realm_.names().name);
      return absl::StrCat(is_class ? "[class" : "[Function", name.empty() ? "" : " ", name, "]");
    }
    if (As<ErrorObject>(value) != nullptr) {
      const std::string message = TextAt(&object, realm_.names().message);
      return absl::StrCat("[", TextAt(&object, realm_.names().name), message.empty() ? "" : ": ",
                          message, "]");
    }
    if (Unwrap(value) == value) return std::string();
    const std::string wrapped = JS_TRY(ShowValue(Unwrap(value)));
    return absl::StrCat("[", type, " ", wrapped, "]");
  }

  Error AddEntries(Object& object, ShownItems& items) {
    const OrderedTable* map = As<MapObject>(Value(&object));
    const OrderedTable* table = map != nullptr ? map : As<SetObject>(Value(&object));
    if (table == nullptr) return Error::kNone;
    for (OrderedTable::Cursor cursor; const Value* entry = table->Next(cursor);) {
      JS_TRY(items.Add([&]() -> Result<std::string> {
        std::string key = JS_TRY(ShowValue(*entry));
        if (map == nullptr) return key;
        return key + " => " + JS_TRY(ShowValue(map->ValueIn(entry)));
      }));
    }
    return Error::kNone;
  }

  Error AddProperties(Object& object, ShownItems& items) {
    const Array* array = As<Array>(Value(&object));
    const bool is_string = object.type() == StringWrapper::kType;
    uint32_t next_index = 0;
    const auto add_holes_before = [&](uint32_t index) {
      const uint32_t holes = index - std::exchange(next_index, index);
      if (holes == 0) return Error::kNone;
      return items.Add(
          [&]() -> Result<std::string> { return absl::StrCat("<", holes, " empty>"); });
    };
    JS_TRY(ForEachOwnKey(vm_, object, {.symbols = true}, [&](PropertyKey key) {
      if (is_string && key.is_index()) return Error::kNone;  // The summary has them.
      const bool is_element = array != nullptr && key.is_index();
      if (array != nullptr) JS_TRY(add_holes_before(is_element ? key.index() : array->length()));
      if (is_element) ++next_index;
      return items.Add([&]() -> Result<std::string> {
        const OwnProperty own = JS_TRY(GetOwn(vm_, object, key));
        const std::string label = is_element ? "" : JS_TRY(ShowKey(key)) + ": ";
        if (HasAny(own.attributes, Attributes::kAccessor)) return label + "[Accessor]";
        return label + JS_TRY(ShowValue(own.value));
      });
    }));
    return array != nullptr ? add_holes_before(array->length()) : Error::kNone;
  }

  Result<std::string> ShowKey(PropertyKey key) {
    std::string name = NameOf(key);
    if (key.is_symbol()) return absl::StrCat("[", name, "]");
    if (key.is_index() || NeedsNoQuotes(name)) return name;
    return Quote(*key.name().AsPointer<String>());
  }

  // The nearest data property of that name on the prototype chain, or undefined.
  Value DataAt(const Object* object, Key key) const {
    for (; object != nullptr; object = vm_.PrototypeOf(*object)) {
      const OwnProperty own = OrdinaryGetOwn(vm_, *object, key);
      if (!own.value.is_hole() && !HasAny(own.attributes, Attributes::kAccessor)) return own.value;
    }
    return {};
  }

  std::string TextAt(const Object* object, Key key) const {
    const auto* text = As<String>(DataAt(object, key));
    return text != nullptr ? text->ToUtf8() : "";
  }

  Realm& realm_;
  Vm& vm_;
  std::vector<const Object*> ancestors_;  // The frames that show them keep them alive.
};

}  // namespace

Result<std::string> Inspect(Realm& realm, Value value) { return Inspector(realm).ShowValue(value); }

}  // namespace morphic::js
