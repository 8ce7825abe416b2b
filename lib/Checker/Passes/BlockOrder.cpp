// Blocks may be put in any order in which each still gets to its successors.
#include "Facts/Messages.h"
#include "dlhybrid/Checker/Checker.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

/// Where each block goes if it takes no conditional jump, if that is one block.
struct Continuations : PassState<Continuations> {
  DenseMap<const MachineBasicBlock *, const MachineBasicBlock *> Of;
};

const MachineBasicBlock *continuationOf(const MachineBasicBlock &MBB) {
  auto Last = MBB.getLastNonDebugInstr();
  if (Last != MBB.end() && Last->isBarrier())
    return Last->isUnconditionalBranch() && Last->getOperand(0).isMBB()
               ? Last->getOperand(0).getMBB()
               : nullptr;
  const MachineBasicBlock *Next = MBB.getNextNode();
  return Next && MBB.isSuccessor(Next) && !Next->isEHPad() ? Next : nullptr;
}

bool noteOrder(MachineFunction &MF, Continuations &Before) {
  Before.Of.clear();
  if (isToBeVerified(MF.getFunction()))
    for (const MachineBasicBlock &MBB : MF)
      Before.Of[&MBB] = continuationOf(MBB);
  return false;
}

bool checkOrder(MachineFunction &MF, Continuations &Before) {
  if (Before.Of.empty())
    return false;
  auto Stray = find_if(MF, [&](const MachineBasicBlock &MBB) {
    const MachineBasicBlock *Wanted = Before.Of.lookup(&MBB);
    return Wanted && continuationOf(MBB) != Wanted;
  });
  if (Stray != MF.end())
    MF.getFunction().getContext().emitError(
        "dlhybrid-verify: wrong order of blocks in function '" + MF.getName() +
        "', " +
        toString(faultIn(*Stray, "no longer goes on to %bb." +
                                     Twine(Before.Of[&*Stray]->getNumber()))));
  return false;
}

const RegisterPass<Continuations> ContinuationsInfo("dlhybrid-continuations",
                                                    "DLHybrid Continuations",
                                                    false, true);

} // namespace

char &NoteOrderID =
    definePass<noteOrder>("dlhybrid-order-snapshot", "DLHybrid Order Snapshot");
char &CheckOrderID =
    definePass<checkOrder>("dlhybrid-check-order", "DLHybrid Order Checker");

} // namespace dlhybrid::checker
