#include "ScratchFolder.h"

#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/FunctionPatterns.h"
#include "dlhybrid/Support/HostOption.h"
#include "dlhybrid/Support/Numbers.h"
#include "dlhybrid/Support/Progress.h"
#include "dlhybrid/Support/Random.h"
#include "dlhybrid/Support/Text.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace dlhybrid;
using dlhybrid::test::ScratchFolder;
using llvm::toString;
using namespace std::string_literals;
using Names = std::set<std::string>;

static std::string contentsOf(const std::string &Path) {
  auto Buffer = readFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : toString(Buffer.takeError());
}

TEST(Files, ReplacesAFileAndLeavesNothingElse) {
  ScratchFolder Folder;
  std::string Path = Folder / "100%% sure";
  EXPECT_EQ(toString(writeFile(Path, "a longer first version")), "");
  EXPECT_EQ(toString(writeFile(Path, "a\0b\r\n"s)), "");
  EXPECT_EQ(contentsOf(Path), "a\0b\r\n"s);
  EXPECT_EQ(Folder.names(), Names{"100%% sure"});
}

TEST(Files, TextLosesItsByteOrderMark) {
  ScratchFolder Folder;
  std::string Path = Folder / "text";
  for (const std::string &Bytes :
       {"z\xC3\xA9"s, "\xEF\xBB\xBFz\xC3\xA9"s, "\xFF\xFEz\0\xE9\0"s,
        "\xFE\xFF\0z\0\xE9"s}) {
    llvm::cantFail(writeFile(Path, Bytes));
    EXPECT_EQ(llvm::cantFail(readTextFile(Path))->getBuffer(), "z\xC3\xA9");
  }
  llvm::cantFail(writeFile(Path, "\xFF\xFEz"));
  EXPECT_EQ(toString(readTextFile(Path).takeError()),
            Path + ": the file starts as UTF-16 but is not valid UTF-16");
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
  ScratchFolder Folder;
  std::string Path = Folder / "missing/file";
  EXPECT_EQ(contentsOf(Path), Path + ": No such file or directory");
  EXPECT_EQ(toString(writeFile(Path, "")),
            Path + ": No such file or directory");
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  ScratchFolder Folder;
  std::string Path = Folder / "folder";
  std::filesystem::create_directory(Path);
  EXPECT_EQ(toString(writeFile(Path, "text")), Path + ": Is a directory");
  EXPECT_EQ(Folder.names(), Names{"folder"});
}

TEST(Files, WritesIntoAPipe) {
  ScratchFolder Folder;
  std::string Path = Folder / "pipe", Received(4, ' ');
  ASSERT_EQ(mkfifo(Path.c_str(), 0600), 0);
  int Reader = open(Path.c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_GE(Reader, 0);
  EXPECT_EQ(toString(writeFile(Path, "text")), "");
  EXPECT_EQ(read(Reader, Received.data(), Received.size()), 4);
  EXPECT_EQ(Received, "text");
  close(Reader);
}

TEST(Progress, LogsALineForEachTenth) {
  testing::internal::CaptureStderr();
  Progress Bar("Work", 1000);
  for (int Step = 0; Step < 1200; ++Step)
    Bar.advance();
  std::string Log = testing::internal::GetCapturedStderr();
  EXPECT_EQ(llvm::StringRef(Log).count('\n'), 10U);
  EXPECT_TRUE(llvm::StringRef(Log).ends_with("#] 1000/1000\n")) << Log;
}

TEST(Random, IsSplitMix64) {
  Random Source(0);
  EXPECT_EQ(Source.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(Source.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, CoversItsRangeAndNoMore) {
  Random Source(1);
  std::set<uint32_t> Seen;
  for (int Draw = 0; Draw < 200; ++Draw) {
    Seen.insert(Source.below(3));
    float Fraction = Source.fraction();
    EXPECT_TRUE(Fraction >= 0 && Fraction < 1) << Fraction;
  }
  EXPECT_EQ(Seen, (std::set<uint32_t>{0, 1, 2}));
}

TEST(Text, KeepsLettersAndReplacesTheRest) {
  EXPECT_EQ(validText("größe\n\xff"), "größe\n\uFFFD");
  EXPECT_EQ(printableText("größe\0\n\x1b[2J\x7f\u009b\uFFFF"s),
            "größe???[2J???");
  EXPECT_EQ(shortText("abc", 3), "abc");
  EXPECT_EQ(shortText("abö", 3), "ab\uFFFD...");
}

TEST(Text, EscapesMarkup) {
  EXPECT_EQ(escapeDot(R"(a"\N&lt;)"), R"(a\"\\N&amp;lt;)");
  EXPECT_EQ(escapeXml("<a b=\"c\">&"), "&lt;a b=&quot;c&quot;&gt;&amp;");
}

TEST(Numbers, HaveNoExponent) {
  EXPECT_EQ(plainNumber(1034.844), "1035");
  EXPECT_EQ(plainNumber(12.5), "12.5");
  EXPECT_EQ(plainNumber(10), "10");
  EXPECT_EQ(plainNumber(0.0000312), "0.0000312");
  EXPECT_EQ(plainNumber(1e-20), "0");
  EXPECT_EQ(groupedNumber(-123456), "-123,456");
  EXPECT_EQ(groupedNumber(1e9), "1,000,000,000");
}

TEST(FunctionPatterns, MatchEveryNameOfAFunction) {
  auto Matches = [](const std::string &Text, llvm::StringRef Symbol) {
    return llvm::cantFail(FunctionPatterns::create("", Text)).matches(Symbol);
  };
  EXPECT_TRUE(Matches("parse", "parse.llvm.123"));
  EXPECT_FALSE(Matches("parse", "parse_name"));
  for (const char *Text : {"_ZN1a1fEi", "a::f", "a::f(int)", "*::f"})
    EXPECT_TRUE(Matches(Text, "_ZN1a1fEi.cold.1")) << Text;
  EXPECT_EQ(sourceSymbol("_ZN4a..b17h00E.llvm.1"), "_ZN4a..b17h00E");
}

TEST(HostOption, NamesTheOptionThatTheHostLacks) {
  using Flag = llvm::cl::opt<bool>;
  static Flag Present("present-in-this-host");
  EXPECT_EQ(&hostOption<Flag>("present-in-this-host"), &Present);
  EXPECT_EQ(findHostOption<Flag>("renamed"), nullptr);
  EXPECT_EXIT(hostOption<Flag>("renamed"), testing::ExitedWithCode(1),
              "dlhybrid: error: this LLVM has no option -renamed, which the "
              "plugin needs");
}
