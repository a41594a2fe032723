// A small, correct host, for tests that need maps and sites but no language: string keys, numbers
// for values, one prototype to an object, and a tracing collector.
//
//   FakeHost host;
//   LoadSite& site = host.NewSite<LoadSite>();
//   for (FakeObject* object : host.NewShapes(3, "x")) host.Load(site, *object, "x");
//   EXPECT_THAT(site, IsPolymorphic(3));
//
// It holds an Inspector, so failures show keys by name. For what it has no function, such as
// freezing, call maps() with the object's `map`.

#ifndef MORPHIC_TESTING_FAKE_HOST_H_
#define MORPHIC_TESTING_FAKE_HOST_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <initializer_list>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "morphic/ic/caches.h"
#include "morphic/ic/load_site.h"
#include "morphic/ic/store_site.h"
#include "morphic/runtime/runtime.h"
#include "morphic/testing/fake_object.h"
#include "morphic/testing/inspector.h"

namespace morphic::testing {

class FakeHost {
 public:
  using Fields = std::initializer_list<std::pair<std::string_view, Word>>;

  explicit FakeHost(const RuntimeOptions& runtime_options = {},
                    const CacheOptions& cache_options = {});
  ~FakeHost();

  Runtime& runtime() { return runtime_; }
  Maps& maps() { return runtime_.maps(); }
  Caches& caches() { return caches_; }

  // Keys live as long as the host.
  Key Intern(std::string_view name);

  // Setting up. At a limit these abort, with the reason.

  FakeObject& NewObject(Fields fields = {}, FakeObject* prototype = nullptr);
  // One object for each of `count` maps that no other object has. Each has `name`, in differing
  // slots, and its value is the object's position in the result.
  std::vector<FakeObject*> NewShapes(size_t count, std::string_view name = "x",
                                     FakeObject* prototype = nullptr);
  // It lives as long as the host.
  template <typename Kind>
  Kind& NewSite() {
    return NewBlock().at<Kind>(0);
  }

  // Reading, through the prototypes. None if nothing has the key.

  std::optional<Word> Load(LoadSite& site, FakeObject& object, std::string_view name);
  std::optional<Word> Load(KeyedLoadSite& site, FakeObject& object, std::string_view name);
  std::optional<Word> Load(MethodSite& site, FakeObject& object, std::string_view name);
  std::optional<Word> Load(KeyedMethodSite& site, FakeObject& object, std::string_view name);
  // Without a cache.
  std::optional<Word> Load(FakeObject& object, std::string_view name);

  bool Has(HasSite& site, FakeObject& object, std::string_view name);
  bool Has(KeyedHasSite& site, FakeObject& object, std::string_view name);

  // Changing. Each returns whether it succeeded; if not, last_error() says why.

  // A read-only property or an accessor refuses it, also an inherited one.
  bool Store(StoreSite& site, FakeObject& object, std::string_view name, Word value);
  bool Store(KeyedStoreSite& site, FakeObject& object, std::string_view name, Word value);
  // Without a cache.
  bool Store(FakeObject& object, std::string_view name, Word value);

  // Makes a plain own property, unless there is a permanent one.
  bool Define(DefineSite& site, FakeObject& object, std::string_view name, Word value);
  bool Define(KeyedDefineSite& site, FakeObject& object, std::string_view name, Word value);

  bool Delete(FakeObject& object, std::string_view name);
  bool SetAttributes(FakeObject& object, std::string_view name, Attributes attributes);
  // Null for none. The chain must not become a cycle.
  bool SetPrototype(FakeObject& object, FakeObject* prototype);
  FakeObject* PrototypeOf(const FakeObject& object) const;

  Error last_error() const { return last_error_; }

  // Collecting.

  // Lets the next collection free the object, unless a live one inherits from it.
  void Drop(FakeObject& object) { object.is_dropped_ = true; }
  // A full collection.
  void Collect();
  size_t object_count() const { return objects_.size(); }

 private:
  class Marker;

  SiteBlock& NewBlock();
  Result<Root> RootFor(FakeObject* prototype);
  bool Succeeded(Error error);

  template <typename Kind>
  std::optional<Word> CachedLoad(Kind& site, FakeObject& object, Key key);
  template <typename Kind>
  bool CachedHas(Kind& site, FakeObject& object, Key key);
  template <typename Kind>
  bool CachedWrite(Kind& site, Access access, FakeObject& object, Key key, Word value);

  std::optional<Word> ResolveLoad(Miss& miss, FakeObject& object, Key key);
  bool ResolveHas(Miss& miss, FakeObject& object, Key key);
  bool ResolveStore(Miss& miss, FakeObject& object, Key key, Word value);
  bool ResolveDefine(Miss& miss, FakeObject& object, Key key, Word value);
  bool FinishWrite(Miss& miss, FakeObject& object, const Change& change, Word value);

  Runtime runtime_;
  Caches caches_;
  Inspector inspector_;
  std::map<std::string, Key, std::less<>> keys_;
  std::vector<std::string> names_;  // By a key's word.
  std::list<FakeObject> objects_;
  std::deque<SiteBlock> blocks_;
  Root plain_root_;  // Of the objects with no prototype.
  size_t shapes_made_ = 0;
  Error last_error_ = Error::kNone;
};

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_FAKE_HOST_H_
