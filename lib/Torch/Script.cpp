#include "Script.h"

#include "llvm/Support/CRC.h"
#include "llvm/Support/Endian.h"

#include <caffe2/serialize/inline_container.h>
#include <torch/csrc/jit/serialization/import.h>

#include <sstream>

using namespace dlhybrid;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

constexpr const char *VersionAttribute = "dlhybrid_version";

std::string dlhybrid::causeOf(const std::exception &Thrown) {
  const auto *Native = dynamic_cast<const c10::Error *>(&Thrown);
  StringRef Message = Native ? Native->what_without_backtrace() : Thrown.what();
  // The interpreter puts the cause after its trace, everything else before.
  size_t Marker = Message.rfind("\nRuntimeError: ");
  if (Marker != StringRef::npos)
    Message = Message.drop_front(Marker);
  return Message.trim().split('\n').first.str();
}

// libtorch unpacks a member of a zip archive, but neither checks nor tells its
// CRC. That is in the member's entry of the directory at the archive's end.
static Error checkMembers(StringRef Path, StringRef Bytes) {
  using namespace llvm::support::endian;
  constexpr size_t EndSize = 22, EntrySize = 46;
  std::istringstream Stream(Bytes.str());
  caffe2::serialize::PyTorchStreamReader Archive(&Stream);
  StringRef End = Bytes.substr(Bytes.rfind("PK\5\6"));
  StringRef Entry =
      End.size() < EndSize ? "" : Bytes.substr(read32le(End.data() + 16));
  for (size_t Left = Archive.getAllRecords().size(); Left; --Left) {
    if (Entry.size() < EntrySize || !Entry.starts_with("PK\1\2"))
      return fileError(Path, "damaged: its zip directory is malformed");
    size_t NameSize = read16le(Entry.data() + 28);
    StringRef Name = Entry.substr(EntrySize, NameSize).split('/').second;
    if (!Name.empty() && !Name.ends_with("/")) {
      auto [Data, Size] = Archive.getRecord(Name.str());
      if (llvm::crc32({static_cast<const uint8_t *>(Data.get()), Size}) !=
          read32le(Entry.data() + 16))
        return fileError(Path, "damaged: wrong checksum of " + Name);
    }
    Entry = Entry.substr(EntrySize + NameSize + read16le(Entry.data() + 30) +
                         read16le(Entry.data() + 32));
  }
  return Error::success();
}

static Error unreadable(StringRef Path, const std::exception &Thrown) {
  return fileError(Path,
                   "truncated, damaged or not TorchScript: " + causeOf(Thrown));
}

Error dlhybrid::checkArchive(StringRef Path, StringRef Bytes) {
  try {
    return checkMembers(Path, Bytes);
  } catch (const std::exception &Thrown) {
    return unreadable(Path, Thrown);
  }
}

Expected<torch::jit::Module> dlhybrid::loadScript(StringRef Path,
                                                  StringRef Bytes) {
  if (Error Failure = checkArchive(Path, Bytes))
    return std::move(Failure);
  try {
    std::istringstream Stream(Bytes.str());
    torch::jit::Module Module = torch::jit::load(Stream, c10::kCPU);
    if (Module.hasattr("training"))
      Module.eval();
    return Module;
  } catch (const std::exception &Thrown) {
    return unreadable(Path, Thrown);
  }
}

Error dlhybrid::saveScript(const torch::jit::Module &Module, StringRef Path) {
  return catchTorchErrors(Path, [&] {
    std::ostringstream Stream;
    Module.save(Stream);
    return writeFile(Path, Stream.str());
  });
}

void dlhybrid::declareKind(torch::jit::Module &Module, StringRef Kind,
                           int64_t Version) {
  Module.register_attribute(KindAttribute, c10::StringType::get(), Kind.str());
  Module.register_attribute(VersionAttribute, c10::IntType::get(), Version);
}

std::optional<std::string>
dlhybrid::declaredKind(const torch::jit::Module &Module) {
  c10::IValue Stated = Module.attr(KindAttribute, c10::IValue());
  return Stated.isString() ? std::optional(Stated.toStringRef()) : std::nullopt;
}

Error dlhybrid::checkVersion(const torch::jit::Module &Module, StringRef Path,
                             int64_t Version) {
  c10::IValue Stated = Module.attr(VersionAttribute, c10::IValue());
  if (!Stated.isInt())
    return fileError(Path, Twine("the model has no integer attribute ") +
                               VersionAttribute);
  if (Stated.toInt() != Version)
    return fileError(Path, "the model has version " + Twine(Stated.toInt()) +
                               ", but this release reads version " +
                               Twine(Version));
  return Error::success();
}
