// LLVM leaves copies of tuples that it has no instruction for, and hopes that
// both sides get one register. AArch64 turns any other into a read of the
// flags.
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

SmallVector<MCRegister, 8> membersOf(MCRegister Tuple,
                                     const TargetRegisterInfo &TRI) {
  SmallVector<MCRegister, 8> Members;
  for (StringRef Name : split(TRI.getName(Tuple), '_'))
    for (MCRegister Part : TRI.subregs(Tuple))
      if (Name == TRI.getName(Part))
        Members.push_back(Part);
  return Members;
}

void copyMembers(MachineInstr &Copy, SlotIndexes &Indexes, LiveIntervals *LIS) {
  const auto &TRI = *Copy.getMF()->getSubtarget().getRegisterInfo();
  Register Source = Copy.getOperand(1).getReg();
  auto To = membersOf(Copy.getOperand(0).getReg(), TRI);
  auto From = membersOf(Source, TRI);
  if (is_contained(From, To.front())) {
    std::reverse(To.begin(), To.end());
    std::reverse(From.begin(), From.end());
  }
  // A member may be undefined, which is allowed if the whole is read too.
  for (auto [Member, Original] : zip_equal(To, From))
    Indexes.insertMachineInstrInMaps(*BuildMI(*Copy.getParent(), Copy,
                                              Copy.getDebugLoc(),
                                              Copy.getDesc(), Member)
                                          .addReg(Original)
                                          .addReg(Source, RegState::Implicit));
  // Nothing after the rewriter needs a register's live range.
  if (LIS)
    for (const MachineOperand &MO : Copy.explicit_operands())
      LIS->removeAllRegUnitsForPhysReg(MO.getReg());
  Indexes.removeMachineInstrFromMaps(Copy);
  Copy.eraseFromParent();
}

bool copyTuples(MachineFunction &MF, SlotIndexesWrapperPass &Indexes,
                Pass &Self) {
  if (!isServed(MF.getFunction()) || !MF.getProperties().hasNoVRegs())
    return false;
  const TargetTraits &Target = *findTraits(MF.getTarget().getTargetTriple());
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto *Live = Self.getAnalysisIfAvailable<LiveIntervalsWrapperPass>();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isCopy() && !MI.getOperand(1).isUndef() &&
          Target.lacksTupleCopy(TRI.getName(MI.getOperand(0).getReg()))) {
        copyMembers(MI, Indexes.getSI(), Live ? &Live->getLIS() : nullptr);
        Changed = true;
      }
  return Changed;
}

} // namespace

char &dlhybrid::TupleCopiesID = definePass<copyTuples>(
    "dlhybrid-copy-tuples", "Copy tuples member by member");
