#include "core/readers/hws/hws_reader.h"
#include "core/readers/hws/number_list.h"
#include "core/readers/hws/value_list.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <charconv>
#include <ranges>
#include <yaml-cpp/yaml.h>

namespace hws::test {
namespace {

QString seriesText(const Series& series)
{
    QByteArray values;
    for (const double value : series.values)
        appendExactNumber(values.append(' '), value);
    return series.name() + u' ' + series.unit + u' ' + series.states.join(u',') + QString::fromLatin1(values);
}

/// All that was read, apart from line numbers and the order of keys.
QStringList fingerprint(const QByteArray& contents)
{
    QStringList lines;
    for (const Run& run : runsOf(contents)) {
        lines += warningKinds(run.warnings);
        for (const Sampler& sampler : run.samplers) {
            const QString owner = run.label + QString::number(run.occurrence) + sampler.device.labelWithRank();
            lines.append(owner + QString::number(sampler.originNs.value_or(0)) + seriesText({.values = sampler.times}));
            for (const Event& event : sampler.events)
                lines.append(owner + event.name + exactNumber(event.time));
            for (const Series& series : sampler.series)
                lines.append(owner + seriesText(series));
            for (const Fact& fact : sampler.facts)
                lines.append(owner + fact.name + fact.text());
        }
    }
    lines.sort();
    return lines;
}

YAML::Node restyled(const YAML::Node& node, YAML::EmitterStyle::value lists, YAML::EmitterStyle::value maps)
{
    if (!node.IsMap() && !node.IsSequence())
        return node;
    YAML::Node copy(node.Type());
    std::vector<std::pair<std::string, YAML::Node>> entries;
    for (const auto& child : node) {
        if (node.IsMap())
            entries.emplace_back(child.first.Scalar(), child.second);
        else
            copy.push_back(restyled(child, lists, maps));
    }
    for (const auto& [key, value] : std::views::reverse(entries))
        copy[key] = restyled(value, lists, maps);
    copy.SetStyle(node.IsMap() ? maps : lists);
    return copy;
}

/// As a YAML library writes it again, with the keys in reverse.
QByteArray savedByLibrary(const QByteArray& contents, YAML::EmitterStyle::value lists, YAML::EmitterStyle::value maps)
{
    QByteArray saved;
    for (const YAML::Node& document : YAML::LoadAll(contents.toStdString()))
        saved += "---\n" + QByteArray::fromStdString(YAML::Dump(restyled(document, lists, maps))) + '\n';
    return saved;
}

QByteArray randomItem(QRandomGenerator& random)
{
    static const QByteArrayList odd{"nan",
                                    "-inf",
                                    ".nan",
                                    "1e-05",
                                    "2e+16",
                                    "-0",
                                    "null",
                                    "~",
                                    "true",
                                    "\"36\"",
                                    "'a'",
                                    "a|b",
                                    "\"a, b\"",
                                    "a b",
                                    "\"\\n\"",
                                    ".",
                                    "1.2.3",
                                    "5.",
                                    ".5",
                                    "+3",
                                    "--1",
                                    "0x10",
                                    "\"null\"",
                                    "104ms",
                                    "1e999",
                                    "a:b",
                                    "a#b",
                                    "\"\"",
                                    "18446744073709547520"};
    if (random.bounded(30) == 0)
        return odd[random.bounded(static_cast<int>(odd.size()))];
    QByteArray digits;
    for (int count = random.bounded(1, 20); count > 0; --count)
        digits += static_cast<char>('0' + random.bounded(10));
    return random.bounded(2) == 0 ? digits : digits.insert(random.bounded(static_cast<int>(digits.size()) + 1), '.');
}

/// The numbers bit for bit, and the words.
QStringList itemTexts(const ValueList& list)
{
    QStringList texts;
    for (const double value : list.values) {
        const std::string word =
            list.words.empty() || std::isnan(value) ? std::string() : list.words[static_cast<size_t>(value)];
        const std::optional<double> number = list.words.empty() || std::isnan(value) ? value : parseNumber(word);
        texts.append(number ? exactNumber(*number) : QString::fromStdString(word));
    }
    return texts;
}

} // namespace

class HwsPropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersConvertAsFromCharsDoes()
    {
        QRandomGenerator random(1);
        QByteArrayList items;
        Values expected;
        while (items.size() < 50'000) {
            const QByteArray item = randomItem(random);
            double value = 0;
            const auto [end, error] = std::from_chars(item.begin(), item.end(), value);
            if (error == std::errc() && end == item.end() && std::isfinite(value)) {
                items.append(item);
                expected.push_back(value);
            }
        }
        QVERIFY(parseNumberList(items.join(", ").toStdString()) == expected);
        QVERIFY(parseNumberList(items.join(',').toStdString()) == expected);
        for (const char* bad : {"1.2.3", ".", "1 2", "", "12345.678.9", "1/2", "1:2", "\xC3\xA9"})
            QVERIFY2(!parseNumberList(std::string("1000000, 2000000, ") + bad + ", 3"), bad);
    }

    /// These take the path that reads four numbers at a time, so each odd item is tried in each of its places.
    void plainDecimalsConvertAsFromCharsDoes()
    {
        QRandomGenerator random(3);
        QByteArrayList items;
        Values expected;
        while (items.size() < 100'000) {
            QByteArray item = QByteArray::number(random.generate64() | (1ULL << 63U)).right(random.bounded(1, 16));
            if (item.size() < 15 && random.bounded(3) > 0)
                item.insert(random.bounded(item.size()), '.');
            items.append(item);
            std::from_chars(item.begin(), item.end(), expected.emplace_back());
        }
        QVERIFY(parseNumberList(items.join(", ").toStdString()) == expected);

        const auto withItem = [&](qsizetype place, const QByteArray& item) {
            QByteArrayList some = items.first(60);
            some[place] += ',' + item;
            return parseNumberList(some.join(", ").toStdString());
        };
        for (qsizetype place = 30; place < 34; ++place) {
            for (const char* bad :
                 {" 1.2.3", " 1..2", " ..", " .", " 1 2", "", " ", " 1/2", " 1:2", " \xC3\xA9", "x12", " 1\x1E"})
                QVERIFY2(!withItem(place, bad), bad);
            for (const auto& [odd, value] :
                 std::initializer_list<std::pair<const char*, double>>{{"12", 12},
                                                                       {"  12 ", 12},
                                                                       {" 5.", 5},
                                                                       {" -3", -3},
                                                                       {"-3", -3},
                                                                       {" 1e3", 1000},
                                                                       {" 9007199254740993", 9007199254740992.0}})
                QCOMPARE(withItem(place, odd).value().decoded().at(place + 1) - value, 0.0);
        }
    }

    void aListOfAnyLengthKeepsItsLastItem()
    {
        for (size_t size = 4000; size < 4200; ++size) {
            std::string text;
            while (text.size() + 5 < size)
                text += "12, ";
            const size_t count = text.size() / 4 + 1;
            text += std::string(size - text.size() - 1, '0') + '7';
            const Column values = parseNumberList(text).value();
            QCOMPARE(values.size(), count);
            QCOMPARE(values.back(), 7.0);
        }
    }

    void repeatsAreCountedToTheLastItem()
    {
        QRandomGenerator random(4);
        const QByteArrayList spellings{"1", "11", "111", "1.1", "0", "10"};
        QByteArrayList items;
        QByteArrayList quoted;
        Values expected;
        for (int stretch = 0; stretch < 300; ++stretch) {
            const QByteArray& item = spellings[random.bounded(spellings.size())];
            for (int count = 1 + random.bounded(1 << random.bounded(13)); count > 0; --count) {
                items.append(item);
                quoted.append('"' + item + '"');
                expected.push_back(item.toDouble());
            }
        }
        for (const char* separator : {",", ", "}) {
            QVERIFY(parseNumberList(items.join(separator).toStdString()) == expected);
            QVERIFY(parseFlowList(quoted.join(separator).toStdString()).value().values == expected);
            QVERIFY(!parseNumberList((items.join(separator) + ",,,,,,,,,1").toStdString()));
        }
    }

    /// The cores share a long document in pieces, and a line that holds no list of theirs stays for yaml-cpp.
    void aDocumentInPiecesKeepsItsListsAndLines()
    {
        constexpr int samples = 20'000;
        constexpr int metrics = 12;
        const auto list = [](int first) {
            QByteArrayList items;
            for (int sample = 0; sample < samples; ++sample)
                items.append(QByteArray::number(first + sample));
            return '[' + items.join(", ") + ']';
        };
        QByteArray document = "---\ndevice_identification: \"gpu\"\ntime_points: " + list(0) + "\nown:\n";
        for (int metric = 0; metric < metrics; ++metric)
            document += "  m" + QByteArray::number(metric) + ":\n    values: " + (metric == 5 ? "&a " : "") +
                        list(metric) + '\n';
        const QByteArray cut = "  cut:\n    values: " + list(0).chopped(9);
        Input input = Input::fromBytes(u"long.yaml"_s, document + cut + document);
        const std::vector<Run> runs = readHwsRecording(input, {});
        std::vector<Sampler> samplers;
        for (const Run& run : runs)
            std::ranges::copy(run.samplers, std::back_inserter(samplers));
        QCOMPARE(samplers.size(), 2U);
        for (const Sampler& sampler : samplers) {
            QCOMPARE(std::ssize(sampler.series), metrics);
            for (int metric = 0; metric < metrics; ++metric)
                QCOMPARE(sampler.series[metric].values.back(), metric + samples - 1.0);
        }
        QCOMPARE(runs.front().warnings.at(0).kind, WarningKind::Truncated);
        QCOMPARE(runs.front().warnings.at(0).line, 4 + 2 * metrics + 2);
    }

    void liftedListsEqualYamlCpps()
    {
        QRandomGenerator random(2);
        int lifted = 0;
        for (int round = 0; round < 1500; ++round) {
            QByteArrayList items;
            for (int count = random.bounded(1, 25); count > 0; --count)
                items.append(!items.isEmpty() && random.bounded(3) == 0 ? items.last() : randomItem(random));
            const std::string text = items.join(random.bounded(4) == 0 ? "," : ", ").toStdString();
            const std::optional<ValueList> fast = parseFlowList(text);
            if (!fast)
                continue;
            ++lifted;
            const std::optional<ValueList> plain = valueListOf(*parseYaml('[' + text + ']', {}).front());
            QVERIFY(plain);
            QCOMPARE(itemTexts(*fast), itemTexts(*plain));
        }
        QVERIFY(lifted > 1000);
    }

    void savingAgainChangesNothing_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"appended_runs", "mpi_4_ranks", "plssvm_tracking", "cray_pm_counters", "intel", "odd_values"})
            QTest::newRow(name) << u"hws/%1.yaml"_s.arg(QLatin1StringView(name));
    }

    void savingAgainChangesNothing()
    {
        using Style = YAML::EmitterStyle;
        QFETCH(QString, name);
        const QByteArray contents = fileContents(dataPath(name));
        const QStringList expected = fingerprint(contents);
        QCOMPARE(fingerprint(savedByLibrary(contents, Style::Block, Style::Block)), expected);
        QCOMPARE(fingerprint(savedByLibrary(contents, Style::Flow, Style::Block)), expected);
        QCOMPARE(fingerprint(savedByLibrary(contents, Style::Flow, Style::Flow)), expected);
        QCOMPARE(fingerprint(QByteArray(contents).replace(", ", ",\n            ")), expected);
    }

    void editingChangesNothing_data()
    {
        savingAgainChangesNothing_data();
        for (const char* name : {"concatenated", "event_names_broken_yaml", "event_names_valid_yaml", "truncated",
                                 "truncated_then_appended"})
            QTest::newRow(name) << u"hws/%1.yaml"_s.arg(QLatin1StringView(name));
    }

    void editingChangesNothing()
    {
        QFETCH(QString, name);
        const QByteArray contents = fileContents(dataPath(name));
        const QStringList expected = fingerprint(contents);
        QCOMPARE(fingerprint("\xEF\xBB\xBF" + QByteArray(contents).replace('\n', "\r\n")), expected);
        QCOMPARE(fingerprint(QByteArray(contents).replace('\n', '\r')), expected);
        QCOMPARE(fingerprint("# my run ---\n" + QByteArray(contents).replace("]\n", "]  # see [1]\n# ----\n") +
                             "\n\n# end\n"),
                 expected);
        QCOMPARE(fingerprint(QByteArray(contents).replace("\n\n", "\n").replace('\n', " \n")), expected);
        QCOMPARE(fingerprint(contents.trimmed()), expected);
    }

    /// The result is an error, or right as far as it goes; and a cut inside a line of values is always reported.
    void aCutAtAnyByteIsNeverMisread()
    {
        const SamplerText text{.times = "0, 1.5, 25",
                               .power = "100, 250.5, 300",
                               .energy = "0, 262, 6731",
                               .eventTimes = "0, 12",
                               .eventNames = "\"sampling_started\", \"a [1] \"b\"\"",
                               .more = "  power_enforced_limit:\n    unit: \"W\"\n    values: 300\n"};
        const QByteArray rerun = SamplerText{.start = "2026-03-04 12:00:00"}.document();
        for (const QByteArray& whole : {text.document() + text.document(), text.onRank(0) + text.onRank(1)}) {
            const Sampler full = runsOf(whole)[0].samplers[0];
            for (qsizetype length = 0; length < whole.size(); ++length) {
                const QByteArray cut = whole.first(length);
                const QByteArray lastLine = cut.sliced(cut.lastIndexOf('\n') + 1);
                const bool losesValues = lastLine.contains("values") && !lastLine.endsWith(']');
                for (const QByteArray& contents : {cut, cut + rerun}) {
                    std::vector<Run> runs;
                    if (!errorOf([&] { runs = runsOf(contents); }).isEmpty()) {
                        QVERIFY2(contents == cut && length < whole.size() / 2, contents.constData());
                        continue;
                    }
                    QVERIFY2(!losesValues || std::ranges::any_of(runs[0].warnings, &Warning::losesData),
                             contents.constData());
                    QVERIFY2(!warningKinds(runs[0].warnings).contains(u"unreadable"_s), contents.constData());
                    QVERIFY2(contents == cut || runs.back().samplers.back().times == Values({0, 1, 2}),
                             contents.constData());
                    for (const Sampler& sampler : runs[0].samplers) {
                        if (sampler.times != full.times)
                            continue;
                        QCOMPARE(sampler.events, full.events);
                        for (const Series& series : sampler.series)
                            QCOMPARE(series.values, full.findSeries(series.group, series.metric)->values);
                        for (const Fact& fact : sampler.facts)
                            QVERIFY2(std::ranges::count(full.facts, fact) == 1, contents.constData());
                    }
                }
            }
        }
    }
};

HWS_TEST_SUITE(HwsPropertiesTest)

} // namespace hws::test

#include "hws_properties_test.moc"
