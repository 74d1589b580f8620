#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// Maps each sampler's own time onto the shared axis.
class TimeAxis
{
public:
    TimeAxis() = default;
    explicit TimeAxis(const Workspace& workspace);

    /// Seconds to add to the recorded times. 0 for what lacks the clock or the event; warnings() names those.
    double offset(const Sampler& sampler) const;
    double offset(const IoTrace& trace) const;

    /// Says which alignment is in force.
    QString title() const;
    /// The same for labels that name their own units.
    QString titleWithoutUnit() const;
    /// For data files: the Python tool's "Time [s]" while times are as recorded, and otherwise title().
    QString dataLabel() const;
    /// What to write after a place on the axis: "s", or nothing where it counts samples.
    QString unit() const { return m_countsSamples ? QString() : u"s"_s; }
    /// What to write after a length where it counts samples; otherwise empty.
    QString countUnit() const;
    /// "1 min 5.2 s", or "65 samples".
    QString lengthText(double length) const;
    const std::vector<Warning>& warnings() const { return m_warnings; }

private:
    std::optional<double> findOffset(const Sampler& sampler) const;
    QString originText() const;

    Alignment m_alignment;
    qint64 m_originNs = 0;
    bool m_hasSeconds = false;
    bool m_countsSamples = false;
    std::vector<Warning> m_warnings;
};

/// Reads "start", "clock" or "event:NAME".
std::optional<Alignment> parseAlignment(const QString& text);
QString alignmentText(const Alignment& alignment);

/// The names that can be aligned on, in order of first appearance.
QStringList eventNames(const Workspace& workspace);

} // namespace hws
