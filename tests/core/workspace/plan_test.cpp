#include "core/workspace/opening/open_inputs.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDir>

namespace hws::test {
namespace {

/// Two folders of two recordings each, of which the second by name is the first by number.
class TwoJobs : public Scratch
{
public:
    TwoJobs()
    {
        for (const QString& name : {u"old/r10.yaml"_s, u"old/r2.yaml"_s, u"new/r10.yaml"_s, u"new/r2.yaml"_s})
            write(name, SamplerText().document());
    }

    QStringList paths(const QString& names) const
    {
        QStringList all;
        for (const QString& name : names.split(u' '))
            all << path(name);
        return all;
    }

    /// A line for each run, warning and error, so that a failure shows the whole difference.
    QStringList planned(const OpenRequest& request) const
    {
        const Plan plan = planOf(request);
        const QDir folder(path());
        QStringList lines;
        for (const PlannedRun& run : plan.runs) {
            QStringList words;
            if (run.repeat != Repeat::None)
                words << (run.repeat == Repeat::OfBaseline ? u"baseline"_s : u"candidate"_s);
            if (const Source& first = run.files.front().source; !first.job.isEmpty())
                words << (first.isJoined ? u"parts"_s : u"ranks"_s);
            for (const PlannedFile& file : run.files)
                words << folder.relativeFilePath(file.source.path);
            lines << words.join(u' ');
        }
        for (const Warning& warning : plan.warnings)
            lines << warningKindName(warning.kind) + u' ' + folder.relativeFilePath(warning.file);
        for (const Error& error : plan.errors)
            lines << u"error "_s + folder.relativeFilePath(error.file());
        return lines;
    }
};

} // namespace

class PlanTest : public QObject
{
    Q_OBJECT

private slots:
    void aFolderIsRunsRanksOrParts()
    {
        const TwoJobs jobs;
        const QStringList folder = jobs.paths(u"old"_s);
        QCOMPARE(jobs.planned({.inputs = folder}), QStringList({u"old/r2.yaml"_s, u"old/r10.yaml"_s}));
        QCOMPARE(jobs.planned({.inputs = folder, .load = {.merge = true}}), {u"ranks old/r2.yaml old/r10.yaml"_s});
        QCOMPARE(jobs.planned({.inputs = folder, .load = {.join = true}}), {u"parts old/r2.yaml old/r10.yaml"_s});
    }

    void onlyRanksAreSorted()
    {
        const TwoJobs jobs;
        const QStringList files = jobs.paths(u"old/r10.yaml old/r2.yaml"_s);
        QCOMPARE(jobs.planned({.inputs = files}), QStringList({u"old/r10.yaml"_s, u"old/r2.yaml"_s}));
        QCOMPARE(jobs.planned({.inputs = files, .load = {.merge = true}}), {u"ranks old/r2.yaml old/r10.yaml"_s});
    }

    void twoFoldersAreTheRepeatsOfTwoSides()
    {
        const TwoJobs jobs;
        const QStringList sides{u"baseline old/r2.yaml"_s, u"baseline old/r10.yaml"_s, u"candidate new/r2.yaml"_s,
                                u"candidate new/r10.yaml"_s};
        QCOMPARE(jobs.planned({.inputs = jobs.paths(u"old new"_s)}), sides);
        QCOMPARE(jobs.planned({.inputs = jobs.paths(u"new"_s), .baselines = jobs.paths(u"old"_s)}), sides);
    }

    void aComparisonMergesEachFolderByItself()
    {
        const TwoJobs jobs;
        OpenRequest request{.inputs = jobs.paths(u"old new"_s), .load = {.merge = true}};
        QCOMPARE(jobs.planned(request), {u"ranks new/r2.yaml new/r10.yaml old/r2.yaml old/r10.yaml"_s});
        request.keepsFoldersApart = true;
        QCOMPARE(jobs.planned(request),
                 QStringList({u"ranks old/r2.yaml old/r10.yaml"_s, u"ranks new/r2.yaml new/r10.yaml"_s}));
    }

    void aLostFileWarnsAboutRunsAndStopsAJob()
    {
        const TwoJobs jobs;
        jobs.write(u"old/r3.yaml"_s, {});
        const QStringList folder = jobs.paths(u"old"_s);
        QCOMPARE(jobs.planned({.inputs = folder}),
                 QStringList({u"old/r2.yaml"_s, u"old/r10.yaml"_s, u"unreadable old/r3.yaml"_s}));
        QCOMPARE(jobs.planned({.inputs = folder, .load = {.merge = true}}), {u"error old/r3.yaml"_s});
    }

    void reloadingFollowsThePlanOfOpening()
    {
        const TwoJobs jobs;
        for (const bool merge : {false, true}) {
            const OpenRequest request{.inputs = jobs.paths(u"old new"_s),
                                      .load = {.merge = merge},
                                      .keepsFoldersApart = true,
                                      .groupsFolders = false};
            QCOMPARE(jobs.planned({.sources = openInputs(request).workspace.sources()}), jobs.planned(request));
        }
    }
};

HWS_TEST_SUITE(PlanTest)

} // namespace hws::test

#include "plan_test.moc"
