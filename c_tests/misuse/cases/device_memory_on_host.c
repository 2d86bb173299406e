// Host code uses a device pointer as if it were its own.

#include "misuse/case.h"

CASE(load) {
    volatile char *memory = DEVICE(64); // related: allocation
    EXPECT(0, wrong ? memory[8] : BYTE_AT((char *)memory + 8)); // finding: device-memory-on-host "byte 8" // crashes
}

CASE(store) {
    volatile float *memory = wrong ? FRESH(64) : PINNED(64); // related: allocation
    memory[3] = 1; // finding: device-memory-on-host "byte 12 of 64" // crashes
}

CASE(inside_the_c_library) {
    volatile size_t size = 64;
    char *host = PINNED(64);
    void *memory = wrong ? DEVICE(64) : PINNED(64); // related: allocation
    memcpy(host, memory, size); // finding: device-memory-on-host // crashes
    EXPECT(0, host[0]);
}

CASE(result_of_a_call_is_to_be_written_there) {
    int32_t host, *memory = FRESH(4); // related: allocation
    REFUSED(100000, aclrtGetDevice(wrong ? memory : &host)); // finding: device-memory-on-host "deviceId"
}
