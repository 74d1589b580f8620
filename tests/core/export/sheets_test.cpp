#include "core/model/time_text.h"
#include "core/sheets/sheet_text.h"
#include "core/sheets/tabs.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {
namespace {

template <typename Content>
const Content* boxOf(const Sheet& sheet, QStringView title)
{
    const auto box = std::ranges::find_if(sheet, [&](const Box& each) { return each.title == title; });
    return box == sheet.end() ? nullptr : std::get_if<Content>(&box->content);
}

Sheet firstSummary(const Workspace& workspace)
{
    return summarySheet(workspace, buildCatalog(workspace), workspace.runs[0]);
}

} // namespace

class SheetsTest : public QObject
{
    Q_OBJECT

private slots:
    void devicesWhoseNamesAllDifferMakeOneLayerOfTheRankBars()
    {
        QByteArray job;
        for (int rank = 0; rank < 40; ++rank)
            job += SamplerText{.device = "gpu_nvidia_device_" + QByteArray::number(rank)}.onRank(rank);
        const Sheet sheet = firstSummary(workspaceOfRuns(runsOf(job)));
        const Bars& bars = *boxOf<Bars>(sheet, u"Energy per rank");
        QCOMPARE(bars.groups.size(), 1U);
        QCOMPARE(bars.groups[0].bars.at(39).value, 200.0);
    }

    void aPhaseLeadsToItsTime()
    {
        Workspace workspace = workspaceOfData({u"hws/before.yaml"_s});
        workspace.alignment = {Alignment::Mode::Event, u"solve"_s};
        const Sheet sheet = firstSummary(workspace);
        const Table::Row& solve = boxOf<Table>(sheet, u"Phases")->rows.at(2);
        QCOMPARE(solve.cells[0].text, u"solve");
        HWS_COMPARE_NEAR(solve.link.zoom.value_or(Range{9, 9}).low, 0, 1e-9);
        HWS_COMPARE_NEAR(solve.link.zoom.value_or(Range()).high, 10, 0.01);
        QVERIFY(!boxOf<Bars>(sheet, u"Energy per rank"));
    }

    void ranksStackTheirDevices()
    {
        const Sheet sheet = firstSummary(workspaceOfData({u"hws/mpi_4_ranks.yaml"_s}));
        QCOMPARE(boxOf<Bars>(sheet, u"Energy per rank")->stackTexts,
                 QStringList({u"3.77 kJ"_s, u"2.05 kJ"_s, u"3.54 kJ"_s}));
        QCOMPARE(boxOf<Bars>(sheet, u"Mean power per device")->groups[0].bars[0].whisker.value_or(Range()).high,
                 280.67);
    }

    void aProfileShowsDashesAndErrors()
    {
        const Sheet sheet = firstSummary(workspaceOfData({u"pipeline/failed-missing-fields.json"_s}));
        QCOMPARE(boxOf<Table>(sheet, u"Stages")->rows[3].cells[1].text, dash());
        QCOMPARE(boxOf<Table>(sheet, u"Stages")->rows[2].cells[4].text, u"53.1%");
        HWS_CONTAINS(boxOf<Sentences>(sheet, u"Errors")->sentences[0].text, u"texturing failed: MemoryError");
        QVERIFY(!boxOf<Bars>(sheet, u"VRAM delta") && !boxOf<Table>(sheet, u"Throughput"));
        const Sheet withGpu = firstSummary(workspaceOfData({u"pipeline/gpu-throughput.json"_s}));
        QCOMPARE(boxOf<Bars>(withGpu, u"VRAM delta")->groups[0].bars[4].value, -3528.5 * 1e6 / 0x1p20);
        QCOMPARE(boxOf<Table>(withGpu, u"Throughput")->rows.size(), 4U);
    }

    void aComparisonLeadsWithSentences()
    {
        const Workspace workspace = workspaceOfData({u"hws/before.yaml"_s, u"hws/after.yaml"_s});
        const Sheet sheet = comparisonSheet(workspace, buildCatalog(workspace));
        QCOMPARE(std::get<Sentences>(sheet[0].content).sentences.at(2).text, u"solve: 15.0% faster, 11.5% less energy");
        QCOMPARE(boxOf<Table>(sheet, u"Time")->rows[3].cells[2].mark, Table::Mark::Best);
        QCOMPARE(boxOf<Scatter>(sheet, u"Energy against time")->traces.size(), 2U);
    }

    void namesStayTextInMarkdownAndTerminals()
    {
        const Sheet sheet{{{}, Table{{u"Name"_s}, {{{{u"a|<b> *c* @d load_data\n\x1B[2J"_s}}}}}}};
        HWS_CONTAINS(sheetAsMarkdown({}, sheet), u"| a\\|\\<b\\> \\*c\\* \\@d load_data\\\\n\\\\x1b\\[2J |");
        QVERIFY(!sheetAsText({}, sheet).contains(u'\x1B'));
    }

    void aNameOpensNoListInMarkdown()
    {
        Sentences sentences;
        for (const QString& text : u"1. item|+ plus|- minus|12) x|---|    code|-5% time|1.5 s"_s.split(u'|'))
            sentences.sentences.push_back({text});
        HWS_CONTAINS(
            sheetAsMarkdown({}, {Box{{}, sentences}}),
            u"- 1\\. item\n- \\+ plus\n- \\- minus\n- 12\\) x\n- \\---\n- &#32;   code\n- -5% time\n- 1.5 s\n");
    }

    void timesReadAsPeopleSayThem()
    {
        const std::map<double, const char*> texts{{0, "0 s"},
                                                  {0.0011, "0.0011 s"},
                                                  {0.25, "0.25 s"},
                                                  {12.3456, "12.35 s"},
                                                  {59.999, "1 min 0 s"},
                                                  {65.24, "1 min 5.2 s"},
                                                  {-65, "-1 min 5 s"},
                                                  {1199.898, "20 min 0 s"},
                                                  {3599.7, "1 h 0 min 0 s"},
                                                  {3912, "1 h 5 min 12 s"},
                                                  {47'110, "13 h 5 min"}};
        for (const auto& [seconds, text] : texts)
            QCOMPARE(quantityText(seconds, u"s"_s), QLatin1String(text));
        QCOMPARE(fromToText({1200.1, 1200.45}), u"20 min 0.1 s to 20 min 0.45 s");
        QCOMPARE(fromToText({47'110, 47'125}), u"13 h 5 min 10 s to 13 h 5 min 25 s");
    }

    void figuresReadWell()
    {
        QCOMPARE(quantityText(999.94, u"J"_s), u"999.9 J");
        QCOMPARE(quantityText(19'400, u"J"_s), u"19.40 kJ");
        QCOMPARE(quantityText(2.5e9, u"J"_s), u"2,500.00 MJ");
        QCOMPARE(changeText(-0.01), u"0.0%");
        QCOMPARE(exactNumber(1e6), u"1000000");
        QVERIFY(naturalLess(u"r2"_s, u"r10"_s) && !naturalLess(u"r10"_s, u"r10"_s));
    }
};

HWS_TEST_SUITE(SheetsTest)

} // namespace hws::test

#include "sheets_test.moc"
