// How loadModel hands TorchScript to libDLHybridTorch.so.
#ifndef DLHYBRID_MODEL_TORCHENTRY_H
#define DLHYBRID_MODEL_TORCHENTRY_H

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <string>

namespace dlhybrid {

class Model;

/// TorchScript is a zip archive.
inline bool looksLikeTorchScript(llvm::StringRef Bytes) {
  return Bytes.starts_with("PK\3\4");
}

} // namespace dlhybrid

/// Makes a model of the TorchScript in Bytes, or sets Failure.
extern "C" [[gnu::visibility("default")]] void
dlhybridLoadTorchScript(llvm::StringRef Path, llvm::StringRef Bytes,
                        std::unique_ptr<dlhybrid::Model> &Result,
                        std::string &Failure);

#endif
