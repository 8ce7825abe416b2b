#include "Values/AddedCode.h"
#include "Facts/Messages.h"
#include "Facts/TargetFacts.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

AddedCode::AddedCode(const MachineFunction &MF, const Snapshot &Before,
                     const Formulas &Known, Matcher &Match, Cells &Map,
                     Effects &Do, SlotSharing &Sharing)
    : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()), Before(Before), Known(Known),
      Match(Match), Map(Map), Do(Do), Sharing(Sharing) {}

Error AddedCode::follow(MachineBasicBlock::iterator Begin,
                        MachineBasicBlock::iterator End) {
  if (Begin == End)
    return Error::success();
  bool AfterBranch =
      Begin != Begin->getParent()->begin() && std::prev(Begin)->isTerminator();
  for (MachineInstr &MI : make_range(Begin, End)) {
    if (MI.isDebugOrPseudoInstr())
      continue;
    if (AfterBranch)
      return faultAt(MI, "follows a branch");
    SmallVector<Register, 2> Results;
    for (const MachineOperand &Def : MI.defs()) {
      if (MRI.isReserved(Def.getReg()) && !MI.isKill() && !MI.isImplicitDef())
        return faultAt(MI, "writes a reserved register");
      Results.push_back(Def.getReg());
    }
    if (const MachineOperand *Slot = Before.findSpillSlot(MI);
        Slot && !fitsSlot(MI, Slot->getIndex()))
      return faultAt(MI, "does not fit the size and alignment of its slot");
    if (MI.isCopy() && !MI.isIdentityCopy() && !MI.getOperand(1).isUndef() &&
        Map.location(Results.front()).size() > 1 &&
        isUncopyableTuple(Results.front(), TRI))
      return faultAt(MI, "is a copy that LLVM has no instruction for");
    Sharing.reach(MI);
    if (MI.isBundled() || !followOne(MI))
      return faultAt(MI,
                     "is not a copy, a spill, a reload or a rematerialisation");
    Do.clobberSideResults(MI, Results);
  }
  return Error::success();
}

bool AddedCode::followOne(MachineInstr &MI) {
  if (MI.isCopy() ||
      (MI.isKill() && MI.getNumOperands() > 1 && MI.getOperand(0).isDef() &&
       MI.getOperand(0).getReg() == MI.getOperand(1).getReg())) {
    Do.copyRegister(MI);
    return true;
  }
  if (MI.isImplicitDef() || MI.isKill()) {
    for (const MachineOperand &Def : MI.defs())
      Do.clobber(Def.getReg());
    return true;
  }
  if (const MachineOperand *Slot = Before.findSpillSlot(MI))
    return followSpillCode(MI, Slot->getIndex()) ||
           followFoldedConstant(MI, Slot->getIndex());
  return followRepetition(MI);
}

bool AddedCode::followRepetition(MachineInstr &MI) {
  if (std::optional<unsigned> Id = Known.findConstant(MI)) {
    Do.setToConstant(MI.getOperand(0).getReg(), *Id);
    return true;
  }
  SmallVector<std::pair<const MachineInstr *, Placement>> Candidates;
  for (const MachineInstr *Derivation : Known.derivationsLike(MI))
    for (const Placement &Places : Match.match(*Derivation, MI))
      Candidates.emplace_back(Derivation, Places);
  if (!Candidates.empty())
    Do.deriveAgain(MI, Candidates);
  return !Candidates.empty();
}

bool AddedCode::followFoldedConstant(MachineInstr &MI, int Slot) {
  unsigned SlotBits = MF.getFrameInfo().getObjectSize(Slot) * 8;
  const MachineOperand &Last = MI.getOperand(MI.getNumExplicitOperands() - 1);
  for (const MachineInstr *Original : Known.constantsEndingIn(Last)) {
    const MachineOperand &Def = Original->getOperand(0);
    if (TRI.getRegSizeInBits(Before.classOf(Def.getReg())) != SlotBits ||
        Match.match(*Original, MI).empty())
      continue;
    Do.storeConstant(Slot, Def, *Known.findConstant(*Original));
    return true;
  }
  return false;
}

/// Targets do not recognise their own spills of tuples and x87 registers. Those
/// move registers to or from the start of a slot, and do nothing else.
static bool looksLikeSpillCode(const MachineInstr &MI) {
  if (MI.mayLoad() == MI.mayStore() || MI.isCall() || !MI.hasOneMemOperand())
    return false;
  bool Scaled = addressesHaveScale(*MI.getMF());
  const MachineOperand *Previous = nullptr;
  return all_of(MI.explicit_operands(), [&](const MachineOperand &MO) {
    bool IsScale = Scaled && Previous && Previous->isFI();
    Previous = &MO;
    if (MO.isReg())
      return !MO.getReg() || MO.isDef() == MI.mayLoad();
    return MO.isFI() || (MO.isImm() && MO.getImm() == IsScale);
  });
}

AddedCode::SlotAccess AddedCode::describeAccess(const MachineInstr &MI) const {
  SlotAccess Access;
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (!MO.isReg() || !MO.getReg())
      continue;
    append_range(Access.Registers, Map.location(MO.getReg()));
    Access.IsUndefined |= MO.isUse() && MO.isUndef();
  }
  int Unused = 0;
  TypeSize Moved =
      TypeSize::getFixed(bytesOfPartialSpill(TII.getName(MI.getOpcode())));
  Access.IsRecognised = Moved.isNonZero()
                            ? looksLikeSpillCode(MI)
                            : TII.isLoadFromStackSlot(MI, Unused, Moved) ||
                                  TII.isStoreToStackSlot(MI, Unused, Moved);
  if (Access.IsRecognised && Moved.isNonZero() && Access.Registers.size() == 1)
    Access.Registers.front().narrow(Moved.getKnownMinValue());
  for (const Part &Member : Access.Registers)
    Access.Bytes += Member.Bytes;
  return Access;
}

// What the target does not recognise must fill its slot exactly, to count as
// spill code at all.
bool AddedCode::fitsSlot(const MachineInstr &MI, int Slot) const {
  SlotAccess Access = describeAccess(MI);
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return !Access.IsRecognised ||
         (Access.Bytes <= Frame.getObjectSize(Slot) &&
          (!needsAlignment(TII.getName(MI.getOpcode())) ||
           Access.Bytes <= Frame.getObjectAlign(Slot).value()));
}

bool AddedCode::followSpillCode(const MachineInstr &MI, int Slot) {
  SlotAccess Access = describeAccess(MI);
  if (Access.Registers.empty() ||
      (!Access.IsRecognised &&
       (!looksLikeSpillCode(MI) ||
        Access.Bytes != MF.getFrameInfo().getObjectSize(Slot))))
    return false;
  if (MI.mayStore())
    Do.store(Slot, Access.IsUndefined ? View() : Access.Registers);
  else
    Do.load(Slot, Access.Registers);
  return true;
}

} // namespace dlhybrid::checker
