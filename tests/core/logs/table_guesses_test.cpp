#include "tests/core/logs/log_text.h"
#include "tests/core/logs/made_rows.h"

using namespace hws;
using namespace hws::test;

namespace {

/// Over 100 s.
QByteArray tableWith(const QByteArray& header, const QByteArray& cells)
{
    return header + '\n' + unixRows(0, 100, cells);
}

template <typename Line>
QByteArray tableMadeBy(const QByteArray& header, Line line)
{
    return header + '\n' + linesOf(0, 100, line);
}

QByteArray digitsOf(double value)
{
    return QByteArray::number(value, 'g', 15);
}

/// A row for each of the owners in each second.
QByteArray longTable(const QByteArray& header, const QByteArrayList& owners)
{
    return tableMadeBy(header, [&](int second) {
        QByteArray rows;
        for (const QByteArray& owner : owners)
            rows += unixRows(second, second, owner);
        return rows.trimmed();
    });
}

} // namespace

class TableGuessesTest : public QObject
{
    Q_OBJECT

private slots:

    void theseTake20Kilojoules_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("a prefix as a word", tableWith("time,milli_watts", "200000"));
        for (const char* heading : {"time,power_mw", "time,POWER_MW", "time,Power (mw)"})
            row(heading, tableWith(heading, "200000"));
        row("millijoules", tableMadeBy("time,energy_mj", [](int second) -> QByteArray {
                return digitsOf(second) + ',' + digitsOf(200'000 * second);
            }));
        row("full-width brackets", tableWith("time,功率（W）", "200"));
        row("a unit after a slash", tableWith("time,Power/W,gflops/W", "200,40"));
        row("a path as a name", tableWith("time,gpu/0/power_w", "200"));
        for (const char* heading : {"energy_kw_h", "Energy [kW·h]", "kilowatt hours"})
            row(heading, tableMadeBy(QByteArray("time,") + heading, [](int second) -> QByteArray {
                    return digitsOf(second) + ',' + QByteArray::number((1000 + 200 * second) / 3.6e6, 'f', 12);
                }));
        row("thousands apart",
            tableWith("time,power_mw", "200\u00A0000").replace(',', ';').replace("000\n", "000,0\n"));
        row("the energy of each interval", tableMadeBy("time,power_w,energy_j", [](int second) -> QByteArray {
                return digitsOf(second) + ',' + digitsOf(150 + second) + ',' + digitsOf(150 + second);
            }));
        row("power and its running energy",
            tableMadeBy("time,Power (W),Energy So Far (J)",
                        [](int second) -> QByteArray { return digitsOf(second) + ",200," + digitsOf(200 * second); }));
        row("one power in two units", tableWith("time,power_w,power_mw", "200,200000"));
        row("a CPU and a GPU", tableWith("time,cpu_watts,gpu_watts", "50,150"));
        row("numbered GPUs and memory", tableWith("time,gpu0_power_w,gpu1_power_w,dram_w", "90,100,10"));
        row("rows of a CPU and a GPU", longTable("time,device,power_w", {"cpu,50", "gpu,150"}));
        row("rows of outlets", longTable("time,outlet,power_w", {"left,50", "right,150"}));
        row("rows of models", longTable("time,gpu_id,name,power_w", {"0,A100,50", "1,Tesla T4,150"}));
        row("rows of power and of its counter",
            longTable("time,sensor,value", {"gpu_power_w,200", "gpu_energy_j,#00"}));
        row("devices at two rates", tableMadeBy("time,index,power_w", [](int second) {
                return (unixRows(second, second, "0,150") + (second % 4 ? "" : unixRows(second, second, "1,50")))
                    .trimmed();
            }));
        row("a label after each row", tableWith("time,power_w,temp_c", "200,55,train"));
        row("a label in some rows",
            "time,power_w,event\n" + unixRows(0, 40, "200") + unixRows(41, 50, "200,solve") + unixRows(51, 100, "200"));
        row("no cell for a limit", tableMadeBy("time,power_w,power_cap_w", [](int second) -> QByteArray {
                return digitsOf(second) + ',' + digitsOf(150 + second);
            }));
        row("a wrapper's stamp", tableWith("power_w,temp_c", "200,55"));
        row("Python's stamp", tableMadeBy("time,power_w", [](int second) -> QByteArray {
                return smiStamp(second + 0.05).replace('.', ',') + ",200";
            }));
        row("date -Ins", tableMadeBy("time,power_w", [](int second) -> QByteArray {
                return smiStamp(second).chopped(4).replace('/', '-').replace(' ', 'T') + ",123456789+02:00,200";
            }));
        row("milliseconds after a colon", tableMadeBy("time,power_w", [](int second) -> QByteArray {
                return smiStamp(second).sliced(11).replace('.', ':') + ",200";
            }));
        row("padded stamps", "Date,Power (W)\n 2024- 11- 2  19: 17: 6. 96,200\n 2024- 11- 2  19: 18: 46. 96,200\n");
        row("minutes", "time (mins),power_w\n0,100\n0.5,100\n1,100\n3.33333333333,100\n");
        row("a long title", QByteArray("Measured in room 5\n").repeated(500) + tableWith("time,power_w", "200"));
        row("a long footer", tableWith("time,power_w", "200") + QByteArray("Total = 5\n").repeated(200));
        row("bars and tabs", tableWith("time,Package(W),", "200,").replace(",", "|\t"));
        row("pages out of order", "time,power_w\n" + unixRows(50, 100, "200") + unixRows(0, 49, "200"));
    }

    void theseTake20Kilojoules()
    {
        QFETCH(const QByteArray, text);
        const RunSummary summary = readLog(text).summary;
        HWS_COMPARE_NEAR(summary.energy, 20'000, 1e-3);
        QCOMPARE(summary.completeness.energyDoubt, QString());
    }

    void theseHaveNoCompleteEnergy_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& text, const char* cause) {
            QTest::newRow(name) << text << QString::fromUtf8(cause);
        };
        row("per watt", tableWith("time,gflops/W", "40"), "no column is evidently power");
        row("per token", tableWith("time,energy_j/token", "#"), "no column is evidently power");
        row("capitals", tableWith("TIME,POWER (MW)", "200000"), "milli or mega");
        row("a decimal comma", tableWith("time,power_w", "200,5"), "decimal commas");
        row("a decimal comma under any name", tableWith("when,power_w", "200,5"), "decimal commas");
        row("decimal commas", tableWith("time,volts,amps,power_w", "230,1,0,9,200,5"), "decimal commas");
        row("a comma in a heading", tableWith("time,fan, rear,power_w,temp_c", "40,200,55"), "another column");
        row("rows that lose a cell",
            "time,region,power_w,temp_c\n" + unixRows(0, 29, ",200,55") + unixRows(30, 100, "200,55"), "left out");
        row("rows that gain a cell",
            tableMadeBy(
                "time,power_w,note",
                [](int second) { return unixRows(second, second, second % 10 > 6 ? "1,200," : "900,").trimmed(); }),
            "left out");
        row("a package and a GPU", tableWith("time,package_w,gpu_w", "50,5"), "contain which");
        row("the same heading twice", tableWith("time,power_w,power_w", "50,50"), "contain which");
        row("sensors", longTable("time,Sensor_Name,Watts", {"CPU Package,18", "CPU Cores,12"}), "contain which");
        row("domains", longTable("time,socket,domain,watts", {"0,package,18", "0,core,12"}), "contain which");
        row("a node and its GPU", longTable("time,device,watts", {"system,500", "gpu,200"}), "contain which");
        row("a CPU in each GPU's row", longTable("time,gpu,gpu_w,cpu_w", {"0,100,50", "1,200,50"}), "contain which");
        row("a node in each GPU's row", longTable("time,gpu,node_power_w", {"0,5#", "1,5#"}), "repeats every");
        row("MIG instances", longTable("time,GPU_I_ID,power_w", {"3,100", "4,100"}), "repeats every");
        row("unnamed devices",
            tableMadeBy(
                "time,power_w",
                [](int row) -> QByteArray { return smiStamp(std::floor(row / 4.0) + 0.002 * (row % 4)) + ",200"; }),
            "several devices");
        row("a row for each segment",
            "start_time,end_time,mean_power_w\n10:00:00,10:01:00,5\n10:01:00,10:02:00,9\n10:02:00,10:09:00,7\n",
            "sum up");
        row("two levels of energy", "time,energy_j\n" + unixRows(0, 50, "200") + unixRows(51, 100, "260"),
            "too rarely");
        row("a spreadsheet's days",
            tableMadeBy("time,power_w",
                        [](int second) -> QByteArray {
                            return QByteArray::number(46174.5 + second / 86400.0, 'f', 7) + ",200";
                        }),
            "time:d");
        row("nanoseconds since booting",
            tableMadeBy(
                "time,power_w",
                [](int second) -> QByteArray { return QByteArray::number(1'728'000 + second) + "000000000,200"; }),
            "time:ns");
        row("milliseconds",
            tableMadeBy("time,power_w", [](int row) -> QByteArray { return digitsOf(100 * row) + ",200"; }), "time:ms");
        row("stamps that round alike", "time,power_w\n" + QByteArray("1.78032e+09,200\n").repeated(50), "more digits");
        row("a time that starts over", "time,power_w\n" + unixRows(0, 50, "200").repeated(2), "jumps back");
        row("JSON lines", QByteArray("{\"power_w\": 5, \"at\": [1, 2, 3]}\n").repeated(9), "--interval");
        row("a header alone", "time,power_w\n", "a header but no row");
        row("no header", "22.5, 41\n23.5, 41\n24.5, 41\n", "--power-column");
    }

    void theseHaveNoCompleteEnergy()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, cause);
        RunSummary summary;
        QString said = errorOf([&] { summary = readLog(text).summary; });
        QVERIFY(!summary.energy || !summary.completeness.isComplete());
        for (const Warning& warning : summary.warnings)
            said += warning.message;
        HWS_CONTAINS(said, cause);
    }

    void optionsAnswerWhatIsInDoubt()
    {
        const auto completeEnergy = [](const QByteArray& text, const LogOptions& options) {
            const RunSummary summary = readLog(text, options).summary;
            return summary.completeness.isComplete() ? summary.energy : std::nullopt;
        };
        HWS_COMPARE_NEAR(completeEnergy("time,watts\n46174.5,10\n46174.50069444,10\n", {.timeColumn = u"time:d"_s}),
                         600, 0.1);
        HWS_COMPARE_NEAR(completeEnergy("20, 41\n20, 41\n20, 41\n", {.interval = 1, .powerColumns = {u"1"_s}}), 40,
                         1e-9);
        for (const char* header : {"time,Sensor_Name,Watts", "time,domain,Watts"})
            HWS_COMPARE_NEAR(
                completeEnergy(longTable(header, {"Package,18", "Cores,12"}), {.powerColumns = {u"Package"_s}}), 1800,
                1e-9);
        HWS_COMPARE_NEAR(
            completeEnergy(tableWith("time,P,E", "1,#"), {.powerColumns = {u"P"_s}, .energyColumns = {u"E"_s}}), 100,
            1e-9);
    }

    void aVeryWideTableLoads()
    {
        constexpr int columns = 10'000;
        const QByteArray names =
            linesOf(1, columns, [](int gpu) -> QByteArray { return ",gpu" + digitsOf(gpu) + "_w"; });
        const QByteArray rows = unixRows(0, 2, QByteArray(",123").repeated(columns).sliced(1));
        QCOMPARE(runsOf("time" + QByteArray(names).replace("\n", "") + '\n' + rows).at(0).samplers.size(),
                 size_t(columns));
        const Run alike = runsOf("time" + QByteArray(",x").repeated(columns) + '\n' + rows).at(0);
        QCOMPARE(alike.samplers.at(0).series.back().metric, u"x_10000"_s);
    }
};

HWS_TEST_SUITE(TableGuessesTest)
#include "table_guesses_test.moc"
