// JSON.stringify.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "morphic/js/builtins/collections.h"
#include "morphic/js/builtins/json.h"
#include "morphic/js/builtins/json_text.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/symbol.h"

namespace morphic::js {
namespace {

// The objects that are being written. The writer's frames keep them alive.
class Ancestors {
 public:
  size_t depth() const { return depth_; }

  // False if the object is one already.
  bool Enter(const Object* object) {
    const auto end = outer_.begin() + std::min(depth_, kScanned);
    if (std::find(outer_.begin(), end, object) != end) return false;
    if (depth_ < kScanned) {
      *end = object;
    } else if (!inner_.insert(object).second) {
      return false;
    }
    ++depth_;
    return true;
  }
  void Leave(const Object* object) {
    if (--depth_ >= kScanned) inner_.erase(object);
  }

 private:
  // Few documents are deeper, and scanning so many is quicker than hashing.
  static constexpr size_t kScanned = 16;

  size_t depth_ = 0;
  std::array<const Object*, kScanned> outer_;
  absl::flat_hash_set<const Object*> inner_;
};

bool IsWritable(Value value) {
  return !value.is_undefined() && As<Symbol>(value) == nullptr && AsFunction(value) == nullptr;
}

class Writer {
 public:
  explicit Writer(Realm& realm) : realm_(realm), text_(realm.heap()) {}

  Result<Value> Stringify(Value value, Value replacer, Value space) {
    replacer_ = AsFunction(replacer);
    if (auto* list = As<Array>(replacer)) JS_TRY(ChooseKeys(*list));
    if (!space.is_undefined()) JS_TRY(ChooseIndent(JS_TRY(ToPlain(space))));
    Object* holder = nullptr;  // Only a replacer sees it.
    if (replacer_ != nullptr) {
      holder = JS_TRY(realm_.NewObject());
      JS_TRY(realm_.Define(*holder, realm_.names().empty, value));
    }
    value = JS_TRY(Prepare(holder, realm_.names().empty, value));
    if (!IsWritable(value)) return Value();
    JS_TRY(Write(value));
    return AsValue(text_.Finish());
  }

 private:
  Error ChooseKeys(Array& list) {
    chosen_keys_ = JS_TRY(realm_.vm().New<SetObject>(nullptr));
    for (uint32_t i = 0, length = list.length(); i < length; ++i) {
      const Value item = JS_TRY(realm_.Get(list, PropertyKey::Index(i)));
      if (!Unwrap(item).is_number() && As<String>(Unwrap(item)) == nullptr) continue;
      const PropertyKey key = JS_TRY(ToPropertyKey(realm_, item));
      JS_TRY(chosen_keys_->Put(realm_.heap(), JS_TRY(ProbeFor(realm_, key.value()))));
    }
    return Error::kNone;
  }

  Error ChooseIndent(Value space) {
    constexpr uint32_t kMaxIndent = 10;
    if (space.is_number() && space.as_number() >= 1) {
      const auto width = static_cast<size_t>(std::min<double>(space.as_number(), kMaxIndent));
      indent_ = JS_TRY(realm_.NewString(std::string(width, ' ')));
    } else if (auto* text = As<String>(space); text != nullptr && text->length() != 0) {
      indent_ = JS_TRY(text->Substring(realm_.heap(), 0, std::min(text->length(), kMaxIndent)));
      JS_TRY(indent_->Flatten(realm_.heap()));
    }
    return Error::kNone;
  }

  // Takes a number, string or boolean out of its wrapper.
  Result<Value> ToPlain(Value value) {
    const Value inner = Unwrap(value);
    if (inner == value || As<Symbol>(inner) != nullptr) return value;
    if (inner.is_boolean()) return inner;
    return inner.is_number() ? ToNumberValue(realm_, value) : AsValue(ToString(realm_, value));
  }

  // What is to be written for a property's value.
  MORPHIC_ALWAYS_INLINE Result<Value> Prepare(Object* holder, PropertyKey key, Value value) {
    if (replacer_ == nullptr && As<Object>(value) == nullptr) return value;
    return Replace(holder, key, value);
  }

  Result<Value> Replace(Object* holder, PropertyKey key, Value value) {
    if (As<Object>(value) != nullptr) {
      const Value to_json = JS_TRY(realm_.Get(value, &Names::to_json));
      if (AsFunction(to_json) != nullptr) {
        value = JS_TRY(realm_.Call(to_json, value, {JS_TRY(KeyToValue(realm_, key))}));
      }
    }
    if (replacer_ != nullptr) {
      const Value name = JS_TRY(KeyToValue(realm_, key));
      value = JS_TRY(realm_.Call(Value(replacer_), Value(holder), {name, value}));
    }
    return value.is_cell() && value.as_cell()->type() == Object::kType ? value : ToPlain(value);
  }

  MORPHIC_ALWAYS_INLINE Error Write(Value value) {
    if (value.is_smi()) {
      text_.AppendInteger(value.as_smi());
    } else if (auto* string = As<String>(value)) {
      JS_TRY(string->Flatten(realm_.heap()));
      text_.AppendQuoted(*string);
    } else {
      return WriteOther(value);
    }
    return text_.error();
  }

  Error WriteOther(Value value) {
    if (const auto* raw = As<RawJson>(value)) {
      text_.Append(raw->text());
    } else if (value.is_boolean()) {
      value.as_boolean() ? text_.Append("true") : text_.Append("false");
    } else if (value.is_number() && std::isfinite(value.as_double())) {
      NumberBuffer buffer;
      text_.Append(PrintNumber(value, buffer));
    } else if (value.is_cell() && IsWritable(value)) {
      return WriteNested(*As<Object>(value));
    } else {
      text_.Append("null");
    }
    return text_.error();
  }

  MORPHIC_ALWAYS_INLINE void BreakLine() {
    if (indent_ == nullptr) return;
    text_.Append('\n');
    for (size_t i = 0; i < ancestors_.depth(); ++i) text_.Append(*indent_);
  }

  MORPHIC_NOINLINE Error WriteNested(Object& object) {
    JS_TRY(realm_.CheckNativeStack());
    if (!ancestors_.Enter(&object)) {
      return realm_.ThrowTypeError("JSON cannot hold an object that contains itself");
    }
    auto* array = As<Array>(Value(&object));
    text_.Append(array != nullptr ? '[' : '{');
    const size_t start = text_.length();
    JS_TRY(array != nullptr ? WriteElements(*array) : WriteProperties(object));
    ancestors_.Leave(&object);
    if (text_.length() != start) BreakLine();
    text_.Append(array != nullptr ? ']' : '}');
    return text_.error();
  }

  Error WriteElements(Array& array) {
    Vm& vm = realm_.vm();
    for (uint32_t i = 0, length = array.length(); i < length; ++i) {
      if (i != 0) text_.Append(',');
      BreakLine();
      const Value element = JS_TRY(GetElement(vm, array, i, vm.index_site()));
      JS_TRY(Write(JS_TRY(Prepare(&array, PropertyKey::Index(i), element))));
    }
    return Error::kNone;
  }

  Error WriteProperties(Object& object) {
    const size_t start = text_.length();
    const auto write = [&](PropertyKey key, OwnProperty own) {
      const Value value = JS_TRY(Prepare(&object, key, JS_TRY(GetKnown(realm_, object, key, own))));
      if (!IsWritable(value)) return Error::kNone;
      if (text_.length() != start) text_.Append(',');
      BreakLine();
      WriteKey(key);
      return Write(value);
    };
    if (chosen_keys_ == nullptr) return ForEachOwn(realm_.vm(), object, kEnumerableNames, write);
    for (OrderedTable::Cursor cursor; const Value* key = chosen_keys_->Next(cursor);) {
      JS_TRY(write(PropertyKey::FromValue(*key), OwnProperty()));
    }
    return Error::kNone;
  }

  MORPHIC_ALWAYS_INLINE void WriteKey(PropertyKey key) {
    if (key.is_index()) {
      text_.Append('"');
      text_.AppendInteger(key.index());
      text_.Append('"');
    } else {
      text_.AppendQuoted(*key.name().AsPointer<String>());
    }
    text_.Append(':');
    if (indent_ != nullptr) text_.Append(' ');
  }

  Realm& realm_;
  JsonText text_;
  Ancestors ancestors_;
  Object* replacer_ = nullptr;
  SetObject* chosen_keys_ = nullptr;  // Of PropertyKeys.
  String* indent_ = nullptr;
};

}  // namespace

Result<Value> StringifyJson(Realm& realm, Arguments arguments) {
  return Writer(realm).Stringify(arguments[0], arguments[1], arguments[2]);
}

}  // namespace morphic::js
