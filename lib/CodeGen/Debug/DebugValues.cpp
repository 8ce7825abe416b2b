// LLVM follows a DBG_VALUE from a register to a slot only at a store that kills
// the register. Our stores often come long before that, and the variable would
// be lost when the register is reused. So from a store on, variables are said
// to be in the slot, even while a register holds them too.
#include "Debug/DebugValues.h"
#include "dlhybrid/CodeGen/DebugPasses.h"

#include "llvm/CodeGen/LiveDebugVariables.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"

using namespace dlhybrid;
using namespace llvm;

static SmallVector<SlotIndex> findStores(const FunctionContext &Context,
                                         ArrayRef<Register> Parts, int Slot) {
  SmallVector<SlotIndex> Stores;
  for (Register Part : Parts)
    for (const MachineInstr &MI : Context.MRI.use_nodbg_instructions(Part))
      if (int Written;
          Context.TII.isStoreToStackSlot(MI, Written) && Written == Slot)
        Stores.push_back(Context.LIS.getInstructionIndex(MI).getRegSlot());
  sort(Stores);
  return Stores;
}

/// The ranges that a definition of Whole reaches without passing a store. They
/// all get the value number Number.
static LiveRange findUnstored(const LiveIntervals &LIS,
                              const LiveInterval &Whole,
                              ArrayRef<SlotIndex> Stores, VNInfo &Number) {
  SmallVector<SlotIndex> Starts;
  for (const VNInfo *Value : Whole.vnis())
    if (!Value->isUnused() && !Value->isPHIDef())
      Starts.push_back(Value->def);
  LiveRange Unstored;
  SmallPtrSet<const MachineBasicBlock *, 16> Entered;
  while (!Starts.empty()) {
    SlotIndex Start = Starts.pop_back_val();
    const MachineBasicBlock *Block = LIS.getMBBFromIndex(Start);
    SlotIndex BlockEnd = LIS.getMBBEndIdx(Block);
    SlotIndex End = std::min(BlockEnd, Whole.find(Start)->end);
    if (const SlotIndex *Store = upper_bound(Stores, Start);
        Store != Stores.end())
      End = std::min(End, *Store);
    Unstored.addSegment({Start, End, &Number});
    if (End == BlockEnd)
      for (const MachineBasicBlock *Next : Block->successors())
        if (LIS.isLiveInToMBB(Whole, Next) && Entered.insert(Next).second)
          Starts.push_back(LIS.getMBBStartIdx(Next));
  }
  return Unstored;
}

/// A register with no operands, which stands for Part within Ranges.
static Register makeStandIn(const FunctionContext &Context, Register Part,
                            const LiveRange &Ranges) {
  Register StandIn = Context.createRegister(Context.MRI.getRegClass(Part));
  Context.VRM.assignVirt2Phys(StandIn, Context.VRM.getPhys(Part));
  LiveInterval &Interval = Context.LIS.createEmptyInterval(StandIn);
  VNInfo *Number =
      Interval.getNextValue(SlotIndex(), Context.LIS.getVNInfoAllocator());
  for (const LiveRange::Segment &Held : Context.LIS.getInterval(Part))
    for (const auto *Range = Ranges.find(Held.start);
         Range != Ranges.end() && Range->start < Held.end; ++Range)
      Interval.addSegment({std::max(Held.start, Range->start),
                           std::min(Held.end, Range->end), Number});
  return StandIn;
}

void dlhybrid::moveDebugValues(const FunctionContext &Context,
                               Register Original, ArrayRef<Register> Parts) {
  // What the parts do not cover keeps the old name, and so the slot.
  int Slot = Context.VRM.getStackSlot(Original);
  if (Slot == VirtRegMap::NO_STACK_SLOT || !usesDebugValues(Context.MF))
    return Context.DebugVariables.splitRegister(Original, Parts, Context.LIS);

  VNInfo Number(0, SlotIndex());
  LiveRange Unstored =
      findUnstored(Context.LIS, Context.LIS.getInterval(Original),
                   findStores(Context, Parts, Slot), Number);
  SmallVector<Register, 8> StandIns;
  for (Register Part : Parts)
    StandIns.push_back(makeStandIn(Context, Part, Unstored));
  Context.DebugVariables.splitRegister(Original, StandIns, Context.LIS);
  for (Register StandIn : StandIns)
    Context.LIS.removeInterval(StandIn);
}

void dlhybrid::addDebugValuePasses(TargetPassConfig &Config) {
  Config.insertPass(&DetectDeadLanesID, &DebugForwardingID);
  Config.insertPass(&MachineSchedulerID, &DebugRepetitionID);
  Config.insertPass(&ExpandPostRAPseudosID, &DebugShieldID);
}
