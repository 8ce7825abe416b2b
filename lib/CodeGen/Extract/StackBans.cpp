#include "Extract/StackBans.h"
#include "Target/TargetTraits.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

Register stackPointerOf(const MachineFunction &MF) {
  return MF.getSubtarget()
      .getTargetLowering()
      ->getStackPointerRegisterToSaveRestore();
}

Exclusive exclusiveAccessOf(const FunctionContext &Context,
                            const MachineInstr &MI) {
  return MI.getDesc().hasUnmodeledSideEffects()
             ? Context.Target.exclusiveAccess(opcodeNameOf(MI))
             : Exclusive::Neither;
}

class BanFinder {
public:
  BanFinder(const FunctionContext &Context, const Numbering &Positions);

  void banAsPrecaution(const Waivers &Waived);
  void banAfterLongjmp(const MachineBasicBlock &MBB);
  void banUntilRestored(const MachineBasicBlock &MBB);
  std::vector<Span> spans() const;

  /// The first position of each precaution that is kept.
  SmallVector<Position> Precautions;

private:
  void banWhileLent();
  void banInExclusivePairs();
  Position positionOf(const MachineInstr &MI) const {
    return Positions.positionOf(Context.LIS.getInstructionIndex(MI));
  }
  Position entryOf(const MachineBasicBlock &MBB) const {
    return Positions.positionOf(Context.LIS.getMBBStartIdx(&MBB));
  }
  Position exitOf(const MachineBasicBlock &MBB) const {
    return Positions.positionOf(Context.LIS.getMBBEndIdx(&MBB)) - 1;
  }
  bool writesFramePointer(const MachineInstr &MI) const;
  Exclusive exclusiveAt(Position At) const;
  BitVector flood(SmallVector<Position> Pending, bool Forward) const;

  const FunctionContext &Context;
  const Numbering &Positions;
  Register StackPointer;
  /// The frame pointer and the base pointer, where the function has them.
  SmallVector<MCRegister, 2> FramePointers;
  /// The positions before which no spill code may go.
  BitVector Covered;
};

BanFinder::BanFinder(const FunctionContext &Context, const Numbering &Positions)
    : Context(Context), Positions(Positions),
      StackPointer(stackPointerOf(Context.MF)),
      Covered(Positions.Sites.size()) {
  if (Register Frame = Context.TRI.getFrameRegister(Context.MF);
      Frame != StackPointer)
    FramePointers.push_back(Frame);
  // No hook names the base pointer, but it is reserved and survives calls.
  for (const MCPhysReg *Reg = Context.MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    if (Context.MRI.isReserved(*Reg) && !is_contained(FramePointers, *Reg))
      FramePointers.push_back(*Reg);
}

bool BanFinder::writesFramePointer(const MachineInstr &MI) const {
  return any_of(FramePointers, [&](MCRegister Reg) {
    return MI.findRegisterDefOperandIdx(Reg, &Context.TRI, /*isDead=*/false,
                                        /*Overlap=*/true) >= 0 &&
           !MI.isCall();
  });
}

// __builtin_longjmp loads another frame's pointers, and jumps.
void BanFinder::banAfterLongjmp(const MachineBasicBlock &MBB) {
  auto Jump = MBB.getLastNonDebugInstr();
  if (!MBB.succ_empty() || Jump == MBB.end() || !Jump->isIndirectBranch())
    return;
  for (const MachineInstr &MI : reverse(MBB)) {
    if (MI.isCall())
      break;
    if (MI.mayLoad() && !MI.isInlineAsm() &&
        (writesFramePointer(MI) ||
         MI.definesRegister(StackPointer, &Context.TRI)))
      Covered.set(positionOf(MI) + 1, exitOf(MBB) + 1);
  }
}

// The block at which that jump arrives begins by loading the base pointer.
void BanFinder::banUntilRestored(const MachineBasicBlock &MBB) {
  if (MBB.isMachineBlockAddressTaken())
    for (const MachineInstr &MI : MBB)
      if (MI.getFlag(MachineInstr::FrameSetup) && writesFramePointer(MI))
        Covered.set(entryOf(MBB), positionOf(MI) + 1);
}

// LLVM saves the pointer around an asm or a call that has an operand in it, and
// gives an error if the frame is used meanwhile.
void BanFinder::banWhileLent() {
  for (MCRegister Pointer : FramePointers)
    for (MCRegister Part : Context.TRI.subregs_inclusive(Pointer))
      for (const MachineInstr &Def : Context.MRI.def_instructions(Part))
        for (const MachineInstr &MI : instructionsWithoutDebug(
                 std::next(Def.getIterator()), Def.getParent()->instr_end())) {
          if (MI.readsRegister(Part, &Context.TRI))
            Covered.set(positionOf(Def) + 1, positionOf(MI) + 1);
          if (MI.isCall() || MI.modifiesRegister(Part, &Context.TRI))
            break;
        }
}

Exclusive BanFinder::exclusiveAt(Position At) const {
  const MachineInstr *MI = Positions.Sites[At].First;
  return MI ? exclusiveAccessOf(Context, *MI) : Exclusive::Neither;
}

/// The positions next to these, and so on as far as a call or an exclusive
/// access.
BitVector BanFinder::flood(SmallVector<Position> Pending, bool Forward) const {
  BitVector Reached(Covered.size());
  auto Reach = [&](Position At) {
    const MachineInstr *MI = Positions.Sites[At].First;
    if (Reached[At] || (MI && MI->isCall()))
      return;
    Reached.set(At);
    if (exclusiveAt(At) == Exclusive::Neither)
      Pending.push_back(At);
  };
  while (!Pending.empty()) {
    Position At = Pending.pop_back_val();
    const MachineBasicBlock &MBB = *Positions.Sites[At].Block;
    if (At != (Forward ? exitOf(MBB) : entryOf(MBB)))
      Reach(Forward ? At + 1 : At - 1);
    else
      for (const MachineBasicBlock *Next :
           Forward ? MBB.successors() : MBB.predecessors())
        Reach(Forward ? entryOf(*Next) : exitOf(*Next));
  }
  return Reached;
}

// On some processors an access in between makes the store fail every time.
void BanFinder::banInExclusivePairs() {
  SmallVector<Position> Loads, Stores;
  for (Position At = 0; At < Covered.size(); ++At)
    if (Exclusive Kind = exclusiveAt(At); Kind != Exclusive::Neither)
      (Kind == Exclusive::Load ? Loads : Stores).push_back(At);
  if (Loads.empty())
    return;
  BitVector Between = flood(Stores, /*Forward=*/false);
  for (Position At : Stores)
    Between.set(At);
  for (Position At : Loads)
    Between.reset(At);
  Between &= flood(Loads, /*Forward=*/true);
  Covered |= Between;
}

void BanFinder::banAsPrecaution(const Waivers &Waived) {
  banWhileLent();
  banInExclusivePairs();
  for (int First = Covered.find_first(); First >= 0;) {
    Position End = First, Exit = exitOf(*Positions.Sites[First].Block);
    while (End <= Exit && Covered[End])
      ++End;
    if (Waived.contains(First))
      Covered.reset(First, End);
    else
      Precautions.push_back(First);
    First = Covered.find_next(End - 1);
  }
}

std::vector<Span> BanFinder::spans() const {
  std::vector<Span> Bans;
  for (Position At : Covered.set_bits())
    if (At && Covered[At - 1])
      Bans.back().End = writePoint(At);
    else
      Bans.push_back({readPoint(At), writePoint(At)});
  return Bans;
}

/// Takes back as many of these waivers as the registers allow, the first ones
/// first.
void reinstate(ArrayRef<Position> Precautions, Waivers &Waived,
               function_ref<bool(const Waivers &)> CanAllocate) {
  for (Position Each : Precautions)
    Waived.erase(Each);
  if (CanAllocate(Waived))
    return;
  Waived.insert_range(Precautions);
  if (size_t Half = Precautions.size() / 2) {
    reinstate(Precautions.take_front(Half), Waived, CanAllocate);
    reinstate(Precautions.drop_front(Half), Waived, CanAllocate);
  }
}

} // namespace

std::vector<Span> dlhybrid::findStackBans(const FunctionContext &Context,
                                          const Numbering &Positions,
                                          const Waivers &Waived) {
  BanFinder Finder(Context, Positions);
  Finder.banAsPrecaution(Waived);
  for (const MachineBasicBlock &MBB : Context.MF) {
    Finder.banAfterLongjmp(MBB);
    Finder.banUntilRestored(MBB);
  }
  return Finder.spans();
}

bool dlhybrid::waivePrecautions(
    const FunctionContext &Context, const Numbering &Positions, Waivers &Waived,
    function_ref<bool(const Waivers &)> CanAllocate) {
  BanFinder Finder(Context, Positions);
  Finder.banAsPrecaution(Waived);
  auto FrequencyAt = [&](Position At) {
    return Context.Frequencies.getBlockFreq(Positions.Sites[At].Block);
  };
  stable_sort(Finder.Precautions, [&](Position A, Position B) {
    return FrequencyAt(A) > FrequencyAt(B);
  });
  size_t Before = Waived.size();
  Waived.insert_range(Finder.Precautions);
  if (Waived.size() > Before && CanAllocate(Waived))
    reinstate(Finder.Precautions, Waived, CanAllocate);
  return Waived.size() > Before;
}

void dlhybrid::keepFrameOverExclusivePairs(const FunctionContext &Context) {
  auto NeedFrame = [&](MachineInstr &MI) {
    MachineInstrBuilder(Context.MF, MI)
        .addReg(stackPointerOf(Context.MF), RegState::Implicit);
  };
  for (MachineBasicBlock &MBB : Context.MF) {
    MachineInstr *OpenLoad = nullptr;
    for (MachineInstr &MI : MBB) {
      Exclusive Kind = exclusiveAccessOf(Context, MI);
      if (Kind == Exclusive::Load)
        OpenLoad = &MI;
      else if (Kind == Exclusive::Store && !std::exchange(OpenLoad, nullptr))
        NeedFrame(MI);
    }
    if (OpenLoad && !MBB.succ_empty())
      NeedFrame(*OpenLoad);
  }
}
