// Instructions get positions, and each live virtual register becomes a value,
// with its segments, its operands and the way to rebuild it, if there is one.
// Calls become clobbers, and copies become wishes to share a lane. Last, each
// bank in use gets the price of its saves, and the ranges in which the code
// itself holds a lane.
#include "Extract/Extraction.h"
#include "Extract/ArgumentSlots.h"
#include "Extract/FrameModel.h"
#include "Extract/Operands.h"
#include "Function/Eligibility.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

#include <numeric>

using namespace dlhybrid;
using namespace llvm;

namespace {

using BankInfo = RegisterFile::BankInfo;
using ClassInfo = RegisterFile::ClassInfo;

class Extractor {
public:
  Extractor(const FunctionContext &Context, FoldOracle &Folds, Extraction &Out)
      : Context(Context), Folds(Folds), Out(Out), Task(Out.Task),
        Positions(Out.Positions) {}

  void run(const RefusedInputs &Refused);

private:
  void describeFunction();
  void findValues(const RefusedInputs &Refused);
  void findSeeds(const RefusedInputs &Refused);
  bool isLiveInBan(Register Reg) const;
  void addValues();
  void describeRemat(const ValueSource &Source, dlhybrid::Value &Result) const;
  uint32_t indexOf(const BankInfo &Info);
  uint32_t indexOf(const ClassInfo &Info);
  uint32_t kindOfClobber(const uint32_t *Mask);
  void addClobbers();
  void reserveForPrologue();
  void addFixedRanges(const BankInfo &Info, Bank &Result) const;
  ValueId valueCopiedInto(Span Points, unsigned Lane,
                          const BankInfo &Info) const;
  void addCopy(const MachineInstr &MI, Position At);
  const MachineOperand &sourceOf(const MachineInstr &Copy) const;
  std::optional<CopyEnd> copyEnd(const MachineOperand &MO, unsigned SubRegister,
                                 Position At, const BankInfo &Info);
  uint32_t laneMapOf(const ClassInfo &Class, unsigned SubRegister);

  const FunctionContext &Context;
  FoldOracle &Folds;
  Extraction &Out;
  Problem &Task;
  const Numbering &Positions;
  SmallVector<const BankInfo *, 4> Banks;
  SmallVector<const ClassInfo *, 8> Classes;
  SmallMapVector<std::pair<const ClassInfo *, unsigned>, uint32_t, 2> LaneMaps;
};

void Extractor::run(const RefusedInputs &Refused) {
  describeFunction();
  // The general bank comes first in every problem, as it pays for the frame.
  indexOf(Context.Registers.generalBank());
  findValues(Refused);
  findSeeds(Refused);
  addValues();
  addClobbers();
  LaneMap &SameLane = Task.LaneMaps.emplace_back();
  std::iota(SameLane.begin(), SameLane.end(), 0);
  for (auto [At, Here] : enumerate(Positions.Sites))
    if (Here.isOneInstruction() && Here.First->isCopyLike())
      addCopy(*Here.First, At);
  Task.Banks.reserve(Banks.size());
  for (const BankInfo *Info : Banks) {
    Bank &Added = Task.Banks.emplace_back();
    Added.LaneNames = Info->LaneNames;
    describeFrame(Context, *Info, Added);
    addFixedRanges(*Info, Added);
  }
  reserveForPrologue();
}

void Extractor::describeFunction() {
  Task.Name = Context.MF.getName();
  Task.Target = Context.MF.getTarget().getTargetTriple().getArchName();
  Task.OptimizeForSize = Context.MF.getFunction().hasOptSize();
  Task.CanShrinkWrap = canShrinkWrap(Context.MF);
  TargetTraits::CodeSizes Bytes = Context.Target.codeSizes();
  Task.CopyBytes = Bytes.Copy;
  Task.SlotAccessBytes = Bytes.SlotAccess;
  Task.RematBytes = Bytes.Remat;
}

void Extractor::findValues(const RefusedInputs &Refused) {
  SmallVector<std::pair<Point, unsigned>, 128> Live;
  unsigned Count = Context.MRI.getNumVirtRegs();
  for (unsigned Index = 0; Index < Count; ++Index) {
    Register Reg = Register::index2VirtReg(Index);
    if (Context.MRI.reg_nodbg_empty(Reg) || Context.VRM.hasPhys(Reg))
      continue;
    const LiveInterval &Interval = Context.LIS.getInterval(Reg);
    if (!Interval.empty() && !Context.MRI.def_empty(Reg))
      Live.emplace_back(Positions.beginOf(Interval.beginIndex()), Index);
  }
  std::sort(Live.begin(), Live.end());
  Out.ValueOfRegister.assign(Count, NoId);
  Out.Sources.reserve(Live.size());
  bool IsReentered = isReentered(Context.MF);
  for (auto [Begin, Index] : Live) {
    Register Reg = Register::index2VirtReg(Index);
    Out.ValueOfRegister[Index] = Out.Sources.size();
    Out.Sources.push_back(
        describeValue(Context, Reg, isLiveInBan(Reg),
                      !IsReentered && !Refused.contains(Reg)));
  }
  for (MachineInstr *Load : findLoadsWithOwnSlot(Context))
    if (ValueId Id = Out.valueOf(Load->getOperand(0).getReg());
        Id != NoId && Out.Sources[Id].Class->CanSpill)
      Out.Sources[Id].ArgumentLoad = Load;
}

void Extractor::findSeeds(const RefusedInputs &Refused) {
  SmallDenseSet<Register> Bases;
  for (const ValueSource &Source : Out.Sources)
    if (Source.Base)
      Bases.insert(Source.Base);
  for (const ValueSource &Seed : Out.Sources) {
    if (!Seed.RematDef)
      continue;
    for (const MachineInstr &Use :
         Context.MRI.use_nodbg_instructions(Seed.Reg)) {
      if (Use.getNumExplicitDefs() != 1)
        continue;
      Register Reg = Use.getOperand(0).getReg();
      if (ValueId Id = Out.valueOf(Reg);
          Id != NoId && !Out.Sources[Id].RematDef &&
          Context.MRI.hasOneDef(Reg) && !Bases.contains(Reg) &&
          !Refused.contains(Reg) && !isLiveInBan(Reg))
        rebuildFromSeed(Context, Out.Sources[Id], Seed);
    }
  }
}

bool Extractor::isLiveInBan(Register Reg) const {
  return !Task.StackBans.empty() &&
         any_of(Context.LIS.getInterval(Reg),
                [&](const LiveRange::Segment &Segment) {
                  Span Points = Positions.spanOf(Segment);
                  auto Ban = partition_point(Task.StackBans, [&](Span Each) {
                    return Each.End <= Points.Begin;
                  });
                  return Ban != Task.StackBans.end() && Ban->Begin < Points.End;
                });
}

void Extractor::describeRemat(const ValueSource &Source,
                              dlhybrid::Value &Result) const {
  bool Loads = Source.RematDef->mayLoad();
  Result.RematInstructions = Context.Target.lengthOf(*Source.RematDef);
  if (Source.Seed) {
    const MachineInstr &First = *Out.Sources[Out.valueOf(Source.Seed)].RematDef;
    Loads |= First.mayLoad();
    Result.RematInstructions += Context.Target.lengthOf(First);
  }
  Result.Rematerialize = Loads ? Remat::Load : Remat::Compute;
}

void Extractor::addValues() {
  Task.Values.reserve(Out.Sources.size());
  Task.Segments.reserve(2 * Out.Sources.size());
  Task.Operands.reserve(4 * Out.Sources.size());
  Task.Classes.reserve(Classes.capacity());
  SmallVector<Position, 16> Places;
  for (const ValueSource &Source : Out.Sources) {
    dlhybrid::Value &Added = Task.Values.emplace_back();
    Added.Class = indexOf(*Source.Class);
    if (Source.RematDef)
      describeRemat(Source, Added);
    Added.FirstSegment = Task.Segments.size();
    for (const LiveRange::Segment &Segment :
         Context.LIS.getInterval(Source.Reg)) {
      Span Points = Positions.spanOf(Segment);
      if (Task.Segments.size() > Added.FirstSegment &&
          Task.Segments.back().End >= Points.Begin)
        Task.Segments.back().End = Points.End;
      else
        Task.Segments.push_back(Points);
    }
    Added.EndSegment = Task.Segments.size();

    Places.clear();
    for (const MachineInstr &MI :
         Context.MRI.reg_nodbg_instructions(Source.Reg))
      Places.push_back(
          Positions.positionOf(Context.LIS.getInstructionIndex(MI)));
    std::sort(Places.begin(), Places.end());
    Places.erase(std::unique(Places.begin(), Places.end()), Places.end());
    Added.FirstOperand = Task.Operands.size();
    for (Position At : Places)
      describeOperands(Context, Folds, Source, Positions.Sites[At], At,
                       Task.Operands);
    Added.EndOperand = Task.Operands.size();
  }
  // A definition that is repeated must keep its form.
  for (const ValueSource &Source : Out.Sources)
    if (Source.input()) {
      Position At = Positions.positionOf(
          Context.LIS.getInstructionIndex(*Source.RematDef));
      if (OperandId Read =
              Out.findOperand(Out.valueOf(Source.input()), At, false);
          Read != NoId)
        Task.Operands[Read].Fold = Folding::None;
    }
}

uint32_t Extractor::indexOf(const BankInfo &Info) {
  if (!is_contained(Banks, &Info))
    Banks.push_back(&Info);
  return find(Banks, &Info) - Banks.begin();
}

uint32_t Extractor::indexOf(const ClassInfo &Info) {
  if (auto *Known = find(Classes, &Info); Known != Classes.end())
    return Known - Classes.begin();
  Classes.push_back(&Info);
  RegisterClass &Added = Task.Classes.emplace_back();
  Added.Bank = indexOf(*Info.Bank);
  Added.Lanes = Info.Lanes;
  int Width = 1;
  for (LaneMask Lanes : Info.Lanes)
    Width = std::max(Width, popcount(Lanes));
  Added.AccessWeight = Width;
  Added.CanCopy = Info.canCopy();
  Added.CanSpill = Info.CanSpill;
  return Classes.size() - 1;
}

// Under -enable-ipra each callee has a mask of its own, and many are alike.
uint32_t Extractor::kindOfClobber(const uint32_t *Mask) {
  SmallVector<ColorMask, 8> Lost;
  for (const ClassInfo *Info : Classes)
    Lost.push_back(Info->colorsClobberedBy(Mask, Context.TRI));
  uint32_t KindCount = Task.Classes.front().ClobberedBy.size();
  uint32_t Closest = MaxClobberKinds - 1;
  int FewestExtra = INT_MAX;
  // The last kind grows, to stand for every mask that no other kind covers.
  for (uint32_t Kind : seq(std::min(KindCount, MaxClobberKinds - 1))) {
    int Extra = 0;
    bool Covers = true;
    for (auto [Class, Colors] : zip(Task.Classes, Lost)) {
      Covers &= !(Colors & ~Class.ClobberedBy[Kind]);
      Extra += popcount(Class.ClobberedBy[Kind] & ~Colors);
    }
    if (Covers && Extra < FewestExtra)
      std::tie(Closest, FewestExtra) = std::pair(Kind, Extra);
  }
  if (FewestExtra && KindCount < MaxClobberKinds)
    Closest = KindCount++;
  for (auto [Class, Colors] : zip(Task.Classes, Lost)) {
    Class.ClobberedBy.resize(KindCount);
    Class.ClobberedBy[Closest] |= Colors;
  }
  return Closest;
}

void Extractor::addClobbers() {
  SmallDenseMap<const uint32_t *, uint32_t> Kinds;
  Task.Clobbers.reserve(Context.LIS.getRegMaskSlots().size());
  for (auto [Slot, Mask] :
       zip(Context.LIS.getRegMaskSlots(), Context.LIS.getRegMaskBits())) {
    auto [Entry, IsNew] = Kinds.try_emplace(Mask);
    if (IsNew && !Classes.empty())
      Entry->second = kindOfClobber(Mask);
    Task.Clobbers.push_back(
        {writePoint(Positions.positionOf(Slot)), Entry->second});
  }
}

// The prologue does the work of a frame-setup instruction, ahead of whatever
// the scheduler has put before it.
void Extractor::reserveForPrologue() {
  for (Position At : seq(Task.Blocks.front().Exit)) {
    const MachineInstr *MI = Positions.Sites[At].First;
    if (At < 2 || !MI->getFlag(MachineInstr::FrameSetup))
      continue;
    for (const MachineOperand &Def : MI->all_defs())
      if (ValueId Id = Out.valueOf(Def.getReg()); Id != NoId) {
        const RegisterClass &Class = Task.Classes[Task.Values[Id].Class];
        for (LaneMask Lanes : Class.Lanes)
          for (uint8_t Lane : BitsOf(Lanes))
            Task.Banks[Class.Bank].Fixed.push_back({{0, writePoint(At)}, Lane});
      }
  }
}

/// The value that stays equal to a fixed range, having been copied into it.
ValueId Extractor::valueCopiedInto(Span Points, unsigned Lane,
                                   const BankInfo &Info) const {
  Position At = positionOf(Points.Begin);
  const Numbering::Site &Here = Positions.Sites[At];
  if (!Here.isOneInstruction() || !Here.First->isCopy() ||
      Here.First->getNumOperands() != 2)
    return NoId;
  const MachineOperand &From = Here.First->getOperand(1);
  ValueId Id = Out.valueOf(From.getReg());
  OperandId Read = Id == NoId ? NoId : Out.findOperand(Id, At, false);
  if (Read == NoId || !Task.Operands[Read].LivesOn)
    return NoId;
  const ClassInfo &Class = *Out.Sources[Id].Class;
  if (Class.Bank != &Info || !Class.ColorsAreLanes ||
      !(Class.Colors & bitAt(Lane)))
    return NoId;
  MCRegister Part = Class.Registers[Lane];
  if (From.getSubReg())
    Part = Context.TRI.getSubReg(Part, From.getSubReg());
  if (Part != Here.First->getOperand(0).getReg().asMCReg() ||
      Positions.Sites[positionOf(Points.End - 1)].Block != Here.Block)
    return NoId;
  for (OperandId Next = Read + 1;
       Next < Task.Values[Id].EndOperand &&
       readPoint(Task.Operands[Next].At) < Points.End;
       ++Next)
    if (Task.Operands[Next].Writes)
      return NoId;
  return Id;
}

void Extractor::addFixedRanges(const BankInfo &Info, Bank &Result) const {
  SmallVector<FixedRange, 128> Ranges;
  auto IsBefore = [](const FixedRange &A, const FixedRange &B) {
    return std::tie(A.Points.Begin, A.Points.End) <
           std::tie(B.Points.Begin, B.Points.End);
  };
  auto IsSame = [](const LiveRange::Segment &A, const LiveRange::Segment &B) {
    return A == B;
  };
  for (auto [Lane, Units] : enumerate(Info.LaneUnits)) {
    size_t First = Ranges.size();
    // The units of one register repeat its ranges, most often all of them.
    const LiveRange *Previous = nullptr;
    for (MCRegUnit Unit : Units) {
      const LiveRange &Own = Context.LIS.getRegUnit(Unit);
      if (!Previous || !equal(Own, *Previous, IsSame))
        for (const LiveRange::Segment &Segment : Own)
          Ranges.push_back(
              {Positions.spanOf(Segment), static_cast<uint8_t>(Lane)});
      Previous = &Own;
    }
    FixedRange *Begin = Ranges.begin() + First;
    std::sort(Begin, Ranges.end(), IsBefore);
    Ranges.erase(std::unique(Begin, Ranges.end(), std::not_fn(IsBefore)),
                 Ranges.end());
  }
  for (FixedRange &Range : Ranges)
    Range.CopyOf = valueCopiedInto(Range.Points, Range.Lane, Info);
  Result.Fixed.assign(Ranges.begin(), Ranges.end());
}

uint32_t Extractor::laneMapOf(const ClassInfo &Class, unsigned SubRegister) {
  if (Class.ColorsAreLanes)
    return 0;
  auto [Entry, IsNew] =
      LaneMaps.try_emplace({&Class, SubRegister}, Task.LaneMaps.size());
  if (IsNew) {
    LaneMap &Map = Task.LaneMaps.emplace_back();
    for (Color Each : BitsOf(Class.Colors)) {
      MCRegister Part = Class.Registers[Each];
      if (SubRegister)
        Part = Context.TRI.getSubReg(Part, SubRegister);
      Map[Each] =
          countr_zero(Context.Registers.lanesOf(Part, *Class.Bank)) % MaxLanes;
    }
  }
  return Entry->second;
}

std::optional<CopyEnd> Extractor::copyEnd(const MachineOperand &MO,
                                          unsigned SubRegister, Position At,
                                          const BankInfo &Info) {
  if (MO.getReg().isPhysical()) {
    if (LaneMask Lanes = Context.Registers.lanesOf(MO.getReg(), Info))
      return CopyEnd{NoId, *BitsOf(Lanes)};
    return std::nullopt;
  }
  ValueId Id = Out.valueOf(MO.getReg());
  if (Id == NoId || Out.Sources[Id].Class->Bank != &Info)
    return std::nullopt;
  OperandId Found = Out.findOperand(Id, At, MO.isDef());
  if (Found == NoId)
    return std::nullopt;
  return CopyEnd{Found, laneMapOf(*Out.Sources[Id].Class, SubRegister)};
}

/// An argument that lives on cannot share a register with its copy. But it can
/// move aside as it arrives, and LLVM then drops a copy back to where it came.
const MachineOperand &Extractor::sourceOf(const MachineInstr &Copy) const {
  constexpr int Near = 4;
  const MachineOperand &From = Copy.getOperand(Copy.isCopy() ? 1 : 2);
  if (!Copy.isFullCopy() || !From.getReg().isVirtual() ||
      !Copy.getOperand(0).getReg().isVirtual() ||
      !Copy.getParent()->isEntryBlock())
    return From;
  SlotIndex Here = Context.LIS.getInstructionIndex(Copy);
  LiveQueryResult Life = Context.LIS.getInterval(From.getReg()).Query(Here);
  if (!Life.valueIn() || Life.isKill() ||
      Positions.positionOf(Here) - Positions.positionOf(Life.valueIn()->def) >
          Near)
    return From;
  const MachineInstr *Def =
      Context.LIS.getInstructionFromIndex(Life.valueIn()->def);
  return Def && Def->isFullCopy() && Def->getOperand(1).getReg().isPhysical()
             ? Def->getOperand(1)
             : From;
}

void Extractor::addCopy(const MachineInstr &MI, Position At) {
  const MachineOperand &To = MI.getOperand(0);
  const MachineOperand &From = MI.getOperand(MI.isCopy() ? 1 : 2);
  ValueId Id =
      Out.valueOf(To.getReg().isVirtual() ? To.getReg() : From.getReg());
  if (Id == NoId || To.getReg() == From.getReg())
    return;
  const BankInfo &Info = *Out.Sources[Id].Class->Bank;
  unsigned ToPart = MI.isCopy() ? To.getSubReg() : MI.getOperand(3).getImm();
  auto ToEnd = copyEnd(To, ToPart, At, Info);
  auto FromEnd = copyEnd(sourceOf(MI), From.getSubReg(), At, Info);
  if (ToEnd && FromEnd)
    Task.Copies.push_back({*ToEnd, *FromEnd});
}

} // namespace

Extraction::Extraction(const FunctionContext &Context, FoldOracle &Folds,
                       const Waivers &Waived, const RefusedInputs &Refused)
    : Positions(Context, Task) {
  Task.StackBans = findStackBans(Context, Positions, Waived);
  Extractor(Context, Folds, *this).run(Refused);
}

OperandId Extraction::findOperand(ValueId Id, Position At, bool Writes) const {
  auto End = Task.Operands.begin() + Task.Values[Id].EndOperand;
  auto Found = std::partition_point(
      Task.Operands.begin() + Task.Values[Id].FirstOperand, End,
      [&](const Operand &Each) { return Each.At < At; });
  for (; Found != End && Found->At == At; ++Found)
    if (Writes ? Found->Writes : Found->Reads)
      return Found - Task.Operands.begin();
  return NoId;
}
