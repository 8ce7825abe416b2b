#ifndef DLHYBRID_LIB_MODEL_WEIGHTSHEADER_H
#define DLHYBRID_LIB_MODEL_WEIGHTSHEADER_H

#include "dlhybrid/Model/Network.h"

#include <cstring>

namespace dlhybrid {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "the kernel runs the weights as they are stored");

/// Version 1 holds one network, and version 2 its guide as well.
constexpr uint32_t FormatWithoutGuide = 1, FormatWithGuide = 2;

/// Comes before each network's weights. A checksum ends the file.
struct WeightsHeader {
  char Magic[8];
  uint32_t FormatVersion;
  uint32_t SchemaVersion;
  uint32_t NodeFeatures;
  uint32_t CandidateFeatures;
  uint32_t Width;
  uint32_t HeadWidth;

  static WeightsHeader read(const void *Bytes) {
    WeightsHeader Header;
    std::memcpy(&Header, Bytes, sizeof Header);
    return Header;
  }

  NetworkShape shape() const {
    return {Width, HeadWidth, NodeFeatures, CandidateFeatures};
  }
  /// In bytes, with the weights.
  size_t networkSize() const {
    return sizeof(WeightsHeader) + shape().weightCount() * sizeof(float);
  }
};

} // namespace dlhybrid

#endif
