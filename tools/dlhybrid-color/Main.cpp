#include "dlhybrid/Graph/GraphColorer.h"
#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Paper/Drawing.h"
#include "dlhybrid/Paper/GraphFile.h"
#include "dlhybrid/Paper/Greedy.h"
#include "dlhybrid/Paper/Report.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/Tool.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace dlhybrid;
using namespace llvm;

namespace {
enum class PredictorKind { Lstm, OneColor, Dsatur };
} // namespace

static cl::OptionCategory Category("Options");
static cl::list<std::string> Inputs(cl::Positional, cl::desc("FILE..."),
                                    cl::cat(Category));
static cl::opt<bool> Json("json", cl::desc("Print a line of JSON per graph"),
                          cl::cat(Category));
static cl::opt<bool>
    NoRefine("no-refine", cl::desc("Stop after correction, as the paper does"),
             cl::cat(Category));
static cl::opt<unsigned> MillionSteps(
    "budget", cl::init(400),
    cl::desc("Work to refine each graph, in millions of steps (default 400)"),
    cl::cat(Category));
static cl::opt<std::string>
    ModelPath("model", cl::value_desc("file"),
              cl::desc("A model of the paper's kind (default: paper.pt)"),
              cl::cat(Category));
static cl::opt<PredictorKind> Predictor(
    "predictor", cl::desc("What makes the first colouring"),
    cl::values(clEnumValN(PredictorKind::Lstm, "lstm", "The model (default)"),
               clEnumValN(PredictorKind::OneColor, "one-color",
                          "One colour for all nodes"),
               clEnumValN(PredictorKind::Dsatur, "dsatur", "DSATUR")),
    cl::cat(Category));
static cl::opt<std::string> DrawingPath(
    "draw", cl::value_desc("file"),
    cl::desc("Draw before and after correction, as NAME.dot or NAME.svg; "
             "later graphs go to NAME-2, NAME-3..."),
    cl::cat(Category));

static std::string findShippedModel(const char *Argv0) {
  SmallString<128> Path(sys::fs::getMainExecutable(Argv0, &Category));
  sys::path::append(Path, "../../share/dlhybrid/models/paper.pt");
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

static Expected<std::unique_ptr<Model>> loadPaperModel(StringRef Path) {
  Expected<std::unique_ptr<Model>> Loaded = loadModel(Path);
  if (Loaded && !(*Loaded)->graphColorer())
    return fileError(Path, "this model scores registers and cannot colour a "
                           "plain graph; use one from dlhybrid-train --paper");
  return Loaded;
}

static Error checkOptions() {
  if (!DrawingPath.empty() && !isDrawingName(DrawingPath))
    return fileError(DrawingPath, "a drawing's name must end in .dot or .svg");
  if (!ModelPath.empty() && Predictor != PredictorKind::Lstm)
    return createStringError("--model applies only to --predictor=lstm");
  if (Inputs.empty() && sys::Process::StandardInIsUserInput())
    return createStringError("no input; name a file, or see --help");
  return Error::success();
}

namespace {

class Batch {
public:
  explicit Batch(std::string ModelFile) : ModelFile(std::move(ModelFile)) {}

  /// A file that fails is reported, and the rest go on.
  int run(ArrayRef<std::string> Paths) {
    int Status = 0;
    for (const std::string &Path : Paths)
      if (!ModelIsUnusable)
        Status |= reportOutcome(colorFile(Path));
    Table.printTotal();
    return Status;
  }

private:
  Error colorFile(StringRef Path) {
    auto File = readTextFile(Path);
    if (!File)
      return File.takeError();
    return parseGraphFile(
        (*File)->getBuffer(), Path == "-" ? "<stdin>" : Path,
        [&](const Graph &G, const Twine &Name) { return color(G, Name.str()); },
        reportWarning);
  }

  Error color(const Graph &G, StringRef Name) {
    Expected<Coloring> Predicted = predict(G);
    if (!Predicted)
      return Predicted.takeError();
    std::optional<Budget> Refinement;
    if (!NoRefine)
      Refinement.emplace(MillionSteps * uint64_t(1000000));
    ColoringStages Stages = completeColoring(G, *Predicted, Refinement);
    if (Json)
      printJsonReport(outs(), Name, G, Stages);
    else
      Table.addRow(Name, G, Stages);
    outs().flush();
    return DrawingPath.empty() ? Error::success() : draw(G, Name, Stages);
  }

  Expected<Coloring> predict(const Graph &G) {
    if (Predictor == PredictorKind::OneColor)
      return Coloring(G.nodeCount());
    if (Predictor == PredictorKind::Dsatur)
      return colorByDsatur(G);
    // libtorch is slow to load, so a bad file is refused before that.
    if (!Lstm) {
      if (Error Failure = loadPaperModel(ModelFile).moveInto(Lstm)) {
        ModelIsUnusable = true;
        return Failure;
      }
    }
    return Lstm->graphColorer()->predict(G);
  }

  Error draw(const Graph &G, StringRef Name, const ColoringStages &Stages) {
    StringRef Extension = sys::path::extension(DrawingPath);
    std::string Path = DrawingPath;
    if (++Drawings > 1)
      Path.insert(Path.size() - Extension.size(),
                  "-" + std::to_string(Drawings));
    return writeDrawing(Path,
                        drawCorrection(G, sys::path::filename(Name),
                                       Stages.Predicted, Stages.Corrected));
  }

  std::string ModelFile;
  std::unique_ptr<Model> Lstm;
  bool ModelIsUnusable = false;
  ReportTable Table{outs()};
  unsigned Drawings = 0;
};

} // namespace

int main(int Argc, char **Argv) {
  parseToolOptions(Argc, Argv,
                   "Colours graphs by LSTM and ColorCorrection, then refines "
                   "the result.\nReads DIMACS, graph6, sparse6, CSV edge lists "
                   "and problem dumps;\n\"-\" or no file is standard input.\n",
                   {&Category});
  if (Error Misuse = checkOptions())
    return reportOutcome(std::move(Misuse));
  if (Inputs.empty())
    Inputs.push_back("-");
  return Batch(ModelPath.empty() ? findShippedModel(Argv[0]) : ModelPath)
      .run(Inputs);
}
