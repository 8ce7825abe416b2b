// The scheduler moves each debug instruction with the instruction before it. An
// assignment can so end up after the next one, and its old value then stays. So
// they are numbered beforehand, and one that is overtaken is moved back up.
#include "Debug/DebugValues.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

void restoreOrder(MachineBasicBlock &MBB) {
  // In the block's order.
  DenseMap<DebugVariable, SmallVector<MachineInstr *, 4>> Assignments;
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (!MI.isDebugValueLike() || !MI.peekDebugInstrNum())
      continue;
    auto &Seen = Assignments[{MI.getDebugVariable(), std::nullopt,
                              MI.getDebugLoc().getInlinedAt()}];
    auto *Overtaker = find_if(Seen, [&](const MachineInstr *Other) {
      return Other->peekDebugInstrNum() > MI.peekDebugInstrNum() &&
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
  for (MachineInstr &MI : MBB)
    if (MI.isDebugValueLike())
      MI.dropDebugNumber();
}

struct NumberAssignments : DebugPass {
  static inline char ID = 0;
  NumberAssignments() : DebugPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasDebugInfo(MF))
      return false;
    // LLVM numbers only instructions that make a value.
    unsigned Count = 0;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.isDebugValueLike())
          MI.setDebugInstrNum(++Count);
    return true;
  }
};

struct OrderAssignments : DebugPass {
  static inline char ID = 0;
  OrderAssignments() : DebugPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasDebugInfo(MF))
      return false;
    for_each(MF, restoreOrder);
    return true;
  }
};

RegisterPass<NumberAssignments>
    NumberRegistration("dlhybrid-number-assignments",
                       "Number variables' assignments");
RegisterPass<OrderAssignments>
    OrderRegistration("dlhybrid-order-assignments",
                      "Put variables' assignments back in order");

} // namespace

char &dlhybrid::NumberAssignmentsID = NumberAssignments::ID;
char &dlhybrid::OrderAssignmentsID = OrderAssignments::ID;
