#pragma once

#include "core/model/hardware.h"
#include "core/model/range.h"

#include <array>
#include <vector>

namespace hws {

/// Every joule of a run is in exactly one part. docs/ledger.md has the rules.
enum class LedgerPart : quint8 { Work, Unused, StartUp, Stall, Imbalance, Tail, Other };

inline constexpr std::array ledgerParts{LedgerPart::Work,  LedgerPart::Unused,    LedgerPart::StartUp,
                                        LedgerPart::Stall, LedgerPart::Imbalance, LedgerPart::Tail,
                                        LedgerPart::Other};

/// As JSON spells it: "start_up".
QString ledgerPartKey(LedgerPart part);

inline bool isWaste(LedgerPart part)
{
    return part != LedgerPart::Work && part != LedgerPart::Other;
}

/// A part with this share of the energy gets a sentence and advice. With less waste in all, a run is healthy.
constexpr double largePartPercent = 5;

/// Where the energy of a run went, by what its GPUs were doing.
struct Ledger {
    /// The lines of a program's log that most stretches of a part follow.
    struct Cause {
        /// The message of the first of them.
        QString line;
        /// What they all begin with, and then "…" if they differ.
        QString gist;
        /// As LogText has it.
        quint32 shape = 0;
        qint64 stretches = 0;
        bool isStep = false;
    };

    struct Entry {
        double joules = 0;
        /// Summed over the devices.
        double deviceSeconds = 0;
        /// Those of them in which a device spun: it was busy, but at low power.
        double waitingSeconds = 0;
        /// How many stretches of the run's time; for Unused and Other, how many devices.
        qint64 count = 0;
        /// How long those stretches last together.
        double seconds = 0;
        /// From the first of them to the last, and the longest; in the time of the first device.
        Range extent;
        Range longest;
        /// The samplers that rest while the others wait, or that work while most wait.
        std::vector<size_t> waitsFor;
        /// How many devices usually wait for them.
        qint64 waiters = 0;
        std::optional<Cause> after;

        bool isMostlyWaiting() const { return waitingSeconds > deviceSeconds / 2; }
    };

    struct Stretch {
        Range time;
        LedgerPart part = LedgerPart::Work;
        /// The device spins for most of it.
        bool waits = false;
    };

    struct Device {
        /// Index into the run's samplers.
        size_t sampler = 0;
        /// In the sampler's own time. They adjoin.
        std::vector<Stretch> stretches;
        bool isUnused = false;
    };

    /// Those that were judged, in the order of their samplers. Without any, the ledger claims nothing.
    std::vector<Device> devices;
    /// Why none was, in a run that has GPUs; otherwise empty.
    QString whyEmpty;
    /// Processors are judged where a run has no GPU.
    DeviceKind kind = DeviceKind::Gpu;
    /// Below this, a device counts as resting. It is set only where utilisation was not recorded.
    std::optional<double> restingWatts;
    /// How long the stretches are that were judged as one.
    double slotSeconds = 1;
    /// A range was cut from the run, so its first and last work are only those of the range.
    bool isOfRange = false;
    /// What the devices do together, in the time of the first.
    std::vector<Stretch> timeline;
    std::array<Entry, ledgerParts.size()> entries;

    bool isEmpty() const { return joules() <= 0; }
    const Entry& operator[](LedgerPart part) const { return entries[size_t(part)]; }
    Entry& operator[](LedgerPart part) { return entries[size_t(part)]; }
    /// Those that have any energy.
    std::vector<LedgerPart> parts() const;
    /// The run's energy.
    double joules() const;
    double percentOf(LedgerPart part) const { return 100 * (*this)[part].joules / joules(); }
    std::optional<double> wastedJoules() const;
    std::optional<double> wastedPercent() const;
    /// Little was wasted, and no device went unused. That is so too where nothing was judged.
    bool isHealthy() const { return wastedPercent() < largePartPercent && (*this)[LedgerPart::Unused].count == 0; }
    /// The parts of the waste that have any energy, the largest first.
    std::vector<LedgerPart> wasteByEnergy() const;
    std::vector<size_t> unusedSamplers() const;

    /// Keeps the figures, so that thousands of runs fit in memory.
    void dropStretches();
};

} // namespace hws
