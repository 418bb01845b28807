/* Preloaded in front of glibc: fails a chosen allocation by a mazepath kernel, and counts the
 * kernels' live blocks. Kernels allocate only through realloc (see memory.pxd), which compilers
 * may turn into malloc or calloc. For one thread only. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

void *__libc_realloc(void *, size_t);
void *__libc_calloc(size_t, size_t);
void __libc_free(void *);

enum { MOST_BLOCKS = 4096 };
static void *blocks[MOST_BLOCKS];
long live_blocks;
long countdown = -1; /* negative: do not watch; otherwise fail when it falls from 1 to 0 */

static int is_kernel(void *caller) {
    Dl_info info;
    return countdown >= 0 && dladdr(caller, &info) && strstr(info.dli_fname, "mazepath/_kernels");
}

static void forget(void *block) {
    for (long i = 0; i < live_blocks; i++)
        if (blocks[i] == block) blocks[i] = blocks[--live_blocks];
}

/* Cython grows its cache of tracebacks by PyMem_Realloc, which jumps here as if it were a kernel. */
static int is_foreign(void *block) {
    for (long i = 0; i < live_blocks; i++)
        if (blocks[i] == block) return 0;
    return block != NULL;
}

static void *allocate(void *block, size_t size, void *caller) {
    if (!is_kernel(caller) || is_foreign(block)) return __libc_realloc(block, size);
    if (countdown > 0 && --countdown == 0) return NULL;
    forget(block);
    return blocks[live_blocks++] = __libc_realloc(block, size);
}

void *malloc(size_t size) { return allocate(NULL, size, __builtin_return_address(0)); }
void *realloc(void *block, size_t size) { return allocate(block, size, __builtin_return_address(0)); }

void *calloc(size_t count, size_t size) {
    if (!is_kernel(__builtin_return_address(0))) return __libc_calloc(count, size);
    void *block = allocate(NULL, count * size, __builtin_return_address(0));
    return block ? memset(block, 0, count * size) : NULL;
}

void free(void *block) {
    forget(block);
    __libc_free(block);
}
