#include "Paper.h"
#include "dlhybrid/Model/Network.h"
#include "dlhybrid/Support/Tool.h"
#include "dlhybrid/Training/Trainer.h"

#include "llvm/Support/Parallel.h"

using namespace dlhybrid;
using namespace llvm;

static const TrainingOptions Defaults;

static cl::OptionCategory Category("Options");
static cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("DIR..."), cl::cat(Category));
static cl::opt<std::string> Output("o", cl::Required, cl::value_desc("file"),
                                   cl::desc("The TorchScript model to write"),
                                   cl::cat(Category));
static cl::opt<uint64_t> Seed("seed", cl::init(Defaults.Seed),
                              cl::desc("Random seed (default 1)"),
                              cl::cat(Category));
static cl::opt<unsigned> Epochs(
    "epochs",
    cl::desc("Rounds of training (default 8; the paper's model has its own)"),
    cl::cat(Category));

static cl::OptionCategory Allocator("Options for the allocator's model");
static cl::list<std::string>
    Validation("validation", cl::value_desc("dir"),
               cl::desc("A program to judge by, instead of held-out functions"),
               cl::cat(Allocator));
static cl::opt<std::string>
    Start("start", cl::value_desc("model"),
          cl::desc("Start from this model, not from the shipped one"),
          cl::cat(Allocator));
static cl::opt<bool> FromScratch("from-scratch",
                                 cl::desc("Start from a new network"),
                                 cl::cat(Allocator));
static cl::opt<Teacher> FirstTeacher(
    "teacher", cl::init(Defaults.FirstTeacher), cl::cat(Allocator),
    cl::desc("What a new network imitates first, with --from-scratch"),
    cl::values(clEnumValN(Teacher::Search, "search",
                          "The plans of the deepest search"),
               clEnumValN(Teacher::Heuristic, "heuristic",
                          "The hand-written rule (default)"),
               clEnumValN(Teacher::None, "none", "Nothing")));
static cl::opt<unsigned>
    LSTMWidth("lstm-width",
              cl::desc("LSTM units, with --from-scratch (default 32)"),
              cl::cat(Allocator));
static cl::opt<unsigned>
    HeadWidth("head-width",
              cl::desc("Units per candidate, with --from-scratch (default 32)"),
              cl::cat(Allocator));
static cl::opt<bool> NoRecurrence(
    "no-recurrence",
    cl::desc("Remember nothing between nodes, with --from-scratch"),
    cl::cat(Allocator));
static cl::opt<bool>
    NoGuide("no-guide",
            cl::desc("Leave the search's moves to the hand-written rule"),
            cl::cat(Allocator));
static cl::opt<unsigned>
    NodesPerRound("nodes-per-round", cl::init(Defaults.NodesPerRound),
                  cl::desc("The size of a round (default 60000)"),
                  cl::cat(Allocator));
static cl::opt<unsigned> Threads("j", cl::Prefix, cl::value_desc("threads"),
                                 cl::desc("Threads (default: one per core)"),
                                 cl::cat(Allocator));

static cl::OptionCategory Frequency("Options for the frequency model");
static cl::opt<bool> Frequencies(
    "frequencies", cl::cat(Frequency),
    cl::desc("Train the frequency model. Each input is one program: optimized "
             "bitcode with a profile, or a folder of it"));
static cl::opt<std::string>
    Profile("profile", cl::value_desc("file"), cl::cat(Frequency),
            cl::desc("Counts that were taken on that very bitcode (default: "
                     "NAME.profdata)"));

static Error checkOptions() {
  for (const cl::Option *Each : std::array<cl::Option *, 4>{
           &LSTMWidth, &HeadWidth, &FirstTeacher, &NoRecurrence})
    if (Each->getNumOccurrences() && !FromScratch)
      return createStringError("--" + Each->ArgStr + " needs --from-scratch");
  for (const cl::opt<unsigned> *Each : {&LSTMWidth, &HeadWidth})
    if (Each->getNumOccurrences() && !NetworkShape::isValidWidth(*Each))
      return createStringError("--" + Each->ArgStr +
                               " must be a multiple of 16, from 16 to 256");
  if (FromScratch && !Start.empty())
    return createStringError("--start and --from-scratch exclude each other");
  if (NodesPerRound == 0)
    return createStringError("--nodes-per-round must be positive");
  for (const cl::Option *Each :
       std::array<cl::Option *, 3>{&FirstTeacher, &NoGuide, &NodesPerRound})
    if (Each->getNumOccurrences() && Frequencies)
      return createStringError("--" + Each->ArgStr +
                               " does not apply to the frequency model");
  return Error::success();
}

static std::optional<unsigned> ifGiven(const cl::opt<unsigned> &Option) {
  return Option.getNumOccurrences() ? std::optional(Option.getValue())
                                    : std::nullopt;
}

static Error trainPluginModel() {
  if (Error Failure = checkOptions())
    return Failure;
  TrainingOptions Options;
  Options.Programs = Inputs;
  Options.Validation = Validation;
  Options.Output = Output;
  Options.Start = Start;
  Options.FromScratch = FromScratch;
  Options.Width = ifGiven(LSTMWidth);
  Options.HeadWidth = ifGiven(HeadWidth);
  Options.Epochs = ifGiven(Epochs);
  Options.Recurrent = !NoRecurrence;
  Options.Seed = Seed;
  Options.FirstTeacher = FirstTeacher;
  Options.WithGuide = !NoGuide;
  Options.NodesPerRound = NodesPerRound;
  Options.Profile = Profile;
  parallel::strategy = hardware_concurrency(Threads);
  return Frequencies ? trainFrequencyModel(Options, outs())
                     : trainAllocatorModel(Options, outs());
}

static Error refuseAllocatorOptions() {
  for (const auto &[Name, Each] : cl::getRegisteredOptions())
    if (Each->getNumOccurrences() && is_contained(Each->Categories, &Allocator))
      return createStringError("the option '" + Name +
                               "' does not apply to the paper's model");
  return Error::success();
}

int main(int Argc, char **Argv) {
  parseToolOptions(Argc, Argv,
                   "Trains the allocator's model on what -dlhybrid-dump=DIR "
                   "wrote,\nthe frequency model on profiled bitcode,\nor the "
                   "paper's on data sets from dlhybrid-gen.\n",
                   {&Category, &Allocator, &Frequency, &PaperCategory});
  if (Profile.getNumOccurrences() && !Frequencies)
    return reportOutcome(createStringError("--profile needs --frequencies"));
  if (Frequencies || !wantsPaperModel(Inputs))
    return reportOutcome(trainPluginModel());
  if (Error Misuse = refuseAllocatorOptions())
    return reportOutcome(std::move(Misuse));
  return reportOutcome(runPaperTraining(Inputs, Output, Seed, ifGiven(Epochs)));
}
