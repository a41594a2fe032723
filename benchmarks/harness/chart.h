// Draws tables of figures as one SVG picture, a panel for each.
//
// A table whose rows are all named by numbers becomes a curve for each column. Any other becomes a
// line of marks for each row. Axes are logarithmic, so a figure that is not above zero is left out.
// The picture brings its own background, light or dark as the viewer prefers.

#ifndef MORPHIC_BENCHMARKS_HARNESS_CHART_H_
#define MORPHIC_BENCHMARKS_HARNESS_CHART_H_

#include <string>
#include <vector>

#include "absl/types/span.h"

namespace morphic::benchmarks {

struct ChartTable {
  struct Row {
    std::string name;
    std::vector<double> figures;  // One for each column.
  };

  std::string title;
  std::string row_heading;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

// The text must be UTF-8.
std::string DrawChart(absl::Span<const ChartTable> tables);

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_HARNESS_CHART_H_
