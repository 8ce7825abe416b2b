#include "Networks.h"

#include "dlhybrid/Frequency/Frequencies.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SHA256.h"

#include <mutex>

using namespace dlhybrid;
using namespace llvm;

namespace {

struct HashedModel {
  const Model *Loaded = nullptr;
  std::string Sha256;

  std::string name(StringRef Role) const {
    return (Role + " " + StringRef(Sha256).take_front(16)).str();
  }
};

template <Expected<std::unique_ptr<Model>> (*Load)(StringRef)>
HashedModel loadOnce(StringRef Path) {
  static std::mutex Lock;
  static StringMap<HashedModel> Known;
  std::scoped_lock Guard(Lock);
  HashedModel &Entry = Known[Path];
  if (Entry.Loaded)
    return Entry;
  auto Loaded = Load(Path);
  if (!Loaded)
    stopHost(Loaded.takeError());
  auto File = readFile(Path);
  if (!File)
    stopHost(File.takeError());
  auto Hash = SHA256::hash(arrayRefFromStringRef((*File)->getBuffer()));
  // It is never destroyed, since libtorch may be gone before we are.
  return Entry = {Loaded->release(), toHex(Hash, /*LowerCase=*/true)};
}

} // namespace

ColorChoice dlhybrid::chooseColors(PredictorKind Kind, StringRef Path) {
  if (Kind == PredictorKind::Heuristic)
    return {"no model", nullptr};
  HashedModel Chosen =
      Path.empty() ? HashedModel{&builtinModel(), DLHYBRID_SHA256_ALLOCATOR}
                   : loadOnce<loadModel>(Path);
  return {Chosen.name("model"), Chosen.Loaded};
}

FrequencyChoice dlhybrid::chooseFrequencies(FrequencySource Source,
                                            StringRef Path) {
  if (Source == FrequencySource::LLVM)
    return {"frequencies llvm", nullptr};
  if (Source == FrequencySource::Rules)
    return {"frequencies rules", createBranchRules};
  HashedModel Chosen = Path.empty() ? HashedModel{&builtinFrequencyModel(),
                                                  DLHYBRID_SHA256_FREQUENCIES}
                                    : loadOnce<loadFrequencyModel>(Path);
  return {Chosen.name("frequencies"),
          [Loaded = Chosen.Loaded] { return Loaded->createBranchScorer(); }};
}
