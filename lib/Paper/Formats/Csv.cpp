#include "Formats/Csv.h"

#include "Formats/Lines.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

#include <cmath>
#include <map>

using namespace dlhybrid;
using namespace llvm;

namespace {

struct Row {
  SmallVector<std::string, 2> Fields;
  Lines Line;

  StringRef operator[](size_t Column) const {
    return Column < Fields.size() ? StringRef(Fields[Column]) : "";
  }
  size_t filled() const {
    return count_if(Fields, [](StringRef Field) { return !Field.empty(); });
  }
};

/// Where the edges are.
struct Layout {
  size_t FirstRow = 0, Source = 0, Target = 1;
  /// A header says so, which leaves no doubt.
  bool IsStated = false;
};

/// Spreadsheets may name their separator on a line of its own, and start a row
/// with an error such as #N/A.
bool isComment(StringRef Line) {
  StringRef First = Line.substr(0, Line.find_first_of(" \t,;"));
  bool IsError = First == "#N/A" || First == "#NAME?" || First.ends_with("!");
  return (Line.starts_with("#") && !IsError) || Line.starts_with("%") ||
         Line.starts_with("sep=");
}

/// Data frames write 7 as 7.0, and NumPy as 7.0e+00.
std::optional<int64_t> asNumber(StringRef Field) {
  if (int64_t Whole = 0; !Field.getAsInteger(10, Whole))
    return Whole;
  constexpr double LargestExact = 0x1p53;
  double Real = 0;
  if (Field.empty() ||
      Field.find_first_not_of("+-0123456789.eE") != Field.npos ||
      !to_float(Field, Real) || std::abs(Real) > LargestExact ||
      Real != std::trunc(Real))
    return std::nullopt;
  return static_cast<int64_t>(Real);
}

/// The separator that the most lines hold. A decimal comma never wins a tie.
char findSeparator(StringRef Text) {
  constexpr char Separators[] = {'\t', ';', ','};
  size_t Counts[std::size(Separators)] = {};
  for (Lines Line(Text, ""); Line.advance();) {
    std::string Unquoted;
    for (auto [Index, Part] : enumerate(to_vector(split(Line.text(), '"'))))
      Unquoted += Index % 2 ? "" : Part;
    if (!isComment(Line.text()))
      for (auto [Separator, Count] : zip(Separators, Counts))
        Count += StringRef(Unquoted).contains(Separator);
  }
  const size_t *Most = max_element(Counts);
  return *Most ? Separators[Most - Counts] : ' ';
}

Expected<Row> splitRow(const Lines &Line, char Separator) {
  Row Split{{""}, Line};
  StringRef Text = Line.text();
  bool InQuotes = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    std::string &Field = Split.Fields.back();
    if (Separator == ' ' && Text[At] == '#' && Field.empty() && !InQuotes)
      break;
    if (Text[At] == Separator && !InQuotes) {
      if (Separator != ' ' || !Field.empty())
        Split.Fields.emplace_back();
    } else if (InQuotes && Text.substr(At).starts_with("\"\"")) {
      Field += Text[++At];
    } else if (Text[At] == '"' &&
               (InQuotes || StringRef(Field).trim().empty())) {
      InQuotes = !InQuotes;
    } else {
      Field += Text[At];
    }
  }
  if (InQuotes)
    return Line.error("a quotation is not closed");
  for (std::string &Field : Split.Fields)
    Field = StringRef(Field).trim().str();
  return Split;
}

Expected<std::vector<Row>> splitRows(StringRef Text, StringRef Path) {
  char Separator = findSeparator(Text);
  std::vector<Row> Rows;
  for (Lines Line(Text, Path); Line.advance();) {
    if (isComment(Line.text()))
      continue;
    Expected<Row> Split = splitRow(Line, Separator);
    if (!Split)
      return Split.takeError();
    if (Split->filled())
      Rows.push_back(std::move(*Split));
  }
  return Rows;
}

std::optional<size_t> findColumn(const Row &Header, ArrayRef<StringRef> Names) {
  for (auto [Column, Field] : enumerate(Header.Fields)) {
    std::string Name = StringRef(Field).lower();
    erase_if(Name, std::not_fn(isAlnum));
    if (is_contained(Names, Name))
      return Column;
  }
  return std::nullopt;
}

bool hasNumber(const Row &Each) {
  return asNumber(Each[0]) || asNumber(Each[1]);
}

/// Titles may stand above a header. Above numbered nodes, a row of names is a
/// header whatever it says.
Layout findLayout(ArrayRef<Row> Rows) {
  size_t Top = Rows.take_while([](const Row &Each) {
                     return Each.filled() == 1 && !hasNumber(Each);
                   })
                   .size();
  if (Top == Rows.size())
    return {};
  const Row &Header = Rows[Top];
  auto Source = findColumn(Header, {"source", "from", "src", "node1", "id1"});
  auto Target = findColumn(
      Header, {"target", "to", "dst", "destination", "node2", "id2"});
  if (Source && Target)
    return {Top + 1, *Source, *Target, /*IsStated=*/true};
  // Data frames leave the column of row numbers without a heading.
  if (Header[0].empty() && Header.filled() > 1)
    return {Top + 1, 1, 2};
  if (hasNumber(Header))
    return {Top};
  return {Top + 1 < Rows.size() && hasNumber(Rows[Top + 1]) ? Top + 1 : 0};
}

bool isAdjacencyMatrix(ArrayRef<Row> Rows) {
  return Rows.size() > 2 && all_of(Rows, [&](const Row &Each) {
           ArrayRef<std::string> Cells = Each.Fields;
           return Cells.size() >= Rows.size() &&
                  all_of(Cells.take_back(Rows.size()), [](StringRef Cell) {
                    return Cell == "0" || Cell == "1";
                  });
         });
}

enum class Spelling : uint8_t { WholeNumber, Fraction, Name };

Spelling spellingOf(StringRef Field) {
  if (Field.find_first_not_of("+-0123456789") == Field.npos)
    return Spelling::WholeNumber;
  return Field.find_first_not_of("+-0123456789.,eE") == Field.npos &&
                 !isAlpha(Field[0])
             ? Spelling::Fraction
             : Spelling::Name;
}

/// Finds a row that may be a node with all its neighbours. It is not one if its
/// column holds what no node looks like, or if rows of one width repeat a node.
const Row *findRowOfNeighbours(ArrayRef<Row> Rows, const Layout &Columns) {
  const Row *Found = nullptr;
  StringSet<> Sources;
  bool RepeatsSource = false, AreWeighted = true;
  for (const Row &Each : Rows) {
    StringRef Target = Each[Columns.Target], Extra = Each[Columns.Target + 1];
    if (Target.empty())
      continue;
    if (!Extra.empty() && spellingOf(Extra) != spellingOf(Target) &&
        spellingOf(Extra) != spellingOf(Each[Columns.Source]))
      return nullptr;
    if (!Extra.empty() && !Found)
      Found = &Each;
    RepeatsSource |= !Sources.insert(Each[Columns.Source]).second;
    AreWeighted &= asNumber(Extra) && Each.filled() == Found->filled();
  }
  return RepeatsSource && AreWeighted ? nullptr : Found;
}

/// Such as "->", "a:", "(1" or "1 2", which belong to other notations.
bool isPunctuated(StringRef Name) {
  auto IsLetter = [](char Each) { return isAlpha(Each) || !isASCII(Each); };
  return Name.ends_with(":") || StringRef("([{<").contains(Name.front()) ||
         (none_of(Name, IsLetter) &&
          (none_of(Name, isDigit) || Name.find_first_of(" \t,;") != Name.npos));
}

constexpr StringLiteral Advice =
    "add a header that names the columns source and target";

Error refuseOtherReadings(ArrayRef<Row> Rows, const Layout &Columns) {
  if (isAdjacencyMatrix(Rows))
    return Rows[0].Line.error("this is an adjacency matrix; list one edge in "
                              "each row instead");
  StringRef First = Rows[0][Columns.Source];
  for (const Row &Each : Rows)
    for (StringRef Name : {Each[Columns.Source], Each[Columns.Target]}) {
      if (!Name.empty() && isPunctuated(Name))
        return Each.Line.error("expected a node, found " + quote(Name) +
                               "; if it is one, " + Advice);
      if (!Name.empty() &&
          asNumber(Name).has_value() != asNumber(First).has_value())
        return Each.Line.error("of " + quote(First) + " and " + quote(Name) +
                               ", only one is a number; if both are nodes, " +
                               Advice);
    }
  if (const Row *Wide = findRowOfNeighbours(Rows, Columns))
    return Wide->Line.error(
        "this may be an adjacency list or an edge with more columns; list one "
        "edge in each row, or " +
        Advice);
  return Error::success();
}

/// Among named nodes, nothing else tells a title or a header from an edge.
bool startsApart(ArrayRef<Row> Rows) {
  return Rows.size() > 1 && !hasNumber(Rows[0]) &&
         none_of(Rows.drop_front(), [&](const Row &Later) {
           return is_contained({Later[0], Later[1]}, Rows[0][0]) ||
                  (!Rows[0][1].empty() &&
                   is_contained({Later[0], Later[1]}, Rows[0][1]));
         });
}

/// Among numbers, a name such as "n/a" is more likely a slip than a node.
void warnOfStrayName(ArrayRef<StringRef> Names, WarningHandler Warn) {
  size_t Numbers = count_if(Names, asNumber);
  if (Numbers < Names.size() && 2 * Numbers > Names.size())
    Warn("most nodes are numbers, but one is named " +
         quote(*find_if_not(Names, asNumber)));
}

/// Numbers are taken in rising order, and names as they first appear.
class NodeTable {
public:
  explicit NodeTable(ArrayRef<StringRef> Names)
      : AreNumbers(all_of(Names, asNumber)) {
    for (StringRef Name : Names)
      if (AreNumbers)
        ByNumber[*asNumber(Name)];
      else
        ByName.try_emplace(Name, ByName.size());
    unsigned Next = 0;
    for (auto &Entry : ByNumber)
      Entry.second = Next++;
  }

  size_t size() const { return ByNumber.size() + ByName.size(); }
  unsigned operator[](StringRef Name) const {
    return AreNumbers ? ByNumber.at(*asNumber(Name)) : ByName.lookup(Name);
  }

private:
  bool AreNumbers;
  std::map<int64_t, unsigned> ByNumber;
  DenseMap<StringRef, unsigned> ByName;
};

} // namespace

Expected<Graph> dlhybrid::parseCsv(StringRef Text, StringRef Path,
                                   WarningHandler Warn) {
  auto AllRows = splitRows(Text, Path);
  if (!AllRows)
    return AllRows.takeError();
  Layout Columns = findLayout(*AllRows);
  ArrayRef<Row> Rows = ArrayRef(*AllRows).drop_front(Columns.FirstRow);
  if (Rows.empty())
    return fileError(Path, "the table lists no edge");
  std::vector<StringRef> Names;
  for (const Row &Each : Rows) {
    if (Each[Columns.Source].empty())
      return Each.Line.error("the edge has no first node");
    if (Columns.IsStated &&
        Each.filled() > (*AllRows)[Columns.FirstRow - 1].Fields.size())
      return Each.Line.error("the row has more fields than the header");
    for (size_t Column : {Columns.Source, Columns.Target})
      if (!Each[Column].empty())
        Names.push_back(Each[Column]);
  }
  if (!Columns.IsStated)
    if (Error Doubt = refuseOtherReadings(Rows, Columns))
      return Doubt;
  if (Columns.FirstRow == 0 && startsApart(Rows))
    Warn(Rows[0].Line.location() + ": read as part of the graph; if it is a " +
         "header, name the columns source and target");
  auto WarnOfFile = [&](const Twine &Message) { Warn(Path + ": " + Message); };
  warnOfStrayName(Names, WarnOfFile);
  NodeTable Nodes(Names);
  if (Error TooLarge = checkGraphSize(Nodes.size(), Rows.size()))
    return fileError(Path, toString(std::move(TooLarge)));
  std::vector<Graph::Edge> Edges;
  for (const Row &Each : Rows)
    if (!Each[Columns.Target].empty())
      Edges.push_back(
          {Nodes[Each[Columns.Source]], Nodes[Each[Columns.Target]]});
  if (Edges.empty())
    return Rows[0].Line.error("expected two nodes in a row");
  return buildGraph(Nodes.size(), Edges, WarnOfFile);
}
