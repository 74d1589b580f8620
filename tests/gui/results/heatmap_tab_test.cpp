#include "tests/gui/results/results.h"
#include "widgets/heatmap/heatmap_view.h"

#include <QBuffer>
#include <QPainter>
#include <QProcess>
#include <QSvgRenderer>

using namespace hws;
using namespace hws::test;

namespace {

constexpr QRgb viridisTop = 0xfffde725;

HeatmapView& openHeatmap(Viewer& viewer)
{
    // Asked for by name, as a workspace file does, it is there for a few rows too.
    viewer.session().edit(Change::Views | Change::Tab,
                          [](Workspace& workspace) { workspace.currentTab = u"Heatmap"_s; });
    settle();
    return viewer.find<HeatmapView>();
}

const Heatmap& heatmapIn(const HeatmapView& view)
{
    return view.shown().value().heatmap();
}

QPoint middleOfCell(const HeatmapView& view, HeatmapCell cell)
{
    return view.shown()->cells().boundsOf(cell, view.parts().cells.area).center().toPoint();
}

QString readoutText(const HeatmapView& view)
{
    QString text;
    for (const Readout::Line& line : view.readout().lines)
        text += line.text + u'|';
    return text;
}

/// Every rank draws 100 W for 10 s, but one draws 200 W.
QString jobWithHotRank(const Scratch& scratch, int ranks, int hot)
{
    QByteArray job = flatJob(ranks, 11);
    const qsizetype values = job.indexOf("[100, ", job.indexOf("rank: " + QByteArray::number(hot) + "\n"));
    const QByteArray watts = QByteArrayList(11, "200").join(", ");
    return scratch.write(u"hot%1.yaml"_s.arg(hot), job.replace(values + 1, watts.size(), watts));
}

QImage renderedSvg(const QByteArray& svg)
{
    QImage image(ImageOptions().size, QImage::Format_RGB32);
    QPainter painter(&image);
    QSvgRenderer(svg).render(&painter);
    return image;
}

/// The pixels of the highest value, down a line through the cells.
int hottestPixels(const QImage& image)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        count += image.pixel(image.width() / 3, y) == viridisTop ? 1 : 0;
    return count;
}

} // namespace

class HeatmapTabTest : public QObject
{
    Q_OBJECT

private slots:
    void hoveringGivesTheCellAndAClickOpensItsChart()
    {
        const Scratch scratch;
        Viewer viewer({jobWithHotRank(scratch, 40, 37)});
        HeatmapView& view = openHeatmap(viewer);
        enter(viewer, u"timeBins"_s, u"5"_s);
        hover(view, middleOfCell(view, {37, 1}));
        QCOMPARE(readoutText(view), u"Rank 37, 2.0 to 4.0 s|200.0 W|"_s);
        hover(view, view.parts().band.center());
        QVERIFY(readoutText(view).endsWith(u"Maximum 200.0 W|Median 100.0 W|Minimum 100.0 W|"));

        QTest::mouseClick(&view, Qt::LeftButton, {}, middleOfCell(view, {37, 1}));
        QTRY_VERIFY(!viewer.chartTitles().filter(u"Rank 37"_s).filter(u"power_usage"_s).isEmpty());
    }

    void theKeysReachACellOfTheSortedRows()
    {
        const Scratch scratch;
        Viewer viewer({jobWithHotRank(scratch, 40, 37)});
        HeatmapView& view = openHeatmap(viewer);
        viewer.click(u"sort"_s);
        QTest::keyClick(&view, Qt::Key_Down);
        QVERIFY(readoutText(view).startsWith(u"Rank 37,"));
        QTest::keyClick(&view, Qt::Key_Return);
        QTRY_VERIFY(!viewer.chartTitles().filter(u"Rank 37"_s).isEmpty());
    }

    void aDragZoomsEveryChartAndBinsAgain()
    {
        Viewer viewer({recording(u"mpi_4_ranks"_s)});
        HeatmapView& view = openHeatmap(viewer);
        const size_t columns = heatmapIn(view).columnCount();
        const PlotFrame frame = view.parts().cells;
        const auto at = [&frame](double time) { return QPointF(frame.xOf(time), frame.area.center().y()).toPoint(); };
        drag(view, at(4), at(6));
        const Range zoom = viewer.workspace().zoom.value();
        QVERIFY(std::abs(zoom.low - 4) < 0.02 && std::abs(zoom.high - 6) < 0.02);
        QCOMPARE(heatmapIn(view).timeRange(), zoom);
        QCOMPARE(heatmapIn(view).columnCount(), columns);
        turnWheel(view, at(5), 1, Qt::ControlModifier);
        QCOMPARE(heatmapIn(view).timeRange().span(), 0.8 * zoom.span());

        QTest::mouseClick(&view, Qt::LeftButton, {}, at(5));
        settle();
        QTest::mouseDClick(&view, Qt::LeftButton, {}, at(5));
        settle();
        QVERIFY(!viewer.workspace().zoom);
        QCOMPARE(viewer.workspace().currentTab, u"Heatmap"_s);
    }

    void aLoneRowAmongMoreRowsThanPixelsShowsAndAmplifies()
    {
        const Scratch scratch;
        Viewer viewer({jobWithHotRank(scratch, 1200, 701)});
        HeatmapView& view = openHeatmap(viewer);
        QVERIFY(view.parts().cells.area.height() < 600);
        QCOMPARE(hottestPixels(view.grab().toImage()), 1);
        hover(view, middleOfCell(view, {701, 3}));
        QVERIFY(readoutText(view).startsWith(u"Rank 701,"));

        enter(viewer, u"amplify"_s, u"30"_s);
        QVERIFY(hottestPixels(view.grab().toImage()) > 15);
        QCOMPARE(heatmapIn(view).cell(700, 3), 100);
        hover(view, middleOfCell(view, {685, 3}));
        QVERIFY(readoutText(view).startsWith(u"Rank 701,"));
    }

    void twoRunsGiveADifferenceThatExports()
    {
        const Scratch scratch;
        Viewer viewer({jobWithHotRank(scratch, 2, 0), jobWithHotRank(scratch, 2, 1)});
        openHeatmap(viewer);
        pick(viewer, u"run"_s, u"hot1"_s);
        pick(viewer, u"minus"_s, u"hot0"_s);
        enter(viewer, u"timeBins"_s, u"1"_s);
        viewer.click(u"export"_s);
        viewer.choose(u"CSV"_s);
        viewer.saveAs(scratch.path(u"cells.csv"_s));
        QCOMPARE(fileContents(scratch.path(u"cells.csv"_s)).simplified(),
                 "row,start_s,end_s,value 0,0,10,-100 1,0,10,100");
    }

    void aTraceOffersItsLayersAndOperations()
    {
        Viewer viewer({dataPath(u"darshan/synthetic.dxt.txt"_s)});
        const HeatmapView& view = openHeatmap(viewer);
        enter(viewer, u"timeBins"_s, u"1"_s);
        QCOMPARE(heatmapIn(view).cell(3, 0), 3);
        pick(viewer, u"operations"_s, u"writes"_s);
        QCOMPARE(heatmapIn(view).cell(3, 0), 2);
        pick(viewer, u"layers"_s, u"MPI-IO"_s);
        pick(viewer, u"subject"_s, u"I/O bytes"_s);
        QCOMPARE(heatmapIn(view).cell(3, 0), 6442450954.0);
        pick(viewer, u"rows"_s, u"hosts"_s);
        QCOMPARE(heatmapIn(view).rows.front().label, u"node-b"_s);
    }

    void aRunWithoutTheChosenMetricShowsItsOwn()
    {
        Viewer viewer({recording(u"before"_s), dataPath(u"darshan/synthetic.dxt.txt"_s)});
        const HeatmapView& view = openHeatmap(viewer);
        pick(viewer, u"subject"_s, u"Power [W]"_s);
        pick(viewer, u"run"_s, viewer.workspace().runs[1].label);
        QCOMPARE(heatmapIn(view).what, u"io.ops"_s);
    }

    void aVectorImageHasShapesUntilTheCellsAreTooSmall()
    {
        const Scratch scratch;
        for (const int ranks : {64, 1200}) {
            Viewer viewer({jobWithHotRank(scratch, ranks, 37)});
            QBuffer svg;
            svg.open(QIODevice::WriteOnly);
            const HeatmapView& view = openHeatmap(viewer);
            QVERIFY(heatmapIn(view).cells.size() > 10'000);
            writePicture(view.shown()->exportable().picture, {ImageFormat::Svg}, svg);
            QCOMPARE(svg.data().contains("<image"), ranks == 1200);
            QVERIFY(hottestPixels(renderedSvg(svg.data())) > 0);
        }
    }

    void theCommandLineDrawsEachFormat()
    {
        const Scratch scratch;
        const QString job = jobWithHotRank(scratch, 4, 2);
        const auto drawn = [&](const QString& format) {
            const QString path = scratch.path(u"map."_s + format);
            QProcess::execute(
                QStringLiteral(HWS_VIEWER_PROGRAM),
                {u"--heatmap"_s, u"power.power_usage"_s, u"--values"_s, u"--format"_s, format, u"-o"_s, path, job});
            return fileContents(path);
        };
        const QImage png = QImage::fromData(drawn(u"png"_s));
        QCOMPARE(png.size(), ImageOptions().size);
        QVERIFY(hottestPixels(png) > 50);

        const QByteArray svg = drawn(u"svg"_s);
        QVERIFY(svg.contains(">Mean power [W]<") && !svg.contains("<image"));
        QVERIFY(hottestPixels(renderedSvg(svg)) > 50);
        QVERIFY(drawn(u"pdf"_s).startsWith("%PDF"));
    }
};

HWS_TEST_SUITE(HeatmapTabTest)
#include "heatmap_tab_test.moc"
