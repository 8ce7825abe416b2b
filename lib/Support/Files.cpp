#include "dlhybrid/Support/Files.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

Error dlhybrid::fileError(StringRef Path, const Twine &Cause) {
  return createStringError(Path + ": " + Cause);
}

Expected<std::unique_ptr<MemoryBuffer>> dlhybrid::readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  return std::move(*Buffer);
}

Expected<std::unique_ptr<MemoryBuffer>> dlhybrid::readTextFile(StringRef Path) {
  auto File = readFile(Path);
  if (!File)
    return File;
  StringRef Text = (*File)->getBuffer();
  ArrayRef<char> Bytes(Text.data(), Text.size());
  if (Text.consume_front("\xEF\xBB\xBF"))
    return MemoryBuffer::getMemBufferCopy(Text, Path);
  if (!hasUTF16ByteOrderMark(Bytes))
    return File;
  std::string Converted;
  if (!convertUTF16ToUTF8String(Bytes, Converted))
    return fileError(Path, "the file starts as UTF-16 but is not valid UTF-16");
  return MemoryBuffer::getMemBufferCopy(Converted, Path);
}

static std::error_code writeAndClose(int Descriptor, StringRef Contents) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << Contents;
  Out.close();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

Error dlhybrid::writeFile(StringRef Path, StringRef Contents) {
  int Descriptor = -1;
  std::error_code Failure;
  bool IsDevice = false;
  if (!sys::fs::is_other(Path, IsDevice) && IsDevice) {
    // A rename would replace a device or a pipe.
    Failure = sys::fs::openFileForWrite(Path, Descriptor);
    if (!Failure)
      Failure = writeAndClose(Descriptor, Contents);
  } else {
    // The folder's name stays out of the pattern, as it may hold a '%'.
    std::string Partial;
    do {
      SmallString<32> Suffix;
      sys::fs::createUniquePath(".partial-%%%%%%%%", Suffix, false);
      Partial = (Path + Suffix).str();
      Failure =
          sys::fs::openFileForWrite(Partial, Descriptor, sys::fs::CD_CreateNew);
    } while (Failure == std::errc::file_exists);
    if (!Failure)
      Failure = writeAndClose(Descriptor, Contents);
    if (!Failure)
      Failure = sys::fs::rename(Partial, Path);
    if (Failure)
      std::remove(Partial.c_str());
  }
  return Failure ? fileError(Path, Failure.message()) : Error::success();
}
