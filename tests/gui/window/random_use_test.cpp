#include "tests/gui/support/viewer.h"
#include "views/charts/chart_page.h"
#include "views/custom/series_picker.h"

#include <QAction>
#include <QRandomGenerator>

using namespace hws;
using namespace hws::test;

namespace {

/// Does what a restless user would, in any order. A step that is not on offer is left out.
class RandomUser
{
public:
    RandomUser(Viewer& viewer, quint32 seed)
        : m_viewer(viewer)
        , m_random(seed)
    {
    }

    void act()
    {
        if (m_viewer.workspace().runs.empty() || oneIn(8))
            changeRuns();
        else if (oneIn(4))
            triggerCommand();
        else if (oneIn(8))
            m_viewer.session().follow({m_viewer.workspace().runs.back().id, DeviceKey{{}, u"cpu_device"_s}});
        else
            useWidget();
        settle();
    }

private:
    bool oneIn(int count) { return m_random.bounded(count) == 0; }

    template <typename Item>
    Item oneOf(const QList<Item>& items)
    {
        return items[m_random.bounded(items.size())];
    }

    void changeRuns()
    {
        const Workspace& workspace = m_viewer.workspace();
        if (workspace.runs.size() < 3) {
            m_viewer.drop({dataPath(
                oneOf<QString>({u"hws/before.yaml"_s, u"hws/mpi_4_ranks.yaml"_s, u"hws/single_sample.yaml"_s,
                                u"hws/appended_runs.yaml"_s, u"hws/truncated.yaml"_s, u"darshan/synthetic.dxt.txt"_s,
                                u"perf/interval.csv"_s, u"pipeline/gpu-baseline.json"_s}))});
        } else if (oneIn(3)) {
            m_viewer.opener().reload();
            m_viewer.waitForLoad();
        } else if (oneIn(4)) {
            m_viewer.session().closeAllRuns();
        } else {
            const RunId run = workspace.runs[m_random.bounded(3)].id;
            m_viewer.session().edit(Change::Runs | Change::Selection | Change::CustomPlots,
                                    [run](Workspace& edited) { edited.removeRun(run); });
        }
    }

    void triggerCommand()
    {
        const auto name = oneOf<QString>({u"nextTab"_s, u"nextTab"_s, u"previousTab"_s, u"newPlot"_s, u"clearFilters"_s,
                                          u"zoom-in"_s, u"valuesIn"_s, u"back"_s, u"link"_s, u"mark"_s});
        if (!m_viewer.findChild<SeriesPicker*>())
            m_viewer.findChild<QAction*>(name)->trigger();
    }

    void useWidget()
    {
        QWidget* window = m_viewer.findChild<SeriesPicker*>();
        QList<QWidget*> widgets = (window ? window : &m_viewer)->findChildren<QWidget*>();
        widgets.removeIf([](const QWidget* widget) {
            const bool isOfUse = widget->inherits("QAbstractButton") || widget->inherits("hws::TimeChart") ||
                                 widget->inherits("hws::HeatmapView") ||
                                 widget->objectName() == u"qt_scrollarea_viewport";
            return !isOfUse || widget->visibleRegion().isEmpty() || widget->parent()->inherits("QToolBar") ||
                   widget->parent()->inherits("QDockWidget");
        });
        QWidget* widget = oneOf(widgets);
        const QPoint position(m_random.bounded(std::max(1, widget->width())),
                              m_random.bounded(std::max(1, widget->height())));
        if (oneIn(3)) {
            QTest::keyClick(widget,
                            oneOf<Qt::Key>({Qt::Key_Down, Qt::Key_End, Qt::Key_Return, Qt::Key_I, Qt::Key_Escape}));
        } else if (oneIn(4)) {
            drag(*widget, position, position / 2, oneOf<Qt::KeyboardModifiers>({Qt::NoModifier, Qt::ShiftModifier}));
        } else {
            QTest::mouseClick(widget, Qt::LeftButton, {}, position);
        }
        // These lead out of the window, to files and printers.
        for (QWidget* opened : m_viewer.findChildren<QWidget*>()) {
            if (opened->isVisible() && opened->isWindow() && !opened->inherits("hws::SeriesPicker"))
                opened->close();
        }
    }

    Viewer& m_viewer;
    QRandomGenerator m_random;
};

} // namespace

class RandomUseTest : public QObject
{
    Q_OBJECT

private slots:
    void theChartsShowOnlyOpenRuns()
    {
        size_t curvesSeen = 0;
        for (quint32 seed = 1; seed <= 5; ++seed) {
            Viewer viewer;
            RandomUser user(viewer, seed);
            for (int step = 0; step < 250; ++step) {
                user.act();
                for (const SessionChart* chart : viewer.charts()) {
                    QCOMPARE(curveRefs(viewer.workspace(), chart->plot()).size(), chart->plot().curves.size());
                    curvesSeen += chart->plot().curves.size();
                }
            }
        }
        QVERIFY(curvesSeen > 0);
    }
};

HWS_TEST_SUITE(RandomUseTest)
#include "random_use_test.moc"
