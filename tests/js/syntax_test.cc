#include <pthread.h>

#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "absl/base/config.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/js/syntax/script.h"

namespace morphic::js {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Case {
  const char* code;
  const char* expected;
};

// "ok", or "line:column message".
std::string Outcome(std::string code) {
  const Source source("", std::move(code));
  const auto result = Parse(source);
  const auto* error = std::get_if<SyntaxError>(&result);
  return error ? source.Describe(error->position).substr(1) + " " + error->message : "ok";
}

std::unique_ptr<Script> Parsed(std::string code) {
  return std::get<std::unique_ptr<Script>>(Parse(Source("", std::move(code))));
}

template <typename T>
const T& FirstExpression(const Script& script) {
  return *script.top_level->body.at(0)->As<ast::ExpressionStatement>()->expression->As<T>();
}

// For each variable of that name: B if it is boxed, I if it needs its initial value, and a dot.
std::string Flags(const std::string& body, ast::Text name) {
  const auto script = Parsed("function test() {" + body + "}");
  std::string flags;
  for (const ast::Variable& variable : script->variables) {
    if (variable.name != name) continue;
    absl::StrAppend(&flags, variable.is_boxed ? "B" : "", variable.needs_initial_value ? "I" : "",
                    ".");
  }
  return flags;
}

std::string Repeat(const std::string& text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

std::string OutcomeOnSmallStack(std::string code) {
#if defined(NDEBUG) && !defined(ABSL_HAVE_ADDRESS_SANITIZER)
  constexpr size_t kStackBytes = 1500 << 10;
#else
  constexpr size_t kStackBytes = 5000 << 10;
#endif
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto run = [](void* text) -> void* {
    *static_cast<std::string*>(text) = Outcome(*static_cast<std::string*>(text));
    return nullptr;
  };
  pthread_t thread;
  if (pthread_create(&thread, &attributes, run, &code) == 0) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return code;
}

TEST(SyntaxTest, AcceptsValidCode) {
  // clang-format off
  for (const char* code : {
           "a\n++\nb", "do ; while (0) a", "a = b\n/c/g", "x = /[/]\\//gi", "a ?.5 : b",
           "a?.b?.[c]?.(d)", "a ||= b &&= c ?\?= d **= e", "(a ?? b) || c", "(-a) ** -b",
           "({a = 1, __proto__: b, __proto__: c} = d)", "[(a), b.c = 1, , ...[d]] = e",
           "({a = 1}, [b], ...c) => 0", "(a,) => f(a,)", "for ({a = 1} of b);",
           "for (var a = 0 in b);", "for (let in a);", "if (a) let\nb", "yield: await = async",
           "a: b: for (;;) continue a", "a: { break a }", "a: function f() {}",
           "{ function f() {} function f() {} }", "try {} catch (e) { var e }", "try {} catch {}",
           "function f(a, a) { var a; function a() {} }", "({get, set: 1, async() {}, get if() {}})",
           "class A { static; get; a\nb }", "f`\\u${a}\\1`", "`${`${{}}`}`",
           "class A { static static() {} a = () => super.b; static { new.target } }",
           "class A extends B { constructor() { () => super() } }", "a.\\u0069f = \\u{61}é",
           "<!-- a\n--> b", "'use strict' + 010",
       }) {
    // clang-format on
    EXPECT_EQ(Outcome(code), "ok") << code;
  }
}

TEST(SyntaxTest, AnErrorNamesItsPlaceAndCause) {
  constexpr Case kCases[] = {
      {"a b", "1:3 expected ';' but found 'b'"},
      {"f(1\n  2)", "2:3 expected ',' or ')' but found '2'"},
      {"'é' + ;", "1:7 expected an expression but found ';'"},
      {"a\r\nb\rc\u2028 )", "4:2 expected an expression"},
      {"\uFEFF)", "1:1 expected an expression"},
      {"a // \xFF", "1:6 the text is not valid UTF-8"},
      {"a \u00A7", "1:3 unexpected character U+00A7"},
      {"'a\nb'", "1:1 the string is not closed"},
      {"'\\u{110000}'", "1:2 invalid escape"},
      {"`\\1`", "1:1 invalid escape"},
      {"1__0", "1:3 expected a digit"},
      {"0b12", "1:4 a number cannot be followed"},
      {"v\\u0061r a", "1:1 expected an expression"},
      {"let a; var a", "1:12 'a' is already declared"},
      {"{ let a; { var a } }", "1:16 'a' is already declared"},
      {"function f(a) { let a }", "1:21 'a' is already declared"},
      {"(a, a) => 0", "1:5 'a' is already declared"},
      {"try {} catch ([e]) { var e }", "1:26 'e' is already declared"},
      {"const a;", "1:7 a constant needs an initialiser"},
      {"if (a) let b", "1:8 this declaration needs a block"},
      {"a: a: ;", "1:4 'a' is already a label"},
      {"a: { for (;;) continue a }", "1:24 'a' is not the label of a loop"},
      {"for (;;) () => { break }", "1:18 'break' is allowed only"},
      {"return", "1:1 'return' is allowed only"},
      {"a + b = c", "1:1 invalid target"},
      {"a?.b++", "1:1 invalid target"},
      {"([a]) = b", "1:2 invalid target"},
      {"([a.b]) => 0", "1:3 invalid target"},
      {"[...a,] = b", "1:5 nothing can follow"},
      {"[{a = 1}.b] = c", "1:5 expected ':'"},
      {"({__proto__: a, '__proto__': b})", "1:17 an object literal cannot set"},
      {"a + (b) => c", "1:1 expected parameters"},
      {"a ?? b || c", "1:3 '?\?' cannot be mixed"},
      {"-a ** b", "1:1 a unary expression before"},
      {"'use strict'; 010", "1:15 a number cannot have a leading zero"},
      {"'\\1'; 'use strict'", "1:1 strict code cannot have an octal"},
      {"function eval() { 'use strict' }", "1:10 'eval' cannot be declared"},
      {"(static) => { 'use strict' }", "1:2 'static' is a reserved word"},
      {"(a = 1) => { 'use strict' }", "1:14 \"use strict\" is not allowed"},
      {"'use strict'; delete (a)", "1:15 strict code cannot delete"},
      {"() => new.target", "1:7 'new.target' is allowed only"},
      {"({a: function() { super.b }})", "1:19 'super' is allowed only"},
      {"class A { constructor() { super() } }", "1:27 'super()' is allowed only"},
      {"class A { a = () => arguments }", "1:21 'arguments' is not allowed"},
      {"function* f() {}", "1:1 generators are not supported by morphic-js"},
      {"({*f() {}})", "1:3 generators are not supported"},
      {"async function f() {}", "1:1 async functions are not supported"},
      {"f(async () => 0)", "1:3 async functions are not supported"},
      {"class A { async f() {} }", "1:11 async functions are not supported"},
      {"await f()", "1:1 async functions are not supported"},
      {"import a from 'b'", "1:1 modules are not supported"},
      {"a = 1n", "1:5 BigInt literals are not supported"},
      {"a.#b", "1:3 private names are not supported"},
      {"with (a) {}", "1:1 'with' statements are not supported"},
      {"@a class B {}", "1:1 decorators are not supported"},
  };
  for (const auto& [code, expected] : kCases)
    EXPECT_THAT(Outcome(code), StartsWith(expected)) << code;
}

TEST(SyntaxTest, OnlyAnErrorThatMoreTextCouldMendIsUnfinished) {
  constexpr std::pair<const char*, bool> kCases[] = {{"f(", true},   {"{ a", true},  {"`a", true},
                                                     {"/* a", true}, {"f(]", false}, {"'a", false}};
  for (const auto& [code, expected] : kCases) {
    EXPECT_EQ(std::get<SyntaxError>(Parse(Source("", code))).is_unfinished, expected) << code;
  }
}

TEST(SyntaxTest, ReadsEachFormOfNumber) {
  constexpr std::pair<const char*, double> kCases[] = {
      {"1_0.2_5e+1", 102.5}, {".5", 0.5}, {"5.", 5},   {"0xfF", 255}, {"0o17", 15},
      {"0b1_0110", 22},      {"017", 15}, {"019", 19}, {"0", 0},      {"0x20000000000001", 0x1p53}};
  for (const auto& [code, expected] : kCases) {
    EXPECT_EQ(FirstExpression<ast::Number>(*Parsed(code)).value, expected) << code;
  }
}

TEST(SyntaxTest, ReadsEachFormOfEscape) {
  const auto script = Parsed("'\\n\\x41\\u0042\\u{1F600}😀\\103\\q\\\r\n'");
  EXPECT_TRUE(FirstExpression<ast::String>(*script).value == u"\nAB😀😀Cq");
}

TEST(SyntaxTest, AMarkAShebangAndCrLfChangeNothing) {
  const auto script = Parsed("\uFEFF#!/bin/js\r\nf`a\r\n\\n`\r\n");
  const auto* strings =
      FirstExpression<ast::Call>(*script).arguments.at(0)->As<ast::TemplateStrings>();
  EXPECT_TRUE(strings->cooked.at(0) == u"a\n\n");
  EXPECT_TRUE(strings->raw.at(0) == u"a\n\\n");
}

TEST(SyntaxTest, DeepNestingIsAnErrorAndFitsTheStack) {
  // clang-format off
  constexpr std::pair<const char*, const char*> kLevels[] = {
      {"(", ")"}, {"[", "]"}, {"{", "}"}, {"f(", ")"}, {"[{a:", "}]"}, {"`${", "}`"},
      {"", ".a"}, {"", "()"}, {"!", ""}, {"new ", ""}, {"a**", ""}, {"a=", ""}, {"a?b:", ""},
      {"a=>", ""}, {"if(a)", ""}, {"for(;;)", ""}, {"try{", "}finally{}"}, {"a||b&&c|d+(", ")"},
      {"function f(){", "}"}, {"(function(a=", "){})"}, {"({f(){", "}})"},
      {"class A{f(){", "}}"}, {"(class{a=", "})"}, {"(class extends ", "{})"}};
  // clang-format on
  for (const auto& [open, close] : kLevels) {
    const auto nested = [&](int depth) {
      return OutcomeOnSmallStack(Repeat(open, depth) + "a" + Repeat(close, depth));
    };
    EXPECT_EQ(nested(ast::kMaxNesting / 6), "ok") << open << close;
    EXPECT_THAT(nested(ast::kMaxNesting * 10), HasSubstr("nested more than")) << open << close;
  }
}

TEST(SyntaxTest, LongChainsAreNotNesting) {
  for (const char* link : {"a+", "a||", "a,", "if(a);else "}) {
    EXPECT_EQ(OutcomeOnSmallStack(Repeat(link, 50'000) + "a"), "ok") << link;
  }
}

TEST(ScopeTest, BoxesAndInitialValuesAreOnlyWhereNeeded) {
  constexpr Case kCases[] = {
      {"let x = 1; () => x", "."},
      {"let x = 1; () => x; x++", "B."},
      {"let x = () => x", "BI."},
      {"x; let x", "I."},
      {"let x = 1; function f() { x }", "BI."},
      {"let x = 1; { function f() { x } }", "."},
      {"switch (a) { case 0: let x = 1; case 1: () => x }", "BI."},
      {"for (const x of a) () => x", "."},
      {"for (const x of x);", "I."},
      {"(x) => () => x", "."},
      {"(x, y = 1) => () => x", "B."},
      {"(y = x, x) => 0", "I."},
      {"(x) => { function x() {} () => x }", "B."},
      {"(function(x) { f(arguments) })", "B."},
      {"(x = 1) => { var x = 2 }", ".."},
      {"try {} catch (x) { () => x }", "."},
      {"(class x { f() { x } })", "B."},
      {"(class x extends x {})", "I."},
      {"var x = 1; x", "."},
      {"var x; x = 1; if (a) x", "."},
      {"for (var x = 0; x < 1; x++); x", "."},
      {"for (var x in a) x", "."},
      {"for (var x in a); x", "I."},
      {"var x = x", "I."},
      {"var x; x += 1", "I."},
      {"var x; a && (x = 1); x", "I."},
      {"if (a) var x = 1; x", "I."},
      {"a: { break a; var x = 1 } x", "I."},
      {"try { var x = f() } finally { x }", "I."},
      {"do { continue; var x = 1 } while (x)", "I."},
      {"switch (a) { case 0: var x = 1; case 1: x }", "I."},
      {"var x = 1; () => x", "BI."},
      {"{ function x() {} }", ".I."},
      {"'use strict'; { function x() {} }", "."},
      {"let x; { function x() {} }", ".."},
  };
  for (const auto& [code, expected] : kCases) EXPECT_EQ(Flags(code, u"x"), expected) << code;
}

TEST(ScopeTest, OnlyADerivedConstructorBoxesThis) {
  EXPECT_EQ(Flags("() => this", u"this"), ".");
  EXPECT_EQ(Flags("(class extends A { constructor() { () => this } })", u"this"), "BI.");
}

TEST(ScopeTest, ArgumentsExistOnlyIfTheyEscape) {
  using enum ast::ArgumentsUse;
  constexpr std::pair<const char*, ast::ArgumentsUse> kCases[] = {
      {"(arguments) { arguments }", kNone},
      {"() { function arguments() {} arguments }", kNone},
      {"() { arguments[arguments.length]; f.apply(this, arguments) }", kPeeked},
      {"(a) { arguments.length }", kPeeked},
      {"(a) { 'use strict'; arguments[0] }", kPeeked},
      {"(a) { 'use strict'; a = arguments[0] }", kUnmapped},
      {"() { arguments[0]() }", kUnmapped},
      {"() { arguments[0] = 1 }", kUnmapped},
      {"() { () => arguments.length }", kUnmapped},
      {"(a) { arguments[0] }", kMapped},
      {"(a) { var arguments; return arguments }", kMapped},
  };
  for (const auto& [code, expected] : kCases) {
    const auto script = Parsed(absl::StrCat("(function", code, ")"));
    EXPECT_EQ(FirstExpression<ast::Function>(*script).arguments_use, expected) << code;
  }
}

TEST(ScopeTest, AFunctionCapturesOnceWhatItsInnerFunctionsUse) {
  const auto script = Parsed("(a, b) => c => d => a + a + c");
  const auto& outer = FirstExpression<ast::Function>(*script);
  const auto& middle = *outer.body.at(0)->As<ast::Return>()->value->As<ast::Function>();
  EXPECT_THAT(middle.captures, ElementsAre(outer.parameter_scope.variables.at(0)));
}

TEST(ScopeTest, AssignmentsAreTheOwnersInOrder) {
  const auto script = Parsed("a => { a = [a] = a++; () => a = 1 }");
  EXPECT_THAT(script->variables.at(0).assignments, ElementsAre(7, 12, 17));
}

TEST(ScopeTest, TopLevelNamesAreGlobals) {
  const auto script = Parsed("let a; var b, b; { let c; function d() {} }");
  std::u16string names;
  for (const Script::Global& global : script->globals) {
    names.append(global.name).append(global.is_hoisted_from_block ? u"?" : u"");
  }
  EXPECT_TRUE(names == u"abd?");
}

}  // namespace
}  // namespace morphic::js
