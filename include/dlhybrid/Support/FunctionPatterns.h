// The globs by which users name functions.
#ifndef DLHYBRID_SUPPORT_FUNCTIONPATTERNS_H
#define DLHYBRID_SUPPORT_FUNCTIONPATTERNS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

#include <memory>

namespace dlhybrid {

/// A symbol without what LLVM adds to the names of clones and of static
/// functions under LTO, such as ".cold.1" or ".llvm.123".
llvm::StringRef sourceSymbol(llvm::StringRef Symbol);

/// A pattern matches a function by its symbol, by its sourceSymbol, or by its
/// demangled name with or without the parameters.
class FunctionPatterns {
public:
  /// Option only names the patterns' origin in errors.
  static llvm::Expected<FunctionPatterns>
  create(llvm::StringRef Option, llvm::ArrayRef<std::string> Texts);

  /// The texts of the patterns that match.
  llvm::SmallVector<llvm::StringRef> matching(llvm::StringRef Symbol) const;
  bool matches(llvm::StringRef Symbol) const {
    return !matching(Symbol).empty();
  }

  llvm::ArrayRef<std::string> texts() const {
    return Texts ? llvm::ArrayRef(*Texts) : llvm::ArrayRef<std::string>();
  }

private:
  /// Globs point into these, so copies share them.
  std::shared_ptr<const std::vector<std::string>> Texts;
  std::vector<llvm::GlobPattern> Globs;
};

} // namespace dlhybrid

#endif
