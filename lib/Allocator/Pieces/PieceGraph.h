// Every value, cut into the pieces that can be placed apart.
//
//   v = load      [def]
//   ...           [gap]      A move may go on each link between two pieces, so
//   call          [gap]      any choice of a free register or memory for each
//   ...                      piece is legal.
//   use v         [use]
#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_PIECEGRAPH_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_PIECEGRAPH_H

#include "Pieces/CostModel.h"
#include "Pieces/FrameRegion.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Error.h"

namespace dlhybrid {

using PieceId = uint32_t;
using LinkId = uint32_t;

/// A part of a value that is in one place throughout: an operand, a gap between
/// operands, or the block edges that must agree.
struct Piece {
  /// The colors that its operands, the fixed registers and the calls allow.
  ColorMask Allowed = 0;
  /// MemoryPrice without the rounding of a sum of floats.
  Cost MemoryCost = 0;
  ValueId Value = 0;
  uint32_t FirstSpan = 0, EndSpan = 0;
  uint32_t FirstLink = 0, EndLink = 0;
  /// Forbidden if it needs a register.
  Price MemoryPrice = 0;
  /// The definition of a rematerializable value costs only if it is kept.
  Price RegisterPrice = 0;
  /// The price of a copy where the piece is hottest.
  Price Weight = 0;
  /// The other operand of the instruction that could be folded, or NoId. Only
  /// one of the two can be.
  PieceId FoldConflict = NoId;
  /// Its first entry in PieceGraph::Affinities, or NoId.
  uint32_t Affinity = NoId;
  /// The gaps that are joined to it without an operand between, or NoId for an
  /// operand.
  uint32_t Gaps = NoId;
  uint8_t Bank = 0;
  /// In a register, it leaves the spill slot out of date.
  bool Writes = false;
  bool CrossesClobber = false;

  bool needsRegister() const { return MemoryPrice == Forbidden; }
};

/// Control passes from one piece to another here.
struct Link {
  PieceId From, To;
  /// A write point means that From is an operand that reads at this position.
  /// The value can then stay or go to memory, but no more.
  Point At;
  Price Copy, Store, Reload;
  /// A copy needs the slot up to date, and is then a reload.
  bool CopiesThroughMemory = false;

  bool isInsideInstruction() const { return At % 2; }
  PieceId other(PieceId End) const { return End == From ? To : From; }
};

/// A copy in the code, seen from one of its operands.
struct Affinity {
  /// NoId if the other side is a fixed lane.
  PieceId Partner;
  /// As in CopyEnd.
  uint32_t OwnLanes, PartnerLanes;
  Price Copy;
  /// The piece's next copy, or NoId. Every copy is priced, but the splitter and
  /// the models steer only by a piece's first.
  uint32_t Next = NoId;
};

/// What it costs to keep a connected group of gaps in memory.
struct GapGroup {
  Price Stores = 0, Reloads = 0;
};

/// A value, taken whole.
struct ValueSummary {
  /// The colors that all its pieces allow.
  ColorMask Allowed = 0;
  /// Its pieces' spans, merged.
  uint32_t FirstSpan = 0, EndSpan = 0;
  LinkId FirstLink = 0, EndLink = 0;
  uint32_t Length = 0;
  Price Weight = 0;
  /// About what it costs to keep it in memory between all its operands.
  Price SpillPrice = 0;
  bool CrossesClobber = false;
};

/// A register class, arranged for quick questions about lanes.
struct ClassColors {
  const RegisterClass *Class = nullptr;
  ColorMask Colors = 0;
  /// Each color is the lane of the same number.
  bool ColorsAreLanes = true;

  LaneMask lanesOf(Color Which) const { return Class->Lanes[Which]; }

  ColorMask colorsTouching(LaneMask Lanes) const {
    if (ColorsAreLanes)
      return Lanes & Colors;
    ColorMask Touching = 0;
    for (Color Each : BitsOf(Colors))
      if (lanesOf(Each) & Lanes)
        Touching |= bitAt(Each);
    return Touching;
  }
};

struct PieceGraph {
  PieceGraph(const Problem &Input, FrameRegion Frame)
      : Input(Input), Frame(std::move(Frame)) {}

  auto piecesOf(ValueId Id) const {
    return llvm::seq(FirstPiece[Id], FirstPiece[Id + 1]);
  }
  uint32_t pieceCount(ValueId Id) const {
    return FirstPiece[Id + 1] - FirstPiece[Id];
  }
  llvm::ArrayRef<Span> spansOf(const Piece &Part) const {
    return {Spans.data() + Part.FirstSpan, Spans.data() + Part.EndSpan};
  }
  llvm::ArrayRef<Span> spansOf(const ValueSummary &Whole) const {
    return {Spans.data() + Whole.FirstSpan, Spans.data() + Whole.EndSpan};
  }
  llvm::ArrayRef<LinkId> linksOf(const Piece &Part) const {
    return {LinksByPiece.data() + Part.FirstLink,
            LinksByPiece.data() + Part.EndLink};
  }
  llvm::ArrayRef<Link> linksOf(const ValueSummary &Whole) const {
    return {Links.data() + Whole.FirstLink, Links.data() + Whole.EndLink};
  }
  const ClassColors &classColorsOf(ValueId Id) const {
    return ColorsOfClass[Input.Values[Id].Class];
  }

  /// Names the first broken invariant.
  llvm::Error verify() const;
  void print(llvm::raw_ostream &Out, PieceId Id) const;
  void dump() const;

  const Problem &Input;
  FrameRegion Frame;
  std::vector<ClassColors> ColorsOfClass;
  /// A value's pieces are adjacent, and in the order of the flow.
  std::vector<Piece> Pieces;
  std::vector<PieceId> FirstPiece;
  std::vector<ValueSummary> Summaries;
  std::vector<Span> Spans;
  std::vector<Link> Links;
  std::vector<LinkId> LinksByPiece;
  std::vector<Affinity> Affinities;
  std::vector<GapGroup> GapGroups;
  std::vector<PieceId> PieceOfOperand;
  /// Bank::Frame, priced.
  std::vector<std::vector<std::array<Cost, 3>>> FrameCosts;
  /// One store and one reload in the prologue and the epilogue.
  Price SavePrice = 0;
  /// The sum of all RegisterPrice, which the code paid before allocation.
  Cost Prepaid = 0;
};

} // namespace dlhybrid

#endif
