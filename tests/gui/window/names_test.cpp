#include "tests/gui/support/viewer.h"
#include "views/charts/chart_grid.h"
#include "views/custom/series_picker.h"
#include "widgets/common/copyable_table.h"
#include "widgets/heatmap/heatmap_view.h"
#include "widgets/sheet/box_card.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QTabBar>
#include <QWindow>
#include <QXmlStreamReader>

using namespace hws;
using namespace hws::test;

namespace {

/// A formula, a tag, a mnemonic, a placeholder of QString::arg, and one of a window's title.
constexpr QLatin1StringView oddStart("=<b>&x%1[*]");

/// For a quoted string of YAML or JSON. It ends in a tab, a line end and two characters that XML forbids.
QByteArray escapedName(const QByteArray& word)
{
    return oddStart.latin1() + word + R"(\t=\n\u0001\uFFFF)";
}

/// For a file name, and for formats that have no escapes.
QString literalName(const QString& word)
{
    return oddStart + word + u"\x01\xFFFF"_s;
}

QByteArray oddRecording(const QByteArray& watts)
{
    QByteArray text = R"(---
device_identification: "NAME"
events:
  time_points:
    unit: "s"
    values: [0, 1, 3]
  names: ["sampling_started", "EVENT", "sampling_stopped"]
time_points:
  unit: "s"
  values: [0, 1, 2, 3]
general:
  name:
    unit: "string"
    values: "NAME WATTS"
  "NAME":
    unit: "NAME"
    values: 7
power:
  power_usage:
    unit: "W"
    values: [WATTS, WATTS, WATTS, WATTS]
"NAME":
  "NAME numbers":
    unit: "NAME"
    values: [1, 2, 3, 4]
  "NAME short":
    unit: "W"
    values: [1, 2, 3]
  "NAME states":
    unit: "string"
    values: ["NAME", "NAME", "off", "off"]
)";
    return text.replace("NAME", escapedName("name"))
        .replace("EVENT", literalName(u"event"_s).toUtf8())
        .replace("WATTS", watts);
}

/// Of the kind that the test's row names, in files with odd names.
QStringList oddFiles(const Scratch& scratch, const QString& kind)
{
    const auto sample = [](const QString& path) { return fileContents(dataPath(path)); };
    const QByteArray literal = literalName(u"word"_s).toUtf8();
    QStringList paths;
    for (const QByteArray& number : QByteArrayList{"100", "200", "400"}) {
        QByteArray text = oddRecording(number);
        if (kind == u"pipeline") {
            text = sample(u"pipeline/gpu-baseline.json"_s).replace("fetch", escapedName("stage"));
            text.replace("x86_64", escapedName(number)).replace("10.0,", number + ',');
        } else if (kind == u"darshan") {
            text = sample(u"darshan/synthetic.dxt.txt"_s).replace("node-b", literal).replace("/scratch/input", literal);
        } else if (kind == u"perf") {
            text = sample(u"perf/matrix/clang-O3-4.log"_s).replace("page-faults", literal);
        }
        paths << scratch.write(u"%1-%2.txt"_s.arg(literalName(u"file"_s), QString::fromLatin1(number)), text);
    }
    return paths;
}

/// Looks at every text that holds one of the odd names, and notes where it would not show as it was written.
class NameAudit
{
public:
    QStringList faults;
    int namesSeen = 0;

    void inspect(const QWidget& window)
    {
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->isVisible())
                inspectWidget(*widget);
        }
    }

    void inspectSvg(const Picture& picture)
    {
        QBuffer svg;
        svg.open(QIODevice::WriteOnly);
        writePicture(picture, {ImageFormat::Svg, {1600, 900}}, svg);
        QXmlStreamReader reader(svg.data());
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"b")
                faults << u"markup in "_s + picture.fileStem;
        }
        require(!reader.hasError(), u"invalid SVG"_s, picture.fileStem);
    }

private:
    void require(bool holds, const QString& fault, const QString& text)
    {
        if (!holds)
            faults << fault + u": "_s + printable(text);
    }

    void inspectText(const QString& text)
    {
        if (!text.contains(u"<b>"))
            return;
        ++namesSeen;
        require(text.count(u"<b>") == text.count(oddStart) || text.contains(u'…'), u"changed"_s, text);
        require(!text.contains(u'\x01') && !text.contains(u'\t'), u"control character"_s, text);
    }

    void inspectTooltip(const QString& text) { require(!text.contains(u"<b>"), u"markup in a tooltip"_s, text); }

    void inspectCaption(QString text)
    {
        require(text.count(u"&x%") == text.count(u"&&x%"), u"mnemonic"_s, text);
        inspectText(text.replace(u"&&"_s, u"&"_s));
    }

    void inspectModel(const QAbstractItemModel& model, const QModelIndex& parent, int columns)
    {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            for (int column = 0; column < columns; ++column) {
                inspectText(model.index(row, column, parent).data().toString());
                inspectTooltip(model.index(row, column, parent).data(Qt::ToolTipRole).toString());
            }
            inspectModel(model, model.index(row, 0, parent), columns);
        }
    }

    void inspectClipboard()
    {
        const QStringList lines = QApplication::clipboard()->text().split(u'\n', Qt::SkipEmptyParts);
        for (const QString& line : lines) {
            require(line.count(u'\t') == lines.first().count(u'\t'), u"a cell is split"_s, line);
            require(!line.startsWith(u'=') && !line.contains(u"\t="), u"formula"_s, line);
        }
    }

    void inspectWidget(QWidget& widget)
    {
        inspectTooltip(widget.toolTip());
        for (const QAction* action : widget.actions())
            inspectCaption(action->text());
        if (const auto* label = qobject_cast<QLabel*>(&widget); label && label->text().contains(u"<b>")) {
            require(label->textFormat() == Qt::PlainText && !label->buddy(), u"markup in a label"_s, label->text());
            inspectText(label->text());
        } else if (auto* button = qobject_cast<QAbstractButton*>(&widget)) {
            inspectCaption(button->text());
            if (button->objectName() == u"copy") {
                button->click();
                inspectClipboard();
            }
        } else if (const auto* bar = qobject_cast<QTabBar*>(&widget)) {
            for (int tab = 0; tab < bar->count(); ++tab)
                inspectCaption(bar->tabText(tab));
        } else if (const auto* box = qobject_cast<QComboBox*>(&widget)) {
            inspectModel(*box->model(), {}, 1);
        } else if (const auto* view = qobject_cast<QAbstractItemView*>(&widget)) {
            inspectView(*view);
        } else if (const auto* chart = qobject_cast<TimeChart*>(&widget)) {
            inspectSvg(chart->exportable().picture);
        } else if (const auto* heatmap = qobject_cast<HeatmapView*>(&widget)) {
            inspectSvg(heatmap->shown().value().exportable().picture);
        } else if (const auto* card = qobject_cast<BoxCard*>(&widget); card && card->exportable()) {
            inspectSvg(card->exportable()->picture);
        }
    }

    void inspectView(const QAbstractItemView& view)
    {
        const QAbstractItemModel& model = *view.model();
        inspectModel(model, {}, model.columnCount());
        for (int column = 0; column < model.columnCount(); ++column)
            inspectText(model.headerData(column, Qt::Horizontal).toString());
        if (const auto* table = qobject_cast<const CopyableTable*>(&view)) {
            table->copyAll();
            inspectClipboard();
        }
    }
};

} // namespace

class NamesTest : public QObject
{
    Q_OBJECT

private slots:
    void theyStayTextInEveryTab_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"hws", "pipeline", "darshan", "perf"})
            QTest::newRow(kind) << QString::fromLatin1(kind);
    }

    void theyStayTextInEveryTab()
    {
        QFETCH(const QString, kind);
        const Scratch scratch;
        Viewer viewer;
        viewer.drop(oddFiles(scratch, kind));
        QCOMPARE(viewer.failure(), QString());
        viewer.opener().loadViews(scratch.write(u"views.yaml"_s, "views: [{name: \"" + escapedName("view") + "\"}]"));
        viewer.session().setMark(Range{0, 2});
        viewer.session().edit(Change::Views | Change::Heatmap,
                              [](Workspace& workspace) { workspace.heatmap.sortByDeviation = true; });

        NameAudit audit;
        for (const QString& tab : viewer.tabNames()) {
            viewer.openTab(tab);
            if (auto* grid = viewer.findChild<ChartGrid*>(); grid && grid->isVisible())
                QTest::keyClick(grid, Qt::Key_I);
            settle();
            audit.inspect(viewer);
        }
        QVERIFY2(audit.faults.isEmpty(), qPrintable(audit.faults.join(u'\n')));
        QVERIFY(audit.namesSeen > 30);
    }

    void theyStayTextInCustomPlotsAndMenus()
    {
        const Scratch scratch;
        Viewer viewer(oddFiles(scratch, u"hws"_s));
        NameAudit audit;
        viewer.trigger(u"newPlot"_s);
        viewer.find<QLineEdit>({}, &viewer.find<SeriesPicker>()).setText(u"numbers"_s);
        viewer.find<QListView>(u"curves"_s).selectAll();
        viewer.click(u"add"_s);
        viewer.session().edit(Change::CustomPlots,
                              [](Workspace& workspace) { workspace.customPlots[0].title = literalName(u"plot"_s); });
        viewer.click(u"addSeries"_s);
        audit.inspect(viewer);
        viewer.find<SeriesPicker>().reject();

        viewer.click(u"expand"_s);
        viewer.drop({scratch.write(literalName(u"empty"_s), "")});
        audit.inspect(viewer);

        viewer.trigger(u"closeAll"_s);
        viewer.findChild<QMenu*>(u"recent"_s)->popup({});
        audit.inspect(viewer);
        QVERIFY2(audit.faults.isEmpty(), qPrintable(audit.faults.join(u'\n')));
        QVERIFY(audit.namesSeen > 30);
    }

    void longOnesLeaveTheButtonsOfACustomPlotInSight()
    {
        const Scratch scratch;
        const QByteArray name(200, 'w');
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(1, 3).replace("°C", name).replace("nvidia", name))});
        viewer.trigger(u"newPlot"_s);
        viewer.find<QLineEdit>({}, &viewer.find<SeriesPicker>()).setText(u"temperature"_s);
        viewer.click(u"add"_s);
        for (const QString& button : {u"deletePlot"_s, u"removeSeries"_s})
            QVERIFY(!viewer.find<QAbstractButton>(button).visibleRegion().isEmpty());
    }

    void theWindowTitleKeepsThem()
    {
        const Scratch scratch;
        const Viewer viewer({scratch.write(u"a[*]b.yaml"_s, flatJob(1, 3))});
        QCOMPARE(viewer.windowHandle()->title(), u"a[*]b — hws-viewer"_s);
    }
};

HWS_TEST_SUITE(NamesTest)
#include "names_test.moc"
