// Numbers as people read them: never with an exponent.
#ifndef DLHYBRID_SUPPORT_NUMBERS_H
#define DLHYBRID_SUPPORT_NUMBERS_H

#include <string>

namespace dlhybrid {

/// "1035", "12.5", "0.0312". Programs can still parse it.
std::string plainNumber(double Number);

/// "1,035", "12.5", "0.0312".
std::string groupedNumber(double Number);

} // namespace dlhybrid

#endif
