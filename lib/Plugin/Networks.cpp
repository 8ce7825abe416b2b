#include "Networks.h"

#include "dlhybrid/Frequency/Frequencies.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

#include <map>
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

/// The built-in one if Path is empty.
HashedModel loadOnce(StringRef Path, ModelRole Role) {
  if (Path.empty())
    return {&builtinModel(Role), Role == ModelRole::Colors
                                     ? DLHYBRID_SHA256_ALLOCATOR
                                     : DLHYBRID_SHA256_FREQUENCIES};
  static std::mutex Lock;
  static std::map<std::pair<std::string, ModelRole>, HashedModel> Known;
  std::scoped_lock Guard(Lock);
  HashedModel &Entry = Known[{Path.str(), Role}];
  if (Entry.Loaded)
    return Entry;
  auto Loaded = loadModel(Path, Role);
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
  HashedModel Chosen = loadOnce(Path, ModelRole::Colors);
  return {Chosen.name("model"), Chosen.Loaded};
}

FrequencyChoice dlhybrid::chooseFrequencies(FrequencySource Source,
                                            StringRef Path) {
  if (Source == FrequencySource::LLVM)
    return {"frequencies llvm", nullptr};
  if (Source == FrequencySource::Rules)
    return {"frequencies rules", createBranchRules};
  HashedModel Chosen = loadOnce(Path, ModelRole::Frequencies);
  return {Chosen.name("frequencies"),
          [Loaded = Chosen.Loaded] { return Loaded->createBranchScorer(); }};
}
