// reach PRELUDE PROGRAM...: fails unless the generated programs, between them, leave each kind of
// site in each of its states, and have each specialised instruction and many fused ones.

#include <cstddef>
#include <cstdio>
#include <memory>
#include <set>
#include <string>
#include <tuple>

#include "morphic/js/engine.h"
#include "morphic/js/interpreter/sequences.h"
#include "morphic/js/shell/host.h"

namespace morphic::js {
namespace {

using enum Access;
using enum Op;

struct SiteKind {
  const char* name;
  Access access;
  bool is_keyed;
  SiteState last_state = SiteState::kMegamorphic;
};

constexpr SiteKind kSiteKinds[] = {
    {"load", kLoad, false},
    {"keyed load", kLoad, true},
    {"store", kStore, false},
    {"keyed store", kStore, true},
    {"define", kDefine, false},
    {"keyed define", kDefine, true},
    {"keyed has", kHas, true},
    {"instanceof", kInstanceOf, true},
    {"for-in", kEnumerate, false},
    {"index", kIndex, false},
    {"global", kGlobal, false, SiteState::kMonomorphic},  // There is one global object.
};

constexpr Op kSpecialised[] = {
    kLoadGlobalConstant, kLoadGlobalBox, kStoreGlobalBox, kAddStrings,       kAdd,
    kSubtract,           kMultiply,      kGetField,       kGetConstant,      kGetArrayLength,
    kCallGetter,         kSetField,      kAddField,       kGetSmiElement,    kGetDoubleElement,
    kGetTaggedElement,   kGetAnyKey,     kSetSmiElement,  kSetDoubleElement, kSetTaggedElement,
    kSetAnyKey};

// Most fused instructions are for numeric loops, which have no cache to go stale.
constexpr size_t kLeastFused = kFusesAll ? 50 : 3;

class Reach {
 public:
  void Run(const NamedText& prelude, const NamedText& program) {
    const std::unique_ptr<Engine> engine = NewEngine({.output = nowhere_.get()});
    for (const NamedText& script : {prelude, program}) {
      const absl::Status status = engine->Run(script.name, script.text).status();
      if (!status.ok()) Die(status.message());
    }
    for (const char* name : {"s0Access", "s1Access"}) {
      Note(*As<ScriptFunction>(*engine->Run("name", name))->code);
    }
    engine->vm().caches().ForEachSite([&](Site& site) {
      sites_.emplace(Access{site.raw().access}, site.raw().keyed != 0, site.state());
    });
  }

  // Says what is missing.
  bool IsFull() const {
    bool is_full = fused_.size() >= kLeastFused;
    std::printf("%zu of %zu fused instructions are reached\n", fused_.size(),
                kSequences.size() - kOpCount);
    for (const SiteKind& kind : kSiteKinds) {
      for (const SiteState state :
           {SiteState::kMonomorphic, SiteState::kPolymorphic, SiteState::kMegamorphic}) {
        if (state > kind.last_state || sites_.contains({kind.access, kind.is_keyed, state}))
          continue;
        std::printf("no %s site is %s\n", kind.name, NameOf(state));
        is_full = false;
      }
    }
    for (const Op op : kSpecialised) {
      if (ops_.contains(op)) continue;
      std::printf("no instruction is operation %d of ops.h\n", static_cast<int>(op));
      is_full = false;
    }
    return is_full;
  }

 private:
  void Note(const Code& code) {
    for (const Instruction& instruction : code.details->instructions) {
      ops_.insert(instruction.op);
      const auto dispatch = Read<DispatchCode>(code.bytes() + instruction.offset);
      if (dispatch >= kOpCount) fused_.insert(dispatch);
    }
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> nowhere_{std::tmpfile(), std::fclose};
  std::set<std::tuple<Access, bool, SiteState>> sites_;
  std::set<Op> ops_;
  std::set<DispatchCode> fused_;
};

}  // namespace
}  // namespace morphic::js

int main(int argc, char** argv) {
  if (argc < 3) morphic::js::Die("name the prelude and some programs");
  const morphic::js::NamedText prelude = morphic::js::ReadFileOrDie(argv[1]);
  morphic::js::Reach reach;
  for (int i = 2; i < argc; ++i) reach.Run(prelude, morphic::js::ReadFileOrDie(argv[i]));
  return reach.IsFull() ? 0 : 1;
}
