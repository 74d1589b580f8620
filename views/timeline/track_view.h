#pragma once

#include "views/session/session.h"
#include "views/timeline/timeline_layout.h"
#include "widgets/common/kept_picture.h"

#include <QAbstractScrollArea>

namespace hws {

/// The ruler, the lanes and the tracks of the Timeline.
class TrackView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    TrackView(Session& session, QWidget* parent);

    void refresh(Changes changes);
    /// Null between a change of the runs and the refresh that follows it.
    const TimelineModel* model() const { return m_model.get(); }
    /// As last painted.
    const TimelineLayout& parts() const { return m_layout; }

    void togglePin(const QString& track);
    void toggleFolding(const QString& track);
    void move(const TrackRow& row, qsizetype places);
    void setHeight(const QString& track, double height);
    /// Index into Workspace::notes.
    std::optional<size_t> noteAt(QPointF position) const;

signals:
    /// A range without a span is a moment.
    void noteRequested(hws::Range time);
    void noteClicked(size_t note);
    /// The keyboard has asked for a measurement, whose ends are to be typed.
    void measuringBegan();

protected:
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Grip {
        enum class Kind { Measure, Pan, Overview, Reorder, Resize };

        Kind kind = Kind::Measure;
        QPointF start;
        /// The visible time at the press.
        Range time;
        /// The end of the measurement that stays.
        double anchor = 0;
        std::optional<TimelineLayout::Row> row;
        bool hasMoved = false;
    };

    Grip gripAt(const QMouseEvent& event) const;
    void drag(Grip& grip, QPointF position);
    void click(QPointF position);
    void dropRow(const TrackRow& row, double y);
    void zoomTo(Range time, bool isGradual);
    void zoomBy(double factor, double anchor);
    double snappedTimeAt(double x) const;
    const Lane::Stretch* stretchAt(QPointF position) const;
    /// The log, and the place of the line in it.
    std::optional<std::pair<const ShownLog*, size_t>> logLineAt(QPointF position) const;
    QString tooltipAt(QPointF position) const;
    void redraw();

    Session& m_session;
    std::unique_ptr<TimelineModel> m_model;
    TimelineLayout m_layout;
    KeptPicture m_picture;
    std::optional<QPointF> m_pointer;
    std::optional<Grip> m_grip;
};

} // namespace hws
