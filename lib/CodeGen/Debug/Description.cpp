#include "Debug/Description.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;
using namespace llvm::dwarf;

namespace {

using Steps = ArrayRef<uint64_t>;
constexpr unsigned PointerBytes = 8;

/// 0 if it is unknown.
uint64_t bytesDescribed(const DILocalVariable &Variable,
                        const DIExpression &Formula) {
  auto Fragment = Formula.getFragmentInfo();
  return divideCeil(Fragment ? Fragment->SizeInBits
                             : Variable.getSizeInBits().value_or(0),
                    8);
}

/// Whether the variable is the value that these steps start with.
bool changesNothing(Steps Rest) {
  return Rest.empty() || Rest[0] == DW_OP_LLVM_fragment;
}

bool isPlain(const DIExpression &Formula) {
  return changesNothing(Formula.getElements().drop_front(2));
}

int64_t consumeOffset(Steps &Rest) {
  int64_t Offset = 0;
  if (Rest.size() >= 2 && Rest[0] == DW_OP_plus_uconst) {
    Offset = Rest[1];
    Rest = Rest.drop_front(2);
  } else if (Rest.size() >= 3 && Rest[0] == DW_OP_constu &&
             Rest[2] == DW_OP_minus) {
    Offset = -Rest[1];
    Rest = Rest.drop_front(3);
  }
  return Offset;
}

/// Takes the steps that only find the input from Rest. PlainBytes is the
/// variable's size, if this is the formula's first step.
Description::Input readInput(const MachineOperand &MO, Steps &Rest,
                             uint64_t PlainBytes, const Places &Machine) {
  using Input = Description::Input;
  if (!MO.isReg())
    return {Input::Constant, {}, nullptr, 0, MO};
  const MachineFunction &MF = *MO.getParent()->getMF();
  if (MF.getSubtarget().getRegisterInfo()->isConstantPhysReg(MO.getReg()))
    return {Input::Constant};
  auto Fit = [&](uint64_t Room, uint64_t Otherwise) {
    return PlainBytes && changesNothing(Rest)
               ? std::min(Room, PowerOf2Ceil(PlainBytes))
               : Otherwise;
  };
  if (!Machine.objectNear(MO.getReg(), 0)) {
    // A wide register may be a scalable one.
    unsigned Bytes = Machine.bytesOf(MO.getReg());
    return {Input::Value,
            Machine.inRegister(MO.getReg(),
                               Fit(Bytes, Bytes > PointerBytes ? 0 : Bytes))};
  }

  int64_t FromBase = consumeOffset(Rest);
  const Places::Object *Near = Machine.objectNear(MO.getReg(), FromBase);
  int64_t Offset = Near->Offset + FromBase - Near->FromBase;
  int64_t Room = Near->Offset + Near->Bytes - Offset;
  if (!Near->IsSlot || Offset < Near->Offset || Room <= 0 ||
      Room > Place::MostBytes || Rest.empty() ||
      (Rest[0] != DW_OP_deref && Rest[0] != DW_OP_deref_size))
    return {Input::Address, {}, Near, Offset};
  bool IsSized = Rest[0] == DW_OP_deref_size;
  uint64_t Loaded = std::min<uint64_t>(Room, IsSized ? Rest[1] : PointerBytes);
  Rest = Rest.drop_front(1 + IsSized);
  return {Input::Value,
          {Place::InSlot, static_cast<uint8_t>(Fit(Room, Loaded)),
           static_cast<int32_t>(Offset)}};
}

/// LLVM masks a part of a register, but then masks the later inputs too. So
/// this adds the steps that take the part from the whole, and returns that.
Register spellOutPart(Register Part, const TargetRegisterInfo &TRI,
                      SmallVectorImpl<uint64_t> &Formula) {
  auto HasNumber = [&](MCRegister Reg) {
    return TRI.getDwarfRegNum(Reg, /*isEH=*/false) >= 0;
  };
  auto Wholes = TRI.superregs(Part);
  auto Whole = find_if(Wholes, HasNumber);
  if (HasNumber(Part) || Whole == Wholes.end())
    return Part;
  unsigned Index = TRI.getSubRegIndex(*Whole, Part);
  if (unsigned Shift = TRI.getSubRegIdxOffset(Index))
    Formula.append({DW_OP_constu, Shift, DW_OP_shr});
  if (unsigned Bits = TRI.getSubRegIdxSize(Index); Bits < 64)
    Formula.append({DW_OP_constu, maskTrailingOnes<uint64_t>(Bits), DW_OP_and});
  return *Whole;
}

} // namespace

std::optional<Description> Description::read(const MachineInstr &MI,
                                             const Places &Machine) {
  if (!MI.isDebugValue() || MI.isUndefDebugValue())
    return std::nullopt;
  const DIExpression *Given = MI.getDebugExpression();
  Description Result{MI.getDebugVariable(), MI.getDebugLoc(), nullptr, {}};
  uint64_t Bytes = bytesDescribed(*Result.Variable, *Given);
  SmallVector<uint64_t, 16> Old, New;
  DIExpression::canonicalizeExpressionOps(Old, Given,
                                          MI.isIndirectDebugValue());
  uint64_t LastStep = 0;
  for (Steps Rest = Old; !Rest.empty();) {
    Steps Step =
        Rest.take_front(DIExpression::ExprOperand(Rest.data()).getSize());
    Rest = Rest.drop_front(Step.size());
    if (Step[0] != DW_OP_LLVM_fragment)
      LastStep = Step[0];
    if (Step[0] != DW_OP_LLVM_arg) {
      append_range(New, Step);
      continue;
    }
    const MachineOperand &MO = MI.getDebugOperand(Step[1]);
    uint64_t PlainBytes = New.empty() ? Bytes : 0;
    New.append({DW_OP_LLVM_arg, Result.Inputs.size()});
    if (!Given->isEntryValue()) {
      Result.Inputs.push_back(readInput(MO, Rest, PlainBytes, Machine));
    } else if (changesNothing(Rest.drop_front(2))) {
      Rest = Rest.drop_front(2);
      Result.Inputs.push_back(readInput(MO, Rest, PlainBytes, Machine));
      Result.Inputs[0].Origin.Kind = Place::AtEntry;
    } else {
      Result.Inputs.push_back({Input::Constant, {}, nullptr, 0, MO});
    }
  }
  // LLVM can leave this out, and a debugger then takes the value for an
  // address.
  if (LastStep == DW_OP_LLVM_convert)
    New.insert(New.end() - (Given->isFragment() ? 3 : 0), DW_OP_stack_value);
  Result.Formula = DIExpression::get(Given->getContext(), New);
  return Result;
}

Description
Description::ofResident(const MachineFunction::VariableDbgInfo &Info,
                        const Places::Object &Home) {
  SmallVector<uint64_t> Formula;
  DIExpression::canonicalizeExpressionOps(Formula, Info.Expr,
                                          !Info.Expr->isImplicit());
  return {Info.Var,
          Info.Loc,
          DIExpression::get(Info.Var->getContext(), Formula),
          {{Input::Address, {}, &Home, Home.Offset}}};
}

bool Description::hasSameFormula(const Description &Other) const {
  return this == &Other ||
         (Formula == Other.Formula &&
          equal(Inputs, Other.Inputs, [](const Input &A, const Input &B) {
            return A.Kind == B.Kind && A.Origin.Bytes == B.Origin.Bytes &&
                   A.Offset == B.Offset && A.Operand.isIdenticalTo(B.Operand);
          }));
}

bool Description::allows(Place Where) const {
  // In an inlined call, gdb 13 reads the caller's registers one frame too
  // early.
  if (Where.Kind == Place::AtEntry)
    return isPlain(*Formula) && !Location->getInlinedAt();
  return Where.Kind == Place::InRegister || Where.Bytes <= PointerBytes ||
         isPlain(*Formula);
}

bool Description::dereferences() const {
  return any_of(Formula->expr_ops(), [](auto Step) {
    return Step.getOp() == DW_OP_deref || Step.getOp() == DW_OP_deref_size;
  });
}

MachineInstr *Description::write(MachineFunction &MF,
                                 ArrayRef<Whereabouts> Found) const {
  SmallVector<MachineOperand, 2> Operands;
  SmallVector<uint64_t, 16> New;
  bool EndsInLoad = false;
  for (DIExpression::ExprOperand Step : Formula->expr_ops()) {
    Step.appendToVector(New);
    if (Step.getOp() != DW_OP_LLVM_fragment)
      EndsInLoad = Step.getOp() == DW_OP_deref;
    if (Step.getOp() != DW_OP_LLVM_arg)
      continue;
    const Input &Each = Inputs[Operands.size()];
    const Whereabouts &Where = Found[Operands.size()];
    Register Reg = Where.Reg;
    if (Reg && Inputs.size() > 1)
      Reg = spellOutPart(Reg, *MF.getSubtarget().getRegisterInfo(), New);
    Operands.push_back(Reg ? MachineOperand::CreateReg(Reg, /*isDef=*/false)
                           : Each.Operand);
    DIExpression::appendOffset(New, Where.Offset);
    unsigned Bytes = Each.Origin.Bytes;
    if (Where.Kind == Place::AtEntry) {
      New.append({DW_OP_LLVM_entry_value, 1});
    } else if (Where.Kind == Place::InSlot) {
      bool IsNarrow = Bytes < PointerBytes;
      if (IsNarrow && !isPlain(*Formula)) {
        New.append({DW_OP_deref_size, Bytes});
      } else if (IsNarrow && Bytes < bytesDescribed(*Variable, *Formula)) {
        New.append({DW_OP_deref_size, Bytes, DW_OP_stack_value});
      } else {
        New.push_back(DW_OP_deref);
        EndsInLoad = true;
      }
    }
  }
  bool IsList = Operands.size() != 1 || New[0] != DW_OP_LLVM_arg;
  bool IsIndirect =
      !IsList && EndsInLoad && Operands[0].isReg() && !Formula->isEntryValue();
  if (IsIndirect)
    New.erase(New.end() - (Formula->isFragment() ? 4 : 1));
  return BuildMI(
      MF, Location,
      MF.getSubtarget().getInstrInfo()->get(
          IsList ? TargetOpcode::DBG_VALUE_LIST : TargetOpcode::DBG_VALUE),
      IsIndirect, Operands, Variable,
      DIExpression::get(Variable->getContext(),
                        Steps(New).drop_front(IsList ? 0 : 2)));
}
