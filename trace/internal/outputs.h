// All that is made of a Record.

#ifndef MORPHIC_TRACE_INTERNAL_OUTPUTS_H_
#define MORPHIC_TRACE_INTERNAL_OUTPUTS_H_

#include <string>
#include <vector>

#include "morphic/trace/finding.h"
#include "morphic/trace/internal/record.h"
#include "morphic/trace/recorder.h"

namespace morphic::trace::internal {

// findings.cc
std::vector<Finding> Diagnose(const Record& record);

// text_outputs.cc
// The samples, with a spot for each line.
Table<Spot> LinesOf(const Record& record);
std::string ProfileOf(const Record& record);
std::string ReportOf(const Record& record);
void WriteFoldedStacks(const Record& record, Sink sink);
void WriteGraphviz(const Record& record, Sink sink);

// json_outputs.cc
void WriteTraceEvents(const Record& record, Sink sink);
void WriteExplorer(const Record& record, Sink sink);

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_OUTPUTS_H_
