// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNN_OPDEV_FP16_T_H
#define ACLSIM_ACLNN_OPDEV_FP16_T_H

// A half-precision number for host code in C++. It needs no library.
#ifdef __cplusplus
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace op {

struct fp16_t {
    uint16_t val;

    constexpr fp16_t() : val(0) {}
    // As in CANN, a uint16_t is taken as bits by the constructor, and as a number by an assignment.
    constexpr fp16_t(const uint16_t &bits) : val(bits) {}
    template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    fp16_t(const T &number) : val(nearest(static_cast<double>(number))) {}
    template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    fp16_t &operator=(const T &number) {
        val = nearest(static_cast<double>(number));
        return *this;
    }

    float toFloat() const {
        const int exponent = val >> 10 & 31, fraction = val & 1023;
        const float special = fraction ? std::numeric_limits<float>::quiet_NaN() : std::numeric_limits<float>::infinity();
        const float units = static_cast<float>(exponent ? fraction + 1024 : 2 * fraction);
        const float size = exponent == 31 ? special : std::ldexp(units, exponent - 25);
        return val >> 15 ? -size : size;
    }
    double toDouble() const { return toFloat(); }
    int8_t toInt8() const { return rounded<int8_t>(); }
    uint8_t toUInt8() const { return rounded<uint8_t>(); }
    int16_t toInt16() const { return rounded<int16_t>(); }
    uint16_t toUInt16() const { return rounded<uint16_t>(); }
    int32_t toInt32() const { return rounded<int32_t>(); }
    uint32_t toUInt32() const { return rounded<uint32_t>(); }
    // 1 or -1 for an infinity, else 0.
    int IsInf() const { return val == 0x7C00 ? 1 : val == 0xFC00 ? -1 : 0; }

    operator float() const { return toFloat(); }
    operator double() const { return toDouble(); }
    operator int8_t() const { return toInt8(); }
    operator uint8_t() const { return toUInt8(); }
    operator int16_t() const { return toInt16(); }
    operator uint16_t() const { return toUInt16(); }
    operator int32_t() const { return toInt32(); }
    operator uint32_t() const { return toUInt32(); }
    operator int64_t() const { return toInt32(); }
    operator uint64_t() const { return toUInt32(); }
    operator bool() const { return (val & 0x7FFF) != 0; }

    fp16_t operator+(fp16_t other) const { return toDouble() + other.toDouble(); }
    fp16_t operator-(fp16_t other) const { return toDouble() - other.toDouble(); }
    fp16_t operator*(fp16_t other) const { return toDouble() * other.toDouble(); }
    fp16_t operator/(fp16_t other) const { return toDouble() / other.toDouble(); }
    fp16_t operator+=(fp16_t other) { return *this = *this + other; }
    fp16_t operator-=(fp16_t other) { return *this = *this - other; }
    fp16_t operator*=(fp16_t other) { return *this = *this * other; }
    fp16_t operator/=(fp16_t other) { return *this = *this / other; }
    bool operator==(const fp16_t &other) const { return toFloat() == other.toFloat(); }
    bool operator!=(const fp16_t &other) const { return toFloat() != other.toFloat(); }
    bool operator<(const fp16_t &other) const { return toFloat() < other.toFloat(); }
    bool operator<=(const fp16_t &other) const { return toFloat() <= other.toFloat(); }
    bool operator>(const fp16_t &other) const { return toFloat() > other.toFloat(); }
    bool operator>=(const fp16_t &other) const { return toFloat() >= other.toFloat(); }

private:
    // Ties go to the even neighbour. A carry out of the fraction raises the exponent, up to infinity.
    static uint16_t nearest(double number) {
        const double size = std::fabs(number);
        int bits = std::isnan(number) ? 0x7FFF : 0x7C00;
        if (size < 65536) {
            const int exponent = size == 0 ? -14 : std::max(std::ilogb(size), -14);
            bits = (exponent + 14) * 1024 + static_cast<int>(std::nearbyint(std::ldexp(size, 10 - exponent)));
        }
        return static_cast<uint16_t>(std::signbit(number) ? bits | 0x8000 : bits);
    }

    template <typename T> T rounded() const {
        const double least = std::numeric_limits<T>::min(), most = std::numeric_limits<T>::max();
        return static_cast<T>(std::min(most, std::max(least, std::nearbyint(toDouble()))));
    }
};

} // namespace op

namespace std {
inline bool isnan(op::fp16_t number) { return (number.val & 0x7FFF) > 0x7C00; }
inline float abs(op::fp16_t number) { return std::fabs(number.toFloat()); }
} // namespace std
#endif

#endif  /* ACLSIM_ACLNN_OPDEV_FP16_T_H */
