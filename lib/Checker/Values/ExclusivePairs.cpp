#include "Values/ExclusivePairs.h"
#include "Facts/Messages.h"
#include "Facts/TargetFacts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

/// A part of a block. It ends at a call, an exclusive access or the block's
/// end.
struct Stretch {
  const OriginalBlock *Block;
  /// With the instructions that bound it.
  SmallVector<const MachineInstr *> Originals = {};
  const MachineInstr *AddedAccess = nullptr;
  SmallVector<unsigned, 2> Next = {}, Previous = {};
  bool FollowsLoad = false, PrecedesStore = false;

  bool isInPair() const { return FollowsLoad && PrecedesStore; }
};

class PairChecker {
public:
  PairChecker(const MachineFunction &MF, const Snapshot &Before,
              const SlotIndexes &Indexes, const RegisterShapes &Shapes)
      : MF(MF), Before(Before), Indexes(Indexes), Shapes(Shapes),
        TII(*MF.getSubtarget().getInstrInfo()) {}

  Error check();

private:
  StringRef opcodeOf(const MachineInstr &MI) const {
    return TII.getName(MI.getOpcode());
  }
  bool isBound(const MachineInstr &MI) const {
    return MI.isCall() || isExclusiveLoad(opcodeOf(MI)) ||
           isExclusiveStore(opcodeOf(MI));
  }
  bool accessesMemory(const MachineInstr &MI) const {
    return MI.mayLoadOrStore() || hidesLoad(opcodeOf(MI));
  }
  void cut(const OriginalBlock &Block);
  void cutFunction();
  void spread(bool Stretch::*Mark, SmallVector<unsigned, 2> Stretch::*Edges);
  bool isCrowded(const DenseSet<Register> &Named) const;

  const MachineFunction &MF;
  const Snapshot &Before;
  const SlotIndexes &Indexes;
  const RegisterShapes &Shapes;
  const TargetInstrInfo &TII;
  std::vector<Stretch> Stretches;
};

void PairChecker::cut(const OriginalBlock &Block) {
  size_t Current = Stretches.size();
  Stretches.push_back({&Block});
  SmallPtrSet<const MachineInstr *, 16> OwnAccesses;
  for (const OriginalInstr &Original : Block.Instrs) {
    const MachineInstr &MI = *Original.MI;
    Stretches.back().Originals.push_back(&MI);
    if (accessesMemory(MI))
      OwnAccesses.insert(Indexes.getInstructionFromIndex(Original.Index));
    if (!isBound(MI))
      continue;
    Stretches.back().PrecedesStore = isExclusiveStore(opcodeOf(MI));
    Stretches.push_back({&Block, {&MI}});
    Stretches.back().FollowsLoad = isExclusiveLoad(opcodeOf(MI));
  }
  for (const MachineInstr &MI : *Block.MBB)
    if (isBound(MI))
      ++Current;
    else if (accessesMemory(MI) && !OwnAccesses.contains(&MI))
      Stretches[Current].AddedAccess = &MI;
}

void PairChecker::cutFunction() {
  std::vector<unsigned> First(MF.getNumBlockIDs()), Last(First);
  for (const OriginalBlock &Block : Before.Blocks) {
    First[Block.MBB->getNumber()] = Stretches.size();
    cut(Block);
    Last[Block.MBB->getNumber()] = Stretches.size() - 1;
  }
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineBasicBlock *Successor : MBB.successors()) {
      unsigned From = Last[MBB.getNumber()], To = First[Successor->getNumber()];
      Stretches[From].Next.push_back(To);
      Stretches[To].Previous.push_back(From);
    }
  }
}

void PairChecker::spread(bool Stretch::*Mark,
                         SmallVector<unsigned, 2> Stretch::*Edges) {
  SmallVector<unsigned> Pending;
  for (const Stretch &Each : Stretches)
    if (Each.*Mark)
      append_range(Pending, Each.*Edges);
  while (!Pending.empty()) {
    Stretch &Reached = Stretches[Pending.pop_back_val()];
    if (!std::exchange(Reached.*Mark, true))
      append_range(Pending, Reached.*Edges);
  }
}

/// Whether these registers could fill the class of one of them.
bool PairChecker::isCrowded(const DenseSet<Register> &Named) const {
  RegisterClassInfo Orders;
  Orders.runOnMachineFunction(MF);
  auto ChoicesOf = [&](Register Reg) {
    DenseSet<Cell> Choices;
    auto Add = [&](MCRegister Choice) {
      for (const Part &Member : Shapes.of(Choice))
        Choices.insert(Member.Base);
    };
    if (Reg.isPhysical())
      Add(Reg);
    else
      for_each(Orders.getOrder(&Before.classOf(Reg)), Add);
    return Choices;
  };
  auto WidthOf = [&](Register Reg) {
    return Shapes
        .of(Reg.isPhysical() ? Reg.asMCReg()
                             : Before.classOf(Reg).getRegister(0))
        .size();
  };
  return any_of(Named, [&](Register Own) {
    if (Own.isPhysical())
      return false;
    DenseSet<Cell> Wanted = ChoicesOf(Own);
    size_t Blocked = 0;
    for (Register Other : Named)
      if (any_of(ChoicesOf(Other),
                 [&](Cell Each) { return Wanted.contains(Each); }))
        Blocked += WidthOf(Own) + WidthOf(Other) - 1;
    return Blocked >= Orders.getNumAllocatableRegs(&Before.classOf(Own));
  });
}

void addRegisters(const Stretch &Code, DenseSet<Register> &Named) {
  for (const MachineInstr *MI : Code.Originals)
    for (const MachineOperand &MO : MI->operands())
      if (MO.isReg() && MO.getReg())
        Named.insert(MO.getReg());
  // A fixed register that the block reads may be live all the while.
  for (const OriginalInstr &Original : Code.Block->Instrs)
    for (const MachineOperand &Use : Original.MI->all_uses())
      if (Use.getReg().isPhysical())
        Named.insert(Use.getReg());
}

Error PairChecker::check() {
  cutFunction();
  spread(&Stretch::FollowsLoad, &Stretch::Next);
  spread(&Stretch::PrecedesStore, &Stretch::Previous);
  IntEqClasses Pairs(Stretches.size());
  for (auto [Index, Each] : enumerate(Stretches))
    for (unsigned Next : Each.Next)
      if (Each.isInPair() && Stretches[Next].isInPair())
        Pairs.join(Index, Next);
  DenseMap<unsigned, DenseSet<Register>> Named;
  for (auto [Index, Each] : enumerate(Stretches))
    if (Each.isInPair())
      addRegisters(Each, Named[Pairs.findLeader(Index)]);
  for (auto [Index, Each] : enumerate(Stretches))
    if (Each.isInPair() && Each.AddedAccess &&
        !isCrowded(Named[Pairs.findLeader(Index)]))
      return faultAt(*Each.AddedAccess,
                     "comes between an exclusive load and its store");
  return Error::success();
}

} // namespace

Error checkExclusivePairs(const MachineFunction &MF, const Snapshot &Before,
                          const SlotIndexes &Indexes,
                          const RegisterShapes &Shapes) {
  return PairChecker(MF, Before, Indexes, Shapes).check();
}

} // namespace dlhybrid::checker
