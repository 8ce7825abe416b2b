// Until an instruction names a local, no pointer to it exists. So a store to it
// can wait for the block that dominates all other mentions, past any call or
// access, and the paths around that block need no frame.
#include "Motion/LocalStores.h"
#include "Motion/LateVariables.h"
#include "Motion/Passage.h"

#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Instructions.h"

using namespace dlhybrid;
using namespace llvm;

static bool isPlainStore(const MotionContext &Context, const MachineInstr &MI) {
  return MI.mayStore() && !MI.mayLoad() && !Context.isBarrier(MI) &&
         MI.all_defs().empty() &&
         count_if(MI.operands(), std::mem_fn(&MachineOperand::isFI)) == 1 &&
         all_of(MI.all_uses(), [&](const MachineOperand &MO) {
           return !MO.getReg().isPhysical() ||
                  Context.TRI.isConstantPhysReg(MO.getReg());
         });
}

/// Whether the block can run twice, or the search is too long to tell.
static bool mayRepeat(const MachineBasicBlock &MBB) {
  constexpr unsigned MostBlocks = 128;
  SmallSetVector<const MachineBasicBlock *, 16> Seen(MBB.pred_begin(),
                                                     MBB.pred_end());
  for (unsigned Done = 0; Done < Seen.size() && Seen.size() <= MostBlocks;
       ++Done)
    Seen.insert_range(Seen[Done]->predecessors());
  return Seen.size() > MostBlocks || Seen.contains(&MBB);
}

bool LocalStores::canSink(const Local &Each) const {
  const MachineBasicBlock &Target = *Each.Place->getParent();
  const MachineBasicBlock &Home = *Each.OldPlace->getParent();
  // In a loop, each turn may store to another part of the local.
  return !isAbnormal(Target) && !mayRepeat(Target) && !mayRepeat(Home) &&
         all_of(Each.Stores, [&](const MachineInstr *Store) {
           auto Way = Passage::between(Context, *Store, *Each.Place);
           return Way && none_of(inputsOf(*Store), [&](Register Input) {
                    return Way->writes(Input);
                  });
         });
}

std::optional<LocalStores::Local>
LocalStores::findLocal(int Index, ArrayRef<MachineInstr *> Mentions) const {
  const MachineDominatorTree &Tree = Context.Dominators;
  MachineBasicBlock *Home = Mentions.front()->getParent();
  for (MachineInstr *MI : Mentions) {
    if (!Tree.isReachableFromEntry(MI->getParent()))
      return std::nullopt;
    Home = Tree.findNearestCommonDominator(Home, MI->getParent());
  }
  Local Found{Index, {}, nullptr, nullptr};
  MachineBasicBlock *Target = nullptr;
  for (MachineInstr *MI : Mentions)
    if (MachineBasicBlock *MBB = MI->getParent(); MBB != Home)
      Target = Target ? Tree.findNearestCommonDominator(Target, MBB) : MBB;
    else if (isPlainStore(Context, *MI))
      Found.Stores.push_back(MI);
    else
      return std::nullopt;
  if (Found.Stores.empty() || !Target || Target == Home)
    return std::nullopt;
  auto Top = Target->SkipPHIsLabelsAndDebug(Target->begin());
  auto Next =
      next_nodbg(MachineBasicBlock::iterator(Found.Stores.back()), Home->end());
  if (Top == Target->end() || Next == Home->end())
    return std::nullopt;
  Found.OldPlace = &*Next;
  Found.Place = &*Top;
  return canSink(Found) ? std::optional(Found) : std::nullopt;
}

LocalStores::LocalStores(const MotionContext &Context, Proposal &Result)
    : Context(Context) {
  // What a frame costs, if this was all that called for it.
  constexpr float FramePrice = 4;
  const MachineFrameInfo &Frame = Context.MF.getFrameInfo();
  // With a block of locals, the address of one serves for all.
  if (!Frame.getObjectIndexEnd() || Frame.getUseLocalStackAllocationBlock() ||
      Context.MF.size() == 1)
    return;
  MapVector<int, SmallVector<MachineInstr *, 4>> Mentions;
  for (MachineBasicBlock &MBB : Context.MF)
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end()))
      for (const MachineOperand &MO : MI.operands())
        if (MO.isFI() && MO.getIndex() >= 0)
          Mentions[MO.getIndex()].push_back(&MI);
  for (auto &[Index, Own] : Mentions) {
    const AllocaInst *Source = Frame.getObjectAllocation(Index);
    auto Found = Source && Source->isStaticAlloca() &&
                         Index != Frame.getStackProtectorIndex()
                     ? findLocal(Index, Own)
                     : std::nullopt;
    if (!Found)
      continue;
    float Saved = Context.runsOf(*Found->OldPlace->getParent()) -
                  Context.runsOf(*Found->Place->getParent());
    if (Saved <= 0)
      continue;
    Result.Gain += Saved * (StorePrice * Found->Stores.size() + FramePrice);
    for (MachineInstr *Store : Found->Stores)
      Result.move(*Store, *Found->Place);
    Sunk.push_back(*Found);
  }
  for (Local &Each : Sunk)
    while (Each.OldPlace && Result.moves(*Each.OldPlace))
      Each.OldPlace = Each.OldPlace->getNextNode();
}

void LocalStores::describeVariables() const {
  if (Context.MF.getFunction().getSubprogram())
    for (const Local &Each : Sunk)
      describeLateLocal(Context, Each.Index, Each.Stores, Each.OldPlace);
}
