#include "dlhybrid/Model/Model.h"

#include "dlhybrid/Model/Kernel.h"
#include "dlhybrid/Model/TorchEntry.h"
#include "dlhybrid/Model/WeightsFile.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace dlhybrid;
using namespace llvm;

namespace {

class KernelModel final : public Model {
public:
  explicit KernelModel(Network Net) : Net(std::move(Net)) {}

  std::unique_ptr<Scorer> createScorer() const override {
    return createKernelScorer(Net);
  }
  std::unique_ptr<Scorer> createGuide() const override {
    return createKernelGuide(Net);
  }

private:
  Network Net;
};

class KernelFrequencyModel final : public Model {
public:
  explicit KernelFrequencyModel(Network Net) : Net(std::move(Net)) {}

  std::unique_ptr<BranchScorer> createBranchScorer() const override {
    return createKernelBranchScorer(Net.Shape, Net.Weights.data());
  }

private:
  Network Net;
};

} // namespace

/// The folder of the plugin or tool that holds this code.
static std::string ownFolder() {
  Dl_info Info;
  link_map *Object = nullptr;
  dladdr1(reinterpret_cast<void *>(&ownFolder), &Info,
          reinterpret_cast<void **>(&Object), RTLD_DL_LINKMAP);
  bool InLibrary = Object && *Object->l_name;
  SmallString<256> File;
  if (sys::fs::real_path(InLibrary ? Object->l_name : "/proc/self/exe", File))
    return ".";
  return sys::path::parent_path(File).str();
}

static Expected<void *> openTorchModule(StringRef ModelPath) {
  std::string Folder = ownFolder();
  for (const char *Place : {"/", "/../lib/"}) {
    std::string Module = Folder + Place + "libDLHybridTorch.so";
    if (!sys::fs::exists(Module))
      continue;
    if (void *Handle = dlopen(Module.c_str(), RTLD_LAZY | RTLD_LOCAL))
      return Handle;
    return fileError(ModelPath,
                     Twine("cannot load TorchScript support: ") + dlerror());
  }
  return fileError(ModelPath,
                   "TorchScript needs libDLHybridTorch.so, which is not in " +
                       Folder + "; install it, or use exported weights");
}

static Expected<std::unique_ptr<Model>> loadTorchScript(StringRef Path,
                                                        StringRef Bytes) {
  Expected<void *> Module = openTorchModule(Path);
  if (!Module)
    return Module.takeError();
  auto *Entry = reinterpret_cast<decltype(&dlhybridLoadTorchScript)>(
      dlsym(*Module, "dlhybridLoadTorchScript"));
  if (!Entry)
    return fileError(Path, "libDLHybridTorch.so is from another release");
  std::unique_ptr<Model> Result;
  std::string Failure;
  Entry(Path, Bytes, Result, Failure);
  if (!Result)
    return createStringError(Failure);
  return Result;
}

static Expected<std::unique_ptr<Model>> parseAnyModel(StringRef Path,
                                                      StringRef Bytes) {
  if (Bytes.empty())
    return fileError(Path, "the file is empty");
  if (looksLikeTorchScript(Bytes))
    return loadTorchScript(Path, Bytes);
  if (!looksLikeWeights(Bytes))
    return fileError(Path,
                     "not a model: neither TorchScript nor exported weights");
  bool IsForBranches = areFrequencyWeights(Bytes);
  Expected<Network> Net =
      parseWeights(Path, Bytes, IsForBranches ? BranchSchema : ColorSchema);
  if (!Net)
    return Net.takeError();
  if (IsForBranches)
    return std::make_unique<KernelFrequencyModel>(std::move(*Net));
  return std::make_unique<KernelModel>(std::move(*Net));
}

Expected<std::unique_ptr<Model>> dlhybrid::loadModel(StringRef Path,
                                                     ModelRole Role) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  return parseModel(Path, (*File)->getBuffer(), Role);
}

Expected<std::unique_ptr<Model>>
dlhybrid::parseModel(StringRef Path, StringRef Bytes, ModelRole Role) {
  Expected<std::unique_ptr<Model>> Loaded = parseAnyModel(Path, Bytes);
  if (!Loaded)
    return Loaded;
  bool IsForBranches = (*Loaded)->createBranchScorer() != nullptr;
  if (IsForBranches == (Role == ModelRole::Frequencies))
    return Loaded;
  return fileError(Path, IsForBranches
                             ? "the model predicts frequencies, not colors"
                             : "the model predicts colors, not frequencies");
}
