// Blocks may be put in any order in which each still gets to its successors.
// Outside ELF, nothing writes the unwind directives anew, so each block must
// also stay behind the same ones.
#include "Facts/Messages.h"
#include "dlhybrid/Checker/Checker.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

struct Setting {
  /// Where the block goes if it takes no conditional jump, if that is one
  /// block.
  const MachineBasicBlock *Continuation;
  /// The last block before it that has unwind directives.
  const MachineBasicBlock *Directives;
};
using Settings = DenseMap<const MachineBasicBlock *, Setting>;

struct EarlierOrder : PassState<EarlierOrder> {
  Settings Of;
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

Settings describeOrder(const MachineFunction &MF) {
  Settings All;
  const MachineBasicBlock *Directives = nullptr;
  for (const MachineBasicBlock &MBB : MF) {
    All[&MBB] = {continuationOf(MBB), Directives};
    if (any_of(MBB, std::mem_fn(&MachineInstr::isCFIInstruction)))
      Directives = &MBB;
  }
  return All;
}

Error compareOrders(const MachineFunction &MF, const Settings &Before) {
  Settings After = describeOrder(MF);
  bool IsMended = MF.getTarget().getTargetTriple().isOSBinFormatELF();
  for (const MachineBasicBlock &MBB : MF) {
    const Setting &Old = Before.at(&MBB), &New = After.at(&MBB);
    if (!IsMended && New.Directives != Old.Directives)
      return faultIn(MBB, "now follows other unwind directives");
    if (Old.Continuation && New.Continuation != Old.Continuation)
      return faultIn(MBB, "no longer goes on to %bb." +
                              Twine(Old.Continuation->getNumber()));
  }
  return Error::success();
}

bool noteOrder(MachineFunction &MF, EarlierOrder &Before) {
  if (isToBeVerified(MF.getFunction()))
    Before.Of = describeOrder(MF);
  return false;
}

bool checkOrder(MachineFunction &MF, EarlierOrder &Before) {
  if (Before.Of.empty())
    return false;
  if (Error E = compareOrders(MF, std::exchange(Before.Of, Settings())))
    MF.getFunction().getContext().emitError(
        "dlhybrid-verify: wrong order of blocks in function '" + MF.getName() +
        "', " + toString(std::move(E)));
  return false;
}

const RegisterPass<EarlierOrder>
    OrderInfo("dlhybrid-earlier-order", "DLHybrid Earlier Order", false, true);

} // namespace

char &NoteOrderID =
    definePass<noteOrder>("dlhybrid-order-snapshot", "DLHybrid Order Snapshot");
char &CheckOrderID =
    definePass<checkOrder>("dlhybrid-check-order", "DLHybrid Order Checker");

} // namespace dlhybrid::checker
