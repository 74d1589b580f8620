#include "core/sheets/sheet.h"
#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"
#include "views/timeline/track_view.h"
#include "widgets/export/figure_dialog.h"
#include "widgets/sheet/stacked_bar.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>

namespace hws::test {
namespace {

TrackView& openTimeline(Viewer& viewer)
{
    viewer.openTab(u"Timeline"_s);
    settle();
    return viewer.find<TrackView>();
}

QStringList shownTracks(const TrackView& view)
{
    settle();
    QStringList titles;
    for (const TimelineLayout::Row& row : view.parts().rows)
        titles << row.row.track->title;
    return titles;
}

QPoint trackPoint(const TrackView& view, double time)
{
    return QPointF(view.parts().tracks.xOf(time), view.parts().tracks.area.top() + 30).toPoint();
}

QPoint labelPoint(const TrackView& view, size_t row)
{
    return {60, int(view.parts().rows.at(row).bounds.top()) + 12};
}

} // namespace

class TimelineTest : public QObject
{
    Q_OBJECT

private slots:
    void tracksFoldMovePinAndGrow()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.resize(1600, 1000);
        TrackView& view = openTimeline(viewer);
        QCOMPARE(shownTracks(view).first(3), QStringList({u"Total power"_s, u"Power"_s, u"Utilisation"_s}));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, labelPoint(view, view.parts().rows.size() - 1));
        QVERIFY(shownTracks(view).size() >= 13);
        drag(*view.viewport(), labelPoint(view, 2), labelPoint(view, 0));
        QCOMPARE(shownTracks(view).first(2), QStringList({u"Utilisation"_s, u"Total power"_s}));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.parts().rows[2].pinButton(view.parts().labelWidth).center().toPoint());
        QCOMPARE(shownTracks(view).first(), u"Power");
        const QRectF bounds = view.parts().rows[0].bounds;
        drag(*view.viewport(), {60, int(bounds.bottom()) - 1}, {60, int(bounds.bottom()) + 49});
        settle();
        QCOMPARE(view.parts().rows[0].bounds.height(), bounds.height() + 50);
    }

    void aDragMeasuresAndSnapsAndCanBeNamed()
    {
        Viewer viewer({recording(u"before"_s)});
        TrackView& view = openTimeline(viewer);
        const Range phase =
            std::ranges::find(view.model()->lanes().at(0).stretches, u"solve"_s, &Lane::Stretch::name)->time;
        drag(*view.viewport(), trackPoint(view, phase.low) + QPoint(3, 0), trackPoint(view, phase.high) - QPoint(3, 0));
        QCOMPARE(viewer.workspace().mark, phase);
        QVERIFY(!viewer.showsDock(u"range"_s));
        auto& from = viewer.find<QLineEdit>(u"From"_s);
        from.selectAll();
        QTest::keyClicks(&from, u"1,5"_s);
        QTest::keyClick(&from, Qt::Key_Return);
        QTest::keyClick(&view, Qt::Key_N);
        viewer.find<QInputDialog>().setTextValue(u"<b>mine"_s);
        viewer.find<QInputDialog>().accept();
        QVERIFY(viewer.workspace().notes == std::vector({Note{Range{1.5, phase.high}, u"<b>mine"_s}}));
        viewer.openTab(u"Summary"_s);
        viewer.find<QWidget>(u"Your phases"_s);
    }

    void theKeyboardMeasuresAndAnEndTakesTheOtherAlong()
    {
        Viewer viewer({recording(u"before"_s)});
        TrackView& view = openTimeline(viewer);
        QTest::keyClick(&view, Qt::Key_M);
        QVERIFY(viewer.workspace().mark);
        const auto type = [&](const QString& name, const QString& text) {
            auto& field = viewer.find<QLineEdit>(name);
            field.selectAll();
            QTest::keyClicks(&field, text);
            QTest::keyClick(&field, Qt::Key_Return);
        };
        for (const Range wanted : {Range{2, 4}, Range{8, 10}, Range{1, 2}}) {
            type(u"From"_s, QString::number(wanted.low));
            type(u"To"_s, QString::number(wanted.high));
            QCOMPARE(viewer.workspace().mark, wanted);
        }
        QTest::keyClick(&viewer.find<QLineEdit>(u"From"_s), Qt::Key_Escape);
        QVERIFY(!viewer.workspace().mark);
    }

    void aRangeInsideAnotherCanBeChosen()
    {
        Viewer viewer({recording(u"before"_s)});
        TrackView& view = openTimeline(viewer);
        viewer.session().edit(Change::Notes, [](Workspace& workspace) {
            workspace.notes = {Note{Range{3, 4}, u"inner"_s}, Note{Range{1, 8}, u"outer"_s}};
        });
        settle();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          {trackPoint(view, 3.5).x(), int(view.parts().notes.at(1).area.center().y())});
        QCOMPARE(viewer.workspace().zoom, Range({3, 4}));
    }

    void tracksFillTheHeightAndTheZoomEnds()
    {
        Viewer viewer({dataPath(u"../../resources/examples/example.csv"_s)});
        viewer.resize(1600, 1000);
        TrackView& view = openTimeline(viewer);
        HWS_COMPARE_NEAR(view.parts().rows.back().bounds.bottom(), view.parts().tracks.area.bottom(), 5);
        for (int press = 0; press < 80; ++press)
            QTest::keyClick(&view, Qt::Key_W);
        HWS_COMPARE_NEAR(viewer.session().visibleTime().span(), 0.5, 0.01);
    }

    void aPhaseZoomsAndKeysMove()
    {
        Viewer viewer({recording(u"before"_s)});
        TrackView& view = openTimeline(viewer);
        const Range phase =
            std::ranges::find(view.model()->lanes().at(0).stretches, u"solve"_s, &Lane::Stretch::name)->time;
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          {trackPoint(view, phase.low + 0.5).x(), int(view.parts().lanes[0].area.center().y())});
        QCOMPARE(viewer.workspace().zoom, phase);
        QTest::keyClick(&view, Qt::Key_W);
        const Range closer = viewer.session().visibleTime();
        HWS_COMPARE_NEAR(closer.span(), 0.8 * phase.span(), 1e-9);
        QTest::keyClick(&view, Qt::Key_D);
        HWS_COMPARE_NEAR(viewer.session().visibleTime().low, closer.low + 0.1 * closer.span(), 1e-9);
    }

    void aFindingBringsItsCulpritsTracksTogether()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(40, 20))});
        viewer.session().follow({.device = DeviceKey{33, u"gpu_nvidia_device_0"_s}, .isCulprit = true});
        const TrackView& view = viewer.find<TrackView>();
        QCOMPARE(shownTracks(view).first(3), QStringList({u"Power"_s, u"Temperature"_s, u"Total power"_s}));
        QCOMPARE(view.parts().rows[1].row.track->owner, u"Rank 33 · GPU 0");
    }

    void aPartOfTheLedgerLeadsToTheGpuThatTheOthersWaitFor()
    {
        Viewer viewer({dataPath(u"../../resources/examples/example.csv"_s)});
        viewer.openTab(u"Summary"_s);
        settle();
        auto& bar = viewer.find<StackedBar>();
        QTest::mouseClick(&bar, Qt::LeftButton, {}, {bar.width() * 9 / 10, bar.height() / 2});
        const TrackView& view = viewer.find<TrackView>();
        QCOMPARE(shownTracks(view).first(2), QStringList({u"Activity"_s, u"Power"_s}));
        const Track& activity = *view.parts().rows[0].row.track;
        QCOMPARE(activity.owner, u"GPU 0");
        const std::vector<Lane::Stretch>& stretches = view.model()->contentOf(activity).lanes.at(0).stretches;
        QCOMPARE(std::ranges::count(stretches, u"Rests"_s, &Lane::Stretch::name), 5);
    }

    void aFigureHasItsSizeOnPaperAndItsOwnWords()
    {
        const Scratch scratch;
        Viewer viewer({recording(u"before"_s)});
        openTimeline(viewer);
        viewer.click(u"export"_s);
        viewer.choose(u"SVG"_s);
        viewer.find<QComboBox>(u"preset"_s).setCurrentIndex(1);
        viewer.find<QLineEdit>(u"Title"_s).setText(u"Mine & yours"_s);
        viewer.find<QListWidget>({}, &viewer.find<FigureDialog>()).item(0)->setCheckState(Qt::Unchecked);
        viewer.find<FigureDialog>().accept();
        viewer.saveAs(scratch.path(u"figure.svg"_s));
        const QByteArray svg = fileContents(scratch.path(u"figure.svg"_s));
        for (const char* part : {R"(width="85mm" height="60mm")", "Mine &amp; yours", "Power [W]", "sans-serif\""})
            QVERIFY2(svg.contains(part), part);
        QVERIFY(!svg.contains("Total power"));
    }

    void aSecondRunOpensTheComparison()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.openTab(u"Summary"_s);
        viewer.drop({recording(u"after"_s)});
        QCOMPARE(viewer.workspace().currentTab, u"Comparison");
    }
};

HWS_TEST_SUITE(TimelineTest)

} // namespace hws::test

#include "timeline_test.moc"
