#include "core/workspace/alignment.h"

#include "core/model/device_name.h"

#include <QSet>
#include <utility>

namespace hws {
namespace {

double secondsBetween(qint64 fromNs, qint64 toNs)
{
    return static_cast<double>(toNs - fromNs) / 1e9;
}

qint64 earliestOrigin(const Workspace& workspace)
{
    std::optional<qint64> earliest;
    const auto consider = [&](std::optional<qint64> origin) {
        if (origin && (!earliest || origin < earliest))
            earliest = origin;
    };
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers)
            consider(sampler.originNs);
        if (open.run->io)
            consider(open.run->io->originNs);
    }
    return earliest.value_or(0);
}

} // namespace

TimeAxis::TimeAxis(const Workspace& workspace)
    : m_alignment(workspace.alignment)
{
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers)
            (sampler.isTimed() ? m_hasSeconds : m_countsSamples) = true;
    }
    if (m_alignment.mode == Alignment::Mode::Start)
        return;
    m_originNs = earliestOrigin(workspace);
    const QString lack =
        m_alignment.mode == Alignment::Mode::Clock ? u"start time"_s : u"event \"%1\""_s.arg(m_alignment.event);
    bool isAnyAligned = false;
    for (const OpenRun& open : workspace.runs) {
        QStringList unaligned;
        for (const Sampler& sampler : open.run->samplers) {
            if (!findOffset(sampler))
                unaligned.append(deviceName(sampler));
        }
        isAnyAligned |= std::cmp_less(unaligned.size(), open.run->samplers.size());
        if (!unaligned.isEmpty())
            m_warnings.push_back(
                {WarningKind::NotAligned, 0,
                 u"there is no %1 for %2, so its times are shown as recorded; choose another alignment"_s.arg(
                     lack, listText(unaligned)),
                 open.run->label});
    }
    if (!isAnyAligned && m_alignment.mode == Alignment::Mode::Event)
        m_alignment = {};
}

std::optional<double> TimeAxis::findOffset(const Sampler& sampler) const
{
    if (m_alignment.mode == Alignment::Mode::Start)
        return 0;
    if (m_alignment.mode == Alignment::Mode::Clock)
        return sampler.originNs ? std::optional(secondsBetween(m_originNs, *sampler.originNs)) : std::nullopt;
    // The first time that the event happened.
    std::optional<double> offset;
    for (const Event& event : sampler.events) {
        if (event.name == m_alignment.event)
            offset = std::max(offset, std::optional(0 - event.time));
    }
    return offset;
}

double TimeAxis::offset(const Sampler& sampler) const
{
    return findOffset(sampler).value_or(0);
}

double TimeAxis::offset(const IoTrace& trace) const
{
    return m_alignment.mode == Alignment::Mode::Clock && trace.originNs ? secondsBetween(m_originNs, *trace.originNs)
                                                                        : 0;
}

QString TimeAxis::title() const
{
    if (m_countsSamples)
        return m_hasSeconds ? u"Time [s], or sample number for a log without time"_s
                            : u"Sample number (the log has no time)"_s;
    return u"Time [s] "_s + originText();
}

QString TimeAxis::titleWithoutUnit() const
{
    return m_countsSamples ? title() : u"Time "_s + originText();
}

QString TimeAxis::originText() const
{
    if (m_alignment.mode == Alignment::Mode::Start)
        return u"since start"_s;
    if (m_alignment.mode == Alignment::Mode::Clock)
        return u"by wall clock, since the first start"_s;
    return u"since event \"%1\""_s.arg(m_alignment.event);
}

QString TimeAxis::countUnit() const
{
    if (!m_countsSamples)
        return {};
    return m_hasSeconds ? u"s or samples"_s : u"samples"_s;
}

QString TimeAxis::lengthText(double length) const
{
    return quantityText(length, m_countsSamples ? countUnit() : u"s"_s);
}

QString TimeAxis::dataLabel() const
{
    return m_alignment.mode == Alignment::Mode::Start && !m_countsSamples ? u"Time [s]"_s : title();
}

std::optional<Alignment> parseAlignment(const QString& text)
{
    constexpr QStringView eventPrefix = u"event:";
    if (text.compare(u"start", Qt::CaseInsensitive) == 0)
        return Alignment{};
    if (text.compare(u"clock", Qt::CaseInsensitive) == 0)
        return Alignment{Alignment::Mode::Clock};
    if (text.startsWith(eventPrefix, Qt::CaseInsensitive))
        return Alignment{Alignment::Mode::Event, text.sliced(eventPrefix.size())};
    return std::nullopt;
}

QString alignmentText(const Alignment& alignment)
{
    if (alignment.mode == Alignment::Mode::Event)
        return u"event:"_s + alignment.event;
    return alignment.mode == Alignment::Mode::Clock ? u"clock"_s : u"start"_s;
}

QStringList eventNames(const Workspace& workspace)
{
    QStringList names;
    QSet<QString> seen;
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers) {
            for (const Event& event : sampler.events) {
                if (!seen.contains(event.name))
                    names.append(*seen.insert(event.name));
            }
        }
    }
    return names;
}

} // namespace hws
