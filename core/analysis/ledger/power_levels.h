#pragma once

#include "core/analysis/ledger/slots.h"

namespace hws {

/// Under this utilisation, a device rests.
constexpr float restingPercent = 10;

/// What one device draws.
struct DeviceLevels {
    /// The least that it holds for two slots.
    double floor = 0;
    /// What it draws at work; without utilisation, when it is well above its floor.
    double working = 0;
    /// What it draws as the recording begins.
    double atStart = 0;
    /// The utilisation under which it rests.
    float restingPercent = hws::restingPercent;
};

DeviceLevels levelsOf(const SlottedDevice& device);

/// What tells the states of like devices apart.
struct PowerLevels {
    /// The top of the lowest quarter between their floor and their working level.
    double low = 0;
    /// The bottom of the highest half.
    double full = 0;
    /// The floor is evidently idling, and not lighter work. That is needed where power alone must tell.
    bool floorIsIdle = false;
};

/// Nothing unless the floor is at most half of the working level.
std::optional<PowerLevels> levelsOfLikeDevices(const std::vector<DeviceLevels>& devices);

} // namespace hws
