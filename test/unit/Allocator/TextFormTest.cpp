#include "../Model/ModelFiles.h"
#include "PlanChecker.h"
#include "RandomProblem.h"
#include "TextProblem.h"

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Allocator/ProblemFile.h"

using namespace dlhybrid;
using namespace dlhybrid::test;
using llvm::StringRef;

static void expectRoundTrip(const Problem &Task) {
  Plan Result = allocate(Task, {0}).Result;
  std::string Text = printProblem(Task) + printPlan(Task, Result);
  EXPECT_EQ(serializeProblem(problemFrom(Text)), serializeProblem(Task));
  Plan Read = planFrom(Task, Text);
  EXPECT_EQ(printPlan(Task, Read), printPlan(Task, Result));
  EXPECT_EQ(findFault(Task, Read), "");
  EXPECT_EQ(Read.Total, Result.Total);
  EXPECT_EQ(Read.Prologue, Result.Prologue);
}

TEST(TextForm, KeepsEveryFieldOfRandomProblemsAndTheirPlans) {
  for (uint64_t Seed = 0; Seed < 60; ++Seed) {
    Problem Task = randomProblem(Seed);
    expectRoundTrip(Task);
    addRandomSpillBans(Seed, Task);
    EXPECT_EQ(serializeProblem(problemFrom(printProblem(Task))),
              serializeProblem(Task));
  }
}

TEST(TextForm, KeepsRealProblemsAndOddNames) {
  Problem Task = llvm::cantFail(
      readProblem(inSourceTree("test/unit/Allocator/Inputs/version1.dlhp")));
  expectRoundTrip(Task);
  Task.Name = std::string("a b,#%=\n\0\xff", 10);
  llvm::copy(std::array{"", "memory", "7", "twin", "twin", "a,b"},
             Task.Banks[0].LaneNames.begin());
  expectRoundTrip(Task);
}

constexpr StringRef Small = R"(problem
bank lanes=r0,r1
class
block entry=0 exit=3
value live=1w-2r  # dies at its read
  write at=1
  read at=2
)";

TEST(TextForm, OpensWhereADumpDoes) {
  std::string Text = "# A comment comes first.\r\n\r\n" + Small.str();
  EXPECT_TRUE(looksLikeProblem(Text));
  Problem Task = llvm::cantFail(parseProblem(Text, "f"));
  ASSERT_EQ(Task.Operands.size(), 2U);
  EXPECT_EQ(Task.Operands[0].Allowed, 0b11U);
  EXPECT_TRUE(Task.Operands[0].LivesOn);
  EXPECT_FALSE(Task.Operands[1].LivesOn);
}

TEST(TextForm, TheExampleOfTheDesignPageIsTrue) {
  std::string Page = contentsOf(inSourceTree("docs/design.md"));
  auto BlockAt = [&](StringRef Start) {
    return StringRef(Page)
        .substr(Page.find("\n" + Start.str()) + 1)
        .split("```")
        .first.str();
  };
  Problem Task = problemFrom(BlockAt("problem version="));
  EXPECT_EQ(printProblem(Task), BlockAt("problem version="));
  EXPECT_EQ(printPlan(Task, allocate(Task, {}).Result),
            BlockAt("plan version="));
}

TEST(TextForm, NamesTheLineAndTheCause) {
  for (auto [Line, Cause] :
       {std::pair("valve", "line 8: 'valve' is unknown"),
        {"problem", "line 8: 'problem' is unknown or out of place"},
        {"clobber", "line 8: 'clobber' needs at="},
        {"clobber at=2", "line 8: cannot read at='2'"},
        {"clobber at=2w at=2w", "line 8: unexpected 'at=2w'"},
        {"class c5", "line 8: unexpected 'c5'"},
        {"class colors=64", "line 8: cannot read colors='64'"},
        {"copy to=v0.2 from=lane0", "line 8: cannot read to='v0.2'"},
        {"stack-ban over=2w-2r", "line 8: cannot read over="},
        {"read at=3", "invalid: a value's segments and operands disagree"}})
    EXPECT_TRUE(
        failsWith(parseProblemText(Small.str() + Line, "f"), "f: ", Cause));
  EXPECT_TRUE(failsWith(parseProblemText("problem version=2", "f"),
                        "f: ", "has version 2"));
  Problem Task = problemFrom(Small);
  for (auto [Text, Cause] :
       {std::pair("", "holds no plan"),
        {"plan", "lacks v0"},
        {"plan prologue=b1", "cannot read prologue"},
        {"plan\nvalue operands=r0", "line 2: the value has another number"},
        {"plan\nvalue operands=r0,r2", "line 2: cannot read operands"},
        {"plan\nmove before=1 value=v1", "line 2: cannot read value"}})
    EXPECT_TRUE(failsWith(parsePlanText(Task, Text, "f"), "f: ", Cause));
}

TEST(TextForm, AChangedLetterIsRefusedOrSafeToAllocate) {
  std::string Text =
      contentsOf(inSourceTree("test/unit/Allocator/Inputs/version1.txt"));
  Problem Whole = problemFrom(Text);
  EXPECT_EQ(printProblem(Whole) + printPlan(Whole, planFrom(Whole, Text)),
            Text);
  unsigned Refused = 0, Allocated = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    std::string Changed = Text;
    Changed[At] = "0129 \n-,"[At % 8];
    if (auto Task = expectedToOptional(parseProblemText(Changed, "f"))) {
      llvm::consumeError(parsePlanText(*Task, Changed, "f").takeError());
      Allocated += allocate(*Task, {}).Impossible == NoId;
    } else {
      ++Refused;
    }
  }
  EXPECT_GT(Refused, 100U);
  EXPECT_GT(Allocated, 100U);
}
