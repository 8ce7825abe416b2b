#include "Paper.h"

#include "dlhybrid/Paper/DataSet.h"
#include "dlhybrid/Torch/PaperTraining.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace dlhybrid;
using namespace llvm;

constexpr unsigned DefaultWidth = 64, MaxWidth = 4096, MaxDepth = 16;
constexpr unsigned DefaultEpochs = 6, MaxFeedback = 1000;

namespace {
enum class Direction { Forward, Both };
} // namespace

cl::OptionCategory dlhybrid::PaperCategory("Options for the paper's model");
static cl::opt<bool>
    Paper("paper",
          cl::desc("Train the paper's model on data sets from dlhybrid-gen"),
          cl::cat(PaperCategory));
static cl::list<unsigned> Widths(
    "width", cl::CommaSeparated,
    cl::desc("Units per layer (default 64), or a list with each layer's"),
    cl::cat(PaperCategory));
static cl::opt<unsigned> Depth("depth", cl::init(3),
                               cl::desc("LSTM layers (default 3)"),
                               cl::cat(PaperCategory));
static cl::opt<Direction> Reading(
    "direction", cl::init(Direction::Both),
    cl::desc("How each layer reads the nodes"),
    cl::values(clEnumValN(Direction::Forward, "forward", "First to last"),
               clEnumValN(Direction::Both, "both", "Bidirectional (default)")),
    cl::cat(PaperCategory));
static cl::opt<double>
    Feedback("feedback", cl::init(2),
             cl::desc("Weight in the loss of the colours after correction "
                      "(default 2; 0 is the paper's loss)"),
             cl::cat(PaperCategory));

static bool isDataSetFile(const std::string &Path) {
  // A pipe cannot be read twice.
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto File = MemoryBuffer::getFile(Path);
  return File && isDataSet((*File)->getBuffer());
}

bool dlhybrid::wantsPaperModel(ArrayRef<std::string> Inputs) {
  return Paper || !Widths.empty() || Depth.getNumOccurrences() ||
         Reading.getNumOccurrences() || Feedback.getNumOccurrences() ||
         any_of(Inputs, isDataSetFile);
}

static Expected<std::vector<unsigned>> layerWidths() {
  if (Depth < 1 || std::max<size_t>(Depth, Widths.size()) > MaxDepth)
    return createStringError("the depth must be 1 to " + Twine(MaxDepth));
  if (any_of(Widths, [](unsigned W) { return W < 1 || W > MaxWidth; }))
    return createStringError("--width must be 1 to " + Twine(MaxWidth));
  if (Widths.size() <= 1)
    return std::vector<unsigned>(Depth,
                                 Widths.empty() ? DefaultWidth : Widths[0]);
  if (Depth.getNumOccurrences() && Depth != Widths.size())
    return createStringError("--width lists " + Twine(Widths.size()) +
                             " layers, but --depth is " +
                             Twine(Depth.getValue()));
  return std::vector<unsigned>(Widths.begin(), Widths.end());
}

Error dlhybrid::runPaperTraining(ArrayRef<std::string> Inputs, StringRef Output,
                                 uint64_t Seed,
                                 std::optional<unsigned> Epochs) {
  if (!(Feedback >= 0 && Feedback <= MaxFeedback))
    return createStringError("--feedback must be 0 to " + Twine(MaxFeedback));
  Expected<std::vector<unsigned>> Layers = layerWidths();
  if (!Layers)
    return Layers.takeError();
  return trainPaperModel({Inputs.vec(), Output.str(), *Layers,
                          Reading == Direction::Both, Feedback,
                          Epochs.value_or(DefaultEpochs), Seed});
}
