#include "core/export/report/report_size.h"
#include "core/export/report/sample_blocks.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <random>

namespace hws::test {

/// What the program will not do to the machine, the user's files and the terminal.
class LimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void theFileBehindStandardInputIsNotOverwritten()
    {
        const Scratch scratch;
        const QByteArray log = fileContents(dataPath(u"logs/meter.csv"_s));
        const QString input = scratch.write(u"meter.csv"_s, log);
        QVERIFY(QFile::link(input, scratch.path(u"link.csv"_s)));
        const auto summarise = [&](const QString& output) {
            return runInShell(uR"("$0" --summary - -o "$2" <"$1")"_s, reportProgram(), {input, output});
        };
        for (const QString& output : {input, scratch.path(u"link.csv"_s)}) {
            const Finished refused = summarise(output);
            QCOMPARE(refused.exitCode, 1);
            HWS_CONTAINS(refused.errors, "this is an input");
        }
        QCOMPARE(fileContents(input), log);
        QCOMPARE(summarise(scratch.write(u"older.txt"_s, "older")).exitCode, 0);
    }

    void onlyATerminalGetsControlCharactersEscaped()
    {
        const Scratch scratch;
        const QString name = u"é\u001b[31m\u009b"_s;
        const QString events = scratch.write(u"events.csv"_s, "0," + name.toUtf8() + '\n');
        const QStringList arguments{u"--summary"_s, dataPath(u"logs/meter.csv"_s), u"--events"_s, events};
        HWS_CONTAINS(callReport(arguments + QStringList{u"--format=csv"_s}).output, name.toUtf8());

        const auto onTerminal = [&](const QString& options) {
            const QString command = u"'%1' '%2' %3 2>/dev/null"_s.arg(reportProgram(), arguments.join(u"' '"), options);
            return runProgram(u"script"_s, {u"-qec"_s, command, u"/dev/null"_s});
        };
        if (onTerminal({}).exitCode == 127)
            QSKIP("it takes the program script, for a terminal");
        for (const QString& options : {u"--format=csv"_s, u"--format=csv -o /dev/tty"_s})
            HWS_CONTAINS(onTerminal(options).output, R"(é\x1b[31m\x9b)");
        const Finished json = onTerminal(u"--format=json"_s);
        HWS_CONTAINS(json.output, R"(é\u001b[31m\u009b)");
        QCOMPARE(json.json(), callReport(arguments + QStringList{u"--format=json"_s}).json());
    }

    void thereIsALimitToFormulas()
    {
        QStringList arguments{u"--summary"_s, u"before.yaml"_s};
        for (int number = 0; number <= 500; ++number)
            arguments << u"--derive=f%1=power.power_usage"_s.arg(number);
        const Finished refused = callReport(arguments);
        QCOMPARE(refused.exitCode, 2);
        HWS_CONTAINS(refused.errors, "more than 500 formulas");
    }

    void theSizeOfAReportIsForecastFromItsFirstSamplers()
    {
        constexpr qint64 megabyte = 1'000'000;
        std::mt19937 random(3);
        Values watts(100'000);
        std::ranges::generate(watts, [&] { return 100 + std::generate_canonical<double, 53>(random); });
        Sampler sampler{.times = eachSecond(watts.size())};
        sampler.series.push_back({.values = std::move(watts), .role = SeriesRole::Power});

        // There are 500 such samplers, each with 2 MB of text.
        ReportSizeForecast forecast(1000 * megabyte);
        qint64 seen = 1;
        qsizetype bytes = forecast.add(sampler, 2 * megabyte);
        QCOMPARE(bytes, leastReportBytes(sampler));
        while (!isTooLargeForReport(bytes) && seen < 25)
            bytes = forecast.add(sampler, 2 * megabyte * ++seen);
        HWS_COMPARE_NEAR(double(bytes), 500.0 * double(storedBytes(sampler)), 10);
    }

    void otherFilesDoNotCountTowardsThatForecast()
    {
        const Scratch scratch;
        const QString rank = scratch.write(u"rank0.yaml"_s, "1");
        scratch.write(u"rank1.yaml.zst"_s, "22");
        const QString other = scratch.write(u"checkpoint.bin"_s, "4444");
        QCOMPARE(bytesOfRecordings({scratch.path()}), 3);
        QCOMPARE(bytesOfRecordings({rank, other, u"-"_s}), 1);
        QCOMPARE(bytesOfRecordings({other}), 4);
    }
};

} // namespace hws::test

using hws::test::LimitsTest;
HWS_TEST_SUITE(LimitsTest)
#include "limits_test.moc"
