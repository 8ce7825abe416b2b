/* Reduces a picture's colours, and writes and reads it as a GIF with giflib. */
#include "driver.h"
#include <gif_lib.h>

/* The library's header stopped declaring it. */
int GifQuantizeBuffer(unsigned, unsigned, int *, GifByteType *, GifByteType *,
                      GifByteType *, GifByteType *, GifColorType *);

static GifByteType File[1 << 21], Planes[3][1 << 19], Indices[1 << 19];
static int Position;

static int writeBytes(GifFileType *Gif, const GifByteType *Bytes, int Size) {
  memcpy(File + Position, Bytes, Size);
  Position += Size;
  return Size;
}

static int readBytes(GifFileType *Gif, GifByteType *Bytes, int Size) {
  memcpy(Bytes, File + Position, Size);
  Position += Size;
  return Size;
}

static void roundTrip(int Width, int Height, int Colors) {
  int Error;
  ColorMapObject *Palette = GifMakeMapObject(Colors, NULL);
  require(GifQuantizeBuffer(Width, Height, &Colors, Planes[0], Planes[1], Planes[2],
                            Indices, Palette->Colors), "quantise");
  Position = 0;
  GifFileType *Gif = EGifOpen(NULL, writeBytes, &Error);
  EGifPutScreenDesc(Gif, Width, Height, 8, 0, Palette);
  EGifPutComment(Gif, "a generated picture");
  EGifPutImageDesc(Gif, 0, 0, Width, Height, false, NULL);
  for (int Row = 0; Row < Height; ++Row)
    require(EGifPutLine(Gif, Indices + Row * Width, Width), "write");
  EGifCloseFile(Gif, &Error);
  addBytes(File, Position);
  Position = 0;
  Gif = DGifOpen(NULL, readBytes, &Error);
  require(DGifSlurp(Gif) && !memcmp(Gif->SavedImages->RasterBits, Indices, Width * Height),
          "round trip");
  DGifCloseFile(Gif, &Error);
  GifFreeMapObject(Palette);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  int Width = pick(700, 410), Height = pick(500, 600);
  unsigned char *Pixels = paintPicture(Width, Height);
  for (int Turn = 0; Turn < 3; ++Turn) {
    for (int I = 0; I < Width * Height; ++I)
      for (int Plane = 0; Plane < 3; ++Plane)
        Planes[Plane][I] = Pixels[4 * I + (Plane + Turn) % 4];
    for (int Colors = 4; Colors <= 256; Colors *= pick(2, 4))
      roundTrip(Width, Height, Colors);
  }
  return printChecksum();
}
