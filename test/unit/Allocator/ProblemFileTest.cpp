#include "../Support/ScratchFolder.h"
#include "PlanChecker.h"
#include "RandomProblem.h"

#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Solver.h"
#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

#include <cmath>
#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;
using llvm::cantFail;
using llvm::StringRef;
using llvm::toString;
using namespace std::string_literals;

static constexpr size_t VersionOffset = 8, HeaderSize = 20;

static std::string inputBytes(const char *Name) {
  return cantFail(readFile(DLHYBRID_SOURCE_DIR "/test/unit/Allocator/Inputs/"s +
                           Name))
      ->getBuffer()
      .str();
}

static std::string fixtureBytes() { return inputBytes("version1.dlhp"); }

static Problem fixture() { return cantFail(parseProblem(fixtureBytes(), "f")); }

static std::string errorOf(StringRef Bytes) {
  return toString(parseProblem(Bytes, "f").takeError());
}

static Allocation solve(const Problem &Task) {
  return cantFail(Solver(&builtinModel()).solve(Task, {}));
}

TEST(ProblemFile, KeepsAllThatDecidesThePlan) {
  for (uint64_t Seed = 0; Seed < 100; ++Seed) {
    Problem Written = randomProblem(Seed);
    if (Seed % 2)
      addRandomSpillBans(Seed, Written);
    std::string Bytes = serializeProblem(Written);
    Problem Read = cantFail(parseProblem(Bytes, "f"));
    EXPECT_EQ(serializeProblem(Read), Bytes) << Seed;
    Plan Before = solve(Written).Result, After = solve(Read).Result;
    EXPECT_EQ(After.OperandColors, Before.OperandColors) << Seed;
    EXPECT_EQ(After.Total, Before.Total) << Seed;
  }
}

// The fixture is walk() of test/lit/replay/Inputs/two.cpp.
TEST(ProblemFile, OpensVersion1) {
  Problem Task = fixture();
  EXPECT_EQ(Task.Name, "_Z4walkPKlillll");
  EXPECT_EQ(Task.Target, "x86_64");
  EXPECT_EQ(Task.SlotAccessBytes, 5.5F);
  EXPECT_EQ(Task.instructionCount(), 30U);
  EXPECT_EQ(Task.Clobbers.size(), 3U);
  ASSERT_EQ(Task.Blocks.size(), 10U);
  EXPECT_TRUE(Task.Blocks[7].IsAbnormal);
  ASSERT_EQ(Task.Values.size(), 13U);
  EXPECT_EQ(Task.Values[8].Rematerialize, Remat::Compute);
  EXPECT_EQ(Task.Banks[0].LaneNames[0], "rax");
  EXPECT_EQ(findFault(Task, solve(Task).Result), "");
}

// The first release wrote it, for walk() on AArch64.
TEST(ProblemFile, OpensVersion1WithDefaultsForLaterFields) {
  Problem Task =
      cantFail(parseProblem(inputBytes("version1-aarch64.dlhp"), "f"));
  EXPECT_EQ(Task.Target, "aarch64");
  EXPECT_TRUE(Task.StackBans.empty());
  for (const RegisterClass &Class : Task.Classes)
    EXPECT_TRUE(Class.CanSpill);
  EXPECT_EQ(findFault(Task, solve(Task).Result), "");
}

TEST(ProblemFile, OpensVersion2) {
  Problem Task = cantFail(parseProblem(inputBytes("version2.dlhp"), "f"));
  EXPECT_TRUE(
      StringRef(inputBytes("version1.txt")).starts_with(printProblem(Task)));
  // It lacks the fields from tag 37 on, which are written after the others.
  EXPECT_TRUE(StringRef(serializeProblem(Task))
                  .substr(HeaderSize)
                  .starts_with(inputBytes("version2.dlhp").substr(HeaderSize)));
}

TEST(ProblemFile, SkipsALaterFieldOnlyIfItsTagIsOdd) {
  auto With = [](const std::string &Field) {
    std::string Bytes = inputBytes("version2.dlhp") + Field;
    llvm::support::endian::write64le(&Bytes[VersionOffset + 4],
                                     Bytes.size() - HeaderSize);
    return Bytes;
  };
  EXPECT_EQ(serializeProblem(cantFail(parseProblem(With("\x7f\2ab"), "f"))),
            serializeProblem(cantFail(parseProblem(With(""), "f"))));
  EXPECT_EQ(
      errorOf(With("\x7e\2ab")),
      "f: the problem dump has a field, 126, that only a later release reads");
  for (const char *Field : {"\x7f\3ab", "\x7f", "\3\2ab"})
    EXPECT_EQ(errorOf(With(Field)), "f: the problem dump is corrupt");
}

TEST(ProblemFile, RefusesEveryTruncation) {
  std::string Bytes = fixtureBytes();
  for (size_t Size = 0; Size < Bytes.size(); ++Size) {
    std::string Cut = Bytes.substr(0, Size);
    EXPECT_EQ(errorOf(Cut), "f: the problem dump is truncated") << Size;
    if (Size < HeaderSize)
      continue;
    Cut[VersionOffset + 4] = static_cast<char>(Size - HeaderSize);
    Cut[VersionOffset + 5] = static_cast<char>((Size - HeaderSize) >> 8);
    EXPECT_EQ(errorOf(Cut), "f: the problem dump is corrupt") << Size;
  }
}

TEST(ProblemFile, RefusesOtherFiles) {
  std::string Later = fixtureBytes();
  Later[VersionOffset] = 99;
  EXPECT_TRUE(looksLikeProblem(Later));
  EXPECT_TRUE(StringRef(errorOf(Later))
                  .starts_with("f: the problem dump has version 99, and"));
  EXPECT_FALSE(looksLikeProblem("p edge 3 2\n"));
  EXPECT_EQ(errorOf("p edge 3 2\n"), "f: not a problem dump");
  EXPECT_EQ(errorOf(fixtureBytes() + '\n'), "f: the problem dump is corrupt");
}

TEST(ProblemFile, RefusesOverlongNumbersAndLists) {
  for (const std::string &Start :
       {std::string(40, '\x80'), std::string(8, '\xff') + '\x7f'})
    EXPECT_EQ(errorOf(fixtureBytes().replace(HeaderSize, Start.size(), Start)),
              "f: the problem dump is corrupt");
}

TEST(ProblemFile, AChangedByteIsRefusedOrSafeToAllocate) {
  std::string Bytes = serializeProblem(fixture());
  unsigned Refused = 0, Allocated = 0;
  for (size_t At = 0; At < Bytes.size(); ++At) {
    std::string Changed = Bytes;
    Changed[At] = static_cast<char>(Changed[At] ^ (1 << At % 8));
    llvm::Expected<Problem> Task = parseProblem(Changed, "f");
    if (Task) {
      Allocation Outcome = solve(*Task);
      EXPECT_TRUE(Outcome.Impossible < Task->Operands.size() ||
                  Outcome.Result.OperandColors.size() == Task->Operands.size());
      ++Allocated;
    } else {
      EXPECT_EQ(toString(Task.takeError()).substr(0, 3), "f: ");
      ++Refused;
    }
  }
  EXPECT_GT(Refused, 100U);
  EXPECT_GT(Allocated, 100U);
}

TEST(ProblemFile, AnyFunctionNameGivesAPlainFileName) {
  ScratchFolder Folder;
  const std::set<std::string> Names = {"",
                                       "../up",
                                       "/root",
                                       "-rf",
                                       "a b",
                                       "a\nb",
                                       "a\0b"s,
                                       "größe",
                                       "\xff\1",
                                       "$(true)*",
                                       "%s%n%",
                                       ".",
                                       std::string(5000, 'x')};
  Problem Task = randomProblem(0);
  for (const std::string &Name : Names) {
    Task.Name = Name;
    EXPECT_EQ(toString(dumpProblem(Task, Folder / "a/b")), "");
    EXPECT_EQ(toString(dumpProblem(Task, Folder / "a/b")), "");
  }
  std::vector<std::string> Files = cantFail(findProblemFiles(Folder.Path));
  std::set<std::string> Found;
  for (StringRef File : Files) {
    Found.insert(cantFail(readProblem(File)).Name);
    EXPECT_TRUE(File.consume_front(Folder / "a/b/")) << File.str();
    EXPECT_TRUE(File.consume_back(ProblemFileExtension));
    EXPECT_NE(File.front(), '-');
    EXPECT_TRUE(llvm::all_of(File, [](unsigned char Letter) {
      return std::isalnum(Letter) || Letter == '_' || Letter == '-';
    }));
  }
  EXPECT_EQ(Files.size(), Names.size());
  EXPECT_EQ(Found, Names);
}

TEST(ProblemFile, FindsOnlyDumpsInAFolder) {
  ScratchFolder Folder;
  std::filesystem::create_directory(Folder / "a.dlhp");
  for (const char *Name : {"notes.txt", "._b.dlhp"})
    cantFail(writeFile(Folder / Name, ""));
  EXPECT_TRUE(StringRef(toString(findProblemFiles(Folder.Path).takeError()))
                  .starts_with(Folder.Path + ": holds no problem dumps"));
  std::vector<std::string> Dumps = {Folder / "a.dlhp/c.dlhp",
                                    Folder / "b.dlhp"};
  for (const std::string &Path : Dumps)
    cantFail(writeFile(Path, ""));
  EXPECT_EQ(cantFail(findProblemFiles(Folder.Path)), Dumps);
}

TEST(Validation, NamesEachKindOfFault) {
  const Problem Valid = fixture();
  Problem P = Valid;
  auto Refuses = [&](StringRef Cause) {
    std::string Message = errorOf(serializeProblem(std::exchange(P, Valid)));
    return testing::AssertionResult(StringRef(Message).contains(Cause))
           << Message;
  };
  P.Blocks.clear();
  EXPECT_TRUE(Refuses("blocks do not follow"));
  P.Blocks.back().Exit = 1U << 31;
  EXPECT_TRUE(Refuses("too large"));
  P.Blocks[0].Successors.push_back(P.Blocks.size());
  EXPECT_TRUE(Refuses("an edge leaves"));
  P.Blocks[2].Dominator = 3;
  EXPECT_TRUE(Refuses("no tree"));
  P.Blocks[1].Frequency = NAN;
  EXPECT_TRUE(Refuses("out of range"));
  P.Banks[0].Frame.clear();
  EXPECT_TRUE(Refuses("bank is malformed"));
  P.Classes[0].Lanes[0] = bitAt(63);
  EXPECT_TRUE(Refuses("class is malformed"));
  P.Banks[0].Fixed[0].Points.End = NoId;
  EXPECT_TRUE(Refuses("fixed range is malformed"));
  P.Clobbers[0].Kind = P.Classes[0].ClobberedBy.size();
  EXPECT_TRUE(Refuses("clobber is malformed"));
  ++P.Values.back().EndOperand;
  EXPECT_TRUE(Refuses("value is malformed"));
  std::swap(P.Segments[0], P.Segments[1]);
  EXPECT_TRUE(Refuses("out of order"));
  P.Operands[0].Fold = Folding::Recompute;
  EXPECT_TRUE(Refuses("operand is malformed"));
  ++P.Operands[0].At;
  EXPECT_TRUE(Refuses("disagree"));
  P.Copies.push_back(P.Copies.front());
  EXPECT_TRUE(Refuses("copy is malformed"));
  P.StackBans = {{4, 8}, {6, 10}};
  EXPECT_TRUE(Refuses("stack bans are out of order"));
}
