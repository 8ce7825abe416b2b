// A tuple takes all its registers for as long as any is in use, and LLVM
// coalesces only its first member. The others wait elsewhere and are copied in,
// though their registers have been idle all along. So they move in at once.
#include "Extract/Preparation.h"
#include "Target/RegisterFile.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Whether the part of the tuple holds nothing but what the copy puts there,
/// and that only while the member is dead.
bool isIdle(const FunctionContext &Context, const MachineInstr &Copy) {
  const MachineOperand &To = Copy.getOperand(0);
  const LiveInterval &Member =
      Context.LIS.getInterval(Copy.getOperand(1).getReg());
  SlotIndex Filled = Context.LIS.getInstructionIndex(Copy).getRegSlot();
  LaneBitmask Part = Context.TRI.getSubRegIndexLaneMask(To.getSubReg());
  return !Member.liveAt(Filled) &&
         all_of(
             Context.MRI.reg_nodbg_operands(To.getReg()),
             [&](const MachineOperand &MO) {
               if (&MO == &To ||
                   (MO.getSubReg() &&
                    (Context.TRI.getSubRegIndexLaneMask(MO.getSubReg()) & Part)
                        .none()))
                 return true;
               SlotIndex At = Context.LIS.getInstructionIndex(*MO.getParent());
               return MO.isUse() &&
                      MO.getParent()->getParent() == Copy.getParent() &&
                      Filled < At && !Member.overlaps(Filled, At.getRegSlot());
             });
}

/// Whether the tuple is live wherever the member is, or soon after.
bool covers(const FunctionContext &Context, const LiveInterval &Tuple,
            const LiveInterval &Member) {
  constexpr int MostSlots = 8 * SlotIndex::InstrDist;
  return all_of(Member, [&](const LiveRange::Segment &Each) {
    const auto *Cover = Tuple.find(Each.start);
    if (Cover == Tuple.end() || Each.start.distance(Cover->start) > MostSlots)
      return false;
    if (hasCallBetween(Context, Each.start, Cover->start))
      return false;
    while (Cover->end < Each.end && std::next(Cover) != Tuple.end() &&
           std::next(Cover)->start == Cover->end)
      ++Cover;
    return Each.end <= Cover->end;
  });
}

/// An instruction cannot write one register twice, or early while it reads it.
bool canShare(const MachineInstr &MI, const MachineInstr &Copy) {
  Register Tuple = Copy.getOperand(0).getReg();
  return &MI == &Copy ||
         (isTargetSpecificOpcode(MI.getOpcode()) && !MI.isBundled() &&
          !MI.definesRegister(Tuple, nullptr) &&
          none_of(MI.all_defs(),
                  std::mem_fn(&MachineOperand::isEarlyClobber))) ||
         (MI.isCopy() && MI.getNumOperands() == 2 &&
          !MI.definesRegister(Tuple, nullptr));
}

bool canMoveIn(const FunctionContext &Context, const MachineInstr &Copy) {
  const MachineOperand &To = Copy.getOperand(0), &From = Copy.getOperand(1);
  if (!To.getSubReg() || From.getSubReg() || From.isUndef() ||
      !Context.isOurs(To) || !Context.isOurs(From) ||
      Copy.getNumOperands() != 2)
    return false;
  const TargetRegisterClass *Whole = Context.MRI.getRegClass(To.getReg());
  const TargetRegisterClass *Part = Context.MRI.getRegClass(From.getReg());
  const RegisterFile::ClassInfo &Tuples = Context.Registers.classOf(Whole);
  return !Tuples.ColorsAreLanes && Tuples.CanSpill &&
         Context.Registers.classOf(Part).ColorsAreLanes &&
         Context.TRI.getMatchingSuperRegClass(Whole, Part, To.getSubReg()) ==
             Whole &&
         isIdle(Context, Copy) &&
         covers(Context, Context.LIS.getInterval(To.getReg()),
                Context.LIS.getInterval(From.getReg())) &&
         all_of(Context.MRI.reg_nodbg_instructions(From.getReg()),
                [&](const MachineInstr &MI) { return canShare(MI, Copy); });
}

void moveIn(const FunctionContext &Context, MachineInstr &Copy) {
  Register Tuple = Copy.getOperand(0).getReg(),
           Member = Copy.getOperand(1).getReg();
  unsigned Part = Copy.getOperand(0).getSubReg();
  auto LivesThrough = [&](Register Reg, const MachineOperand &MO) {
    LiveQueryResult Here = Context.LIS.getInterval(Reg).Query(
        Context.LIS.getInstructionIndex(*MO.getParent()));
    return Here.valueIn() && !Here.isKill();
  };
  // A write must keep the other parts exactly if one of them is live.
  for (MachineOperand &Def : Context.MRI.def_operands(Tuple))
    if (LivesThrough(Member, Def)) {
      Def.setIsUndef(false);
      Def.setIsDead(false);
    }
  for (MachineOperand &MO :
       make_early_inc_range(Context.MRI.reg_operands(Member))) {
    bool IsAlone = MO.isDef() && !MO.readsReg() && !LivesThrough(Tuple, MO);
    MO.substVirtReg(Tuple, Part, Context.TRI);
    if (MO.isDef()) {
      MO.setIsUndef(IsAlone);
      MO.setIsDead(false);
    }
  }
  Context.LIS.RemoveMachineInstrFromMaps(Copy);
  Copy.eraseFromParent();
  Context.LIS.removeInterval(Member);
  Context.recomputeIntervals(Tuple);
}

} // namespace

void dlhybrid::fillTuples(const FunctionContext &Context) {
  if (Context.MRI.subRegLivenessEnabled() || !Context.Target.hasTuples())
    return;
  for (MachineBasicBlock &MBB : Context.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isCopy() && canMoveIn(Context, MI))
        moveIn(Context, MI);
}
