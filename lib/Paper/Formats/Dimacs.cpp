#include "Formats/Dimacs.h"

#include "Formats/Lines.h"

#include <optional>

using namespace dlhybrid;
using namespace llvm;

static bool isCommentLine(StringRef Text) {
  return Text.starts_with_insensitive("c") || Text.starts_with("#") ||
         Text.starts_with("%") || Text.starts_with("//");
}

static bool isAtEnd(StringRef Text) {
  return Text.empty() || isCommentLine(Text);
}

/// A number too long to hold is just a very large one.
static std::optional<uint64_t> parseNumber(StringRef Word) {
  uint64_t Value = 0;
  for (char Digit : Word) {
    if (!isDigit(Digit))
      return std::nullopt;
    Value = std::min<uint64_t>(Value * 10 + (Digit - '0'), UINT32_MAX);
  }
  return Word.empty() ? std::nullopt : std::optional(Value);
}

namespace {

class DimacsParser {
public:
  DimacsParser(StringRef Text, StringRef Path) : Line(Text, Path), Path(Path) {}

  Expected<Graph> parse(WarningHandler Warn) {
    while (Line.advance())
      if (Error Malformed = parseLine(Line.text()))
        return Line.error(toString(std::move(Malformed)));
    if (!NodeCount)
      return fileError(Path, "no graph: there is no 'p edge NODES EDGES' line");
    return finish([&](const Twine &Message) { Warn(Path + ": " + Message); });
  }

private:
  Error parseLine(StringRef Text) {
    if (isCommentLine(Text))
      return Error::success();
    StringRef Word = takeWord(Text);
    char Kind = Word.size() == 1 ? toLower(Word[0]) : '?';
    if (Kind == 'e')
      return parseEdge(Text);
    if (Kind == 'p')
      return parseHeader(Text);
    // Node weights, and what geometric generators record.
    if (!StringRef("ndvx").contains(Kind))
      return createStringError("expected a DIMACS line that starts with 'c', "
                               "'p', 'e' or 'n', found " +
                               quote(Line.text()));
    ++IgnoredLines;
    return Error::success();
  }

  Error parseHeader(StringRef Text) {
    if (NodeCount)
      return createStringError("a second 'p' line; a file holds one graph");
    std::string Format = takeWord(Text).lower();
    NodeCount = parseNumber(takeWord(Text));
    bool HasEdgeCount = !isAtEnd(Text);
    if (HasEdgeCount)
      DeclaredEdges = parseNumber(takeWord(Text));
    if (!is_contained<StringRef>({"edge", "edges", "col"}, Format) ||
        !NodeCount || (HasEdgeCount && !DeclaredEdges) || !isAtEnd(Text))
      return createStringError("expected 'p edge NODES EDGES', found " +
                               quote(Line.text()));
    return checkGraphSize(*NodeCount, DeclaredEdges.value_or(0));
  }

  Error parseEdge(StringRef Text) {
    if (!NodeCount)
      return createStringError("an edge before the 'p edge NODES EDGES' line");
    Graph::Edge Edge;
    if (Error Malformed = parseNode(takeWord(Text), Edge.First))
      return Malformed;
    if (Error Malformed = parseNode(takeWord(Text), Edge.Second))
      return Malformed;
    if (!isAtEnd(Text)) {
      double Weight = 0;
      if (!to_float(takeWord(Text), Weight) || !isAtEnd(Text))
        return malformedEdge();
      ++IgnoredWeights;
    }
    Edges.push_back(Edge);
    return checkGraphSize(*NodeCount, Edges.size());
  }

  Error parseNode(StringRef Word, Graph::Node &N) const {
    std::optional<uint64_t> Number = parseNumber(Word);
    if (!Number)
      return malformedEdge();
    if (*Number < 1 || *Number > *NodeCount)
      return createStringError("node " + quote(Word) +
                               " is out of range: nodes are numbered 1 to " +
                               Twine(*NodeCount));
    N = *Number - 1;
    return Error::success();
  }

  Error malformedEdge() const {
    return createStringError("expected 'e NODE NODE', found " +
                             quote(Line.text()));
  }

  Graph finish(WarningHandler Warn) const {
    Graph G = buildGraph(*NodeCount, Edges, Warn);
    if (IgnoredLines)
      Warn("ignored " + countOf(IgnoredLines, "line") +
           " of node weights or geometry");
    if (IgnoredWeights)
      Warn("ignored " + countOf(IgnoredWeights, "edge weight"));
    // This is also the only sign that a file was cut short.
    if (DeclaredEdges && *DeclaredEdges != Edges.size() &&
        *DeclaredEdges != G.edgeCount())
      Warn("the header declares " + countOf(*DeclaredEdges, "edge") +
           ", but the file lists " + Twine(Edges.size()));
    return G;
  }

  Lines Line;
  StringRef Path;
  std::optional<uint64_t> NodeCount, DeclaredEdges;
  std::vector<Graph::Edge> Edges;
  uint64_t IgnoredLines = 0, IgnoredWeights = 0;
};

} // namespace

bool dlhybrid::isDimacs(StringRef Text) {
  bool HasOnlyComments = true;
  for (Lines Line(Text, ""); Line.advance();) {
    StringRef Rest = Line.text();
    std::string Kind = takeWord(Rest).lower();
    StringRef Second = takeWord(Rest), Third = takeWord(Rest);
    if ((Kind == "p" && !Third.empty()) ||
        (Kind == "e" && parseNumber(Second) && parseNumber(Third)))
      return true;
    HasOnlyComments &= Kind == "c";
  }
  return HasOnlyComments;
}

Expected<Graph> dlhybrid::parseDimacs(StringRef Text, StringRef Path,
                                      WarningHandler Warn) {
  return DimacsParser(Text, Path).parse(Warn);
}
