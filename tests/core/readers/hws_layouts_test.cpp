#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {
namespace {

QStringList eventNamesOf(const QByteArray& contents)
{
    const std::vector<Run> runs = runsOf(contents);
    QStringList names;
    for (const Event& event : runs[0].samplers[0].events)
        names.append(event.name);
    return names;
}

QByteArray leafText(const QByteArray& name, const QByteArray& unit, const QByteArray& values)
{
    return "  " + name + ":\n    unit: \"" + unit + "\"\n    values: [" + values + "]\n";
}

} // namespace

class HwsLayoutsTest : public QObject
{
    Q_OBJECT

private slots:
    void eventNamesAreLiteral_data()
    {
        QTest::addColumn<QByteArray>("list");
        QTest::addColumn<QStringList>("names");
        const auto row = [](const char* name, const char* list, const QStringList& names) {
            QTest::newRow(name) << QByteArray(list) << names;
        };
        row("escapes", "\"a\\tb\", \"\\u0041\\\"", {u"a\\tb"_s, u"\\u0041\\"_s});
        row("brackets", "\"a\"] # b\", \"[c\"", {u"a\"] # b"_s, u"[c"_s});
        row("line break", "\"one\ntwo: 3\", \"x\"", {u"one\ntwo: 3"_s, u"x"_s});
        row("wrapped", "\"one\n    two\",\n    \"x\"", {u"one two"_s, u"x"_s});
        row("no blank", "\"a\",\"b\"", {u"a"_s, u"b"_s});
        row("separator in quotes", "\"say \"a\", \"b\" now\", \"x\"", {u"say \"a\", \"b\" now"_s, u"x"_s});
        row("separator alone", "\"sampling_started\", \"a\", \"b\"", {u"sampling_started"_s, u"a\", \"b"_s});
        row("saved by a library", "\"L\\xF6sung\", plain, \"a\\tb\"", {u"Lösung"_s, u"plain"_s, u"a\tb"_s});
        row("saved by a library, plain last", "\"a\\tb\", plain", {u"a\tb"_s, u"plain"_s});
    }

    void eventNamesAreLiteral()
    {
        QFETCH(QByteArray, list);
        QFETCH(QStringList, names);
        const SamplerText text{.eventTimes = names.size() == 2 ? "0, 1" : "0, 1, 2", .eventNames = list};
        QCOMPARE(eventNamesOf(text.document()), names);
        QCOMPARE(eventNamesOf(text.onRank(0)), names);
    }

    void ambiguousEventNamesAreNotGuessed()
    {
        const QByteArray text = SamplerText{.eventTimes = "0, 1", .eventNames = "\"a\", \"b\", \"c\""}.document();
        QCOMPARE(eventNamesOf(text), QStringList({u"(event 1)"_s, u"(event 2)"_s}));
        QCOMPARE(warningKinds(runsOf(text)[0].warnings), {u"event_names"_s});
    }

    void rerunsAreToldByStartTime()
    {
        const QByteArray first = SamplerText().document();
        QCOMPARE(runsOf(first + SamplerText{.device = "cpu_device", .start = "2026-03-04 10:00:03"}.document()).size(),
                 2U);
        QCOMPARE(runsOf(first + SamplerText{.start = "2026-03-04T09:00:00Z"}.document()).size(), 2U);

        const std::vector<Run> overlapping =
            runsOf(first + SamplerText{.start = "2026-03-04 11:00:01+01:00"}.document());
        QCOMPARE(overlapping.size(), 1U);
        QCOMPARE(overlapping[0].samplers[1].device.label(), u"gpu_nvidia_device_0 #2");
        QVERIFY(overlapping[0].warnings.empty());

        const QByteArray undated = SamplerText{.start = ""}.document();
        QCOMPARE(warningKinds(runsOf(undated + undated)[0].warnings), {u"possible_rerun"_s});
    }

    void rerunsAreToldByRank()
    {
        const SamplerText text;
        const std::vector<Run> runs = runsOf(text.onRank(0) + text.onRank(1) + text.onRank(0) + text.onRank(1));
        QCOMPARE(runs.size(), 2U);
        QCOMPARE(runs[1].samplers.size(), 2U);
        QCOMPARE(runsOf(SamplerText{.start = "2026-03-04 09:00:00"}.document() + text.onRank(0)).size(), 2U);
    }

    void valuesOfEveryKind()
    {
        const QByteArray more = "general:\n" + leafText("gaps", "int", "null, -nan, 1e-05") +
                                leafText("stray", "W", "1, N/A, 3") + leafText("on", "bool", "true, False, true") +
                                leafText("flags", "string", "a, b, c") +
                                leafText("mask", "bitmask", "\"36\", \"0\", \"9223372036854775809\"");
        const Run run = runsOf(SamplerText{.more = more}.document())[0];
        const auto series = [&](QStringView name) { return run.samplers[0].findSeries(u"general", name); };
        QVERIFY(std::isnan(series(u"gaps")->values[0]) && std::isnan(series(u"gaps")->values[1]));
        QCOMPARE(series(u"gaps")->values[2], 1e-5);
        QVERIFY(std::isnan(series(u"stray")->values[1]));
        QCOMPARE(series(u"stray")->values[2], 3.0);
        QCOMPARE(series(u"on")->values, Values({1, 0, 1}));
        QVERIFY(!series(u"flags"));
        QCOMPARE(series(u"mask")->states,
                 QStringList({u"power cap + software thermal"_s, u"none"_s, u"idle + 0x8000000000000000"_s}));
        QCOMPARE(warningKinds(run.warnings), {u"not_a_number"_s});
    }

    void timesAreSecondsAndSorted()
    {
        QCOMPARE(
            runsOf(SamplerText{.times = "0, 104, 1500"}.document().replace("\"s\"", "\"ms\""))[0].samplers[0].times,
            Values({0, 0.104, 1.5}));
        const Run run = runsOf(SamplerText{.times = "0, 2, 1", .power = "10, 30, 20"}.document())[0];
        QCOMPARE(run.samplers[0].series[0].values, Values({10, 20, 30}));
        QCOMPARE(warningKinds(run.warnings), {u"unsorted_times"_s});
    }

    void textThatLooksLikeAListStaysText()
    {
        const Run run = runsOf(SamplerText{.more = "note: |\n  values: [1, 2]\n"}.document())[0];
        QCOMPARE(factNamed(run.samplers[0].facts, u"note")->value, u"values: [1, 2]\n");
    }

    void anAliasSharesALiftedList()
    {
        const QByteArray more = "a:\n  x: &same\n    unit: W\n    values: [1, 2, 3]\n  y: *same\n";
        QCOMPARE(runsOf(SamplerText{.more = more}.document())[0].samplers[0].findSeries(u"a", u"y")->values,
                 Values({1, 2, 3}));
    }

    void aBrokenDocumentLosesOnlyItself()
    {
        const Run run = runsOf(SamplerText{.more = "time_points: 1\n"}.document() +
                               SamplerText{.device = "cpu_device"}.document())[0];
        QCOMPARE(run.samplers.size(), 1U);
        QCOMPARE(warningKinds(run.warnings), {u"unreadable"_s});
        QCOMPARE(run.warnings[0].line, 15);
    }

    void aRepeatedMetricKeepsBoth()
    {
        const Run run = runsOf(SamplerText{.more = leafText("power_usage", "W", "1, 2, 3")}.document())[0];
        QCOMPARE(run.samplers[0].series.at(1).name(), u"power.power_usage #2");
        QCOMPARE(warningKinds(run.warnings), {u"repeated_key"_s});
    }

    void aCodeFenceIsNoCut()
    {
        QVERIFY(runsOf("```yaml\n" + SamplerText().document() + "```\n")[0].warnings.empty());
        QCOMPARE(warningKinds(runsOf("Tuesday\n" + SamplerText().document())[0].warnings), {u"ignored"_s});
    }

    void aTitleIsLeftOutWithAWarning()
    {
        const Run run = runsOf("Results of Tuesday\n\n" + SamplerText().body())[0];
        QCOMPARE(run.samplers.size(), 1U);
        QCOMPARE(warningKinds(run.warnings), {u"ignored"_s});
    }

    void badFilesNameTheirCause_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray(" \n") << u"test.yaml: the file is empty"_s;
        QTest::newRow("binary") << QByteArray("\x7F"
                                              "ELF\0\0",
                                              6)
                                << u"binary file"_s;
        QTest::newRow("gzip") << QByteArray("\x1F\x8B\x08") << u"the compressed file is cut short"_s;
        QTest::newRow("UTF-16") << QByteArray("\xFF\xFE-\0", 4) << u"UTF-16"_s;
        QTest::newRow("foreign") << QByteArray("name: ci\non: push\n") << u"this is no recording"_s;
        QTest::newRow("samples only") << "power:\n" + leafText("power_usage", "W", "1") << u"no time axis"_s;
        QTest::newRow("cut early") << QByteArray("device_identification: \"a\"\ntime_points:\n  values: [1, 2")
                                   << u"test.yaml:3: "_s;
        QTest::newRow("time unit") << SamplerText().body().replace("\"s\"", "\"ticks\"")
                                   << u"\"ticks\" is no unit of time"_s;
        QTest::newRow("missing time") << SamplerText{.times = "0, nan, 2"}.body() << u"time point 2"_s;
        QTest::newRow("tabs") << SamplerText().body().replace("  ", "\t")
                              << u"test.yaml:6: no samples could be read: broken YAML: a tab"_s;
        QTest::newRow("stray comma") << QByteArray(", time_points: 1") << u"broken YAML"_s;
        QTest::newRow("nesting") << "time_points: " + QByteArray(5000, '[') + QByteArray(5000, ']')
                                 << u"nests deeper"_s;
        QByteArray aliases = "time_points: 1\na0: &a0 [1, 2]\n";
        for (int level = 1; level < 40; ++level)
            aliases += u"a%1: &a%1 [*a%2, *a%2]\n"_s.arg(level).arg(level - 1).toUtf8();
        QTest::newRow("aliases") << aliases << u"aliases expand"_s;
        QByteArray repeats;
        for (int copy = 0; copy < 400; ++copy)
            repeats += "  m" + QByteArray::number(copy) + ": *a\n";
        const QByteArray list = "1" + QByteArray(", 1").repeated(9'999);
        QTest::newRow("aliases of a long list")
            << SamplerText{.times = list, .power = list, .more = "  m: &a\n    values: [" + list + "]\n" + repeats}
                   .document()
            << u"aliases expand"_s;
        QTest::newRow("aliases of a long text")
            << SamplerText{.more = "  m: &a " + QByteArray(100'000, 'x') + '\n' + repeats}.document()
            << u"aliases expand"_s;
    }

    void badFilesNameTheirCause()
    {
        QFETCH(QByteArray, contents);
        QFETCH(QString, cause);
        const QString message = errorOf([&] { runsOf(contents); });
        HWS_CONTAINS(message, cause);
        QVERIFY(!message.contains(u'\n'));
    }
};

HWS_TEST_SUITE(HwsLayoutsTest)

} // namespace hws::test

#include "hws_layouts_test.moc"
