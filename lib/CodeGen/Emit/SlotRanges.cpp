#include "Emit/SlotRanges.h"
#include "Extract/ValueSource.h"
#include "Function/Numbering.h"

#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace dlhybrid;
using namespace llvm;

static void removeRange(LiveRange &Range, SlotIndex Begin, SlotIndex End) {
  for (auto *Next = Range.find(Begin);
       Begin < End && Next != Range.end() && Next->start < End;
       Next = Range.find(Begin))
    Range.removeSegment(std::max(Begin, Next->start), std::min(End, Next->end));
}

static bool overwrites(const FunctionContext &Context, const MachineInstr &MI,
                       int Slot) {
  int Stored = 0;
  TypeSize Bytes = TypeSize::getZero();
  return Context.TII.isStoreToStackSlot(MI, Stored, Bytes) && Stored == Slot &&
         Bytes.isFixed() &&
         static_cast<int64_t>(Bytes.getFixedValue()) ==
             Context.MF.getFrameInfo().getObjectSize(Slot);
}

static void trimInBlock(const FunctionContext &Context,
                        MachineBasicBlock &MBB) {
  SmallDenseMap<int, SlotIndex, 8> LastAccess;
  for (const MachineInstr &MI :
       instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    if (!MI.mayLoadOrStore() && !MI.isCall() && !MI.hasUnmodeledSideEffects())
      continue;
    for (const MachineOperand &MO : MI.operands()) {
      if (!MO.isFI() || !Context.Stacks->hasInterval(MO.getIndex()))
        continue;
      int Slot = MO.getIndex();
      SlotIndex Here = Context.LIS.getInstructionIndex(MI);
      SlotIndex &Last =
          LastAccess.try_emplace(Slot, Context.LIS.getMBBStartIdx(&MBB))
              .first->second;
      if (overwrites(Context, MI, Slot))
        removeRange(Context.Stacks->getInterval(Slot), Last, Here);
      Last = Here.getDeadSlot();
    }
  }
  SlotIndex End = Context.LIS.getMBBEndIdx(&MBB);
  for (auto [Slot, Last] : LastAccess)
    if (LiveInterval &Range = Context.Stacks->getInterval(Slot);
        !Range.liveAt(End.getPrevSlot()))
      removeRange(Range, Last, End);
}

void dlhybrid::trimSlotRanges(const FunctionContext &Context) {
  if (Context.Stacks->getNumIntervals() < 2 || isReentered(Context.MF))
    return;
  for (MachineBasicBlock &MBB : Context.MF)
    if (!findAbnormalExit(MBB))
      trimInBlock(Context, MBB);
}
