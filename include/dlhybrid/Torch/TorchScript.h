// TorchScript files. No libtorch type shows here.
#ifndef DLHYBRID_TORCH_TORCHSCRIPT_H
#define DLHYBRID_TORCH_TORCHSCRIPT_H

#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Model/Network.h"

namespace dlhybrid {

/// A model of any kind, run by libtorch. Path only names the file in errors.
llvm::Expected<std::unique_ptr<Model>> parseTorchScript(llvm::StringRef Path,
                                                        llvm::StringRef Bytes);

llvm::Error writeTorchScript(const Network &Net, llvm::StringRef Path);

/// Takes the weights out of a file that writeTorchScript wrote.
llvm::Expected<Network> parseTorchScriptNetwork(llvm::StringRef Path,
                                                llvm::StringRef Bytes);

/// The same two for a network that predicts frequencies.
llvm::Error writeFrequencyScript(const Network &Net, llvm::StringRef Path);
llvm::Expected<Network> parseFrequencyScript(llvm::StringRef Path,
                                             llvm::StringRef Bytes);

} // namespace dlhybrid

#endif
