#pragma once

#include "core/model/column.h"
#include "core/model/text.h"

#include <vector>

namespace hws {

/// What a series means, as its reader declared. Each role has one unit.
enum class SeriesRole {
    None,
    /// In W: all that the device draws.
    Power,
    /// In W: power that overlaps the device's own, such as that of its cores or of its whole module.
    OverlappingPower,
    /// In J: a counter of all that the device has used.
    Energy,
    /// In MHz.
    Clock,
    /// In percent.
    Utilisation,
    /// In °C.
    Temperature,
    /// In GiB.
    MemoryUsed,
    ThrottleMask,
};

/// What the bits of a mask mean.
struct MaskBits {
    /// The lowest first.
    QStringList names;
    /// Those that are no slowdown: idle, and clocks that the user set.
    quint64 harmless = 0;
    /// Those that the power cap sets.
    quint64 powerCap = 0;

    /// The names of the set bits, "none" for 0, and unknown bits in hexadecimal.
    QString text(quint64 mask) const;
};

/// Adds the sample numbers of `other` from `first` on, for a list whose samples from `first` on now stand from `size`
/// on.
void appendSteps(std::vector<size_t>& steps, const std::vector<size_t>& other, size_t first, size_t size);

/// One value for each time of its sampler.
struct Series {
    enum class Kind { Number, Boolean, State };

    QString group;
    QString metric;
    /// As data files spell it. The values are already converted to it.
    QString unit;
    Kind kind = Kind::Number;
    /// NaN is a gap, and nothing is infinite. A state series holds indices into `states`.
    Column values;
    /// The name of each state. For a bitmask, the names of its bits.
    QStringList states;
    /// For a bitmask, the recorded mask of each state; otherwise empty.
    std::vector<quint64> masks;
    MaskBits bits;

    /// For an energy counter, the samples at which it has leapt by far more than the device can have used.
    std::vector<size_t> leaps;

    SeriesRole role = SeriesRole::None;
    /// In plain words: "Power".
    QString title;
    /// The heading of its column, where that is not its name.
    QString recordedName;
    /// Where it is of one tile of a GPU, the metric without the tile's number; otherwise empty.
    QString tileOf;
    /// Empty for a measurement; otherwise a sentence that says what the figures rest on.
    QString estimateNote;
    /// What stands as the unit is none, such as the word "int".
    bool isUnitless = false;
    /// Each value is the mean since the sample before it, and no reading at its own time.
    bool isMeanSinceLast = false;
    /// Worked out from the device's energy counter, so it can neither check nor bridge that.
    bool isFromCounter = false;
    /// The user's formula, which `recordedName` holds, has made it.
    bool isFromFormula = false;
    /// It is of a derived sampler, but not worth a track of its own at the top of the Timeline.
    bool isMinor = false;

    /// The values of a like series from `first` on, as this one numbers its states. It learns those that are new.
    Values adopted(const Series& other, size_t first);

    /// "group.metric"
    QString name() const { return group + u'.' + metric; }
    bool isState() const { return kind == Kind::State; }
    /// What to write after a value.
    QString valueUnit() const { return isUnitless ? QString() : unit; }
    bool isEverPositive() const { return values.extremes().value_or(Range()).high > 0; }
    bool isConsumedPower() const { return role == SeriesRole::Power || role == SeriesRole::OverlappingPower; }
};

} // namespace hws
