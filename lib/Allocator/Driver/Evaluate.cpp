#include "dlhybrid/Allocator/Evaluate.h"
#include "Pieces/CostModel.h"
#include "Pieces/FrameRegion.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

class Evaluator {
public:
  Evaluator(const Problem &Input, const Plan &Result);

  Cost run();

private:
  void addMove(const Move &Step);
  void addOperand(ValueId Id, const Operand &Use, Color Where);
  void addCopy(const Copy &Each);
  void addFrame();
  void charge(Price Amount) { Total += static_cast<Cost>(Amount); }
  void useSlot(ValueId Id, Position At);
  void useRegister(ValueId Id, Color Where, Span Points);
  Price priceOfRebuilding(ValueId Id, Position At) const {
    return pricesAt(At).toRebuild(Input.Values[Id]);
  }
  Price priceOfAccess(ValueId Id, Position At, bool Stores) const {
    const RegisterClass &Class = Input.Classes[Input.Values[Id].Class];
    BlockPrices Here = pricesAt(At);
    return Stores ? Here.toStore(Class)
                  : Here.delayed(Here.toReload(Class),
                                 delayOfReload(Input, Input.Values[Id], At,
                                               Input.Blocks[BlockAt[At]]));
  }
  BlockId findPrologue() const;
  FrameRegion findFrame() const;

  bool isStored(ValueId Id) const {
    return Input.Values[Id].Rematerialize == Remat::Never;
  }
  BlockPrices pricesAt(Position At) const {
    return Prices.pricesAt(Input.Blocks[BlockAt[At]].Frequency);
  }

  const Problem &Input;
  const Plan &Result;
  CostModel Prices;
  std::vector<BlockId> BlockAt;
  Cost Total = 0;
  llvm::DenseSet<ValueId> Slots;
  /// By bank.
  std::vector<LaneMask> Saved;
  /// By block.
  std::vector<bool> UsesFrame;
};

Evaluator::Evaluator(const Problem &Input, const Plan &Result)
    : Input(Input), Result(Result), Prices(Input), Saved(Input.Banks.size()),
      UsesFrame(Input.Blocks.size()) {
  for (auto [Id, Each] : llvm::enumerate(Input.Blocks))
    BlockAt.resize(Each.Exit + 1, Id);
}

void Evaluator::useSlot(ValueId Id, Position At) {
  Slots.insert(Id);
  UsesFrame[BlockAt[At]] = true;
}

void Evaluator::useRegister(ValueId Id, Color Where, Span Points) {
  const RegisterClass &Class = Input.Classes[Input.Values[Id].Class];
  if (Where == InMemory ||
      !(Class.Lanes[Where] & Input.Banks[Class.Bank].CalleeSaved))
    return;
  Saved[Class.Bank] |= Class.Lanes[Where] & Input.Banks[Class.Bank].CalleeSaved;
  std::fill(UsesFrame.begin() + BlockAt[positionOf(Points.Begin)],
            UsesFrame.begin() + BlockAt[positionOf(Points.End - 1)] + 1, true);
}

void Evaluator::addMove(const Move &Step) {
  useRegister(Step.Value, Step.To,
              {readPoint(Step.Before), writePoint(Step.Before)});
  if (Step.From != InMemory && Step.To != InMemory)
    return charge(pricesAt(Step.Before).Copy);
  if (!isStored(Step.Value))
    return charge(priceOfRebuilding(Step.Value, Step.Before));
  useSlot(Step.Value, Step.Before);
  charge(priceOfAccess(Step.Value, Step.Before, Step.To == InMemory));
}

void Evaluator::addOperand(ValueId Id, const Operand &Use, Color Where) {
  if (Where != InMemory || Use.Fold == Folding::Undefined)
    return;
  BlockPrices Here = pricesAt(Use.At);
  if (Use.Fold == Folding::Recompute)
    return charge(-priceOfRebuilding(Id, Use.At));
  if (!isStored(Id))
    return charge(Use.Fold == Folding::Copy ? priceOfRebuilding(Id, Use.At)
                                            : Here.FoldedLoad);
  useSlot(Id, Use.At);
  if (Use.Fold == Folding::Copy)
    charge(priceOfAccess(Id, Use.At, Use.Writes));
  else if (Use.Fold == Folding::Memory)
    charge(Here.toFold(Use));
}

// A copy with a side in memory was priced with that operand.
void Evaluator::addCopy(const Copy &Each) {
  llvm::SmallVector<uint32_t, 2> Lanes;
  std::optional<Position> At;
  for (const CopyEnd &End : {Each.To, Each.From}) {
    if (End.Operand == NoId) {
      Lanes.push_back(End.Lanes);
      continue;
    }
    Color Where = Result.OperandColors[End.Operand];
    if (Where == InMemory)
      return;
    Lanes.push_back(Input.LaneMaps[End.Lanes][Where]);
    At = Input.Operands[End.Operand].At;
  }
  if (At && Lanes[0] != Lanes[1])
    charge(pricesAt(*At).Copy);
}

/// Where the plan says, if that is before every use of the frame.
BlockId Evaluator::findPrologue() const {
  std::vector<bool> IsAfter(Input.Blocks.size());
  IsAfter[Result.Prologue] = true;
  for (BlockId Start = 0; Start < UsesFrame.size(); ++Start)
    for (BlockId Id = Start; UsesFrame[Start] && !IsAfter[Id];) {
      IsAfter[Id] = true;
      Id = Input.Blocks[Id].Dominator;
      if (Id == NoId)
        return 0;
    }
  return Result.Prologue;
}

FrameRegion Evaluator::findFrame() const {
  if (!Input.CanPlaceFrameFreely || !Result.Prologue) {
    FrameRegion Single;
    if (BlockId Prologue = findPrologue())
      Single.Frequency = Input.Blocks[Prologue].Frequency;
    return Single;
  }
  FrameRegion Region = findShrinkWrappedRegion(Input).value_or(FrameRegion());
  for (BlockId Id = 0; Id < UsesFrame.size(); ++Id)
    if (UsesFrame[Id] && !Region.contains(Id))
      return {};
  return Region;
}

void Evaluator::addFrame() {
  FrameRegion Frame = findFrame();
  for (auto [Each, Lanes] : llvm::zip(Input.Banks, Saved)) {
    size_t Row = std::min<size_t>(llvm::popcount(Lanes), Each.Frame.size() - 1);
    Expense Code = Each.Frame[Row][std::min(Slots.size(), 2U)];
    charge(Prices.priceOf(Frame.withAllCopies(Code), Frame.Frequency));
  }
}

Cost Evaluator::run() {
  for (const Move &Step : Result.Moves)
    addMove(Step);
  for (const Stay &Each : Result.Stays)
    useRegister(Each.Value, Each.Where, Each.Points);
  for (auto [Id, Each] : llvm::enumerate(Input.Values))
    for (OperandId Use = Each.FirstOperand; Use < Each.EndOperand; ++Use)
      addOperand(Id, Input.Operands[Use], Result.OperandColors[Use]);
  for (const Copy &Each : Input.Copies)
    addCopy(Each);
  addFrame();
  return Total;
}

} // namespace

Cost dlhybrid::evaluate(const Problem &Input, const Plan &Result) {
  assert(Result.OperandColors.size() == Input.Operands.size() &&
         "the plan is not for this problem");
  return Evaluator(Input, Result).run();
}

double dlhybrid::priceBeside(const Problem &Reference, const Problem &Input,
                             const Plan &Result) {
  CostModel Old(Reference), New(Input);
  // A plan's total is a share of its own function.
  double Scale = New.executed() / Old.executed();
  double Grown = static_cast<double>(Input.instructionCount()) -
                 Reference.instructionCount();
  return Scale * (1 + static_cast<double>(Result.Total) / CostOfFunction) +
         Grown * Old.priceOf({0, 0, 0, Input.CopyBytes}, 0) / CostOfFunction;
}
