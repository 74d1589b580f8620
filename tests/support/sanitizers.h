#pragma once

namespace hws::test {

// The presets build the sanitizers with clang.
#ifdef __clang__
constexpr bool isUnderAsan = __has_feature(address_sanitizer);
constexpr bool isUnderTsan = __has_feature(thread_sanitizer);
#else
constexpr bool isUnderAsan = false;
constexpr bool isUnderTsan = false;
#endif

#ifdef HWS_IS_EMULATED
constexpr bool isUnderQemu = true;
#else
constexpr bool isUnderQemu = false;
#endif

} // namespace hws::test
