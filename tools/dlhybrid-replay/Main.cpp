#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Solver.h"
#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Paper/Drawing.h"
#include "dlhybrid/Replay/Drawing.h"
#include "dlhybrid/Replay/Report.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/FunctionPatterns.h"
#include "dlhybrid/Support/Tool.h"

#include <ctime>

using namespace dlhybrid;
using namespace llvm;

namespace {

enum class PredictorKind { Lstm, Heuristic };

cl::OptionCategory Category("Options");

cl::list<std::string> Inputs(cl::Positional, cl::cat(Category),
                             cl::desc("<dump or folder of dumps>..."));
cl::opt<unsigned> Effort(
    "effort", cl::cat(Category), cl::init(DefaultEffort),
    cl::value_desc("0..3"),
    cl::desc("How long to search; 0 only predicts and corrects (default 1)"));
cl::opt<PredictorKind> Predictor(
    "predictor", cl::cat(Category),
    cl::desc("What predicts the colors and guides the search"),
    cl::values(clEnumValN(PredictorKind::Lstm, "lstm", "The model (default)"),
               clEnumValN(PredictorKind::Heuristic, "heuristic",
                          "A hand-written rule")));
cl::opt<std::string> ModelPath("model", cl::cat(Category),
                               cl::value_desc("file"),
                               cl::desc("TorchScript or exported weights, in "
                                        "place of the built-in model"));
cl::opt<std::string>
    FunctionGlob("function", cl::cat(Category), cl::init("*"),
                 cl::value_desc("glob"),
                 cl::desc("Only the functions with this name, mangled or not"));
cl::opt<bool> Json("json", cl::cat(Category),
                   cl::desc("Print a line of JSON for each row"));
cl::opt<bool> TotalOnly("total", cl::cat(Category),
                        cl::desc("Print only the total"));
cl::opt<bool>
    PrintText("print", cl::cat(Category),
              cl::desc("Print each problem and its plan as text, in place of "
                       "the table. The text is an input too"));
cl::opt<std::string>
    GraphPath("draw-graph", cl::cat(Category), cl::value_desc("file"),
              cl::desc("Draw one function's interference graph, as NAME.dot "
                       "or NAME.svg"));
cl::opt<std::string>
    RangesPath("draw-ranges", cl::cat(Category), cl::value_desc("file"),
               cl::desc("Draw one function's live ranges over the registers, "
                        "as NAME.svg"));

Error checkOptions() {
  if (Inputs.empty())
    return createStringError(
        "no input; name a dump or a folder, or see --help");
  if (Effort > MaxEffort)
    return createStringError("--effort=%u: the effort is 0 to %u",
                             Effort.getValue(), MaxEffort);
  if (ModelPath.getNumOccurrences() && Predictor != PredictorKind::Lstm)
    return createStringError("--model applies only to --predictor=lstm");
  if (PrintText && (Json || TotalOnly))
    return createStringError("--print cannot go with --json or --total");
  if (GraphPath.getNumOccurrences() && !isDrawingName(GraphPath))
    return createStringError("--draw-graph=" + GraphPath +
                             ": the name must end in .dot or .svg");
  if (RangesPath.getNumOccurrences() && !isSvgName(RangesPath))
    return createStringError("--draw-ranges=" + RangesPath +
                             ": the name must end in .svg");
  return Error::success();
}

Error writeGraph(const Problem &Task, const Plan &Result) {
  Expected<std::string> Picture = drawInterferenceGraph(Task, Result);
  return Picture ? writeDrawing(GraphPath, *Picture)
                 : fileError(GraphPath, toString(Picture.takeError()));
}

class Replayer {
public:
  Replayer(const Model *Chosen, FunctionPatterns Names)
      : Engine(Chosen), Names(std::move(Names)) {}

  /// A file that fails is reported, and the rest go on.
  int run() {
    for (const std::string &Input : Inputs) {
      std::vector<std::string> Files;
      note(findProblemFiles(Input).moveInto(Files));
      for (const std::string &File : Files)
        note(replay(File));
    }
    if (!PrintText)
      Report.finish();
    if (Replayed)
      draw();
    else if (!Status)
      note(createStringError("no function matches --function=" + FunctionGlob));
    return Status;
  }

private:
  void note(Error Outcome) { Status |= reportOutcome(std::move(Outcome)); }

  Error replay(StringRef File) {
    Expected<Problem> Task = readProblem(File);
    if (!Task || !Names.matches(Task->Name))
      return Task.takeError();
    // A report of a crash needs the problem most.
    if (PrintText)
      (outs() << printProblem(*Task)).flush();
    AllocatorOptions Options;
    Options.Effort = Effort;
    std::clock_t Start = std::clock();
    Expected<Allocation> Outcome = Engine.solve(*Task, Options);
    double Seconds = static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC;
    if (!Outcome)
      return fileError(File, toString(Outcome.takeError()));
    if (Outcome->Impossible != NoId)
      return fileError(File, "the instruction at position " +
                                 Twine(Task->Operands[Outcome->Impossible].At) +
                                 " needs more registers than there are");
    if (PrintText) {
      outs() << printPlan(*Task, Outcome->Result);
    } else {
      Figures Row = countFigures(*Task, *Outcome);
      Row.Seconds = Seconds;
      Report.add(File, *Task, Row);
    }
    ++Replayed;
    LastTask = std::move(*Task);
    LastPlan = std::move(Outcome->Result);
    return Error::success();
  }

  void draw() {
    if (Replayed > 1 && !(GraphPath.empty() && RangesPath.empty()))
      return note(createStringError("a drawing shows one function, and there "
                                    "are %u; name one dump, or use --function",
                                    Replayed));
    if (!GraphPath.empty())
      note(writeGraph(LastTask, LastPlan));
    if (!RangesPath.empty())
      note(writeFile(RangesPath, drawLiveRanges(LastTask, LastPlan)));
  }

  Solver Engine;
  FunctionPatterns Names;
  ReplayReport Report{outs(), {Json, TotalOnly}};
  Problem LastTask;
  Plan LastPlan;
  unsigned Replayed = 0;
  int Status = 0;
};

} // namespace

int main(int Argc, char **Argv) {
  parseToolOptions(Argc, Argv,
                   "Allocates the functions that -dlhybrid-dump wrote again, "
                   "and shows the result.\n",
                   &Category);
  if (Error Misuse = checkOptions())
    return reportOutcome(std::move(Misuse));
  auto Names = FunctionPatterns::create("--function", FunctionGlob.getValue());
  if (!Names)
    return reportOutcome(Names.takeError());
  std::unique_ptr<Model> Loaded;
  if (ModelPath.getNumOccurrences())
    if (Error Failure = loadModel(ModelPath).moveInto(Loaded))
      return reportOutcome(std::move(Failure));
  const Model *Lstm = Loaded ? Loaded.get() : &builtinModel();
  return Replayer(Predictor == PredictorKind::Lstm ? Lstm : nullptr, *Names)
      .run();
}
