// What all kinds of TorchScript model have in common.
#ifndef DLHYBRID_LIB_TORCH_SCRIPT_H
#define DLHYBRID_LIB_TORCH_SCRIPT_H

#include "dlhybrid/Support/Files.h"

#include <torch/csrc/jit/api/module.h>

namespace dlhybrid {

constexpr const char *KindAttribute = "dlhybrid_kind";

/// The line of a libtorch message that gives the cause, without its traces.
std::string causeOf(const std::exception &Thrown);

/// Calls Action, which returns an Error or an Expected. An exception must not
/// reach LLVM's code, so it becomes an error that names Path.
template <typename Function>
auto catchTorchErrors(llvm::StringRef Path, Function Action)
    -> decltype(Action()) {
  try {
    return Action();
  } catch (const std::exception &Thrown) {
    return fileError(Path, causeOf(Thrown));
  }
}

/// Checks the CRC of each member of a model's or a checkpoint's zip archive.
llvm::Error checkArchive(llvm::StringRef Path, llvm::StringRef Bytes);

llvm::Expected<torch::jit::Module> loadScript(llvm::StringRef Path,
                                              llvm::StringRef Bytes);
llvm::Error saveScript(const torch::jit::Module &Module, llvm::StringRef Path);

/// Sets the attributes by which a file says what it is.
void declareKind(torch::jit::Module &Module, llvm::StringRef Kind,
                 int64_t Version);
std::optional<std::string> declaredKind(const torch::jit::Module &Module);
llvm::Error checkVersion(const torch::jit::Module &Module, llvm::StringRef Path,
                         int64_t Version);

} // namespace dlhybrid

#endif
