// What to compile, from the inputs that a user names.
#ifndef DLHYBRID_COMPARE_JOBS_H
#define DLHYBRID_COMPARE_JOBS_H

#include "dlhybrid/Compare/CompileCommand.h"

namespace dlhybrid {

/// One file to compile.
struct CompileJob {
  /// The file as the user knows it.
  std::string Name;
  /// Its absolute path.
  std::string Path;
  /// Where relative paths in Flags start; empty for the current folder.
  std::string Directory;
  Arguments Flags;
  /// LLVM IR goes to llc and takes no Flags; source goes to clang.
  bool IsIR = false;
  /// Flags were written for another compiler, so clang may lack some.
  bool HasForeignFlags = false;
  /// Why the file cannot be compiled, where that is known already.
  std::string Fault;
  /// The path as the command has it, which static functions' names in a profile
  /// depend on. Empty for Path.
  std::string Spelling;
  /// DLHybrid's options in the build's own flags.
  Arguments OurOptions;
};

/// Each input is a C or C++ file, LLVM IR, a compilation database, or a folder
/// that holds a compile_commands.json. Every source file gets Flags too. A file
/// that is listed twice gets one job.
llvm::Expected<std::vector<CompileJob>>
collectJobs(llvm::ArrayRef<std::string> Inputs,
            llvm::ArrayRef<std::string> Flags);

} // namespace dlhybrid

#endif
