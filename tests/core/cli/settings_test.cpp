#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/settings/settings_json.h"
#include "core/workspace/settings/table.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonDocument>

namespace hws::test {
namespace {

QByteArray flatIntensity()
{
    return "time,intensity\n2000-01-01T00:00:00Z,300\n2100-01-01T00:00:00Z,300\n";
}

QByteArrayList offeredAfter(const QString& words)
{
    return callReport(QStringList{u"--complete"_s} + words.split(u' ')).output.trimmed().split('\n');
}

} // namespace

class SettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyRowIsWellFormed()
    {
        const QJsonObject otherKeys =
            QJsonDocument::fromJson(fileContents(dataPath(u"workspace/version-1.0.hwsw"_s))).object();
        QStringList names;
        for (const SettingRow* row : settingRows()) {
            names << row->name;
            const bool isKept = row->kept != Kept::ForTheCommand;
            QVERIFY2(row->fallback.isEmpty() || row->accepts(row->fallback), qPrintable(row->name));
            QVERIFY2(isKept != row->label.isEmpty(), qPrintable(row->name));
            QVERIFY2(!isKept || !otherKeys.contains(row->key()), qPrintable(row->name));
        }
        QVERIFY(names.contains(u"pue"_s));
        QCOMPARE(names.removeDuplicates(), 0);
    }

    void theShortHelpFitsAScreenAndTheFullOneHasEverything()
    {
        const QByteArray brief = callReport({u"--help"_s}).output;
        const QByteArray full = callReport({u"--help-all"_s}).output;
        HWS_CONTAINS(brief, "--help-all");
        QVERIFY2(brief.count('\n') <= 30, brief.constData());
        for (const QByteArray& line : QByteArray(brief + full).split('\n'))
            QVERIFY2(line.size() <= 100, line.constData());
        for (const SettingRow* row : settingRows())
            HWS_CONTAINS(full, QByteArray(" --" + row->name.toUtf8() + ' '));
    }

    void theShellIsOfferedOptionsAndTheirValues()
    {
        QVERIFY(offeredAfter(u"--pu"_s).contains("--pue"));
        QCOMPARE(offeredAfter(u"--cell m"_s), QByteArrayList({"mean", "max", "min", "sum"}));
        QCOMPARE(offeredAfter(u"--export-plots out --format = c"_s), QByteArrayList({"json", "csv"}));
        QCOMPARE(offeredAfter(u"--summary run"_s), QByteArrayList({""}));
    }

    void wrongFactorsAreWrongUsage()
    {
        for (const QString& wrong :
             u"--price=-1 --price=EUR --price=nan --price= --carbon=-5 --carbon=inf --carbon=1e999 --carbon= "
             u"--pue=0.99 --pue=1,2"_s.split(u' ')) {
            const Finished finished = callReport({u"--summary"_s, u"before.yaml"_s, wrong});
            HWS_CONTAINS(finished.errors, QByteArray(wrong.section(u'=', 0, 0).toUtf8() + " cannot be"));
            QCOMPARE(finished.exitCode, 2);
        }
        QCOMPARE(callReport({u"--export-data"_s, u"before.yaml"_s, u"--pue=1"_s}).exitCode, 2);
        QCOMPARE(callReport(u"--summary before.yaml --price 0:EUR --carbon 0 --pue 1"_s.split(u' ')).exitCode, 0);
    }

    void aDefaultThatIsGivenOverrulesTheWorkspace()
    {
        OpenRequest request{.inputs = {dataPath(u"workspace/version-1.0-timeline.hwsw"_s)}};
        const Workspace saved = openInputs(request).workspace;
        QCOMPARE(saved.settings.value(setting::maxSlowdown), 20);
        QCOMPARE(saved.matrix.separator, u"_");

        request.settings.set(setting::maxSlowdown, {u"5"_s});
        request.settings.set(setting::separator, {u"-"_s});
        const Workspace overruled = openInputs(request).workspace;
        QCOMPARE(overruled.settings.value(setting::maxSlowdown), 5);
        QCOMPARE(overruled.matrix.separator, u"-");
        QCOMPARE(overruled.settings.value(setting::idle), u"0:1");
        QCOMPARE(overruled.matrix.categories, saved.matrix.categories);
    }

    void aWorkspaceKeepsTheFactorsAndMovesWithItsIntensityFile()
    {
        const Scratch scratch;
        Workspace workspace = workspaceFrom({scratch.write(u"here/a.yaml"_s, SamplerText().document())});
        workspace.settings.set(setting::price, {u"0.28:EUR"_s});
        workspace.settings.set(setting::pue, {u"1.25"_s});
        workspace.settings.set(setting::carbon, {scratch.write(u"here/400"_s, flatIntensity())});
        saveWorkspace(workspace, scratch.path(u"here/w.hwsw"_s), false);
        QVERIFY(QDir(scratch.path()).rename(u"here"_s, u"there"_s));

        const Settings opened = openWorkspace(scratch.path(u"there/w.hwsw"_s)).workspace.settings;
        QCOMPARE(opened.value(setting::price).perKwh, 0.28);
        QCOMPARE(opened.value(setting::price).currency, u"EUR");
        QCOMPARE(opened.value(setting::pue), 1.25);
        QCOMPARE(opened.value(setting::carbon).file, scratch.path(u"there/400"_s));
        QVERIFY(!opened.has(setting::maxSlowdown));

        const Finished finished =
            callReport({u"--summary"_s, scratch.path(u"there/w.hwsw"_s), u"-o"_s, scratch.path(u"there/400"_s)});
        HWS_CONTAINS(finished.errors, "this is an input");
        QCOMPARE(fileContents(scratch.path(u"there/400"_s)), flatIntensity());
    }

    void whatIsEmptyOrDamagedInAFileIsNotGiven()
    {
        const QByteArray json = "{\"idle\": \"\", \"work\": [], \"pue\": 0.5, \"price\": {}, \"carbon\": -1}";
        QCOMPARE(settingsFromJson(QJsonDocument::fromJson(json).object(), std::identity()), Settings());
    }
};

HWS_TEST_SUITE(SettingsTest)

} // namespace hws::test

#include "settings_test.moc"
