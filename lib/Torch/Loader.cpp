// Opens a TorchScript model of any kind.
#include "PaperNetwork.h"
#include "Script.h"
#include "ScriptScorer.h"
#include "dlhybrid/Torch/TorchScript.h"

using namespace dlhybrid;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

static Expected<std::unique_ptr<Model>>
createModel(const torch::jit::Module &Module, StringRef Path) {
  std::optional<std::string> Kind = declaredKind(Module);
  if (!Kind)
    return fileError(Path, Twine("TorchScript, but not a DLHybrid model: it "
                                 "has no string attribute ") +
                               KindAttribute);
  if (*Kind == ScorerKind)
    return createScorerModel(Module, Path, ModelRole::Colors);
  if (*Kind == FrequencyKind)
    return createScorerModel(Module, Path, ModelRole::Frequencies);
  if (*Kind == ColorerKind)
    return createColorerModel(Module, Path);
  return fileError(Path, "unknown kind of model '" + *Kind + "'");
}

Expected<std::unique_ptr<Model>> dlhybrid::parseTorchScript(StringRef Path,
                                                            StringRef Bytes) {
  Expected<torch::jit::Module> Module = loadScript(Path, Bytes);
  if (!Module)
    return Module.takeError();
  return catchTorchErrors(Path, [&] { return createModel(*Module, Path); });
}
