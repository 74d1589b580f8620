#include "app/window/preferences.h"
#include "tests/gui/support/viewer.h"
#include "widgets/export/figure_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDockWidget>
#include <QMessageBox>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QXmlStreamReader>

using namespace hws;
using namespace hws::test;

namespace {

QByteArray exportedImage(Viewer& viewer, const QString& format, const QString& path)
{
    viewer.click(u"export"_s, viewer.charts().first()->parentWidget());
    viewer.choose(format);
    viewer.find<QSpinBox>(u"width"_s).setValue(900);
    viewer.find<QSpinBox>(u"height"_s).setValue(500);
    viewer.find<FigureDialog>().accept();
    viewer.saveAs(path);
    return fileContents(path);
}

void saveWorkspaceAs(Viewer& viewer, const QString& path, bool includesRecordings)
{
    viewer.trigger(u"save"_s);
    viewer.find<QMessageBox>().checkBox()->setChecked(includesRecordings);
    viewer.find<QMessageBox>().button(QMessageBox::Save)->click();
    viewer.saveAs(path);
}

} // namespace

class SavingTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup() { applyTheme(Theme::System); }

    void aPngHasTheChosenSizeAndIsWhiteInTheDarkTheme()
    {
        const Scratch scratch;
        Viewer viewer({recording(u"before"_s)});
        viewer.trigger(u"darkTheme"_s);
        QCOMPARE(preferences::theme(), Theme::Dark);
        QVERIFY(viewer.charts().first()->grab().toImage().pixelColor(1, 1).lightness() < 60);

        const QImage image = QImage::fromData(exportedImage(viewer, u"PNG"_s, scratch.path(u"a.png"_s)));
        QCOMPARE(image.size(), QSize(900, 500));
        QCOMPARE(image.pixelColor(1, 1), QColor(Qt::white));
        viewer.trigger(u"copyImage"_s);
        QCOMPARE(QApplication::clipboard()->image().convertToFormat(image.format()), image);
    }

    void anSvgIsVectorAndItsNamesStayText()
    {
        const Scratch scratch;
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        viewer.session().edit(Change::Labels, [](Workspace& workspace) { workspace.runs[1].label = u"a<b> & \x01"_s; });
        const QString title = viewer.showOnly(u"power.power_usage"_s).plot().heading;
        const QByteArray svg = exportedImage(viewer, u"SVG"_s, scratch.path(u"a.svg"_s));
        QCOMPARE(QSvgRenderer(svg).viewBox(), QRect(0, 0, 900, 500));

        QStringList texts;
        QXmlStreamReader reader(svg);
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
                texts << reader.readElementText();
        }
        QVERIFY(!reader.hasError());
        for (const QString& text : {title, u"Power [W]"_s, u"before"_s, printable(u"a<b> & \x01"_s), u"solve"_s})
            QVERIFY2(texts.contains(text), qPrintable(text));
        QVERIFY(!svg.contains("<image"));
    }

    void aPdfIsOneVectorPageOfThePlotsSize()
    {
        const Scratch scratch;
        Viewer viewer({recording(u"before"_s)});
        const QByteArray pdf = exportedImage(viewer, u"PDF"_s, scratch.path(u"a.pdf"_s));
        QCOMPARE(pdf.count("/MediaBox"), 1);
        QVERIFY(pdf.contains("/MediaBox [0 0 900.000000 500.000000]") || pdf.contains("/MediaBox [0 0 900 500]"));
        QVERIFY(!pdf.contains("/Subtype /Image"));
    }

    void anInputIsNeverOverwritten()
    {
        const Scratch scratch;
        const QString input = scratch.write(u"job.yaml"_s, flatJob(1, 5));
        Viewer viewer({input});
        viewer.trigger(u"exportSamples"_s);
        viewer.saveAs(input);
        QVERIFY(viewer.failure().contains(u"job.yaml"));
        QCOMPARE(fileContents(input), flatJob(1, 5));

        viewer.trigger(u"exportSamples"_s);
        viewer.saveAs(scratch.path(u"samples.csv"_s));
        QCOMPARE(fileContents(scratch.path(u"samples.csv"_s)).count('\n'), 11);
        QCOMPARE(viewer.failure(), QString());
    }

    void aReportIsFinishedAfterTheWindowHasClosed()
    {
        const Scratch scratch;
        {
            Viewer viewer({recording(u"nvidia2_cpu"_s)});
            viewer.trigger(u"report"_s);
            viewer.answerFileDialog(scratch.path(u"report.html"_s));
            viewer.trigger(u"closeAll"_s);
        }
        QVERIFY(fileContents(scratch.path(u"report.html"_s)).trimmed().endsWith("</html>"));
    }

    void aWorkspaceReopensTheSameScreen_data()
    {
        QTest::addColumn<bool>("includesRecordings");
        QTest::newRow("with paths") << false;
        QTest::newRow("with the recordings") << true;
    }

    void aWorkspaceReopensTheSameScreen()
    {
        QFETCH(const bool, includesRecordings);
        const Scratch scratch;
        const QString saved = scratch.path(u"screen.hwsw"_s);
        const QString input = scratch.write(u"job.yaml"_s, flatJob(3, 20));
        Viewer first({input});
        first.openTab(u"Temperature"_s);
        first.session().edit(Change::Filters | Change::Labels, [](Workspace& workspace) {
            workspace.runs[0].label = u"renamed"_s;
            workspace.filters.hiddenDevices.insert({0, u"gpu_nvidia_device_0"_s});
        });
        first.session().setZoom(Range{2, 5});
        saveWorkspaceAs(first, saved, includesRecordings);
        if (includesRecordings)
            QFile::remove(input);

        Viewer second({recording(u"before"_s)});
        second.drop({saved});
        QCOMPARE(second.windowTitle(), u"renamed — hws-viewer"_s);
        QCOMPARE(second.chartTitles(), first.chartTitles());
        QCOMPARE(second.charts().first()->frame().time, (Range{2, 5}));
    }

    void theFiltersGetMoreRoomThanTheRunsAndKeepIt()
    {
        Viewer viewer({recording(u"before"_s)});
        const int height = viewer.dock(u"metrics"_s).height();
        QVERIFY(height > viewer.dock(u"runs"_s).height());
        viewer.click(u"expand"_s);
        QTest::keyClick(viewer.charts().first(), Qt::Key_Escape);
        settle();
        QCOMPARE(viewer.dock(u"metrics"_s).height(), height);
    }

    void docksAreRememberedAndReset()
    {
        {
            Viewer viewer({recording(u"before"_s)});
            viewer.trigger(u"devicesDock"_s);
            viewer.addDockWidget(Qt::RightDockWidgetArea, &viewer.find<QDockWidget>(u"metrics"_s));
            viewer.trigger(u"closeAll"_s);
            viewer.close();
        }
        Viewer viewer({recording(u"before"_s)}, Viewer::Settings::Kept);
        QVERIFY(!viewer.showsDock(u"devices"_s));
        QCOMPARE(viewer.dockWidgetArea(&viewer.find<QDockWidget>(u"metrics"_s)), Qt::RightDockWidgetArea);
        viewer.trigger(u"resetLayout"_s);
        QVERIFY(viewer.showsDock(u"devices"_s));
        QCOMPARE(viewer.dockWidgetArea(&viewer.find<QDockWidget>(u"metrics"_s)), Qt::LeftDockWidgetArea);
    }
};

HWS_TEST_SUITE(SavingTest)
#include "saving_test.moc"
