// Draws the tables on standard input as SVG, for benchmarks/compare. An empty line ends a table,
// and tabs part its cells:
//
//   TITLE
//   ROW HEADING   COLUMN   COLUMN ...
//   ROW           FIGURE   FIGURE ...

#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "morphic/benchmarks/harness/chart.h"
#include "morphic/benchmarks/harness/report.h"

namespace morphic::benchmarks {
namespace {

// None at the end of a table.
std::vector<std::string> ReadCells() {
  std::string line;
  if (!std::getline(std::cin, line) || line.empty()) return {};
  return absl::StrSplit(line, '\t');
}

ChartTable ReadTable(const std::string& title) {
  std::vector<std::string> cells = ReadCells();
  Require(!cells.empty(), absl::StrCat("headings follow the title ", title));
  ChartTable table = {title, cells[0], {cells.begin() + 1, cells.end()}, {}};
  while (!(cells = ReadCells()).empty()) {
    const std::string rule = absl::StrCat("row ", cells[0], " has a figure for each column");
    Require(cells.size() == table.columns.size() + 1, rule);
    ChartTable::Row& row = table.rows.emplace_back(ChartTable::Row{cells[0], {}});
    for (size_t i = 1; i < cells.size(); ++i) {
      Require(absl::SimpleAtod(cells[i], &row.figures.emplace_back()), rule);
    }
  }
  return table;
}

}  // namespace
}  // namespace morphic::benchmarks

int main() {
  std::vector<morphic::benchmarks::ChartTable> tables;
  for (std::string title; std::getline(std::cin, title);) {
    tables.push_back(morphic::benchmarks::ReadTable(title));
  }
  std::cout << morphic::benchmarks::DrawChart(tables) << std::flush;
  return std::cout ? EXIT_SUCCESS : EXIT_FAILURE;
}
