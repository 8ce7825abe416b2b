/* Encodes and decodes a picture with libjpeg-turbo's C code, in many modes. */
#include "driver.h"
#include <jpeglib.h>

static struct jpeg_error_mgr Errors;

static unsigned char *encode(unsigned char *Pixels, int Width, int Height,
                             int Mode, unsigned long *Size) {
  struct jpeg_compress_struct Coder = {.err = jpeg_std_error(&Errors)};
  unsigned char *File = NULL;
  jpeg_create_compress(&Coder);
  jpeg_mem_dest(&Coder, &File, Size);
  Coder.image_width = Width, Coder.image_height = Height;
  Coder.input_components = 4, Coder.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&Coder);
  jpeg_set_quality(&Coder, pick(60, 40) + 3 * Mode, TRUE);
  Coder.comp_info[0].h_samp_factor = 1 + (Mode % 3 > 0);
  Coder.comp_info[0].v_samp_factor = 1 + (Mode % 3 > 1);
  Coder.dct_method = Mode % 5 < 3 ? JDCT_ISLOW : Mode % 5 == 3 ? JDCT_IFAST : JDCT_FLOAT;
  Coder.optimize_coding = Mode % 4 == 1;
  Coder.arith_code = Mode == 6 || Mode == 7;
  Coder.restart_in_rows = Mode == 4;
  if (Mode % 4 == 3)
    jpeg_simple_progression(&Coder);
  jpeg_start_compress(&Coder, TRUE);
  for (JSAMPROW Row = Pixels; Coder.next_scanline < Height; Row += 4 * Width)
    jpeg_write_scanlines(&Coder, &Row, 1);
  jpeg_finish_compress(&Coder);
  jpeg_destroy_compress(&Coder);
  return File;
}

static void decode(const unsigned char *File, unsigned long Size, int Mode) {
  static unsigned char Line[3 * 2048];
  struct jpeg_decompress_struct Decoder = {.err = jpeg_std_error(&Errors)};
  jpeg_create_decompress(&Decoder);
  jpeg_mem_src(&Decoder, File, Size);
  jpeg_read_header(&Decoder, TRUE);
  Decoder.scale_num = Mode % 7 == 6 ? 1 + Mode % 11 : 8, Decoder.scale_denom = 8;
  Decoder.dct_method = Mode % 5 < 3 ? JDCT_ISLOW : Mode % 5 == 3 ? JDCT_IFAST : JDCT_FLOAT;
  Decoder.do_fancy_upsampling = Mode % 4 != 1;
  Decoder.quantize_colors = Mode % 11 == 10;
  Decoder.two_pass_quantize = Mode % 2;
  jpeg_start_decompress(&Decoder);
  for (JSAMPROW Row = Line; Decoder.output_scanline < Decoder.output_height;) {
    jpeg_read_scanlines(&Decoder, &Row, 1);
    addBytes(Line, Decoder.output_width * Decoder.output_components);
  }
  jpeg_finish_decompress(&Decoder);
  require(!Errors.num_warnings, "a sound file");
  jpeg_destroy_decompress(&Decoder);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  int Width = pick(640, 333), Height = pick(480, 601);
  unsigned char *Pixels = paintPicture(Width, Height);
  for (int Mode = 0; Mode < 12; ++Mode) {
    unsigned long Size = 0;
    unsigned char *File = encode(Pixels, Width, Height, Mode, &Size);
    addBytes(File, Size);
    decode(File, Size, 2 * Mode);
    decode(File, Size, 2 * Mode + 1);
    free(File);
  }
  return printChecksum();
}
