// init CONFIG [mistake]: prints the status of aclInit and its message.

#include <stdio.h>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

int main(int count, char **words) {
    aclError status = aclInit(words[1]);
    printf("%d\n%s", status, status == ACL_SUCCESS ? "" : aclGetRecentErrMsg());
    if (count > 2) {
        aclDestroyTensor((aclTensor *)64);
    }
    return 0;
}
