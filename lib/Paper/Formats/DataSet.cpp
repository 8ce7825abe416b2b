// A data set is text:
//
//   dlhybrid-graphs 1 2 family=random nodes=1-9 seed=1 steps=100000000
//   C{ optimal 0 1 2 1
//   DXw optimal 0 0 1 0 2
//
// The first line has the version, the number of graphs, and free text. Each
// other has a graph of 1 to 100 nodes in graph6, "optimal" or "unproved", and a
// color for each node.
#include "dlhybrid/Paper/DataSet.h"

#include "Formats/Lines.h"
#include "dlhybrid/Graph/GraphColorer.h"
#include "dlhybrid/Paper/Graph6.h"

using namespace dlhybrid;
using namespace llvm;

constexpr StringLiteral Magic = "dlhybrid-graphs";
constexpr unsigned Version = 1;

bool dlhybrid::isDataSet(StringRef Contents) {
  Lines Line(Contents, "");
  return Line.advance() && Line.text().starts_with(Magic);
}

std::string dlhybrid::formatDataSetHeader(uint64_t GraphCount,
                                          StringRef Recipe) {
  return (Magic + " " + Twine(Version) + " " + Twine(GraphCount) + " " +
          Recipe + "\n")
      .str();
}

std::string dlhybrid::formatLabeledGraph(const LabeledGraph &Example) {
  std::string Line = toGraph6(Example.G);
  Line += Example.ProvedOptimal ? " optimal" : " unproved";
  for (unsigned Color : Example.Colors)
    Line += " " + utostr(Color);
  return Line + "\n";
}

static Expected<Coloring> parseColors(StringRef Text, const Graph &G) {
  Coloring Colors;
  while (!Text.empty()) {
    StringRef Word = takeWord(Text);
    if (Word.getAsInteger(10, Colors.emplace_back()) ||
        Colors.back() >= G.nodeCount())
      return createStringError(quote(Word) + " is not a colour from 0 to " +
                               Twine(G.nodeCount() - 1));
  }
  if (Colors.size() != G.nodeCount())
    return createStringError(countOf(Colors.size(), "colour") + " for " +
                             countOf(G.nodeCount(), "node"));
  if (!findInvalidEdges(G, Colors).empty())
    return createStringError("the label gives both ends of an edge one colour");
  return Colors;
}

Expected<LabeledGraph> dlhybrid::parseLabeledGraph(StringRef Line) {
  Expected<Graph> G = parseGraph6(takeWord(Line), [](const Twine &) {});
  if (!G)
    return G.takeError();
  if (G->nodeCount() < 1 || G->nodeCount() > GraphColorer::WindowSize)
    return createStringError("a training graph has 1 to " +
                             Twine(GraphColorer::WindowSize) + " nodes, not " +
                             Twine(G->nodeCount()));
  StringRef Status = takeWord(Line);
  if (Status != "optimal" && Status != "unproved")
    return createStringError("expected 'optimal' or 'unproved', found " +
                             quote(Status));
  Expected<Coloring> Colors = parseColors(Line, *G);
  if (!Colors)
    return Colors.takeError();
  return LabeledGraph{std::move(*G), std::move(*Colors), Status == "optimal"};
}

/// Returns the number of graphs.
static Expected<uint64_t> parseHeader(StringRef Text) {
  unsigned FileVersion = 0;
  uint64_t GraphCount = 0;
  if (takeWord(Text) != Magic || takeWord(Text).getAsInteger(10, FileVersion))
    return createStringError("not a data set from dlhybrid-gen");
  if (FileVersion != Version)
    return createStringError("the data set has version " + Twine(FileVersion) +
                             ", but this release reads version " +
                             Twine(Version));
  if (takeWord(Text).getAsInteger(10, GraphCount))
    return createStringError("the header has no count of graphs");
  return GraphCount;
}

Expected<std::vector<LabeledGraph>> dlhybrid::parseDataSet(StringRef Contents,
                                                           StringRef Path) {
  Lines Line(Contents, Path);
  if (!Line.advance())
    return fileError(Path, "the file is empty");
  Expected<uint64_t> GraphCount = parseHeader(Line.text());
  if (!GraphCount)
    return Line.error(toString(GraphCount.takeError()));
  std::vector<LabeledGraph> Examples;
  while (Line.advance()) {
    Expected<LabeledGraph> Example = parseLabeledGraph(Line.text());
    if (!Example)
      return Line.error(toString(Example.takeError()));
    Examples.push_back(std::move(*Example));
  }
  if (Examples.size() != *GraphCount)
    return fileError(Path,
                     "the header declares " + countOf(*GraphCount, "graph") +
                         ", but the file holds " + Twine(Examples.size()));
  return Examples;
}
