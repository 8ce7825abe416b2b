// Renders text in the fonts that the arguments name, with each kind of hinting.
#include <ft2build.h>
#include FT_FREETYPE_H

int main(int Count, char **Arguments) {
  const int Modes[] = {FT_LOAD_DEFAULT, FT_LOAD_TARGET_LIGHT,
                       FT_LOAD_FORCE_AUTOHINT, FT_LOAD_TARGET_MONO};
  FT_Library Library;
  FT_Face Face;
  unsigned long Area = 0;
  if (FT_Init_FreeType(&Library))
    return 1;
  for (int Font = 1; Font < Count; ++Font) {
    if (FT_New_Face(Library, Arguments[Font], 0, &Face))
      return 1;
    for (int Size = 10; Size < 42; ++Size) {
      FT_Set_Pixel_Sizes(Face, 0, Size);
      for (int Letter = ' '; Letter < 0x180; ++Letter)
        if (!FT_Load_Char(Face, Letter, FT_LOAD_RENDER | Modes[Size % 4]))
          Area += Face->glyph->bitmap.width + Face->glyph->bitmap.rows;
    }
    FT_Done_Face(Face);
  }
  printf("%lu\n", Area);
  return 0;
}
