// Each rule may rely on those before it.
#include "dlhybrid/Allocator/ProblemFile.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::all_of;
using llvm::ArrayRef;

namespace {

// The limits lie far above any real function. They keep costs within 64 bits,
// and the tables by lane and point within a few gigabytes.
constexpr uint64_t MaxPositions = 1 << 22;
constexpr uint64_t MaxLanePositions = 1 << 28;
constexpr size_t MaxBanks = 16;
constexpr float MaxFrequency = 1e20F;
constexpr float MaxInstructionBytes = 64;
constexpr float MaxFrameExpense = 4096;
/// A lane's parts may each bring their own fixed range.
constexpr uint64_t MaxFixedOverlap = 8;

/// False for NaN as well.
bool isUpTo(float Number, float Limit) {
  return Number >= 0 && Number <= Limit;
}

bool hasLanes(const Bank &TheBank, LaneMask Lanes) {
  return static_cast<size_t>(llvm::bit_width(Lanes)) <=
         TheBank.LaneNames.size();
}

bool fits(const Problem &Input, Span Points) {
  return Points.Begin < Points.End &&
         Points.End <= readPoint(Input.positionCount());
}

const Block &blockAt(const Problem &Input, Position At) {
  return *llvm::partition_point(
      Input.Blocks, [&](const Block &Each) { return Each.Exit < At; });
}

const Value &ownerOf(const Problem &Input, OperandId Id) {
  return *llvm::partition_point(
      Input.Values, [&](const Value &Each) { return Each.EndOperand <= Id; });
}

bool blocksAreAdjacent(const Problem &Input) {
  Position Next = 0;
  for (const Block &Each : Input.Blocks) {
    if (Each.Entry != Next || Each.Exit <= Each.Entry || Each.Exit == NoId)
      return false;
    Next = Each.Exit + 1;
  }
  return Next != 0;
}

bool sizeIsWithinLimits(const Problem &Input) {
  // A bank's own tables take as much room as this many lanes.
  constexpr uint64_t LanesPerBank = 6;
  uint64_t Instructions = 0, Lanes = 0;
  for (const Block &Each : Input.Blocks)
    Instructions += Each.Instructions;
  for (const Bank &Each : Input.Banks)
    Lanes += Each.LaneNames.size() + LanesPerBank;
  return Input.positionCount() <= MaxPositions &&
         Instructions <= MaxPositions && Input.Banks.size() <= MaxBanks &&
         Lanes * Input.positionCount() <= MaxLanePositions;
}

bool edgesAreValid(const Problem &Input) {
  return all_of(Input.Blocks, [&](const Block &Each) {
    return (Each.AbnormalExit == NoId || (Each.AbnormalExit > Each.Entry &&
                                          Each.AbnormalExit <= Each.Exit)) &&
           all_of(Each.Successors,
                  [&](BlockId Id) { return Id < Input.Blocks.size(); });
  });
}

bool dominatorsFormATree(const Problem &Input) {
  std::vector<BlockId> ReachedFrom(Input.Blocks.size(), NoId);
  for (BlockId Start = 0; Start < Input.Blocks.size(); ++Start) {
    BlockId Id = Start;
    for (; Id < ReachedFrom.size() && ReachedFrom[Id] == NoId;
         Id = Input.Blocks[Id].Dominator)
      ReachedFrom[Id] = Start;
    if (Id != NoId && (Id >= ReachedFrom.size() || ReachedFrom[Id] == Start))
      return false;
  }
  return Input.Blocks.front().Dominator == NoId;
}

bool weightsAreInRange(const Problem &Input) {
  for (const Block &Each : Input.Blocks)
    if (!isUpTo(Each.Frequency, MaxFrequency) ||
        Each.LoopDepth > Input.Blocks.size())
      return false;
  for (const Bank &Each : Input.Banks)
    for (const auto &Row : Each.Frame)
      for (const Expense &Code : Row)
        for (float Part :
             {Code.Instructions, Code.Reads, Code.Writes, Code.Bytes})
          if (!isUpTo(Part, MaxFrameExpense))
            return false;
  return isUpTo(Input.CopyBytes, MaxInstructionBytes) &&
         isUpTo(Input.SlotAccessBytes, MaxInstructionBytes) &&
         isUpTo(Input.RematBytes, MaxInstructionBytes);
}

bool banksAreValid(const Problem &Input) {
  return !Input.Banks.empty() && all_of(Input.Banks, [](const Bank &Each) {
    return Each.LaneNames.size() <= MaxLanes && !Each.Frame.empty() &&
           hasLanes(Each, Each.CalleeSaved);
  });
}

bool classesAreValid(const Problem &Input) {
  return all_of(Input.Classes, [&](const RegisterClass &Each) {
    return Each.Bank < Input.Banks.size() && Each.Lanes.size() <= MaxLanes &&
           isUpTo(Each.AccessWeight, MaxLanes) &&
           all_of(
               Each.Lanes,
               [&](LaneMask Lanes) {
                 return hasLanes(Input.Banks[Each.Bank], Lanes);
               });
  });
}

bool fixedRangesAreValid(const Problem &Input) {
  return all_of(Input.Banks, [&](const Bank &Each) {
    uint64_t Length = 0;
    for (const FixedRange &Range : Each.Fixed) {
      if (!fits(Input, Range.Points) || Range.Lane >= Each.LaneNames.size() ||
          (Range.CopyOf != NoId && Range.CopyOf >= Input.Values.size()))
        return false;
      Length += Range.Points.End - Range.Points.Begin;
    }
    return Length <= MaxFixedOverlap * Each.LaneNames.size() *
                         readPoint(Input.positionCount());
  });
}

bool clobbersAreValid(const Problem &Input) {
  size_t Kinds = MaxClobberKinds;
  for (const RegisterClass &Each : Input.Classes)
    Kinds = std::min(Kinds, Each.ClobberedBy.size());
  Point Last = 0;
  return all_of(Input.Clobbers, [&](const Clobber &Each) {
    return Each.Kind < Kinds && std::exchange(Last, Each.At) <= Each.At &&
           fits(Input, {Each.At, Each.At + 1});
  });
}

bool valuesAreAdjacent(const Problem &Input) {
  uint32_t NextSegment = 0, NextOperand = 0;
  for (const Value &Each : Input.Values) {
    if (Each.Class >= Input.Classes.size() ||
        Each.Rematerialize > Remat::Load || !Each.RematInstructions ||
        Each.FirstSegment != NextSegment || Each.FirstOperand != NextOperand ||
        Each.EndSegment <= NextSegment || Each.EndOperand <= NextOperand)
      return false;
    NextSegment = Each.EndSegment;
    NextOperand = Each.EndOperand;
  }
  return NextSegment == Input.Segments.size() &&
         NextOperand == Input.Operands.size();
}

bool segmentsAreInOrder(const Problem &Input) {
  Point LastBegin = 0;
  for (const Value &Each : Input.Values) {
    Point Earliest = LastBegin;
    for (Span Points : Input.segmentsOf(Each)) {
      if (!fits(Input, Points) || Points.Begin < Earliest)
        return false;
      Earliest = Points.End + 1;
    }
    LastBegin = Input.Segments[Each.FirstSegment].Begin;
  }
  return true;
}

bool foldingSuits(const Operand &Use, const Value &Owner) {
  bool IsStored = Owner.Rematerialize == Remat::Never;
  switch (Use.Fold) {
  case Folding::None:
    return true;
  case Folding::Memory:
  case Folding::Copy:
    return IsStored || !Use.Writes;
  case Folding::Record:
    return IsStored;
  case Folding::Undefined:
    return IsStored && !Use.Reads;
  case Folding::Recompute:
    return !IsStored && !Use.Reads;
  }
  return false;
}

bool operandsAreValid(const Problem &Input) {
  for (const Value &Each : Input.Values)
    for (const Operand &Use : Input.operandsOf(Each))
      if (Use.At >= Input.positionCount() ||
          Use.At == blockAt(Input, Use.At).Entry ||
          (!Use.Writes && (!Use.Reads || Use.WritesEarly)) ||
          !foldingSuits(Use, Each))
        return false;
  return true;
}

/// Takes the operands that lie in a segment off the front of Rest. They must
/// follow one another, and account for each end that is not a block's.
bool matchSegment(const Problem &Input, Span Points, ArrayRef<Operand> &Rest) {
  bool IsLive =
      Points.Begin == blockAt(Input, positionOf(Points.Begin)).span().Begin;
  Point Cursor = Points.Begin;
  for (; !Rest.empty(); Rest = Rest.drop_front()) {
    const Operand &Use = Rest.front();
    Point Begin =
        Use.Reads || Use.WritesEarly ? readPoint(Use.At) : writePoint(Use.At);
    if (Begin >= Points.End)
      break;
    if (Begin < Cursor ||
        (!IsLive && Begin != Cursor && Cursor == Points.Begin))
      return false;
    Cursor = writePoint(Use.At) + Use.Writes;
    IsLive = Use.LivesOn;
  }
  return Cursor == Points.End ||
         (Cursor < Points.End &&
          Points.End == blockAt(Input, positionOf(Points.End - 1)).span().End);
}

bool segmentsMatchOperands(const Problem &Input) {
  return all_of(Input.Values, [&](const Value &Each) {
    ArrayRef<Operand> Rest = Input.operandsOf(Each);
    return all_of(Input.segmentsOf(Each),
                  [&](Span Points) {
                    return matchSegment(Input, Points, Rest);
                  }) &&
           Rest.empty();
  });
}

bool joinsTwoValues(const Problem &Input, const Copy &Each) {
  const Value &To = ownerOf(Input, Each.To.Operand);
  const Value &From = ownerOf(Input, Each.From.Operand);
  return &To != &From &&
         Input.Classes[To.Class].Bank == Input.Classes[From.Class].Bank &&
         Input.Operands[Each.To.Operand].At ==
             Input.Operands[Each.From.Operand].At;
}

bool copiesAreValid(const Problem &Input) {
  for (const LaneMap &Map : Input.LaneMaps)
    if (*llvm::max_element(Map) >= MaxLanes)
      return false;
  std::vector<bool> IsCopied(Input.Operands.size());
  auto IsValid = [&](const CopyEnd &End) {
    if (End.Operand == NoId)
      return End.Lanes < MaxLanes;
    if (End.Operand >= IsCopied.size() || IsCopied[End.Operand])
      return false;
    IsCopied[End.Operand] = true;
    return End.Lanes < Input.LaneMaps.size();
  };
  return all_of(Input.Copies, [&](const Copy &Each) {
    return IsValid(Each.To) && IsValid(Each.From) &&
           (Each.To.Operand == NoId || Each.From.Operand == NoId ||
            joinsTwoValues(Input, Each));
  });
}

bool stackBansAreInOrder(const Problem &Input) {
  Point Earliest = 0;
  return all_of(Input.StackBans, [&](Span Ban) {
    return fits(Input, Ban) && std::exchange(Earliest, Ban.End) <= Ban.Begin;
  });
}

struct Rule {
  bool (*Holds)(const Problem &);
  const char *Complaint;
};

constexpr Rule Rules[] = {
    {blocksAreAdjacent, "its blocks do not follow one another"},
    {sizeIsWithinLimits, "it is too large"},
    {edgesAreValid, "an edge leaves the function"},
    {dominatorsFormATree, "its dominators form no tree"},
    {weightsAreInRange, "a frequency or a price is out of range"},
    {banksAreValid, "a register bank is malformed"},
    {classesAreValid, "a register class is malformed"},
    {fixedRangesAreValid, "a fixed range is malformed"},
    {clobbersAreValid, "a clobber is malformed"},
    {valuesAreAdjacent, "a value is malformed"},
    {segmentsAreInOrder, "its live segments are out of order"},
    {operandsAreValid, "an operand is malformed"},
    {segmentsMatchOperands, "a value's segments and operands disagree"},
    {copiesAreValid, "a copy is malformed"},
    {stackBansAreInOrder, "its stack bans are out of order"}};

} // namespace

llvm::Error dlhybrid::validateProblem(const Problem &Input) {
  for (const Rule &Each : Rules)
    if (!Each.Holds(Input))
      return llvm::createStringError(Each.Complaint);
  return llvm::Error::success();
}
