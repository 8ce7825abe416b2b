#include "Debug/CallSiteValues.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace dlhybrid;
using namespace llvm;

/// After a tail call, all of the frame is the callee's.
static bool loadsLostSlot(const MachineInstr &Load, const MachineInstr &Call,
                          ArrayRef<const MachineInstr *> Stores,
                          const Places &Machine) {
  return any_of(Load.memoperands(), [&](const MachineMemOperand *Access) {
    std::optional<Place> Slot = Machine.accessed(*Access);
    return Slot &&
           (Call.isReturn() || any_of(Stores, [&](const MachineInstr *Store) {
              return Machine.destroys(*Store, *Slot);
            }));
  });
}

/// LLVM takes whatever reads a slot for a plain load, also a sum or an
/// extension of the sign.
static bool onlySeemsToReload(const MachineInstr &MI, const Places &Machine) {
  const PseudoSourceValue *Object =
      MI.hasOneMemOperand() ? MI.memoperands().front()->getPseudoValue()
                            : nullptr;
  return Object && !Object->mayAlias(&MI.getMF()->getFrameInfo()) &&
         Machine.transfersOf(MI).empty();
}

/// Goes back as far as LLVM does: to the top of the block, or the last call.
static bool isMisdescribed(const MachineInstr &Call, Register Argument,
                           const Places &Machine, const FrameView &Frame) {
  const MachineFunction &MF = *Call.getMF();
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  SmallVector<Register, 4> Sources = {Argument};
  SmallVector<const MachineInstr *> Stores;
  const MachineInstr *MI = Call.getPrevNode();
  for (; MI && !MI->isCall(); MI = MI->getPrevNode()) {
    size_t Before = Sources.size();
    erase_if(Sources,
             [&](Register Reg) { return MI->modifiesRegister(Reg, TRI); });
    if (MI->mayStore())
      Stores.push_back(MI);
    if (Sources.size() == Before)
      continue;
    if (onlySeemsToReload(*MI, Machine) ||
        loadsLostSlot(*MI, Call, Stores, Machine))
      return true;
    // AArch64's zero register has the stack pointer's number.
    if (auto Copy = MF.getSubtarget().getInstrInfo()->isCopyLikeInstr(*MI);
        Copy && TRI->isConstantPhysReg(Copy->Source->getReg()))
      return true;
    for (const MachineOperand &MO : MI->all_uses()) {
      if (Frame.misreadsBase(*MI) && Machine.objectNear(MO.getReg(), 0))
        return true;
      // It counts as preserved, but the call itself writes it.
      if (MO.getReg() && TRI->getRARegister() != TRI->getProgramCounter() &&
          TRI->regsOverlap(MO.getReg(), TRI->getRARegister()))
        return true;
      if (MO.getReg() && !MI->mayLoad() && !is_contained(Sources, MO.getReg()))
        Sources.push_back(MO.getReg());
    }
  }
  // What is left counts as a value on entry, which gdb 13 misreads in an
  // inlined call.
  return !MI && Call.getParent()->isEntryBlock() && Call.getDebugLoc() &&
         Call.getDebugLoc().getInlinedAt() &&
         any_of(Sources,
                [&](Register Reg) { return !MF.getRegInfo().isReserved(Reg); });
}

void dlhybrid::dropWrongCallSiteValues(MachineFunction &MF,
                                       const Places &Machine,
                                       const FrameView &Frame) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs()) {
      if (!MI.isCall() || !MF.getCallSitesInfo().contains(&MI))
        continue;
      MachineFunction::CallSiteInfo Info = MF.getCallSitesInfo().at(&MI);
      erase_if(Info.ArgRegPairs, [&](MachineFunction::ArgRegPair Argument) {
        return isMisdescribed(MI, Argument.Reg, Machine, Frame);
      });
      MachineFunction::CalledGlobalInfo Callee = MF.tryGetCalledGlobal(&MI);
      MF.eraseAdditionalCallInfo(&MI);
      MF.addCallSiteInfo(&MI, std::move(Info));
      if (Callee.Callee)
        MF.addCalledGlobal(&MI, Callee);
    }
}
