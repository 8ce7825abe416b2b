// LLVM gives a two-address instruction its form before any register is known.
// Once they are, another form may do without the copy before or after it:
//
//   a = b;   a += c      a = b + c
//   a += c;  d = a       d = a + c
//   a *= d;  d = a       d *= a
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumCopiesFused, "Copies fused with their users");

namespace {

/// Between a copy and its instruction.
constexpr unsigned MostInstructionsBetween = 8;

class Fuser {
public:
  Fuser(MachineFunction &MF, const TargetTraits &Target, SlotIndexes &Indexes,
        LiveIntervals *LIS)
      : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
        TRI(*MF.getSubtarget().getRegisterInfo()), Target(Target),
        Indexes(Indexes), LIS(LIS) {}

  /// The copy is erased if it returns true.
  bool fuse(MachineInstr &Copy) {
    return isPlain(Copy) && (fuseWithEarlier(Copy) || fuseWithLater(Copy));
  }

private:
  bool isPlain(const MachineInstr &MI) const;
  template <typename Iterator>
  MachineInstr *findUpdate(Iterator Next, Iterator End, Register Updated,
                           function_ref<bool(const MachineInstr &)> Blocks);
  Register partOf(Register Other, Register Copied,
                  const MachineInstr &Update) const;
  MachineInstr &cloneWithoutExtras(MachineInstr &Update);
  MachineInstr *buildSum(MachineInstr &Update, Register To, Register From);
  MachineInstr *buildCommuted(MachineInstr &Update, Register To);
  void keepWiderDefs(const MachineInstr &Old, MachineInstr &Fused) const;
  void replace(MachineInstr &Copy, MachineInstr &Update, MachineInstr &Fused);
  bool fuseWithEarlier(MachineInstr &Copy);
  bool fuseWithLater(MachineInstr &Copy);

  MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  const TargetTraits &Target;
  SlotIndexes &Indexes;
  LiveIntervals *LIS;
};

/// The rewriter adds operands, which name the whole of a register that is
/// partly used.
auto extraOperands(const MachineInstr &MI) {
  const MCInstrDesc &Form = MI.getDesc();
  unsigned Own = Form.implicit_defs().size() + Form.implicit_uses().size();
  return drop_begin(MI.implicit_operands(),
                    std::min(Own, MI.getNumImplicitOperands()));
}

bool hasOneResult(const MachineInstr &MI) {
  return all_of(MI.getDesc().implicit_defs(), [&](MCRegister Reg) {
    return MI.registerDefIsDead(Reg, nullptr);
  });
}

/// The register that a copy claims to write, which may be more than it does.
Register wholeResultOf(const MachineInstr &Copy,
                       const TargetRegisterInfo &TRI) {
  Register Whole = Copy.getOperand(0).getReg();
  for (const MachineOperand &Def : Copy.all_defs())
    if (TRI.isSuperRegister(Whole, Def.getReg()))
      Whole = Def.getReg();
  return Whole;
}

bool Fuser::isPlain(const MachineInstr &MI) const {
  auto IsAwkward = [&](const MachineOperand &MO) {
    return MO.isReg() ? MO.isUndef() || MO.isEarlyClobber() ||
                            MRI.isReserved(MO.getReg())
                      : !MO.isImm();
  };
  auto IsWhole = [&](const MachineOperand &Extra) {
    return any_of(MI.explicit_operands(), [&](const MachineOperand &MO) {
      return MO.isReg() && (MO.isDef() || Extra.isUse()) &&
             TRI.isSuperRegister(MO.getReg(), Extra.getReg());
    });
  };
  return !MI.isBundled() && !MI.getFlag(MachineInstr::FrameSetup) &&
         !MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects() &&
         none_of(MI.explicit_operands(), IsAwkward) &&
         all_of(extraOperands(MI), IsWhole);
}

/// The nearest instruction that touches a register, if it has two addresses and
/// nothing on the way Blocks.
template <typename Iterator>
MachineInstr *
Fuser::findUpdate(Iterator Next, Iterator End, Register Updated,
                  function_ref<bool(const MachineInstr &)> Blocks) {
  unsigned Left = MostInstructionsBetween;
  for (MachineInstr &MI : instructionsWithoutDebug(Next, End)) {
    if (MI.isCall() || MI.isInlineAsm() || MI.isPosition())
      return nullptr;
    if (any_of(MI.operands(), [&](const MachineOperand &MO) {
          return MO.isReg() && MO.getReg() &&
                 TRI.regsOverlap(MO.getReg(), Updated);
        })) {
      bool HasTwoAddresses =
          MI.getDesc().getNumDefs() == 1 &&
          MI.getDesc().getOperandConstraint(1, MCOI::TIED_TO) == 0;
      return HasTwoAddresses && isPlain(MI) ? &MI : nullptr;
    }
    if (Blocks(MI) || !Left--)
      return nullptr;
  }
  return nullptr;
}

/// What is to one side of a copy as the update's result is to the side Copied.
/// The copy may be wider only if the update fills the rest.
Register Fuser::partOf(Register Other, Register Copied,
                       const MachineInstr &Update) const {
  Register Result = Update.getOperand(0).getReg();
  if (!Update.getRegClassConstraint(0, &TII, &TRI))
    return {};
  if (Result != Copied) {
    unsigned Part = TRI.getSubRegIndex(Copied, Result);
    if (!Part || !Target.fillsWholeRegister(TRI.getSubRegIdxSize(Part)))
      return {};
    Other = TRI.getSubReg(Other, Part);
  }
  return Update.getRegClassConstraint(0, &TII, &TRI)->contains(Other)
             ? Other
             : Register();
}

MachineInstr &Fuser::cloneWithoutExtras(MachineInstr &Update) {
  MachineInstr &Clone = *MF.CloneMachineInstr(&Update);
  Update.getParent()->insert(Update.getIterator(), &Clone);
  while (!extraOperands(Clone).empty())
    Clone.removeOperand(Clone.getNumOperands() - 1);
  return Clone;
}

/// Inserts an addition that writes To, and reads From for what Update updates.
MachineInstr *Fuser::buildSum(MachineInstr &Update, Register To,
                              Register From) {
  if (!Update.isConvertibleTo3Addr() || !hasOneResult(Update) ||
      !Target.isAddition(Update))
    return nullptr;
  MachineInstr &Clone = cloneWithoutExtras(Update);
  for (MachineOperand &Use : Clone.all_uses())
    if (Use.getReg() == Update.getOperand(0).getReg()) {
      Use.setReg(From);
      Use.setIsKill(false);
    }
  Clone.getOperand(0).setReg(To);
  MachineInstr *Sum = TII.convertToThreeAddress(Clone, nullptr, nullptr);
  Clone.eraseFromParent();
  return Sum;
}

/// Inserts the form that updates To, if that is another of Update's inputs.
MachineInstr *Fuser::buildCommuted(MachineInstr &Update, Register To) {
  int Input = Update.findRegisterUseOperandIdx(To, nullptr);
  unsigned First = 1, Second = Input;
  if (!Update.isCommutable() || Input < 2 ||
      Update.getOperand(Input).isImplicit() || !hasOneResult(Update) ||
      !TII.findCommutedOpIndices(Update, First, Second))
    return nullptr;
  MachineInstr &Clone = cloneWithoutExtras(Update);
  if (TII.commuteInstruction(Clone, /*NewMI=*/false, First, Second) &&
      Clone.getOperand(0).getReg() == To &&
      Clone.getNumExplicitOperands() == Update.getNumExplicitOperands())
    return &Clone;
  Clone.eraseFromParent();
  return nullptr;
}

void Fuser::keepWiderDefs(const MachineInstr &Old, MachineInstr &Fused) const {
  for (const MachineOperand &Def : Old.all_defs())
    if (TRI.isSuperRegister(Fused.getOperand(0).getReg(), Def.getReg()))
      Fused.addRegisterDefined(Def.getReg(), &TRI);
}

void Fuser::replace(MachineInstr &Copy, MachineInstr &Update,
                    MachineInstr &Fused) {
  MF.substituteDebugValuesForInst(Update, Fused, 1);
  // Nothing after the rewriter needs a register's live range.
  for (const MachineOperand &MO :
       concat<MachineOperand>(Copy.operands(), Update.operands()))
    if (LIS && MO.isReg() && MO.getReg())
      LIS->removeAllRegUnitsForPhysReg(MO.getReg());
  Indexes.replaceMachineInstrInMaps(Update, Fused);
  Indexes.removeMachineInstrFromMaps(Copy);
  Update.eraseFromParent();
  Copy.eraseFromParent();
}

/// Between the two instructions, a value is now in New, and no longer in Old.
void moveValue(MachineInstr &First, MachineInstr &Last, Register Old,
               Register New, const TargetRegisterInfo &TRI) {
  for (MachineInstr &MI : make_range(First.getIterator(), Last.getIterator())) {
    MI.clearRegisterKills(New, &TRI);
    if (!MI.isDebugValue())
      continue;
    for (MachineOperand &MO : MI.debug_operands())
      if (MO.isReg() && MO.getReg() && TRI.regsOverlap(MO.getReg(), Old)) {
        unsigned Part = TRI.getSubRegIndex(Old, MO.getReg());
        MO.setReg(MO.getReg() == Old ? New
                  : Part             ? Register(TRI.getSubReg(New, Part))
                                     : Register());
      }
  }
}

bool Fuser::fuseWithEarlier(MachineInstr &Copy) {
  Register To = Copy.getOperand(0).getReg(), From = Copy.getOperand(1).getReg();
  // A write to a part "kills" the whole, though the other parts live on.
  Register Whole = wholeResultOf(Copy, TRI);
  if (!Copy.killsRegister(From, &TRI) || TRI.regsOverlap(Whole, From))
    return false;
  MachineBasicBlock &MBB = *Copy.getParent();
  MachineInstr *Update =
      findUpdate(std::next(Copy.getReverseIterator()), MBB.instr_rend(), From,
                 [&](const MachineInstr &MI) {
                   return MI.readsRegister(Whole, &TRI) ||
                          MI.modifiesRegister(Whole, &TRI);
                 });
  Register Result = Update ? partOf(To, From, *Update) : Register();
  if (!Result)
    return false;
  MachineInstr *Fused = buildCommuted(*Update, Result);
  if (!Fused)
    Fused = buildSum(*Update, Result, Update->getOperand(0).getReg());
  if (!Fused)
    return false;
  // A register that a convention asks for must not be renamed.
  for (MachineOperand &MO : Fused->explicit_operands())
    if (MO.isReg() && MO.getReg() == Result)
      MO.setIsRenamable(false);
  keepWiderDefs(Copy, *Fused);
  // Without this read, later passes take the rest of the register for dead.
  for (const MachineOperand &Use : Copy.all_uses())
    if (TRI.isSuperRegister(To, Use.getReg()))
      Fused->addOperand(Use);
  moveValue(*Update, Copy, From, To, TRI);
  replace(Copy, *Update, *Fused);
  return true;
}

bool Fuser::fuseWithLater(MachineInstr &Copy) {
  Register To = Copy.getOperand(0).getReg(), From = Copy.getOperand(1).getReg();
  if (TRI.regsOverlap(To, From))
    return false;
  MachineInstr *Update = findUpdate(
      std::next(Copy.getIterator()), Copy.getParent()->instr_end(), To,
      [&](const MachineInstr &MI) { return MI.modifiesRegister(From, &TRI); });
  Register Input = Update ? partOf(From, To, *Update) : Register();
  MachineInstr *Fused =
      Input ? buildSum(*Update, Update->getOperand(0).getReg(), Input)
            : nullptr;
  if (!Fused)
    return false;
  keepWiderDefs(Copy, *Fused);
  keepWiderDefs(*Update, *Fused);
  moveValue(Copy, *Fused, To, From, TRI);
  replace(Copy, *Update, *Fused);
  return true;
}

bool fuseCopies(MachineFunction &MF, SlotIndexesWrapperPass &Indexes,
                Pass &Self) {
  if (!isServed(MF.getFunction()) || !MF.getProperties().hasNoVRegs() ||
      MF.getProperties().hasFailedRegAlloc())
    return false;
  auto *Live = Self.getAnalysisIfAvailable<LiveIntervalsWrapperPass>();
  Fuser Edits(MF, *findTraits(MF.getTarget().getTargetTriple()),
              Indexes.getSI(), Live ? &Live->getLIS() : nullptr);
  SmallVector<MachineInstr *, 64> Copies;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isCopy())
        Copies.push_back(&MI);
  unsigned Fused = 0;
  for (MachineInstr *Copy : Copies)
    Fused += Edits.fuse(*Copy);
  NumCopiesFused += Fused;
  return Fused;
}

} // namespace

char &dlhybrid::CopyFusionID = definePass<fuseCopies>(
    "dlhybrid-fuse-copies", "Fuse copies with two-address instructions");

bool dlhybrid::canFuseCopies(const Triple &Target) {
  const TargetTraits *Traits = findTraits(Target);
  return Traits && Traits->hasTwoAddressArithmetic();
}
