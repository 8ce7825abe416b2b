#include "Remarks/SpillRemarks.h"
#include "Remarks/SpillCauses.h"

#include "dlhybrid/Support/Numbers.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace dlhybrid;
using namespace llvm;
using NV = DiagnosticInfoOptimizationBase::Argument;

namespace {

constexpr size_t SpillsPerFunction = 8, LongestList = 32, LongestName = 20;

std::string counted(size_t Number, StringRef Noun) {
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

std::string listed(ArrayRef<std::string> Items) {
  std::string List = join(Items.take_front(LongestList), ", ");
  if (Items.size() > LongestList)
    List += formatv(" and {0} more", Items.size() - LongestList);
  return List;
}

std::string lineName(const DILocation *Where) {
  if (!Where)
    return "an unknown line";
  return printableText(sys::path::filename(Where->getFilename())) + ":" +
         utostr(Where->getLine());
}

/// A function's name without its scopes, template arguments and parameters.
std::string shortName(StringRef Symbol) {
  std::string Name = Symbol.str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Name.c_str()) || !Demangler.isFunction())
    return shortText(Name, LongestName);
  std::unique_ptr<char, decltype(&std::free)> Base(
      Demangler.getFunctionBaseName(nullptr, nullptr), std::free);
  return shortText(Base.get(), LongestName);
}

class Explainer {
public:
  explicit Explainer(const Extraction &Source)
      : Source(Source), Task(Source.Task) {}

  /// The remark points at the cause.
  MachineOptimizationRemarkMissed explain(const Spill &Spilled) const {
    Position At = positionOf(Spilled.Cause.At);
    const DILocation *Where = lineNear(At, /*LooksBack=*/false);
    MachineOptimizationRemarkMissed Remark("dlhybrid", "Spill", DebugLoc(Where),
                                           Source.Positions.Sites[At].Block);
    Remark << subjectOf(Spilled.Value, Where) + " spills" +
                  summaryOf(Spilled.Cause) + ": "
           << NV("Accesses", groupedNumber(Spilled.Frequency))
           << (groupedNumber(Spilled.Frequency) == "1" ? " access per call"
                                                       : " accesses per call")
           << DiagnosticInfoOptimizationBase::setExtraArgs();
    addDetails(Remark, Spilled);
    return Remark;
  }

private:
  std::string subjectOf(ValueId Id, const DILocation *Where) const {
    if (StringRef Name = nameOf(Id); !Name.empty())
      return "'" + shortText(Name, LongestName) + "'";
    const DILocation *Defined = definitionOf(Id);
    if (!Defined || !Where)
      return "a value in " + shortName(Task.Name);
    StringRef File = Defined->getFilename();
    return "a value from " +
           (File == Where->getFilename()
                ? "line "
                : shortText(sys::path::filename(File), LongestName) + ":") +
           utostr(Defined->getLine());
  }

  std::string summaryOf(const SpillCause &Cause) const {
    if (Cause.IsCall) {
      StringRef Callee = calleeAt(positionOf(Cause.At));
      return " across " +
             (Callee.empty() ? "a call" : shortName(Callee) + "()");
    }
    if (Cause.Live.size() <= Cause.Registers)
      return ", as copies would cost more";
    return ", " + counted(Cause.Live.size(), "value") + " for " +
           counted(Cause.Registers, "register");
  }

  void addDetails(DiagnosticInfoOptimizationBase &Remark,
                  const Spill &Spilled) const {
    if (StringRef Name = nameOf(Spilled.Value); !Name.empty())
      Remark << ". '" << NV("Variable", printableText(Name)) << "'";
    else
      Remark << ". The value from "
             << NV("Definition", lineName(definitionOf(Spilled.Value)));
    Remark << " in " << NV("Function", printableText(demangle(Task.Name)))
           << " is stored at "
           << NV("Stores", linesOf(Spilled, /*OfStores=*/true))
           << "; reloaded at "
           << NV("Reloads", linesOf(Spilled, /*OfStores=*/false)) << "; ";
    addCause(Remark, Spilled.Cause);
  }

  StringRef nameOf(ValueId Id) const {
    return Id < Task.ValueNames.size() ? StringRef(Task.ValueNames[Id]) : "";
  }

  const DILocation *lineAt(Position At) const {
    const MachineInstr *MI = Source.Positions.Sites[At].First;
    return MI && MI->getDebugLoc() && MI->getDebugLoc().getLine()
               ? MI->getDebugLoc().get()
               : nullptr;
  }

  /// Copies and merged code have no line, and take the nearest one. Code in the
  /// same block is nearest.
  const DILocation *lineNear(Position At, bool LooksBack) const {
    const auto &Sites = Source.Positions.Sites;
    for (bool StaysInBlock : {true, false})
      for (int Step : {LooksBack ? -1 : 1, LooksBack ? 1 : -1})
        for (Position Next = At;
             Next < Sites.size() &&
             (!StaysInBlock || Sites[Next].Block == Sites[At].Block);
             Next += Step)
          if (const DILocation *Line = lineAt(Next))
            return Line;
    return nullptr;
  }

  /// A store belongs to the code before it, and a reload to the code after.
  const DILocation *locate(const SlotAccess &Access) const {
    bool FollowsCode = Access.IsStore && !Access.IsFolded;
    return lineNear(Access.At - FollowsCode, Access.IsStore);
  }

  const DILocation *definitionOf(ValueId Id) const {
    const dlhybrid::Value &Defined = Task.Values[Id];
    for (OperandId Index : seq(Defined.FirstOperand, Defined.EndOperand))
      if (const DILocation *Line = lineAt(Task.Operands[Index].At))
        return Line;
    return lineNear(Task.Operands[Defined.FirstOperand].At,
                    /*LooksBack=*/false);
  }

  /// The hottest line comes first.
  std::string linesOf(const Spill &Spilled, bool OfStores) const {
    std::vector<SlotAccess> Accesses = Spilled.Accesses;
    stable_sort(Accesses, [](const auto &A, const auto &B) {
      return A.Frequency > B.Frequency;
    });
    std::vector<std::string> Lines;
    std::set<std::string> Seen;
    for (const SlotAccess &Access : Accesses)
      if (Access.IsStore == OfStores)
        if (auto [Line, IsNew] = Seen.insert(lineName(locate(Access))); IsNew)
          Lines.push_back(*Line);
    return Lines.empty() ? "no line" : listed(Lines);
  }

  /// Variables come first, and then the compiler's own values by their lines.
  std::string namesOf(ArrayRef<ValueId> Values) const {
    MapVector<std::string, size_t, std::map<std::string, unsigned>> Named,
        Unnamed;
    for (ValueId Id : Values)
      if (StringRef Name = nameOf(Id); !Name.empty())
        ++Named[printableText(Name)];
      else
        ++Unnamed[lineName(definitionOf(Id))];
    std::vector<std::string> Items;
    for (const auto &[Name, Count] : Named)
      Items.push_back(
          Count == 1 ? Name : formatv("{0} ({1} values)", Name, Count).str());
    for (const auto &[Line, Count] : Unnamed)
      Items.push_back(counted(Count, "value") + " from " + Line);
    return listed(Items);
  }

  StringRef calleeAt(Position At) const {
    StringRef Callee;
    Source.Positions.Sites[At].forEachOperand([&](const MachineOperand &MO) {
      if (MO.isSymbol())
        Callee = MO.getSymbolName();
      else if (MO.isGlobal() && MO.getGlobal()->getValueType()->isFunctionTy())
        Callee = MO.getGlobal()->getName();
    });
    return Callee;
  }

  void addCause(DiagnosticInfoOptimizationBase &Remark,
                const SpillCause &Cause) const {
    Position At = positionOf(Cause.At);
    size_t Live = Cause.Live.size();
    NV Line("CauseLine", lineName(lineNear(At, /*LooksBack=*/false)));
    if (!Cause.IsCall)
      Remark << "at " << Line << ", ";
    else if (StringRef Callee = calleeAt(At); !Callee.empty())
      Remark << "it crosses the call to '"
             << NV("Callee", printableText(demangle(Callee))) << "' at " << Line
             << ", where ";
    else
      Remark << "it crosses the call at " << Line << ", where ";
    Remark << NV("LiveValues", Live)
           << (Live == 1 ? " value is" : " values are") << " live for "
           << NV("Registers", Cause.Registers)
           << (Cause.IsCall ? " preserved" : "")
           << (Cause.Registers == 1 ? " register" : " registers");
    if (Cause.FixedRegisters)
      Remark << " (the code itself takes "
             << NV("FixedRegisters", Cause.FixedRegisters) << " more)";
    if (Live <= Cause.Registers)
      Remark << (Cause.IsCall
                     ? ", but saving one would cost more"
                     : ", but moving them to free one would cost more");
    Remark << ": " << NV("Live", namesOf(Cause.Live));
  }

  const Extraction &Source;
  const Problem &Task;
};

} // namespace

SpillRemarks::SpillRemarks(const FunctionContext &Context,
                           MachineOptimizationRemarkEmitter &Emitter,
                           const Extraction &Source, const Plan &Chosen)
    : Emitter(Emitter) {
  // The problem's own frequencies count a rare loop for more than it runs.
  auto Runs = [&](Position At) {
    return Context.Frequencies.getBlockFreqRelativeToEntryBlock(
        Source.Positions.Sites[At].Block);
  };
  if (Emitter.allowExtraAnalysis("dlhybrid"))
    for (const Spill &Each :
         findCostliestSpills(Source.Task, Chosen, Runs, SpillsPerFunction))
      Remarks.push_back(Explainer(Source).explain(Each));
}

void SpillRemarks::emit() {
  for (MachineOptimizationRemarkMissed &Remark : Remarks)
    Emitter.emit(Remark);
}
