#include "tests/gui/results/results.h"
#include "widgets/sheet/scatter_drawing.h"
#include "widgets/sheet/sentence_list.h"
#include "widgets/sheet/sheet_view.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QToolTip>

using namespace hws;
using namespace hws::test;

namespace {

struct ShownSheet {
    explicit ShownSheet(Sheet sheet)
    {
        QObject::connect(&view, &SheetView::followed, [this](const Link& link) { followed << link.run.value_or(-1); });
        view.resize(1000, 700);
        view.setSheet(std::move(sheet));
        view.show();
        settle();
    }

    template <typename Widget>
    Widget& first() const
    {
        return *view.findChild<Widget*>();
    }

    Exporter exporter{[] { return QStringList(); }};
    SheetView view{exporter, nullptr};
    QList<RunId> followed;
};

Table rankEnergies()
{
    return {{u"Name"_s, u"Energy"_s},
            {{{{u"rank10"_s}, quantityCell(900, u"J"_s)}, {.run = 1}},
             {{{u"=rank3"_s}, quantityCell({}, u"J"_s)}, {.run = 2}},
             {{{u"rank2"_s}, quantityCell(12000, u"J"_s)}, {.run = 3}}}};
}

Bars redBars(const std::vector<std::optional<double>>& values)
{
    Bars bars{.axisTitle = u"Energy [J]"_s, .groups = {{u"run"_s, u"#ff0000"_s}}};
    for (const std::optional<double> value : values) {
        bars.links.push_back({.run = static_cast<RunId>(bars.categories.size())});
        bars.categories << u"<b>%1"_s.arg(bars.categories.size());
        bars.groups.front().bars.push_back(quantityBar(value, u"J"_s));
    }
    return bars;
}

/// The pixels of that colour along the middle of a row.
std::optional<Range> paintedSpan(DrawingView& view, size_t row, const QColor& color)
{
    const QImage image = view.viewport()->grab().toImage();
    std::optional<Range> span;
    for (int x = 0; x < image.width(); ++x) {
        if (const Range pixel{double(x), x + 1.0}; image.pixelColor(x, middleOf(view, {row}).y()) == color)
            span = span.value_or(pixel).united(pixel);
    }
    return span;
}

} // namespace

class SheetViewTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup() { applyTheme(Theme::System); }

    void aTableSortsByValueWithMissingOnesLast()
    {
        const ShownSheet shown({{u"Table"_s, rankEnergies()}});
        auto& table = shown.first<TableView>();
        const QAbstractItemModelTester tester(table.model());
        clickHeading(table, 1);
        QCOMPARE(columnTexts(table, 0).join(u' '), u"rank10 rank2 =rank3"_s);
        clickHeading(table, 1);
        QCOMPARE(columnTexts(table, 0).join(u' '), u"rank2 rank10 =rank3"_s);
        clickHeading(table, 1);
        QCOMPARE(columnTexts(table, 0).join(u' '), u"rank10 =rank3 rank2"_s);
        clickHeading(table, 0);
        QCOMPARE(columnTexts(table, 0).join(u' '), u"=rank3 rank2 rank10"_s);
    }

    void aSortedTableCopiesAndFollowsTheRowsAsShown()
    {
        const ShownSheet shown({{u"Table"_s, rankEnergies()}});
        auto& table = shown.first<TableView>();
        clickHeading(table, 1);
        QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), u"Name\tEnergy [J]\nrank10\t900\nrank2\t12000\n'=rank3\t\n"_s);

        clickCell(table, 1, 1);
        QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), u"Name\tEnergy [J]\nrank2\t12000\n"_s);
        QVERIFY(shown.followed.isEmpty());
        QTest::keyClick(&table, Qt::Key_Return);
        clickCell(table, 2, 0);
        QCOMPARE(shown.followed, QList<RunId>({3, 2}));
    }

    void aNewSheetKeepsTheOrderAndTheScrollPosition()
    {
        Sheet withTable(8, {u"Bars"_s, redBars({1, 2, 3, 4, 5, 6, 7, 8})});
        withTable.push_back({u"Table"_s, rankEnergies()});
        ShownSheet shown(withTable);
        clickHeading(shown.first<TableView>(), 0);
        shown.view.verticalScrollBar()->setValue(300);
        shown.view.setSheet(withTable);
        settle();
        QCOMPARE(columnTexts(shown.first<TableView>(), 0).first(), u"=rank3"_s);
        QCOMPARE(shown.view.verticalScrollBar()->value(), 300);
    }

    void barsAreToScaleOnBothSidesOfZero()
    {
        const ShownSheet shown({{u"Bars"_s, redBars({100, -50, {}})}});
        auto& view = shown.first<DrawingView>();
        const Range positive = paintedSpan(view, 0, Qt::red).value();
        const Range negative = paintedSpan(view, 1, Qt::red).value();
        QVERIFY(std::abs(positive.span() - (2 * negative.span())) <= 4);
        QVERIFY(std::abs(positive.low - negative.high) <= 2);
        QVERIFY(!paintedSpan(view, 2, Qt::red));
    }

    void stackedBarsFollowEachOther()
    {
        Bars bars = redBars({30});
        bars.groups.push_back({u"other"_s, u"#0000ff"_s, {quantityBar(10, u"J"_s)}});
        bars.stackTexts << u"40 J"_s;
        const ShownSheet shown({{u"Bars"_s, bars}});
        const Range first = paintedSpan(shown.first<DrawingView>(), 0, Qt::red).value();
        const Range second = paintedSpan(shown.first<DrawingView>(), 0, Qt::blue).value();
        QCOMPARE(second.low, first.high);
        QVERIFY(std::abs(first.span() - (3 * second.span())) <= 4);
    }

    void thousandsOfBarsBuryNothingAndAreWithinReachOfTheKeys()
    {
        const ShownSheet shown(
            {{u"Bars"_s, redBars(std::vector<std::optional<double>>(2560, 1))}, {u"Table"_s, rankEnergies()}});
        QVERIFY(!shown.first<TableView>().viewport()->visibleRegion().isEmpty());
        auto& view = shown.first<DrawingView>();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_End, Qt::Key_Up, Qt::Key_Return})
            QTest::keyClick(&view, key);
        QCOMPARE(shown.followed, QList<RunId>{2558});
        QVERIFY(view.viewport()->rect().contains(middleOf(view, {2558})));
    }

    void theWheelStaysWithTheSheetOnceItScrollsIt()
    {
        const ShownSheet shown(Sheet(8, {u"Bars"_s, redBars(std::vector<std::optional<double>>(100, 1))}));
        auto& view = shown.first<DrawingView>();
        turnWheel(*view.viewport(), {50, 50}, -1, {});
        const int inner = view.verticalScrollBar()->value();
        QVERIFY(inner > 0);
        QCOMPARE(shown.view.verticalScrollBar()->value(), 0);

        QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(shown.view.viewport(), &wheel);
        const int outer = shown.view.verticalScrollBar()->value();
        turnWheel(*view.viewport(), {50, 50}, -1, {});
        QCOMPARE(view.verticalScrollBar()->value(), inner);
        QVERIFY(shown.view.verticalScrollBar()->value() > outer);
    }

    void chartsStandAbreastOnlyWhereThereIsRoom()
    {
        ShownSheet shown(Sheet(2, {u"Bars"_s, redBars({1})}));
        const QList<BoxCard*> cards = shown.view.findChildren<BoxCard*>();
        QCOMPARE(cards[0]->y(), cards[1]->y());
        shown.view.resize(400, 700);
        settle();
        QVERIFY(cards[1]->y() > cards[0]->geometry().bottom());
    }

    void markupStaysText()
    {
        const QString markup = u"<img src=x>"_s;
        const ShownSheet shown({{markup, Tiles{{{markup, markup, markup}}}, markup},
                                {markup, Sentences{{{markup}}}},
                                {markup, redBars({7})}});
        const QList<QLabel*> labels = shown.view.findChildren<QLabel*>();
        QCOMPARE(labels.size(), 8);
        for (const QLabel* label : labels)
            QCOMPARE(label->textFormat(), Qt::PlainText);
        hover(*shown.first<DrawingView>().viewport(), middleOf(shown.first<DrawingView>(), {}));
        QVERIFY(QToolTip::text().contains(u"&lt;b&gt;0\n7.0"_s));
    }

    void anErrorKeepsItsLines()
    {
        const ShownSheet shown({{{}, Sentences{{{u"Traceback:\r\n  in <module>\x1b"_s}}}}});
        QCOMPARE(labelTexts(shown.view), u"Traceback:\n  in <module>\\x1b\n"_s);
    }

    void aUnitStaysInItsCellAndOutOfTheMarkup()
    {
        const QString unit = u"z\t=1\x01"_s;
        Bars bars = redBars({7});
        bars.groups.front().bars = {quantityBar(7, unit)};
        const ShownSheet shown({{u"Bars"_s, bars}, {u"Table"_s, Table{{u"FOM"_s}, {{{quantityCell(-7, unit)}}}}}});
        shown.first<TableView>().copyAll();
        QVERIFY(QApplication::clipboard()->text().endsWith(u"]\n-7\n"));
        QVERIFY(!QApplication::clipboard()->text().contains(u'\t'));

        QBuffer svg;
        svg.open(QIODevice::WriteOnly);
        writePicture(shown.first<BoxCard>().exportable().value().picture, {ImageFormat::Svg}, svg);
        QVERIFY(svg.data().contains(printable(unit).toUtf8()));
    }

    void aLongListOfSentencesOpensOnRequest()
    {
        Sentences sentences;
        for (RunId run = 0; run < 30; ++run)
            sentences.sentences.push_back({u"Finding %1."_s.arg(run), Sentences::Tone::Bad, {.run = run}});
        const ShownSheet shown({{u"Findings"_s, sentences}});
        QVERIFY(!labelTexts(shown.view).contains(u"Finding 29."));
        QTest::mouseClick(&shown.first<QPushButton>(), Qt::LeftButton);
        QVERIFY(labelTexts(shown.view).contains(u"Finding 29."));
        QTest::keyClick(shown.first<SentenceList>().findChildren<QAbstractButton*>().last(), Qt::Key_Return);
        QCOMPARE(shown.followed, QList<RunId>{29});
    }

    void theLabelsOfCrowdedPointsDoNotOverprint()
    {
        Scatter scatter{.traces = {{.color = u"#ff0000"_s}}};
        for (int point = 0; point < 60; ++point)
            scatter.traces.front().points.push_back({double(point % 12), double(point % 5), u"a long label"_s});
        ScatterDrawing drawing(scatter);
        drawing.layOut(QFont(), {500, 300}, Drawing::Overflow::Scroll);
        const std::vector<ScatterDrawing::Label>& labels = drawing.labels();
        QVERIFY(labels.size() > 10);
        for (const ScatterDrawing::Label& label : labels)
            QCOMPARE(
                std::ranges::count_if(labels, [&](const auto& other) { return other.bounds.intersects(label.bounds); }),
                1);
    }

    void itFollowsTheTheme()
    {
        applyTheme(Theme::Light);
        const ShownSheet shown({{{}, redBars({1}), u"Small print"_s}});
        applyTheme(Theme::Dark);
        settle();
        QVERIFY(shown.first<DrawingView>().grab().toImage().pixelColor(1, 1).lightness() < 60);
        QVERIFY(shown.first<QLabel>().palette().color(QPalette::WindowText).lightness() > 150);
    }
};

HWS_TEST_SUITE(SheetViewTest)
#include "sheet_view_test.moc"
