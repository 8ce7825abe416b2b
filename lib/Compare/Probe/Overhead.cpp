#include "Overhead.h"

#include "dlhybrid/Support/Prices.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

static const MachineMemOperand *findSlotAccess(const MachineInstr &MI) {
  for (const MachineMemOperand *Access : MI.memoperands())
    if (const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
            Access->getPseudoValue()))
      if (MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
              Slot->getFrameIndex()))
        return Access;
  return nullptr;
}

static bool isCopy(const MachineInstr &MI, const TargetInstrInfo &Info) {
  if (std::optional<DestSourcePair> Copy = Info.isCopyLikeInstr(MI))
    return !MI.getMF()->getRegInfo().isConstantPhysReg(Copy->Source->getReg());
  // LLVM does not describe every floating-point or vector copy.
  StringRef Name = Info.getName(MI.getOpcode());
  if (Name.contains("MOVDQA"))
    return Name.ends_with("rr");
  if (is_contained({"ORRv8i8", "ORRv16i8"}, Name))
    return MI.getOperand(1).getReg() == MI.getOperand(2).getReg();
  return is_contained({"FMOVHr", "FMOVSr", "FMOVDr"}, Name);
}

/// x86's push and pop name no slot, and some only move the stack pointer.
static bool movesSavedRegister(const MachineInstr &MI) {
  const MachineFunction &MF = *MI.getMF();
  return MI.mayLoadOrStore() && MI.getNumExplicitOperands() == 1 &&
         MI.getOperand(0).isReg() &&
         MF.getSubtarget().getRegisterInfo()->isCalleeSavedPhysReg(
             MI.getOperand(0).getReg(), MF);
}

Overhead dlhybrid::overheadOf(const MachineInstr &MI) {
  const MachineFunction &MF = *MI.getMF();
  const TargetInstrInfo *Info = MF.getSubtarget().getInstrInfo();
  bool IsFrame = MI.getFlag(MachineInstr::FrameSetup) ||
                 MI.getFlag(MachineInstr::FrameDestroy);
  const MachineMemOperand *Slot = findSlotAccess(MI);
  Overhead Found;
  if (!Slot && !(IsFrame && movesSavedRegister(MI))) {
    Found.IsCopy = isCopy(MI, *Info);
    Found.Price = Found.IsCopy;
    return Found;
  }
  bool Reads = MI.mayLoad(), Writes = Slot ? Slot->isStore() : MI.mayStore();
  bool IsFolded = Slot && MF.getTarget().getTargetTriple().isX86() &&
                  !MI.getSpillSize(Info) && !MI.getRestoreSize(Info);
  Found.IsSave = IsFrame && Writes;
  Found.IsSpill = !IsFrame && Writes;
  Found.IsReload = !IsFrame && Reads;
  Found.Price = !IsFolded + Reads * StackReadPrice + Writes * StackWritePrice;
  return Found;
}
