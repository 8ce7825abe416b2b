#include "Problem/TextRecords.h"

#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Support/Files.h"

using namespace dlhybrid;
using namespace dlhybrid::text;
using llvm::ArrayRef;
using llvm::StringRef;

namespace {

/// A number below a limit.
struct AsIndex : AsNumber {
  size_t Limit;

  bool parse(StringRef Text, uint32_t &Field) const {
    return AsNumber::parse(Text, Field) && Field < Limit;
  }
};

/// "memory", or the names of the color's lanes, or its number where those would
/// be ambiguous.
class AsColor {
public:
  AsColor(const Problem &Input, ValueId Id)
      : Class(Input.Classes[Input.Values[Id].Class]),
        LaneNames(Input.Banks[Class.Bank].LaneNames) {}

  std::string print(Color Which) const {
    if (Which == InMemory)
      return "memory";
    Color Read = 0;
    return exists(Which) && parse(nameOf(Which), Read) && Read == Which
               ? nameOf(Which)
               : std::to_string(Which);
  }

  bool parse(StringRef Text, Color &Which) const {
    Which = InMemory;
    if (Text == "memory")
      return true;
    if (AsNumber().parse(Text, Which))
      return exists(Which);
    for (Which = 0; Which < Class.Lanes.size(); ++Which)
      if (exists(Which) && nameOf(Which) == Text)
        return true;
    return false;
  }

private:
  bool exists(Color Which) const {
    return Which < Class.Lanes.size() && Class.Lanes[Which];
  }
  std::string nameOf(Color Which) const {
    std::string Name;
    for (unsigned Lane : BitsOf(Class.Lanes[Which]))
      Name += (Name.empty() ? "" : "+") + AsName().print(LaneNames[Lane]);
    return Name;
  }

  const RegisterClass &Class;
  ArrayRef<std::string> LaneNames;
};

template <typename Line>
void describe(Line &Fields, Plan &Result, const Problem &Input) {
  Fields.version();
  Fields.field("total", Result.Total, AsNumber(), 0);
  Fields.field("prologue", Result.Prologue,
               AsIndex{AsBlock, Input.Blocks.size()}, 0);
}

template <typename Line>
void describe(Line &Fields, Stay &Each, const Problem &Input) {
  Fields.field("live", Each.Points, AsSpan());
  Fields.field("in", Each.Where, AsColor(Input, Each.Value));
}

template <typename Line>
void describe(Line &Fields, Move &Step, const Problem &Input) {
  Fields.field("before", Step.Before, AsIndex{{}, Input.positionCount()});
  Fields.field("value", Step.Value, AsIndex{AsValue, Input.Values.size()});
  if (Step.Value >= Input.Values.size())
    return;
  Fields.field("from", Step.From, AsColor(Input, Step.Value));
  Fields.field("to", Step.To, AsColor(Input, Step.Value));
}

template <typename Line>
void describeValue(Line &Fields, ValueId Id, std::vector<Color> &Colors,
                   const Problem &Input) {
  Fields.label(AsValue.print(Id));
  Fields.field("operands", Colors, listOf(AsColor(Input, Id)));
}

void parseRecord(RecordReader &In, const Problem &Input, Plan &Result,
                 ValueId &ValuesRead) {
  if (In.keyword() == "value" && ValuesRead < Input.Values.size()) {
    std::vector<Color> Colors;
    describeValue(In, ValuesRead, Colors, Input);
    llvm::append_range(Result.OperandColors, Colors);
    if (Result.OperandColors.size() != Input.Values[ValuesRead++].EndOperand)
      In.complain("the value has another number of operands");
  } else if (In.keyword() == "stay" && ValuesRead) {
    Stay &Added = Result.Stays.emplace_back();
    Added.Value = ValuesRead - 1;
    describe(In, Added, Input);
    if (Added.Points.End > readPoint(Input.positionCount()))
      In.complain("the stay leaves the function");
  } else if (In.keyword() == "move") {
    describe(In, Result.Moves.emplace_back(), Input);
  } else {
    In.rejectRecord();
  }
}

} // namespace

std::vector<Stay> dlhybrid::tidyStays(std::vector<Stay> Stays) {
  llvm::sort(Stays, [](const Stay &A, const Stay &B) {
    return std::pair(A.Value, A.Points.Begin) <
           std::pair(B.Value, B.Points.Begin);
  });
  std::vector<Stay> Merged;
  for (const Stay &Each : Stays)
    if (!Merged.empty() && Merged.back().Value == Each.Value &&
        Merged.back().Where == Each.Where &&
        Merged.back().Points.End == Each.Points.Begin)
      Merged.back().Points.End = Each.Points.End;
    else
      Merged.push_back(Each);
  return Merged;
}

std::string dlhybrid::printPlan(const Problem &Input, const Plan &Original) {
  Plan Result = Original;
  Result.Stays = tidyStays(std::move(Result.Stays));
  RecordWriter Out;
  describe(Out.begin("plan"), Result, Input);
  auto Next = Result.Stays.begin();
  for (auto [Id, Each] : llvm::enumerate(Input.Values)) {
    // The plan of an impossible problem is empty.
    if (Each.EndOperand > Result.OperandColors.size())
      break;
    std::vector<Color> Colors(Result.OperandColors.begin() + Each.FirstOperand,
                              Result.OperandColors.begin() + Each.EndOperand);
    describeValue(Out.begin("value"), Id, Colors, Input);
    for (; Next != Result.Stays.end() && Next->Value == Id; ++Next)
      describe(Out.begin("  stay"), *Next, Input);
  }
  for (Move &Step : Result.Moves)
    describe(Out.begin("move"), Step, Input);
  return Out.finish();
}

llvm::Expected<Plan> dlhybrid::parsePlanText(const Problem &Input,
                                             StringRef Text, StringRef Path) {
  RecordReader In(Text, Path);
  if (!In.skipTo("plan"))
    return fileError(Path, "the text holds no plan");
  Plan Result;
  describe(In, Result, Input);
  ValueId ValuesRead = 0;
  while (In.next())
    parseRecord(In, Input, Result, ValuesRead);
  if (ValuesRead < Input.Values.size())
    In.complain("the plan lacks " + AsValue.print(ValuesRead));
  if (llvm::Error Failure = In.takeComplaint())
    return Failure;
  return Result;
}

LLVM_DUMP_METHOD void dlhybrid::dump(const Problem &Input, const Plan &Result) {
  llvm::errs() << printPlan(Input, Result);
}

std::string Problem::placeName(ValueId Id, Color Where) const {
  if (Where == InMemory)
    return Values[Id].Rematerialize == Remat::Never ? "stack" : "remat";
  const RegisterClass &Class = Classes[Values[Id].Class];
  llvm::SmallVector<StringRef, 4> Lanes;
  for (unsigned Lane : BitsOf(Class.Lanes[Where]))
    Lanes.push_back(Banks[Class.Bank].LaneNames[Lane]);
  return llvm::join(Lanes, "+");
}
