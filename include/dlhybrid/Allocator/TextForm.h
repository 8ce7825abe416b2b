// Problems and plans as text, for tests and bug reports. ProblemText.cpp gives
// the syntax. One text may hold a problem and then its plan.
#ifndef DLHYBRID_ALLOCATOR_TEXTFORM_H
#define DLHYBRID_ALLOCATOR_TEXTFORM_H

#include "dlhybrid/Allocator/Plan.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

/// Input must pass validateProblem(). Parsing gives back exactly the same,
/// except that each value's stays are sorted and merged.
std::string printProblem(const Problem &Input);
std::string printPlan(const Problem &Input, const Plan &Result);

/// As they are shown: in program order, and as few as possible.
std::vector<Stay> tidyStays(std::vector<Stay> Stays);

/// Whether the text's first record is a problem's.
bool looksLikeProblemText(llvm::StringRef Text);

/// Path is only for errors. What it returns is safe to allocate.
llvm::Expected<Problem> parseProblemText(llvm::StringRef Text,
                                         llvm::StringRef Path);

/// The plan names only values, registers and positions that Input has, but
/// need not be legal.
llvm::Expected<Plan> parsePlanText(const Problem &Input, llvm::StringRef Text,
                                   llvm::StringRef Path);

/// For a debugger: these print to standard error.
void dump(const Problem &Input);
void dump(const Problem &Input, const Plan &Result);

} // namespace dlhybrid

#endif
