// Each quick way through a reader gives what the slow way gives.

#include "core/readers/hws/simple_skeleton.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

namespace hws::test {
namespace {

QString treeText(const YamlNode& root)
{
    QString text;
    for (std::vector<const YamlNode*> pending{&root}; !pending.empty();) {
        const YamlNode* node = pending.back();
        pending.pop_back();
        text += u"(%1 %2 %3 %4"_s.arg(int(node->kind))
                    .arg(node->line)
                    .arg(node->isScalar() ? QString::fromStdString(node->tag) : QString(), node->text());
        for (const YamlNode::Entry& entry : node->entries) {
            text += u" %1@%2"_s.arg(entry.key).arg(entry.line);
            pending.push_back(entry.value.get());
        }
    }
    return text;
}

} // namespace

class ShortcutsTest : public QObject
{
    Q_OBJECT

private slots:
    void aHugeDocumentGivesTheSameSamplesAndLines()
    {
        constexpr int count = 400'000;
        QByteArray numbers = "0";
        for (int sample = 1; sample < count; ++sample)
            numbers += ", " + QByteArray::number(sample) + ".25";
        const QByteArray states = "\"a\"" + QByteArray(", \"b\"").repeated(count - 1);
        const QByteArray text =
            SamplerText{.times = numbers,
                        .power = numbers,
                        .more = "  state:\n    values: [" + states + "]\n  short:\n    values: [1, 2]\n"}
                .document();
        const Run run = runsOf(text).at(0);
        const Sampler& sampler = run.samplers.at(0);
        QCOMPARE(sampler.times.size(), size_t(count));
        QVERIFY(sampler.series.at(0).values == sampler.times);
        QCOMPARE(sampler.times.back(), count - 0.75);
        QCOMPARE(sampler.series.at(1).states, QStringList({u"a"_s, u"b"_s}));
        QCOMPARE(run.warnings.at(0).line, text.first(text.indexOf("[1, 2]")).count('\n') + 1);
    }

    void aSimpleSkeletonGivesTheTreeOfYamlCpp()
    {
        const QByteArray whole =
            "---\n\nrank: 3\n\nsampler_0:\n  version: \"1.1 °C\"\n  power:\n    usage:\n"
            "      unit: \"W\"\n      values: !hws-viewer-list 12\n    limit: 1e+3\n  on: true\nlast: x\n";
        QVERIFY(parseSimpleSkeleton(whole.toStdString(), 7));
        const QByteArray letters = " \n:#\"'-!&*[{|>~a0\t\\,%";
        QRandomGenerator random(1);
        int taken = 0;
        for (int round = 0; round < 20'000; ++round) {
            QByteArray text = whole;
            for (int changes = round % 3; changes > 0; --changes)
                text.replace(random.bounded(text.size()), random.bounded(3),
                             letters.mid(random.bounded(letters.size()), random.bounded(2)));
            if (const YamlNode::Ptr quick = parseSimpleSkeleton(text.toStdString(), 7)) {
                ++taken;
                QString slow;
                const QString error = errorOf([&] { slow = treeText(*parseYaml(text.toStdString(), {}, 7).at(0)); });
                QVERIFY2(error.isEmpty() && treeText(*quick) == slow, text.constData());
            }
        }
        QVERIFY(taken > 8000);
    }

    void onlyTheWantedRanksAreRead()
    {
        const Scratch scratch;
        QStringList paths;
        for (int rank = 0; rank < 12; ++rank) {
            SamplerText text{.power = "100, 100, " + QByteArray::number(rank)};
            if (rank == 4)
                text.more = "broken: [\n]]\n";
            paths << scratch.write(u"rank%1.yaml"_s.arg(rank), text.document());
        }
        QVERIFY(!errorOf([&] { workspaceFrom(paths, {.merge = true, .ranks = {4}}); }).isEmpty());
        const Workspace workspace = workspaceFrom(paths, {.merge = true, .ranks = {2, 10}});
        const std::vector<Sampler>& samplers = workspace.runs.at(0).run->samplers;
        QCOMPARE(samplers.size(), 2U);
        for (const Sampler& sampler : samplers)
            QCOMPARE(sampler.series.at(0).values.back(), double(sampler.device.rank.value_or(-1)));
        QCOMPARE(samplers[1].device.rank, 10);
    }
};

HWS_TEST_SUITE(ShortcutsTest)

} // namespace hws::test

#include "shortcuts_test.moc"
