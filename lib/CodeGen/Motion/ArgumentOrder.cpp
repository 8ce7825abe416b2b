// In f(p->a, p->b), p and p->a both belong in the first argument's register.
// If p->a is loaded first, one of them needs a copy, and on AArch64 the two
// loads do not become one ldp.
#include "Motion/Passage.h"
#include "Motion/Proposers.h"

using namespace dlhybrid;
using namespace llvm;

static bool isCopyFrom(const MotionContext &Context, const MachineInstr *MI,
                       Register Fixed) {
  return MI && MI->isCopy() && MI->getOperand(1).getReg().isPhysical() &&
         Context.TRI.regsOverlap(MI->getOperand(1).getReg(), Fixed);
}

/// The place just after the end of Input's life, if Def can wait until then.
static MachineInstr *findPlace(const MotionContext &Context, MachineInstr &Def,
                               Register Result, Register Input) {
  constexpr unsigned MostInstructions = 8;
  SmallVector<Register, 4> Inputs = inputsOf(Def);
  bool HasEnded = false;
  unsigned Seen = 0;
  for (MachineInstr &MI :
       instructionsWithoutDebug(std::next(MachineBasicBlock::iterator(Def)),
                                Def.getParent()->end())) {
    if (HasEnded)
      return Context.clobbersFlags(Def, MI) ? nullptr : &MI;
    if (++Seen > MostInstructions || MI.readsVirtualRegister(Result) ||
        (Def.mayLoad() ? Context.conflicts(Def, MI) : Context.isBarrier(MI)) ||
        any_of(MI.all_defs(), [&](const MachineOperand &MO) {
          return is_contained(Inputs, MO.getReg());
        }))
      return nullptr;
    HasEnded =
        Context.LIS.getInterval(Input).Query(Context.indexOf(MI)).isKill();
  }
  return nullptr;
}

void dlhybrid::proposeArgumentOrder(const MotionContext &Context,
                                    Proposal &Result) {
  const MachineRegisterInfo &MRI = Context.MRI;
  for (MachineBasicBlock &MBB : Context.MF) {
    // One move must not pass the place or the inputs of another.
    SlotIndex Settled = Context.LIS.getMBBStartIdx(&MBB);
    for (MachineInstr &Copy : MBB) {
      if (!Copy.isCopy() || !Copy.getOperand(0).getReg().isPhysical())
        continue;
      Register Fixed = Copy.getOperand(0).getReg();
      Register Reg = Copy.getOperand(1).getReg();
      MachineInstr *Def =
          Reg.isVirtual() && MRI.hasOneDef(Reg) ? MRI.getVRegDef(Reg) : nullptr;
      if (!Def || Def->getParent() != &MBB || Def->isCopy() ||
          Context.indexOf(*Def) < Settled)
        continue;
      for (Register Input : inputsOf(*Def)) {
        const LiveInterval &Interval = Context.LIS.getInterval(Input);
        if (Interval.size() != 1 ||
            !isCopyFrom(Context, MRI.getUniqueVRegDef(Input), Fixed) ||
            Interval.Query(Context.indexOf(*Def)).isKill() ||
            hasCallBetween(Context, Interval.beginIndex(),
                           Interval.endIndex()) ||
            Context.resultOf(*Def) != Reg)
          continue;
        if (MachineInstr *Place = findPlace(Context, *Def, Reg, Input)) {
          Result.move(*Def, *Place);
          Settled = Context.indexOf(*Place);
          break;
        }
      }
    }
  }
}
