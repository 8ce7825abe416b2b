#include "dlhybrid/Compare/CompileCommand.h"

#include <gtest/gtest.h>

using namespace dlhybrid;

namespace {

Arguments words(llvm::StringRef Command) {
  return llvm::cantFail(splitCommand(Command));
}

TEST(SplitCommand, FollowsTheShellsQuoting) {
  EXPECT_EQ(words("  cc\t-c  a.c\n"), Arguments({"cc", "-c", "a.c"}));
  EXPECT_EQ(words(R"(-I"my dir"/x it\'s a\ b)"),
            Arguments({"-Imy dir/x", "it's", "a b"}));
  EXPECT_EQ(words(R"('-DEOL="\n"' "-DEOL=\"\n\"")"),
            Arguments(2, R"(-DEOL="\n")"));
  EXPECT_EQ(words(R"('' "it's" "\\")"), Arguments({"", "it's", "\\"}));
}

TEST(SplitCommand, ExpandsNothing) {
  EXPECT_EQ(words("$HOME *.c `id`;"), Arguments({"$HOME", "*.c", "`id`;"}));
}

TEST(SplitCommand, RejectsAnOpenQuotation) {
  EXPECT_EQ(toString(splitCommand("cc 'a.c").takeError()),
            "a quotation in the command is not closed");
}

TEST(ReplaceCompiler, SkipsLaunchers) {
  EXPECT_EQ(replaceCompiler(
                words("env CCACHE_DIR=/x /usr/bin/ccache distcc gcc -DA=1")),
            words("-DA=1"));
  EXPECT_EQ(replaceCompiler(words("/opt/a=b/cc a.c")), words("a.c"));
  EXPECT_EQ(replaceCompiler(words("distcc -O2")), words("-O2"));
  EXPECT_EQ(replaceCompiler(words("ccache")), Arguments());
}

TEST(ReplaceCompiler, KeepsWhatItsNameImplies) {
  EXPECT_EQ(replaceCompiler(words("clang-22")), Arguments());
  EXPECT_EQ(replaceCompiler(words("/usr/bin/c++")), words("--driver-mode=g++"));
  EXPECT_EQ(replaceCompiler(words("aarch64-linux-gnu-g++-12 -O2")),
            words("--driver-mode=g++ --target=aarch64-linux-gnu -O2"));
}

TEST(KeepCodeFlags, DropsOutputs) {
  EXPECT_EQ(keepCodeFlags(words("-MD -MT a.o -MF a.d -O2 -Wp,-MMD,a.d -o a.o "
                                "-ob.o -c -save-temps=obj -g -o")),
            words("-O2 -g"));
}

TEST(KeepCodeFlags, LeavesTheAllocatorToUs) {
  EXPECT_EQ(
      keepCodeFlags(words(
          "-flto=thin -fpass-plugin=/lib/libDLHybrid.so -fpass-plugin=other.so "
          "-mllvm -dlhybrid-effort=3 -mllvm -regalloc=basic")),
      words("-fpass-plugin=other.so"));
}

TEST(KeepCodeFlags, KnowsEverySpellingOfOurOptions) {
  Arguments Flags = words(
      "-mllvm=-dlhybrid-effort=3 -Xclang -load -Xclang libDLHybrid.so -O1 "
      "-Xclang -mllvm -Xclang --dlhybrid-skip=f -mllvm -dlhybrid-dump=d");
  EXPECT_EQ(keepCodeFlags(Flags), words("-O1"));
  EXPECT_EQ(findOurOptions(Flags),
            words("-dlhybrid-effort=3 --dlhybrid-skip=f"));
}

TEST(KeepCodeFlags, LeavesOtherProgramsFlagsAlone) {
  Arguments Flags = words("-mllvm -optimize-regalloc -Xassembler -R -Xclang");
  EXPECT_EQ(keepCodeFlags(Flags), Flags);
}

TEST(Optimizes, TakesTheLastLevel) {
  EXPECT_FALSE(optimizes(words("-g")));
  EXPECT_FALSE(optimizes(words("-O3 -O0")));
  EXPECT_TRUE(optimizes(words("-O0 -Os")));
}

} // namespace
