// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLSIM_ACLSIM_H
#define ACLSIM_ACLSIM_ACLSIM_H

#if __has_include(<acl/acl_rt.h>)
#include <acl/acl_rt.h>
#else
#include "../acl/acl_rt.h"
#endif

// One call that has a part in a finding. The strings are valid until `aclsimClearFindings`.
typedef struct aclsimSite {
    // "call" for the offending call, else "other-access", "allocation", "free" and so on.
    const char *role;
    // The function of the C API that was called.
    const char *function;
    // Empty, and `line` 0, without debug information.
    const char *file;
    uint32_t line;
} aclsimSite;

// One finding. The strings are valid until `aclsimClearFindings`.
typedef struct aclsimFinding {
    // Such as "missing-sync".
    const char *kind;
    // "error" or "warning".
    const char *severity;
    const char *message;
    // How often it has happened.
    uint64_t count;
    // The offending call, which is also site 0.
    struct aclsimSite site;
    size_t siteCount;
} aclsimFinding;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The number of different findings so far.
size_t aclsimGetFindingCount(void);

// How often findings of one kind have happened, repeats included; -1 if there is no such kind.
int64_t aclsimCountFindings(const char *kind);

// Reads a finding; they are numbered from 0 in the order in which they first happened.
aclError aclsimGetFinding(size_t index, struct aclsimFinding *finding);

// Reads one of the calls that have a part in a finding.
aclError aclsimGetFindingSite(size_t index, size_t siteIndex, struct aclsimSite *site);

// A finding as the JSON report has it, with one more field, `text`, as it is printed. Null if there is no such
// finding.
const char *aclsimGetFindingJson(size_t index);

// Takes back `count` of the times that one finding has happened. With the last it is gone, and later ones move up.
aclError aclsimDismissFinding(size_t index, uint64_t count);

// Forgets all findings, in the report too, so that a test which expects one can still pass under `aclsim run`.
aclError aclsimClearFindings(void);

// Chooses the product or SoC for all later calls of the process, in place of `ACLSIM_SOC`.
aclError aclsimSetProduct(const char *name);

// Sets the capacity of each device, so that a test can run out of memory; 0 restores the SoC's own.
aclError aclsimSetDeviceMemory(uint64_t bytes);

// Adds faults in the syntax of `ACLSIM_FAULT`, counted from now: "aclrtMalloc:2" fails the second call of that
// function, and "task" makes the next operator fault on its stream.
aclError aclsimInjectFault(const char *faults);

// Drops the faults that have not happened yet.
aclError aclsimClearFaults(void);

// For an allocator that hands out a block of its device memory. The block counts as unwritten, and an operand or a
// copy that starts in it must end in it.
aclError aclsimMarkAllocated(const void *ptr, size_t size);

// For an allocator that takes such a block back. Work that is queued already may still use it, and later calls may
// not.
aclError aclsimMarkFreed(const void *ptr);

// `aclsimMarkAllocated` without the bounds, for an allocator whose blocks stay in use after it has taken them back.
aclError aclsimMarkUnwritten(const void *ptr, size_t size);

// For a stand-in of a function that aclsim lacks: leaves a message that says so, and returns a status that is never 0.
aclError aclsimRefuseAbsent(const char *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLSIM_ACLSIM_H */
