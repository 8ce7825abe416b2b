// Long after allocation, LLVM deletes the reloads that it thinks only fake uses
// read. It can be wrong.
#include "Facts/Messages.h"
#include "Facts/TargetFacts.h"
#include "dlhybrid/Checker/Checker.h"
#include "dlhybrid/CodeGen/Served.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

/// The loads whose results are really read.
struct NeededLoads : ImmutablePass {
  static inline char ID = 0;
  NeededLoads() : ImmutablePass(ID) {}

  struct Load {
    /// It may have been deleted since.
    const MachineInstr *MI;
    const MachineBasicBlock *Block;
    MachineOperand Result;
  };
  std::vector<Load> Loads;
};

class LoadPass : public MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<NeededLoads>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  std::vector<NeededLoads::Load> &needed() const {
    return getAnalysis<NeededLoads>().Loads;
  }
};

struct NoteLoads : LoadPass {
  static inline char ID = 0;
  NoteLoads() : LoadPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    needed().clear();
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
          needed().push_back(
              {&MI, &MBB,
               MachineOperand::CreateReg(MI.getOperand(0).getReg(), false)});
        Live.stepBackward(MI);
      }
    }
    return false;
  }
};

struct CheckLoads : LoadPass {
  static inline char ID = 0;
  CheckLoads() : LoadPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (needed().empty())
      return false;
    SmallPtrSet<const MachineInstr *, 32> Left;
    for (const MachineBasicBlock &MBB : MF)
      Left.insert_range(make_pointer_range(MBB));
    auto Lost = find_if(needed(), [&](const NeededLoads::Load &Each) {
      return !Left.contains(Each.MI);
    });
    if (Lost == needed().end())
      return false;
    std::string Result =
        describeValue(Lost->Result, *MF.getSubtarget().getRegisterInfo());
    MF.getFunction().getContext().emitError(
        "dlhybrid-verify: wrong code in function '" + MF.getName() + "', " +
        toString(faultIn(*Lost->Block, "the reload of " + Result +
                                           " is gone, but is still read")));
    return false;
  }
};

const RegisterPass<NeededLoads> LoadsInfo("dlhybrid-needed-loads",
                                          "DLHybrid Needed Loads", false, true);
const RegisterPass<NoteLoads> NoteInfo("dlhybrid-reload-snapshot",
                                       "DLHybrid Reload Snapshot");
const RegisterPass<CheckLoads> LoadCheckInfo("dlhybrid-check-reloads",
                                             "DLHybrid Reload Checker");

} // namespace

char &NoteLoadsID = NoteLoads::ID;
char &CheckLoadsID = CheckLoads::ID;

} // namespace dlhybrid::checker
