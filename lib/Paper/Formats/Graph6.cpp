// Both formats pack six bits into each character, high bit first, plus 63.
#include "dlhybrid/Paper/Graph6.h"

#include "Formats/Lines.h"

#include "llvm/ADT/bit.h"

using namespace dlhybrid;
using namespace llvm;

constexpr char Bias = 63;
/// As a node count, it says that a longer count follows.
constexpr unsigned LongerCount = 63;

namespace {

class BitReader {
public:
  explicit BitReader(StringRef Text) : Text(Text) {}

  uint64_t bitsLeft() const { return 6 * Text.size() - Position; }
  StringRef wholeCharactersLeft() const { return Text.substr(Position / 6); }

  uint64_t read(unsigned Count) {
    uint64_t Bits = 0;
    for (; Count; --Count, ++Position)
      Bits =
          Bits << 1 | ((Text[Position / 6] - Bias) >> (5 - Position % 6) & 1);
    return Bits;
  }

private:
  StringRef Text;
  uint64_t Position = 0;
};

} // namespace

static Expected<uint64_t> readNodeCount(BitReader &Bits) {
  for (unsigned Width : {6, 18, 36}) {
    if (Bits.bitsLeft() < Width)
      break;
    if (Width == 36 || BitReader(Bits).read(6) != LongerCount)
      return Bits.read(Width);
    Bits.read(6);
  }
  return createStringError("the node count is cut short");
}

static Expected<Graph> readDense(uint64_t NodeCount, BitReader &Bits) {
  StringRef Matrix = Bits.wholeCharactersLeft();
  uint64_t Length = divideCeil(NodeCount * (NodeCount - 1) / 2, 6);
  if (Matrix.size() != Length)
    return createStringError("in graph6, " + countOf(NodeCount, "node") +
                             " take " + countOf(Length, "character") +
                             " after the count, but the line has " +
                             Twine(Matrix.size()));
  uint64_t EdgeCount = 0;
  for (char C : Matrix)
    EdgeCount += popcount<uint8_t>(C - Bias);
  if (Error TooLarge = checkGraphSize(NodeCount, EdgeCount))
    return TooLarge;

  std::vector<Graph::Edge> Edges;
  Edges.reserve(EdgeCount);
  for (Graph::Node Second = 1; Second < NodeCount; ++Second)
    for (Graph::Node First = 0; First < Second; ++First)
      if (Bits.read(1))
        Edges.push_back({First, Second});
  return Graph(NodeCount, Edges);
}

/// Each entry is a bit that advances the current node, then another node. A
/// higher one becomes current; any other is joined to the current one.
static Expected<Graph> readSparse(uint64_t NodeCount, BitReader &Bits,
                                  WarningHandler Warn) {
  unsigned Width = NodeCount ? bit_width(NodeCount - 1) : 0;
  // At most one entry per node is not an edge.
  uint64_t Entries = Bits.bitsLeft() / (Width + 1);
  if (Error TooLarge =
          checkGraphSize(NodeCount, Entries - std::min(Entries, NodeCount)))
    return TooLarge;

  std::vector<Graph::Edge> Edges;
  for (Graph::Node Current = 0; Entries; --Entries) {
    bool MayBePadding = Bits.bitsLeft() < 6;
    Current += Bits.read(1);
    Graph::Node Other = Bits.read(Width);
    if (std::max(Current, Other) >= NodeCount) {
      if (MayBePadding)
        break;
      return createStringError("the sparse6 data names a node beyond its " +
                               countOf(NodeCount, "node"));
    }
    if (Other > Current)
      Current = Other;
    else
      Edges.push_back({Other, Current});
  }
  if (Bits.bitsLeft() >= 6)
    return createStringError("the sparse6 data ends in the middle of an edge");
  return buildGraph(NodeCount, Edges, Warn);
}

Expected<Graph> dlhybrid::parseGraph6(StringRef Line, WarningHandler Warn) {
  if (Line.starts_with("&") || Line.starts_with(">>digraph6<<"))
    return createStringError("digraph6 holds directed graphs; convert them "
                             "with nauty's underlyingg");
  if (Line.starts_with(";"))
    return createStringError("incremental sparse6 is not supported; convert "
                             "it with nauty's copyg -s");
  bool IsSparse = Line.consume_front(":");
  StringRef Bad = Line.drop_while([](char C) { return C >= Bias && C <= '~'; });
  if (!Bad.empty())
    return createStringError(quote(Bad.take_front()) + " cannot occur in " +
                             (IsSparse ? "sparse6" : "graph6"));
  BitReader Bits(Line);
  Expected<uint64_t> NodeCount = readNodeCount(Bits);
  if (!NodeCount)
    return NodeCount.takeError();
  if (Error TooLarge = checkGraphSize(*NodeCount, 0))
    return TooLarge;
  return IsSparse ? readSparse(*NodeCount, Bits, Warn)
                  : readDense(*NodeCount, Bits);
}

std::string dlhybrid::toGraph6(const Graph &G) {
  uint64_t NodeCount = G.nodeCount();
  assert(NodeCount <= MaxGraphNodes);
  std::string Text(1, std::min<uint64_t>(NodeCount, LongerCount));
  if (NodeCount >= LongerCount)
    for (unsigned Shift : {12, 6, 0})
      Text += static_cast<char>(NodeCount >> Shift & 63);
  size_t Start = Text.size();
  Text.resize(Start + divideCeil(NodeCount * (NodeCount - 1) / 2, 6));
  for (Graph::Edge E : G.edges()) {
    uint64_t Position = uint64_t(E.Second) * (E.Second - 1) / 2 + E.First;
    Text[Start + Position / 6] |= 32 >> Position % 6;
  }
  for (char &C : Text)
    C += Bias;
  return Text;
}
