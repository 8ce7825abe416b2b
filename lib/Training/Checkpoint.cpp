// Numbers are little-endian, and a list is a 32-bit length and then its items.
//
//   File   the magic, the version (32 bits), the recipe (64), rounds done (32),
//          the best cost (double), the current and the best weights as lists of
//          bytes, a list of walks, and the CRC-32 of all that
//   Walk   its dump (32), the effort (8), whether it is shrink-wrapped (8), a
//          list of choices (8 each), and a list of trials
//   Trial  the node (32), the candidate (8), and its regret (float)
#include "Checkpoint.h"

#include "dlhybrid/Model/WeightsFile.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

using namespace dlhybrid;
using namespace llvm;

constexpr StringLiteral Magic = "DLHYBCKP";
constexpr uint32_t FormatVersion = 1;

static void writeBytes(support::endian::Writer &Out, StringRef Bytes) {
  Out.write<uint32_t>(Bytes.size());
  Out.OS << Bytes;
}

static void writeExperience(support::endian::Writer &Out,
                            const Experience &Past) {
  Out.write(Past.Dump);
  Out.write(Past.Effort);
  Out.write<uint8_t>(Past.ShrinkWrap);
  writeBytes(Out, toStringRef(Past.Choices));
  Out.write<uint32_t>(Past.Trials.size());
  for (const Trial &Each : Past.Trials) {
    Out.write(Each.Node);
    Out.write<uint8_t>(Each.Candidate);
    Out.write(Each.Regret);
  }
}

std::string dlhybrid::serializeCheckpoint(const Checkpoint &State) {
  std::string Bytes = Magic.str();
  raw_string_ostream Stream(Bytes);
  support::endian::Writer Out(Stream, endianness::little);
  Out.write(FormatVersion);
  Out.write(State.Recipe);
  Out.write(State.RoundsDone);
  Out.write(State.BestCost);
  writeBytes(Out, serializeWeights(State.Current));
  writeBytes(Out, serializeWeights(State.Best));
  Out.write<uint32_t>(State.Memory.size());
  for (const Experience &Past : State.Memory)
    writeExperience(Out, Past);
  Out.write(crc32(arrayRefFromStringRef(Bytes)));
  return Bytes;
}

static StringRef readBytes(DataExtractor &In, DataExtractor::Cursor &At) {
  uint32_t Size = In.getU32(At);
  return In.getBytes(At, Size);
}

static Experience readExperience(DataExtractor &In, DataExtractor::Cursor &At) {
  Experience Past;
  Past.Dump = In.getU32(At);
  Past.Effort = In.getU8(At);
  Past.ShrinkWrap = In.getU8(At);
  for (uint8_t Choice : readBytes(In, At))
    Past.Choices.push_back(Choice % MaxCandidates);
  for (uint32_t Left = In.getU32(At); Left && At; --Left)
    Past.Trials.push_back(
        {In.getU32(At), In.getU8(At), bit_cast<float>(In.getU32(At))});
  return Past;
}

static Expected<Checkpoint> parseBody(StringRef Path, StringRef Body) {
  DataExtractor In(Body, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  DataExtractor::Cursor At(0);
  Checkpoint State;
  State.Recipe = In.getU64(At);
  State.RoundsDone = In.getU32(At);
  State.BestCost = bit_cast<double>(In.getU64(At));
  StringRef Current = readBytes(In, At), Best = readBytes(In, At);
  for (uint32_t Left = In.getU32(At); Left && At; --Left)
    State.Memory.push_back(readExperience(In, At));
  if (errorToBool(At.takeError()))
    return fileError(Path, "the checkpoint is truncated or damaged");
  if (Error Failure = parseWeights(Path, Current).moveInto(State.Current))
    return Failure;
  if (Error Failure = parseWeights(Path, Best).moveInto(State.Best))
    return Failure;
  return State;
}

Expected<Checkpoint> dlhybrid::parseCheckpoint(StringRef Path,
                                               StringRef Bytes) {
  using support::endian::read32le;
  StringRef Body = Bytes;
  if (!Body.consume_front(Magic) || Body.size() < 2 * sizeof(uint32_t))
    return fileError(Path, "not a checkpoint of the allocator's model");
  if (uint32_t Version = read32le(Body.data()); Version != FormatVersion)
    return fileError(Path, "the checkpoint has version " + Twine(Version) +
                               ", but this release reads version " +
                               Twine(FormatVersion));
  if (read32le(Bytes.end() - 4) !=
      crc32(arrayRefFromStringRef(Bytes.drop_back(4))))
    return fileError(Path, "the checkpoint is truncated or damaged");
  return parseBody(Path, Body.drop_front(4).drop_back(4));
}
