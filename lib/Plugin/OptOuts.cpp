#include "OptOuts.h"
#include "Options.h"

#include "dlhybrid/CodeGen/Served.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"

#include <atomic>

using namespace dlhybrid;
using namespace llvm;
using NV = DiagnosticInfoOptimizationBase::Argument;

namespace {

constexpr StringLiteral Annotation = "dlhybrid_skip";

/// Clang files a plugin's own kind of warning under -Wbackend-plugin.
class PluginWarning final : public DiagnosticInfo {
public:
  explicit PluginWarning(std::string Text)
      : DiagnosticInfo(getNextAvailablePluginDiagnosticKind(), DS_Warning),
        Text(std::move(Text)) {}
  void print(DiagnosticPrinter &Out) const override { Out << Text; }

private:
  std::string Text;
};

auto definitions(const Module &Unit) {
  return make_filter_range(
      Unit, [](const Function &F) { return !F.isDeclarationForLinker(); });
}

/// Each entry of the table starts with a global and its annotation's text.
void markAnnotated(Module &Unit) {
  GlobalVariable *Table = Unit.getNamedGlobal("llvm.global.annotations");
  if (!Table || !Table->hasInitializer())
    return;
  for (llvm::Value *Element : Table->getInitializer()->operands()) {
    auto *Entry = dyn_cast<ConstantStruct>(Element);
    StringRef Text;
    if (!Entry || Entry->getNumOperands() < 2 ||
        !getConstantStringInfo(Entry->getOperand(1), Text) ||
        Text != Annotation)
      continue;
    if (auto *F = dyn_cast<Function>(
            Entry->getOperand(0)->stripPointerCastsAndAliases()))
      markSkipped(*F, "its annotation");
  }
}

bool isDevice(const Triple &Target) {
  return Target.isNVPTX() || Target.isAMDGPU() || Target.isSPIROrSPIRV() ||
         Target.isDXIL();
}

void remarkOnIdlePatterns(const Module &Unit, StringRef Option,
                          const FunctionPatterns &Patterns) {
  StringSet<> Matched;
  for (const Function &F : definitions(Unit))
    Matched.insert_range(Patterns.matching(F.getName()));
  for (StringRef Text : Patterns.texts())
    if (!Matched.contains(Text))
      Unit.getContext().diagnose(
          OptimizationRemark("dlhybrid", "UnmatchedPattern",
                             &*definitions(Unit).begin())
          << Option << "=" << NV("Pattern", Text) << " matches no function in "
          << NV("File", Unit.getSourceFileName()));
}

} // namespace

void dlhybrid::markSkipped(Function &F, StringRef Reason) {
  if (!F.isDeclaration() && !F.hasFnAttribute(SkipAttribute))
    F.addFnAttr(SkipAttribute, Reason);
}

void dlhybrid::markAllSkipped(Module &Unit, StringRef Reason) {
  for (Function &F : Unit)
    markSkipped(F, Reason);
}

void dlhybrid::markOptOuts(Module &Unit) {
  if (isDevice(Unit.getTargetTriple()))
    return;
  markAnnotated(Unit);
  for (Function &F : Unit)
    if (!F.isDeclaration())
      for (StringRef Text : pluginOptions().Skip.matching(F.getName()))
        markSkipped(F, ("-dlhybrid-skip=" + Text).str());
}

void dlhybrid::warnOfOtherTarget(Module &Unit, const Triple &Target) {
  if (isSupportedTarget(Target) || isDevice(Target))
    return;
  static std::atomic<bool> HasWarned;
  bool IsNews = any_of(definitions(Unit), [](const Function &F) {
    return !F.hasFnAttribute(SkipAttribute);
  });
  if (IsNews && !pluginOptions().Quiet && !HasWarned.exchange(true))
    Unit.getContext().diagnose(PluginWarning(
        ("DLHybrid serves x86-64 and AArch64, and leaves " +
         Target.getArchName() +
         " to LLVM's allocator; -dlhybrid-quiet turns this warning off")
            .str()));
  markAllSkipped(Unit, "the target");
}

void dlhybrid::remarkOnOptOuts(const Module &Unit) {
  LLVMContext &Context = Unit.getContext();
  bool IsWanted = Context.getLLVMRemarkStreamer() ||
                  Context.getDiagHandlerPtr()->isAnyRemarkEnabled("dlhybrid");
  if (!IsWanted || definitions(Unit).empty())
    return;
  for (const Function &F : definitions(Unit))
    if (Attribute Mark = F.getFnAttribute(SkipAttribute); Mark.isValid())
      Context.diagnose(OptimizationRemark("dlhybrid", "Skipped", &F)
                       << NV("Function", demangle(F.getName()))
                       << " is left to LLVM's allocator by "
                       << NV("Reason", Mark.getValueAsString()));
  const PluginOptions &Options = pluginOptions();
  remarkOnIdlePatterns(Unit, "-dlhybrid-skip", Options.Skip);
  remarkOnIdlePatterns(Unit, "-dlhybrid-simplest", Options.Simplest);
}
