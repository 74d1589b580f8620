#pragma once

#include "app/window/main_window.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "views/charts/chart_grid.h"

#include <QTest>

class QTreeView;

namespace hws::test {

/// The real main window, and the things that a user does to it. A step that cannot be done throws.
class Viewer : public MainWindow
{
public:
    enum class Settings { Fresh, Kept };

    /// Drops the files, and opens the All tab.
    explicit Viewer(const QStringList& paths = {}, Settings settings = Settings::Fresh);

    /// The visible widget of this type, and of this name if one is given.
    template <typename Widget>
    Widget& find(const QString& name = {}, const QWidget* within = nullptr) const
    {
        for (Widget* widget : (within ? within : this)->findChildren<Widget*>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->objectName() == name))
                return *widget;
        }
        throw Error(
            u"no %1 called '%2' is visible"_s.arg(QLatin1StringView(Widget::staticMetaObject.className()), name));
    }

    const Workspace& workspace() { return session().workspace(); }
    void drop(const QStringList& paths);
    void waitForLoad();
    void trigger(const QString& actionName);
    void click(const QString& buttonName, const QWidget* within = nullptr);
    /// In the menu that is open.
    void choose(const QString& textPart);
    /// Types the path into the file dialog that is open, and accepts it.
    void answerFileDialog(const QString& path);
    /// The same, and waits for the write to end.
    void saveAs(const QString& path);

    QStringList tabNames() const;
    void openTab(const QString& name);
    /// Those on screen, in reading order.
    QList<SessionChart*> charts() const;
    QStringList chartTitles() const;
    /// Hides all other metrics, and returns the first chart.
    SessionChart& showOnly(const QString& metric);

    QWidget& dock(const QString& name) const;
    bool showsDock(const QString& name) const;
    QTreeView& tree(const QString& dockName) const;
    /// Clicks the check box of an item.
    static void tick(QTreeView& tree, const QModelIndex& index);
    /// Empty while no failure is shown.
    QString failure() const;
};

QString recording(const QString& name);

/// A job whose ranks each have one GPU with a flat 100 W, one sample a second, and a temperature.
QByteArray flatJob(int ranks, int samples);

/// Lets layouts and repaints happen.
void settle();

/// Where a time lies, halfway up the plot area.
QPoint pointAt(const TimeChart& chart, double time);
void hover(QWidget& widget, QPointF position);
void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
void turnWheel(QWidget& widget, QPoint position, int notches, Qt::KeyboardModifiers modifiers);

} // namespace hws::test
