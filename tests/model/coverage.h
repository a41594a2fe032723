// What the runs have exercised, so that the test can show that it is not vacuous.

#ifndef MORPHIC_TESTS_MODEL_COVERAGE_H_
#define MORPHIC_TESTS_MODEL_COVERAGE_H_

#include <cstdint>
#include <set>
#include <tuple>
#include <utility>

#include "morphic/ic/access.h"
#include "morphic/ic/handler.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/events.h"

namespace morphic::model_test {

// Where a hit came from.
enum class Source : uint8_t {
  kNamedMonomorphic,
  kNamedPolymorphic,
  kNamedMegamorphic,
  kKeyedMonomorphic,
  kKeyedPolymorphic,
  kKeyedMegamorphic,
  kNoSite,
};

struct Coverage {
  std::set<std::pair<Access, Source>> sources_hit;
  std::set<std::pair<Access, HandlerKind>> handlers_hit;
  std::set<std::pair<SiteState, SiteState>> transitions;
  std::set<MissReason> miss_reasons;
  std::set<GuardScope> guards_fired;
  std::set<Error> errors;

  int ids_reused = 0;
  int key_words_reused = 0;
  int purges = 0;
  int sweeps_in_mid_miss = 0;
  int changes_while_marking = 0;
  int changes_while_sweeping = 0;
  int owned_maps_renewed = 0;
  int owned_maps_shared_again = 0;
  int holders_compacted = 0;
  int fallbacks_reassigned = 0;
  int stub_cache_full = 0;
  int compiled_reads = 0;
  int deoptimisations = 0;
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_COVERAGE_H_
