// The kernel runs the embedded file where it lies. A test has checked it, so
// nothing is parsed or copied when a compiler starts.
#include "WeightsHeader.h"
#include "dlhybrid/Model/Kernel.h"
#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Model/WeightsFile.h"

#include "llvm/ADT/StringExtras.h"

using namespace dlhybrid;

alignas(64) static const unsigned char File[] = {
#include "allocator.inc"
};
alignas(64) static const unsigned char FrequencyFile[] = {
#include "frequencies.inc"
};

namespace {

std::unique_ptr<Scorer> scorerAt(const unsigned char *Header) {
  return createKernelScorer(WeightsHeader::read(Header).shape(),
                            Header + sizeof(WeightsHeader));
}

class BuiltinModel final : public Model {
public:
  std::unique_ptr<Scorer> createScorer() const override {
    return scorerAt(File);
  }
  std::unique_ptr<Scorer> createGuide() const override {
    WeightsHeader First = WeightsHeader::read(File);
    return First.FormatVersion == FormatWithGuide
               ? scorerAt(File + First.networkSize())
               : nullptr;
  }
};

class BuiltinFrequencyModel final : public Model {
public:
  std::unique_ptr<BranchScorer> createBranchScorer() const override {
    return createKernelBranchScorer(WeightsHeader::read(FrequencyFile).shape(),
                                    FrequencyFile + sizeof(WeightsHeader));
  }
};

} // namespace

const Model &dlhybrid::builtinModel(ModelRole Role) {
  static const BuiltinModel Colors;
  static const BuiltinFrequencyModel Frequencies;
  if (Role == ModelRole::Colors)
    return Colors;
  return Frequencies;
}

Network dlhybrid::builtinNetwork(ModelRole Role) {
  auto Parse = [](llvm::ArrayRef<uint8_t> Bytes, const FeatureSchema &Schema) {
    return llvm::cantFail(
        parseWeights("built-in weights", llvm::toStringRef(Bytes), Schema));
  };
  return Role == ModelRole::Colors ? Parse(File, ColorSchema)
                                   : Parse(FrequencyFile, BranchSchema);
}
