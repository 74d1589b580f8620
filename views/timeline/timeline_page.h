#pragma once

#include "views/session/session_page.h"

class QLabel;
class QLineEdit;
class QMenu;

namespace hws {

class TrackView;

/// A whole run on one screen: the tracks, and a bar for the measured range.
class TimelinePage : public SessionPage
{
    Q_OBJECT

public:
    TimelinePage(Session& session, QWidget* parent);

    std::optional<Exportable> currentExportable() const override;
    /// Pins the tracks of this device of the catalog, above those that are pinned already.
    void bringTogether(size_t device);

protected:
    void refresh(Changes changes) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* newBar();
    QLineEdit* newEdgeField(const QString& name, double Range::* edge);
    void beginMeasuring();
    void showMenu(QPoint position);
    void addTrackActions(QMenu& menu, QPoint position);
    /// A note that is past the end is new, and one whose text is emptied goes.
    void editNote(size_t index, Range time);

    TrackView* m_view;
    QLabel* m_hint;
    QWidget* m_measuring;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QLabel* m_unit;
    QWidget* m_unpin = nullptr;
};

} // namespace hws
