#include "Driver/Attempt.h"

#include <gtest/gtest.h>

using namespace dlhybrid;

TEST(Driver, SearchesWhatIsWithinAThirdOfItsRivalWhateverTheSign) {
  EXPECT_TRUE(searchMayBeat(90, 100));
  EXPECT_TRUE(searchMayBeat(90, 61));
  EXPECT_FALSE(searchMayBeat(90, 60));
  EXPECT_TRUE(searchMayBeat(-100, -90));
  EXPECT_TRUE(searchMayBeat(-90, -119));
  EXPECT_FALSE(searchMayBeat(-90, -120));
}
