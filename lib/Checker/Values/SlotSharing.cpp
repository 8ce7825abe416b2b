#include "Values/SlotSharing.h"

using namespace llvm;

namespace dlhybrid::checker {

void SlotSharing::follow(int Slot, SlotIndex Begin, SlotIndex End) {
  const LiveInterval &Range = Stacks->getInterval(Slot);
  for (const auto *Next = Range.find(Begin); Begin < End; Begin = Next++->end)
    if (Next == Range.end() || Begin < Next->start)
      return Do.clobberSlot(Slot);
}

void SlotSharing::reach(const MachineInstr &MI) {
  for (const MachineOperand &MO : MI.operands()) {
    if (!Stacks || !MO.isFI() || !Stacks->hasInterval(MO.getIndex()) ||
        !Indexes.hasIndex(MI))
      continue;
    SlotIndex Here = Indexes.getInstructionIndex(MI).getRegSlot();
    auto [Last, IsFirst] = LastAccess.try_emplace(
        MO.getIndex(), Indexes.getMBBStartIdx(MI.getParent()));
    follow(MO.getIndex(), std::exchange(Last->second, Here), Here);
  }
}

void SlotSharing::leave(const MachineBasicBlock &MBB) {
  for (auto [Slot, Last] : LastAccess)
    follow(Slot, Last, Indexes.getMBBEndIdx(&MBB));
  LastAccess.clear();
}

} // namespace dlhybrid::checker
