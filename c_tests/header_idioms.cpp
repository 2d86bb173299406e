// Ways of spelling things that compile against the vendor's headers, and so have to compile against ours.

#include <type_traits>

#include "acl/acl.h"
#include "aclnn/opdev/op_errno.h"
#include "aclnn/aclnn_base.h"
#include "aclnnop/aclnn_util.h"

// These are constants, not macros, so they may be qualified and their names used again in a scope.
enum class Outcome { OK, ACL_SUCCESS };
static_assert(::ACL_SUCCESS == 0 && ::OK == 0 && ::ACL_ERROR_INVALID_PARAM == 100000, "typed constants");

#if ACL_ERROR_RT_PARAM_INVALID != 107000 || ACLNN_ERR_PARAM_INVALID != 161002
#error "the codes of the device runtime and of aclnn are macros"
#endif

static_assert(aclDataType::ACL_BF16 == 27 && aclFormat::ACL_FORMAT_ND == 2, "enumerators may be qualified");
static_assert(!std::is_convertible<int, aclDataType>::value, "a data type is an enum, not an integer");
static_assert(std::is_same<aclrtStream, void *>::value && std::is_same<aclError, int>::value, "plain handles");

// The vendor's header for an operator that the library lacks can stand beside ours.
extern "C" ACLNN_API aclnnStatus aclnnAbsent(void *workspace, uint64_t size, aclOpExecutor *executor, aclrtStream stream);

int main() { return aclDataTypeSize(aclDataType::ACL_BF16) == 2 ? 0 : 1; }
