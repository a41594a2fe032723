#include "morphic/trace/recorder.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "morphic/trace/internal/listener.h"
#include "morphic/trace/internal/outputs.h"

namespace morphic::trace {

Recorder::Recorder(Runtime& runtime, Host& host, Options options)
    : listener_(
          std::make_unique<internal::Listener>(runtime, host, std::move(options), sample_due_)) {}

Recorder::~Recorder() = default;

uint32_t Recorder::AddSource(std::string_view name, std::string_view text) {
  return listener_->record().AddSource(name, text);
}

void Recorder::Sample() { listener_->sampler().SampleIfDue(internal::kProgram); }

void Recorder::BeginCollection() { listener_->BeginCollection(); }
void Recorder::EndCollection() { listener_->EndCollection(); }

void Recorder::NoteSpecialised(Place place, std::string_view from, std::string_view to) {
  listener_->NoteSpecialised(place, from, to);
}

void Recorder::NoteUndone(Place place, std::string_view from, std::string_view to,
                          std::string_view reason) {
  listener_->NoteUndone(place, from, to, reason);
}

void Recorder::NoteCall(Place place, const Function& target) {
  internal::Record& record = listener_->record();
  internal::Spot* spot = record.SpotAt(place);
  if (spot == nullptr) return;
  ++spot->calls;
  spot->NoteTarget(record.RowFor(target));
}

void Recorder::NoteOperands(Place place, std::string_view types) {
  listener_->record().NoteOperands(place, types);
}

void Recorder::NoteArray(Place place, const void* array, ElementsKind kind) {
  listener_->NoteArray(place, array, kind);
}

std::vector<Finding> Recorder::Findings() { return internal::Diagnose(listener_->Settle()); }

void Recorder::Write(Output output, Sink sink) {
  const internal::Record& record = listener_->Settle();
  switch (output) {
    case Output::kProfile:
      return sink(internal::ProfileOf(record));
    case Output::kFoldedStacks:
      return internal::WriteFoldedStacks(record, sink);
    case Output::kReport:
      return sink(internal::ReportOf(record));
    case Output::kExplorer:
      return internal::WriteExplorer(record, sink);
    case Output::kTraceEvents:
      return internal::WriteTraceEvents(record, sink);
    case Output::kGraphviz:
      return internal::WriteGraphviz(record, sink);
  }
}

std::string Recorder::Text(Output output) {
  std::string text;
  Write(output, [&](std::string_view part) { text += part; });
  return text;
}

}  // namespace morphic::trace
