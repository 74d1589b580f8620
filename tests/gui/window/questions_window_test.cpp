#include "app/window/preferences.h"
#include "core/sheets/trend_sheet.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/sides.h"
#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "views/formula_dialog.h"
#include "widgets/common/formula_edit.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace hws::test {
namespace {

bool showsColumn(const Viewer& viewer, const QString& heading)
{
    settle();
    for (const QAbstractItemView* view : viewer.findChildren<QAbstractItemView*>()) {
        for (int column = 0; view->isVisible() && view->model() && column < view->model()->columnCount(); ++column) {
            if (view->model()->headerData(column, Qt::Horizontal).toString() == heading)
                return true;
        }
    }
    return false;
}

} // namespace

class QuestionsWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void theMeasuredRangeCanBeTheIdleStretch()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.openTab(u"Timeline"_s);
        viewer.session().setMark(Range{0.5, 1.5});
        settle();
        viewer.click(u"Use as Idle"_s);
        QCOMPARE(viewer.workspace().settings.value(setting::idle), u"0.5:1.5");
        QVERIFY(showsColumn(viewer, u"Above idle"_s));
    }

    void theDialogTakesOnlyWorkThatItCanRead()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.openTab(u"Summary"_s);
        QVERIFY(!showsColumn(viewer, u"For each unit of work"_s));
        viewer.trigger(u"settings"_s);
        auto& dialog = viewer.find<QDialog>();
        QPushButton* accept = viewer.find<QDialogButtonBox>({}, &dialog).button(QDialogButtonBox::Ok);
        viewer.find<QLineEdit>(u"work"_s).setText(u"-3"_s);
        QVERIFY(!accept->isEnabled());
        viewer.find<QLineEdit>(u"work"_s).setText(u"2e6:token; solve:5"_s);
        accept->click();
        QCOMPARE(viewer.workspace().settings.texts(setting::work), QStringList({u"2e6:token"_s, u"solve:5"_s}));
        QVERIFY(showsColumn(viewer, u"For each unit of work"_s));
    }

    void theFactorsOfCostOutlastTheWindow()
    {
        const Scratch scratch;
        {
            Viewer viewer({recording(u"before"_s)});
            saveWorkspace(viewer.workspace(), scratch.path(u"plain.hwsw"_s), false);
            viewer.trigger(u"settings"_s);
            QPushButton* accept =
                viewer.find<QDialogButtonBox>({}, &viewer.find<QDialog>()).button(QDialogButtonBox::Ok);
            viewer.find<QLineEdit>(u"pue"_s).setText(u"0.9"_s);
            QVERIFY(!accept->isEnabled());
            viewer.find<QLineEdit>(u"pue"_s).setText(u"1.2"_s);
            viewer.find<QLineEdit>(u"price"_s).setText(u"0.3:EUR"_s);
            viewer.find<QLineEdit>(u"carbon"_s).setText(u"380"_s);
            viewer.find<QLineEdit>(u"idle"_s).setText(u"0:1"_s);
            accept->click();
            QCOMPARE(viewer.workspace().settings.value(setting::pue), 1.2);
        }
        Viewer viewer({recording(u"after"_s)}, Viewer::Settings::Kept);
        const Settings settings = viewer.workspace().settings;
        QCOMPARE(settings.value(setting::pue), 1.2);
        QCOMPARE(settings.value(setting::price).currency, u"EUR");
        QCOMPARE(settings.value(setting::carbon).grams, 380);
        QVERIFY(!settings.has(setting::idle));

        viewer.drop({scratch.path(u"plain.hwsw"_s)});
        QCOMPARE(viewer.workspace().settings, Settings());
    }

    void earlierPreferencesStillHold()
    {
        const Scratch scratch;
        const QSettings earlier(scratch.write(u"a.ini"_s, fileContents(dataPath(u"workspace/preferences-1.0.ini"_s))),
                                QSettings::IniFormat);
        QSettings().clear();
        for (const QString& key : earlier.allKeys())
            QSettings().setValue(key, earlier.value(key));
        QCOMPARE(preferences::theme(), Theme::Dark);
        QCOMPARE(preferences::recentFiles(), QStringList({u"/runs/a.yaml"_s, u"/runs/b.yaml"_s}));
        QCOMPARE(preferences::windowLayout().closedDocks, QStringList({u"warnings"_s, u"range"_s}));
        QCOMPARE(preferences::logAnswers().value(u"t,draw"_s),
                 (LogOptions{.interval = 0.5, .powerColumns = {u"draw:mW"_s}}));
        QCOMPARE(preferences::rememberedSettings(), Settings());
    }

    void aFormulaIsCompletedCheckedAndCharted()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.trigger(u"derive"_s);
        auto& dialog = viewer.find<FormulaDialog>();
        auto& edit = viewer.find<FormulaEdit>();
        QPushButton* accept = viewer.find<QDialogButtonBox>({}, &dialog).button(QDialogButtonBox::Ok);
        QTest::keyClicks(&edit, u"kilo[kW] = power_usa"_s);
        QVERIFY(!accept->isEnabled());
        QCOMPARE(edit.extraSelections().first().cursor.selectedText(), u"power_usa");
        QTest::keyClick(edit.findChild<QCompleter*>()->popup(), Qt::Key_Return);
        QTest::keyClicks(&edit, u" / 1000"_s);
        QCOMPARE(dialog.formulas(), QStringList{u"kilo[kW] = power.power_usage / 1000"_s});
        QCOMPARE(viewer.find<TimeChart>({}, &dialog).plot().axisTitle, u"kilo [kW]");
        accept->click();
        viewer.waitForLoad();
        viewer.openTab(u"All"_s);
        QCOMPARE(viewer.showOnly(u"derived.kilo"_s).plot().unit, u"kW");

        viewer.trigger(u"derive"_s);
        viewer.find<FormulaEdit>().clear();
        viewer.find<FormulaDialog>().accept();
        viewer.waitForLoad();
        QCOMPARE(std::ranges::count(viewer.session().catalog().metrics, u"derived"_s, &Catalog::Metric::group), 0);
    }

    void aFollowedFileSlidesUntilTheUserZooms()
    {
        const Scratch scratch;
        QByteArray log = "time,power [W]\n";
        auto grow = [&, second = 0](int end) mutable {
            for (; second <= end; ++second)
                log += QByteArray::number(second) + ",100\n";
            return scratch.write(u"live.csv"_s, log);
        };
        Viewer viewer({grow(200)});
        viewer.trigger(u"follow"_s);
        grow(300);
        QTRY_COMPARE(viewer.session().visibleTime(), Range(180, 300));
        viewer.session().setZoom(Range{10, 20});
        grow(400);
        QTRY_COMPARE(viewer.workspace().runs.front().summary->energy, 40'000);
        QCOMPARE(viewer.session().visibleTime(), Range(10, 20));
        viewer.trigger(u"back"_s);
        grow(410);
        QTRY_COMPARE(viewer.session().visibleTime(), Range(290, 410));
        QCOMPARE(viewer.failure(), QString());
    }

    void aClickOnAStepComparesBothSides()
    {
        const Scratch scratch;
        QStringList files;
        for (int day = 10; day < 22; ++day) {
            const QByteArray watts = QByteArray::number((day < 17 ? 100 : 120) + 0.1 * (day % 3));
            files << scratch.write(u"night_2026-03-%1.yaml"_s.arg(day),
                                   SamplerText{.power = QByteArrayList(3, watts).join(", ")}.document());
        }
        Viewer viewer(files);
        const Sheet sheet = trendSheet(trendOf(viewer.workspace()));
        QCOMPARE(sheet[1].title, u"The 5 runs since night_2026-03-17 against the 7 before");
        viewer.session().follow(std::get<Sentences>(sheet.front().content).sentences.front().link);
        QCOMPARE(viewer.workspace().currentTab, u"Comparison");
        const Sides sides = sidesOf(viewer.workspace());
        QCOMPARE(sides.groups.size(), 2);
        QCOMPARE(sides.groups[0].size(), 7);
        QVERIFY(viewer.tabNames().contains(u"Trend"));
    }

    void runsOfManyDaysHaveATrend()
    {
        const Scratch scratch;
        QStringList files;
        for (int day = 10; day < 18; ++day)
            files << scratch.write(u"night_2026-03-%1.yaml"_s.arg(day), SamplerText().document());
        Viewer viewer(files.first(7));
        QVERIFY(!viewer.tabNames().contains(u"Trend"));
        viewer.drop({files.last()});
        viewer.openTab(u"Trend"_s);
        QCOMPARE(viewer.workspace().currentTab, u"Trend");
    }
};

HWS_TEST_SUITE(QuestionsWindowTest)

} // namespace hws::test

#include "questions_window_test.moc"
