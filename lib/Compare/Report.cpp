#include "dlhybrid/Compare/Report.h"

#include "dlhybrid/Compare/Totals.h"
#include "dlhybrid/Support/Numbers.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;
using namespace dlhybrid;

namespace {

constexpr int JsonVersion = 1;

constexpr StringRef EstimatedLegend = R"(
Overhead is the copy, spill and save code. Both builds are weighted by DLHybrid's
guess of how often each block runs, which favours DLHybrid. The other counts treat
hot and cold code alike. Lower is better.

This does not say how much faster your program will be. Overhead is a small part
of what runs, and without a profile a function that runs once counts as much as
a hot one. Use --profile=FILE for the change in executed instructions.
)";

constexpr StringRef CountedLegend = R"(
Overhead is the copy, spill and save code, weighted by the profile's counts. The
other counts in the tables treat hot and cold code alike. Lower is better.

Executed instructions are those of the functions compared, without libraries.
They are not run time: dlhybrid-time measures that.
)";

struct Count {
  StringRef Label, JsonKey;
  uint64_t AllocationCost::*Field;
};

constexpr Count Counts[] = {
    {"spills", "spills", &AllocationCost::Spills},
    {"reloads", "reloads", &AllocationCost::Reloads},
    {"copies", "copies", &AllocationCost::Copies},
    {"saves", "saves", &AllocationCost::Saves},
    {"code bytes", "code_bytes", &AllocationCost::CodeBytes}};

struct RankedFunction {
  const CostComparison *Function;
  StringRef File;
};

/// Rows of cells, printed with the last column, which may be long, unaligned.
using Table = std::vector<std::vector<std::string>>;

} // namespace

static FileComparison sum(ArrayRef<FileComparison> Files) {
  FileComparison All;
  for (const FileComparison &File : Files) {
    All.Total.add(File.Total);
    All.GreedySeconds += File.GreedySeconds;
    All.OurSeconds += File.OurSeconds;
  }
  return All;
}

static double overhead(const AllocationCost &Cost, const CostComparison &Of) {
  double Size =
      Of.ExecutedSize > 0 ? Of.ExecutedSize : static_cast<double>(Of.Size);
  return Size > 0 ? Cost.WeightedOverhead / Size : 0;
}

static std::string plural(size_t Number, StringRef Noun) {
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

static void printTotal(raw_ostream &Out, StringRef Label, double Greedy,
                       double Ours, StringRef Style) {
  std::string Row = formatv("{{0,-16}{{1,12:{0}}{{2,12:{0}}{{3,9}\n", Style);
  std::string Ratio = Greedy > 0 ? formatv("{0:F3}", Ours / Greedy).str() : "-";
  Out << formatv(Row.c_str(), Label, Greedy, Ours, Ratio);
}

static void printTotals(raw_ostream &Out, const FileComparison &All) {
  const CostComparison &Total = All.Total;
  Out << formatv("{0,28}{1,12}{2,9}\n", "greedy", "dlhybrid", "ratio");
  printTotal(Out, "overhead", overhead(Total.Greedy, Total),
             overhead(Total.Ours, Total), "P1");
  for (const Count &Row : Counts)
    printTotal(Out, Row.Label, static_cast<double>(Total.Greedy.*Row.Field),
               static_cast<double>(Total.Ours.*Row.Field), "F0");
  printTotal(Out, "compile seconds", All.GreedySeconds, All.OurSeconds, "F2");
}

static void printExpectedChange(raw_ostream &Out, const CostComparison &Total) {
  double Greedy = Total.Greedy.ExecutedInstructions,
         Ours = Total.Ours.ExecutedInstructions;
  if (Greedy <= 0) {
    Out << "\nThe profile's runs did not reach this code.\n";
    return;
  }
  Out << formatv("\nExpected change in executed instructions: {0}{1:P1} "
                 "({2} -> {3}, ratio {4:F3})\n",
                 Ours < Greedy ? "" : "+", Ours / Greedy - 1,
                 groupedNumber(std::round(Greedy)),
                 groupedNumber(std::round(Ours)), Ours / Greedy);
}

static void printTable(raw_ostream &Out, const Table &Rows) {
  std::vector<size_t> Widths(Rows.front().size() - 1);
  for (const auto &Row : Rows)
    for (auto [Width, Cell] : zip(Widths, Row))
      Width = std::max(Width, Cell.size());
  for (const auto &Row : Rows) {
    for (auto [Width, Cell] : zip(Widths, Row))
      Out << "  " << right_justify(Cell, Width);
    Out << "  " << Row.back() << '\n';
  }
}

static std::vector<std::string> describe(const RankedFunction &Ranked) {
  const CostComparison &F = *Ranked.Function;
  std::vector<std::string> Row = {
      formatv("{0:P0} -> {1:P0}", overhead(F.Greedy, F), overhead(F.Ours, F))};
  for (const Count &Column : Counts)
    Row.push_back(
        formatv("{0} -> {1}", F.Greedy.*Column.Field, F.Ours.*Column.Field));
  Row.push_back(shortText(demangle(F.Name)) + " (" +
                shortText(sys::path::filename(Ranked.File)) + ")");
  return Row;
}

/// The functions whose gain has the given sign, the largest first.
static std::vector<RankedFunction> rankByGain(ArrayRef<FileComparison> Files,
                                              int Sign) {
  // Sums of the same frequencies in another order differ by less than this.
  constexpr double Rounding = 1e-6;
  std::vector<RankedFunction> Ranking;
  for (const FileComparison &File : Files)
    for (const CostComparison &Function : File.Functions)
      if (Sign * Function.gain() > Rounding)
        Ranking.push_back({&Function, File.Total.Name});
  llvm::sort(Ranking, [&](const RankedFunction &A, const RankedFunction &B) {
    return std::tuple(-Sign * A.Function->gain(), A.File,
                      StringRef(A.Function->Name)) <
           std::tuple(-Sign * B.Function->gain(), B.File,
                      StringRef(B.Function->Name));
  });
  return Ranking;
}

static void printRanking(raw_ostream &Out, StringRef Title,
                         ArrayRef<RankedFunction> Ranking, bool IsCounted) {
  if (Ranking.empty())
    return;
  Table Rows = {{"overhead"}};
  for (const Count &Column : Counts)
    Rows[0].emplace_back(Column.Label);
  Rows[0].emplace_back("function");
  append_range(Rows, map_range(Ranking, describe));
  if (IsCounted) {
    Rows[0].insert(Rows[0].begin(), "executed instructions");
    for (auto [Row, Ranked] : zip(drop_begin(Rows), Ranking)) {
      const CostComparison &F = *Ranked.Function;
      Row.insert(Row.begin(),
                 groupedNumber(std::round(F.Greedy.ExecutedInstructions)) +
                     " -> " +
                     groupedNumber(std::round(F.Ours.ExecutedInstructions)));
    }
  }
  Out << '\n' << Title << " (greedy -> dlhybrid):\n";
  printTable(Out, Rows);
}

void dlhybrid::printReport(raw_ostream &Out, ArrayRef<FileComparison> Files,
                           unsigned Top) {
  size_t Compiled = 0, Functions = 0;
  for (const FileComparison &File : Files) {
    Compiled += File.Failure.empty();
    Functions += File.Functions.size();
  }
  if (!Compiled)
    return;
  std::vector<RankedFunction> Wins = rankByGain(Files, 1),
                              Losses = rankByGain(Files, -1);
  Out << formatv("{0} in {1}: {2} better, {3} worse, {4} the same\n\n",
                 plural(Functions, "function"), plural(Compiled, "file"),
                 Wins.size(), Losses.size(),
                 Functions - Wins.size() - Losses.size());
  bool IsCounted = hasRealCounts(Files);
  FileComparison All = sum(Files);
  printTotals(Out, All);
  if (IsCounted)
    printExpectedChange(Out, All.Total);
  printRanking(Out, "Largest wins", ArrayRef(Wins).take_front(Top), IsCounted);
  printRanking(Out, "Largest losses", ArrayRef(Losses).take_front(Top),
               IsCounted);
  Out << (IsCounted ? CountedLegend : EstimatedLegend);
}

static json::Object toJson(const AllocationCost &Cost,
                           const CostComparison &Of) {
  json::Object Fields{{"overhead", overhead(Cost, Of)}};
  for (const Count &Field : Counts)
    Fields[Field.JsonKey] = Cost.*Field.Field;
  if (Of.ExecutedSize > 0)
    Fields["executed_instructions"] = std::llround(Cost.ExecutedInstructions);
  return Fields;
}

static json::Object toJson(const CostComparison &Costs) {
  json::Object Fields{{"instructions", Costs.Size},
                      {"greedy", toJson(Costs.Greedy, Costs)},
                      {"dlhybrid", toJson(Costs.Ours, Costs)},
                      {"overhead_ratio", nullptr}};
  if (Costs.Greedy.WeightedOverhead > 0)
    Fields["overhead_ratio"] =
        Costs.Ours.WeightedOverhead / Costs.Greedy.WeightedOverhead;
  if (Costs.Greedy.ExecutedInstructions > 0)
    Fields["executed_instructions_ratio"] =
        Costs.Ours.ExecutedInstructions / Costs.Greedy.ExecutedInstructions;
  return Fields;
}

static json::Object totalToJson(const FileComparison &File) {
  json::Object Fields = toJson(File.Total);
  (*Fields.getObject("greedy"))["seconds"] = File.GreedySeconds;
  (*Fields.getObject("dlhybrid"))["seconds"] = File.OurSeconds;
  return Fields;
}

static json::Object fileToJson(const FileComparison &File) {
  json::Object Fields = totalToJson(File);
  Fields["file"] = validText(File.Total.Name);
  json::Array Functions;
  for (const CostComparison &Function : File.Functions) {
    json::Object Entry = toJson(Function);
    Entry["name"] = Function.Name;
    Entry["demangled"] = validText(demangle(Function.Name));
    Functions.push_back(std::move(Entry));
  }
  Fields["functions"] = std::move(Functions);
  return Fields;
}

void dlhybrid::printJsonReport(raw_ostream &Out,
                               ArrayRef<FileComparison> Files) {
  json::Array Compiled, Failed;
  for (const FileComparison &File : Files)
    if (File.Failure.empty())
      Compiled.push_back(fileToJson(File));
    else
      Failed.push_back(json::Object{{"file", validText(File.Total.Name)},
                                    {"error", validText(File.Failure)}});
  Out << json::Value(json::Object{{"version", JsonVersion},
                                  {"profiled", hasRealCounts(Files)},
                                  {"total", totalToJson(sum(Files))},
                                  {"files", std::move(Compiled)},
                                  {"failures", std::move(Failed)}})
      << '\n';
}
