// The file is a WeightsHeader, the matrices of Network.h in their order, row by
// row, as finite 32-bit floats, the same two again for a guide, and the CRC-32
// of all that. Numbers are little-endian. The header's schema version tells the
// frequency network's file from the color network's.
#include "dlhybrid/Model/WeightsFile.h"

#include "WeightsHeader.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

constexpr StringLiteral Magic = "DLHYBWTS";
constexpr size_t ChecksumSize = sizeof(uint32_t);

static uint32_t checksumOf(StringRef Body) {
  return crc32(arrayRefFromStringRef(Body));
}

std::string dlhybrid::describeExcess(const NetworkShape &Shape,
                                     const FeatureSchema &Schema) {
  return formatv("the model reads {0} node and {1} candidate features, but "
                 "this release has {2} and {3}",
                 Shape.NodeInputs, Shape.CandidateInputs,
                 Schema.NodeFeatureCount, Schema.CandidateFeatureCount);
}

static Error checkHeader(StringRef Path, const WeightsHeader &Header,
                         const FeatureSchema &Schema) {
  if (Header.FormatVersion < FormatWithoutGuide ||
      Header.FormatVersion > FormatWithGuide)
    return fileError(Path, "the weights have format version " +
                               Twine(Header.FormatVersion) +
                               ", but this release reads versions 1 to " +
                               Twine(FormatWithGuide));
  if (Header.SchemaVersion != Schema.Version)
    return fileError(Path, "the weights are for feature schema version " +
                               Twine(Header.SchemaVersion) +
                               ", but this release has version " +
                               Twine(Schema.Version));
  if (!Header.shape().fits(Schema))
    return fileError(Path, describeExcess(Header.shape(), Schema));
  if (!Header.shape().isValid())
    return fileError(Path, "the weights are damaged: impossible network size");
  return Error::success();
}

/// Takes one network from the front of Bytes.
static Expected<Network> takeNetwork(StringRef Path, StringRef &Bytes,
                                     const FeatureSchema &Schema) {
  if (Bytes.size() < sizeof(WeightsHeader))
    return fileError(Path, "the weights are truncated within a header");
  WeightsHeader Header = WeightsHeader::read(Bytes.data());
  if (Error Failure = checkHeader(Path, Header, Schema))
    return Failure;
  if (size_t Needed = Header.networkSize() + ChecksumSize;
      Bytes.size() < Needed)
    return fileError(Path, "the weights are truncated: " + Twine(Bytes.size()) +
                               " bytes instead of " + Twine(Needed));
  Network Net{Header.shape(), std::vector<float>(Header.shape().weightCount())};
  std::memcpy(Net.Weights.data(), Bytes.drop_front(sizeof Header).data(),
              Net.Weights.size() * sizeof(float));
  Bytes = Bytes.drop_front(Header.networkSize());
  return Net;
}

static bool isFinite(const Network &Net) {
  return all_of(Net.Weights,
                [](float Weight) { return std::isfinite(Weight); });
}

bool dlhybrid::looksLikeWeights(StringRef Bytes) {
  return !Bytes.empty() && Magic.starts_with(Bytes.take_front(Magic.size()));
}

bool dlhybrid::areFrequencyWeights(StringRef Bytes) {
  return Bytes.size() >= sizeof(WeightsHeader) &&
         isBranchSchema(WeightsHeader::read(Bytes.data()).SchemaVersion);
}

Expected<Network> dlhybrid::parseWeights(StringRef Path, StringRef Bytes,
                                         const FeatureSchema &Schema) {
  if (!looksLikeWeights(Bytes))
    return fileError(Path, "not a file of exported weights");
  StringRef Rest = Bytes;
  Expected<Network> Net = takeNetwork(Path, Rest, Schema);
  if (!Net)
    return Net;
  if (WeightsHeader::read(Bytes.data()).FormatVersion == FormatWithGuide) {
    StringRef Signature =
        Bytes.take_front(offsetof(WeightsHeader, SchemaVersion));
    if (Rest.size() >= sizeof(WeightsHeader) && !Rest.starts_with(Signature))
      return fileError(Path,
                       "the weights are damaged: the guide has no header");
    Expected<Network> Guide = takeNetwork(Path, Rest, GuideSchema);
    if (!Guide)
      return Guide;
    Net->Guide = std::make_shared<Network>(std::move(*Guide));
  }
  if (Rest.size() != ChecksumSize)
    return fileError(Path,
                     "the weights are damaged: extra data or an impossible "
                     "network size, with " +
                         Twine(Bytes.size()) + " bytes instead of " +
                         Twine(Bytes.size() - Rest.size() + ChecksumSize));
  if (support::endian::read32le(Rest.data()) !=
      checksumOf(Bytes.drop_back(ChecksumSize)))
    return fileError(Path, "the weights are damaged: wrong checksum");
  if (!isFinite(*Net) || (Net->Guide && !isFinite(*Net->Guide)))
    return fileError(Path, "a weight is not a finite number");
  return Net;
}

static void appendNetwork(std::string &Bytes, const Network &Net,
                          uint32_t Format, const FeatureSchema &Schema) {
  WeightsHeader Header{{},
                       Format,
                       Schema.Version,
                       Net.Shape.NodeInputs,
                       Net.Shape.CandidateInputs,
                       Net.Shape.Width,
                       Net.Shape.HeadWidth};
  copy(Magic, Header.Magic);
  Bytes.append(reinterpret_cast<const char *>(&Header), sizeof Header);
  Bytes.append(reinterpret_cast<const char *>(Net.Weights.data()),
               Net.Weights.size() * sizeof(float));
}

std::string dlhybrid::serializeWeights(const Network &Net,
                                       const FeatureSchema &Schema) {
  uint32_t Format = Net.Guide ? FormatWithGuide : FormatWithoutGuide;
  std::string Bytes;
  appendNetwork(Bytes, Net, Format, Schema);
  if (Net.Guide)
    appendNetwork(Bytes, *Net.Guide, Format, GuideSchema);
  uint32_t Checksum = checksumOf(Bytes);
  return Bytes.append(reinterpret_cast<const char *>(&Checksum), ChecksumSize);
}
