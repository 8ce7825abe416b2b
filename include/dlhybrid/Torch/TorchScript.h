// TorchScript files. No libtorch type shows here.
#ifndef DLHYBRID_TORCH_TORCHSCRIPT_H
#define DLHYBRID_TORCH_TORCHSCRIPT_H

#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Model/Network.h"

namespace dlhybrid {

/// A model of any kind, run by libtorch. Path only names the file in errors.
llvm::Expected<std::unique_ptr<Model>> parseTorchScript(llvm::StringRef Path,
                                                        llvm::StringRef Bytes);

llvm::Error writeTorchScript(const Network &Net, llvm::StringRef Path,
                             ModelRole Role = ModelRole::Colors);

/// Takes the weights out of a file that writeTorchScript wrote.
llvm::Expected<Network>
parseTorchScriptNetwork(llvm::StringRef Path, llvm::StringRef Bytes,
                        ModelRole Role = ModelRole::Colors);

/// Reads such a file or exported weights. An empty Path means the built-in one.
llvm::Expected<Network> readNetwork(llvm::StringRef Path, ModelRole Role);

} // namespace dlhybrid

#endif
