#include "Pieces/PieceGraphBuilder.h"
#include "Pieces/ValueCutter.h"
#include "Problem/Invariants.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// Added to a stack access outside the frame region. It makes the plan lose to
/// one that has the frame everywhere.
constexpr Price OutsideFrame = 64.0F * CostOfFunction;

class PieceGraphBuilder {
public:
  PieceGraphBuilder(PieceGraph &Graph, Confinement Confined)
      : Graph(Graph), Input(Graph.Input), Frame(Graph.Frame),
        Confined(Confined), Costs(Input), Fixed(Input, Frame),
        Prices(priceBlocks()),
        Cutter(Input, Fixed, Tracts(Input, Frame, Fixed, Prices), Confined) {}

  void build();

private:
  void addClassColors();
  std::vector<BlockPrices> priceBlocks() const;
  void priceFrame();
  void addValue(ValueId Id);
  void addPieces(ValueId Id, const Fragments &Cut);
  void keepFromSlot(Piece &Part, const Fragments::Fragment &Fragment) const;
  void addOperand(const Value &TheValue, OperandId Id, PieceId Owner);
  Price foldPrice(const Value &TheValue, const Operand &Use) const;
  void addLinks(const Value &TheValue, const Fragments &Cut, PieceId First);
  void addSummary(ValueId Id);
  void addGapGroups(ValueId Id);
  void addFoldConflicts();
  void addAffinity(const CopyEnd &Own, const CopyEnd &Other);

  const BlockPrices &pricesAt(Position At) const {
    return Prices[Cutter.blockOf(At)];
  }
  Price storePrice(const Value &TheValue, const BlockPrices &Here) const {
    return Here.toStore(Input.Classes[TheValue.Class]);
  }
  Price reloadPrice(const Value &TheValue, const BlockPrices &Here,
                    unsigned Delay) const {
    return TheValue.Rematerialize == Remat::Never
               ? Here.delayed(Here.toReload(Input.Classes[TheValue.Class]),
                              Delay)
               : Here.toRebuild(TheValue);
  }
  bool isAlone(OperandId Id) const { return IsAlone[Id]; }

  PieceGraph &Graph;
  const Problem &Input;
  const FrameRegion &Frame;
  Confinement Confined;
  CostModel Costs;
  FixedInterference Fixed;
  std::vector<BlockPrices> Prices;
  ValueCutter Cutter;
  /// Operands whose piece is nothing but the operand.
  std::vector<uint8_t> IsAlone;
  // The value at hand.
  llvm::SmallVector<PieceId, 64> PieceOfFragment, Pending;
  struct Stretch {
    Span Points;
    PieceId Owner;
  };
  /// Its pieces' spans, in program order.
  llvm::SmallVector<Stretch, 64> Stretches;
};

void PieceGraphBuilder::build() {
  addClassColors();
  priceFrame();
  // Unused room costs nothing, while growing leaves a hole in the heap.
  size_t Estimate = 3 * Input.Operands.size() + 2 * Cutter.blocksToCut();
  Graph.Pieces.reserve(Estimate);
  Graph.Spans.reserve(2 * Estimate);
  Graph.Links.reserve(Estimate);
  Graph.LinksByPiece.reserve(2 * Estimate);
  Graph.PieceOfOperand.resize(Input.Operands.size());
  IsAlone.resize(Input.Operands.size());
  Graph.Summaries.reserve(Input.Values.size());
  Graph.Affinities.reserve(2 * Input.Copies.size());
  Graph.GapGroups.reserve(Input.Operands.size());
  Graph.FirstPiece.reserve(Input.Values.size() + 1);
  Graph.FirstPiece.push_back(0);
  for (ValueId Id = 0; Id < Input.Values.size(); ++Id)
    addValue(Id);
  addFoldConflicts();
  for (const Copy &Each : Input.Copies) {
    addAffinity(Each.To, Each.From);
    addAffinity(Each.From, Each.To);
  }
  for (ValueId Id = 0; Id < Input.Values.size(); ++Id)
    addGapGroups(Id);
}

void PieceGraphBuilder::addClassColors() {
  Graph.ColorsOfClass.reserve(Input.Classes.size());
  for (const RegisterClass &Class : Input.Classes) {
    ClassColors &Colors = Graph.ColorsOfClass.emplace_back();
    Colors.Class = &Class;
    for (auto [Which, Lanes] : llvm::enumerate(Class.Lanes)) {
      if (!Lanes)
        continue;
      Colors.Colors |= bitAt(Which);
      Colors.ColorsAreLanes &= Lanes == bitAt(Which);
    }
  }
}

std::vector<BlockPrices> PieceGraphBuilder::priceBlocks() const {
  std::vector<BlockPrices> Result;
  Result.reserve(Input.Blocks.size());
  for (auto [Id, Each] : llvm::enumerate(Input.Blocks)) {
    BlockPrices &Here = Result.emplace_back(Costs.pricesAt(Each.Frequency));
    if (!Frame.contains(Id))
      for (Price *Access : {&Here.Store, &Here.Reload, &Here.FoldedRead,
                            &Here.FoldedWrite, &Here.FoldedUpdate})
        *Access += OutsideFrame;
  }
  return Result;
}

void PieceGraphBuilder::priceFrame() {
  BlockPrices AtPrologue = Costs.pricesAt(Frame.Frequency);
  Graph.SavePrice = AtPrologue.Store + AtPrologue.Reload;
  for (const Bank &Each : Input.Banks) {
    auto &Table = Graph.FrameCosts.emplace_back(Each.Frame.size());
    for (auto [Row, Expenses] : llvm::zip(Table, Each.Frame))
      for (auto [Cell, Code] : llvm::zip(Row, Expenses))
        Cell = static_cast<Cost>(
            Costs.priceOf(Frame.withAllCopies(Code), Frame.Frequency));
  }
}

void PieceGraphBuilder::addValue(ValueId Id) {
  const Value &TheValue = Input.Values[Id];
  const Fragments &Cut = Cutter.cut(Id);
  PieceId First = Graph.Pieces.size();
  addPieces(Id, Cut);
  Graph.FirstPiece.push_back(Graph.Pieces.size());
  for (auto [Index, Fragment] : llvm::enumerate(Cut.OfOperand))
    addOperand(TheValue, TheValue.FirstOperand + Index,
               PieceOfFragment[Fragment]);
  addLinks(TheValue, Cut, First);
  Fixed.restrict(Id, llvm::MutableArrayRef(Graph.Pieces).drop_front(First),
                 Graph);
  addSummary(Id);
}

void PieceGraphBuilder::addSummary(ValueId Id) {
  ValueSummary &Whole = Graph.Summaries.emplace_back();
  Whole.FirstLink = Id ? Graph.Summaries[Id - 1].EndLink : 0;
  Whole.EndLink = Graph.Links.size();
  Whole.Allowed = ~ColorMask{0};
  for (PieceId Each : Graph.piecesOf(Id)) {
    const Piece &Part = Graph.Pieces[Each];
    Whole.Allowed &= Part.Allowed;
    Whole.Weight = std::max(Whole.Weight, Part.Weight);
    Whole.CrossesClobber |= Part.CrossesClobber;
  }
  Whole.FirstSpan = Graph.Spans.size();
  for (const Stretch &Part : Stretches) {
    Whole.Length += Part.Points.End - Part.Points.Begin;
    if (Graph.Spans.size() > Whole.FirstSpan &&
        Graph.Spans.back().End == Part.Points.Begin)
      Graph.Spans.back().End = Part.Points.End;
    else
      Graph.Spans.push_back(Part.Points);
  }
  Whole.EndSpan = Graph.Spans.size();
}

void PieceGraphBuilder::addPieces(ValueId Id, const Fragments &Cut) {
  const ClassColors &Colors = Graph.classColorsOf(Id);
  PieceId First = Graph.Pieces.size();
  Piece Blank;
  Blank.Value = Id;
  Blank.Allowed = Colors.Colors;
  Blank.Bank = Colors.Class->Bank;
  Graph.Pieces.resize(First + Cut.FlowOrder.size(), Blank);
  PieceOfFragment.resize_for_overwrite(Cut.Parts.size());
  for (auto [Index, Leader] : llvm::enumerate(Cut.FlowOrder))
    PieceOfFragment[Leader] = First + Index;
  Stretches.clear();
  for (auto [Index, Fragment] : llvm::enumerate(Cut.Parts)) {
    PieceId Owner = PieceOfFragment[Index] = PieceOfFragment[Fragment.Parent];
    Piece &Part = Graph.Pieces[Owner];
    Part.Weight = std::max(Part.Weight, Prices[Fragment.Block].Copy);
    if (Index && Stretches.back().Owner == Owner &&
        Stretches.back().Points.End == Fragment.Points.Begin) {
      Stretches.back().Points.End = Fragment.Points.End;
    } else {
      Stretches.push_back({Fragment.Points, Owner});
      ++Part.EndSpan;
    }
    if (Fragment.IsConfined || !Frame.contains(Fragment.Block))
      keepFromSlot(Part, Fragment);
  }
  uint32_t Next = Graph.Spans.size();
  for (Piece &Part : llvm::drop_begin(Graph.Pieces, First)) {
    Part.FirstSpan = Next;
    Next += std::exchange(Part.EndSpan, Next);
  }
  Graph.Spans.resize(Next);
  for (auto [Points, Owner] : Stretches)
    Graph.Spans[Graph.Pieces[Owner].EndSpan++] = Points;
}

void PieceGraphBuilder::keepFromSlot(
    Piece &Part, const Fragments::Fragment &Fragment) const {
  // Between two frames, a slot loses what it held.
  if (Input.CanPlaceFrameFreely && !Frame.contains(Fragment.Block) &&
      Input.Values[Part.Value].Rematerialize == Remat::Never) {
    Part.Writes = true;
    if (!Part.needsRegister()) {
      Part.MemoryPrice = OutsideFrame;
      Part.MemoryCost = static_cast<Cost>(OutsideFrame);
    }
  }
  if (Fragment.IsConfined) {
    Part.MemoryPrice = Forbidden;
    // Otherwise a link between two such pieces could call for a store.
    Part.Writes = Confined == Confinement::AnyRegister;
  }
}

Price PieceGraphBuilder::foldPrice(const Value &TheValue,
                                   const Operand &Use) const {
  const BlockPrices &Here = pricesAt(Use.At);
  switch (Use.Fold) {
  case Folding::None:
    return Forbidden;
  case Folding::Memory:
    if (TheValue.Rematerialize != Remat::Never)
      return Here.FoldedLoad;
    return Here.toFold(Use);
  case Folding::Copy:
    return Use.Writes ? storePrice(TheValue, Here)
                      : reloadPrice(TheValue, Here, Use.Delay);
  case Folding::Record:
  case Folding::Undefined:
  case Folding::Recompute:
    break;
  }
  return 0;
}

void PieceGraphBuilder::addOperand(const Value &TheValue, OperandId Id,
                                   PieceId Owner) {
  const Operand &Use = Input.Operands[Id];
  Piece &Part = Graph.Pieces[Owner];
  Graph.PieceOfOperand[Id] = Owner;
  Span Points = Graph.Spans[Part.FirstSpan];
  IsAlone[Id] = Part.EndSpan - Part.FirstSpan == 1 &&
                Points.Begin >= readPoint(Use.At) &&
                Points.End <= readPoint(Use.At + 1);
  Part.Allowed &= Use.Allowed;
  Part.Writes |= Use.Writes && Use.Fold != Folding::Undefined;
  Price Folded = foldPrice(TheValue, Use);
  Part.MemoryPrice = std::min(Part.MemoryPrice + Folded, Forbidden);
  if (Folded != Forbidden)
    Part.MemoryCost += static_cast<Cost>(Folded);
  if (Use.Fold == Folding::Recompute) {
    Price Exact = pricesAt(Use.At).toRebuild(TheValue);
    Cost Before = static_cast<Cost>(Part.RegisterPrice);
    Part.RegisterPrice += Exact;
    Cost Rounded = static_cast<Cost>(Part.RegisterPrice) - Before;
    Graph.Prepaid += Rounded;
    Part.MemoryCost += Rounded - static_cast<Cost>(Exact);
  }
}

void PieceGraphBuilder::addLinks(const Value &TheValue, const Fragments &Cut,
                                 PieceId First) {
  LinkId FirstLink = Graph.Links.size();
  bool IsStored = TheValue.Rematerialize == Remat::Never;
  bool HasDelays =
      llvm::any_of(Input.operandsOf(TheValue), std::mem_fn(&Operand::Delay));
  for (const Fragments::Cut &Each : Cut.Cuts) {
    PieceId From = PieceOfFragment[Each.From], To = PieceOfFragment[Each.To];
    if (From == To)
      continue;
    Position At = positionOf(Each.At);
    const BlockPrices &Here = pricesAt(At);
    unsigned Delay = HasDelays ? delayOfReload(Input, TheValue, At,
                                               Input.Blocks[Cutter.blockOf(At)])
                               : 0;
    Link Joint{From,
               To,
               Each.At,
               Here.Copy,
               IsStored ? storePrice(TheValue, Here) : 0,
               reloadPrice(TheValue, Here, Delay)};
    if (Joint.isInsideInstruction())
      Joint.Copy = Joint.Reload = Forbidden;
    else
      Joint.CopiesThroughMemory = !Input.Classes[TheValue.Class].CanCopy;
    if (Joint.CopiesThroughMemory)
      Joint.Copy = Joint.Reload;
    Graph.Links.push_back(Joint);
    ++Graph.Pieces[From].EndLink;
    ++Graph.Pieces[To].EndLink;
  }
  uint32_t Next = Graph.LinksByPiece.size();
  for (Piece &Part : llvm::drop_begin(Graph.Pieces, First)) {
    Part.FirstLink = Next;
    Next += std::exchange(Part.EndLink, Next);
  }
  Graph.LinksByPiece.resize(Next);
  for (LinkId Id = FirstLink; Id < Graph.Links.size(); ++Id)
    for (PieceId End : {Graph.Links[Id].From, Graph.Links[Id].To})
      Graph.LinksByPiece[Graph.Pieces[End].EndLink++] = Id;
}

// An instruction folds one operand at most. An operand that shares its piece
// with block edges has no other way to be in memory, so it goes first.
void PieceGraphBuilder::addFoldConflicts() {
  std::vector<OperandId> Foldable(Input.positionCount(), NoId);
  for (bool Alone : {false, true})
    for (auto [Id, Use] : llvm::enumerate(Input.Operands)) {
      if (isAlone(Id) != Alone ||
          (Use.Fold != Folding::Memory && Use.Fold != Folding::Copy))
        continue;
      OperandId &First = Foldable[Use.At];
      if (First == NoId) {
        First = Id;
        continue;
      }
      PieceId Own = Graph.PieceOfOperand[Id];
      PieceId Other = Graph.PieceOfOperand[First];
      if (!isAlone(First) || Graph.Pieces[Other].FoldConflict != NoId ||
          Graph.Pieces[Other].Value == Graph.Pieces[Own].Value) {
        Graph.Pieces[Own].MemoryPrice = Forbidden;
        continue;
      }
      Graph.Pieces[Own].FoldConflict = Other;
      Graph.Pieces[Other].FoldConflict = Own;
    }
}

void PieceGraphBuilder::addAffinity(const CopyEnd &Own, const CopyEnd &Other) {
  if (Own.Operand == NoId)
    return;
  PieceId Partner =
      Other.Operand == NoId ? NoId : Graph.PieceOfOperand[Other.Operand];
  Affinity Added{Partner, Own.Lanes, Other.Lanes,
                 pricesAt(Input.Operands[Own.Operand].At).Copy};
  // The dearest copy stays first.
  uint32_t &First = Graph.Pieces[Graph.PieceOfOperand[Own.Operand]].Affinity;
  uint32_t &Before = First != NoId && Graph.Affinities[First].Copy >= Added.Copy
                         ? Graph.Affinities[First].Next
                         : First;
  Added.Next = std::exchange(Before, Graph.Affinities.size());
  Graph.Affinities.push_back(Added);
}

void PieceGraphBuilder::addGapGroups(ValueId Id) {
  auto IsGap = [](const Piece &Part) {
    return Part.MemoryPrice == 0 && !Part.Writes;
  };
  Price StoresAtWrites = 0;
  for (PieceId Each : Graph.piecesOf(Id))
    if (Graph.Pieces[Each].Writes)
      for (LinkId Out : Graph.linksOf(Graph.Pieces[Each]))
        if (Graph.Links[Out].From == Each)
          StoresAtWrites += Graph.Links[Out].Store;

  for (PieceId Start : Graph.piecesOf(Id)) {
    if (!IsGap(Graph.Pieces[Start]) || Graph.Pieces[Start].Gaps != NoId)
      continue;
    GapGroup Sum;
    Graph.Pieces[Start].Gaps = Graph.GapGroups.size();
    for (Pending.assign(1, Start); !Pending.empty();) {
      PieceId Current = Pending.back();
      Pending.pop_back();
      for (LinkId Index : Graph.linksOf(Graph.Pieces[Current])) {
        const Link &Joint = Graph.Links[Index];
        Piece &Next = Graph.Pieces[Joint.other(Current)];
        if (!IsGap(Next) && Joint.To == Current) {
          Sum.Stores += Joint.Store;
        } else if (!IsGap(Next)) {
          Sum.Reloads += std::min(Joint.Reload, Next.MemoryPrice);
        } else if (Next.Gaps == NoId) {
          Next.Gaps = Graph.GapGroups.size();
          Pending.push_back(Joint.other(Current));
        }
      }
    }
    Sum.Stores = std::min(Sum.Stores, StoresAtWrites);
    Graph.GapGroups.push_back(Sum);
    Graph.Summaries[Id].SpillPrice += Sum.Reloads;
  }
  Graph.Summaries[Id].SpillPrice += StoresAtWrites;
  // Such a value has no spill code to price, but must come first.
  const Value &TheValue = Input.Values[Id];
  if (!Input.Classes[TheValue.Class].CanSpill &&
      TheValue.Rematerialize == Remat::Never)
    Graph.Summaries[Id].SpillPrice = CostOfFunction;
}

} // namespace

PieceGraph dlhybrid::buildPieceGraph(const Problem &Input,
                                     const FrameRegion &Frame,
                                     Confinement Confined) {
  PieceGraph Graph(Input, Frame);
  PieceGraphBuilder(Graph, Confined).build();
  assert(holds(Graph.verify()));
  return Graph;
}
