#include "Facts/Messages.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

Error faultIn(const MachineBasicBlock &MBB, const Twine &Fault) {
  return createStringError("%bb." + Twine(MBB.getNumber()) + ": " + Fault);
}

Error faultAt(const MachineInstr &Emitted, const Twine &Fault) {
  std::string Text;
  raw_string_ostream OS(Text);
  Emitted.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
                /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return faultIn(*Emitted.getParent(), "'" + Text + "' " + Fault);
}

std::string describeValue(const MachineOperand &Original,
                          const TargetRegisterInfo &TRI) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << printReg(Original.getReg(), &TRI);
  if (Original.getSubReg())
    OS << '.' << TRI.getSubRegIndexName(Original.getSubReg());
  return Text;
}

// LLVM cannot name the registers of an instruction that is in no block.
std::string describeOriginal(const MachineInstr &Original,
                             const MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  std::string Text = TII.getName(Original.getOpcode()).str();
  raw_string_ostream OS(Text);
  for (const MachineOperand &MO : Original.explicit_operands()) {
    OS << (MO.getOperandNo() ? ", " : " ");
    if (MO.isReg())
      OS << describeValue(MO, TRI);
    else
      MO.print(OS, &TRI);
  }
  return Text;
}

} // namespace dlhybrid::checker
