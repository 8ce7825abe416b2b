// The scheduler moves each debug instruction with the instruction before it. An
// assignment can so end up after the next one, and its old value then stays. So
// they are numbered beforehand, and one that is overtaken is moved back up.
#include "Debug/DebugValues.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using Ranks = DenseMap<const MachineInstr *, unsigned>;

struct AssignmentOrder : ImmutablePass {
  static inline char ID = 0;
  AssignmentOrder() : ImmutablePass(ID) {}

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

struct OrderPass : DebugPass {
  using DebugPass::DebugPass;

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<AssignmentOrder>();
    DebugPass::getAnalysisUsage(Usage);
  }
  Ranks &ranks() const { return getAnalysis<AssignmentOrder>().Before; }
};

struct NumberAssignments : OrderPass {
  static inline char ID = 0;
  NumberAssignments() : OrderPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasDebugInfo(MF))
      return false;
    Ranks &Before = ranks();
    Before.clear();
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.isDebugValueLike())
          Before.try_emplace(&MI, Before.size());
    return false;
  }
};

struct OrderAssignments : OrderPass {
  static inline char ID = 0;
  OrderAssignments() : OrderPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasDebugInfo(MF))
      return false;
    for (MachineBasicBlock &MBB : MF)
      restoreOrder(MBB, ranks());
    ranks().clear();
    return true;
  }
};

RegisterPass<AssignmentOrder> StateRegistration("dlhybrid-assignment-order",
                                                "DLHybrid Assignment Order",
                                                false, true);
RegisterPass<NumberAssignments>
    NumberRegistration("dlhybrid-number-assignments",
                       "Number variables' assignments");
RegisterPass<OrderAssignments>
    OrderRegistration("dlhybrid-order-assignments",
                      "Put variables' assignments back in order");

} // namespace

char &dlhybrid::NumberAssignmentsID = NumberAssignments::ID;
char &dlhybrid::OrderAssignmentsID = OrderAssignments::ID;
