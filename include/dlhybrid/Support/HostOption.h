// The options of the program that loaded us.
#ifndef DLHYBRID_SUPPORT_HOSTOPTION_H
#define DLHYBRID_SUPPORT_HOSTOPTION_H

#include "dlhybrid/Support/Fatal.h"

#include "llvm/Support/CommandLine.h"

namespace dlhybrid {

/// For an option that only some hosts have. Null in the others.
template <typename Option> Option *findHostOption(llvm::StringRef Name) {
  return static_cast<Option *>(llvm::cl::getRegisteredOptions().lookup(Name));
}

template <typename Option> Option &hostOption(llvm::StringRef Name) {
  if (Option *Found = findHostOption<Option>(Name))
    return *Found;
  stopHost(llvm::createStringError("this LLVM has no option -" + Name +
                                   ", which the plugin needs"));
}

} // namespace dlhybrid

#endif
