#ifndef MORPHIC_CAPI_INTERNAL_HOST_COLLECTOR_H_
#define MORPHIC_CAPI_INTERNAL_HOST_COLLECTOR_H_

#include <cstdint>

#include "morphic/capi/lifetime.h"
#include "morphic/runtime/collector.h"

namespace morphic::capi {

class HostCollector final : public Collector {
 public:
  void set_host(const morphic_collector& host) { host_ = host; }

  void KeepKey(Key key) override {
    if (host_.keep_key != nullptr) host_.keep_key(host_.context, key.word());
  }
  void KeepRootWord(Word word, uint32_t type) override {
    if (host_.keep_root_word != nullptr) host_.keep_root_word(host_.context, word, type);
  }
  bool IsKeyLive(Key key) override {
    return host_.is_key_live == nullptr || host_.is_key_live(host_.context, key.word());
  }
  bool IsWordLive(Word& word, WordUse use) override {
    return host_.is_word_live == nullptr ||
           host_.is_word_live(host_.context, &word, static_cast<morphic_word_use>(use.kind),
                              use.detail);
  }

 private:
  morphic_collector host_ = {};
};

}  // namespace morphic::capi

#endif  // MORPHIC_CAPI_INTERNAL_HOST_COLLECTOR_H_
