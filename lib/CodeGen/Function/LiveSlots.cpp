#include "Function/LiveSlots.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

struct SlotAccess {
  int Slot;
  uint64_t Bytes;
  bool OnlyWrites;
};

SlotAccess describeAccess(const MachineInstr &MI, int Slot) {
  const MachineMemOperand *Access =
      MI.hasOneMemOperand() ? MI.memoperands().front() : nullptr;
  const auto *Named = dyn_cast_if_present<FixedStackPseudoSourceValue>(
      Access ? Access->getPseudoValue() : nullptr);
  if (Named && Named->getFrameIndex() == Slot && !Access->getOffset() &&
      Access->getSize().isPrecise())
    return {Slot, Access->getSize().getValue().getFixedValue(),
            MI.mayStore() && !MI.mayLoad()};
  uint64_t Whole = MI.getMF()->getFrameInfo().getObjectSize(Slot);
  return {Slot, Whole, false};
}

/// Slot coloring gives one slot to values of several sizes. So a slot has a bit
/// for each size in which it is read, and a write clears those that it covers.
class SlotLiveness {
public:
  explicit SlotLiveness(const MachineFunction &MF);

  BitVector solve() const;

private:
  void stepBack(const MachineBasicBlock &MBB, BitVector &Live) const;

  const MachineFunction &MF;
  std::vector<SmallVector<SlotAccess, 0>> AccessesIn;
  std::vector<SmallDenseMap<uint64_t, unsigned>> BitOfSize;
  unsigned Bits = 0;
};

SlotLiveness::SlotLiveness(const MachineFunction &MF)
    : MF(MF), AccessesIn(MF.getNumBlockIDs()),
      BitOfSize(MF.getFrameInfo().getObjectIndexEnd()) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB.begin(), MBB.end()))
      for (const MachineOperand &MO : MI.operands()) {
        if (!MO.isFI() || !isSpillSlot(MO.getIndex(), MF.getFrameInfo()))
          continue;
        SlotAccess Access = describeAccess(MI, MO.getIndex());
        AccessesIn[MBB.getNumber()].push_back(Access);
        if (!Access.OnlyWrites)
          Bits += BitOfSize[Access.Slot].try_emplace(Access.Bytes, Bits).second;
      }
}

void SlotLiveness::stepBack(const MachineBasicBlock &MBB,
                            BitVector &Live) const {
  for (const SlotAccess &Access : reverse(AccessesIn[MBB.getNumber()]))
    for (const auto &[Bytes, Bit] : BitOfSize[Access.Slot])
      if (Access.OnlyWrites ? Bytes <= Access.Bytes : Bytes == Access.Bytes)
        Live[Bit] = !Access.OnlyWrites;
}

// In post-order, code without loops takes one round.
BitVector SlotLiveness::solve() const {
  SmallVector<const MachineBasicBlock *> Order(post_order(&MF));
  std::vector<BitVector> LiveIn(MF.getNumBlockIDs());
  BitVector Result(MF.getNumBlockIDs()), IsStale(MF.getNumBlockIDs());
  for (const MachineBasicBlock *MBB : Order)
    IsStale[MBB->getNumber()] = !AccessesIn[MBB->getNumber()].empty();
  BitVector Live(Bits);
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (const MachineBasicBlock *MBB : Order) {
      if (!IsStale[MBB->getNumber()])
        continue;
      IsStale.reset(MBB->getNumber());
      Live.reset();
      for (const MachineBasicBlock *Next : MBB->successors())
        Live |= LiveIn[Next->getNumber()];
      stepBack(*MBB, Live);
      if (!Live.test(LiveIn[MBB->getNumber()]))
        continue;
      LiveIn[MBB->getNumber()] = Live;
      Result.set(MBB->getNumber());
      for (const MachineBasicBlock *Before : MBB->predecessors())
        IsStale.set(Before->getNumber());
      HasGrown = true;
    }
  return Result;
}

} // namespace

BitVector dlhybrid::findBlocksWithLiveSlot(const MachineFunction &MF) {
  return SlotLiveness(MF).solve();
}
