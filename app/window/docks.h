#pragma once

#include "app/window/preferences.h"
#include "views/session/session.h"

class QDockWidget;
class QMainWindow;

namespace hws {

class TabArea;
class WarningsPanel;

/// The docks of the main window. One is shown while the user wants it and it has something to offer.
class Docks : public QObject
{
    Q_OBJECT

public:
    Docks(QMainWindow& window, Session& session, const TabArea& tabs);

    /// For each dock: shows it and gives it the keyboard, or hides it.
    QList<QAction*> toggleActions() const;
    /// Says how many warnings there are, and shows them.
    QAction* warningsAction() const { return m_warningsAction; }
    /// Shows the Metrics dock with the keyboard in its search field.
    void focusSearch();

    void restore(const preferences::WindowLayout& layout);
    QStringList closedNames() const;
    bool areSizedByUser() const { return m_areSizedByUser; }
    void resetLayout();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum Name { Runs, Devices, Metrics, Statistics, Warnings, Log };

    struct Dock {
        QDockWidget* widget = nullptr;
        QAction* toggle = nullptr;
    };

    void add(const QString& name, const QString& title, QWidget* panel);
    bool isUseful(Name name) const;
    void reveal(Name name);
    void updateVisibility();
    void fitToContent();
    void showWarningCount(bool isUrgent);

    QMainWindow& m_window;
    const Session& m_session;
    const TabArea& m_tabs;
    WarningsPanel* m_warnings;
    QAction* m_warningsAction;
    /// By Name.
    std::vector<Dock> m_docks;
    bool m_areSizedByUser = false;
};

} // namespace hws
