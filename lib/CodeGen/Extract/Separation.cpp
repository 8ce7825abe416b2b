#include "Extract/ArgumentSlots.h"
#include "Extract/Preparation.h"
#include "Function/Numbering.h"
#include "Function/Repeatable.h"
#include "Target/RegisterFile.h"

#include "llvm/ADT/SetVector.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// One definition of a register, and what depends on it alone.
struct Stretch {
  MachineInstr *Def;
  SmallVector<MachineOperand *, 4> Reads;
  /// The instructions that update it, and the blocks after which it meets other
  /// definitions.
  SmallSetVector<MachineInstr *, 2> Updates;
  SmallVector<MachineBasicBlock *, 2> Merges;
};

/// A shorter life seldom ends in memory, and the copy has its price.
bool livesLong(const FunctionContext &Context, const LiveInterval &Interval,
               const VNInfo &Number) {
  constexpr int ShortLife = 24;
  int Length = 0;
  for (const LiveRange::Segment &Each : Interval) {
    if (Each.valno != &Number)
      continue;
    Length += Each.start.getApproxInstrDistance(Each.end);
    if (Length > ShortLife || hasCallBetween(Context, Each.start, Each.end))
      return true;
  }
  return false;
}

/// Fails if a copy would have no place, or would have to keep its source.
bool findMerges(const FunctionContext &Context, const LiveInterval &Interval,
                const VNInfo &Number, Stretch &Found) {
  const SlotIndexes &Indexes = *Context.LIS.getSlotIndexes();
  for (const LiveRange::Segment &Each : Interval) {
    if (Each.valno != &Number)
      continue;
    for (auto MBB = Indexes.getMBBFromIndex(Each.start)->getIterator();
         MBB != Context.MF.end() && Indexes.getMBBEndIdx(&*MBB) <= Each.end;
         ++MBB) {
      bool Merges = false, GoesOn = false;
      for (const MachineBasicBlock *Next : MBB->successors())
        if (const VNInfo *There =
                Interval.getVNInfoAt(Indexes.getMBBStartIdx(Next)))
          (There == &Number ? GoesOn : Merges) = true;
      if (!Merges)
        continue;
      if (GoesOn || findAbnormalExit(*MBB))
        return false;
      Found.Merges.push_back(&*MBB);
    }
  }
  return true;
}

std::optional<Stretch> findStretch(const FunctionContext &Context,
                                   const LiveInterval &Interval,
                                   const VNInfo &Number) {
  if (Number.isUnused() || Number.isPHIDef())
    return std::nullopt;
  Register Reg = Interval.reg();
  Stretch Found{Context.LIS.getInstructionFromIndex(Number.def), {}, {}, {}};
  if (findInput(*Found.Def) || !isRepeatable(Context, *Found.Def, Reg) ||
      !livesLong(Context, Interval, Number) ||
      !findMerges(Context, Interval, Number, Found))
    return std::nullopt;
  for (MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg)) {
    MachineInstr &MI = *MO.getParent();
    if (!MO.readsReg() ||
        Interval.Query(Context.LIS.getInstructionIndex(MI)).valueIn() !=
            &Number)
      continue;
    if (!MI.definesRegister(Reg, nullptr))
      Found.Reads.push_back(&MO);
    else if (MI.isTerminator() || MI.isBundled() ||
             findAbnormalExit(*MI.getParent()))
      return std::nullopt;
    else
      Found.Updates.insert(&MI);
  }
  return Found;
}

Register separate(const FunctionContext &Context, Register Reg,
                  const Stretch &Part) {
  Register Own = Context.createRegister(Context.MRI.getRegClass(Reg));
  Part.Def->substituteRegister(Reg, Own, /*SubIdx=*/0, Context.TRI);
  for (MachineOperand *Read : Part.Reads)
    Read->setReg(Own);
  for (MachineInstr *Update : Part.Updates)
    Context.insertCopy(*Update->getParent(), Update, Reg, Own);
  for (MachineBasicBlock *MBB : Part.Merges)
    Context.insertCopy(*MBB, MBB->getFirstTerminator(), Reg, Own);
  return Own;
}

} // namespace

void dlhybrid::separateConstants(const FunctionContext &Context) {
  // Each definition takes a look at all the others.
  constexpr unsigned MostDefinitions = 64;
  auto HaveSlot = findLoadsWithOwnSlot(Context);
  for (unsigned Index : seq(Context.MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (Context.MRI.def_empty(Reg) || Context.MRI.hasOneDef(Reg) ||
        Context.VRM.hasPhys(Reg) ||
        !Context.Registers.classOf(Context.MRI.getRegClass(Reg)).canCopy())
      continue;
    const LiveInterval &Interval = Context.LIS.getInterval(Reg);
    if (Interval.hasSubRanges() || Interval.getNumValNums() > MostDefinitions)
      continue;
    SmallVector<Stretch, 1> Parts;
    for (const VNInfo *Number : Interval.vnis())
      if (std::optional<Stretch> Part = findStretch(Context, Interval, *Number);
          Part && !is_contained(HaveSlot, Part->Def))
        Parts.push_back(std::move(*Part));
    SmallVector<Register, 2> Heirs;
    for (const Stretch &Part : Parts)
      Heirs.push_back(separate(Context, Reg, Part));
    if (!Heirs.empty())
      Context.recomputeIntervals(Reg, Heirs);
  }
}
