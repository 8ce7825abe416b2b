#include "Debug/LocationWriter.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace dlhybrid;
using namespace llvm;

static bool mayChangeFrame(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  return MI.getFlag(MachineInstr::FrameSetup) ||
         MI.getFlag(MachineInstr::FrameDestroy) ||
         any_of(MI.all_defs(), [&](const MachineOperand &MO) {
           return MO.getReg() && MRI.isReserved(MO.getReg()) &&
                  !MRI.isConstantPhysReg(MO.getReg());
         });
}

LocationWriter::LocationWriter(MachineFunction &MF, const Places &Machine,
                               const Variables &Known, const FrameView &Frame)
    : MF(MF), Machine(Machine), Known(Known), Frame(Frame),
      InLayout(Known.findStretches(to_vector(make_pointer_range(MF)))),
      ByVariable(Known.All.size()) {
  if (Frame.everMisreadsBase())
    OnBase = Known.findStretches(
        to_vector(make_pointer_range(MF)),
        [&](const MachineInstr &MI) { return !Frame.misreadsBase(MI); });
  for (const Variables::Statement &Each : Known.Residents)
    Residents.push_back({Each.Id, Each.Says, {0}});
  for (const MachineInstr &MI : reverse(MF.front().instrs()))
    if (!MI.isMetaInstruction() && !MI.getFlag(MachineInstr::FrameSetup) &&
        MI.getDebugLoc() && MI.getDebugLoc().getLine())
      FirstStatement = &MI;
}

void LocationWriter::enter(unsigned Index) {
  BlockIndex = Index;
  Previous = nullptr;
  for (VariableId Id : std::exchange(Open, {}))
    ByVariable[Id].IsOpen = false;
}

// A backtrace shows a caller's variables as they are said to be at its call, so
// those must be in places that the callee keeps. A tail call keeps none.
std::optional<Place> LocationWriter::chooseHolder(const Description &Says,
                                                  Contents::Number Value,
                                                  Place Usual,
                                                  const MachineInstr &MI,
                                                  const Contents &Now) const {
  auto Serves = [&](Place Where) {
    if (Where.Kind == Place::InSlot &&
        !Frame.addressOf(*Machine.slotAt(Where.Id), Where.Id))
      return false;
    return Says.allows(Where) &&
           (!IsInCall || Where.Kind == Place::AtEntry ||
            (!MI.isReturn() && !Machine.destroys(MI, Where)));
  };
  if (Usual.Kind != Place::AtEntry && Now.holds(Usual, Value) && Serves(Usual))
    return Usual;
  // A slot lasts longest, and a value on entry needs the caller's help.
  std::optional<Place> Best;
  for (Place Where : Now.holdersOf(Value))
    if (Serves(Where) && (!Best || Where.Kind == Place::InSlot))
      Best = Where;
  return Best;
}

/// Returns a new DBG_VALUE if the variable needs one.
MachineInstr *LocationWriter::update(const Contents::Binding &Bound,
                                     const MachineInstr &MI,
                                     const Contents &Now) {
  const Description &Says = *Bound.Says;
  Shown &Old = ByVariable[Bound.Id];
  Old.Holders.resize(Says.Inputs.size());
  SmallVector<Description::Whereabouts, 2> Found;
  // LLVM ends a location at any write to its register.
  bool HasEnded = !Old.IsOpen;
  for (auto [Input, Value, Holder] :
       zip(Says.Inputs, Bound.Values, Old.Holders)) {
    std::optional<std::pair<Register, int64_t>> Base = {{Register(), 0}};
    Place::Kinds Kind = Place::InRegister;
    if (Input.Kind == Description::Input::Value) {
      std::optional<Place> Where = chooseHolder(Says, Value, Holder, MI, Now);
      if (!Where)
        return nullptr;
      Holder = *Where;
      Kind = Holder.Kind;
      if (Kind == Place::InSlot)
        Base = Frame.addressOf(*Machine.slotAt(Holder.Id), Holder.Id);
      else
        Base->first = Holder.Id;
    } else if (Input.Kind == Description::Input::Address) {
      Base = Frame.addressOf(*Input.Near, Input.Offset);
      if (!Base || (Input.Offset < Frame.lowestOffset() &&
                    (Says.dereferences() || !Says.Formula->isImplicit())))
        return nullptr;
    }
    Found.push_back({Kind, Base->first, Base->second});
    bool IsOnStack =
        Kind == Place::InSlot || Input.Kind == Description::Input::Address;
    if (IsOnStack && Frame.misreadsBase(MI) &&
        OnBase[Bound.Id].First > OnBase[Bound.Id].Last)
      return nullptr;
    HasEnded =
        HasEnded || (Base->first && Kind != Place::AtEntry &&
                     !(IsOnStack && Previous->isCall()) &&
                     Previous->modifiesRegister(
                         Base->first, MF.getSubtarget().getRegisterInfo()));
  }
  Old.IsWanted = true;
  bool IsSame =
      Old.Says && Old.Says->hasSameFormula(Says) && equal(Old.Found, Found);
  if (IsSame && !HasEnded)
    return nullptr;
  if (!std::exchange(Old.IsOpen, true))
    Open.push_back(Bound.Id);
  Old.Says = &Says;
  Old.Found.assign(Found);
  return Old.Written =
             IsSame ? MF.CloneMachineInstr(Old.Written) : Says.write(MF, Found);
}

void LocationWriter::writeBefore(MachineInstr &MI, const Contents &Now) {
  IsInCall = MI.isCall() && !(&MI == FirstStatement && MI.isReturn());
  bool MayMoveAll = !Previous || MI.isCall() || Previous->isCall() ||
                    mayChangeFrame(*Previous);
  SmallVector<MachineInstr *> Starts;
  for (const Contents::Binding &Each :
       concat<const Contents::Binding>(Residents, Now.Bindings))
    if (!MayMoveAll && !Now.hasChanged(Each))
      ByVariable[Each.Id].IsWanted = ByVariable[Each.Id].IsOpen;
    else if (!Known.All[Each.Id].IsHidden &&
             InLayout[Each.Id].First <= BlockIndex &&
             BlockIndex <= InLayout[Each.Id].Last)
      if (MachineInstr *Start = update(Each, MI, Now))
        Starts.push_back(Start);
  // The ends come first, since they also end the fragments that they overlap.
  erase_if(Open, [&](VariableId Id) {
    ByVariable[Id].IsOpen = std::exchange(ByVariable[Id].IsWanted, false);
    const Variables::Variable &Each = Known.All[Id];
    if (!ByVariable[Id].IsOpen)
      BuildMI(*MI.getParent(), MI, Each.Location,
              MF.getSubtarget().getInstrInfo()->get(TargetOpcode::DBG_VALUE),
              /*IsIndirect=*/false, Register(), Each.Source, Each.Undefined);
    return !ByVariable[Id].IsOpen;
  });
  for (MachineInstr *Start : Starts)
    MI.getParent()->insert(MachineBasicBlock::iterator(MI), Start);
  Previous = &MI;
}
