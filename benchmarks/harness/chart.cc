#include "morphic/benchmarks/harness/chart.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"

namespace morphic::benchmarks {
namespace {

// In pixels.
constexpr double kWidth = 760;
constexpr double kMargin = 24;
constexpr double kLineHeight = 22;
constexpr double kLetterWidth = 7.5;  // A generous mean, since only the viewer knows the font.
constexpr double kCurvesHeight = 280;
constexpr double kFigureWidth = 40;

constexpr absl::string_view kStyle = R"(<style>
svg { font: 13px sans-serif; }
text { fill: #1f2328; }
.paper { fill: #ffffff; }
.grid { stroke: #d8dee4; }
.s0 { color: #0969da; } .s1 { color: #bc4c00; } .s2 { color: #1a7f37; }
.s3 { color: #8250df; } .s4 { color: #bf3989; } .s5 { color: #59636e; }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3; }
  .paper { fill: #0d1117; }
  .grid { stroke: #30363d; }
  .s0 { color: #58a6ff; } .s1 { color: #f0883e; } .s2 { color: #3fb950; }
  .s3 { color: #bc8cff; } .s4 { color: #f778ba; } .s5 { color: #9198a1; }
}
</style>
)";

// Columns differ in shape as well as in colour.
constexpr const char* kMarks[] = {
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-5 5 9h-10z",
    "m0-5 5 5-5 5-5-5z",
    "m0 5 5-9h-10z",
    "m-2-5h4v10h-4z",
};

std::string Escape(absl::string_view text) {
  std::string escaped = absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
  std::ranges::replace_if(escaped, absl::ascii_iscntrl, ' ');  // XML has no escape for most.
  return escaped;
}

bool IsDrawable(double figure) { return figure > 0 && std::isfinite(figure); }

// Spans the round numbers on either side of some figures, of which there is at least one.
class LogAxis {
 public:
  LogAxis(const std::vector<double>& figures, double from, double to) : from_(from), to_(to) {
    const auto [least, most] = std::ranges::minmax(figures);
    const bool has_room_within_decades = most / least < 1000;
    for (double power = std::floor(std::log10(least)); ticks_.size() < 2 || ticks_.back() < most;
         ++power) {
      for (const double digit : {1, 2, 5}) {
        if (digit != 1 && !has_room_within_decades) break;
        const double tick = digit * std::pow(10, power);
        if (tick <= least) ticks_.clear();
        if (ticks_.size() < 2 || ticks_.back() < most) ticks_.push_back(tick);
      }
    }
  }

  const std::vector<double>& ticks() const { return ticks_; }
  double Place(double figure) const {
    const double share = std::log(figure / ticks_[0]) / std::log(ticks_.back() / ticks_[0]);
    return std::lerp(from_, to_, share);
  }

 private:
  double from_;
  double to_;
  std::vector<double> ticks_;
};

// Draws panels from the top down.
class Picture {
 public:
  void AddPanel(const ChartTable& table) {
    std::vector<double> figures;
    std::vector<double> row_numbers;
    for (const ChartTable::Row& row : table.rows) {
      std::ranges::copy_if(row.figures, std::back_inserter(figures), IsDrawable);
      double number = 0;
      if (absl::SimpleAtod(row.name, &number) && IsDrawable(number)) row_numbers.push_back(number);
    }
    if (figures.empty()) return;
    Text(kMargin, NextLine(), table.title, R"(font-weight="bold" font-size="15")");
    DrawLegend(table.columns);
    if (row_numbers.size() == table.rows.size()) {
      DrawCurves(table, row_numbers, figures);
    } else {
      DrawRows(table, figures);
    }
    NextLine();
  }

  std::string Finish() const {
    const std::string size = absl::StrFormat(R"(width="%g" height="%g")", kWidth, bottom_);
    return absl::StrCat(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" )", size,
                        R"( viewBox="0 0 )", kWidth, " ", bottom_, "\">\n", kStyle,
                        R"(<rect class="paper" rx="6" )", size, "/>\n", body_, "</svg>\n");
  }

 private:
  static constexpr const char* kCentred = R"(text-anchor="middle")";

  double NextLine() { return bottom_ += kLineHeight; }

  void DrawLegend(const std::vector<std::string>& columns) {
    double x = kWidth;
    for (size_t i = 0; i < columns.size(); ++i) {
      const double width = kLetterWidth * static_cast<double>(columns[i].size()) + 2 * kMargin;
      if (x + width > kWidth) {
        x = kMargin;
        NextLine();
      }
      Mark(i, x + 5, bottom_);
      Text(x + 16, bottom_, columns[i]);
      x += width;
    }
  }

  void DrawCurves(const ChartTable& table, const std::vector<double>& row_numbers,
                  const std::vector<double>& figures) {
    const double top = NextLine() + kLineHeight / 2;
    const double left = kMargin + kFigureWidth;
    const double right = kWidth - left;
    bottom_ = top + kCurvesHeight;
    const LogAxis across(row_numbers, left, right);
    const LogAxis up(figures, bottom_, top);
    for (const double tick : up.ticks()) {
      GridLine(left, up.Place(tick), right, up.Place(tick));
      Text(left - 10, up.Place(tick), absl::StrCat(tick), R"(text-anchor="end")");
    }
    LabelAcross(across, top);
    Text(kWidth / 2, NextLine(), table.row_heading, kCentred);

    for (size_t column = 0; column < table.columns.size(); ++column) {
      std::string points;
      for (size_t row = 0; row < table.rows.size(); ++row) {
        const double figure = table.rows[row].figures[column];
        if (!IsDrawable(figure)) continue;
        absl::StrAppendFormat(&points, "%.1f,%.1f ", across.Place(row_numbers[row]),
                              up.Place(figure));
        Mark(column, across.Place(row_numbers[row]), up.Place(figure));
      }
      absl::StrAppendFormat(&body_,
                            R"(<polyline class="s%d" fill="none" stroke="currentColor" )"
                            "stroke-width=\"2\" points=\"%s\"/>\n",
                            column % std::size(kMarks), points);
    }
  }

  void DrawRows(const ChartTable& table, const std::vector<double>& figures) {
    size_t letters = 0;
    for (const ChartTable::Row& row : table.rows) letters = std::max(letters, row.name.size());
    const double left =
        std::min(2 * kMargin + kLetterWidth * static_cast<double>(letters), kWidth / 2);
    const double right = kWidth - kMargin - kFigureWidth;
    const LogAxis across(figures, left, right);
    double y = bottom_ += kLineHeight / 2;
    bottom_ += kLineHeight * (static_cast<double>(table.rows.size()) + 0.5);
    LabelAcross(across, y + kLineHeight / 2);
    for (const ChartTable::Row& row : table.rows) {
      y += kLineHeight;
      Text(kMargin, y, row.name);
      GridLine(left, y, right, y);
      for (size_t i = 0; i < row.figures.size(); ++i) {
        if (IsDrawable(row.figures[i])) Mark(i, across.Place(row.figures[i]), y);
      }
    }
  }

  void LabelAcross(const LogAxis& axis, double top) {
    const double foot = bottom_;
    const double y = NextLine();
    for (const double tick : axis.ticks()) {
      GridLine(axis.Place(tick), top, axis.Place(tick), foot);
      Text(axis.Place(tick), y, absl::StrCat(tick), kCentred);
    }
  }

  // `y` is the middle of the letters.
  void Text(double x, double y, absl::string_view text, absl::string_view attributes = "") {
    absl::StrAppendFormat(&body_, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y + 4.5,
                          attributes, Escape(text));
  }
  void GridLine(double x1, double y1, double x2, double y2) {
    absl::StrAppendFormat(&body_, "<path class=\"grid\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n", x1, y1, x2,
                          y2);
  }
  void Mark(size_t column, double x, double y) {
    const size_t style = column % std::size(kMarks);
    absl::StrAppendFormat(&body_,
                          "<path class=\"s%d\" fill=\"currentColor\" d=\"M%.1f %.1f%s\"/>\n", style,
                          x, y, kMarks[style]);
  }

  std::string body_;
  double bottom_ = 0;
};

}  // namespace

std::string DrawChart(absl::Span<const ChartTable> tables) {
  Picture picture;
  for (const ChartTable& table : tables) picture.AddPanel(table);
  return picture.Finish();
}

}  // namespace morphic::benchmarks
