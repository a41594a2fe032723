#include "morphic/ic/internal/records.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/hash/hash.h"

namespace morphic::internal {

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
  for (auto& [key, guard] : key_guards_) core_.graph.Release(guard, {});
}

Record* Records::New() {
  if (!pool_.Reserve() || !MakeRoom(handlers_, 2)) return nullptr;
  const uint32_t number = pool_.Take();
  Record& record = pool_[number];
  record.number = number;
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
  --made_since_sweep_;
}

Handler Records::Complete(Record& record, Key key, const Answer& answer) {
  record.key = key.word();
  record.kind = static_cast<uint8_t>(answer.kind);
  record.slot = answer.slot;
  record.word = answer.word;
  const bool is_young = core_.store.options().generational && record.word_use();
  if (!record.holds() || !core_.store.Adopt(key) || (is_young && !MakeRoom(young_))) {
    Discard(record);
    return {};
  }

  // An add without guards belongs to one map, so there is little to share it with.
  if ((record.has_guards() || answer.kind != HandlerKind::kAdd) && CanInsert(shared_)) {
    const uint64_t rest = uint64_t{core_.graph.HashOfGuards(record)} << 32 | record.slot;
    Record*& twin = shared_[absl::HashOf(record.key, record.word, rest + record.kind)];
    if (twin != nullptr && twin->key == record.key && twin->kind == record.kind &&
        twin->slot == record.slot && twin->word == record.word &&
        core_.graph.HaveSameGuards(*twin, record)) {
      Discard(record);
      return twin->handler();
    }
    twin = &record;
  }
  if (is_young) young_.push_back(&record);
  return record.handler();
}

void Records::DependOnKeyLife(Record& record, Key key) {
  if (CanInsert(key_guards_)) {
    core_.graph.Link(key_guards_[key], record);
  } else {
    core_.graph.Invalidate(record);
  }
}

void Records::OnKeyReleased(Key key) {
  if (key_guards_.empty()) return;
  if (const auto found = key_guards_.find(key); found != key_guards_.end()) {
    core_.graph.Release(found->second, {GuardScope::kKey, MapId(), key});
    key_guards_.erase(found);
  }
}

bool Records::Keep(Handler handler, const Sweep& sweep) {
  if (morphic_has_record(handler.bits()) == 0) return true;
  Record& record = Record::Of(handler);
  if (record.fate == Fate::kUndecided) {
    record.fate = IsAlive(record, sweep) ? Fate::kLives : Fate::kDies;
  }
  return record.fate == Fate::kLives;
}

bool Records::IsAlive(Record& record, const Sweep& sweep) const {
  if (record.kind == MORPHIC_HANDLER_MISS || !sweep.IsLive(Key(record.key))) return false;
  if (record.kind == MORPHIC_HANDLER_ADD) return sweep.IsLive(record.handler().next_map());
  const std::optional<WordUse> use = record.word_use();
  return !use || sweep.IsLive(record.word, *use);
}

size_t Records::FinishSweep() {
  SweepTable(shared_, [](const auto& entry) { return entry.second->fate != Fate::kLives; });
  std::erase_if(young_, [](const Record* record) { return record->fate != Fate::kLives; });
  for (uint32_t number = pool_.end() - 1; number != 0; --number) {
    Record& record = pool_[number];
    if (record.fate == Fate::kLives) {
      record.fate = Fate::kUndecided;
    } else if (record.number != 0) {
      Discard(record);
    }
  }
  SweepTable(key_guards_, [&](auto& entry) {
    if (core_.graph.HasDependents(entry.second)) return false;
    core_.graph.Release(entry.second, {});
    return true;
  });
  made_since_sweep_ = 0;
  return pool_.end();
}

void Records::VisitNewWords(NewWordVisitor& visitor) {
  std::erase_if(young_, [&](Record* record) {
    const std::optional<WordUse> use = record->word_use();  // None once it is stale.
    return !use || !visitor.VisitWord(record->word, *use);
  });
}

}  // namespace morphic::internal
