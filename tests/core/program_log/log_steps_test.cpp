#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/tracks/energy_per_work.h"
#include "core/workspace/tracks/log_lines.h"
#include "tests/core/program_log/logged_job.h"

#include <QJsonDocument>

using namespace hws;
using namespace hws::test;

namespace {

/// A line every 2 s from 32 s on.
QByteArray stepLog(const std::function<QByteArray(int)>& textOfLine, int count = 10, double every = 2)
{
    QByteArray log;
    for (int line = 1; line <= count; ++line) {
        for (const QByteArray& text : textOfLine(line).split('\n'))
            log += TrainingJob::pythonLine(noon + 30 + every * line, text) + '\n';
    }
    return log;
}

QByteArray digitsOf(int number)
{
    return QByteArray::number(number);
}

QByteArray excerptIn(const QString& workspaceFile)
{
    const QJsonValue companion =
        QJsonDocument::fromJson(fileContents(workspaceFile))[u"recordings"][0][u"companions"][0];
    return qUncompress(QByteArray::fromBase64(companion[u"contents"].toString().toLatin1()));
}

} // namespace

class LogStepsTest : public QObject
{
    Q_OBJECT

private slots:

    void theFirstScreenHasTheCauseTheJobAndItsTokens()
    {
        const QByteArray text = LoggedJob().text().output;
        HWS_CONTAINS(text, "3 stalls, each after “Saving checkpoint to …”");
        HWS_CONTAINS(text, "much of it after “Loading weights”");
        HWS_CONTAINS(text, "The job itself: 45.0");
        HWS_CONTAINS(text, "Energy per token: 1.125 J (the job's, for 40,000 tokens)");
        HWS_CONTAINS(text, "give --range job");
    }

    void theFiguresOfTheStepsAreSeries()
    {
        const QByteArray data =
            LoggedJob().call(u"--export-data gpu.csv --events train.log --metric program.loss"_s).output;
        QCOMPARE(data.count("loss"), 40);
        HWS_CONTAINS(data, ",0.2");
    }

    void workIsToldFromItsFigure_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<double>("tokens");
        const auto add = [](const char* name, const std::function<QByteArray(int)>& text, double tokens) {
            QTest::newRow(name) << stepLog(text) << tokens;
        };
        add(
            "for each step",
            [](int line) { return "step " + digitsOf(line) + " tokens " + digitsOf(100 + 10 * (line % 2)); }, 1050);
        add("padded", [](int line) { return "[" + digitsOf(line).rightJustified(2) + "/10] tokens 100"; }, 1000);
        add(
            "with more now and then",
            [](int line) {
                return "step " + digitsOf(line) + " loss 2" + (line == 4 ? " norm 3" : "") + " tokens 100";
            },
            1000);
        add("constant", [](int line) { return "iter " + digitsOf(line - 1) + " tokens 100"; }, 1000);
        add("every tenth step", [](int line) { return "step " + digitsOf(10 * line) + " tokens 100"; }, 10'000);
        add(
            "resumed",
            [](int line) { return "step " + digitsOf(500 + line) + " total_tokens=" + digitsOf(100 * (500 + line)); },
            1000);
        add("begun anew", [](int line) { return "batch " + digitsOf((line - 1) % 5 + 1) + "/5 tokens 100"; }, 1000);
        add(
            "each rank",
            [](int line) {
                const QByteArray rest = " step " + digitsOf(line) + " tokens " + digitsOf(100 * line) + " tokens/s 50";
                return "rank 0" + rest + "\nrank 1" + rest;
            },
            1000);
    }

    void workIsToldFromItsFigure()
    {
        QFETCH(QByteArray, log);
        QFETCH(double, tokens);
        const QJsonValue run = LoggedJob(log).run(u"--work tokens"_s);
        QCOMPARE(run[u"work"], tokens);
        QCOMPARE(run[u"work_unit"], u"token"_s);
        QCOMPARE(entryCalled(run[u"phases"], u"step N"_s)[u"count"], 10);
    }

    void linesThatDoNotCountUpAreNoSteps()
    {
        const auto phasesOf = [](const QByteArray& log) { return LoggedJob(log).run()[u"phases"].toArray().size(); };
        QCOMPARE(phasesOf(stepLog([](int line) { return "step " + digitsOf(line); }, 7)), 1);
        QCOMPARE(
            phasesOf(stepLog([](int line) { return "request of " + digitsOf(line * line * 7 % 31) + " words"; }, 30)),
            1);
        QCOMPARE(phasesOf(stepLog([](int line) { return "rank " + digitsOf(line) + " is ready"; })), 1);
    }

    void aNameThatTheLogLacksIsRefusedWithThoseThatItHas()
    {
        const Finished finished = LoggedJob().text(u"--work images"_s);
        QCOMPARE(finished.exitCode, 1);
        HWS_CONTAINS(finished.errors, "step, loss, tokens");
    }

    void aRangeAndAPhaseHaveTheirShareOfTheWork()
    {
        const LoggedJob job;
        QCOMPARE(job.run(u"--work tokens --range 31:41"_s)[u"work"], 5000);
        const QJsonValue steps =
            entryCalled(job.run(u"--phase save=Saving --work 'step N:tokens'"_s)[u"phases"], u"step N"_s);
        HWS_COMPARE_NEAR(steps[u"energy_per_work_j"].toDouble(), 1, 0.01);
    }

    void aPhaseLastsUntilTheStepsGoOn()
    {
        const auto withoutSaved = [](double time, const QByteArray& text) {
            return text == "Saved" ? QByteArray() : TrainingJob::pythonLine(time, text);
        };
        for (const QByteArray& log : {TrainingJob::log(), TrainingJob::log(withoutSaved)}) {
            const QJsonValue phases =
                LoggedJob(log).run(u"--phase 'save=^Saving' --phase 'load=INFO - Loading'"_s)[u"phases"];
            QCOMPARE(entryCalled(phases, u"save"_s)[u"count"], 3);
            QCOMPARE(entryCalled(phases, u"save"_s)[u"duration_s"], 30);
            QCOMPARE(entryCalled(phases, u"load"_s)[u"duration_s"], 20);
            QCOMPARE(entryCalled(phases, u"step N"_s)[u"count"], 40);
            QCOMPARE(entryCalled(phases, u"step N"_s)[u"duration_s"], 80);
        }
    }

    void theFirstStepDoesNotTakeInTheLoading()
    {
        const LoggedJob job(TrainingJob::pythonLine(noon + 20, "Loading\n") +
                            stepLog([](int line) { return "step " + digitsOf(line); }));
        QCOMPARE(entryCalled(job.run()[u"phases"], u"step N"_s)[u"start_s"], 30);
    }

    void aRuleMayRenameTheStepsOrPickOne()
    {
        const LoggedJob job;
        QCOMPARE(entryCalled(job.run(u"--phase train=loss"_s)[u"phases"], u"train"_s)[u"count"], 40);
        const QJsonValue run = job.run(u"--phase 'warm=^step 5 '"_s);
        QCOMPARE(entryCalled(run[u"phases"], u"warm"_s)[u"start_s"], 40);
        QCOMPARE(entryCalled(run[u"spans"], u"step N"_s)[u"count"], 40);
        HWS_CONTAINS(job.text(u"--phase x=nothing"_s).errors, "no line matches");
        QCOMPARE(job.text(u"--phase 'x=('"_s).exitCode, 2);
    }

    void aCostlyPatternIsRefused()
    {
        const Finished finished =
            LoggedJob(TrainingJob::log() + TrainingJob::pythonLine(noon + 141, QByteArray(60, 'a') + "!\n"))
                .text(u"--phase 'x=^(a|aa)+$'"_s);
        QCOMPARE(finished.exitCode, 1);
        HWS_CONTAINS(finished.errors, "takes too long");
    }

    void stepsDoNotCutUpThePhasesOfEvents()
    {
        const LoggedJob job;
        job.write(u"events.csv"_s, eventRows({{30, "train"}, {140, "end"}}));
        const QJsonValue run = job.run(u"--events events.csv"_s);
        QCOMPARE(entryCalled(run[u"phases"], u"train"_s)[u"duration_s"], 110);
        QCOMPARE(entryCalled(run[u"spans"], u"step N"_s)[u"count"], 40);
    }

    void aLongLogKeepsItsCountsWithFewerEvents()
    {
        const LoggedJob job(stepLog([](int line) { return "step " + digitsOf(line) + " tokens 10"; }, 100'000, 0.001));
        const QJsonValue run = job.run(u"--work tokens"_s);
        QCOMPARE(entryCalled(run[u"phases"], u"step N"_s)[u"count"], 100'000);
        HWS_COMPARE_NEAR(run[u"work"].toDouble(), 1e6, 1e-3);
        QVERIFY(run[u"samplers"][0][u"events"].toArray().size() <= 20'001);
    }

    void aRangeMayBeANameInOnePiece()
    {
        const LoggedJob job;
        QCOMPARE(job.run(u"--range job"_s)[u"duration_s"], 130);
        HWS_COMPARE_NEAR(job.run(u"--range job"_s)[u"energy_j"].toDouble(), 45'000, 100);
        HWS_CONTAINS(job.text(u"--phase save=Saving --range save"_s).errors, "3 pieces");
        const Finished unknown = job.text(u"--range jog"_s);
        QCOMPARE(unknown.exitCode, 2);
        HWS_CONTAINS(unknown.errors, "job, step N");
    }

    void joulesPerTokenAreACurve()
    {
        const LoggedJob job;
        const Workspace workspace = openInputs({.inputs = {job.path()}}).workspace;
        const Curve curve = energyPerWork(workspace, buildCatalog(workspace), 0).value();
        QCOMPARE(curve.series->values.size(), 80U);
        HWS_COMPARE_NEAR(curve.series->values[5], 1, 0.01);
        HWS_COMPARE_NEAR(curve.series->values[20], 2, 0.03);
    }

    void aWorkspaceKeepsTheFiguresButNoOtherLines()
    {
        const LoggedJob job(TrainingJob::log(TrainingJob::pythonLine, noon + 2 * 3600));
        LoadOptions options;
        options.log.phaseRules = {u"begin=Starting"_s};
        Workspace workspace = openInputs({.inputs = {job.path()}, .load = options}).workspace;
        const QJsonValue before = job.summary(u". --phase begin=Starting --work tokens"_s);
        const Scratch elsewhere;
        const QString file = elsewhere.path(u"w.hwsw"_s);
        saveWorkspace(workspace, file, true);
        QVERIFY(QFile::remove(job.path(u"train.log"_s)));
        QVERIFY(!excerptIn(file).contains("hunter2"));
        HWS_CONTAINS(excerptIn(file), "Saving checkpoint to out/step_30");
        const QJsonValue after = job.summary(u"--work tokens "_s + file);
        for (const QStringView key : {u"phases", u"spans", u"ledger", u"work", u"complete"})
            QCOMPARE(after[key], before[key]);

        workspace.settings.set(setting::allLogLines, {u"on"_s});
        saveWorkspace(workspace, file, true);
        HWS_CONTAINS(excerptIn(file), "hunter2");
    }

    void anExcerptOfVersion1Opens()
    {
        const QJsonValue run =
            LoggedJob(fileContents(dataPath(u"workspace/log_excerpt_1.txt"_s))).run(u"--work tokens"_s);
        QCOMPARE(run[u"work"], 8000);
        QCOMPARE(entryCalled(run[u"spans"], u"job"_s)[u"duration_s"], 40);
        QCOMPARE(entryCalled(run[u"spans"], u"first epoch"_s)[u"duration_s"], 20);
        QCOMPARE(run[u"complete"], false);
    }

    void aReportHasOtherLinesOnlyOnRequest()
    {
        const LoggedJob job;
        const auto page = [&](const QString& options) {
            job.call(u"gpu.csv --events train.log -o r.html "_s + options);
            return fileContents(job.path(u"r.html"_s));
        };
        Workspace workspace = openInputs({.inputs = {job.path()}}).workspace;
        const auto lines = [&] {
            QStringList names;
            const std::vector<Lane> lanes = logLanes(workspace, TimeAxis(workspace));
            for (const Lane::Stretch& stretch : lanes.at(0).stretches)
                names << stretch.name;
            return names;
        };
        QVERIFY(lines().contains(u"Saving checkpoint to out/step_20"_s));
        QVERIFY(!lines().join(u' ').contains(u"hunter2"));
        QVERIFY(page({}).size() < page(u"--all-log-lines"_s).size());
        workspace.settings.set(setting::allLogLines, {u"on"_s});
        QVERIFY(lines().join(u' ').contains(u"hunter2"));
    }
};

HWS_TEST_SUITE(LogStepsTest)
#include "log_steps_test.moc"
