#include "Function/Numbering.h"
#include "Function/CautiousFrequencies.h"
#include "Function/Eligibility.h"
#include "Function/FrameNeeds.h"

#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace dlhybrid;
using namespace llvm;

MachineInstr *dlhybrid::findAbnormalExit(MachineBasicBlock &MBB) {
  bool Throws = MBB.hasEHPadSuccessor();
  if (!Throws && !MBB.mayHaveInlineAsmBr())
    return nullptr;
  // The call that throws is the last one before the label that ends its range.
  MachineInstr *LastCall = nullptr, *Labeled = nullptr;
  for (MachineInstr &MI : MBB) {
    if (MI.getOpcode() == TargetOpcode::INLINEASM_BR)
      return &MI;
    if (MI.isCall() || (MI.isInlineAsm() && !LastCall))
      LastCall = &MI;
    else if (MI.isEHLabel())
      Labeled = LastCall;
  }
  if (!Throws)
    return nullptr;
  return Labeled ? Labeled : LastCall;
}

Numbering::Numbering(const FunctionContext &Context, Problem &Result)
    : Context(Context), Zero(Context.LIS.getSlotIndexes()->getZeroIndex()) {
  SlotIndex End = Context.LIS.getMBBEndIdx(&Context.MF.back());
  PositionOfIndex.reserve(entryNumber(Zero, End) + 1);
  Sites.reserve(entryNumber(Zero, End) / 4 + 2 * Context.MF.size());
  Result.Blocks.reserve(Context.MF.size());
  for (MachineBasicBlock &MBB : Context.MF)
    numberBlock(MBB, Result.Blocks.emplace_back());
  PositionOfIndex.resize(entryNumber(Zero, End), PositionOfIndex.back());
  PositionOfIndex.push_back(Sites.size());
  describeFlow(Result);
}

void Numbering::addSite(Site Added, SlotIndex Index) {
  while (!Sites.empty() && PositionOfIndex.size() < entryNumber(Zero, Index))
    PositionOfIndex.push_back(PositionOfIndex.back());
  PositionOfIndex.push_back(Sites.size());
  Sites.push_back(Added);
}

void Numbering::numberBlock(MachineBasicBlock &MBB, Block &Numbered) {
  LiveIntervals &LIS = Context.LIS;
  Numbered.Entry = Sites.size();
  addSite({&MBB, nullptr, nullptr}, LIS.getMBBStartIdx(&MBB));
  const MachineInstr *AbnormalExit = findAbnormalExit(MBB);
  bool HasTerminator = false;
  for (MachineInstr &MI :
       make_range(MBB.SkipPHIsLabelsAndDebug(MBB.begin()), MBB.end())) {
    if (MI.isDebugOrPseudoInstr())
      continue;
    if (HasTerminator)
      Sites.back().Last = &MI;
    else
      addSite({&MBB, &MI, &MI}, LIS.getInstructionIndex(MI));
    HasTerminator |= MI.isTerminator();
    if (&MI == AbnormalExit)
      Numbered.AbnormalExit = Sites.size() - 1;
    Numbered.Instructions += !MI.isMetaInstruction() && !MI.isCopyLike() &&
                             !Context.TII.isFrameInstr(MI);
  }
  if (!HasTerminator)
    Sites.push_back({&MBB, nullptr, nullptr});
  Numbered.Exit = Sites.size() - 1;
}

void Numbering::describeFlow(Problem &Result) const {
  std::vector<BlockId> IdOf(Context.MF.getNumBlockIDs());
  for (auto [Id, MBB] : enumerate(Context.MF))
    IdOf[MBB.getNumber()] = Id;
  std::vector<double> Frequencies = cautiousFrequencies(Context);
  for (auto [MBB, Numbered] : zip(Context.MF, Result.Blocks)) {
    Numbered.Frequency = Frequencies[MBB.getNumber()];
    Numbered.LoopDepth = Context.Loops.getLoopDepth(&MBB);
    Numbered.IsAbnormal = isAbnormal(MBB);
    const MachineDomTreeNode *Node = Context.Dominators.getNode(&MBB);
    if (Node && Node->getIDom())
      Numbered.Dominator = IdOf[Node->getIDom()->getBlock()->getNumber()];
    for (const MachineBasicBlock *Next : MBB.successors())
      Numbered.Successors.push_back(IdOf[Next->getNumber()]);
  }
  bool IsFree = Result.CanPlaceFrameFreely = canPlaceFrameFreely(Context.MF);
  BitVector Needed = IsFree ? findBlocksThatNeedFrame(Context.MF)
                            : findBlocksThatLLVMFrames(Context.MF);
  // No prologue of ours can go on the edges of a computed goto.
  for (auto [MBB, Numbered] : zip(Context.MF, Result.Blocks))
    Numbered.NeedsFrame =
        Needed[MBB.getNumber()] || (IsFree && MBB.hasAddressTaken());
}

// One terminator may write before the next has read.
Point Numbering::beginOf(SlotIndex Index) const {
  Position At = positionOf(Index);
  bool IsEarly = Index.isBlock() || Index.isEarlyClobber() ||
                 Sites[At].First != Sites[At].Last;
  return IsEarly ? readPoint(At) : writePoint(At);
}

Span Numbering::spanOf(const LiveRange::Segment &Segment) const {
  Point Begin = beginOf(Segment.start);
  Position Last = positionOf(Segment.end);
  Point End = Segment.end.isBlock()  ? readPoint(Last)
              : Segment.end.isDead() ? readPoint(Last + 1)
                                     : writePoint(Last);
  return {Begin, std::max(End, Begin + 1)};
}
