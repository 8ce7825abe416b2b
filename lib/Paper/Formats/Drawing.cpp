// Nodes stand on a circle, so that both halves have one layout.
#include "dlhybrid/Paper/Drawing.h"

#include "dlhybrid/Paper/Reading.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/TemporaryFolder.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

/// Steps of the golden ratio keep any number of hues well apart.
static double hueOf(unsigned Color) {
  return std::fmod(0.58 + Color * numbers::phi, 1);
}

namespace {

struct Panel {
  StringRef Name;
  const Coloring &Colors;
  double CenterX, Radius;
};

} // namespace

static void drawNodes(raw_ostream &Out, const Graph &G, const Panel &P) {
  for (Graph::Node N : G.nodes()) {
    double Angle = 2 * numbers::pi * N / G.nodeCount();
    Out << formatv("  {0}{1} [label=\"{1}\" pos=\"{2:f0},{3:f0}\" "
                   "fillcolor=\"{4:f3} 0.5 1\" tooltip=\"colour {5}\"]\n",
                   P.Name, N + 1, P.CenterX + P.Radius * std::sin(Angle),
                   P.Radius * std::cos(Angle), hueOf(P.Colors[N]), P.Colors[N]);
  }
}

static void drawPanel(raw_ostream &Out, const Graph &G, const Panel &P) {
  drawNodes(Out, G, P);
  size_t Invalid = 0;
  for (Graph::Edge E : G.edges()) {
    bool IsInvalid = P.Colors[E.First] == P.Colors[E.Second];
    Invalid += IsInvalid;
    Out << formatv("  {0}{1} -- {0}{2}{3}\n", P.Name, E.First + 1, E.Second + 1,
                   IsInvalid ? " [color=red penwidth=3]" : "");
  }
  Out << formatv("  {0} [shape=plain style=\"\" fixedsize=false "
                 "pos=\"{1:f0},{2:f0}\" label=\"{0} correction: {3}, {4}\"]\n",
                 P.Name, P.CenterX, -P.Radius - 35,
                 countOf(countColors(P.Colors), "colour"),
                 countOf(Invalid, "invalid edge"));
}

std::string dlhybrid::drawCorrection(const Graph &G, StringRef Title,
                                     const Coloring &Before,
                                     const Coloring &After) {
  std::string Dot;
  raw_string_ostream Out(Dot);
  Out << "graph correction {\n"
         "  graph [layout=nop outputorder=edgesfirst pad=0.2 "
         "fontname=Helvetica "
         "labelloc=t label=\""
      << escapeDot(Title)
      << "\"]\n"
         "  node [shape=circle style=filled fixedsize=true width=0.36 "
         "fontname=Helvetica fontsize=12]\n"
         "  edge [color=gray60]\n";
  double Radius = std::max(100.0, 5.5 * G.nodeCount());
  drawPanel(Out, G, {"Before", Before, 0, Radius});
  drawPanel(Out, G, {"After", After, 2 * Radius + 100, Radius});
  Out << "}\n";
  return Dot;
}

bool dlhybrid::isSvgName(StringRef Path) {
  return Path.ends_with_insensitive(".svg");
}

bool dlhybrid::isDrawingName(StringRef Path) {
  return isSvgName(Path) || Path.ends_with_insensitive(".dot") ||
         Path.ends_with_insensitive(".gv");
}

Error dlhybrid::writeDrawing(StringRef Path, StringRef Dot) {
  if (!isSvgName(Path))
    return writeFile(Path, Dot);
  ErrorOr<std::string> Program = sys::findProgramByName("dot");
  if (!Program)
    return fileError(Path, "SVG needs Graphviz's dot, which is not on PATH; "
                           "install graphviz, or draw to a .dot file");
  TemporaryFolder Folder;
  if (Error Failure = Folder.create())
    return Failure;
  std::string DotPath = Folder.path("in.dot"), SvgPath = Folder.path("out.svg");
  if (Error Unwritten = writeFile(DotPath, Dot))
    return Unwritten;
  if (sys::ExecuteAndWait(*Program, {*Program, "-Tsvg"}, std::nullopt,
                          {DotPath, SvgPath, std::nullopt}))
    return fileError(Path, "Graphviz's dot failed");
  auto Svg = readFile(SvgPath);
  return Svg ? writeFile(Path, (*Svg)->getBuffer()) : Svg.takeError();
}
