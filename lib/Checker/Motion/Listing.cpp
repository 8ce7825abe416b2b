#include "Motion/Listing.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

static Line::Kind classify(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  bool SetsState = any_of(MI.all_defs(), [&](const MachineOperand &Def) {
    Register Reg = Def.getReg();
    return Reg.isPhysical() && MRI.isReserved(Reg) &&
           !MRI.getTargetRegisterInfo()->isConstantPhysReg(Reg);
  });
  if (SetsState || MI.isCall() || MI.isTerminator() || MI.isPosition() ||
      MI.isInlineAsm() || MI.isBundled() || MI.isFakeUse() ||
      MI.hasUnmodeledSideEffects() || MI.mayRaiseFPException() ||
      MI.hasOrderedMemoryRef())
    return Line::Fence;
  if (MI.mayStore())
    return Line::Store;
  return MI.mayLoad() ? Line::Load : Line::Pure;
}

static auto codeOf(MachineBasicBlock &MBB) {
  return instructionsWithoutDebug(MBB.begin(), MBB.end());
}

Listing::Listing(MachineFunction &MF) : MF(MF), Blocks(MF.getNumBlockIDs()) {
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : codeOf(MBB))
      Blocks[MBB.getNumber()].push_back(
          {MF.CloneMachineInstr(&MI), &MI, &MBB, classify(MI)});
    for (const Line &Each : of(MBB))
      ByIdentity[Each.Identity] = &Each;
  }
}

Listing::~Listing() {
  for (ArrayRef<Line> Lines : Blocks)
    for (const Line &Each : Lines)
      MF.deleteMachineInstr(Each.MI);
}

bool Listing::isCurrent() const {
  return all_of(MF, [&](MachineBasicBlock &MBB) {
    auto Now = codeOf(MBB);
    return std::equal(Now.begin(), Now.end(), of(MBB).begin(), of(MBB).end(),
                      [](const MachineInstr &MI, const Line &Then) {
                        return &MI == Then.Identity &&
                               (MI.isBundled() || MI.isIdenticalTo(*Then.MI));
                      });
  });
}

} // namespace dlhybrid::checker
