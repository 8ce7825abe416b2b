#include "Extract/ValueSource.h"
#include "Function/Folding.h"
#include "Function/Numbering.h"
#include "Function/Repeatable.h"
#include "Function/Widening.h"

#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using ClassInfo = RegisterFile::ClassInfo;

/// After an abnormal exit, only a folded copy can reach a value in memory.
bool needsSlot(const FunctionContext &Context, MachineInstr &Use) {
  if (!Use.isCopy() || canFoldCopy(Context, Use, 1, /*MayRematerialize=*/true))
    return false;
  const MachineInstr *Exit = findAbnormalExit(*Use.getParent());
  return Exit && Context.LIS.getInstructionIndex(*Exit) <
                     Context.LIS.getInstructionIndex(Use);
}

// A stack map can name a slot, but not an instruction.
bool needsNoSlot(const FunctionContext &Context, Register Reg) {
  return none_of(Context.MRI.use_nodbg_instructions(Reg),
                 [&](MachineInstr &Use) {
                   return isStackMap(Use) || needsSlot(Context, Use);
                 });
}

/// The only definition of a register, if repeating it changes nothing else.
MachineInstr *findRepeatableDef(const FunctionContext &Context, Register Reg) {
  MachineInstr *Def = Context.MRI.getUniqueVRegDef(Reg);
  return Def && isRepeatable(Context, *Def, Reg) && needsNoSlot(Context, Reg)
             ? Def
             : nullptr;
}

bool takesEveryColor(const FunctionContext &Context, const MachineOperand &MO,
                     const ClassInfo &Class) {
  const MachineInstr &MI = *MO.getParent();
  unsigned Index = MO.getOperandNo();
  if (!MI.getRegClassConstraint(Index, &Context.TII, &Context.TRI))
    return false;
  const TargetRegisterClass *Taken = MI.getRegClassConstraintEffect(
      Index, Class.Class, &Context.TII, &Context.TRI);
  return Taken && Class.colorsIn(*Taken) == Class.Colors;
}

const ClassInfo &classWithRematDef(const FunctionContext &Context,
                                   const MachineInstr &RematDef) {
  const MachineOperand &Result = RematDef.getOperand(0);
  const TargetRegisterClass *Narrow = Context.MRI.getRegClass(Result.getReg());
  const ClassInfo &Wide = widestClassOf(Context, Result.getReg());
  return Wide.Class == Narrow || takesEveryColor(Context, Result, Wide)
             ? Wide
             : Context.Registers.classOf(Narrow);
}

bool staysUnchanged(const FunctionContext &Context, Register Base,
                    const MachineInstr &RematDef) {
  const LiveInterval &Input = Context.LIS.getInterval(Base);
  const VNInfo *Needed =
      Input.Query(Context.LIS.getInstructionIndex(RematDef)).valueIn();
  return all_of(Context.LIS.getInterval(RematDef.getOperand(0).getReg()),
                [&](const LiveRange::Segment &Each) {
                  for (SlotIndex At = Each.start; At < Each.end;) {
                    const auto *Cover = Input.getSegmentContaining(At);
                    if (!Cover || Cover->valno != Needed)
                      return false;
                    At = Cover->end;
                  }
                  return true;
                });
}

/// A base that a loop does not use is likely to be in memory there.
bool isUsedInSameLoops(const FunctionContext &Context, Register Base,
                       const MachineInstr &RematDef) {
  constexpr unsigned MaxUsesSearched = 64;
  auto LoopOf = [&](const MachineInstr &MI) {
    return Context.Loops.getLoopFor(MI.getParent());
  };
  SmallPtrSet<const MachineLoop *, 8> Loops{nullptr};
  unsigned Seen = 0;
  for (const MachineInstr &Use : Context.MRI.use_nodbg_instructions(Base)) {
    Loops.insert(LoopOf(Use));
    if (++Seen > MaxUsesSearched)
      break;
  }
  return all_of(
      Context.MRI.use_nodbg_instructions(RematDef.getOperand(0).getReg()),
      [&](const MachineInstr &Use) { return Loops.contains(LoopOf(Use)); });
}

/// The base may be anywhere when the definition is repeated. If it is in
/// memory, it is reloaded into the very register that the definition writes.
bool canDeriveFrom(const FunctionContext &Context, Register Base,
                   const MachineInstr &RematDef, const ClassInfo &Class) {
  if (RematDef.mayLoad() || Context.MRI.subRegLivenessEnabled() ||
      Context.VRM.hasPhys(Base) || Context.MRI.def_empty(Base) ||
      range_size(RematDef.all_defs()) != 1 ||
      RematDef.getOperand(0).isEarlyClobber() ||
      !staysUnchanged(Context, Base, RematDef))
    return false;
  const ClassInfo &BaseClass = widestClassOf(Context, Base);
  for (const MachineOperand &MO : RematDef.all_uses())
    if (MO.getReg().isVirtual() && (MO.getReg() != Base || MO.isUndef() ||
                                    !takesEveryColor(Context, MO, BaseClass)))
      return false;
  return BaseClass.Bank == Class.Bank && BaseClass.ColorsAreLanes &&
         Class.ColorsAreLanes && !(Class.Colors & ~BaseClass.Colors) &&
         !findRepeatableDef(Context, Base) &&
         isUsedInSameLoops(Context, Base, RematDef);
}

bool namesFrameObject(const MachineInstr &MI) {
  return any_of(MI.operands(),
                [](const MachineOperand &MO) { return MO.isFI(); });
}

} // namespace

// __builtin_setjmp keeps the address of a block.
bool dlhybrid::isReentered(const MachineFunction &MF) {
  return MF.exposesReturnsTwice() ||
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return MBB.isMachineBlockAddressTaken();
         });
}

ValueSource dlhybrid::describeValue(const FunctionContext &Context,
                                    Register Reg, bool IsLiveInBan,
                                    bool MayHaveInput) {
  if (MachineInstr *RematDef = findRepeatableDef(Context, Reg)) {
    const ClassInfo &Class = classWithRematDef(Context, *RematDef);
    Register Base = findInput(*RematDef);
    bool UsesMemory = RematDef->mayLoad() || namesFrameObject(*RematDef) ||
                      Context.Target.hidesLoad(*RematDef);
    bool IsUnsafe =
        (IsLiveInBan && (Base || UsesMemory)) || (!MayHaveInput && Base);
    if (!IsUnsafe && (!Base || canDeriveFrom(Context, Base, *RematDef, Class)))
      return {Reg, &Class, RematDef, Base, Register()};
  }
  return {Reg, &widestClassOf(Context, Reg), nullptr, Register(), Register()};
}

void dlhybrid::rebuildFromSeed(const FunctionContext &Context,
                               ValueSource &Source, const ValueSource &Seed) {
  MachineInstr &Def = *Context.MRI.getUniqueVRegDef(Source.Reg);
  if (!Seed.RematDef || Seed.Base || Seed.Seed ||
      namesFrameObject(*Seed.RematDef) || !isPure(Context, Def, Source.Reg) ||
      !Seed.Class->ColorsAreLanes || !Source.Class->ColorsAreLanes ||
      Context.MRI.subRegLivenessEnabled() || !needsNoSlot(Context, Source.Reg))
    return;
  // Within a bank, a copy is an affinity.
  if (Def.isCopy() && Seed.Class->Bank == Source.Class->Bank)
    return;
  for (const MachineOperand &MO : Def.all_uses())
    if (MO.getReg().isVirtual() && (MO.getReg() != Seed.Reg || MO.isUndef()))
      return;
  // A longer chain is slower than a reload.
  constexpr unsigned LongestSeed = 2;
  if (Context.Target.lengthOf(*Seed.RematDef) + Seed.RematDef->mayLoad() +
          Def.mayLoad() >
      LongestSeed)
    return;
  Source = {Source.Reg, &classWithRematDef(Context, Def), &Def, Register(),
            Seed.Reg};
}
