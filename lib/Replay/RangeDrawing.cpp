#include "Names.h"

#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Replay/Drawing.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

// In pixels.
constexpr unsigned PointWidth = 6, RowHeight = 18, BarHeight = 12;
constexpr unsigned Left = 70, Top = 62, Margin = 10, LetterWidth = 6;
constexpr unsigned LeastWidth = 640;

constexpr StringLiteral Style =
    "<style>\n"
    "text{font:10px Helvetica,Arial,sans-serif;pointer-events:none}\n"
    ".title{font-size:14px} .row{text-anchor:end} .saved{font-weight:bold}\n"
    ".loop{fill:#f90} .fixed{fill:#999} .block{stroke:#bbb}\n"
    ".stay{stroke:#555;stroke-width:.5} .remat{stroke-dasharray:2;opacity:.5}\n"
    ".call{stroke:#d00;stroke-dasharray:3}\n"
    ".move{stroke:#03c;marker-end:url(#tip)}\n"
    ".read{fill:#fff;stroke:#000;stroke-width:.6} .write{fill:#000}\n"
    "</style>\n"
    "<marker id='tip' markerWidth='6' markerHeight='6' refX='6' refY='3' "
    "orient='auto'><path d='M0 0L6 3L0 6z' fill='#03c'/></marker>\n";

constexpr StringLiteral Legend =
    "black dot: write; white dot: read; blue: move; red: call; grey: fixed "
    "use; orange: loop; bold: callee-saved; faint: remat";

unsigned xOf(Point At) { return Left + At * PointWidth; }
unsigned middleOf(unsigned Row) {
  return Top + Row * RowHeight + RowHeight / 2;
}

class RangeChart {
public:
  RangeChart(const Problem &Task, const Plan &Result, raw_ostream &Out)
      : Task(Task), Result(Result), Out(Out), RowOfLane(Task.Banks.size()),
        MemoryRow(Task.Values.size()) {
    addRegisterRows();
    addMemoryRows();
  }

  void draw();

private:
  struct Row {
    std::string Name;
    bool IsCalleeSaved;
  };

  void addRegisterRows();
  void addMemoryRows();
  void drawBlocks();
  void drawObstacles();
  void drawStay(const Stay &Each);
  void drawOperands();
  void drawBar(StringRef Attributes, unsigned InRow, Span Points,
               const Twine &Tooltip);
  void drawLine(StringRef Class, unsigned X, unsigned FromY, unsigned ToY);
  void drawText(StringRef Class, unsigned X, unsigned Y, const Twine &Text);

  const RegisterClass &classOf(ValueId Id) const {
    return Task.Classes[Task.Values[Id].Class];
  }
  SmallVector<unsigned, 4> rowsOf(ValueId Id, Color Where) const;
  unsigned bottom() const { return Top + Rows.size() * RowHeight; }

  const Problem &Task;
  const Plan &Result;
  raw_ostream &Out;
  std::vector<Row> Rows;
  std::vector<std::array<unsigned, MaxLanes>> RowOfLane;
  std::vector<unsigned> MemoryRow;
};

void RangeChart::addRegisterRows() {
  std::vector<LaneMask> Used(Task.Banks.size());
  for (const Stay &Each : Result.Stays)
    if (Each.Where != InMemory)
      Used[classOf(Each.Value).Bank] |= classOf(Each.Value).Lanes[Each.Where];
  for (auto [Index, TheBank] : enumerate(Task.Banks)) {
    for (const FixedRange &Range : TheBank.Fixed)
      Used[Index] |= bitAt(Range.Lane);
    for (unsigned Lane : BitsOf(Used[Index])) {
      RowOfLane[Index][Lane] = Rows.size();
      Rows.push_back({shortText(TheBank.LaneNames[Lane], /*Longest=*/8),
                      (TheBank.CalleeSaved & bitAt(Lane)) != 0});
    }
  }
}

// Values whose stays in memory are far enough apart share a row.
void RangeChart::addMemoryRows() {
  std::vector<Span> Extents(Task.Values.size(), {NoId, 0});
  auto Cover = [&](ValueId Id, Span Points) {
    Extents[Id] = {std::min(Extents[Id].Begin, Points.Begin),
                   std::max(Extents[Id].End, Points.End)};
  };
  for (const Stay &Each : Result.Stays)
    if (Each.Where == InMemory)
      Cover(Each.Value, Each.Points);
  for (const Move &Step : Result.Moves)
    if (Step.From == InMemory || Step.To == InMemory)
      Cover(Step.Value, {readPoint(Step.Before), readPoint(Step.Before)});
  unsigned First = Rows.size();
  std::vector<Point> FreeFrom;
  for (auto [Extent, Chosen] : zip(Extents, MemoryRow)) {
    if (!Extent.End)
      continue;
    auto Free = find_if(
        FreeFrom, [Begin = Extent.Begin](Point At) { return At <= Begin; });
    if (Free == FreeFrom.end()) {
      Free = FreeFrom.insert(Free, 0);
      Rows.push_back({"memory", false});
    }
    *Free = Extent.End;
    Chosen = First + (Free - FreeFrom.begin());
  }
}

SmallVector<unsigned, 4> RangeChart::rowsOf(ValueId Id, Color Where) const {
  if (Where == InMemory)
    return {MemoryRow[Id]};
  SmallVector<unsigned, 4> Found;
  for (unsigned Lane : BitsOf(classOf(Id).Lanes[Where]))
    Found.push_back(RowOfLane[classOf(Id).Bank][Lane]);
  return Found;
}

void RangeChart::draw() {
  unsigned Width =
      std::max(xOf(readPoint(Task.positionCount())) + Margin, LeastWidth);
  Out << formatv("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" "
                 "height=\"{1}\" viewBox=\"0 0 {0} {1}\">\n",
                 Width, bottom() + Margin)
      << Style << "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";
  drawText("title", Margin, 18, functionName(Task));
  drawText("legend", Margin, 34, Legend);
  for (auto [Index, Each] : enumerate(Rows))
    drawText(Each.IsCalleeSaved ? "row saved" : "row", Left - Margin,
             middleOf(Index) + 3, Each.Name);
  drawBlocks();
  drawObstacles();
  for (const Stay &Each : tidyStays(Result.Stays))
    drawStay(Each);
  for (const Move &Step : Result.Moves)
    drawLine("move", xOf(readPoint(Step.Before)),
             middleOf(rowsOf(Step.Value, Step.From).front()),
             middleOf(rowsOf(Step.Value, Step.To).front()));
  drawOperands();
  Out << "</svg>\n";
}

void RangeChart::drawBlocks() {
  constexpr unsigned DeepestShade = 4;
  for (auto [Id, Each] : enumerate(Task.Blocks)) {
    unsigned X = xOf(Each.span().Begin), Width = xOf(Each.span().End) - X;
    std::string Name = "b" + std::to_string(Id);
    std::string Label;
    raw_string_ostream(Label) << Name << format(" \u00d7%.3g", Each.Frequency);
    Out << formatv("<rect class=\"loop\" x=\"{0}\" y=\"{1}\" width=\"{2}\" "
                   "height=\"{3}\" fill-opacity=\"{4:F2}\"><title>{5}</title>"
                   "</rect>\n",
                   X, Top - RowHeight, Width, bottom() - Top + RowHeight,
                   0.1 * std::min(Each.LoopDepth, DeepestShade), Label);
    drawLine("block", X, Top - RowHeight, bottom());
    drawText("name", X + 2, Top - 6,
             Label.size() * LetterWidth <= Width ? Label : Name);
  }
}

void RangeChart::drawObstacles() {
  for (const Clobber &Each : Task.Clobbers)
    drawLine("call", xOf(Each.At), Top, bottom());
  for (auto [Index, TheBank] : enumerate(Task.Banks))
    for (const FixedRange &Range : TheBank.Fixed)
      drawBar("class=\"fixed\"", RowOfLane[Index][Range.Lane], Range.Points,
              "fixed use");
}

void RangeChart::drawStay(const Stay &Each) {
  ValueId Id = Each.Value;
  bool IsRecomputed =
      Each.Where == InMemory && Task.Values[Id].Rematerialize != Remat::Never;
  std::string Attributes = formatv("class=\"stay{0}\" fill=\"{1}\"",
                                   IsRecomputed ? " remat" : "", pastel(Id));
  std::string Name = valueName(Task, Id);
  unsigned Begin = xOf(Each.Points.Begin + 1), End = xOf(Each.Points.End);
  for (unsigned InRow : rowsOf(Id, Each.Where)) {
    drawBar(Attributes, InRow, Each.Points,
            Name + ": " + shortText(Task.placeName(Id, Each.Where)));
    if (Begin + Name.size() * LetterWidth <= End)
      drawText("name", Begin, middleOf(InRow) + 3, Name);
  }
}

// The dots sit on a bar's lower edge, clear of its name.
void RangeChart::drawOperands() {
  for (auto [Id, Each] : enumerate(Task.Values))
    for (OperandId Index = Each.FirstOperand; Index < Each.EndOperand;
         ++Index) {
      const Operand &Use = Task.Operands[Index];
      unsigned InRow = rowsOf(Id, Result.OperandColors[Index]).front();
      auto DrawDot = [&](StringRef Class, Point At) {
        Out << formatv(
            "<circle class=\"{0}\" cx=\"{1}\" cy=\"{2}\" r=\"2\"/>\n", Class,
            xOf(At) + PointWidth / 2, middleOf(InRow) + BarHeight / 2);
      };
      if (Use.Reads)
        DrawDot("read", readPoint(Use.At));
      if (Use.Writes)
        DrawDot("write", writePoint(Use.At));
    }
}

void RangeChart::drawBar(StringRef Attributes, unsigned InRow, Span Points,
                         const Twine &Tooltip) {
  Out << formatv("<rect {0} x=\"{1}\" y=\"{2}\" width=\"{3}\" height=\"{4}\">"
                 "<title>{5}</title></rect>\n",
                 Attributes, xOf(Points.Begin), middleOf(InRow) - BarHeight / 2,
                 xOf(Points.End) - xOf(Points.Begin), BarHeight,
                 escapeXml(Tooltip.str()));
}

void RangeChart::drawLine(StringRef Class, unsigned X, unsigned FromY,
                          unsigned ToY) {
  Out << formatv("<path class=\"{0}\" d=\"M{1} {2}V{3}\"/>\n", Class, X, FromY,
                 ToY);
}

void RangeChart::drawText(StringRef Class, unsigned X, unsigned Y,
                          const Twine &Text) {
  Out << formatv("<text class=\"{0}\" x=\"{1}\" y=\"{2}\">{3}</text>\n", Class,
                 X, Y, escapeXml(Text.str()));
}

} // namespace

std::string dlhybrid::drawLiveRanges(const Problem &Task, const Plan &Result) {
  std::string Svg;
  raw_string_ostream Out(Svg);
  RangeChart(Task, Result, Out).draw();
  return Svg;
}
