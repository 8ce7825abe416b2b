// How often each labelled instruction ran. One compilation reads the profile
// and records this table. The compilations that are measured see only the
// table, so the profile judges their code without changing it.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_COUNTTABLE_H
#define DLHYBRID_LIB_COMPARE_PROBE_COUNTTABLE_H

#include "Labels.h"

#include "llvm/Support/Error.h"

#include <unordered_map>

namespace dlhybrid {

class CountTable {
public:
  /// Unit has been labelled, and then given a profile's branch weights.
  static CountTable record(llvm::Module &Unit, bool IsFromFrontEnd);

  static llvm::Expected<CountTable> read(llvm::StringRef Path);
  llvm::Error write(llvm::StringRef Path) const;

  /// How often a function was called, wherever it has been inlined since.
  std::optional<double> calls(llvm::StringRef Function) const;

  struct Entry {
    uint64_t Key;
    double Count;
    /// How many of the label's callers, from the outermost, Key leaves out.
    size_t Skipped;
  };

  /// The instruction's count in all calls of the function that held it when the
  /// table was recorded.
  std::optional<Entry> find(const llvm::DILocation *Label) const;

  /// Its count here: inlined code gets its call's share of the callee's counts.
  std::optional<double> countOf(const llvm::DILocation *Label) const;

private:
  std::unordered_map<uint64_t, double> Counts;
};

} // namespace dlhybrid

#endif
