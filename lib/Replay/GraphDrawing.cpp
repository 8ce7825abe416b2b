#include "Names.h"

#include "dlhybrid/Allocator/InterferenceGraph.h"
#include "dlhybrid/Replay/Drawing.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;

/// The places of one value's stays, the one where it stays longest first.
static std::vector<Color> placesByLength(ArrayRef<Stay> Stays) {
  SmallMapVector<Color, uint64_t, 4> Lengths;
  for (const Stay &Each : Stays)
    Lengths[Each.Where] += Each.Points.End - Each.Points.Begin;
  auto Visited = make_first_range(Lengths);
  std::vector<Color> Places(Visited.begin(), Visited.end());
  stable_sort(Places,
              [&](Color A, Color B) { return Lengths[A] > Lengths[B]; });
  return Places;
}

static void drawNode(raw_ostream &Out, const Problem &Task,
                     ArrayRef<Stay> Stays) {
  constexpr size_t MostPlacesShown = 3;
  ValueId Id = Stays.front().Value;
  std::vector<Color> Places = placesByLength(Stays);
  std::string Label = escapeDot(valueName(Task, Id));
  for (Color Where : ArrayRef(Places).take_front(MostPlacesShown))
    Label += "\\n" + escapeDot(shortText(Task.placeName(Id, Where)));
  if (Places.size() > MostPlacesShown)
    Label += "...";
  const RegisterClass &Class = Task.Classes[Task.Values[Id].Class];
  std::string Fill = Places.front() == InMemory
                         ? "white"
                         : pastel(*BitsOf(Class.Lanes[Places.front()]));
  Out << formatv("  v{0} [label=\"{1}\" fillcolor=\"{2}\"{3}]\n", Id, Label,
                 Fill, Places.size() > 1 ? " shape=box" : "");
}

static void drawCopies(raw_ostream &Out, const Problem &Task) {
  auto OwnerOf = [&](const CopyEnd &End) {
    return partition_point(Task.Values,
                           [&](const dlhybrid::Value &Each) {
                             return Each.EndOperand <= End.Operand;
                           }) -
           Task.Values.begin();
  };
  for (const Copy &Each : Task.Copies)
    if (Each.To.Operand != NoId && Each.From.Operand != NoId)
      Out << formatv("  v{0} -- v{1} [style=dashed color=blue]\n",
                     OwnerOf(Each.From), OwnerOf(Each.To));
}

Expected<std::string> dlhybrid::drawInterferenceGraph(const Problem &Task,
                                                      const Plan &Result) {
  constexpr uint64_t MaxEdges = 100000;
  // neato draws better, but takes cubic time.
  constexpr size_t MaxNodesForNeato = 200;
  if (uint64_t Edges = countInterferences(Task); Edges > MaxEdges)
    return createStringError(
        formatv("the graph has {0} edges, and at most {1} can be drawn", Edges,
                MaxEdges));
  std::string Dot;
  raw_string_ostream Out(Dot);
  Out << "graph interference {\n  graph [layout="
      << (Task.Values.size() <= MaxNodesForNeato ? "neato" : "sfdp")
      << " overlap=false outputorder=edgesfirst pad=0.2 fontname=Helvetica "
         "labelloc=t label=\""
      << escapeDot(functionName(Task))
      << "\"]\n"
         "  node [style=filled fontname=Helvetica fontsize=10 margin=0.03 "
         "width=0.5 height=0.4]\n"
         "  edge [color=gray70]\n";
  for (ArrayRef<Stay> Rest = Result.Stays; !Rest.empty();) {
    ArrayRef<Stay> Own = Rest.take_while(
        [&](const Stay &Each) { return Each.Value == Rest.front().Value; });
    drawNode(Out, Task, Own);
    Rest = Rest.drop_front(Own.size());
  }
  for (Graph::Edge Each : buildInterferenceGraph(Task).edges())
    Out << formatv("  v{0} -- v{1}\n", Each.First, Each.Second);
  drawCopies(Out, Task);
  Out << "}\n";
  return Dot;
}
