#include "Motion/Formula.h"
#include "Function/Numbering.h"
#include "Motion/Passage.h"

using namespace dlhybrid;
using namespace llvm;

std::optional<InstrList> dlhybrid::readersOf(const MotionContext &Context,
                                             Register Reg,
                                             const VNInfo &Value) {
  constexpr unsigned MostOperands = 48;
  InstrList Readers;
  unsigned Seen = 0;
  for (MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg)) {
    MachineInstr &MI = *MO.getParent();
    if (++Seen > MostOperands || MI.isBundled())
      return std::nullopt;
    if (MO.readsReg() && Context.valueRead(Reg, MI) == &Value &&
        !is_contained(Readers, &MI))
      Readers.push_back(&MI);
  }
  Context.sortByPlace(Readers);
  return Readers;
}

bool Formula::addStep(MachineInstr &MI, bool MayLoad, unsigned Room) {
  Register Result = Context->resultOf(MI);
  if (!Result || (MI.mayLoad() && !MayLoad))
    return false;
  SmallVector<Register, 4> Own = inputsOf(MI);
  for (Register Input : Own) {
    const VNInfo *Value = Context->valueRead(Input, MI);
    if (!Value)
      return false;
    MachineInstr *Def = Context->LIS.getInstructionFromIndex(Value->def);
    const LiveInterval &Interval = Context->LIS.getInterval(Input);
    bool IsPrivate =
        Room > 1 && Def && Def->getParent() == MI.getParent() &&
        !hasManyValues(Interval) &&
        (Input == Result ||
         (Own.size() == 1 && Context->LIS.intervalIsInOneMBB(Interval))) &&
        readersOf(*Context, Input, *Value) == InstrList{&MI};
    Formula Longer = *this;
    if (IsPrivate && Longer.addStep(*Def, MayLoad, Room - 1) &&
        Longer.Steps.size() < Room &&
        (Input == Result ||
         all_of(Context->MRI.def_instructions(Input), [&](MachineInstr &Other) {
           return is_contained(Longer.Steps, &Other);
         })))
      *this = std::move(Longer);
    else if (Input == Result)
      return false;
  }
  Steps.push_back(&MI);
  Loads |= MI.mayLoad();
  IsHarmless &= Context->isHarmless(MI);
  return true;
}

/// Fails unless each has at the first step the value that the later ones read.
bool Formula::findInputs() {
  for (const MachineInstr *Step : Steps)
    for (Register Reg : inputsOf(*Step)) {
      if (any_of(Steps, [&](const MachineInstr *Other) {
            return Other->definesRegister(Reg, nullptr);
          }))
        continue;
      if (Context->valueRead(Reg, *Step) !=
          Context->valueRead(Reg, *Steps.front()))
        return false;
      if (!is_contained(Inputs, Reg))
        Inputs.push_back(Reg);
    }
  return true;
}

std::optional<Formula> Formula::find(const MotionContext &Context,
                                     MachineInstr &Last, bool MayLoad) {
  constexpr unsigned MostSteps = 3;
  Formula Found(Context);
  if (!Found.addStep(Last, MayLoad, MostSteps))
    return std::nullopt;
  Context.sortByPlace(Found.Steps);
  return Found.findInputs() ? std::optional(Found) : std::nullopt;
}

/// For the sake of memory, or of a mode.
bool Formula::mustPrecede(const MachineInstr &MI) const {
  return !IsHarmless && any_of(Steps, [&](const MachineInstr *Step) {
    return Step->mayLoad()
               ? Context->conflicts(*Step, MI)
               : !Context->isHarmless(*Step) && Context->isBarrier(MI);
  });
}

bool Formula::stays(Register Input, const MachineInstr &Place) const {
  const VNInfo *Value = Context->valueRead(Input, *Steps.front());
  // A value that is live at both ends has not changed.
  if (Value == Context->valueRead(Input, Place) ||
      (!Value->isPHIDef() && Context->MRI.hasOneDef(Input)))
    return true;
  auto Way = Passage::between(*Context, *Steps.front(), Place);
  return Way && !Way->writes(Input);
}

bool Formula::canMoveTo(const MachineInstr &Place) const {
  auto Way = Passage::between(*Context, *Steps.front(), Place);
  return Way && !Way->repeatsLast() &&
         all_of(Inputs, [&](Register Input) { return stays(Input, Place); }) &&
         (IsHarmless || !Way->mayHold([&](const MachineInstr &MI) {
           return mustPrecede(MI);
         }));
}

MachineInstr *Formula::findPlace(MachineBasicBlock &MBB,
                                 ArrayRef<MachineInstr *> Readers) const {
  constexpr unsigned MostInstructions = 256;
  MachineInstr &Last = *Steps.back();
  MachineBasicBlock::iterator Begin =
      Last.getParent() == &MBB ? std::next(MachineBasicBlock::iterator(Last))
                               : MBB.SkipPHIsLabelsAndDebug(MBB.begin());
  const MachineInstr *Exit = findAbnormalExit(MBB);
  MachineInstr *Place = nullptr;
  unsigned Seen = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(Begin, MBB.end())) {
    if (none_of(Steps, [&](const MachineInstr *Step) {
          return Context->clobbersFlags(*Step, MI);
        }))
      Place = &MI;
    if (++Seen > MostInstructions || MI.isTerminator() || MI.isPosition() ||
        &MI == Exit || is_contained(Readers, &MI) || mustPrecede(MI) ||
        any_of(MI.all_defs(), [&](const MachineOperand &Def) {
          return is_contained(Inputs, Def.getReg());
        }))
      break;
  }
  return Place;
}
