// Sequences of calls to <morphic/objects.h>, with arguments of right and wrong types, also from
// inside getters and visitors. Each is run with caches and without, and the results must agree
// unless a limit was met.

#include <morphic/objects.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/fuzz/target.h"

namespace morphic::fuzz {
namespace {

// Low enough that filling it is quick.
constexpr size_t kMaxBytes = size_t{1} << 20;
// A generic path takes a step for each index of its range, even where there is no element.
constexpr uint32_t kLongestRange = 2000;
constexpr size_t kNames = 3;
constexpr int kMaxDepth = 2;
constexpr int kMaxVisits = 20;

// The functions that take a site. Each has one for each name.
enum Use : uint8_t {
  kGet,
  kSet,
  kSetFrom,
  kDefine,
  kGlobal,
  kGetKeyed,
  kSetKeyed,
  kHas,
  kIndex,
  kKeys,
  kInherits,
  kUses
};

class Program {
 public:
  Program(Choices choices, bool has_caches) : choose_(choices) {
    morphic_vm_options options = {};
    options.runtime.max_bytes = kMaxBytes;
    options.runtime.max_maps = choose_.OneOf({0, 0, 0, 30});
    options.runtime.max_shared_keys = choose_.OneOf({0, 2});
    options.runtime.max_stub_cache_bytes = choose_.OneOf({0, 600});
    options.runtime.min_purge_batch = choose_.OneOf({0, 2});
    const auto mode = choose_.OneOf({MORPHIC_CACHES_ON, MORPHIC_CACHES_ON, MORPHIC_CACHES_VERIFY});
    options.runtime.mode = has_caches ? mode : MORPHIC_CACHES_OFF;
    options.nursery_bytes = choose_.OneOf({0, 1});
    options.stress = choose_.Below(4) == 3 && has_caches;
    options.quiet_milliseconds = choose_.OneOf({0.0, 0.001});
    options.context = this;
    options.call = [](morphic_vm* vm, morphic_value, morphic_value, const morphic_value*, size_t,
                      morphic_value* result) { return Of(vm).Interrupt(*result = Of(vm).Any()); };
    options.trace_roots = [](morphic_vm* vm, morphic_tracer* tracer) {
      morphic_visit(tracer, Of(vm).values_.data(), Of(vm).values_.size());
      morphic_visit(tracer, Of(vm).names_.data(), kNames);
    };
    values_.fill(MORPHIC_UNDEFINED);
    names_.fill(MORPHIC_UNDEFINED);
    const morphic_type_traits box = BoxTraits();
    const bool failed = morphic_new_vm(&options, &vm_) ||
                        morphic_new_sites(morphic_vm_runtime(vm_), kUses * kNames, &sites_) ||
                        morphic_new_allocation_site(vm_, &allocation_site_) ||
                        morphic_new_handle(vm_, MORPHIC_NULL, /*is_weak=*/true, &weak_) ||
                        morphic_define_type(vm_, &box, &box_type_) ||
                        morphic_intern(vm_, "x", 1, names_.data()) ||
                        morphic_intern(vm_, "length", 6, &names_[1]) ||
                        morphic_new_symbol(vm_, names_[0], &names_[2]);
    Require(!failed, "the VM starts");
  }
  ~Program() {
    morphic_free_handle(vm_, weak_);
    morphic_free_allocation_site(vm_, allocation_site_);
    morphic_free_sites(sites_);
    morphic_free_vm(vm_);
  }

  void Run() {
    while (!choose_.empty()) Step();
    Validate();
    Require(morphic_get_stats(morphic_vm_runtime(vm_)).verify_failures == 0,
            "verify mode finds nothing");
  }

  // All that it saw before it first met a limit.
  const std::vector<uint64_t>& log() const { return log_; }

 private:
  static Program& Of(morphic_vm* vm) { return *static_cast<Program*>(morphic_vm_context(vm)); }
  static morphic_value& Inside(morphic_value box) {
    return *static_cast<morphic_value*>(morphic_payload(box));
  }

  // An object that holds one value, and shows it under the symbol and at index 0.
  static morphic_type_traits BoxTraits() {
    morphic_type_traits traits = {};
    traits.is_object = true;
    traits.trace = [](morphic_tracer* tracer, const void* payload) {
      morphic_visit(tracer, static_cast<const morphic_value*>(payload), 1);
    };
    traits.hooks.claims_name = [](morphic_vm* vm, morphic_value name) {
      return name == Of(vm).names_[2];
    };
    traits.hooks.claims_indices = true;
    traits.hooks.get = [](morphic_vm*, morphic_value box, morphic_value key, morphic_value* value,
                          uint8_t*) {
      *value = morphic_is_smi(key) && key != morphic_index_key(0) ? MORPHIC_HOLE : Inside(box);
      return MORPHIC_OK;
    };
    traits.hooks.set = [](morphic_vm* vm, morphic_value box, morphic_value, morphic_value value) {
      morphic_write_barrier(vm, box, Inside(box) = value);
      return MORPHIC_OK;
    };
    return traits;
  }

  morphic_value Any() { return choose_.Among(values_); }
  uint32_t Index() {
    return choose_.Below(16) != 15 ? choose_.Below(8)
                                   : choose_.OneOf<uint32_t>({40, 999, UINT32_MAX - 1, UINT32_MAX});
  }
  morphic_value Storable() {
    return choose_.OneOf({Any(), Any(), morphic_smi(1), morphic_smi(9), morphic_smi(INT32_MIN),
                          morphic_double(0.5), morphic_double(NAN), MORPHIC_UNDEFINED});
  }

  void Note(uint64_t fact) {
    if (!has_met_limit_) log_.push_back(fact);
  }
  void NoteError(morphic_error error) {
    Require(*morphic_error_message(error) != '\0', "an error has a message");
    has_met_limit_ |= error == MORPHIC_ERROR_OUT_OF_MEMORY || error == MORPHIC_ERROR_TOO_MANY_MAPS;
    Note(error);
  }
  // A cell's address differs from run to run, so it is known by its type and where it is kept.
  // Which of two equal strings is the interned one depends on when the heap was collected.
  void NoteValue(morphic_value value) {
    if (morphic_has_type(value, MORPHIC_TYPE_STRING)) return Note(MORPHIC_TYPE_STRING);
    Note(morphic_is_cell(value) ? morphic_as_cell(value)->type : 0);
    Note(morphic_is_number(value) ? morphic_number(morphic_as_number(value))
         : morphic_is_cell(value) ? std::ranges::find(values_, value) - values_.begin()
                                  : value);
  }

  // What the host does when it is called back.
  morphic_error Interrupt(morphic_value seen) {
    NoteValue(seen);
    if (++visits_ > kMaxVisits) return MORPHIC_ERROR_THROWN;
    if (depth_ < kMaxDepth && choose_.Flip()) Step();
    return choose_.Below(16) == 15 ? MORPHIC_ERROR_THROWN : MORPHIC_OK;
  }

  // The arguments of a call are chosen before it, so that their order is the same in any build.
  struct Call {
    morphic_value target, other, value, key;
    size_t name;
    uint32_t from, to;
    morphic_value result = MORPHIC_HOLE;
    bool truth = false;
    int64_t number = 0;
  };

  void Step() {
    if (depth_++ == 0) visits_ = 0;
    Call call = {.target = Any(),
                 .other = choose_.OneOf({MORPHIC_NULL, Any()}),
                 .value = Storable(),
                 .key = choose_.OneOf({choose_.Among(names_), morphic_index_key(Index()), Any()}),
                 .name = choose_.Below(kNames),
                 .from = Index(),
                 .to = Index()};
    NoteError(morphic_string_to_key(vm_, call.key, &call.key));  // It leaves any other value.
    const auto kind =
        choose_.OneOf({&Program::Make, &Program::Access, &Program::Access, &Program::Access,
                       &Program::Reflect, &Program::UseArray, &Program::UseArray,
                       &Program::UseStringOrHeap, &Program::UseStringOrHeap});
    // Three times over warms a site.
    for (int left = choose_.OneOf({1, 3}), which = choose_.Below(256); left != 0; --left) {
      const morphic_error error = (this->*kind)(which, call);
      NoteError(error);
      if (error != MORPHIC_OK) continue;
      Note(2 * call.number + call.truth);
      NoteValue(call.result);
    }
    morphic_value& place = choose_.Among(values_);
    if (morphic_is_cell(call.result)) place = call.result;
    --depth_;
  }

  morphic_error Make(int which, Call& c) {
    const morphic_value items[] = {c.value, morphic_smi(2), c.value};
    morphic_allocation_site* const site = c.name != 0 ? allocation_site_ : nullptr;
    const morphic_value prototype = morphic_is_object(c.other) ? c.other : MORPHIC_NULL;
    switch (which % 7) {
      case 0:
      case 1:
        return morphic_new_object(vm_, prototype, site, &c.result);
      case 2:
      case 3:
        return morphic_new_array(vm_, prototype, items, c.from % 4, site, &c.result);
      case 4:
        return morphic_new_array_of_length(vm_, c.other, c.from, site, &c.result);
      case 5: {
        const morphic_error error = morphic_new_host_cell(vm_, box_type_, c.other, 8, &c.result);
        if (error == MORPHIC_OK) morphic_write_barrier(vm_, c.result, Inside(c.result) = c.value);
        return error;
      }
      default: {
        std::string text(c.to % 50, choose_.OneOf({'x', '1'}));
        if (choose_.Flip())
          text += choose_.OneOf({"\xc3\xa9", "\xe2\x82\xac", "\xed\xa0\x80", "\xff"});
        return morphic_new_string(vm_, text.data(), text.size(), &c.result);
      }
    }
  }

  morphic_error Access(int which, Call& c) {
    const auto site = [&](Use use) { return &sites_[use * kNames + c.name]; };
    const morphic_value name = names_[c.name];
    // clang-format off
    switch (which % 13) {
      case 0: return morphic_get(vm_, c.target, name, site(kGet), &c.result);
      case 1: return morphic_get_from(vm_, c.target, name, c.value, site(kGet), &c.result);
      case 2: return morphic_set(vm_, c.target, name, c.value, site(kSet));
      case 3: return morphic_set_from(vm_, c.target, name, c.value, c.other, site(kSetFrom));
      case 4: return morphic_define(vm_, c.target, name, c.value, site(kDefine));
      case 5: return morphic_get_global(vm_, c.target, name, site(kGlobal), &c.result);
      case 6: return morphic_get_keyed(vm_, c.target, c.key, site(kGetKeyed), &c.result);
      case 7: return morphic_set_keyed(vm_, c.target, c.key, c.value, site(kSetKeyed));
      case 8: return morphic_has(vm_, c.target, c.key, site(kHas), &c.truth);
      case 9: return morphic_get_element(vm_, c.target, c.from, site(kIndex), &c.result);
      case 10: return morphic_set_element(vm_, c.target, c.from, c.value, site(kIndex));
      case 11: return Enumerate(c.target, site(kKeys));
      default: c.truth = morphic_inherits_from(vm_, c.target, c.other, site(kInherits));
    }
    // clang-format on
    return MORPHIC_OK;
  }

  morphic_error Enumerate(morphic_value object, morphic_site* site) {
    morphic_enumerator enumerator;
    morphic_error error = morphic_begin_enumeration(vm_, object, site, &enumerator);
    for (morphic_value key; error == MORPHIC_OK; error = Interrupt(key)) {
      error = morphic_next_key(vm_, &enumerator, &key);
      if (error != MORPHIC_OK || key == MORPHIC_HOLE) break;
    }
    return error;
  }

  morphic_error Reflect(int which, Call& c) {
    const auto part = [&] { return choose_.Flip() ? c.value : MORPHIC_HOLE; };
    const auto bits = [&] { return static_cast<uint8_t>(choose_.Below(256)); };
    morphic_descriptor own = {MORPHIC_HOLE, MORPHIC_HOLE, MORPHIC_HOLE, bits(), bits()};
    const auto visit = [](void* self, morphic_value key) {
      return static_cast<Program*>(self)->Interrupt(key);
    };
    const auto type = choose_.OneOf<morphic_type>({MORPHIC_TYPE_STRING, MORPHIC_TYPE_NUMBER, 200});
    // clang-format off
    switch (which % 10) {
      case 0: own.getter = part(); own.setter = part(); [[fallthrough]];
      case 1: own.value = which % 4 == 0 ? MORPHIC_HOLE : part();
              return morphic_define_own(vm_, c.target, c.key, &own);
      case 2: return morphic_get_own(vm_, c.target, c.key, &own);
      case 3: return morphic_delete_own(vm_, c.target, c.key);
      case 4: return morphic_for_each_own_key(vm_, c.target, visit, this);
      case 5: return morphic_set_prototype(vm_, c.target, c.other);
      case 6: return morphic_set_primitive_prototype(vm_, type, c.other);
      case 7: return morphic_restrict_object(vm_, c.target, c.from);
      case 8: return morphic_has_integrity(vm_, c.target, c.from, &c.truth);
      default: c.result = morphic_prototype_of(vm_, c.target);
    }
    // clang-format on
    return MORPHIC_OK;
  }

  morphic_error UseArray(int which, Call& c) {
    const morphic_value items[] = {c.value, c.value, morphic_smi(3)};
    const auto visit = [](void* self, uint32_t, morphic_value value) {
      return static_cast<Program*>(self)->Interrupt(value);
    };
    morphic_array_view view = {};
    (void)morphic_view_array(c.target, &view);
    which %= 13;
    if (which > 2 && std::max({view.length, c.from, c.to}) > kLongestRange) which %= 2;
    // clang-format off
    switch (which) {
      case 0: return morphic_pop(vm_, c.target, &c.result);
      case 1: return morphic_push(vm_, c.target, c.value);
      case 2: return morphic_set_length(vm_, c.target, c.from);
      case 3: return morphic_unshift(vm_, c.target, items, c.name);
      case 4: return morphic_shift(vm_, c.target, &c.result);
      case 5: return morphic_splice(vm_, c.target, c.from, c.to, items, c.name, &c.result);
      case 6: return morphic_slice(vm_, c.target, c.from, c.to, &c.result);
      case 7: return morphic_fill(vm_, c.target, c.value, c.from, c.to);
      case 8: return morphic_copy_within(vm_, c.target, c.to, c.from, choose_.Below(50));
      case 9: return morphic_index_of(vm_, c.target, c.value, c.from, c.to, &c.number);
      case 10: return morphic_last_index_of(vm_, c.target, c.value, c.from, c.to, &c.number);
      case 11: return morphic_includes(vm_, c.target, c.value, c.from, c.to, &c.truth);
      default: return morphic_for_each_element(vm_, c.target, visit, this);
    }
    // clang-format on
  }

  morphic_error UseStringOrHeap(int which, Call& c) {
    morphic_runtime* const runtime = morphic_vm_runtime(vm_);
    char text[20];
    size_t bytes = 0;
    // clang-format off
    switch (which % 16) {
      case 0: return morphic_concat(vm_, c.target, c.value, &c.result);
      case 1: return morphic_substring(vm_, c.target, c.from, c.to, &c.result);
      case 2: return morphic_to_utf8(c.target, text, c.from % sizeof(text), &bytes);
      case 3: return morphic_strict_equals(vm_, c.target, c.value, &c.truth);
      case 4: return morphic_same_value(vm_, c.target, c.value, &c.truth);
      case 5: morphic_debug_print(vm_, morphic_handle_get(weak_), text, sizeof(text));
              morphic_handle_set(weak_, c.target); break;
      case 6: morphic_set_max_bytes(runtime, c.from == 7 ? 1 : kMaxBytes); break;
      case 7: Validate(); break;
      case 8: morphic_collect(vm_, /*full=*/true); break;
      case 9: morphic_collect(vm_, /*full=*/false); break;
      // Too short for more than one piece of work, or long enough for all.
      case 10: morphic_vm_idle(vm_, choose_.Flip() ? 0.005 : 1000); break;
      default: morphic_collect_slice(vm_, choose_.OneOf({1, 10, 100}));
    }
    // clang-format on
    return MORPHIC_OK;
  }

  void Validate() {
    char fault[200];
    Require(morphic_validate_heap(vm_, fault, sizeof(fault)) == 0, fault);
  }

  Choices choose_;
  morphic_vm* vm_ = nullptr;
  morphic_site* sites_ = nullptr;
  morphic_allocation_site* allocation_site_ = nullptr;
  morphic_handle* weak_ = nullptr;
  morphic_type box_type_ = 0;
  std::array<morphic_value, 6> values_;
  std::array<morphic_value, kNames> names_;
  std::vector<uint64_t> log_;
  bool has_met_limit_ = false;
  int depth_ = 0;
  int visits_ = 0;
};

std::vector<uint64_t> LogOf(Choices choices, bool has_caches) {
  Program program(choices, has_caches);
  program.Run();
  return program.log();
}

}  // namespace
}  // namespace morphic::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto cached = morphic::fuzz::LogOf({data, size}, true);
  const auto plain = morphic::fuzz::LogOf({data, size}, false);
  const auto [in_cached, in_plain] = std::ranges::mismatch(cached, plain);
  morphic::fuzz::Require(in_cached == cached.end() || in_plain == plain.end(),
                         "caches change no result");
  return 0;
}
