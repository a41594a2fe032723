// morphic-js as a host of trace/: the names of its keys, its places, and its stack.

#ifndef MORPHIC_JS_TRACING_H_
#define MORPHIC_JS_TRACING_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "morphic/heap/roots.h"
#include "morphic/js/interpreter/interpreter.h"
#include "morphic/js/interpreter/watcher.h"
#include "morphic/trace/recorder.h"

namespace morphic::js {

class Tracing final : private trace::Host, private Watcher, private RootProvider {
 public:
  Tracing(Interpreter& interpreter, const trace::Options& options);
  ~Tracing() override;

  trace::Recorder& recorder() { return recorder_; }
  // Comes before each source is compiled. What a hidden one does counts for its caller.
  void AddSource(const Source& source, bool is_hidden);

 private:
  struct KnownFrame {
    std::string name;
    trace::Frame frame;
  };

  std::string NameOfKey(Key key) override;
  std::string NameOfRoot(const RootTraits& traits) override;
  trace::Place PlaceOfSite(const Site& site) override;
  trace::Place Here() override;
  size_t Stack(absl::Span<trace::Frame> frames) override;
  void ExpectSample() override { Divert(); }

  DispatchCode StepClosely(Activation next) override;
  void OnRewrite(const Code& code, const Instruction& instruction, Op op) override;
  void TraceRoots(Tracer& tracer) override;

  // Of the instruction that ends at `end`, or has the byte before it. It is nowhere if hidden.
  const trace::Frame& FrameOf(const Code& code, const uint8_t* end);
  size_t Walk(Activation from, absl::Span<trace::Frame> frames);
  void Inspect(Activation next);

  Interpreter& interpreter_;
  absl::flat_hash_map<const Source*, uint32_t> sources_;
  // Only new code can take the address of dead code, so each new source empties it.
  absl::node_hash_map<const uint8_t*, KnownFrame> frames_;
  Activation next_;  // While a sample is taken between two instructions.
  size_t turn_ = 0;
  trace::Recorder recorder_;  // Last, since its thread calls ExpectSample.
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_TRACING_H_
