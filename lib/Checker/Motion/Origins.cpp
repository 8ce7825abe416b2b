#include "Motion/Origins.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/Support/GenericIteratedDominanceFrontier.h"

using namespace llvm;

namespace dlhybrid::checker {

Origins::Origins(const Listing &Code, MachineDominatorTree &Tree)
    : Code(Code), Tree(Tree) {
  for (MachineBasicBlock &MBB : Code.MF)
    for (const Line &Each : Code.of(MBB))
      for (const MachineOperand &Def : Each.MI->all_defs())
        if (Def.getReg().isVirtual())
          WritesOf[Def.getReg()].ByBlock[&MBB].push_back(
              {&Each, Def.getOperandNo(), nullptr, {}});
}

bool Origins::mergesAt(Writes &Own, const MachineBasicBlock &MBB) {
  if (!Own.Merges) {
    SmallPtrSet<MachineBasicBlock *, 8> Homes;
    for (MachineBasicBlock *Each : make_first_range(Own.ByBlock))
      if (Tree.isReachableFromEntry(Each))
        Homes.insert(Each);
    IDFCalculatorBase<MachineBasicBlock, /*IsPostDom=*/false> Frontier(Tree);
    Frontier.setDefiningBlocks(Homes);
    Frontier.calculate(Own.Merges.emplace());
    sort(*Own.Merges);
  }
  return binary_search(*Own.Merges, &MBB);
}

/// Before is null for the end of the block.
Origin Origins::ofVirtual(Register Reg, const MachineBasicBlock &MBB,
                          const Line *Before) {
  Writes &Own = WritesOf[Reg];
  if (Own.ByBlock.size() == 1)
    if (auto &[Home, All] = *Own.ByBlock.begin();
        Tree.properlyDominates(Home, &MBB))
      return All.back();
  for (const MachineDomTreeNode *Node = Tree.getNode(&MBB); Node;
       Node = Node->getIDom(), Before = nullptr) {
    if (auto Here = Own.ByBlock.find(Node->getBlock());
        Here != Own.ByBlock.end()) {
      const Origin *Next =
          partition_point(Here->second, [&](const Origin &Each) {
            return !Before || Each.Writer < Before;
          });
      if (Next != Here->second.begin())
        return *std::prev(Next);
    }
    if (Node->getBlock()->pred_size() > 1 && mergesAt(Own, *Node->getBlock()))
      return {nullptr, 0, Node->getBlock(), Reg};
  }
  return {};
}

Origin Origins::beforeCopies(Origin Value) {
  const MachineRegisterInfo &MRI = Code.MF.getRegInfo();
  while (Value.Writer && Value.Writer->MI->isFullCopy()) {
    const MachineOperand &To = Value.Writer->MI->getOperand(0);
    const MachineOperand &From = Value.Writer->MI->getOperand(1);
    if (Value.Operand || !From.getReg().isVirtual() || From.isUndef() ||
        MRI.getRegClass(From.getReg()) != MRI.getRegClass(To.getReg()))
      break;
    Value = ofVirtual(From.getReg(), *Value.Writer->Block, Value.Writer);
  }
  return Value;
}

/// Adds every write to a part of the register since it was last written whole.
void Origins::addFixed(MCRegister Reg, const MachineBasicBlock &MBB,
                       ArrayRef<Line> Above,
                       SmallVectorImpl<Origin> &Found) const {
  const MachineRegisterInfo &MRI = Code.MF.getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  if (MRI.isConstantPhysReg(Reg))
    return;
  for (const Line &Each : reverse(Above)) {
    bool IsWhole = false;
    for (const MachineOperand &MO : Each.MI->operands()) {
      bool Defines = MO.isReg() && MO.isDef() && MO.getReg().isPhysical() &&
                     TRI.regsOverlap(MO.getReg(), Reg);
      bool Destroys = MO.isRegMask() && MO.clobbersPhysReg(Reg);
      if (Defines || Destroys)
        Found.push_back({&Each, MO.getOperandNo(), nullptr, {}});
      IsWhole |= Destroys || (Defines && TRI.isSubRegisterEq(MO.getReg(), Reg));
    }
    if (IsWhole)
      return;
  }
  Found.push_back({nullptr, 0, &MBB, Reg});
}

SmallVector<Origin, 8> Origins::readBy(const Line &Reader) {
  SmallVector<Origin, 8> Found;
  for (const MachineOperand &MO : Reader.MI->operands()) {
    if (!MO.isReg() || !MO.getReg() || !MO.readsReg())
      continue;
    if (MO.getReg().isVirtual())
      Found.push_back(
          beforeCopies(ofVirtual(MO.getReg(), *Reader.Block, &Reader)));
    else
      addFixed(MO.getReg(), *Reader.Block, Code.above(Reader), Found);
  }
  return Found;
}

SmallVector<Origin, 8> Origins::mergedBy(const Origin &Merge) {
  SmallVector<Origin, 8> Found;
  if (Merge.Reg.isVirtual())
    for (const MachineBasicBlock *Before : Merge.Block->predecessors())
      Found.push_back(beforeCopies(ofVirtual(Merge.Reg, *Before, nullptr)));
  return Found;
}

SmallVector<Origin, 8> Origins::leftBy(const MachineBasicBlock &MBB) {
  SmallVector<Origin, 8> Found;
  for (const MachineBasicBlock *Next : MBB.successors())
    if (!Next->isEHPad())
      for (const auto &LiveIn : Next->liveins())
        addFixed(LiveIn.PhysReg, MBB, Code.of(MBB), Found);
  return Found;
}

} // namespace dlhybrid::checker
