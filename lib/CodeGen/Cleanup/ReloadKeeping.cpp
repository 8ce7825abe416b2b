// At -Og, LLVM deletes a reload that only fake uses read. It takes vzeroupper
// to overwrite the vector registers, and so misses the return or the call that
// reads one afterwards. Here vzeroupper comes to read what lives through it.
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

void readSurvivors(MachineInstr &MI, const LivePhysRegs &LiveAfter,
                   const TargetRegisterInfo &TRI) {
  for (MCRegister Result : MI.getDesc().implicit_defs())
    for (MCRegister Part : TRI.subregs(Result))
      if (LiveAfter.contains(Part))
        MachineInstrBuilder(*MI.getMF(), MI).addReg(Part, RegState::Implicit);
}

bool keepReloads(MachineFunction &MF) {
  if (!MF.hasFakeUses() || !isServed(MF.getFunction()))
    return false;
  const TargetTraits &Target = *findTraits(MF.getTarget().getTargetTriple());
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  for (MachineBasicBlock &MBB : MF) {
    LivePhysRegs Live(TRI);
    Live.addLiveOutsNoPristines(MBB);
    for (MachineInstr &MI : reverse(MBB)) {
      if (Target.overstatesResults(MI))
        readSurvivors(MI, Live, TRI);
      if (!MI.isDebugInstr())
        Live.stepBackward(MI);
    }
  }
  return true;
}

} // namespace

char &dlhybrid::ReloadKeepingID = definePass<keepReloads>(
    "dlhybrid-keep-reloads", "Keep the reloads that are read");
