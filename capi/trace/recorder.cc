#include "morphic/capi/trace/recorder.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "morphic/capi/internal/bridge.h"
#include "morphic/trace/recorder.h"

namespace morphic::capi {
namespace {

static_assert(Same(MORPHIC_OUTPUT_GRAPHVIZ, trace::Output::kGraphviz));
static_assert(MORPHIC_LOG_COLLECTIONS == BitOf(trace::Topic::kCollections));

std::string_view FromC(morphic_text text) { return {text.bytes, text.length}; }
trace::Place FromC(morphic_place place) { return {place.source, place.line, place.column}; }

auto FromC(morphic_sink sink) {
  return [sink](std::string_view text) { sink.write(sink.context, text.data(), text.size()); };
}

trace::Options FromC(const morphic_trace_options& given) {
  trace::Options options = {.log_topics = given.log_topics, .timeline = !given.no_timeline};
  if (given.log.write != nullptr) options.log = FromC(given.log);
  if (given.max_rows != 0) options.max_rows = given.max_rows;
  if (given.no_samples || given.sample_microseconds != 0) {
    options.sample_period =
        std::chrono::microseconds(given.no_samples ? 0 : given.sample_microseconds);
  }
  return options;
}

class TraceHost final : public trace::Host {
 public:
  explicit TraceHost(const morphic_trace_host& host) : host_(host) {}

  std::string NameOfKey(Key key) override {
    return std::string(FromC(host_.name_of_key(host_.context, key.word())));
  }
  trace::Place PlaceOfSite(const Site& site) override {
    return FromC(host_.place_of_site(host_.context, &site.raw()));
  }
  trace::Place Here() override {
    return host_.here != nullptr ? FromC(host_.here(host_.context)) : trace::Place();
  }
  std::string NameOfRoot(const RootTraits& traits) override {
    if (host_.name_of_root == nullptr) return {};
    const morphic_root_traits given = {traits.word, traits.type, !traits.own_keys_first};
    return std::string(FromC(host_.name_of_root(host_.context, &given)));
  }
  size_t Stack(absl::Span<trace::Frame> frames) override {
    if (host_.stack == nullptr) return 0;
    frames_.resize(frames.size());
    frames_.resize(
        std::min(host_.stack(host_.context, frames_.data(), frames.size()), frames.size()));
    std::ranges::transform(frames_, frames.begin(), [](const morphic_frame& frame) {
      return trace::Frame{{FromC(frame.function), FromC(frame.definition)}, FromC(frame.at)};
    });
    return frames_.size();
  }
  void ExpectSample() override {
    if (host_.expect_sample != nullptr) host_.expect_sample(host_.context);
  }

 private:
  const morphic_trace_host host_;
  std::vector<morphic_frame> frames_;
};

}  // namespace
}  // namespace morphic::capi

using morphic::capi::FromC;

struct morphic_recorder {
  morphic_recorder(morphic::Runtime& runtime, const morphic_trace_host& given,
                   const morphic_trace_options& options)
      : host(std::make_unique<morphic::capi::TraceHost>(given)),
        recorder(runtime, *host, FromC(options)) {}

  std::unique_ptr<morphic::trace::Host> host;
  morphic::trace::Recorder recorder;
};

morphic_error morphic_new_recorder(morphic_runtime* runtime, const morphic_trace_host* host,
                                   const morphic_trace_options* options,
                                   morphic_recorder** recorder) {
  if (host == nullptr || host->name_of_key == nullptr || host->place_of_site == nullptr) {
    return MORPHIC_ERROR_INVALID_TRACE_HOST;
  }
  if (runtime->runtime.notifier().has_recorder()) return MORPHIC_ERROR_ALREADY_RECORDED;
  *recorder = new morphic_recorder(runtime->runtime, *host,
                                   options != nullptr ? *options : morphic_trace_options());
  return MORPHIC_OK;
}

void morphic_free_recorder(morphic_recorder* recorder) { delete recorder; }

uint32_t morphic_add_source(morphic_recorder* recorder, const char* name, morphic_text text) {
  return recorder->recorder.AddSource(name, FromC(text));
}

bool morphic_sample_if_due(morphic_recorder* recorder) { return recorder->recorder.SampleIfDue(); }

void morphic_note_collection_begins(morphic_recorder* recorder) {
  recorder->recorder.BeginCollection();
}

void morphic_note_collection_ends(morphic_recorder* recorder) {
  recorder->recorder.EndCollection();
}

void morphic_note_specialised(morphic_recorder* recorder, morphic_place place, const char* from,
                              const char* to) {
  recorder->recorder.NoteSpecialised(FromC(place), from, to);
}

void morphic_note_undone(morphic_recorder* recorder, morphic_place place, const char* from,
                         const char* to, const char* reason) {
  recorder->recorder.NoteUndone(FromC(place), from, to, reason != nullptr ? reason : "");
}

void morphic_note_target(morphic_recorder* recorder, morphic_place place, morphic_text function,
                         morphic_place definition) {
  recorder->recorder.NoteCall(FromC(place), {FromC(function), FromC(definition)});
}

void morphic_note_operands(morphic_recorder* recorder, morphic_place place, const char* types) {
  recorder->recorder.NoteOperands(FromC(place), types);
}

void morphic_note_array(morphic_recorder* recorder, morphic_place place, const void* array,
                        morphic_elements_kind kind) {
  recorder->recorder.NoteArray(FromC(place), array, static_cast<morphic::ElementsKind>(kind));
}

void morphic_write_output(morphic_recorder* recorder, morphic_output output, morphic_sink sink) {
  recorder->recorder.Write(static_cast<morphic::trace::Output>(output), FromC(sink));
}
