#if __has_include(<unistd.h>)
#include <unistd.h>
#endif
