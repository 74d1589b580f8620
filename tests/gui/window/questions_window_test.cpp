#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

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
        QCOMPARE(viewer.workspace().questions.idle, u"0.5:1.5");
        QVERIFY(showsColumn(viewer, u"Above idle"_s));
    }

    void theDialogTakesOnlyWorkThatItCanRead()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.openTab(u"Summary"_s);
        QVERIFY(!showsColumn(viewer, u"For each unit of work"_s));
        viewer.trigger(u"questions"_s);
        auto& dialog = viewer.find<QDialog>();
        QPushButton* accept = viewer.find<QDialogButtonBox>({}, &dialog).button(QDialogButtonBox::Ok);
        viewer.find<QLineEdit>(u"work"_s).setText(u"many"_s);
        QVERIFY(!accept->isEnabled());
        viewer.find<QLineEdit>(u"work"_s).setText(u"2e6:token; solve:5"_s);
        accept->click();
        QCOMPARE(viewer.workspace().questions.work, QStringList({u"2e6:token"_s, u"solve:5"_s}));
        QVERIFY(showsColumn(viewer, u"For each unit of work"_s));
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
