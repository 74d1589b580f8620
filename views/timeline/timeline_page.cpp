#include "views/timeline/timeline_page.h"

#include "core/workspace/settings/table.h"
#include "views/timeline/track_view.h"
#include "widgets/chart/zoom_steps.h"
#include "widgets/common/buttons.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/popup_menu.h"
#include "widgets/tracks/figure_painter.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>

#include <cmath>

namespace hws {

TimelinePage::TimelinePage(Session& session, QWidget* parent)
    : SessionPage(session, parent)
    , m_view(new TrackView(session, this))
    , m_hint(plainLabel(u"Drag or M measures  ·  W, A, S and D zoom and pan  ·  N adds a note"_s, this))
    , m_measuring(new QWidget(this))
    , m_from(newEdgeField(u"From"_s, &Range::low))
    , m_to(newEdgeField(u"To"_s, &Range::high))
    , m_unit(plainLabel({}, this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(newBar());
    layout->addWidget(m_view, 1);
    setFocusProxy(m_view);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this, &TimelinePage::showMenu);
    connect(m_view, &TrackView::noteRequested, this,
            [this](Range time) { editNote(this->session().workspace().notes.size(), time); });
    connect(m_view, &TrackView::measuringBegan, this, &TimelinePage::beginMeasuring);
    connect(m_to, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    connect(m_view, &TrackView::noteClicked, this, [this](size_t note) { editNote(note, {}); });
}

std::optional<Exportable> TimelinePage::currentExportable() const
{
    return figureExportable(timelineFigure(session().workspace(), session().catalog()));
}

void TimelinePage::bringTogether(size_t device)
{
    const QStringList tracks = tracksOfDevice(
        trackTree(session().workspace(), session().catalog(), session().visibility()), session().catalog(), device);
    session().edit(Change::Tracks, [&](Workspace& workspace) {
        workspace.tracks.pinned = tracks + workspace.tracks.pinned;
        workspace.tracks.pinned.removeDuplicates();
    });
    m_view->verticalScrollBar()->setValue(0);
}

void TimelinePage::refresh(Changes changes)
{
    m_view->refresh(changes);
    const std::optional<Range> mark = session().mark();
    m_hint->setHidden(mark.has_value());
    m_measuring->setVisible(mark.has_value());
    m_unpin->setHidden(session().workspace().tracks.pinned.isEmpty());
    const QString countUnit = session().catalog().timeAxis.countUnit();
    m_unit->setText(countUnit.isEmpty() ? u"s"_s : countUnit);
    if (mark && changes & Change::Mark) {
        m_from->setText(readingText(mark->low));
        m_to->setText(readingText(mark->high));
    }
}

void TimelinePage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape) {
        SessionPage::keyPressEvent(event);
        return;
    }
    session().setMark(std::nullopt);
    m_view->setFocus();
}

void TimelinePage::beginMeasuring()
{
    if (!session().mark())
        session().setMark(stepped(session().visibleTime(), 0.5, 0));
    refresh(Change::Mark);
    m_from->setFocus();
    m_from->selectAll();
}

QLayout* TimelinePage::newBar()
{
    const auto button = [this](const QString& text, const QString& tooltip, const std::function<void()>& act) {
        QToolButton* made = wordButton(text, tooltip, this);
        made->setObjectName(text);
        connect(made, &QToolButton::clicked, this, act);
        return made;
    };
    auto* fields = new QHBoxLayout(m_measuring);
    fields->setContentsMargins({});
    for (QWidget* widget : QList<QWidget*>{
             plainLabel(u"From"_s), m_from, plainLabel(u"to"_s), m_to, m_unit,
             button(u"Zoom"_s, u"Zoom to the measured range"_s, [this] { session().setZoom(session().mark()); }),
             button(u"Name…"_s, u"Keep the range as a phase (N)"_s,
                    [this] { editNote(session().workspace().notes.size(), session().mark().value_or(Range())); }),
             button(u"Use as Idle"_s, u"Show the energy above this range's power in the Summary"_s,
                    [this] {
                        const Range idle = session().mark().value_or(Range());
                        session().edit(Change::Settings, [&](Workspace& workspace) {
                            workspace.settings.set(setting::idle,
                                                   {readingText(idle.low) + u':' + readingText(idle.high)});
                        });
                        emit session().summaryRequested(session().workspace().baseline);
                    }),
             button(u"Clear"_s, u"Clear the measured range (Esc)"_s, [this] { session().setMark(std::nullopt); })})
        fields->addWidget(widget);
    setTabOrder(m_from, m_to);
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    m_hint->setMinimumWidth(1);
    m_unpin = button(u"Unpin All"_s, u"Put the pinned tracks back"_s, [this] {
        session().edit(Change::Tracks, [](Workspace& workspace) { workspace.tracks.pinned.clear(); });
    });
    QToolButton* exportButton = iconButton(u"export"_s, u"Export"_s, this);
    exportButton->setObjectName(u"export"_s);
    exportButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // The bar keeps its height when the fields appear, or the tracks would move under a drag.
    exportButton->setMinimumHeight(m_measuring->sizeHint().height());
    connect(exportButton, &QToolButton::clicked, this, [this, exportButton] {
        QMenu* menu = newPopupMenu(window());
        session().exporter().addActions(*menu, currentExportable().value());
        menu->popup(exportButton->mapToGlobal(exportButton->rect().bottomLeft()));
    });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 2, 6, 2);
    bar->addWidget(m_hint);
    bar->addWidget(m_measuring);
    bar->addStretch(1);
    bar->addWidget(m_unpin);
    bar->addWidget(exportButton);
    return bar;
}

QLineEdit* TimelinePage::newEdgeField(const QString& name, double Range::* edge)
{
    auto* field = new QLineEdit(this);
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setFixedWidth(fontMetrics().horizontalAdvance(u"0000000.000"_s));
    connect(field, &QLineEdit::editingFinished, this, [this, field, edge] {
        const std::optional<Range> before = session().mark();
        if (!before || !field->isModified())
            return;
        bool isNumber = false;
        Range mark = *before;
        mark.*edge = field->text().remove(u's').replace(u',', u'.').toDouble(&isNumber);
        // An end that passes the other takes it along, so the two can be typed in either order.
        if (mark.span() <= 0)
            mark = edge == &Range::low ? Range{mark.low, mark.low + before->span()}
                                       : Range{mark.high - before->span(), mark.high};
        if (isNumber && std::isfinite(mark.span()) && mark.span() > 0)
            session().setMark(mark);
        else
            emit session().announced(u"Give a number for each end of the range"_s);
        refresh(Change::Mark);
    });
    return field;
}

void TimelinePage::showMenu(QPoint position)
{
    QMenu* menu = newPopupMenu(window());
    const PlotFrame& frame = m_view->parts().tracks;
    const double time = frame.timeAt(frame.nearestInside(position).x());
    if (const std::optional<size_t> note = m_view->noteAt(position))
        menu->addAction(u"Rename or Re&move…"_s, this, [this, note = *note] { editNote(note, {}); });
    menu->addAction(u"&Add a Note Here…"_s, this,
                    [this, time] { editNote(session().workspace().notes.size(), {time, time}); });
    addTrackActions(*menu, position);
    menu->addSeparator();
    session().exporter().addActions(*menu, currentExportable().value());
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

void TimelinePage::addTrackActions(QMenu& menu, QPoint position)
{
    const TimelineLayout::Row* placed = m_view->parts().rowAt(position.y());
    if (!placed)
        return;
    // A copy, as the runs may be read again while the menu is open.
    const auto track = std::make_shared<Track>(Track{.id = placed->row.track->id});
    const TrackRow row{track.get(), 0, placed->row.isPinned, placed->row.siblings};
    const double height = placed->bounds.height();
    menu.addSeparator();
    menu.addAction(row.isPinned ? u"Unpin"_s : u"Pin"_s, this, [this, track] { m_view->togglePin(track->id); });
    menu.addAction(u"Move &Up"_s, this, [this, track, row] { m_view->move(row, -1); });
    menu.addAction(u"Move Do&wn"_s, this, [this, track, row] { m_view->move(row, 1); });
    menu.addAction(u"&Taller"_s, this, [this, track, height] { m_view->setHeight(track->id, height * 2); });
    menu.addAction(u"S&horter"_s, this, [this, track, height] { m_view->setHeight(track->id, height / 2); });
}

void TimelinePage::editNote(size_t index, Range time)
{
    const std::vector<Note>& notes = session().workspace().notes;
    const Note note = index < notes.size() ? notes[index] : Note{time};
    auto* dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(note.time.span() > 0 ? u"Name the Phase"_s : u"Note"_s);
    dialog->setLabelText(index < notes.size() ? u"Its name, or nothing to remove it:"_s : u"Its name:"_s);
    dialog->setTextValue(note.text);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, note](const QString& text) {
        session().edit(Change::Notes, [&](Workspace& workspace) {
            std::erase(workspace.notes, note);
            if (!text.trimmed().isEmpty())
                workspace.notes.push_back({note.time, text.trimmed()});
        });
    });
    dialog->open();
}

} // namespace hws
