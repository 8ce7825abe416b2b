#include "Debug/Variables.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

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
      Statements[&MI] = {Id, describe(MI, Id, Machine), IsAssignment};
    }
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
    Result.push_back(isa<DISubprogram>(Scope) && !Call
                         ? Stretch{0, ~0U}
                         : Scopes.lookup({Scope, Call}));
  }
  return Result;
}
