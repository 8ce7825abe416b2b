#ifndef DLHYBRID_TEST_UNIT_MODEL_MODELFILES_H
#define DLHYBRID_TEST_UNIT_MODEL_MODELFILES_H

#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Model/Network.h"
#include "dlhybrid/Support/Files.h"

#include <gtest/gtest.h>

namespace dlhybrid {

inline std::string inSourceTree(const char *Path) {
  return std::string(DLHYBRID_SOURCE_DIR "/") + Path;
}

inline std::string contentsOf(const std::string &Path) {
  return llvm::cantFail(readFile(Path))->getBuffer().str();
}

/// The contents of Inputs/version2.weights and Inputs/guided.pt.
inline Network smallGuidedNetwork() {
  Network Net = randomNetwork({16, 16, 32, 16}, 1);
  Net.Guide = std::make_shared<Network>(randomNetwork({16, 32, 32, 16}, 2));
  return Net;
}

/// As if trained before some features of each schema were appended.
inline Network networkOfFewerFeatures() {
  Network Net = randomNetwork({16, 32, 21, 11}, 3);
  Net.Guide = std::make_shared<Network>(randomNetwork({16, 16, 30, 5}, 4));
  return Net;
}

/// Whether Result is one line that names File and holds Cause.
template <typename Value>
testing::AssertionResult failsWith(llvm::Expected<Value> Result,
                                   llvm::StringRef File,
                                   llvm::StringRef Cause) {
  std::string Text = llvm::toString(Result.takeError());
  llvm::StringRef Message = Text;
  if (Message.starts_with(File) && Message.contains(Cause) &&
      !Message.contains('\n'))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is '" << Text << "'";
}

} // namespace dlhybrid

#endif
