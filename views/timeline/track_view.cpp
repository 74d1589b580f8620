#include "views/timeline/track_view.h"

#include "views/timeline/timeline_overlay.h"
#include "views/timeline/timeline_painting.h"
#include "widgets/common/plain_text.h"
#include "widgets/tracks/track_drawing.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace hws {

TrackView::TrackView(Session& session, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_session(session)
{
    setFrameShape(NoFrame);
    setAccessibleName(u"Timeline"_s);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that comes and goes would move the time under the pointer.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(20);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&session, &Session::cursorChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&session, &Session::runsAboutToChange, this, [this] {
        m_layout = {};
        m_grip.reset();
        m_model.reset();
    });
}

void TrackView::refresh(Changes changes)
{
    if (!m_model ||
        changes & (Change::Runs | Change::Labels | Change::Selection | Change::Filters | Change::Settings)) {
        m_layout = {};
        m_grip.reset();
        m_model = std::make_unique<TimelineModel>(m_session.workspace(), m_session.catalog(), m_session.visibility());
    } else if (changes & Change::Tracks) {
        m_model->arrange();
    }
    if (changes == Change::Mark)
        viewport()->update();
    else
        redraw();
}

void TrackView::togglePin(const QString& track)
{
    m_session.edit(Change::Tracks, [&](Workspace& workspace) {
        if (!workspace.tracks.pinned.removeOne(track))
            workspace.tracks.pinned << track;
    });
}

void TrackView::toggleFolding(const QString& track)
{
    m_session.edit(Change::Tracks, [&](Workspace& workspace) {
        if (workspace.tracks.unfolded.erase(track) == 0)
            workspace.tracks.unfolded.insert(track);
    });
}

void TrackView::move(const TrackRow& row, qsizetype places)
{
    m_session.edit(Change::Tracks, [&](Workspace& workspace) {
        moveTrack(workspace.tracks, row, row.siblings->indexOf(row.track->id) + places);
    });
}

void TrackView::setHeight(const QString& track, double height)
{
    m_session.edit(Change::Tracks, [&](Workspace& workspace) {
        workspace.tracks.heights[track] = std::clamp(int(height), lowestTrack, highestTrack);
    });
}

std::optional<size_t> TrackView::noteAt(QPointF position) const
{
    const std::vector<QRectF> bounds = noteBounds(m_session.workspace().notes, m_layout.notes, QFontMetricsF(font()));
    for (size_t note = bounds.size(); note-- > 0;) {
        if (bounds[note].contains(position))
            return note;
    }
    return std::nullopt;
}

void TrackView::paintEvent(QPaintEvent* /*event*/)
{
    const ChartColors colors = ChartColors::of(palette());
    QPainter painter(viewport());
    if (!m_model) {
        painter.fillRect(viewport()->rect(), colors.background);
        return;
    }
    painter.drawPixmap(0, 0, m_picture.pixmapFor(*viewport(), [this](QPainter& picture, const ChartColors& own) {
        m_layout = TimelineLayout(*m_model, viewport()->size(), QFontMetricsF(font()), m_session.visibleTime(),
                                  verticalScrollBar()->value());
        paintTimeline(picture, *m_model, m_layout, own);
    }));
    verticalScrollBar()->setPageStep(int(m_layout.tracks.area.height()));
    verticalScrollBar()->setMaximum(m_layout.scrollRange);
    const std::optional<double> cursor =
        m_session.cursor() && m_layout.tracks.time.contains(*m_session.cursor()) ? m_session.cursor() : std::nullopt;
    const TimelineLayout::Row* hovered = m_pointer ? m_layout.rowAt(m_pointer->y()) : nullptr;
    paintLabelValues(painter, *m_model, m_layout, cursor, hovered, colors);
    const std::optional<Range> mark = m_session.mark();
    const QRectF table = mark ? paintMeasurement(painter, *m_model, m_layout, *mark, colors) : QRectF();
    if (m_grip && m_grip->kind == Grip::Kind::Reorder && m_grip->hasMoved && hovered)
        painter.fillRect(hovered->shown, withAlpha(colors.accent, 40));
    if (!cursor || m_grip)
        return;
    paintTimeCursor(painter, *m_model, m_layout, *cursor, colors);
    if (!hovered)
        return;
    // The box of values keeps below the measurement's.
    PlotFrame room = hovered->frame;
    room.area.moveTop(std::max(room.area.top(), table.bottom()));
    paintReadout(painter, trackReadout(m_model->contentOf(*hovered->row.track), *cursor, true), room, m_pointer->x(),
                 viewport()->rect(), colors);
}

void TrackView::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    redraw();
}

bool TrackView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        m_session.setCursor(std::nullopt);
        viewport()->update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = m_model ? tooltipAt(help->pos()) : QString();
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainTooltip(text), viewport());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

const Lane::Stretch* TrackView::stretchAt(QPointF position) const
{
    const auto stretchIn = [&](const Lane& lane, const PlotFrame& frame) -> const Lane::Stretch* {
        const double time = frame.timeAt(position.x());
        const auto found = std::ranges::find_if(lane.stretches,
                                                [time](const Lane::Stretch& each) { return each.time.contains(time); });
        return found == lane.stretches.end() ? nullptr : &*found;
    };
    for (size_t lane = 0; lane < m_layout.lanes.size(); ++lane) {
        if (m_layout.lanes[lane].area.contains(position))
            return stretchIn(m_layout.shownLanes[lane], m_layout.lanes[lane]);
    }
    const TimelineLayout::Row* row = m_layout.rowAt(position.y());
    if (!row)
        return nullptr;
    const std::vector<Lane>& lanes = m_model->contentOf(*row->row.track).lanes;
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        if (row->laneFrame(lane).area.contains(position))
            return stretchIn(lanes[lane], row->laneFrame(lane));
    }
    return nullptr;
}

std::optional<std::pair<const ShownLog*, size_t>> TrackView::logLineAt(QPointF position) const
{
    constexpr double reach = 5;
    for (size_t log = 0; log < m_layout.logs.size(); ++log) {
        const PlotFrame& frame = m_layout.logs[log];
        if (!frame.area.contains(position))
            continue;
        const ShownLog& shown = m_model->logs()[log];
        const double time = frame.timeAt(position.x());
        // Between the marks, it is the line that was the latest then.
        const size_t latest = std::max<size_t>(shown.linesWithin({time, time}).second, 1) - 1;
        return std::pair(&shown, shown.markNear(time, reach * frame.time.span() / frame.area.width()).value_or(latest));
    }
    return std::nullopt;
}

QString TrackView::tooltipAt(QPointF position) const
{
    if (const auto line = logLineAt(position))
        return line->first->log->messageOf(line->second).left(300);
    if (const Lane::Stretch* stretch = stretchAt(position))
        return stretch->label() + u": "_s + m_model->catalog.timeAxis.lengthText(stretch->time.span());
    if (const std::optional<size_t> note = noteAt(position))
        return m_session.workspace().notes[*note].text;
    const TimelineLayout::Row* row = m_layout.rowAt(position.y());
    if (!row)
        return {};
    const TrackContent& content = m_model->contentOf(*row->row.track);
    QStringList lines;
    for (const TrackMark& mark : content.marks) {
        if (findingBounds(mark, row->frame).contains(position))
            lines << mark.message;
    }
    if (position.x() < m_layout.labelWidth)
        lines << row->row.track->owner + u" · "_s + row->row.track->title << content.recordedName;
    return lines.mid(0, 12).join(u'\n').trimmed();
}

void TrackView::redraw()
{
    m_picture.invalidate();
    viewport()->update();
}

} // namespace hws
