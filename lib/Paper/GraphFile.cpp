#include "dlhybrid/Paper/GraphFile.h"

#include "Formats/Csv.h"
#include "Formats/Dimacs.h"
#include "Formats/Lines.h"
#include "dlhybrid/Allocator/InterferenceGraph.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Paper/Graph6.h"

using namespace dlhybrid;
using namespace llvm;

/// What a line of a graph6 file holds, less its header or comment.
static StringRef graph6Data(StringRef Line) {
  if (!Line.consume_front(">>graph6<<"))
    Line.consume_front(">>sparse6<<");
  return Line.starts_with("#") ? "" : Line;
}

/// A graph6 line is one word, and so is a table's title or lone node.
static bool isGraph6(StringRef Text) {
  StringRef First;
  for (Lines Line(Text, ""); Line.advance();) {
    StringRef Data = graph6Data(Line.text());
    if (First.empty())
      First = Data;
    if (Data.substr(1).find_first_of(" \t,;") != Data.npos)
      return !errorToBool(parseGraph6(First, [](const Twine &) {}).takeError());
  }
  return true;
}

static Error parseGraph6File(StringRef Text, StringRef Path,
                             GraphHandler Handle, WarningHandler Warn) {
  bool HasGraph = false;
  for (Lines Line(Text, Path); Line.advance();) {
    StringRef Data = graph6Data(Line.text());
    if (Data.empty())
      continue;
    HasGraph = true;
    Expected<Graph> G = parseGraph6(Data, [&](const Twine &Message) {
      Warn(Line.location() + ": " + Message);
    });
    if (!G)
      return Line.error(toString(G.takeError()));
    if (Error Failure = Handle(*G, Line.location()))
      return Failure;
  }
  return HasGraph ? Error::success() : fileError(Path, "no graph");
}

/// A graph6 line that starts so is far longer.
static bool isFence(StringRef Line) {
  constexpr size_t Longest = 40;
  return (Line.starts_with("```") || Line.starts_with("~~~")) &&
         Line.size() <= Longest;
}

static Error parseBareText(StringRef Text, StringRef Path, GraphHandler Handle,
                           WarningHandler Warn) {
  bool IsDimacs = isDimacs(Text);
  if (!IsDimacs && isGraph6(Text))
    return parseGraph6File(Text, Path, Handle, Warn);
  Expected<Graph> G = (IsDimacs ? parseDimacs : parseCsv)(Text, Path, Warn);
  return G ? Handle(*G, Path) : G.takeError();
}

static Error parseDump(StringRef Contents, StringRef Path,
                       GraphHandler Handle) {
  Expected<Problem> Function = parseProblem(Contents, Path);
  if (!Function)
    return Function.takeError();
  // Counting the edges takes time, so the nodes are checked first.
  size_t Nodes = Function->Values.size();
  uint64_t Edges = Nodes <= MaxGraphNodes ? countInterferences(*Function) : 0;
  if (Error TooLarge = checkGraphSize(Nodes, Edges))
    return fileError(Path, toString(std::move(TooLarge)));
  return Handle(buildInterferenceGraph(*Function), Path);
}

Error dlhybrid::parseGraphFile(StringRef Text, StringRef Path,
                               GraphHandler Handle, WarningHandler Warn) {
  if (looksLikeProblem(Text))
    return parseDump(Text, Path, Handle);
  if (Text.contains('\0'))
    return fileError(Path, "not a graph: the file is not text");
  SmallVector<Lines, 2> Fences;
  for (Lines Line(Text, Path); Line.advance();)
    if (isFence(Line.text()))
      Fences.push_back(Line);
  if (Fences.empty())
    return parseBareText(Text, Path, Handle, Warn);
  if (Fences.size() != 2)
    return Fences.back().error("expected the graph in one Markdown fence, "
                               "opened and closed");
  // The blank lines keep the numbers in messages right.
  std::string Inside(Fences[0].number() - 1, '\n');
  Inside.append(Fences[0].text().end(), Fences[1].text().begin());
  return parseBareText(Inside, Path, Handle, Warn);
}
