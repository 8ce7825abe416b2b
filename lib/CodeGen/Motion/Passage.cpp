#include "Motion/Passage.h"

using namespace dlhybrid;
using namespace llvm;

std::optional<Passage> Passage::between(const MotionContext &Context,
                                        const MachineInstr &First,
                                        const MachineInstr &Last) {
  constexpr unsigned MostBlocks = 64;
  Passage Found(Context, First, Last);
  if (First.getParent() == Last.getParent())
    return Found;
  auto AddPredecessors = [&](const MachineBasicBlock &MBB) {
    for (const MachineBasicBlock *Before : MBB.predecessors())
      if (Before != First.getParent() && Found.Whole.size() <= MostBlocks)
        Found.Whole.insert(Before);
  };
  AddPredecessors(*Last.getParent());
  for (unsigned Done = 0; Done < Found.Whole.size(); ++Done)
    AddPredecessors(*Found.Whole[Done]);
  if (Found.Whole.size() > MostBlocks)
    return std::nullopt;
  return Found;
}

bool Passage::contains(const MachineInstr &MI) const {
  const MachineBasicBlock *Home = MI.getParent();
  if (Whole.contains(Home))
    return true;
  bool IsFirstBlock = Home == First->getParent();
  bool IsLastBlock = Home == Last->getParent();
  return (IsFirstBlock || IsLastBlock) &&
         (!IsFirstBlock || Context->indexOf(*First) < Context->indexOf(MI)) &&
         (!IsLastBlock || Context->indexOf(MI) < Context->indexOf(*Last));
}

bool Passage::writes(Register Reg) const {
  constexpr unsigned MostDefinitions = 128;
  unsigned Seen = 0;
  return any_of(Context->MRI.def_instructions(Reg),
                [&](const MachineInstr &Def) {
                  return ++Seen > MostDefinitions || contains(Def);
                });
}

bool Passage::mayHold(function_ref<bool(const MachineInstr &)> Test) const {
  constexpr unsigned MostInstructions = 512;
  using Place = MachineBasicBlock::const_iterator;
  unsigned Seen = 0;
  auto HoldsIn = [&](Place Begin, Place End) {
    return any_of(
        instructionsWithoutDebug(Begin, End), [&](const MachineInstr &MI) {
          return !MI.isBranch() && (++Seen > MostInstructions || Test(MI));
        });
  };
  if (First->getParent() == Last->getParent())
    return First != Last && HoldsIn(std::next(Place(First)), Last);
  return HoldsIn(std::next(Place(First)), First->getParent()->end()) ||
         HoldsIn(Last->getParent()->begin(), Last) ||
         any_of(Whole, [&](const MachineBasicBlock *MBB) {
           return HoldsIn(MBB->begin(), MBB->end());
         });
}
