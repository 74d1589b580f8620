#include "tests/gui/support/viewer.h"

#include "widgets/common/banner.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QSignalSpy>
#include <QTabBar>
#include <QTreeView>

namespace hws::test {
namespace {

constexpr int patienceMs = 60000;

void require(bool holds, const QString& what)
{
    if (!holds)
        throw Error(what);
}

ReportOptions afterPreparing(Viewer::Settings settings)
{
    if (settings == Viewer::Settings::Fresh)
        QSettings().clear();
    return {};
}

} // namespace

Viewer::Viewer(const QStringList& paths, Settings settings)
    : MainWindow(afterPreparing(settings))
{
    resize(1366, 768);
    show();
    require(QTest::qWaitForWindowActive(this), u"the window did not open"_s);
    if (!paths.isEmpty()) {
        drop(paths);
        openTab(u"All"_s);
    }
}

void Viewer::drop(const QStringList& paths)
{
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent enter(rect().center(), Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(this, &enter);
    QDropEvent release(rect().center(), Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(this, &release);
    waitForLoad();
}

void Viewer::waitForLoad()
{
    require(QTest::qWaitFor([this] { return !loader().job(); }, patienceMs), u"the load did not end"_s);
    settle();
}

void Viewer::trigger(const QString& actionName)
{
    auto* action = findChild<QAction*>(actionName);
    require(action && action->isEnabled(), actionName + u" is not offered"_s);
    action->trigger();
    settle();
}

void Viewer::click(const QString& buttonName, const QWidget* within)
{
    QTest::mouseClick(&find<QAbstractButton>(buttonName, within), Qt::LeftButton);
    settle();
}

void Viewer::choose(const QString& textPart)
{
    auto& menu = find<QMenu>();
    for (QAction* action : menu.actions()) {
        if (action->text().remove(u'&').contains(textPart)) {
            menu.setActiveAction(action);
            QTest::keyClick(&menu, Qt::Key_Return);
            settle();
            return;
        }
    }
    throw Error(u"the menu lacks "_s + textPart);
}

void Viewer::answerFileDialog(const QString& path)
{
    auto& dialog = find<QFileDialog>();
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    find<QLineEdit>(u"fileNameEdit"_s, &dialog).setText(path);
    static_cast<QDialog&>(dialog).accept();
    settle();
}

void Viewer::saveAs(const QString& path)
{
    const QSignalSpy saved(&session().exporter(), &Exporter::saved);
    const QSignalSpy failed(&session().exporter(), &Exporter::failed);
    answerFileDialog(path);
    require(QTest::qWaitFor([&] { return saved.size() + failed.size() > 0; }, patienceMs), u"nothing was written"_s);
}

QStringList Viewer::tabNames() const
{
    const auto& bar = find<QTabBar>(u"tabs"_s);
    QStringList names;
    for (int tab = 0; tab < bar.count(); ++tab)
        names << bar.tabText(tab);
    return names;
}

void Viewer::openTab(const QString& name)
{
    require(tabNames().contains(name), u"no tab is called "_s + name);
    find<QTabBar>(u"tabs"_s).setCurrentIndex(static_cast<int>(tabNames().indexOf(name)));
    settle();
}

QList<SessionChart*> Viewer::charts() const
{
    QList<SessionChart*> shown = findChildren<SessionChart*>();
    shown.removeIf([](const SessionChart* chart) { return !chart->isVisible(); });
    std::ranges::sort(shown, {}, [this](const SessionChart* chart) {
        const QPoint corner = chart->mapTo(this, QPoint());
        return std::pair(corner.y(), corner.x());
    });
    return shown;
}

QStringList Viewer::chartTitles() const
{
    QStringList titles;
    for (const SessionChart* chart : charts())
        titles << chart->plot().title;
    return titles;
}

SessionChart& Viewer::showOnly(const QString& metric)
{
    trigger(u"find"_s);
    auto& search = find<QLineEdit>({}, &dock(u"metrics"_s));
    search.clear();
    QTest::keyClicks(&search, metric);
    QTest::keyClick(&search, Qt::Key_Return);
    settle();
    require(!charts().isEmpty(), u"no chart shows "_s + metric);
    return *charts().first();
}

QWidget& Viewer::dock(const QString& name) const
{
    return find<QDockWidget>(name);
}

bool Viewer::showsDock(const QString& name) const
{
    return findChild<QDockWidget*>(name)->isVisible();
}

QTreeView& Viewer::tree(const QString& dockName) const
{
    return find<QTreeView>({}, &dock(dockName));
}

void Viewer::tick(QTreeView& tree, const QModelIndex& index)
{
    tree.scrollTo(index);
    const QRect item = tree.visualRect(index);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {item.left() + 9, item.center().y()});
    settle();
}

QString Viewer::failure() const
{
    return findChild<Banner*>(u"failure"_s)->message();
}

QString recording(const QString& name)
{
    return dataPath(u"hws/%1.yaml"_s.arg(name));
}

QByteArray flatJob(int ranks, int samples)
{
    QByteArrayList times;
    for (int sample = 0; sample < samples; ++sample)
        times << QByteArray::number(sample);
    const auto list = [](const QByteArrayList& values) { return "[" + values.join(", ") + "]\n"; };
    const QByteArray sampler = "sampler_0:\n  device_identification: \"gpu_nvidia_device_0\"\n"
                               "  time_points:\n    unit: \"s\"\n    values: " +
                               list(times) + "  power:\n    power_usage:\n      unit: \"W\"\n      values: " +
                               list(QByteArrayList(samples, "100")) +
                               "  temperature:\n    temperature:\n      unit: \"°C\"\n      values: " + list(times);
    QByteArray job;
    for (int rank = 0; rank < ranks; ++rank)
        job += "---\nrank: " + QByteArray::number(rank) + "\n" + sampler;
    return job;
}

void settle()
{
    for (int turn = 0; turn < 4; ++turn)
        QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

QPoint pointAt(const TimeChart& chart, double time)
{
    return QPointF(chart.frame().xOf(time), chart.frame().area.center().y()).toPoint();
}

void hover(QWidget& widget, QPointF position)
{
    QMouseEvent move(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, {}, {});
    QApplication::sendEvent(&widget, &move);
    settle();
}

void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, modifiers);
    QApplication::sendEvent(&widget, &move);
    settle();
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
    settle();
}

void turnWheel(QWidget& widget, QPoint position, int notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent wheel(position, widget.mapToGlobal(position), {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&widget, &wheel);
    settle();
}

} // namespace hws::test
