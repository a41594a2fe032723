#include "morphic/js/compiler/emitter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace morphic::js {

Reg Emitter::NewRegisters(size_t count) {
  const Reg first = next_register();
  next_register_ += count;
  register_count_ = std::max(register_count_, next_register_);
  return first;
}

SiteIndex Emitter::NewSites(std::initializer_list<Key> keys) {
  const auto first = static_cast<SiteIndex>(details_->site_keys.size());
  for (const Key key : keys) {
    details_->site_keys.push_back(key);
    Refer(ValueOf(key));
  }
  return first;
}

ArraySite* Emitter::NewArraySite() {
  return details_->array_sites.emplace_back(std::make_unique<ArraySite>(compilation_.realm().vm()))
      .get();
}

Label Emitter::NewLabel() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

uint32_t Emitter::Begin(Op op, size_t bytes) {
  const uint32_t offset = here();
  details_->instructions.push_back(
      {.offset = offset, .position = position_, .op = op, .is_strict = is_strict_});
  bytes_.resize(offset + bytes);
  Write(&bytes_[offset], op);
  return offset + sizeof(op);
}

void Emitter::Refer(Value value) {
  if (value.is_cell()) details_->cells.push_back(value);
}

Result<Code*> Emitter::Finish() {
  JS_TRY(compilation_.error());
  Realm& realm = compilation_.realm();
  if (std::max(register_count_, details_->captures.size()) >= UINT16_MAX ||
      bytes_.size() > INT32_MAX) {
    return realm.ThrowRangeError(details_->source->Describe(details_->begin),
                                 ": the function is too large: it may have 65,000 variables and "
                                 "arguments at once");
  }

  if (!details_->site_keys.empty()) {
    JS_TRY(realm.heap().Retrying([&] {
      Result<SiteBlock> sites = realm.vm().caches().NewSites(details_->site_keys.size());
      if (!sites.ok()) return sites.error();
      details_->sites = std::move(sites).value();
      return Error::kNone;
    }));
  }
  for (const auto& [at, site] : site_uses_) {
    Write(&bytes_[at], &details_->sites.at(static_cast<size_t>(site)));
  }
  for (const JumpFixup& jump : jumps_) {
    Write(&bytes_[jump.at], labels_[static_cast<size_t>(jump.label)] - jump.instruction_end);
  }

  details_->byte_count = here();
  Code* code = JS_TRY(
      Allocated(realm.heap().NewSized<Code>(sizeof(Code) + bytes_.size(), std::move(details_))));
  std::ranges::copy(bytes_, code->bytes());
  code->register_count = static_cast<Count>(register_count_);
  return code;
}

}  // namespace morphic::js
