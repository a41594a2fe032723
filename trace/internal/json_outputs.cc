// Both outputs are streamed, so writing one takes little memory. explorer/data.d.ts describes what
// the page is given.

#include <algorithm>
#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "morphic/runtime/compiler.h"
#include "morphic/trace/explorer/assets.h"
#include "morphic/trace/internal/outputs.h"

// RapidJSON 1.1 adds to a null pointer to find that its stack is yet to be allocated.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include "rapidjson/writer.h"
#ifdef __clang__
#pragma clang attribute pop
#endif

namespace morphic::trace::internal {
namespace {

// A stream, as RapidJSON wants one. No "<" gets through, so the JSON can stand in a <script>.
class SinkStream {
 public:
  using Ch = char;

  explicit SinkStream(Sink sink) : sink_(sink) {}

  MORPHIC_ALWAYS_INLINE void Put(char byte) {
    MORPHIC_LIKELY(byte != '<') ? Append(byte) : AppendEscape();
  }
  MORPHIC_NOINLINE void Flush() { sink_({chunk_.data(), std::exchange(size_, 0)}); }

 private:
  MORPHIC_ALWAYS_INLINE void Append(char byte) {
    if (MORPHIC_UNLIKELY(size_ == chunk_.size())) Flush();
    chunk_[size_++] = byte;
  }
  MORPHIC_NOINLINE void AppendEscape() {
    for (const char byte : std::string_view("\\u003c")) Append(byte);
  }

  Sink sink_;
  size_t size_ = 0;
  std::array<char, size_t{16} << 10> chunk_ = {};
};

// Writes values by their types. A function writes whatever it likes, in its turn.
class Json {
 public:
  explicit Json(Sink sink) : stream_(sink), writer_(stream_) { writer_.SetMaxDecimalPlaces(3); }

  void Write(absl::string_view text) {
    writer_.String(text.empty() ? "" : text.data(), text.size());
  }
  void Write(std::integral auto number) { writer_.Int64(static_cast<int64_t>(number)); }
  // In microseconds.
  void Write(Duration time) {
    writer_.Double(std::chrono::duration<double, std::micro>(time).count());
  }
  void Write(const Times& times) { WriteArray(times); }
  template <typename T>
  void Write(const std::vector<T>& items) {
    WriteArray(items);
  }
  void Write(Place place) {
    if (!place) return (void)writer_.Null();
    Object("source", place.source, "line", place.line, "column", place.column);
  }
  // Another row is given by its index.
  template <typename Row>
    requires requires(Row row) { row.index; }
  void Write(const Row* row) {
    row != nullptr ? writer_.Uint(row->index) : writer_.Null();
  }
  void Write(const std::invocable auto& write) { write(); }

  // Keys and values, in turn.
  void Object(const auto&... parts) {
    writer_.StartObject();
    (Write(parts), ...);
    writer_.EndObject();
  }
  auto Array(auto write_items) {
    return [this, write_items] {
      writer_.StartArray();
      write_items();
      writer_.EndArray();
    };
  }
  auto Each(const auto& items, auto write_item) {
    return Array([&items, write_item] { std::ranges::for_each(items, write_item); });
  }

 private:
  void WriteArray(const auto& items) {
    Write(Each(items, [this](const auto& item) { this->Write(item); }));
  }

  SinkStream stream_;
  rapidjson::Writer<SinkStream> writer_;
};

// The two tracks of a timeline.
constexpr int kEventsThread = 1;
constexpr int kSamplesThread = 2;

// Each run of samples that have a call in common makes a slice of it.
void WriteSlices(const Record& record, Json& json) {
  std::vector<const CallRow*> open;
  Duration time = {};
  const auto move_to = [&](const CallRow* leaf) {
    std::vector<const CallRow*> stack;
    for (; leaf != nullptr; leaf = leaf->caller) stack.insert(stack.begin(), leaf);
    const auto [ended, begun] = std::ranges::mismatch(open, stack);
    std::for_each(ended, open.end(), [&](const CallRow*) {
      json.Object("ph", "E", "ts", time, "pid", 1, "tid", kSamplesThread);
    });
    std::for_each(begun, stack.end(), [&](const CallRow* call) {
      json.Object("ph", "B", "ts", time, "pid", 1, "tid", kSamplesThread, "cat", "profile", "name",
                  record.Describe(*call->function));
    });
    open = stack;
  };
  for (const SampleRow& sample : record.samples) {
    move_to(sample.call);
    time = sample.time;
  }
  move_to(nullptr);
}

void WriteEvents(const Record& record, Json& json) {
  for (const int thread : {kEventsThread, kSamplesThread}) {
    json.Object("ph", "M", "pid", 1, "tid", thread, "name", "thread_name", "args",
                [&] { json.Object("name", thread == kEventsThread ? "Events" : "Samples"); });
  }
  for (size_t i = 0; i < kTopicCount; ++i) {
    const char* topic = NameOf(static_cast<Topic>(i));
    for (const EventRow& event : record.events[i]) {
      const auto write = [&](const auto&... phase) {
        json.Object(phase..., "ts", event.time, "pid", 1, "tid", kEventsThread, "cat", topic,
                    "name", topic, "args", [&] {
                      json.Object("place", record.Describe(event.place), "what", event.text);
                    });
      };
      event.length != Duration() ? write("ph", "X", "dur", event.length)
                                 : write("ph", "i", "s", "t");
    }
  }
  WriteSlices(record, json);
}

void WritePageData(const Record& record, Json& json) {
  const auto source = [&](const SourceRow& row) {
    json.Object("name", row.name, "lines", json.Array([&] {
      for (uint32_t line = 1; line <= row.text.line_count(); ++line)
        json.Write(row.text.Line(line));
    }));
  };
  const auto map = [&](const MapRow& row) {
    json.Object("id", row.id.number(), "kind", +row.kind, "label", row.Label(), "name", row.name,
                "attributes", static_cast<int>(row.attributes), "parent", row.parent, "origin",
                row.origin);
  };
  const auto step = [&](const SiteRow::Step& row) {
    json.Object("time", row.time, "from", NameOf(row.from), "to", NameOf(row.to), "reason",
                NameOf(row.reason), "map", row.map, "key", row.key);
  };
  const auto site = [&](const SiteRow& row) {
    json.Object("place", row.place, "text", record.ExpressionOf(row), "access", NameOf(row.access),
                "state", NameOf(row.state), "worst", NameOf(row.worst_state), "misses", row.misses,
                "cost", record.CostOf(row), "maps", row.maps, "moreMaps", row.has_more_maps,
                "history", json.Each(row.history, step), "laterSteps", row.later_steps);
  };
  const auto finding = [&](const Finding& row) {
    json.Object("title", TitleOf(row.kind), "cause", row.cause, "remedy", RemedyFor(row.kind),
                "cost", row.cost, "places", row.places, "origins", row.origins);
  };
  const auto elements = [&](const ElementsRow& row) {
    json.Object("place", row.place, "from", NameOf(row.from), "to", NameOf(row.to), "count",
                row.count);
  };
  const auto undone = [&](const UndoneRow& row) {
    json.Object("place", row.place, "from", row.from, "to", row.to, "reason", row.reason, "count",
                row.count);
  };
  const auto function = [&](const FunctionRow& row) {
    json.Object("name", row.name, "place", row.place, "self", row.self, "total", row.total);
  };
  const auto line = [&](const Spot& row) { json.Object("place", row.place, "self", row.times); };
  const auto call = [&](const CallRow& row) {
    json.Object("caller", row.caller, "callee", row.function, "self", row.self.total());
  };
  // clang-format off
  json.Object("times", record.times,
              "samples", record.sample_count,
              "misses", record.misses,
              "collections", record.collections,
              "dropped", record.Dropped(),
              "sources", json.Each(record.sources, source),
              "maps", json.Each(record.maps, map),
              "sites", json.Each(record.sites, site),
              "findings", json.Each(Diagnose(record), finding),
              "elements", json.Each(record.elements, elements),
              "undone", json.Each(record.undone, undone),
              "functions", json.Each(record.functions, function),
              "lines", json.Each(LinesOf(record), line),
              "calls", json.Each(record.calls, call));
  // clang-format on
}

}  // namespace

void WriteTraceEvents(const Record& record, Sink sink) {
  Json json(sink);
  json.Object("traceEvents", json.Array([&] { WriteEvents(record, json); }), "otherData",
              [&] { json.Object("dropped", record.Dropped()); });
  sink("\n");
}

void WriteExplorer(const Record& record, Sink sink) {
  std::string_view page = kPageHtml;
  const auto copy_up_to = [&](std::string_view marker) {
    const size_t at = page.find(marker);
    sink(page.substr(0, at));
    page.remove_prefix(at + marker.size());
  };
  copy_up_to("/* style */");
  sink(kPageCss);
  copy_up_to("/* data */");
  Json json(sink);
  WritePageData(record, json);
  copy_up_to("/* script */");
  sink(kPageScript);
  sink(page);
}

}  // namespace morphic::trace::internal
