#include "dlhybrid/Paper/Generator.h"

#include "dlhybrid/Paper/DataSet.h"
#include "dlhybrid/Paper/Greedy.h"
#include "dlhybrid/Paper/Refine.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/Progress.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"

#include <atomic>

using namespace dlhybrid;
using namespace llvm;

namespace {

/// The labels so far. On disk they are an append-only prefix of the data set.
class Journal {
public:
  Journal(std::string Path, std::string Header, ArrayRef<Graph> Graphs)
      : Path(std::move(Path)), Header(std::move(Header)), Graphs(Graphs),
        Labels(Graphs.size()) {}

  Error open() {
    if (sys::fs::exists(Path))
      if (Error Unusable = recover())
        return Unusable;
    if (Error Unwritten = writeFile(Path, contents()))
      return Unwritten;
    std::error_code Failure;
    Out.emplace(Path, Failure, sys::fs::OF_Append);
    return Failure ? fileError(Path, Failure.message()) : Error::success();
  }

  /// Returns false once the file cannot be written.
  bool record(size_t Index, const LabeledGraph &Example) {
    std::lock_guard<std::mutex> Guard(Lock);
    remember(Index, Example);
    for (; Written < Labels.size() && !Labels[Written].empty(); ++Written)
      *Out << Labels[Written];
    Out->flush();
    return !Out->has_error();
  }

  Error finish(StringRef FinalPath) {
    Out->close();
    std::error_code Failure = Out->error();
    Out->clear_error();
    if (Failure)
      return fileError(Path, Failure.message());
    if (Error Unwritten = writeFile(FinalPath, contents()))
      return Unwritten;
    std::remove(Path.c_str());
    return Error::success();
  }

  size_t written() const { return Written; }
  size_t unproved() const { return Unproved; }

private:
  std::string contents() const { return Header + join(Labels, ""); }

  void remember(size_t Index, const LabeledGraph &Example) {
    Labels[Index] = formatLabeledGraph(Example);
    Unproved += !Example.ProvedOptimal;
  }

  /// Keeps the lines up to the first that an interruption has damaged.
  Error recover() {
    auto File = readFile(Path);
    if (!File)
      return File.takeError();
    StringRef Text = (*File)->getBuffer();
    if (!Text.consume_front(Header))
      return fileError(Path, "left by a run with other options; repeat that "
                             "run, or delete this file");
    for (; Written < Graphs.size() && Text.contains('\n'); ++Written) {
      auto [Line, Rest] = Text.split('\n');
      std::optional<LabeledGraph> Example =
          expectedToOptional(parseLabeledGraph(Line));
      if (!Example || !(Example->G == Graphs[Written]))
        break;
      remember(Written, *Example);
      Text = Rest;
    }
    return Error::success();
  }

  std::string Path, Header;
  ArrayRef<Graph> Graphs;
  std::vector<std::string> Labels;
  size_t Written = 0, Unproved = 0;
  std::optional<raw_fd_ostream> Out;
  std::mutex Lock;
};

} // namespace

/// Of the many optimal colourings, first fit in node order is the easiest to
/// learn, so the search starts there.
static LabeledGraph label(const Graph &G, uint64_t BudgetSteps) {
  Coloring Start(G.nodeCount(), Uncolored);
  colorFirstFit(G, to_vector(G.nodes()), Start);
  BoundedColoring Best = refineColoring(G, Start, Budget(BudgetSteps));
  return {G, Best.Colors, Best.isOptimal()};
}

static void labelTheRest(ArrayRef<Graph> Graphs,
                         const GeneratorOptions &Options, Journal &Labels) {
  std::atomic<size_t> Next = Labels.written();
  Progress Bar("labelling", Graphs.size());
  Bar.advance(Next);
  DefaultThreadPool Pool(hardware_concurrency(Options.Threads));
  for (unsigned Thread = 0; Thread < Pool.getMaxConcurrency(); ++Thread) {
    Pool.async([&] {
      for (size_t I = Next++; I < Graphs.size(); I = Next++, Bar.advance())
        if (!Labels.record(I, label(Graphs[I], Options.BudgetSteps)))
          return;
    });
  }
  Pool.wait();
}

Expected<GeneratorSummary>
dlhybrid::generateDataSet(const GeneratorOptions &Options) {
  if (Options.Path == "-" || (sys::fs::exists(Options.Path) &&
                              !sys::fs::is_regular_file(Options.Path)))
    return fileError(Options.Path, "the output must be a regular file");
  Expected<std::vector<Graph>> Graphs = makeDistinctGraphs(Options.Recipe);
  if (!Graphs)
    return Graphs.takeError();
  std::string Recipe =
      Options.Recipe.describe() + " steps=" + utostr(Options.BudgetSteps);
  Journal Labels(Options.Path + ".partial",
                 formatDataSetHeader(Graphs->size(), Recipe), *Graphs);
  if (Error Failure = Labels.open())
    return Failure;
  size_t Resumed = Labels.written();
  labelTheRest(*Graphs, Options, Labels);
  if (Error Failure = Labels.finish(Options.Path))
    return Failure;
  return GeneratorSummary{Resumed, Labels.unproved()};
}
