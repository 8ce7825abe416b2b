#include "dlhybrid/Support/TextFile.h"

#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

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
