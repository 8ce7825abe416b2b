#include "Csv.h"

#include "EdgeList.h"
#include "Lines.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Path.h"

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
};

/// Spreadsheets may name their separator on a line of its own.
bool isComment(StringRef Line) {
  return Line.starts_with("#") || Line.starts_with("%") ||
         Line.starts_with("sep=");
}

/// Data frames write 7 as 7.0.
std::optional<int64_t> asNumber(StringRef Field) {
  auto [Whole, Fraction] = Field.split('.');
  int64_t Number = 0;
  if (Whole.getAsInteger(10, Number) || !Fraction.trim('0').empty())
    return std::nullopt;
  return Number;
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

bool isNumberPair(const Row &Each) {
  return asNumber(Each[0]) && asNumber(Each[1]);
}

/// Whether a later row repeats one of this row's two names.
bool isUsedLater(ArrayRef<Row> Rows) {
  return any_of(Rows.drop_front(), [&](const Row &Later) {
    return is_contained({Later[0], Later[1]}, Rows[0][0]) ||
           is_contained({Later[0], Later[1]}, Rows[0][1]);
  });
}

/// Titles may stand above the header, or above numbered nodes.
Layout findLayout(ArrayRef<Row> Rows, WarningHandler Warn) {
  size_t Top =
      find_if(Rows, [](const Row &Each) { return Each.filled() > 1; }) -
      Rows.begin();
  if (Top == Rows.size())
    return {};
  if (isNumberPair(Rows[Top]))
    return {Rows.take_until([](const Row &Each) {
                  return asNumber(Each[0]).has_value();
                })
                .size()};
  const Row &Header = Rows[Top];
  ArrayRef<Row> Body = Rows.drop_front(Top + 1);
  auto Source = findColumn(Header, {"source", "from", "src", "node1", "id1"});
  auto Target = findColumn(
      Header, {"target", "to", "dst", "destination", "node2", "id2"});
  if (Source && Target) {
    // A column of row numbers may have no heading.
    size_t Shift = !Body.empty() &&
                   Body[0].Fields.size() == Header.Fields.size() + 1 &&
                   !Body[0].Fields.back().empty();
    return {Top + 1, *Source + Shift, *Target + Shift};
  }
  if (Header[0].empty())
    return {Top + 1, 1, 2};
  if (Body.empty() || isUsedLater(Rows.drop_front(Top)))
    return {};
  if (isNumberPair(Body[0]))
    return {Top + 1};
  Warn(Header.Line.location() + ": read as an edge; if it is a header, name "
                                "the columns source and target");
  return {};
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

/// Among numbers, a name such as "n/a" is more likely a slip than a node.
void warnOfStrayName(ArrayRef<StringRef> Names, WarningHandler Warn) {
  size_t Numbers = count_if(Names, asNumber);
  if (Numbers < Names.size() && 2 * Numbers > Names.size())
    Warn("most nodes are numbers, but one is named '" +
         *find_if_not(Names, asNumber) + "'");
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

bool dlhybrid::looksLikeCsv(StringRef Text, StringRef Path) {
  // JSON and XML have commas too.
  if (Text.contains('\0') ||
      (Text.contains(',') && Text.find_first_of("{[<") == 0))
    return false;
  size_t TableRows = 0, OtherRows = 0;
  for (Lines Line(Text, ""); Line.advance();) {
    StringRef Rest = Line.text(), Word = takeWord(Rest);
    bool IsDimacsKind =
        Word.size() == 1 && StringRef("cpen").contains(toLower(Word[0]));
    if (IsDimacsKind && toLower(Word[0]) == 'p' &&
        Rest.find_first_of(" \t") != Rest.npos)
      return false;
    StringRef Cells = Line.text().trim(",;\t");
    if (IsDimacsKind || isComment(Word) || Cells.empty())
      continue;
    bool HasFields = Cells.find_first_of(",;\t") != Cells.npos ||
                     (asNumber(Word) && asNumber(takeWord(Rest)));
    ++(HasFields ? TableRows : OtherRows);
  }
  return (TableRows && TableRows >= OtherRows) ||
         is_contained({".csv", ".tsv", ".edges", ".edgelist"},
                      sys::path::extension(Path).lower());
}

Expected<Graph> dlhybrid::parseCsv(StringRef Text, StringRef Path,
                                   WarningHandler Warn) {
  auto AllRows = splitRows(Text, Path);
  if (!AllRows)
    return AllRows.takeError();
  Layout Columns = findLayout(*AllRows, Warn);
  ArrayRef<Row> Rows = ArrayRef(*AllRows).drop_front(Columns.FirstRow);
  if (Rows.empty())
    return fileError(Path, "the table lists no edge");
  if (isAdjacencyMatrix(Rows))
    return fileError(Path, "this is an adjacency matrix; list one edge in each "
                           "row instead");
  std::vector<StringRef> Names;
  for (const Row &Each : Rows) {
    if (Each[Columns.Source].empty())
      return Each.Line.error("the edge has no first node");
    for (size_t Column : {Columns.Source, Columns.Target})
      if (!Each[Column].empty())
        Names.push_back(Each[Column]);
  }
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
