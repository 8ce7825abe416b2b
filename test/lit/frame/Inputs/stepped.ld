/* Gives the code of *stepped.o pages of its own, whatever its sections. */
SECTIONS {
  stepped : ALIGN(65536) {
    steppedBegin = .;
    *stepped.o(.text .text.*)
    steppedEnd = .;
    . = ALIGN(65536);
  }
} INSERT AFTER .text;
