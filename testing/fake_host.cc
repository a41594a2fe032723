// Keys, objects and changes that no site caches. See also fake_host_access.cc and
// fake_host_collector.cc.

#include "morphic/testing/fake_host.h"

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace morphic::testing {
namespace {

// NewShapes puts its key in this many different slots.
constexpr size_t kSlotSpread = 4;

// A test cannot go on without the object or site that it asked for.
void Require(Error error) {
  if (error == Error::kNone) return;
  std::fprintf(stderr, "FakeHost cannot set up the test: %s\n", Describe(error));
  std::abort();
}

}  // namespace

FakeHost::FakeHost(const RuntimeOptions& runtime_options, const CacheOptions& cache_options)
    : runtime_(runtime_options),
      caches_(runtime_, cache_options),
      inspector_(caches_, [this](Key key) {
        return key.word() < names_.size() ? names_[key.word()] : std::to_string(key.word());
      }) {}

FakeHost::~FakeHost() = default;

Key FakeHost::Intern(std::string_view name) {
  if (const auto found = keys_.find(name); found != keys_.end()) return found->second;
  const Key key(names_.size());
  keys_.emplace(names_.emplace_back(name), key);
  return key;
}

FakeObject& FakeHost::NewObject(Fields fields, FakeObject* prototype) {
  const Result<Root> root = RootFor(prototype);
  Require(root.error());
  FakeObject& object = objects_.emplace_back();
  object.map = root->map();
  for (const auto& [name, value] : fields) {
    Miss uncached;
    if (!ResolveDefine(uncached, object, Intern(name), value)) Require(last_error_);
  }
  return object;
}

std::vector<FakeObject*> FakeHost::NewShapes(size_t count, std::string_view name,
                                             FakeObject* prototype) {
  std::vector<FakeObject*> shapes(count);
  for (size_t i = 0; i < count; ++i) {
    shapes[i] = &NewObject({}, prototype);
    const auto define = [&](std::string_view key, Word value) {
      Miss uncached;
      if (!ResolveDefine(uncached, *shapes[i], Intern(key), value)) Require(last_error_);
    };
    // No position is this large, so a read of the wrong slot shows.
    constexpr Word kFiller = ~Word{0};
    for (size_t pad = 0; pad < i % kSlotSpread; ++pad) define("pad" + std::to_string(pad), kFiller);
    define(name, i);
    define("shape" + std::to_string(shapes_made_++), kFiller);
  }
  return shapes;
}

bool FakeHost::Delete(FakeObject& object, std::string_view name) {
  const Change change = maps().Delete(object.map, Intern(name));
  if (change.ok()) change.MoveValues(object.values.data());
  return Succeeded(change.error());
}

bool FakeHost::SetAttributes(FakeObject& object, std::string_view name, Attributes attributes) {
  return Succeeded(maps().SetAttributes(object.map, Intern(name), attributes).error());
}

bool FakeHost::SetPrototype(FakeObject& object, FakeObject* prototype) {
  const Result<Root> root = RootFor(prototype);
  return Succeeded(root.ok() ? maps().ChangeRoot(object.map, *root).error() : root.error());
}

FakeObject* FakeHost::PrototypeOf(const FakeObject& object) const {
  return PointerIn<FakeObject>(runtime_.maps().TraitsOf(object.map).word);
}

SiteBlock& FakeHost::NewBlock() {
  Result<SiteBlock> block = caches_.NewSites(1);
  Require(block.error());
  return blocks_.emplace_back(std::move(block).value());
}

Result<Root> FakeHost::RootFor(FakeObject* prototype) {
  Root& root = prototype != nullptr ? prototype->heirs_ : plain_root_;
  if (!root.map()) {
    const Result<Root> made = maps().NewRoot({.word = WordOf(prototype)});
    if (!made.ok()) return made;
    root = *made;
  }
  return root;
}

bool FakeHost::Succeeded(Error error) {
  if (error != Error::kNone) last_error_ = error;
  return error == Error::kNone;
}

}  // namespace morphic::testing
