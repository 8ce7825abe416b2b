#ifndef DLHYBRID_LIB_TORCH_SCRIPTSCORER_H
#define DLHYBRID_LIB_TORCH_SCRIPTSCORER_H

#include "Script.h"
#include "dlhybrid/Model/Model.h"

namespace dlhybrid {

constexpr llvm::StringLiteral ScorerKind = "scorer",
                              FrequencyKind = "frequencies";

/// Checks that Module has the scorer interface, by running it.
llvm::Expected<std::unique_ptr<Model>>
createScorerModel(const torch::jit::Module &Module, llvm::StringRef Path,
                  ModelRole Role);

} // namespace dlhybrid

#endif
