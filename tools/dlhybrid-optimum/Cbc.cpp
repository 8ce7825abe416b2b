#include "Cbc.h"

#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/TemporaryFolder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

/// CBC's tolerances are absolute. In this unit they are far below any price.
static constexpr double Unit = CostOfFunction >> 12;

bool Solution::holds(const Sum &Choice) const {
  double Total = 0;
  for (auto [Variable, Factor] : Choice.Factors)
    Total += Factor * Values[Variable];
  return Total > 0.5;
}

Sum IntegerProgram::addFraction(Cost Price) {
  Objective += formatv("{0} {1:f10} x{2}\n", Price < 0 ? '-' : '+',
                       std::abs(Price) / Unit, VariableCount);
  Bounds += formatv("x{0} <= 1\n", VariableCount);
  return {{{VariableCount++, 1}}};
}

Sum IntegerProgram::addBinary(Cost Price) {
  Binaries += formatv("x{0}\n", VariableCount);
  return addFraction(Price);
}

void IntegerProgram::require(const Sum &Left, StringRef Relation, int Right) {
  if (Left.Factors.empty())
    Rows += "0 x0\n";
  for (auto [Variable, Factor] : Left.Factors)
    Rows += formatv("{0} {1} x{2}\n", Factor < 0 ? '-' : '+', std::abs(Factor),
                    Variable);
  Rows += formatv("{0} {1}\n", Relation, Right);
}

static bool readCostAfter(StringRef Label, StringRef Text, Cost &Result) {
  double Number = 0;
  bool Found = to_float(getToken(Text.split(Label).second).first, Number);
  Result = std::llround(Number * Unit);
  return Found;
}

/// After the status, each line is "INDEX NAME VALUE PRICE".
static Expected<Solution> parseAnswer(StringRef Answer, StringRef Log,
                                      unsigned VariableCount) {
  auto [Status, Lines] = Answer.split('\n');
  Solution Result;
  if (Status.starts_with("Infeasible"))
    return Solution{0, 0, true, {}};
  // It may say this when its time runs out early, so it proves nothing.
  if (Status.starts_with("Integer infeasible"))
    return Result;
  Result.IsProved = Status.starts_with("Optimal");
  if (!Result.IsProved && !Status.starts_with("Stopped on"))
    return createStringError("cbc says: " + Status);
  // The log rounds to three decimals. If it has no bound, 0 is one.
  if (readCostAfter("Lower bound:", Log, Result.Bound))
    Result.Bound -= static_cast<Cost>(Unit / 1000);
  if (Status.contains("no integer solution"))
    return Result;
  if (!readCostAfter("objective value", Status, Result.Objective))
    return createStringError("cbc gave no objective: " + Status);
  if (Result.IsProved)
    Result.Bound = Result.Objective;
  Result.Values.resize(VariableCount);
  for (StringRef Line : split(Lines.rtrim(), '\n')) {
    auto [Name, Rest] = getToken(Line.split('x').second);
    unsigned Variable = 0;
    if (!to_integer(Name, Variable, 10) || Variable >= VariableCount ||
        !to_float(getToken(Rest).first, Result.Values[Variable]))
      return createStringError("cbc wrote a line that is no value: " + Line);
  }
  return Result;
}

Expected<Solution> IntegerProgram::solve(unsigned Seconds) const {
  ErrorOr<std::string> Cbc = sys::findProgramByName("cbc");
  if (!Cbc)
    return createStringError("cbc is not on the PATH; install coinor-cbc");
  TemporaryFolder Folder;
  if (Error Failure = Folder.create())
    return std::move(Failure);
  std::string Input = Folder.path("program.lp"), Output = Folder.path("answer"),
              LogPath = Folder.path("log"), Limit = utostr(Seconds), Cause;
  if (Error Failure = writeFile(
          Input, "Minimize\ncost: " + Objective + "Subject To\n" + Rows +
                     "Bounds\n" + Bounds + "Binaries\n" + Binaries + "End\n"))
    return std::move(Failure);
  // CBC looks at its clock only between steps, which can be long.
  unsigned Deadline = 4 * Seconds + 20;
  // On these programs, preprocessing and heuristics take more than they save.
  if (sys::ExecuteAndWait(*Cbc,
                          {*Cbc, Input, "seconds", Limit, "preprocess", "off",
                           "heuristics", "off", "solve", "solution", Output},
                          std::nullopt, {StringRef(), LogPath, LogPath},
                          Deadline, 0, &Cause))
    return createStringError("cbc failed" +
                             (Cause.empty() ? "" : ": " + Cause));
  std::unique_ptr<MemoryBuffer> Answer, Log;
  if (Error Failure = joinErrors(readFile(Output).moveInto(Answer),
                                 readFile(LogPath).moveInto(Log)))
    return createStringError("cbc gave no answer: " +
                             toString(std::move(Failure)));
  return parseAnswer(Answer->getBuffer(), Log->getBuffer(), VariableCount);
}
