// The keys that the engine's own code uses.

#ifndef MORPHIC_JS_REALM_NAMES_H_
#define MORPHIC_JS_REALM_NAMES_H_

#include "morphic/runtime/key.h"
#include "morphic/runtime/value.h"

// clang-format off
#define JS_NAMES(V)                                                                              \
  V(empty, "") V(length, "length") V(name, "name") V(prototype, "prototype")                     \
  V(constructor, "constructor") V(callee, "callee") V(message, "message") V(cause, "cause")      \
  V(stack, "stack") V(to_string, "toString") V(to_locale_string, "toLocaleString")               \
  V(value_of, "valueOf") V(to_json, "toJSON") V(join, "join") V(raw, "raw") V(next, "next")      \
  V(done, "done") V(value, "value") V(return_, "return") V(get, "get") V(set, "set")             \
  V(add, "add") V(has, "has") V(keys, "keys") V(size, "size") V(writable, "writable")            \
  V(enumerable, "enumerable") V(configurable, "configurable") V(default_, "default")             \
  V(undefined, "undefined") V(null, "null") V(true_, "true") V(false_, "false")                  \
  V(boolean, "boolean") V(number, "number") V(string, "string") V(symbol, "symbol")              \
  V(object, "object") V(function, "function")

// Each is `Symbol.<text>`.
#define JS_SYMBOLS(V)                                                                            \
  V(async_iterator, "asyncIterator") V(has_instance, "hasInstance")                              \
  V(is_concat_spreadable, "isConcatSpreadable") V(iterator, "iterator") V(match, "match")        \
  V(match_all, "matchAll") V(replace, "replace") V(search, "search") V(species, "species")       \
  V(split, "split") V(to_primitive, "toPrimitive") V(to_string_tag, "toStringTag")               \
  V(unscopables, "unscopables")
// clang-format on

namespace morphic::js {

#define JS_KEY_MEMBER(member, text) Key member;
struct Names {
  JS_NAMES(JS_KEY_MEMBER)
};
struct Symbols {
  JS_SYMBOLS(JS_KEY_MEMBER)
};
#undef JS_KEY_MEMBER

inline Value ValueOf(Key key) { return Value::FromBits(key.word()); }

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_NAMES_H_
