#include "core/model/device_name.h"
#include "core/model/time_text.h"
#include "core/opening/device_titles.h"
#include "core/sheets/sheet_data.h"
#include "core/sheets/sheet_text.h"
#include "core/sheets/tabs.h"
#include "core/sheets/trend_sheet.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/smi_log.h"
#include "tests/support/suite.h"

#include <numeric>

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

const Box& boxNamed(const Sheet& sheet, const QString& title)
{
    return sheet.at(size_t(std::ranges::find(sheet, title, &Box::title) - sheet.begin()));
}

QStringList titlesOf(const Sheet& sheet)
{
    QStringList titles;
    std::ranges::transform(sheet, std::back_inserter(titles), &Box::title);
    return titles;
}

QStringList copiedLines(const Table& table)
{
    std::vector<size_t> rows(table.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    return tableText(table, rows).split(u'\n', Qt::SkipEmptyParts);
}

/// Two runs of a baseline and two of a candidate, without events.
Workspace twoGroups(const Scratch& scratch)
{
    QStringList paths;
    for (const int seconds : {100, 102, 80, 81})
        paths << scratch.write(u"run%1.csv"_s.arg(seconds), SmiLog{.to = double(seconds), .step = 1}.text());
    Workspace workspace = workspaceFrom(paths);
    for (size_t run = 0; run < workspace.runs.size(); ++run)
        workspace.runs[run].repeat = run < 2 ? Repeat::OfBaseline : Repeat::OfCandidate;
    return workspace;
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
        QVERIFY2(sheet[0].lead.startsWith(u"after against before: 9.0% faster"), qPrintable(sheet[0].lead));
        QCOMPARE(std::get<Sentences>(sheet[0].content).sentences.at(1).text, u"solve: 15.0% faster, 11.5% less energy");
        QCOMPARE(boxOf<Table>(sheet, u"Time")->rows[3].cells[2].mark, Table::Mark::Best);
        QCOMPARE(boxOf<Scatter>(sheet, u"Energy against time")->traces.size(), 2U);
    }

    void theAnswerAndItsEvidenceComeFirst()
    {
        const Scratch scratch;
        const auto works = [](double time) { return time < 30 || time > 60; };
        const SmiLog log{.watts = [&](double time, int) { return works(time) ? 400 : 80; },
                         .utilisation = [&](double time, int) { return works(time) ? 99 : 0; }};
        const Sheet sheet = firstSummary(workspaceFrom({scratch.write(u"gpu.csv"_s, log.text())}));
        HWS_CONTAINS(sheet[0].lead, u"went into 1 stall");
        QCOMPARE(std::get<Tiles>(sheet[0].content).tiles[0].detail, u"1 GPU");
        // One GPU has no bars, and throttling that could not be checked is no finding.
        QCOMPARE(titlesOf(sheet).mid(1, 4),
                 QStringList({u"Where the energy went"_s, u"Total power"_s, u"What to try"_s, u"Devices"_s}));
        QVERIFY(mayStandAbreast(sheet[1]) && mayStandAbreast(sheet[2]));
    }

    void aDeviceHasOneName()
    {
        const Scratch scratch;
        const QString path = scratch.write(
            u"node.yaml"_s, SamplerText{.device = "gpu_nvidia_device_0_97"}.document() +
                                SamplerText{.device = "gpu_nvidia_device_0_23", .power = "300, 300, 300"}.document() +
                                SamplerText{.device = "gpu_nvidia_device_0_50", .power = ""}.document());
        const Workspace workspace = workspaceFrom({path});
        const Sheet sheet = firstSummary(workspace);
        QCOMPARE(std::get<Tiles>(sheet[0].content).tiles.back().detail, u"GPU 1");
        QCOMPARE(boxOf<Bars>(sheet, u"Energy per device")->categories, QStringList({u"GPU 0"_s, u"GPU 1"_s}));
        QCOMPARE(boxOf<Table>(sheet, u"Devices")->rows[1].cells[0].text, u"GPU 1");
        HWS_CONTAINS(sheetAsText({}, sheet), u"The energy leaves out GPU 2,");
        const Catalog catalog = buildCatalog(workspace);
        QCOMPARE(catalog.devices.at(catalog.findDevice(0, {.name = u"gpu_nvidia_device_0_23"_s}).value_or(9)).title(),
                 u"GPU 1");
        QCOMPARE(boxOf<Bars>(sheet, u"Energy per device")->groups[0].bars[1].color, catalog.devices[1].color);
        for (const QString& name : {u"GPU 1"_s, u"gpu_nvidia_device_0_23"_s}) {
            LoadOptions options;
            options.devices << name;
            const Sheet narrowed = firstSummary(workspaceFrom({path}, options));
            QCOMPARE(std::get<Tiles>(narrowed[0].content).tiles[1].value, u"600.0 J");
            QCOMPARE(boxOf<Table>(narrowed, u"Devices")->rows.at(0).cells[0].text, u"GPU 1");
        }
    }

    void theNodeAndTheModelAreNamedWhereTheyDiffer()
    {
        const auto gpu = [](const QString& host, const QString& model) {
            return Sampler{.device = DeviceKey{.name = host + u" gpu0"_s},
                           .hardware = Hardware{.kind = DeviceKind::Gpu, .index = 0},
                           .host = host,
                           .facts = std::vector{Fact{.value = model, .role = FactRole::Model}}};
        };
        const auto firstName = [](std::vector<Sampler> samplers) {
            Run run{.samplers = std::move(samplers)};
            titleDevices(run);
            return deviceName(run.samplers.front());
        };
        const Sampler first = gpu(u"n1"_s, u"NVIDIA H100"_s);
        QCOMPARE(firstName({first}), u"GPU 0");
        QCOMPARE(firstName({first, gpu(u"n2"_s, u"NVIDIA H100"_s)}), u"n1 · GPU 0");
        QCOMPARE(firstName({first, gpu(u"n2"_s, u"NVIDIA A100"_s)}), u"n1 · GPU 0 (H100)");
    }

    void onlyThrottlingThatNobodyChoseIsRed()
    {
        const Scratch scratch;
        for (const auto& [mask, tone] :
             {std::pair("04", Sentences::Tone::Neutral), std::pair("40", Sentences::Tone::Bad)}) {
            const QByteArray log = "timestamp, power.draw [W], clocks_throttle_reasons.active\n"
                                   "2026/03/14 10:00:00.000, 300 W, 0x0000000000000000\n"
                                   "2026/03/14 10:00:01.000, 301 W, 0x00000000000000" +
                                   QByteArray(mask) + "\n2026/03/14 10:00:02.000, 302 W, 0x0000000000000000\n";
            const Sheet sheet = firstSummary(workspaceFrom({scratch.write(u"gpu.csv"_s, log)}));
            QCOMPARE(std::get<Sentences>(boxNamed(sheet, u"Findings"_s).content).sentences.at(0).tone, tone);
        }
    }

    void theNoteOnACutRowNamesItsFile()
    {
        const QByteArray log = SmiLog{.to = 5}.text().chopped(5);
        HWS_CONTAINS(runsOf(log, u"logs/node7.csv"_s).at(0).notes.join(u' '), u"node7.csv: line 5");
    }

    void aCopyKeepsSecondsAndIntervals()
    {
        const Scratch scratch;
        const Workspace workspace = twoGroups(scratch);
        const Sheet sheet = comparisonSheet(workspace, buildCatalog(workspace));
        const Table& time = *boxOf<Table>(sheet, u"Time");
        const QStringList lines = copiedLines(time);
        // Without events, the whole run is not repeated as "(start)".
        QCOMPARE(lines.size(), 2);
        QVERIFY(!boxOf<Bars>(sheet, u"Time per phase"));
        QVERIFY2(lines[0].endsWith(u"Change [%]\tChange, low [%]\tChange, high [%]"), qPrintable(lines[0]));
        const QStringList cells = lines[1].split(u'\t');
        QCOMPARE(cells.mid(1, 2), QStringList({u"101"_s, u"80.5"_s}));
        QVERIFY(cells.at(4).toDouble() < cells[3].toDouble() && cells[3].toDouble() < cells.at(5).toDouble());
    }

    void eachPointOfACsvNamesItsRun()
    {
        const Scratch scratch;
        const Workspace workspace = twoGroups(scratch);
        const Sheet comparison = comparisonSheet(workspace, buildCatalog(workspace));
        const Sheet trend = trendSheet(trendOf(workspace));
        for (const QByteArray& csv : {boxCsv(boxNamed(comparison, u"Energy against time"_s)), boxCsv(trend.at(1))}) {
            for (const char* end : {",run\n", ",run100\n", ",run102\n", ",run80\n", ",run81\n"})
                HWS_CONTAINS(csv, end);
        }
    }

    void aStageWithoutFiguresIsNotComplete()
    {
        const Workspace workspace =
            workspaceOfData({u"pipeline/gpu-baseline.json"_s, u"pipeline/failed-missing-fields.json"_s});
        QVERIFY(!workspace.runs[1].summary->phases.back().completeness.isComplete());
        const Catalog catalog = buildCatalog(workspace);
        const Sheet comparison = comparisonSheet(workspace, catalog);
        const Sheet summary = summarySheet(workspace, catalog, workspace.runs[1]);
        for (const Table* table : {boxOf<Table>(comparison, u"Time"), boxOf<Table>(summary, u"Stages")}) {
            QVERIFY(copiedLines(*table).filter(u"export\t"_s).at(0).endsWith(u"\tno"));
            QVERIFY(copiedLines(*table).filter(u"fetch\t"_s).at(0).endsWith(u"\tyes"));
        }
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
