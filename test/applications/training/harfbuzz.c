// Shapes each line of the standard input in the font that the argument names.
#include <hb.h>
#include <stdio.h>

int main(int Count, char **Arguments) {
  if (Count != 2)
    return 1;
  hb_font_t *Font =
      hb_font_create(hb_face_create(hb_blob_create_from_file(Arguments[1]), 0));
  hb_buffer_t *Buffer = hb_buffer_create();
  unsigned long Glyphs = 0;
  char Line[4096];
  while (fgets(Line, sizeof Line, stdin)) {
    hb_buffer_clear_contents(Buffer);
    hb_buffer_add_utf8(Buffer, Line, -1, 0, -1);
    hb_buffer_guess_segment_properties(Buffer);
    hb_shape(Font, Buffer, NULL, 0);
    Glyphs += hb_buffer_get_length(Buffer);
  }
  printf("%lu\n", Glyphs);
  return 0;
}
