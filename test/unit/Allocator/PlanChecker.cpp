#include "PlanChecker.h"
#include "Draft.h"

#include "llvm/ADT/STLExtras.h"

#include <optional>

using namespace dlhybrid;
using namespace dlhybrid::test;

namespace {

/// The places that hold a value's present contents on every path.
struct Holders {
  ColorMask Registers = 0;
  bool Slot = false;

  bool has(Color Where) const {
    return Where == InMemory ? Slot : Registers & bitAt(Where);
  }
};
using MachineState = std::vector<Holders>;

/// All that happens at one position.
struct Events {
  std::vector<Move> Moves;
  std::vector<std::pair<ValueId, OperandId>> Operands;
};

class PlanChecker {
public:
  PlanChecker(const Problem &Task, const Plan &Result)
      : Task(Task), Result(Result), EventsAt(Task.positionCount()),
        FixedAt(readPoint(Task.positionCount())), ClobbersAt(FixedAt.size()),
        StaysAt(FixedAt.size()), Entries(Task.Blocks.size()) {}

  std::string run() {
    for (auto Step : {&PlanChecker::indexProblem, &PlanChecker::indexMoves,
                      &PlanChecker::indexStays, &PlanChecker::checkOperands,
                      &PlanChecker::checkLanes, &PlanChecker::checkCoverage,
                      &PlanChecker::checkFrozenValues,
                      &PlanChecker::checkSpillBans, &PlanChecker::simulate})
      if (Fault.empty())
        (this->*Step)();
    return Fault;
  }

private:
  void indexProblem();
  void indexMoves();
  void indexStays();
  void checkOperands();
  void checkLanes();
  void checkCoverage();
  void checkFrozenValues();
  void checkSpillBans();
  void simulate();
  void runBlock(BlockId Id);
  void runMove(const Move &Step);
  void runInstruction(Position At);
  void runWrite(ValueId Id, OperandId Use);
  void runObstacles(Point At);
  void overwrite(uint32_t BankIndex, LaneMask Lanes, ValueId Spared = NoId);
  void flowInto(BlockId Id);

  void require(bool Holds, const char *Complaint, ValueId Id, Position At) {
    if (!Holds && Fault.empty())
      Fault = std::string(Complaint) + ": value " + std::to_string(Id) +
              " at position " + std::to_string(At);
  }
  const RegisterClass &classOf(ValueId Id) const {
    return Task.Classes[Task.Values[Id].Class];
  }
  bool isStored(ValueId Id) const {
    return Task.Values[Id].Rematerialize == Remat::Never;
  }
  LaneMask lanesOf(ValueId Id, Color Where) const {
    return Where < classOf(Id).Lanes.size() ? classOf(Id).Lanes[Where] : 0;
  }
  bool exists(ValueId Id, Color Where) const {
    return Id < Task.Values.size() && (Where == InMemory || lanesOf(Id, Where));
  }
  bool hitsFixed(ValueId Id, Color Where, Point At, Point BeginsBefore) const {
    return llvm::any_of(FixedAt[At], [&](const auto &Each) {
      auto [BankIndex, Range] = Each;
      return BankIndex == classOf(Id).Bank && Range.CopyOf != Id &&
             Range.Points.Begin < BeginsBefore &&
             (lanesOf(Id, Where) & bitAt(Range.Lane));
    });
  }
  /// Where the stays say that a value is.
  std::optional<Color> stayOf(ValueId Id, Point At) const {
    auto Found = llvm::partition_point(
        StaysAt[At], [&](const Stay *Each) { return Each->Value < Id; });
    if (Found == StaysAt[At].end() || (*Found)->Value != Id)
      return std::nullopt;
    return (*Found)->Where;
  }

  const Problem &Task;
  const Plan &Result;
  std::string Fault;
  std::vector<Events> EventsAt;
  std::vector<std::vector<std::pair<uint32_t, FixedRange>>> FixedAt;
  std::vector<std::vector<uint32_t>> ClobbersAt;
  std::vector<std::vector<const Stay *>> StaysAt;

  std::vector<std::optional<MachineState>> Entries;
  MachineState Now;
  std::vector<BlockId> Pending;
};

void PlanChecker::indexProblem() {
  for (auto [Id, Each] : llvm::enumerate(Task.Values))
    for (OperandId Use = Each.FirstOperand; Use < Each.EndOperand; ++Use)
      EventsAt[Task.Operands[Use].At].Operands.emplace_back(Id, Use);
  for (auto [BankIndex, Each] : llvm::enumerate(Task.Banks))
    for (const FixedRange &Range : Each.Fixed)
      for (Point At = Range.Points.Begin; At < Range.Points.End; ++At)
        FixedAt[At].emplace_back(BankIndex, Range);
  for (const Clobber &Each : Task.Clobbers)
    ClobbersAt[Each.At].push_back(Each.Kind);
}

void PlanChecker::indexMoves() {
  Position Last = 0;
  for (const Move &Step : Result.Moves) {
    auto Expect = [&](bool Holds, const char *Complaint) {
      require(Holds, Complaint, Step.Value, Step.Before);
    };
    Expect(Step.Before < EventsAt.size() && Step.From != Step.To &&
               exists(Step.Value, Step.From) && exists(Step.Value, Step.To),
           "a move is malformed");
    if (!Fault.empty())
      return;
    Expect(std::exchange(Last, Step.Before) <= Step.Before,
           "moves are out of order");
    Expect(Step.To != InMemory || isStored(Step.Value),
           "a rematerializable value is stored");
    Expect(Step.From == InMemory || Step.To == InMemory ||
               classOf(Step.Value).CanCopy,
           "a class that cannot be copied is copied");
    Point At = readPoint(Step.Before);
    Expect(!hitsFixed(Step.Value, Step.To, At, At),
           "a move overwrites a fixed lane");
    EventsAt[Step.Before].Moves.push_back(Step);
  }
  for (const Block &Each : Task.Blocks)
    require(EventsAt[Each.Entry].Moves.empty(),
            "a move comes before a block's entry", NoId, Each.Entry);
}

void PlanChecker::indexStays() {
  ValueId Last = 0;
  for (const Stay &Each : Result.Stays) {
    require(exists(Each.Value, Each.Where) &&
                Each.Points.Begin < Each.Points.End &&
                Each.Points.End <= StaysAt.size() &&
                std::exchange(Last, Each.Value) <= Each.Value,
            "a stay is malformed", Each.Value, positionOf(Each.Points.Begin));
    if (!Fault.empty())
      return;
    for (Point At = Each.Points.Begin; At < Each.Points.End; ++At) {
      require(StaysAt[At].empty() || StaysAt[At].back()->Value != Each.Value,
              "two stays overlap", Each.Value, positionOf(At));
      StaysAt[At].push_back(&Each);
    }
  }
}

void PlanChecker::checkOperands() {
  if (Result.OperandColors.size() != Task.Operands.size())
    return require(false, "operands lack colors", NoId, 0);
  for (const Events &Here : EventsAt) {
    unsigned Folds = 0;
    for (auto [Id, Index] : Here.Operands) {
      const Operand &Use = Task.Operands[Index];
      Color Where = Result.OperandColors[Index];
      require(Where == InMemory
                  ? Use.Fold != Folding::None
                  : exists(Id, Where) && (Use.Allowed & bitAt(Where)),
              "an operand is where it is not allowed", Id, Use.At);
      Folds += Where == InMemory &&
               (Use.Fold == Folding::Memory || Use.Fold == Folding::Copy);
      require(Folds <= 1, "two operands are folded", Id, Use.At);
      for (Point At = pointsOf(Use).Begin; At < pointsOf(Use).End; ++At)
        require(stayOf(Id, At) == Where, "an operand differs from its stay", Id,
                Use.At);
    }
  }
}

void PlanChecker::checkLanes() {
  for (Point At = 0; At < StaysAt.size(); ++At) {
    llvm::SmallVector<LaneMask, 4> Busy(Task.Banks.size());
    for (const Stay *Each : StaysAt[At]) {
      if (Each->Where == InMemory)
        continue;
      ValueId Id = Each->Value;
      LaneMask &Lanes = Busy[classOf(Id).Bank];
      require(!(Lanes & lanesOf(Id, Each->Where)), "a lane is shared", Id,
              positionOf(At));
      Lanes |= lanesOf(Id, Each->Where);
      require(!hitsFixed(Id, Each->Where, At, NoId), "a fixed lane is taken",
              Id, positionOf(At));
      for (uint32_t Kind : ClobbersAt[At])
        require(!(classOf(Id).ClobberedBy[Kind] & bitAt(Each->Where)),
                "a register is clobbered", Id, positionOf(At));
    }
  }
}

void PlanChecker::checkCoverage() {
  for (auto [Id, Each] : llvm::enumerate(Task.Values))
    for (uint32_t Index = Each.FirstSegment; Index < Each.EndSegment; ++Index)
      for (Point At = Task.Segments[Index].Begin; At < Task.Segments[Index].End;
           ++At)
        require(stayOf(Id, At).has_value(), "a live value is nowhere", Id,
                positionOf(At));
}

void PlanChecker::checkFrozenValues() {
  for (const Block &Each : Task.Blocks)
    for (BlockId Next : Each.Successors) {
      const Block &Target = Task.Blocks[Next];
      if (!Target.IsAbnormal || Each.AbnormalExit == NoId)
        continue;
      for (Position At = Each.AbnormalExit + 1; At <= Each.Exit; ++At)
        for (const Move &Step : EventsAt[At].Moves)
          require(!stayOf(Step.Value, Target.span().Begin),
                  "a value moves after an abnormal exit", Step.Value, At);
    }
}

void PlanChecker::checkSpillBans() {
  for (const Stay &Each : Result.Stays)
    require(Each.Where != InMemory || !isStored(Each.Value) ||
                classOf(Each.Value).CanSpill,
            "a class that cannot spill has a slot", Each.Value,
            positionOf(Each.Points.Begin));
  for (const Move &Step : Result.Moves)
    require((Step.From != InMemory && Step.To != InMemory) ||
                !isStored(Step.Value) || classOf(Step.Value).CanSpill,
            "a class that cannot spill is spilled", Step.Value, Step.Before);
  std::vector<bool> UsesSlot = findSlotUses(Task, Result);
  for (Span Ban : Task.StackBans)
    for (Point At = Ban.Begin; At < Ban.End; ++At)
      require(At % 2 || !UsesSlot[positionOf(At)], "a slot is used in a ban",
              NoId, positionOf(At));
}

// States only shrink, so a read that fails on the way fails in the end too.
void PlanChecker::simulate() {
  for (ValueId Id = 0; Id < Task.Values.size(); ++Id)
    Now.push_back({0, !isStored(Id)});
  flowInto(0);
  for (size_t Next = 0; Next < Pending.size() && Fault.empty(); ++Next)
    runBlock(std::exchange(Pending[Next], NoId));
}

// Only live values flow, so that the fixed point comes soon.
void PlanChecker::flowInto(BlockId Id) {
  bool Changed = !Entries[Id];
  if (Changed)
    Entries[Id] = Now;
  for (const Stay *Live : StaysAt[Task.Blocks[Id].span().Begin]) {
    Holders &Old = (*Entries[Id])[Live->Value];
    const Holders &New = Now[Live->Value];
    Changed |= (Old.Registers & ~New.Registers) || (Old.Slot && !New.Slot);
    Old = {Old.Registers & New.Registers, Old.Slot && New.Slot};
  }
  if (Changed && !llvm::is_contained(Pending, Id))
    Pending.push_back(Id);
}

void PlanChecker::runBlock(BlockId Id) {
  const Block &Current = Task.Blocks[Id];
  Now = *Entries[Id];
  for (Position At = Current.Entry; At <= Current.Exit; ++At) {
    for (const Move &Step : EventsAt[At].Moves)
      runMove(Step);
    runInstruction(At);
    for (BlockId Next : Current.Successors) {
      bool IsEarly =
          Task.Blocks[Next].IsAbnormal && Current.AbnormalExit != NoId;
      if (At == (IsEarly ? Current.AbnormalExit : Current.Exit))
        flowInto(Next);
    }
  }
}

void PlanChecker::runMove(const Move &Step) {
  require(Now[Step.Value].has(Step.From), "a move does not find its value",
          Step.Value, Step.Before);
  if (Step.To == InMemory) {
    Now[Step.Value].Slot = true;
    return;
  }
  overwrite(classOf(Step.Value).Bank, lanesOf(Step.Value, Step.To));
  Now[Step.Value].Registers |= bitAt(Step.To);
}

void PlanChecker::runInstruction(Position At) {
  runObstacles(readPoint(At));
  for (auto [Id, Index] : EventsAt[At].Operands)
    if (Task.Operands[Index].WritesEarly)
      overwrite(classOf(Id).Bank, lanesOf(Id, Result.OperandColors[Index]), Id);
  for (auto [Id, Index] : EventsAt[At].Operands)
    require(!Task.Operands[Index].Reads ||
                Now[Id].has(Result.OperandColors[Index]),
            "a read does not find its value", Id, At);
  for (auto [Id, Index] : EventsAt[At].Operands)
    if (Task.Operands[Index].Writes)
      runWrite(Id, Index);
  runObstacles(writePoint(At));
}

void PlanChecker::runWrite(ValueId Id, OperandId Use) {
  Color Where = Result.OperandColors[Use];
  overwrite(classOf(Id).Bank, lanesOf(Id, Where));
  if (Task.Operands[Use].Fold == Folding::Undefined)
    Now[Id] = {~ColorMask{0}, true};
  else if (Where == InMemory)
    Now[Id] = {0, true};
  else
    Now[Id] = {bitAt(Where), !isStored(Id)};
}

void PlanChecker::runObstacles(Point At) {
  for (const auto &[BankIndex, Range] : FixedAt[At])
    if (Range.Points.Begin == At)
      overwrite(BankIndex, bitAt(Range.Lane), Range.CopyOf);
  for (uint32_t Kind : ClobbersAt[At])
    for (ValueId Id = 0; Id < Now.size(); ++Id)
      Now[Id].Registers &= ~classOf(Id).ClobberedBy[Kind];
}

void PlanChecker::overwrite(uint32_t BankIndex, LaneMask Lanes,
                            ValueId Spared) {
  llvm::SmallVector<ColorMask, 16> Lost;
  for (const RegisterClass &Class : Task.Classes)
    Lost.push_back(Class.Bank == BankIndex ? colorsTouching(Class, Lanes) : 0);
  for (ValueId Id = 0; Id < Now.size(); ++Id)
    if (Id != Spared)
      Now[Id].Registers &= ~Lost[Task.Values[Id].Class];
}

} // namespace

std::vector<bool> test::findSlotUses(const Problem &Task, const Plan &Result) {
  std::vector<bool> UsesSlot(Task.positionCount() + 1);
  for (const Move &Step : Result.Moves)
    if (Task.Values[Step.Value].Rematerialize == Remat::Never &&
        (Step.From == InMemory || Step.To == InMemory))
      UsesSlot[Step.Before] = true;
  for (const Value &Each : Task.Values)
    for (OperandId Id = Each.FirstOperand; Id < Each.EndOperand; ++Id) {
      const Operand &Use = Task.Operands[Id];
      if (Result.OperandColors[Id] == InMemory &&
          Each.Rematerialize == Remat::Never && Use.Fold != Folding::Undefined)
        UsesSlot[Use.At] = UsesSlot[Use.At + Use.Writes] = true;
    }
  UsesSlot.pop_back();
  return UsesSlot;
}

std::string test::findFault(const Problem &Task, const Plan &Result) {
  return PlanChecker(Task, Result).run();
}
