// Problem dumps. ProblemFile.cpp gives the layout.
#ifndef DLHYBRID_ALLOCATOR_PROBLEMFILE_H
#define DLHYBRID_ALLOCATOR_PROBLEMFILE_H

#include "dlhybrid/Allocator/Problem.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

constexpr llvm::StringLiteral ProblemFileExtension = ".dlhp";

std::string serializeProblem(const Problem &Input);

/// Whether the bytes begin like a dump of any version, or like the text form.
bool looksLikeProblem(llvm::StringRef Bytes);

/// Reads either form. Path is only for errors. What it returns is safe to
/// allocate.
llvm::Expected<Problem> parseProblem(llvm::StringRef Bytes,
                                     llvm::StringRef Path);

llvm::Expected<Problem> readProblem(llvm::StringRef Path);

/// Writes a dump into Folder, which it creates if need be. The name comes from
/// the function and the contents, so that many compilers can share the folder.
llvm::Error dumpProblem(const Problem &Input, llvm::StringRef Folder);

/// Path itself if it is a file, else the dumps under it, sorted.
llvm::Expected<std::vector<std::string>> findProblemFiles(llvm::StringRef Path);

/// Checks all that the allocator takes for granted.
llvm::Error validateProblem(const Problem &Input);

} // namespace dlhybrid

#endif
