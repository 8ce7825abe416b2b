#include "Process.h"

#include "dlhybrid/Support/Files.h"

#include "llvm/Support/Program.h"

using namespace llvm;

Expected<double> dlhybrid::execute(const Arguments &Command, StringRef Output,
                                   StringRef Log) {
  std::string Cause;
  std::optional<sys::ProcessStatistics> Usage;
  int Status = sys::ExecuteAndWait(
      Command.front(), SmallVector<StringRef>(Command.begin(), Command.end()),
      std::nullopt, {StringRef(), Output, Log}, 0, 0, &Cause, nullptr, &Usage);
  if (Status == 0 && Usage)
    return std::chrono::duration<double>(Usage->TotalTime).count();
  if (auto Complaints = expectedToOptional(readFile(Log)))
    Cause +=
        (Cause.empty() ? "" : "\n") + (*Complaints)->getBuffer().trim().str();
  if (Cause.empty())
    Cause = Command.front() + " ended with status " + std::to_string(Status);
  return createStringError(Twine(Cause));
}
