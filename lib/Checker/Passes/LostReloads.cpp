// Long after allocation, LLVM deletes the reloads that it thinks only fake uses
// read. It can be wrong.
#include "Facts/Messages.h"
#include "Facts/TargetFacts.h"
#include "dlhybrid/Checker/Checker.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

/// The loads whose results are really read.
struct NeededLoads : PassState<NeededLoads> {
  struct Load {
    /// It may have been deleted since.
    const MachineInstr *MI;
    const MachineBasicBlock *Block;
    MachineOperand Result;
  };
  std::vector<Load> Loads;
};

bool noteLoads(MachineFunction &MF, NeededLoads &Needed) {
  Needed.Loads.clear();
  if (!MF.hasFakeUses() || MF.getProperties().hasFailedRegAlloc() ||
      MF.getFunction().hasFnAttribute(SkipAttribute))
    return false;
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (const MachineBasicBlock &MBB : MF) {
    LiveRegUnits Live(*MF.getSubtarget().getRegisterInfo());
    Live.addLiveOuts(MBB);
    for (const MachineInstr &MI : reverse(MBB)) {
      if (MI.isFakeUse() || MI.isDebugInstr() ||
          keepsLowerHalves(TII.getName(MI.getOpcode())))
        continue;
      if (MI.mayLoad() && MI.getNumExplicitDefs() &&
          !Live.available(MI.getOperand(0).getReg()))
        Needed.Loads.push_back(
            {&MI, &MBB,
             MachineOperand::CreateReg(MI.getOperand(0).getReg(), false)});
      Live.stepBackward(MI);
    }
  }
  return false;
}

bool checkLoads(MachineFunction &MF, NeededLoads &Needed) {
  if (Needed.Loads.empty())
    return false;
  SmallPtrSet<const MachineInstr *, 32> Left;
  for (const MachineBasicBlock &MBB : MF)
    Left.insert_range(make_pointer_range(MBB));
  auto Lost = find_if(Needed.Loads, [&](const NeededLoads::Load &Each) {
    return !Left.contains(Each.MI);
  });
  if (Lost == Needed.Loads.end())
    return false;
  std::string Result =
      describeValue(Lost->Result, *MF.getSubtarget().getRegisterInfo());
  MF.getFunction().getContext().emitError(
      "dlhybrid-verify: wrong code in function '" + MF.getName() + "', " +
      toString(faultIn(*Lost->Block, "the reload of " + Result +
                                         " is gone, but is still read")));
  return false;
}

const RegisterPass<NeededLoads> LoadsInfo("dlhybrid-needed-loads",
                                          "DLHybrid Needed Loads", false, true);

} // namespace

char &NoteLoadsID = definePass<noteLoads>("dlhybrid-reload-snapshot",
                                          "DLHybrid Reload Snapshot");
char &CheckLoadsID =
    definePass<checkLoads>("dlhybrid-check-reloads", "DLHybrid Reload Checker");

} // namespace dlhybrid::checker
