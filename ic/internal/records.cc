#include "morphic/ic/internal/records.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/hash/hash.h"

namespace morphic::internal {
namespace {

// A record is a cache line, and names a key and a word.
constexpr size_t kWorkPerRecord = 4;

}  // namespace

std::optional<WordUse> Record::word_use() const {
  if (kind == MORPHIC_HANDLER_CONSTANT) return WordUse{WordUse::kConstant};
  if (kind == MORPHIC_HANDLER_HOLDER_SLOT) return WordUse{WordUse::kHolder};
  if (kind >= MORPHIC_HANDLER_FIRST_HOST) return WordUse{WordUse::kHost, kind};
  return std::nullopt;
}

Records::Records(Core& core, const morphic_handler*& handlers)
    : core_(core),
      published_handlers_(handlers),
      account_(core.memory),
      pool_(account_),
      handlers_(account_),
      shared_(account_),
      key_guards_(account_),
      young_(account_) {}

Records::~Records() {
  for (uint32_t number = 1; number < pool_.end(); ++number) core_.graph.Unlink(pool_[number]);
  key_guards_.ForEach([&](auto& entry) { core_.graph.Release(entry.second, {}); });
}

Record* Records::New() {
  if (!pool_.Reserve() || !MakeRoom(handlers_, 2)) return nullptr;
  const uint32_t number = pool_.Take();
  Record& record = pool_[number];
  record.number = number;
  record.kept_by = sweep_number_;
  if (number >= handlers_.size()) {
    handlers_.resize(number + 1);
    handlers_[number] = record.handler().bits();
  }
  published_handlers_ = handlers_.data();
  ++made_since_sweep_;
  return &record;
}

void Records::Discard(Record& record) {
  core_.graph.Unlink(record);
  pool_.Free(record.number);
  if (made_since_sweep_ != 0) --made_since_sweep_;
}

Handler Records::Complete(Record& record, Key key, const Answer& answer) {
  record.key = key.word();
  record.kind = static_cast<uint8_t>(answer.kind);
  record.slot = answer.slot;
  record.word = answer.word;
  const bool is_young = (core_.store.options().generational || prepared_ != 0) && record.word_use();
  if (!record.holds() || !core_.store.Adopt(key) || (is_young && !MakeRoom(young_))) {
    Discard(record);
    return {};
  }

  // An add without guards belongs to one map, so there is little to share it with.
  if ((record.has_guards() || answer.kind != HandlerKind::kAdd) && shared_.HasRoom()) {
    const uint64_t rest = uint64_t{core_.graph.HashOfGuards(record)} << 32 | record.slot;
    Record*& twin = shared_[absl::HashOf(record.key, record.word, rest + record.kind)];
    if (twin != nullptr && twin->key == record.key && twin->kind == record.kind &&
        twin->slot == record.slot && twin->word == record.word &&
        core_.graph.HaveSameGuards(*twin, record)) {
      Discard(record);
      twin->kept_by = sweep_number_;  // A sweep in progress may have passed its new holder.
      return twin->handler();
    }
    twin = &record;
  }
  if (is_young) young_.push_back(&record);
  return record.handler();
}

void Records::DependOnKeyLife(Record& record, Key key) {
  if (key_guards_.HasRoom()) {
    core_.graph.Link(key_guards_[key], record);
  } else {
    core_.graph.Invalidate(record);
  }
}

void Records::OnKeyReleased(Key key) {
  if (key_guards_.empty()) return;
  if (auto* const entry = key_guards_.Find(key)) {
    core_.graph.Release(entry->second, {GuardScope::kKey, MapId(), key});
    key_guards_.Erase(key);
  }
}

bool Records::PrepareSweep(const Sweep& sweep, Budget& budget) {
  for (; prepared_ + 1 < pool_.end(); budget.Spend(kWorkPerRecord)) {
    if (budget.is_spent()) return false;
    InvalidateIfDead(pool_[++prepared_], sweep);
  }
  prepared_ = std::max(prepared_, 1U);  // It has started, though there was no record.
  return true;
}

void Records::ForgetPreparation() {
  prepared_ = 0;
  if (!core_.store.options().generational) young_.clear();
}

void Records::BeginSweep(const Sweep& sweep) {
  if (sweep.is_full() && prepared_ != 0) {
    for (Record* record : young_) InvalidateIfDead(*record, sweep);
    ForgetPreparation();
  }
  ++sweep_number_;
  unswept_ = pool_.end() - 1;
  is_shared_swept_ = false;
  made_since_sweep_ = 0;
}

bool Records::Keep(Handler handler, const Sweep& sweep) {
  if (morphic_has_record(handler.bits()) == 0) return true;
  Record& record = Record::Of(handler);
  if (record.kept_by != sweep_number_ && !InvalidateIfDead(record, sweep)) return false;
  record.kept_by = sweep_number_;
  return true;
}

bool Records::InvalidateIfDead(Record& record, const Sweep& sweep) {
  // A miss is free, stale or still gathering its guards.
  if (record.kind == MORPHIC_HANDLER_MISS) return false;
  if (!IsAlive(record, sweep)) core_.graph.Invalidate(record);
  return record.holds();
}

bool Records::IsAlive(Record& record, const Sweep& sweep) const {
  if (!sweep.IsLive(Key(record.key))) return false;
  if (record.kind == MORPHIC_HANDLER_ADD) return sweep.IsLive(record.handler().next_map());
  const std::optional<WordUse> use = record.word_use();
  return !use || sweep.IsLive(record.word, *use);
}

bool Records::FreeUnkept(Budget& budget) {
  const auto is_unkept = [&](const Record& record) { return record.kept_by != sweep_number_; };
  is_shared_swept_ = is_shared_swept_ || shared_.Sweep(budget, [&](const auto& entry) {
    return is_unkept(*entry.second);
  });
  if (!is_shared_swept_) return false;
  for (; unswept_ != 0; --unswept_, budget.Spend(kWorkPerRecord)) {
    if (budget.is_spent()) return false;
    Record& record = pool_[unswept_];
    if (record.number == 0 || !is_unkept(record)) continue;
    core_.graph.Unlink(record);
    pool_.Free(unswept_);
  }
  std::erase_if(young_, [](const Record* record) { return record->number == 0; });
  return key_guards_.Sweep(budget, [&](auto& entry) {
    if (core_.graph.HasDependents(entry.second)) return false;
    core_.graph.Release(entry.second, {});
    return true;
  });
}

void Records::Trim() {
  pool_.Trim();
  handlers_.resize(std::min<size_t>(handlers_.size(), pool_.end()));
  ShrinkToFit(handlers_);
  published_handlers_ = handlers_.data();
  shared_.Trim();
  key_guards_.Trim();
  ShrinkToFit(young_);
}

void Records::VisitNewWords(NewWordVisitor& visitor) {
  std::erase_if(young_, [&](Record* record) {
    const std::optional<WordUse> use = record->word_use();  // None once it is stale.
    return !use || (!visitor.VisitWord(record->word, *use) && prepared_ == 0);
  });
}

}  // namespace morphic::internal
