#include "Values/Translate.h"
#include "Facts/Messages.h"
#include "Values/AddedCode.h"
#include "Values/ArgumentSlots.h"
#include "Values/Edges.h"
#include "Values/Effects.h"
#include "Values/FrameReach.h"
#include "Values/OperandRules.h"
#include "Values/SecondReturn.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

namespace {

/// Only instructions that compute something are paired with their originals.
/// Between two of them, the original's copies and constants act on names and
/// the emitted ones on locations, so their order does not matter.
class Translator {
public:
  Translator(MachineFunction &MF, const Snapshot &Before,
             const SlotIndexes &Indexes, const LiveStacks *Stacks, Cells &Map,
             Program &P)
      : MF(MF), Before(Before), TII(*MF.getSubtarget().getInstrInfo()),
        TRI(*MF.getSubtarget().getRegisterInfo()), Indexes(Indexes), P(P),
        Known(Before, TII), Match(MF, Before, Known), Do(MF, Map, P),
        Sharing(Stacks, Indexes, Do),
        Added(MF, Before, Known, Match, Map, Do, Sharing),
        Setjmps(findSetjmps(MF)) {}

  bool returnsTwice() const { return !Setjmps.empty(); }

  Error translate(const OriginalBlock &Block, MachineBasicBlock &MBB);

private:
  void enter(const OriginalBlock &Block);
  Error fillArgumentSlots();
  /// Handles an instruction that need not be emitted, if \p Original is one.
  bool followNames(const OriginalInstr &Original, MachineInstr *Emitted);
  Error followPair(const MachineInstr &Original, MachineInstr &Emitted);

  MachineFunction &MF;
  const Snapshot &Before;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  const SlotIndexes &Indexes;
  Program &P;
  Formulas Known;
  Matcher Match;
  Effects Do;
  SlotSharing Sharing;
  AddedCode Added;
  SmallVector<const MachineInstr *, 2> Setjmps;
};

void Translator::enter(const OriginalBlock &Block) {
  const MachineBasicBlock &MBB = *Block.MBB;
  Do.clobberMask(MBB.getBeginClobberMask(&TRI));
  if (MBB.isEHPad())
    Do.clobberMask(TRI.getCustomEHPadPreservedMask(MF));
  if (!MBB.isEHPad() && !MBB.isEntryBlock())
    return;
  for (MCRegister Reg : Block.LiveIns)
    Do.receive(Reg);
}

Error Translator::fillArgumentSlots() {
  for (int Slot : findArgumentSlots(MF, Before)) {
    if (Error E = checkSoleUse(MF, Slot))
      return E;
    if (const MachineInstr *Load = findLoadOfArgument(MF, Before, Slot))
      Do.receiveInSlot(Slot, *Load, *Known.findConstant(*Load));
  }
  return Error::success();
}

Error Translator::translate(const OriginalBlock &Block,
                            MachineBasicBlock &MBB) {
  if (Block.MBB != &MBB || !equal(Block.Successors, MBB.successors()))
    return faultIn(MBB, "the control flow has changed");
  if (Error E = checkFrameReach(MBB, Before))
    return E;
  Edges Out = findEdges(MBB);
  unsigned Current = MBB.getNumber();
  Do.appendTo(Current);
  enter(Block);
  if (MBB.isEntryBlock())
    if (Error E = fillArgumentSlots())
      return E;

  MachineBasicBlock::iterator Next = MBB.begin();
  for (const OriginalInstr &Original : Block.Instrs) {
    MachineInstr *Emitted = Indexes.getInstructionFromIndex(Original.Index);
    if (followNames(Original, Emitted))
      continue;
    auto Position = std::find_if(
        Next, MBB.end(), [&](MachineInstr &MI) { return &MI == Emitted; });
    if (Position == MBB.end())
      return faultIn(MBB, "'" + describeOriginal(*Original.MI, MF) +
                              "' is missing or out of order");
    if (Error E = Added.follow(Next, Position))
      return E;
    if (Error E = followPair(*Original.MI, *Emitted))
      return E;
    Next = std::next(Position);
    if (Emitted == Out.Exit) {
      Out.Early.push_back(P.Nodes.size());
      P.Nodes[Current].Successors = Out.Early;
      Current = P.Nodes.size();
      P.Nodes.emplace_back();
      Do.appendTo(Current);
    }
  }
  if (Error E = Added.follow(Next, MBB.end()))
    return E;
  Sharing.leave(MBB);
  Do.clobberMask(MBB.getEndClobberMask(&TRI));
  P.Nodes[Current].Successors = Out.AtEnd;
  return Error::success();
}

bool Translator::followNames(const OriginalInstr &Original,
                             MachineInstr *Emitted) {
  switch (Original.Role) {
  case OriginalInstr::Copy:
    Do.copyName(*Original.MI);
    return true;
  case OriginalInstr::Constant:
    Do.nameConstant(*Original.MI, *Known.findConstant(*Original.MI));
    return true;
  case OriginalInstr::Derived:
    Do.remember(*Original.MI);
    if (!Emitted)
      Do.nameDerived(*Original.MI);
    return !Emitted;
  case OriginalInstr::Undefined:
    Do.undefineResults(*Original.MI);
    return true;
  case OriginalInstr::Pure:
    if (!Emitted)
      Do.loseResults(*Original.MI);
    return !Emitted;
  case OriginalInstr::Required:
    return false;
  }
  llvm_unreachable("all roles are handled");
}

Error Translator::followPair(const MachineInstr &Original,
                             MachineInstr &Emitted) {
  if (Emitted.isBundled())
    return faultAt(Emitted, "is a bundle, which cannot be checked");
  SmallVector<Placement, 1> Ways = Match.match(Original, Emitted);
  if (Ways.empty())
    return faultAt(Emitted, "does not do what '" +
                                describeOriginal(Original, MF) + "' did");
  // A reading that breaks a rule is not the one that was meant.
  auto Check = [&](const Placement &Places) {
    return checkOperands(Before, Original, Emitted, Places);
  };
  Placement Likeliest = Ways.front();
  erase_if(Ways, [&](const Placement &Way) { return errorToBool(Check(Way)); });
  if (Ways.empty())
    return Check(Likeliest);
  SmallVector<Register, 4> Results;
  for (const MachineOperand &Def : Original.all_defs())
    Results.push_back(registerFor(Def, Emitted, Ways.front()));
  if (returnsTwice() && (Emitted.isCall() || Emitted.isIndirectBranch()))
    Do.mark(Step::MayJumpBack);
  Sharing.reach(Emitted);
  Do.execute(Original, Emitted, Ways);
  Do.clobberSideResults(Emitted, Results);
  if (is_contained(Setjmps, &Emitted))
    Do.mark(Step::FirstReturn);
  return Error::success();
}

} // namespace

Error translate(MachineFunction &MF, const Snapshot &Before,
                const SlotIndexes &Indexes, const LiveStacks *Stacks,
                Cells &Map, Program &P) {
  if (Before.Blocks.size() != MF.size())
    return faultIn(MF.front(), "the number of blocks has changed");
  P.Nodes.resize(MF.getNumBlockIDs());
  P.Entry = MF.front().getNumber();
  Translator T(MF, Before, Indexes, Stacks, Map, P);
  for (auto [Block, MBB] : zip(Before.Blocks, MF))
    if (Error E = T.translate(Block, MBB))
      return E;
  if (T.returnsTwice())
    addSecondReturns(P, Map.registerCells());
  return Error::success();
}

} // namespace dlhybrid::checker
