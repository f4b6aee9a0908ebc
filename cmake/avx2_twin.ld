/* A level needs the code for one kind of bitboard. The system maps a program in runs of many pages,
   so keeping each kind's code together spares a run the memory of the others'. */
SECTIONS {
  .text : {
    *(.text.unlikely .text.unlikely.*)
    *(.text.*WideBits*)
    *(.text.*FixedBitsILm8E*)
    *(.text.*FixedBitsILm4E*)
    *(.text .text.*)
  }
}
