// The scheduler moves each debug instruction with the instruction before it. An
// assignment can so end up after the next one, and its old value then stays. So
// they are numbered beforehand, and one that is overtaken is moved back up.
#include "Debug/DebugValues.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using Ranks = DenseMap<const MachineInstr *, unsigned>;

struct AssignmentOrder : PassState<AssignmentOrder> {
  Ranks Before;
};

void restoreOrder(MachineBasicBlock &MBB, const Ranks &Before) {
  // In the block's order.
  DenseMap<DebugVariable, SmallVector<MachineInstr *, 4>> Assignments;
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (!MI.isDebugValueLike())
      continue;
    auto &Seen = Assignments[{MI.getDebugVariable(), std::nullopt,
                              MI.getDebugLoc().getInlinedAt()}];
    auto *Overtaker = find_if(Seen, [&](const MachineInstr *Other) {
      return Before.lookup(Other) > Before.lookup(&MI) &&
             Other->getDebugExpression()->fragmentsOverlap(
                 MI.getDebugExpression());
    });
    if (Overtaker != Seen.end()) {
      // Its registers may not be written yet.
      if (MI.isDebugValue())
        MI.setDebugValueUndef();
      MBB.splice(*Overtaker, &MBB, MI);
    }
    Seen.insert(Overtaker, &MI);
  }
}

bool numberAssignments(MachineFunction &MF, AssignmentOrder &Order) {
  if (!hasDebugInfo(MF))
    return false;
  Ranks &Before = Order.Before;
  Before.clear();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValueLike())
        Before.try_emplace(&MI, Before.size());
  return false;
}

bool orderAssignments(MachineFunction &MF, AssignmentOrder &Order) {
  if (!hasDebugInfo(MF))
    return false;
  for (MachineBasicBlock &MBB : MF)
    restoreOrder(MBB, Order.Before);
  Order.Before.clear();
  return true;
}

RegisterPass<AssignmentOrder> StateRegistration("dlhybrid-assignment-order",
                                                "DLHybrid Assignment Order",
                                                false, true);

} // namespace

char &dlhybrid::NumberAssignmentsID = definePass<numberAssignments>(
    "dlhybrid-number-assignments", "Number variables' assignments");
char &dlhybrid::OrderAssignmentsID = definePass<orderAssignments>(
    "dlhybrid-order-assignments", "Put variables' assignments back in order");
