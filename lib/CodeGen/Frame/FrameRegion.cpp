#include "Frame/FrameRegion.h"
#include "Frame/FrameCode.h"
#include "Function/Eligibility.h"
#include "Function/FrameNeeds.h"
#include "Target/TargetTraits.h"

#include "dlhybrid/Allocator/FrameCut.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

bool hasPlainBranches(MachineBasicBlock &MBB) {
  MachineBasicBlock *Taken = nullptr, *Other = nullptr;
  SmallVector<MachineOperand, 4> Condition;
  return !MBB.getParent()->getSubtarget().getInstrInfo()->analyzeBranch(
      MBB, Taken, Other, Condition);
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

} // namespace

// A computed goto leads only to blocks whose address is taken.
bool dlhybrid::jumpsThroughTable(const MachineBasicBlock &From,
                                 const MachineBasicBlock &To) {
  auto First = From.getFirstTerminator();
  return First != From.end() && First->isIndirectBranch() &&
         !To.hasAddressTaken() && From.getParent()->getJumpTableInfo();
}

std::optional<BitVector>
dlhybrid::chooseFrameRegion(MachineFunction &MF,
                            const MachineBlockFrequencyInfo &Frequencies) {
  if (MF.size() < 2 || MF.getProperties().hasFailedRegAlloc() ||
      !MF.front().pred_empty() || !canPlaceFrameFreely(MF))
    return std::nullopt;
  BitVector Needed = findBlocksThatNeedFrame(MF);
  if (Needed[MF.front().getNumber()])
    return std::nullopt;
  std::vector<BlockId> IdOf(MF.getNumBlockIDs());
  for (auto [Id, MBB] : enumerate(MF))
    IdOf[MBB.getNumber()] = Id;
  std::optional<FrameCut> Cut =
      findFrameCut(describeFlow(MF, Needed, IdOf, Frequencies));
  if (!Cut)
    return std::nullopt;
  BitVector Framed(MF.getNumBlockIDs());
  for (auto [Id, MBB] : enumerate(MF))
    Framed[MBB.getNumber()] = Cut->IsFramed[Id];
  auto IsFramed = [&](const MachineBasicBlock *MBB) {
    return Framed.test(MBB->getNumber());
  };
  if (findTraits(MF.getTarget().getTargetTriple())->frameFreedom(MF) ==
          FrameFreedom::OncePerCall &&
      !keepsRecordEverywhere(MF) && reentersFrame(MF, IsFramed))
    return std::nullopt;
  return Framed;
}
