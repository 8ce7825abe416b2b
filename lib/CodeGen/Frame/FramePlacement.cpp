#include "Frame/FramePlacement.h"
#include "Frame/Eligibility.h"
#include "Frame/FrameNeeds.h"
#include "Frame/UnwindTable.h"
#include "Target/TargetTraits.h"

#include "dlhybrid/Allocator/FrameCut.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using BlockList = SmallVector<MachineBasicBlock *>;

bool hasPlainBranches(MachineBasicBlock &MBB) {
  MachineBasicBlock *Taken = nullptr, *Other = nullptr;
  SmallVector<MachineOperand, 4> Condition;
  return !MBB.getParent()->getSubtarget().getInstrInfo()->analyzeBranch(
      MBB, Taken, Other, Condition);
}

/// A computed goto leads only to blocks whose address is taken.
bool jumpsThroughTable(const MachineBasicBlock &From,
                       const MachineBasicBlock &To) {
  auto First = From.getFirstTerminator();
  return First != From.end() && First->isIndirectBranch() &&
         !To.hasAddressTaken() && From.getParent()->getJumpTableInfo();
}

/// Moving the stack pointer may change the flags.
bool needsFlags(const MachineBasicBlock &MBB) {
  const MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  return any_of(MBB.liveins(), [&](const auto &Live) {
    return !MRI.isAllocatable(Live.PhysReg) && !MRI.isReserved(Live.PhysReg);
  });
}

/// The blocks are numbered in their order, since LLVM's numbers have gaps.
FrameGraph describeFlow(MachineFunction &MF, const BitVector &Needed,
                        ArrayRef<BlockId> IdOf,
                        const MachineBlockFrequencyInfo &Frequencies) {
  FrameGraph Graph;
  BitVector IsPlain;
  for (MachineBasicBlock &MBB : MF) {
    Graph.Nodes.push_back({Needed[MBB.getNumber()], MBB.isReturnBlock()});
    IsPlain.push_back(hasPlainBranches(MBB));
  }
  for (MachineBasicBlock &MBB : MF) {
    BlockId To = IdOf[MBB.getNumber()], FirstSwitch = NoId;
    bool NeedsFlags = needsFlags(MBB);
    for (MachineBasicBlock *Before : MBB.predecessors()) {
      BlockId From = IdOf[Before->getNumber()];
      // LLVM's shrink-wrapping may have added a block, and no frequency for it.
      const MachineBasicBlock *Counted =
          Frequencies.getBlockFreq(Before).getFrequency() ? Before : &MBB;
      BranchProbability Odds =
          Frequencies.getMBPI()->getEdgeProbability(Before, &MBB);
      float Runs = Frequencies.getBlockFreqRelativeToEntryBlock(Counted) *
                   Odds.getNumerator() / Odds.getDenominator();
      Graph.Edges.push_back({From, To, Runs});
      if (NeedsFlags || (!IsPlain[From] && !jumpsThroughTable(*Before, MBB)))
        Graph.Ties.emplace_back(From, To);
      else if (!IsPlain[From] && FirstSwitch == NoId)
        FirstSwitch = From;
      else if (!IsPlain[From]) // They may share their table.
        Graph.Ties.emplace_back(From, FirstSwitch);
    }
  }
  return Graph;
}

/// Whether some path leaves the frame and enters it again.
bool reentersFrame(MachineFunction &MF,
                   function_ref<bool(const MachineBasicBlock *)> IsFramed) {
  df_iterator_default_set<MachineBasicBlock *> Seen;
  for (MachineBasicBlock &MBB : MF)
    for (MachineBasicBlock *Next : MBB.successors())
      if (IsFramed(&MBB) && !IsFramed(Next) &&
          any_of(depth_first_ext(Next, Seen), IsFramed))
        return true;
  return false;
}

MachineBasicBlock &addBlockLeadingTo(MachineBasicBlock &To,
                                     MachineFunction::iterator Place) {
  MachineFunction &MF = *To.getParent();
  MachineBasicBlock &Added = *MF.CreateMachineBasicBlock();
  MF.insert(Place, &Added);
  Added.addSuccessor(&To, BranchProbability::getOne());
  for (const auto &Live : To.liveins())
    Added.addLiveIn(Live);
  if (!Added.isLayoutSuccessor(&To))
    MF.getSubtarget().getInstrInfo()->insertUnconditionalBranch(Added, &To, {});
  return Added;
}

/// Puts one empty block on all the edges from Sources to To.
MachineBasicBlock &splitEdges(ArrayRef<MachineBasicBlock *> Sources,
                              MachineBasicBlock &To) {
  MachineFunction &MF = *To.getParent();
  MachineBasicBlock &Above = *To.getPrevNode();
  bool MustStayAdjacent = Above.isSuccessor(&To) &&
                          !is_contained(Sources, &Above) &&
                          Above.canFallThrough();
  MachineBasicBlock &Added =
      addBlockLeadingTo(To, MustStayAdjacent ? MF.end() : To.getIterator());
  for (MachineBasicBlock *From : Sources) {
    if (jumpsThroughTable(*From, To))
      MF.getJumpTableInfo()->ReplaceMBBInJumpTables(&To, &Added);
    From->ReplaceUsesOfBlockWith(&To, &Added);
  }
  return Added;
}

void addEpilogue(MachineBasicBlock &MBB) {
  MachineFunction &MF = *MBB.getParent();
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  std::vector<CalleeSavedInfo> &Saves = MF.getFrameInfo().getCalleeSavedInfo();
  if (!Saves.empty() && !Lowering.restoreCalleeSavedRegisters(
                            MBB, MBB.getFirstTerminator(), Saves,
                            MF.getSubtarget().getRegisterInfo()))
    reportFatalInternalError("dlhybrid: the target restores no registers");
  Lowering.emitEpilogue(MF, MBB);
}

/// Outside the frame the registers hold the caller's values, and later passes
/// must not take them for free.
void keepSavedRegistersLive(MachineBasicBlock &MBB) {
  const MachineFunction &MF = *MBB.getParent();
  for (const CalleeSavedInfo &Save : MF.getFrameInfo().getCalleeSavedInfo())
    if (!MF.getRegInfo().isReserved(Save.getReg()))
      MBB.addLiveIn(Save.getReg());
  MBB.sortUniqueLiveIns();
}

} // namespace

std::optional<FramePlacement>
FramePlacement::prepare(MachineFunction &MF,
                        const MachineBlockFrequencyInfo &Frequencies) {
  if (MF.size() < 2 || MF.getProperties().hasFailedRegAlloc() ||
      !MF.front().pred_empty() || !canPlaceFrameFreely(MF))
    return std::nullopt;
  BitVector Needed = findBlocksThatNeedFrame(MF);
  if (Needed[MF.front().getNumber()])
    return std::nullopt;
  BlockList Blocks(make_pointer_range(MF));
  std::vector<BlockId> IdOf(MF.getNumBlockIDs());
  for (auto [Id, MBB] : enumerate(Blocks))
    IdOf[MBB->getNumber()] = Id;
  std::optional<FrameCut> Cut =
      findFrameCut(describeFlow(MF, Needed, IdOf, Frequencies));
  if (!Cut)
    return std::nullopt;
  auto IsFramed = [&](const MachineBasicBlock *MBB) -> bool {
    return Cut->IsFramed[IdOf[MBB->getNumber()]];
  };
  if (findTraits(MF.getTarget().getTargetTriple())->frameFreedom(MF) ==
          FrameFreedom::OncePerCall &&
      reentersFrame(MF, IsFramed))
    return std::nullopt;

  FramePlacement Result;
  for (MachineBasicBlock *MBB : Blocks) {
    if (!IsFramed(MBB))
      Result.Frameless.push_back(MBB);
    else if (MBB->isReturnBlock())
      Result.Epilogues.push_back(MBB);
    BlockList Sources;
    for (MachineBasicBlock *Before : MBB->predecessors())
      if (IsFramed(Before) != IsFramed(MBB) && !is_contained(Sources, Before))
        Sources.push_back(Before);
    if (!Sources.empty())
      (IsFramed(MBB) ? Result.Prologues : Result.Epilogues)
          .push_back(&splitEdges(Sources, *MBB));
  }
  Result.addScaffold(MF);
  return Result;
}

// With the save point at the entry, LLVM takes every other block to be inside
// the frame, and may use any saved register there to address a slot.
void FramePlacement::addScaffold(MachineFunction &MF) {
  Template = &addBlockLeadingTo(MF.front(), MF.begin());
  DeadEnd = MF.CreateMachineBasicBlock();
  MF.push_back(DeadEnd);
  compat::setSaveAndRestorePoint(MF.getFrameInfo(), Template, DeadEnd);
}

void FramePlacement::finish(MachineFunction &MF) const {
  if (!DeadEnd->empty() || Template->succ_size() != 1 ||
      !is_contained(Frameless, *Template->succ_begin()))
    reportFatalInternalError("dlhybrid: the prologue is not one block");
  for (MachineBasicBlock *MBB : Prologues) {
    MachineBasicBlock::iterator Branch = MBB->begin();
    for (const MachineInstr &MI : *Template)
      MBB->insert(Branch, MF.CloneMachineInstr(&MI));
    keepSavedRegistersLive(*MBB);
  }
  for (MachineBasicBlock *MBB : Epilogues) {
    addEpilogue(*MBB);
    completeEpilogueRules(*MBB, *Template);
  }
  for (MachineBasicBlock *MBB : Frameless)
    keepSavedRegistersLive(*MBB);

  compat::setSaveAndRestorePoint(MF.getFrameInfo(), nullptr, nullptr);
  Template->removeSuccessor(Template->succ_begin());
  Template->eraseFromParent();
  DeadEnd->eraseFromParent();
}
