// The text form. A line is a keyword and then words in any order, and # starts
// a comment. Words in brackets are optional, and show their defaults. A record
// may also state its own number, as c0, b0 or v0.
//
//   problem    [version=1 name= target= size shrink-wrap free-frame
//              copy-bytes=4 slot-bytes=4 remat-bytes=4]
//   bank       lanes=NAMES [callee-saved=MASK]
//   frame      [code= one-slot= more-slots=], each an Expense and by default
//              the one before; a line for each number of saves in the last bank
//   fixed      lane= live=SPAN [copy-of=], in the last bank
//   class      [bank=0 colors=MASKS clobbered=MASKS no-copy no-spill
//              access-weight=1]; by default each lane is a color
//   lane-map   lanes=NUMBERS
//   block      entry= exit= [abnormal-exit= next= dominator= frequency=1
//              loop-depth=0 instructions= abnormal needs-frame]
//   clobber    at=POINT [kind=0]
//   stack-ban  over=SPAN
//   value      live=SPANS [class=c0 remat=compute|load remat-instructions=1]
//   read, write, update
//              at= [allowed=MASK fold= early lives-on|no-lives-on delay=0],
//              an operand of the last value
//   copy       to= from=, each lane3, or v2.0 for a value's first operand
//
// A plan may follow, which PlanText.cpp reads:
//
//   plan       [version=1 total= prologue=]
//   value      operands=PLACES, for each value in turn
//   stay       live=SPAN in=PLACE, of the last value
//   move       before= value= from=PLACE to=PLACE
//
// A POINT is 3r or 3w, a SPAN 1w-5r with both ends, a MASK 0-3+8 or none, and a
// PLACE memory, rax, q0+q1 or a color's number. Commas separate a list's items,
// and a name escapes odd bytes, as in a%20b.
//
// Each describe() lists a record's fields once, for printing and for parsing.
// To extend the form, add a field with a default.
#include "Problem/TextRecords.h"

#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Support/Files.h"

using namespace dlhybrid;
using namespace dlhybrid::text;
using llvm::ArrayRef;
using llvm::StringLiteral;
using llvm::StringRef;

namespace {

constexpr StringLiteral FoldNames[] = {"none",   "memory",    "copy",
                                       "record", "undefined", "recompute"};
constexpr StringLiteral RematNames[] = {"never", "compute", "load"};
using FrameRow = std::array<Expense, 3>;

/// Instructions, reads, writes and bytes.
struct AsExpense {
  std::string print(const Expense &Code) const {
    return listOf(AsFloat()).print(
        std::array{Code.Instructions, Code.Reads, Code.Writes, Code.Bytes});
  }
  bool parse(StringRef Text, Expense &Code) const {
    llvm::SmallVector<float, 4> Parts;
    if (!listOf(AsFloat()).parse(Text, Parts) || Parts.size() != 4)
      return false;
    Code = {Parts[0], Parts[1], Parts[2], Parts[3]};
    return true;
  }
};

/// Without the zeros at its end.
struct AsLaneMap {
  std::string print(ArrayRef<uint8_t> Map) const {
    while (Map.size() > 1 && !Map.back())
      Map = Map.drop_back();
    return listOf(AsNumber()).print(Map);
  }
  bool parse(StringRef Text, LaneMap &Map) const {
    llvm::SmallVector<uint8_t, MaxLanes> Lanes;
    if (!listOf(AsNumber()).parse(Text, Lanes) || Lanes.size() > Map.size())
      return false;
    llvm::copy(Lanes, Map.begin());
    return true;
  }
};

/// "lane5", or "v3.1" for the second operand of value 3, with "/2" after it for
/// another lane map than the first.
struct AsCopyEnd {
  const Problem &Input;

  std::string print(const CopyEnd &End) const {
    if (End.Operand == NoId)
      return AsNumber{"lane"}.print(End.Lanes);
    auto Owner = llvm::partition_point(Input.Values, [&](const Value &Each) {
      return Each.EndOperand <= End.Operand;
    });
    return AsValue.print(Owner - Input.Values.begin()) +
           AsNumber{"."}.print(End.Operand - Owner->FirstOperand) +
           (End.Lanes ? AsNumber{"/"}.print(End.Lanes) : "");
  }
  bool parse(StringRef Text, CopyEnd &End) const {
    if (AsNumber{"lane"}.parse(Text, End.Lanes))
      return true;
    auto [Use, Map] = Text.split('/');
    auto [Owner, Number] = Use.split('.');
    uint32_t Id = 0, Index = 0;
    if (!AsValue.parse(Owner, Id) || Id >= Input.Values.size() ||
        !AsNumber().parse(Number, Index))
      return false;
    const Value &Named = Input.Values[Id];
    End.Operand = Named.FirstOperand + Index;
    return Index < Named.EndOperand - Named.FirstOperand &&
           (Map.empty() || AsNumber().parse(Map, End.Lanes));
  }
};

llvm::SmallVector<LaneMask, 32> singleLanes(const Problem &Input,
                                            uint32_t BankIndex) {
  llvm::SmallVector<LaneMask, 32> Lanes;
  if (BankIndex < Input.Banks.size())
    while (Lanes.size() <
           std::min<size_t>(Input.Banks[BankIndex].LaneNames.size(), MaxLanes))
      Lanes.push_back(bitAt(Lanes.size()));
  return Lanes;
}

ColorMask allColors(const Problem &Input, uint32_t Class) {
  ColorMask Colors = 0;
  if (Class < Input.Classes.size())
    for (auto [Which, Lanes] : llvm::enumerate(
             ArrayRef(Input.Classes[Class].Lanes).take_front(MaxLanes)))
      Colors |= Lanes ? bitAt(Which) : 0;
  return Colors;
}

/// Whether a segment goes on past the operand.
bool continuesPast(ArrayRef<Span> Segments, const Operand &Use) {
  Point End = writePoint(Use.At) + Use.Writes;
  const Span *Own = llvm::partition_point(
      Segments, [&](Span Each) { return Each.End <= End; });
  return Own != Segments.end() && Own->Begin < End;
}

template <typename Line> void describe(Line &Fields, Problem &Input) {
  const Problem Usual;
  Fields.version();
  Fields.field("name", Input.Name, AsName(), "");
  Fields.field("target", Input.Target, AsName(), "");
  Fields.flag("size", Input.OptimizeForSize);
  Fields.flag("shrink-wrap", Input.CanShrinkWrap);
  Fields.flag("free-frame", Input.CanPlaceFrameFreely);
  Fields.field("copy-bytes", Input.CopyBytes, AsFloat(), Usual.CopyBytes);
  Fields.field("slot-bytes", Input.SlotAccessBytes, AsFloat(),
               Usual.SlotAccessBytes);
  Fields.field("remat-bytes", Input.RematBytes, AsFloat(), Usual.RematBytes);
}

template <typename Line> void describe(Line &Fields, Bank &Each) {
  Fields.field("lanes", Each.LaneNames, listOf(AsName()));
  Fields.field("callee-saved", Each.CalleeSaved, AsMask(), 0);
}

template <typename Line> void describe(Line &Fields, FrameRow &Row) {
  Fields.field("code", Row[0], AsExpense(), Expense());
  Fields.field("one-slot", Row[1], AsExpense(), Row[0]);
  Fields.field("more-slots", Row[2], AsExpense(), Row[1]);
}

template <typename Line> void describe(Line &Fields, FixedRange &Range) {
  Fields.field("lane", Range.Lane, AsNumber());
  Fields.field("live", Range.Points, AsSpan());
  Fields.field("copy-of", Range.CopyOf, AsValue, NoId);
}

template <typename Line>
void describe(Line &Fields, RegisterClass &Class, const Problem &Input) {
  Fields.label(AsNumber{"c"}.print(&Class - Input.Classes.data()));
  Fields.field("bank", Class.Bank, AsNumber(), 0);
  Fields.field("colors", Class.Lanes, listOf(AsMask()),
               singleLanes(Input, Class.Bank));
  Fields.field("clobbered", Class.ClobberedBy, listOf(AsMask()),
               ArrayRef<ColorMask>());
  Fields.flag("copy", Class.CanCopy, true);
  Fields.flag("spill", Class.CanSpill, true);
  Fields.field("access-weight", Class.AccessWeight, AsFloat(), 1);
}

template <typename Line> void describe(Line &Fields, LaneMap &Map) {
  Fields.field("lanes", Map, AsLaneMap());
}

template <typename Line>
void describe(Line &Fields, Block &Each, const Problem &Input) {
  Fields.label(AsBlock.print(&Each - Input.Blocks.data()));
  Fields.field("entry", Each.Entry, AsNumber());
  Fields.field("exit", Each.Exit, AsNumber());
  Fields.field("abnormal-exit", Each.AbnormalExit, AsNumber(), NoId);
  Fields.field("next", Each.Successors, listOf(AsBlock), ArrayRef<BlockId>());
  Fields.field("dominator", Each.Dominator, AsBlock, NoId);
  Fields.field("frequency", Each.Frequency, AsFloat(), 1);
  Fields.field("loop-depth", Each.LoopDepth, AsNumber(), 0);
  Fields.field("instructions", Each.Instructions, AsNumber(),
               Each.Exit - Each.Entry);
  Fields.flag("abnormal", Each.IsAbnormal);
  Fields.flag("needs-frame", Each.NeedsFrame);
}

template <typename Line> void describe(Line &Fields, Clobber &Each) {
  Fields.field("at", Each.At, AsPoint());
  Fields.field("kind", Each.Kind, AsNumber(), 0);
}

template <typename Line> void describe(Line &Fields, Span &Ban) {
  Fields.field("over", Ban, AsSpan());
}

template <typename Line>
void describe(Line &Fields, Value &Each, std::vector<Span> &Segments,
              const Problem &Input) {
  Fields.label(AsValue.print(&Each - Input.Values.data()));
  Fields.field("class", Each.Class, AsNumber{"c"}, 0);
  Fields.field("live", Segments, listOf(AsSpan()));
  Fields.field("remat", Each.Rematerialize, AsEnum{RematNames}, Remat::Never);
  Fields.field("remat-instructions", Each.RematInstructions, AsNumber(), 1);
}

template <typename Line>
void describe(Line &Fields, Operand &Use, const Value &Owner,
              const Problem &Input) {
  Fields.field("at", Use.At, AsNumber());
  Fields.field("allowed", Use.Allowed, AsMask(), allColors(Input, Owner.Class));
  Fields.field("fold", Use.Fold, AsEnum{FoldNames}, Folding::None);
  Fields.flag("early", Use.WritesEarly);
  Fields.flag("lives-on", Use.LivesOn,
              continuesPast(Input.segmentsOf(Owner), Use));
  Fields.field("delay", Use.Delay, AsNumber(), 0);
}

template <typename Line>
void describe(Line &Fields, Copy &Each, const Problem &Input) {
  Fields.field("to", Each.To, AsCopyEnd{Input});
  Fields.field("from", Each.From, AsCopyEnd{Input});
}

void printValue(RecordWriter &Out, Value &Each, Problem &Input) {
  std::vector<Span> Segments = Input.segmentsOf(Each);
  describe(Out.begin("value"), Each, Segments, Input);
  for (OperandId Id = Each.FirstOperand; Id < Each.EndOperand; ++Id) {
    Operand &Use = Input.Operands[Id];
    Out.begin(!Use.Writes ? "  read" : Use.Reads ? "  update" : "  write");
    describe(Out, Use, Each, Input);
  }
}

void parseValue(RecordReader &In, Problem &Input) {
  Value &Added = Input.Values.emplace_back();
  std::vector<Span> Segments;
  describe(In, Added, Segments, Input);
  Added.FirstSegment = Input.Segments.size();
  llvm::append_range(Input.Segments, Segments);
  Added.EndSegment = Input.Segments.size();
  Added.FirstOperand = Added.EndOperand = Input.Operands.size();
}

void parseOperand(RecordReader &In, Problem &Input) {
  Operand &Use = Input.Operands.emplace_back();
  Use.Reads = In.keyword() != "write";
  Use.Writes = In.keyword() != "read";
  describe(In, Use, Input.Values.back(), Input);
  ++Input.Values.back().EndOperand;
}

void parseRecord(RecordReader &In, Problem &Input) {
  StringRef Keyword = In.keyword();
  if (Keyword == "bank")
    describe(In, Input.Banks.emplace_back());
  else if (Keyword == "frame" && !Input.Banks.empty())
    describe(In, Input.Banks.back().Frame.emplace_back());
  else if (Keyword == "fixed" && !Input.Banks.empty())
    describe(In, Input.Banks.back().Fixed.emplace_back());
  else if (Keyword == "class")
    describe(In, Input.Classes.emplace_back(), Input);
  else if (Keyword == "lane-map")
    describe(In, Input.LaneMaps.emplace_back());
  else if (Keyword == "block")
    describe(In, Input.Blocks.emplace_back(), Input);
  else if (Keyword == "clobber")
    describe(In, Input.Clobbers.emplace_back());
  else if (Keyword == "stack-ban")
    describe(In, Input.StackBans.emplace_back());
  else if (Keyword == "value")
    parseValue(In, Input);
  else if (llvm::is_contained({"read", "write", "update"}, Keyword) &&
           !Input.Values.empty())
    parseOperand(In, Input);
  else if (Keyword == "copy")
    describe(In, Input.Copies.emplace_back(), Input);
  else
    In.rejectRecord();
}

bool isFree(ArrayRef<FrameRow> Frame) {
  return Frame.size() == 1 && llvm::all_of(Frame[0], [](const Expense &Code) {
           return AsExpense().print(Code) == AsExpense().print({});
         });
}

} // namespace

std::string dlhybrid::printProblem(const Problem &Original) {
  Problem Input = Original;
  RecordWriter Out;
  auto PrintAll = [&](StringRef Keyword, auto &Records, auto &...Context) {
    for (auto &Each : Records)
      describe(Out.begin(Keyword), Each, Context...);
  };
  describe(Out.begin("problem"), Input);
  for (Bank &Each : Input.Banks) {
    describe(Out.begin("bank"), Each);
    if (!isFree(Each.Frame))
      PrintAll("  frame", Each.Frame);
    PrintAll("  fixed", Each.Fixed);
  }
  PrintAll("class", Input.Classes, Input);
  PrintAll("lane-map", Input.LaneMaps);
  PrintAll("block", Input.Blocks, Input);
  PrintAll("clobber", Input.Clobbers);
  PrintAll("stack-ban", Input.StackBans);
  for (Value &Each : Input.Values)
    printValue(Out, Each, Input);
  PrintAll("copy", Input.Copies, Input);
  return Out.finish();
}

bool dlhybrid::looksLikeProblemText(StringRef Text) {
  RecordReader In(Text, "");
  return In.next() && In.keyword() == "problem";
}

llvm::Expected<Problem> dlhybrid::parseProblemText(StringRef Text,
                                                   StringRef Path) {
  RecordReader In(Text, Path);
  if (!In.next() || In.keyword() != "problem")
    return fileError(Path, "the text does not begin with 'problem'");
  Problem Input;
  describe(In, Input);
  while (In.next() && In.keyword() != "plan")
    parseRecord(In, Input);
  if (llvm::Error Failure = In.takeComplaint())
    return Failure;
  for (Bank &Each : Input.Banks)
    if (Each.Frame.empty())
      Each.Frame.emplace_back();
  if (llvm::Error Fault = validateProblem(Input))
    return fileError(Path,
                     "the problem is invalid: " + toString(std::move(Fault)));
  return Input;
}

LLVM_DUMP_METHOD void dlhybrid::dump(const Problem &Input) {
  llvm::errs() << printProblem(Input);
}
