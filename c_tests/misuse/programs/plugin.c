// Built twice. The two plugins have the same code at different lines, so only their files tell them apart.

#include "aclnn/acl_meta.h"

#ifndef SECOND
void work(void) {
    aclCreateIntArray(&(int64_t){1}, 1); // first leak
    aclDestroyTensor((aclTensor *)64);   // first mistake
}
#else
void work(void) {
    aclCreateIntArray(&(int64_t){1}, 1); // second leak
    aclDestroyTensor((aclTensor *)64);   // second mistake
}
#endif
