#include "tests/gui/support/viewer.h"
#include "tests/support/recordings.h"
#include "tests/support/training_job.h"
#include "views/panels/alignment_box.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QToolBar>
#include <QToolButton>
#include <QTreeView>

using namespace hws;
using namespace hws::test;

namespace {

QStringList toolsOf(const Viewer& viewer)
{
    QStringList names;
    for (const QToolButton* button : viewer.find<QToolBar>().findChildren<QToolButton*>()) {
        if (button->isVisible() && button->defaultAction())
            names << button->defaultAction()->objectName();
    }
    return viewer.findChild<AlignmentBox*>()->isVisible() ? names << u"align"_s : names;
}

} // namespace

class FrameTest : public QObject
{
    Q_OBJECT

private slots:
    void docksTakeTheRoomOfTheirContent()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"gpu.csv"_s, TrainingJob::gpuLog())});
        for (const QString& name : {u"runs"_s, u"devices"_s}) {
            const QTreeView& rows = viewer.tree(name);
            QVERIFY(rows.height() < 2 * rows.sizeHintForRow(0));
            QVERIFY(!rows.verticalScrollBar()->isVisible());
        }
        QVERIFY(viewer.dock(u"runs"_s).width() < viewer.width() / 6);
        const QTreeView& metrics = viewer.tree(u"metrics"_s);
        QVERIFY(metrics.isExpanded(metrics.model()->index(0, 0)));
        const auto* search = viewer.dock(u"metrics"_s).findChild<QLineEdit*>();
        QVERIFY(!search->isVisible());
        viewer.trigger(u"find"_s);
        QVERIFY(search->hasFocus());
    }

    void aDraggedEdgeStaysUntilTheLayoutIsReset()
    {
        int fitted = 0;
        int dragged = 0;
        {
            Viewer viewer({recording(u"before"_s)});
            fitted = viewer.dock(u"runs"_s).width();
            const QPoint edge(fitted + 2, viewer.height() / 2);
            drag(viewer, edge, edge + QPoint(150, 0));
            QTRY_VERIFY(viewer.dock(u"runs"_s).width() > fitted + 100);
            dragged = viewer.dock(u"runs"_s).width();
            viewer.close();
        }
        Viewer viewer({recording(u"before"_s)}, Viewer::Settings::Kept);
        QCOMPARE(viewer.dock(u"runs"_s).width(), dragged);
        viewer.trigger(u"resetLayout"_s);
        QCOMPARE(viewer.dock(u"runs"_s).width(), fitted);
    }

    void theToolbarHasWhatWorksHere()
    {
        const Scratch scratch;
        Viewer viewer;
        viewer.drop({scratch.write(u"gpu.csv"_s, TrainingJob::gpuLog())});
        QCOMPARE(toolsOf(viewer).join(u' '), u"open reload follow save report"_s);
        viewer.openTab(u"Timeline"_s);
        QCOMPARE(toolsOf(viewer).last(), u"zoom-reset"_s);
        viewer.drop({recording(u"before"_s)});
        viewer.openTab(u"All"_s);
        QCOMPARE(toolsOf(viewer).last(3).join(u' '), u"link events align"_s);
    }

    void onlyWhatNeedsActionOpensTheWarnings()
    {
        const Scratch scratch;
        const auto gpu = [&](const QString& file, const QByteArray& name) {
            return scratch.write(file, SamplerText{.device = name}.document());
        };
        Viewer viewer({gpu(u"a.yaml"_s, "gpu_nvidia_device_0_23"), gpu(u"b.yaml"_s, "gpu_nvidia_device_0_7")});
        QCOMPARE(warningKinds(viewer.session().catalog().warnings), {u"paired_in_order"_s});
        QVERIFY(!viewer.showsDock(u"warnings"_s));
        viewer.drop({recording(u"truncated"_s)});
        QVERIFY(viewer.showsDock(u"warnings"_s));
    }
};

HWS_TEST_SUITE(FrameTest)
#include "frame_test.moc"
