// Reads DLHYBRID_OPTIONS.
#ifndef DLHYBRID_LIB_PLUGIN_ENVIRONMENT_H
#define DLHYBRID_LIB_PLUGIN_ENVIRONMENT_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace dlhybrid {

/// An option, and the values that it takes. We check those ourselves, since
/// LLVM's complaint starts with a program name that most hosts have not set.
struct EnvironmentOption {
  template <typename Value>
  EnvironmentOption(llvm::cl::opt<Value> &Option)
      : Option(&Option), IsNumber(std::is_same_v<Value, unsigned>) {
    if constexpr (std::is_same_v<Value, bool>)
      Words = {"true", "false", "True", "False", "TRUE", "FALSE", "1", "0"};
    if constexpr (std::is_enum_v<Value>)
      for (unsigned At = 0; At < Option.getParser().getNumOptions(); ++At)
        Words.push_back(Option.getParser().getOption(At));
  }
  EnvironmentOption(llvm::cl::list<std::string> &List)
      : Option(std::addressof(List)) {}

  llvm::cl::Option *Option;
  bool IsNumber = false;
  /// Empty if any text will do.
  std::vector<llvm::StringRef> Words;
};

/// Sets those of Options that the command line has not.
llvm::Error readEnvironment(llvm::ArrayRef<EnvironmentOption> Options);

} // namespace dlhybrid

#endif
