// A source with a definition of its own is joined with no other, so this one is small.
#include "soko/soko.h"

const char* soko_version() { return SOKO_VERSION; }
