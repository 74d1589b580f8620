#include "views/panels/alignment_box.h"

#include "core/workspace/presentation.h"

namespace hws {
namespace {

bool haveOwnStarts(const Workspace& workspace)
{
    std::set<std::optional<qint64>> starts;
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers)
            starts.insert(sampler.originNs);
    }
    return workspace.isComparison() || starts.size() > 1;
}

} // namespace

AlignmentBox::AlignmentBox(Session& session, QWidget* parent)
    : QComboBox(parent)
    , m_session(session)
{
    setAccessibleName(u"Alignment"_s);
    setToolTip(u"What time zero stands for"_s);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(16);
    connect(this, &QComboBox::activated, this, [this](int index) {
        const std::optional<Alignment> alignment = parseAlignment(itemData(index).toString());
        if (alignment && alignment != m_session.workspace().alignment)
            m_session.edit(Change::Runs, [&alignment](Workspace& workspace) { workspace.alignment = *alignment; });
    });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Change::Runs)
            fill();
    });
    fill();
}

void AlignmentBox::fill()
{
    // A loop that names each of its steps would otherwise make a list that nobody can use.
    constexpr qsizetype mostEvents = 500;
    const Alignment& current = m_session.workspace().alignment;
    QStringList events = eventNames(m_session.workspace()).mid(0, mostEvents);
    if (current.mode == Alignment::Mode::Event && !events.contains(current.event))
        events.prepend(current.event);

    clear();
    addItem(u"Start of each device"_s, alignmentText({Alignment::Mode::Start, {}}));
    addItem(u"Wall clock"_s, alignmentText({Alignment::Mode::Clock, {}}));
    for (const QString& event : events)
        addItem(u"Event: "_s + printable(event), alignmentText({Alignment::Mode::Event, event}));
    setCurrentIndex(findData(alignmentText(current)));
    m_offersChoice =
        current != Alignment() || hasEventsToShow(m_session.workspace()) || haveOwnStarts(m_session.workspace());
}

} // namespace hws
