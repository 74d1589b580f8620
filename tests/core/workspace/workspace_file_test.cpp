#include "core/workspace/saving/workspace_file.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace hws::test {
namespace {

Workspace workspaceIn(const Scratch& scratch)
{
    Workspace workspace;
    for (const QString& name : {u"before.yaml"_s, u"after.yaml"_s})
        workspace.addRuns(withSummaries(
            loadPaths({scratch.write(u"here/runs/"_s + name, fileContents(dataPath(u"hws/"_s + name)))}).runs));
    return workspace;
}

} // namespace

class WorkspaceFileTest : public QObject
{
    Q_OBJECT

private slots:
    void theFirstFormatOpensWhole_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("as released first") << dataPath(u"workspace/version-1.0.hwsw"_s);
        QTest::newRow("with the Timeline, idle and work") << dataPath(u"workspace/version-1.0-timeline.hwsw"_s);
    }

    void theFirstFormatOpensWhole()
    {
        QFETCH(QString, path);
        const OpenedWorkspace opened = openWorkspace(path);
        QVERIFY(opened.warnings.empty());
        QCOMPARE(opened.workspace.runs.size(), 2U);
        QCOMPARE(opened.workspace.runs[1].run->samplers[0].times.size(), 115U);
        QCOMPARE(opened.workspace.zoom, Range({1.5, 4}));

        const Scratch scratch;
        saveWorkspace(opened.workspace, scratch.path(u"again.hwsw"_s), false);
        const QJsonObject saved = QJsonDocument::fromJson(fileContents(scratch.path(u"again.hwsw"_s))).object();
        const QJsonObject original = QJsonDocument::fromJson(fileContents(path)).object();
        for (const QString& key : original.keys()) {
            if (key != u"recordings" && key != u"format_version")
                QCOMPARE(saved[key], original[key]);
        }
    }

    void pathsAreRelativeAndAMissingRecordingIsNamed()
    {
        const Scratch scratch;
        saveWorkspace(workspaceIn(scratch), scratch.path(u"here/w.hwsw"_s), false);
        QVERIFY(QDir(scratch.path()).rename(u"here"_s, u"there"_s));
        QVERIFY(QFile::remove(scratch.path(u"there/runs/before.yaml"_s)));
        const OpenedWorkspace opened = openWorkspace(scratch.path(u"there/w.hwsw"_s));
        QCOMPARE(opened.workspace.runs.size(), 1U);
        QCOMPARE(opened.workspace.baseline, opened.workspace.runs[0].id);
        HWS_CONTAINS(opened.warnings.at(0).message, u"before.yaml: File not found");
    }

    void includedRecordingsNeedNothingElse()
    {
        const Scratch scratch;
        const Workspace workspace = workspaceIn(scratch);
        saveWorkspace(workspace, scratch.path(u"first"_s), true);
        QVERIFY(QDir(scratch.path(u"here"_s)).removeRecursively());
        QVERIFY(isWorkspaceFile(scratch.path(u"first"_s)));
        saveWorkspace(openWorkspace(scratch.path(u"first"_s)).workspace, scratch.path(u"second"_s), false);
        QCOMPARE(openWorkspace(scratch.path(u"second"_s)).workspace.runs.at(1).summary->energy,
                 workspace.runs[1].summary->energy);
    }

    void aMergedJobStaysOneRun()
    {
        const Scratch scratch;
        Workspace workspace = workspaceIn(scratch);
        workspace.addRuns(withSummaries(loadPaths({scratch.path(u"here/runs"_s)}, {.merge = true}).runs));
        saveWorkspace(workspace, scratch.path(u"w.hwsw"_s), false);
        const Workspace opened = openWorkspace(scratch.path(u"w.hwsw"_s)).workspace;
        QCOMPARE(opened.runs.size(), 3U);
        QCOMPARE(opened.runs[2].run->samplers.size(), 4U);
    }

    void damagedAndNewerFilesAreRefused()
    {
        const Scratch scratch;
        const QByteArray whole = fileContents(dataPath(u"workspace/version-1.0.hwsw"_s));
        const auto refusal = [&](const QByteArray& contents) {
            return errorOf([&] { openWorkspace(scratch.write(u"w.hwsw"_s, contents)); });
        };
        HWS_CONTAINS(refusal(whole.first(200)), u"broken JSON");
        HWS_CONTAINS(refusal(QByteArray(whole).replace("\"1.0\"", "\"2.0\"")), u"update it");
        HWS_CONTAINS(refusal(QByteArray(whole).replace("\"recording\": 1", "\"recording\": 9")), u"damaged");
    }
};

HWS_TEST_SUITE(WorkspaceFileTest)

} // namespace hws::test

#include "workspace_file_test.moc"
