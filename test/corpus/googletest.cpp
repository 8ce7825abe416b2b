// Runs passing and failing tests in GoogleTest, and sums what it says of them.
#include "driver.h"
#include <gtest/gtest.h>
#include <string>
#include <vector>

namespace {

class ChecksumListener : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult &Result) override {
    std::string Message = Result.summary();
    addBytes(Message.data(), Message.size());
  }
  void OnTestEnd(const testing::TestInfo &Test) override {
    addNumber(Test.result()->Passed());
  }
};

std::string randomLines(int Count) {
  std::string Text;
  while (Count--)
    Text += "line " + std::to_string(nextRandom() % 4) + "\n";
  return Text;
}

using Sized = testing::TestWithParam<int>;

TEST_P(Sized, DiffsText) {
  std::string Left = randomLines(GetParam() % pick(60, 35));
  EXPECT_EQ(Left, randomLines(GetParam() % 50));
}

TEST_P(Sized, PrintsValues) {
  std::vector<double> Values(GetParam() % 20, GetParam() / 7.0);
  EXPECT_EQ(Values, std::vector<double>(3));
  EXPECT_NEAR(GetParam() / 100.0, 1, 0.5);
  EXPECT_STRCASEEQ("Spill", GetParam() % 2 ? "SPILL" : "reload");
  EXPECT_THROW(static_cast<void>(Values.at(9)), std::out_of_range);
}

INSTANTIATE_TEST_SUITE_P(Many, Sized, testing::Range(0, pick(2500, 1500)));

} // namespace

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  testing::InitGoogleTest(&Argc, Argv);
  GTEST_FLAG_SET(stack_trace_depth, 0);
  auto &Listeners = testing::UnitTest::GetInstance()->listeners();
  delete Listeners.Release(Listeners.default_result_printer());
  Listeners.Append(new ChecksumListener);
  addNumber(RUN_ALL_TESTS());
  return printChecksum();
}
