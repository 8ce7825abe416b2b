#include "Debug/Variables.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace dlhybrid;
using namespace llvm;

Variables::Variables(MachineFunction &MF, const Places &Machine,
                     bool TakeResidents) {
  // LLVM's table overrides any instruction.
  DenseSet<Whole> InTable;
  for (const auto &Info : MF.getVariableDbgInfo())
    if (Info.Var)
      InTable.insert({Info.Var, Info.Loc->getInlinedAt()});
  if (TakeResidents)
    takeResidents(MF, Machine);
  // LLVM repeats these in every block, though a spill may have overwritten
  // them.
  DenseSet<const Description *> InArguments;
  auto IsInSlot = [](const Description::Input &Each) {
    return Each.Kind == Description::Input::Value &&
           Each.Origin.Kind == Place::InSlot;
  };
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs()) {
      if (!MI.isDebugValueLike() ||
          InTable.contains(
              {MI.getDebugVariable(), MI.getDebugLoc().getInlinedAt()}))
        continue;
      bool IsAssignment = MI.isDebugRef() || MI.getFlag(AssignmentFlag);
      // Without instruction references, LLVM knows nothing that we do not, and
      // does not see when a slot gets another value.
      if (!IsAssignment && (!MF.useDebugInstrRef() || MI.isUndefDebugValue()))
        continue;
      VariableId Id = idOf(MI.getDebugVariable(), MI.getDebugExpression(),
                           MI.getDebugLoc());
      const Description *Says = describe(MI, Id, Machine);
      if (IsAssignment && Says && any_of(Says->Inputs, IsInSlot))
        InArguments.insert(Says);
      if (IsAssignment || !InArguments.contains(Says))
        Statements[&MI] = {Id, Says, IsAssignment};
    }
  recoverArguments(MF, Machine);
}

// LLVM loses an argument that is in different places on different paths, and
// then cannot say where a later reference to it points.
void Variables::recoverArguments(MachineFunction &MF, const Places &Machine) {
  DenseMap<unsigned, const MachineInstr *> Arguments;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.isDebugPHI()) {
        auto [Known, IsNew] = Arguments.try_emplace(MI.getOperand(1).getImm());
        bool IsArgument = IsNew && MBB.isEntryBlock() &&
                          MI.getOperand(0).isReg() && MI.getOperand(0).getReg();
        Known->second = IsArgument ? &MI : nullptr;
      }
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugRef() && MI.getNumDebugOperands() == 1 &&
          MI.getDebugOperand(0).isDbgInstrRef() && Statements.contains(&MI))
        if (const MachineInstr *Argument =
                Arguments.lookup(MI.getDebugOperand(0).getInstrRefInstrIndex()))
          referTo(MI, *Argument, Machine);
}

void Variables::referTo(MachineInstr &Reference, const MachineInstr &Argument,
                        const Places &Machine) {
  Statement &Said = Statements[&Reference];
  MachineInstr *AsAtEntry =
      BuildMI(*Reference.getParent(), Reference, Reference.getDebugLoc(),
              Reference.getMF()->getSubtarget().getInstrInfo()->get(
                  TargetOpcode::DBG_VALUE_LIST),
              /*IsIndirect=*/false, {Argument.getOperand(0)},
              Reference.getDebugVariable(), Reference.getDebugExpression());
  const Description *Says = describe(*AsAtEntry, Said.Id, Machine);
  AsAtEntry->eraseFromParent();
  if (!Says || Says->Inputs.size() != 1 ||
      Says->Inputs[0].Kind != Description::Input::Value)
    return;
  SmallVector<Statement, 1> &Taken = Captures[&Argument];
  const Statement *Hidden = find_if(Taken, [&](const Statement &Each) {
    return Each.Says->Inputs[0].Origin == Says->Inputs[0].Origin;
  });
  if (Hidden == Taken.end()) {
    Hidden = &Taken.emplace_back(
        Statement{static_cast<VariableId>(All.size()), Says, true});
    All.push_back(
        {Says->Variable, Says->Location, nullptr, {}, /*IsHidden=*/true});
  }
  Said.Says = Says;
  Said.From = Hidden->Id;
}

VariableId Variables::idOf(const DILocalVariable *Source,
                           const DIExpression *Formula,
                           const DILocation *Location) {
  auto &Known = Fragments[{Source, Location->getInlinedAt()}];
  for (VariableId Id : Known)
    if (All[Id].Undefined->getFragmentInfo() == Formula->getFragmentInfo())
      return Id;
  VariableId New = All.size();
  All.push_back(
      {Source, Location, DIExpression::convertToUndefExpression(Formula), {}});
  for (VariableId Id : Known)
    if (All[Id].Undefined->fragmentsOverlap(Formula)) {
      All[Id].Overlapping.push_back(New);
      All[New].Overlapping.push_back(Id);
    }
  Known.push_back(New);
  return New;
}

void Variables::takeResidents(MachineFunction &MF, const Places &Machine) {
  // Unrolling declares a variable once for each turn. Null if those disagree.
  DenseMap<VariableId, const Places::Object *> HomeOf;
  erase_if(MF.getVariableDbgInfo(), [&](const auto &Info) {
    const Places::Object *Home = Info.Var && Info.inStackSlot()
                                     ? Machine.objectOf(Info.getStackSlot())
                                     : nullptr;
    if (!Home)
      return false;
    VariableId Id = idOf(Info.Var, Info.Expr, Info.Loc);
    auto [Known, IsNew] = HomeOf.try_emplace(Id, Home);
    if (IsNew)
      Residents.push_back(
          {Id, &Descriptions.emplace_back(Description::ofResident(Info, *Home)),
           true});
    else if (Known->second != Home)
      Known->second = nullptr;
    return true;
  });
  erase_if(Residents, [&](const Statement &Each) { return !HomeOf[Each.Id]; });
}

const Description *Variables::describe(const MachineInstr &MI, VariableId Id,
                                       const Places &Machine) {
  const Description *Unshared = nullptr;
  const Description *&Result =
      MI.isNonListDebugValue() && MI.getDebugOperand(0).isReg()
          ? Repeated[{Id, MI.getDebugExpression(),
                      2 * MI.getDebugOperand(0).getReg() +
                          MI.isIndirectDebugValue()}]
          : Unshared;
  if (Result)
    return Result;
  std::optional<Description> Read = Description::read(MI, Machine);
  if (!Read)
    return nullptr;
  for (const Description::Input &Each : Read->Inputs)
    if (Each.Origin.Bytes && !is_contained(Widths, Each.Origin.Bytes))
      Widths.push_back(Each.Origin.Bytes);
  return Result = &Descriptions.emplace_back(std::move(*Read));
}

std::vector<Variables::Stretch> Variables::findStretches(
    ArrayRef<MachineBasicBlock *> Blocks,
    function_ref<bool(const MachineInstr &)> Counts) const {
  DenseMap<std::pair<const DILocalScope *, const DILocation *>, Stretch> Scopes;
  for (auto [Index, MBB] : enumerate(Blocks))
    for (const MachineInstr &MI : MBB->instrs())
      for (const DILocation *At = MI.getDebugLoc();
           At && !MI.isMetaInstruction() && (!Counts || Counts(MI));
           At = At->getInlinedAt())
        for (const DILocalScope *Scope = At->getScope(); Scope;
             Scope = dyn_cast_or_null<DILocalScope>(
                 isa<DISubprogram>(Scope) ? nullptr : Scope->getScope())) {
          Stretch &Seen = Scopes[{Scope, At->getInlinedAt()}];
          if (Seen.First <= Index && Seen.Last == Index)
            break;
          Seen = {std::min<unsigned>(Seen.First, Index),
                  static_cast<unsigned>(Index)};
        }
  std::vector<Stretch> Result;
  for (const Variable &Each : All) {
    const DILocalScope *Scope =
        Each.Source->getScope()->getNonLexicalBlockFileScope();
    const DILocation *Call = Each.Location->getInlinedAt();
    Result.push_back(Each.IsHidden || (isa<DISubprogram>(Scope) && !Call)
                         ? Stretch{0, ~0U}
                         : Scopes.lookup({Scope, Call}));
  }
  return Result;
}
