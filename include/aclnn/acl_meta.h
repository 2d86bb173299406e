// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNN_ACL_META_H
#define ACLSIM_ACLNN_ACL_META_H

#ifdef __cplusplus
#include <cstdint>
#include <cstdlib>
#else
#include <stdbool.h>
#endif

#if __has_include(<acl/acl_base.h>)
#include <acl/acl_base.h>
#else
#include "../acl/acl_base.h"
#endif

#ifndef ACLNN_META
#define ACLNN_META
typedef struct aclBoolArray aclBoolArray;
typedef struct aclFloatArray aclFloatArray;
typedef struct aclIntArray aclIntArray;
typedef struct aclOpExecutor aclOpExecutor;
typedef struct aclScalar aclScalar;
typedef struct aclScalarList aclScalarList;
typedef struct aclTensor aclTensor;
typedef struct aclTensorList aclTensorList;
typedef int32_t aclnnStatus;
#ifdef __cplusplus
constexpr aclnnStatus OK = 0;
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Null for a null value, and for the types that have no scalars: strings, packed types and `ACL_COMPLEX32`.
aclScalar *aclCreateScalar(void *value, aclDataType dataType);

aclnnStatus aclDestroyScalar(const aclScalar *scalar);

aclIntArray *aclCreateIntArray(const int64_t *value, uint64_t size);

aclnnStatus aclDestroyIntArray(const aclIntArray *array);

aclnnStatus aclGetIntArraySize(const aclIntArray *array, uint64_t *size);

aclFloatArray *aclCreateFloatArray(const float *value, uint64_t size);

aclnnStatus aclDestroyFloatArray(const aclFloatArray *array);

aclnnStatus aclGetFloatArraySize(const aclFloatArray *array, uint64_t *size);

aclBoolArray *aclCreateBoolArray(const bool *value, uint64_t size);

aclnnStatus aclDestroyBoolArray(const aclBoolArray *array);

aclnnStatus aclGetBoolArraySize(const aclBoolArray *array, uint64_t *size);

// Makes phase two keep the executor. It and its tensors then live until `aclDestroyAclOpExecutor`.
// Call it straight after phase one. Some plans cannot be repeated, and give 561000.
aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor);

// For a repeatable executor, or one that never reached phase two.
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor);

// Gives a tensor a new address for the launches to come.
aclnnStatus aclSetTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);

// The same for one member of a list.
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor *executor,
                                    size_t irIndex,
                                    size_t relativeIndex,
                                    aclTensorList *tensors,
                                    void *addr);

// Gives an input tensor a new address for the launches to come.
aclnnStatus aclSetInputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);

// The same for one member of an input list.
aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor *executor,
                                         size_t irIndex,
                                         size_t relativeIndex,
                                         aclTensorList *tensors,
                                         void *addr);

// Gives an output tensor a new address for the launches to come.
aclnnStatus aclSetOutputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);

// The same for one member of an output list.
aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor *executor,
                                          size_t irIndex,
                                          size_t relativeIndex,
                                          aclTensorList *tensors,
                                          void *addr);

// The older name of `aclSetTensorAddr`.
aclnnStatus AclSetTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);

// The older name of `aclSetDynamicTensorAddr`.
aclnnStatus AclSetDynamicTensorAddr(aclOpExecutor *executor,
                                    size_t irIndex,
                                    size_t relativeIndex,
                                    aclTensorList *tensors,
                                    void *addr);

// The older name of `aclSetInputTensorAddr`.
aclnnStatus AclSetInputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);

// The older name of `aclSetDynamicInputTensorAddr`.
aclnnStatus AclSetDynamicInputTensorAddr(aclOpExecutor *executor,
                                         size_t irIndex,
                                         size_t relativeIndex,
                                         aclTensorList *tensors,
                                         void *addr);

// The older name of `aclSetOutputTensorAddr`.
aclnnStatus AclSetOutputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *addr);

// The older name of `aclSetDynamicOutputTensorAddr`.
aclnnStatus AclSetDynamicOutputTensorAddr(aclOpExecutor *executor,
                                          size_t irIndex,
                                          size_t relativeIndex,
                                          aclTensorList *tensors,
                                          void *addr);

aclTensorList *aclCreateTensorList(const aclTensor *const *value, uint64_t size);

// Destroys the list's tensors too.
aclnnStatus aclDestroyTensorList(const aclTensorList *array);

aclnnStatus aclGetTensorListSize(const aclTensorList *tensorList, uint64_t *size);

aclScalarList *aclCreateScalarList(const aclScalar *const *value, uint64_t size);

// Destroys the list's scalars too.
aclnnStatus aclDestroyScalarList(const aclScalarList *array);

aclnnStatus aclGetScalarListSize(const aclScalarList *scalarList, uint64_t *size);

// Describes a view of device memory. Strides and `offset` count elements, and a null `stride` means row-major.
// The arrays are copied; the data is not, and nothing about it is checked until an operator uses it.
aclTensor *aclCreateTensor(const int64_t *viewDims,
                           uint64_t viewDimsNum,
                           aclDataType dataType,
                           const int64_t *stride,
                           int64_t offset,
                           aclFormat format,
                           const int64_t *storageDims,
                           uint64_t storageDimsNum,
                           void *tensorData);

// Describes the tensor anew. A null or empty shape and a null address keep what it had.
aclnnStatus aclInitTensor(aclTensor *tensor,
                          const int64_t *viewDims,
                          uint64_t viewDimsNum,
                          aclDataType dataType,
                          const int64_t *stride,
                          int64_t offset,
                          aclFormat format,
                          const int64_t *storageDims,
                          uint64_t storageDimsNum,
                          void *tensorDataAddr);

// May be called as soon as phase two has returned. It frees no device memory.
aclnnStatus aclDestroyTensor(const aclTensor *tensor);

// Returns a new array, to be released with `delete[]`, or with `free` in a program without C++.
aclnnStatus aclGetViewShape(const aclTensor *tensor, int64_t **viewDims, uint64_t *viewDimsNum);

// Returns a new array, as `aclGetViewShape` does.
aclnnStatus aclGetStorageShape(const aclTensor *tensor, int64_t **storageDims, uint64_t *storageDimsNum);

// Returns a new array, as `aclGetViewShape` does.
aclnnStatus aclGetViewStrides(const aclTensor *tensor, int64_t **stridesValue, uint64_t *stridesNum);

aclnnStatus aclGetViewOffset(const aclTensor *tensor, int64_t *offset);

aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format);

aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *dataType);

// The address of the storage, without the view's offset.
aclnnStatus aclGetRawTensorAddr(const aclTensor *tensor, void **addr);

aclnnStatus aclSetRawTensorAddr(aclTensor *tensor, void *addr);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNN_ACL_META_H */
